//! A `hint`: the policies change nothing, because the API server has set the field before them, and the result hides
//! that.

use mutalab_chain::{Admitted, Chain, Settings};
use mutalab_kube::{AdmissionRequest, server::field_path};
use mutalab_model::{
    report::{Edit, Finding, Fix, Input, Outcome, PatchOperation, Status, walk_steps},
    scenario::ServerChanges,
};
use mutalab_patch as patch;
use serde_json::json;

pub fn check(chain: &Chain<'_>, request: &AdmissionRequest, admitted: &Admitted) -> Option<Finding> {
    let seen = &admitted.resource()?.before;
    let mut has_matched = false;
    walk_steps(&admitted.steps, &mut |path| {
        has_matched |=
            path.last().is_some_and(|it| it.span.is_some() && matches!(it.status, Status::Unchanged | Status::Skipped));
    });
    if admitted.outcome != Outcome::Unchanged || !request.hides_server_changes() || !has_matched {
        return None;
    }
    let bare = request.with_objects(&request.object, request.old_object.as_ref());
    let bare = AdmissionRequest { defaults: ServerChanges::Off, plugins: ServerChanges::Off, ..bare };
    let Admitted { original, object, .. } = chain.admit(&bare, Settings::default());
    let is_preset =
        |it: &PatchOperation| matches!(it, PatchOperation::Add(_)) && seen.pointer(it.path().as_str()).is_some();
    let preset = patch::diff(&original, &object).into_iter().find(is_preset)?;
    let path = field_path(seen, preset.path().as_str());
    let message = format!("the manifest has no `{path}`, but the API server sets it before any policy runs");
    let show = Edit::Merge { input: Input::Request, fields: json!({"defaults": true, "plugins": true}) };
    let finding = Finding::hint(message).offering([Fix::new("Show what the API server adds", [show])]);
    Some(Finding { path: Some(path), ..finding })
}
