//! Resources that come from a cluster or from its logs, and not from a manifest.

use mutalab_inputs::{World, review};
use mutalab_kube::Manifest;
use mutalab_model::{
    json::Lookup,
    report::{Edit, Fix, Input, Offer, OfferKind},
    scenario::{Operation, Scenario},
};
use mutalab_yaml::{Comment, Document, Node, to_yaml_with_comments};
use serde_json::{Value, json};

use super::{comments_of, load_cleanly, request::switch_to};

/// Only the API server writes these fields of `metadata`.
const SERVER_FIELDS: [&str; 5] = ["uid", "resourceVersion", "managedFields", "creationTimestamp", "generation"];
/// More objects than this are not written out anew for a fix.
const MOST_REWRITTEN: usize = 20;

pub fn review(scenario: &Scenario, world: &World) -> Option<Offer> {
    let [request] = world.requests.as_slice() else { return None };
    let documents = load_cleanly(&scenario.resources)?;
    let root = documents.first().filter(|document| review::is_review(&document.value))?.root();
    let mut fields = json!({"operation": request.operation, "subResource": request.sub_resource, "dryRun": request.dry_run, "userInfo": request.user_info});
    fields.as_object_mut()?.retain(|_, value| ![json!(""), json!(false), json!({})].contains(value));
    let written = |keys: [&str; 2]| keys.into_iter().find_map(|key| root.get("request").unwrap_or(root).get(key));
    let object = (&request.object, written(["object", "oldObject"])?);
    let old = request.old_object.as_ref().filter(|_| request.operation == Operation::Update);
    let old = old.zip(written(["oldObject", "object"]));
    let is_of_old = |comment: &Comment| old.is_some_and(|(_, node)| node.bytes().contains(&comment.at));
    let (old_comments, comments): (Vec<_>, Vec<_>) =
        comments_of(&scenario.resources, &documents).into_iter().partition(is_of_old);
    let replaced = load_cleanly(&scenario.old_object).unwrap_or_default();
    let old_text = to_yaml_with_comments(&[], &comments_of(&scenario.old_object, &replaced))
        + &to_yaml_with_comments(old.as_slice(), &old_comments);
    let edits = [
        Edit::Rewrite { input: Input::Resources, text: to_yaml_with_comments(&[object], &comments) },
        Edit::Rewrite { input: Input::OldObject, text: old_text },
        Edit::Merge { input: Input::Request, fields },
    ];
    let message = format!(
        "This is an admission request: {} of {}. Its operation, user and old object are used.",
        request.operation,
        request.object.title()
    );
    Some(Offer { kind: OfferKind::Review, message, fixes: vec![Fix::new("Spread it over the tabs", edits)] })
}

pub fn exported(scenario: &Scenario, world: &World) -> Option<Offer> {
    // A new object in an admission request has managedFields too, but nothing has stored it yet.
    let is_stored =
        |object: &Value| ["uid", "resourceVersion"].iter().any(|field| !object.str_at(&["metadata", field]).is_empty());
    let request =
        world.requests.iter().find(|request| request.operation == Operation::Create && is_stored(&request.object))?;
    let removal = (world.requests.len() <= MOST_REWRITTEN).then(|| without_server_fields(&scenario.resources));
    let fixes = removal.flatten().into_iter().chain([switch_to(Operation::Update)]).collect();
    let message = format!(
        "{} was exported from a cluster, so its policies have probably mutated it already.",
        request.object.title()
    );
    Some(Offer { kind: OfferKind::Exported, message, fixes })
}

/// There is no fix while a document cannot be read, since writing the other documents anew would lose that one.
fn without_server_fields(resources: &str) -> Option<Fix> {
    let documents = load_cleanly(resources)?;
    let manifests: Vec<Value> = documents.iter().map(|document| as_manifest(document.value.clone())).collect();
    let pairs: Vec<(&Value, Node<'_>)> = manifests.iter().zip(documents.iter().map(Document::root)).collect();
    let text = to_yaml_with_comments(&pairs, &comments_of(resources, &documents));
    let has_effect = pairs.iter().any(|(manifest, exported)| *manifest != exported.value);
    has_effect.then(|| Fix::new("Remove the server's own fields", [Edit::Rewrite { input: Input::Resources, text }]))
}

fn as_manifest(mut object: Value) -> Value {
    if let Some(root) = object.as_object_mut() {
        root.shift_remove("status");
    }
    if let Some(metadata) = object.get_mut("metadata").and_then(Value::as_object_mut) {
        metadata.retain(|key, _| !SERVER_FIELDS.contains(&key.as_str()));
    }
    let is_list = object.kind().ends_with("List");
    if let Some(items) = object.get_mut("items").and_then(Value::as_array_mut).filter(|_| is_list) {
        items.iter_mut().for_each(|item| *item = as_manifest(item.take()));
    }
    object
}
