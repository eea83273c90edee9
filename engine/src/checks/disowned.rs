//! `disowned`: a policy changes what a controller creates, so that the controller does not know it for its own.

use mutalab_chain::{Admitted, Chain, Settings, Write};
use mutalab_kube::{
    AdmissionRequest, Manifest,
    selector::Selector,
    server::{controllers::HASH_LABEL, field_path},
};
use mutalab_model::{
    fuel::Fuel,
    json::{self, Lookup},
    report::{Finding, FindingCode, Outcome, Severity},
    scenario::{Operation, Request},
};
use mutalab_patch as patch;
use serde_json::{Value, json};

use super::Stage;
use crate::view::author_of;

const TEMPLATE: &str = "/spec/template";

pub fn check(
    chain: &Chain<'_>,
    request: &AdmissionRequest,
    admitted: &Admitted,
    earlier: &[Stage<'_>],
) -> Vec<Finding> {
    match admitted.resource().filter(|_| admitted.outcome == Outcome::Mutated) {
        Some(write) if earlier.is_empty() => {
            without_its_owner(chain, request, write, admitted).map(Vec::from).unwrap_or_default()
        }
        write => Vec::from_iter(write.and_then(|write| with_its_owner(write, admitted, earlier))),
    }
}

fn with_its_owner(write: &Write, admitted: &Admitted, earlier: &[Stage<'_>]) -> Option<Finding> {
    let owner_kind = write.before.pointer("/metadata/ownerReferences/0/kind")?;
    let mut owners = earlier.iter().filter_map(|stage| Some(&stage.admitted.resource()?.after));
    let owner = owners.rfind(|object| owner_kind == object.kind())?;
    let (pointer, fault) = lost_label(write, owner).or_else(|| changed_template(write))?;
    Some(at_author(warning(&fault, owner.kind(), write), &pointer, write, admitted))
}

/// The warning and its advice for a ReplicaSet that is itself the resource.
fn without_its_owner(
    chain: &Chain<'_>,
    request: &AdmissionRequest,
    write: &Write,
    admitted: &Admitted,
) -> Option<[Finding; 2]> {
    let owners = write.before.list_at(&["metadata", "ownerReferences"]);
    let name = owners.iter().find(|owner| owner.kind() == "Deployment")?.str_at(&["name"]);
    let (pointer, fault) = changed_template(write).filter(|_| write.sub_resource.is_empty())?;
    if request.operation == Operation::Create && is_changed_alike(chain, request, name, write) {
        return None;
    }
    let advice = format!("a Deployment knows its ReplicaSet by the template; change `{name}` or its Pods instead");
    Some(
        [warning(&fault, "Deployment", write), Finding::hint(advice)]
            .map(|it| at_author(it, &pointer, write, admitted)),
    )
}

/// Whether the policies give the Deployment the same template. Its new ReplicaSet would then have the change already.
fn is_changed_alike(chain: &Chain<'_>, request: &AdmissionRequest, name: &str, write: &Write) -> bool {
    let metadata = json!({"name": name, "namespace": request.namespace, "labels": write.before.labels()});
    let owner =
        json!({"apiVersion": "apps/v1", "kind": "Deployment", "metadata": metadata, "spec": write.before.get("spec")});
    let settings = Request { defaults: Some(request.defaults), ..Request::default() };
    let aside = Chain { fuel: &Fuel::default(), ..*chain };
    let admitted = aside.admit(&chain.cluster.request(owner, None, &settings), Settings::default());
    admitted.resource().is_some_and(|owner| owner.after.pointer(TEMPLATE) == write.after.pointer(TEMPLATE))
}

fn warning(fault: &str, owner_kind: &str, write: &Write) -> Finding {
    let kind = write.after.kind();
    let message =
        format!("{fault}, so the {owner_kind} does not count this {kind} as its own, and keeps creating others");
    Finding::new(FindingCode::Disowned, Severity::Warning, message)
}

fn at_author(finding: Finding, pointer: &str, write: &Write, admitted: &Admitted) -> Finding {
    let author = author_of(&admitted.steps, None, pointer);
    let path = Some(field_path(&write.after, pointer));
    Finding { path, step: author.map(|step| step.id), ..finding.at(author.and_then(|step| step.span)) }
}

/// The pointer to a label that the owner selects by, if a policy has changed that label.
fn lost_label(write: &Write, owner: &Value) -> Option<(String, String)> {
    let selector = match (owner.kind(), owner.pointer("/spec/selector")) {
        ("ReplicationController", Some(labels)) => json!({"matchLabels": labels}),
        (_, Some(selector)) => selector.clone(),
        // The server writes a Job's selector, out of the label that holds the Job's uid.
        ("Job", None) => {
            let key = "batch.kubernetes.io/controller-uid";
            json!({"matchLabels": {key: write.before.labels()?.get(key)?}})
        }
        _ => return None,
    };
    let selector = Selector::parse(&selector).ok().filter(|selector| selector.matches(write.before.labels()))?;
    let mismatch = selector.explain_mismatch(write.after.labels())?;
    let changed = write
        .before
        .labels()?
        .iter()
        .find(|(key, old)| write.after.labels().and_then(|new| new.get(*key)) != Some(old));
    let pointer =
        changed.map_or("/metadata/labels".to_owned(), |(key, _)| json::child_pointer("/metadata/labels", key));
    Some((pointer, format!("the changed labels do not meet the {}'s selector ({mismatch})", owner.kind())))
}

/// A Deployment knows its ReplicaSet by the template, in which only the hash may differ from its own.
fn changed_template(write: &Write) -> Option<(String, String)> {
    let [before, after] = [&write.before, &write.after].map(|set| set.pointer(TEMPLATE));
    let changes = patch::diff(before.filter(|_| write.before.kind() == "ReplicaSet")?, after?);
    let change = changes.iter().find(|change| !change.path().as_str().ends_with(HASH_LABEL))?;
    Some((format!("{TEMPLATE}{}", change.path()), "the changed template differs from the Deployment's".to_owned()))
}
