//! Resources that come from a cluster or from its logs, and not from a manifest.

use serde_json::{Value, json};

use super::{edit::append_document, load_cleanly, request::switch_to};
use crate::{
    inputs::{World, review},
    json::Lookup,
    kube::Manifest,
    report::{Edit, Fix, Input, Offer, OfferKind},
    scenario::{Operation, Scenario},
    yaml::to_yaml,
};

/// Only the API server writes these.
const SERVER_FIELDS: [&str; 5] = ["uid", "resourceVersion", "managedFields", "creationTimestamp", "generation"];
/// More objects than this are not written out anew for a fix.
const MOST_REWRITTEN: usize = 20;

pub fn review(scenario: &Scenario, world: &World) -> Option<Offer> {
    let [request] = world.requests.as_slice() else { return None };
    load_cleanly(&scenario.resources)?.first().filter(|document| review::is_review(&document.value))?;
    let mut fields = json!({"operation": request.operation, "subResource": request.sub_resource, "dryRun": request.dry_run, "userInfo": request.user_info});
    fields.as_object_mut()?.retain(|_, value| ![json!(""), json!(false), json!({})].contains(value));
    let old = request.old_object.as_ref().filter(|_| request.operation == Operation::Update);
    let edits = [
        Edit::Rewrite { input: Input::Resources, text: to_yaml(&request.object) },
        Edit::Rewrite { input: Input::OldObject, text: old.map(to_yaml).unwrap_or_default() },
        Edit::Merge { input: Input::Request, fields },
    ];
    let message = format!(
        "This is an admission request: {} of {}. Its operation, user and old object are used.",
        request.operation,
        request.object.title()
    );
    Some(Offer { kind: OfferKind::Review, message, fixes: vec![Fix::new("Spread it over the tabs", edits)] })
}

pub fn exported(world: &World) -> Option<Offer> {
    // A new object in an admission request has managedFields too, but nothing has stored it yet.
    let is_stored =
        |object: &Value| ["uid", "resourceVersion"].iter().any(|field| !object.str_at(&["metadata", field]).is_empty());
    let request =
        world.requests.iter().find(|request| request.operation == Operation::Create && is_stored(&request.object))?;
    let mut fixes = vec![switch_to(Operation::Update)];
    if world.requests.len() <= MOST_REWRITTEN {
        let documents = world.requests.iter().map(|request| to_yaml(&as_manifest(&request.object)));
        let text = documents.fold(String::new(), |text, document| append_document(&text, &document));
        fixes.insert(0, Fix::new("Remove the server's own fields", [Edit::Rewrite { input: Input::Resources, text }]));
    }
    let message = format!(
        "{} was exported from a cluster, so its policies have probably mutated it already.",
        request.object.title()
    );
    Some(Offer { kind: OfferKind::Exported, message, fixes })
}

fn as_manifest(exported: &Value) -> Value {
    let mut manifest = exported.clone();
    if let Some(root) = manifest.as_object_mut() {
        root.shift_remove("status");
    }
    if let Some(metadata) = manifest.get_mut("metadata").and_then(Value::as_object_mut) {
        metadata.retain(|key, _| !SERVER_FIELDS.contains(&key.as_str()));
    }
    manifest
}
