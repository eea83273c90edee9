//! `disowned`: a policy changes what a controller creates, so that the controller does not know it for its own.

use mutalab_chain::{Admitted, Write};
use mutalab_kube::{
    Manifest,
    selector::Selector,
    server::{controllers::HASH_LABEL, field_path},
};
use mutalab_model::{
    json::{self, Lookup},
    report::{Finding, FindingCode, Outcome, Severity},
};
use mutalab_patch as patch;
use serde_json::{Value, json};

use super::Stage;
use crate::view::author_of;

pub fn check(admitted: &Admitted, earlier: &[Stage<'_>]) -> Option<Finding> {
    let write = admitted.resource().filter(|_| admitted.outcome == Outcome::Mutated)?;
    if earlier.is_empty() {
        return without_its_owner(write, admitted);
    }
    let owner_kind = write.before.pointer("/metadata/ownerReferences/0/kind")?;
    let mut owners = earlier.iter().filter_map(|stage| Some(&stage.admitted.resource()?.after));
    let owner = owners.rfind(|object| owner_kind == object.kind())?;
    let (pointer, fault) = lost_label(write, owner).or_else(|| changed_template(write))?;
    let (kind, owner_kind) = (write.after.kind(), owner.kind());
    let message =
        format!("{fault}, so the {owner_kind} does not count this {kind} as its own, and keeps creating others");
    Some(at_author(Finding::new(FindingCode::Disowned, Severity::Warning, message), &pointer, write, admitted))
}

/// A hint for a ReplicaSet that is itself the resource. Its Deployment is out of sight, and may have the change too.
fn without_its_owner(write: &Write, admitted: &Admitted) -> Option<Finding> {
    let owners = write.before.list_at(&["metadata", "ownerReferences"]);
    let owner = owners.iter().find(|owner| owner.kind() == "Deployment")?;
    let (pointer, _) = changed_template(write).filter(|_| write.sub_resource.is_empty())?;
    let message = format!(
        "the Deployment `{}` knows its ReplicaSet by the template, so once that differs it keeps creating others; \
         change the Deployment or its Pods instead",
        owner.str_at(&["name"])
    );
    Some(at_author(Finding::hint(message), &pointer, write, admitted))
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
    const TEMPLATE: &str = "/spec/template";
    let [before, after] = [&write.before, &write.after].map(|set| set.pointer(TEMPLATE));
    let changes = patch::diff(before.filter(|_| write.before.kind() == "ReplicaSet")?, after?);
    let change = changes.iter().find(|change| !change.path().as_str().ends_with(HASH_LABEL))?;
    Some((format!("{TEMPLATE}{}", change.path()), "the changed template differs from the Deployment's".to_owned()))
}
