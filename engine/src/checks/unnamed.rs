//! A `hint`: the policies depend on a name that the server gives the object only after them.

use mutalab_chain::{Admitted, Chain, Settings, Trace};
use mutalab_kube::{AdmissionRequest, Manifest, server};
use mutalab_model::report::{Finding, PatchOperation};
use mutalab_patch as patch;
use serde_json::json;

use crate::view::author_of;

pub fn check(chain: &Chain<'_>, request: &AdmissionRequest, admitted: &Admitted) -> Option<Finding> {
    let prefix = request.object.generate_name();
    if !request.name.is_empty() || prefix.is_empty() {
        return None;
    }
    let mut named = AdmissionRequest { name: server::final_name(&request.object), ..request.clone() };
    named.object.get_mut("metadata")?.as_object_mut()?.insert("name".to_owned(), named.name.as_str().into());
    let other = chain.admit(&named, Settings { trace: Trace::Steps, ..Settings::default() });
    let [ours, theirs] = [admitted, &other].map(|run| patch::diff(&run.original, &run.object));
    // A policy that falls back on the prefix writes another value, and has thought of this.
    let uses_prefix = ours.len() == theirs.len() && json!(ours).to_string().contains(prefix.trim_end_matches('-'));
    let author = |run: &Admitted, own: &[PatchOperation], others: &[PatchOperation]| {
        let change = own.iter().enumerate().find(|(index, change)| others.get(*index) != Some(change))?.1;
        author_of(&run.steps, None, change.path().as_str())?.span
    };
    let span = match (&admitted.denial, &other.denial) {
        (Some(denial), None) => denial.span,
        _ if uses_prefix => None,
        (None, None) if theirs.len() >= ours.len() => author(&other, &theirs, &ours),
        (None, None) => author(admitted, &ours, &theirs),
        _ => None,
    }?;
    let message = format!(
        "the {} has no name while it is mutated, only the `generateName` `{prefix}`, and this policy would act \
         otherwise on a name; use a label, or `generateName`",
        request.kind.kind
    );
    Some(Finding::hint(message).at(span))
}
