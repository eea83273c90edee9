//! A `hint`: a policy has changed the field from which a hidden default was derived, and that default stays.

use mutalab_chain::{Admitted, Chain};
use mutalab_kube::{AdmissionRequest, server};
use mutalab_model::{
    report::{Finding, Outcome, PatchOperation},
    scenario::ServerChanges,
};
use mutalab_patch as patch;

pub fn check(chain: &Chain<'_>, request: &AdmissionRequest, admitted: &Admitted) -> Option<Finding> {
    if admitted.outcome != Outcome::Mutated || request.defaults != ServerChanges::Hidden {
        return None;
    }
    let stored = &admitted.resource()?.after;
    let [before, implied] = [&admitted.original, &admitted.object].map(|shown| {
        let mut object = shown.clone();
        server::apply_defaults(&mut object, &chain.cluster.schemas);
        object
    });
    patch::diff(&before, &implied).iter().find_map(|change| {
        let PatchOperation::Replace(change) = change else { return None };
        let pointer = change.path.as_str();
        let is_hidden = admitted.object.pointer(pointer).is_none() && implied.pointer(pointer) == Some(&change.value);
        let kept = stored.pointer(pointer).filter(|kept| is_hidden && **kept != change.value)?;
        let (path, kept) = (server::field_path(stored, pointer), kept.to_string().replace('"', ""));
        let message = format!("`{path}` stays `{kept}`: the API server set that default before the policies ran");
        Some(Finding { path: Some(path), ..Finding::hint(message) })
    })
}
