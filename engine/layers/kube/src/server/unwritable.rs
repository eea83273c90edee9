//! Follows the `strategy.go` files under `pkg/registry` of Kubernetes 1.34, and `pkg/registry/rest` of k8s.io/apiserver
//! 0.34.
//!
//! A request cannot write every part of its object. The server puts the other parts back without an error.

use mutalab_model::{json::Lookup, scenario::Operation};
use serde_json::Value;

use super::fields::ReadFields;
use crate::{Cluster, KindInfo, Manifest, profile::Feature, schema::Schema};

/// A `*` in a path of `Only` stands for each item of a list.
enum Writable {
    Only(&'static [&'static str]),
    /// This is `Only` while the Pod keeps its containers. Otherwise the server puts nothing back, and refuses it.
    Resize(&'static [&'static str]),
    AllBut(Vec<&'static str>),
}

const RESIZABLE: [&str; 5] = [
    "spec.resources",
    "spec.containers.*.resources",
    "spec.containers.*.resizePolicy",
    "spec.initContainers.*.resources",
    "spec.initContainers.*.resizePolicy",
];

/// The parts of an object that one request cannot write.
pub struct Unwritable {
    /// The top-level field that belongs to another endpoint. The engines' own tools put this one back too.
    pub section: Option<&'static str>,
    others: Writable,
}

impl Unwritable {
    pub fn of(object: &Value, sub_resource: &str, operation: Operation, cluster: &Cluster) -> Self {
        let kind = cluster.kinds.of(object);
        let has_status = kind.subresources.iter().any(|name| name == "status");
        // A kubelet registers its Node together with a status.
        let registers_node = operation == Operation::Create && kind.kind == "Node";
        let section = match sub_resource {
            "" if has_status && !registers_node => Some("status"),
            "status" if has_status => Some("spec"),
            _ => None,
        };
        let others = match cluster.profile.is_installed {
            true => writable(object, &kind, sub_resource, operation, cluster),
            false => Writable::AllBut(Vec::new()),
        };
        Self { section, others }
    }

    /// Takes back the changes from `before` to `object` that the request does not store.
    pub fn restore(&self, object: &mut Value, before: &Value) {
        let copy = |paths: &[&str], from: &Value, to: &mut Value| {
            paths.iter().for_each(|path| copy_part(&segments(path), from, to));
        };
        match &self.others {
            Writable::AllBut(paths) => copy(paths, before, object),
            Writable::Resize(_) if container_names(object) != container_names(before) => {}
            Writable::Only(paths) | Writable::Resize(paths) => {
                let written = std::mem::replace(object, before.clone());
                copy(paths, &written, object);
            }
        }
        copy(self.section.as_slice(), before, object);
    }

    /// A quick test that is true whenever [`Self::restore`] would take something back.
    pub fn may_differ(&self, object: &Value, before: &Value) -> bool {
        let Writable::AllBut(paths) = &self.others else { return true };
        paths.iter().chain(&self.section).map(|path| segments(path)).any(|path| object.at(&path) != before.at(&path))
    }
}

fn container_names(pod: &Value) -> [Vec<&str>; 2] {
    ["containers", "initContainers"].map(|list| pod.part("spec").items(list).iter().map(|it| it.text("name")).collect())
}

fn segments(path: &str) -> Vec<&str> {
    path.split('.').collect()
}

fn writable(object: &Value, kind: &KindInfo, sub_resource: &str, operation: Operation, cluster: &Cluster) -> Writable {
    let is_custom = || cluster.schemas.of(object).is_some_and(|schema| schema.is_custom());
    match (sub_resource, object.kind()) {
        ("ephemeralcontainers", "Pod") => Writable::Only(&["spec.ephemeralContainers"]),
        ("resize", "Pod") => {
            let [_, of_containers @ ..] = &RESIZABLE;
            let is_whole =
                |schema: Schema<'_>| schema.kubernetes().has(Feature::InPlacePodLevelResourcesVerticalScaling);
            Writable::Resize(if cluster.schemas.of(object).is_some_and(is_whole) { &RESIZABLE } else { of_containers })
        }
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
