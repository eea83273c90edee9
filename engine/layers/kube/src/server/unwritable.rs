//! Follows the `strategy.go` files under `pkg/registry` of Kubernetes 1.34, and `pkg/registry/rest` of k8s.io/apiserver
//! 0.34.
//!
//! A request cannot write every part of its object. The server puts the other parts back without an error.

use mutalab_model::scenario::Operation;
use serde_json::Value;

use crate::{Cluster, Manifest};

/// A `*` in a path stands for each item of a list.
enum Writable {
    Only(&'static [&'static str]),
    AllBut(Vec<&'static str>),
}

const RESIZABLE: [&str; 5] = [
    "spec.resources",
    "spec.containers.*.resources",
    "spec.containers.*.resizePolicy",
    "spec.initContainers.*.resources",
    "spec.initContainers.*.resizePolicy",
];

/// Takes back the changes from `before` to `object` that such a request does not store. `ignored_section` names the
/// rest, which the engines' own tools take back too.
pub fn restore_unwritable(
    object: &mut Value,
    before: &Value,
    sub_resource: &str,
    operation: Operation,
    cluster: &Cluster,
) {
    if !cluster.profile.is_installed {
        return;
    }
    let copy = |paths: &[&str], from: &Value, to: &mut Value| {
        paths.iter().for_each(|path| copy_part(&path.split('.').collect::<Vec<_>>(), from, to));
    };
    match writable(before, sub_resource, operation, cluster) {
        Writable::AllBut(paths) => copy(&paths, before, object),
        Writable::Only(paths) => {
            let written = std::mem::replace(object, before.clone());
            copy(paths, &written, object);
        }
    }
}

fn writable(object: &Value, sub_resource: &str, operation: Operation, cluster: &Cluster) -> Writable {
    let kind = cluster.kinds.of(object);
    let is_custom = || cluster.schemas.of(object).is_some_and(|schema| schema.is_custom());
    match (sub_resource, object.kind()) {
        ("ephemeralcontainers", "Pod") => Writable::Only(&["spec.ephemeralContainers"]),
        ("resize", "Pod") => Writable::Only(&RESIZABLE),
        ("scale", "Scale") => Writable::Only(&["spec.replicas"]),
        ("status", "Deployment") if kind.group == "apps" => Writable::AllBut(vec!["metadata.labels"]),
        ("status", _) if is_custom() => Writable::Only(&["status"]),
        ("", _) => {
            let is_new = operation == Operation::Create;
            let has_status = kind.subresources.iter().any(|name| name == "status");
            let counts_generations = is_custom() || (has_status && (kind.kind == "Pod" || !kind.group.is_empty()));
            let owned = [
                ("metadata.creationTimestamp", true),
                ("metadata.uid", is_new),
                ("metadata.generation", !is_new || counts_generations),
                ("metadata.namespace", !kind.namespaced),
            ];
            Writable::AllBut(owned.into_iter().filter_map(|(path, is_owned)| is_owned.then_some(path)).collect())
        }
        _ => Writable::AllBut(Vec::new()),
    }
}

fn copy_part(path: &[&str], from: &Value, to: &mut Value) {
    match (path, to) {
        (["*", rest @ ..], Value::Array(items)) => {
            let sources = from.as_array().into_iter().flatten();
            sources.zip(items).for_each(|(from, to)| copy_part(rest, from, to));
        }
        ([key], Value::Object(fields)) => match from.get(key) {
            Some(part) => _ = fields.insert((*key).to_owned(), part.clone()),
            None => _ = fields.shift_remove(*key),
        },
        ([key, rest @ ..], Value::Object(fields)) => {
            if let Some(to) = fields.get_mut(*key) {
                copy_part(rest, from.get(key).unwrap_or(&Value::Null), to);
            }
        }
        _ => {}
    }
}
