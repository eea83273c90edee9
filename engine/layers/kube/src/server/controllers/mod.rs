//! Follows `pkg/controller/controller_utils.go` of Kubernetes 1.34.
//!
//! These are the objects that the workload controllers send to the API server, on the way to a workload's first Pod.

mod daemon_set;
mod deployment;
mod job;
mod stateful_set;

use serde_json::{Value, json};

use super::{
    creation::{UID, final_name},
    fields::{ReadFields, WriteFields},
};
use crate::Manifest;

/// A cluster writes a hash of the Pod template here, of up to ten characters.
const TEMPLATE_HASH: &str = "xxxxxxxxxx";
const REVISION_LABEL: &str = "controller-revision-hash";
pub use deployment::HASH_LABEL;
pub(super) use job::generate_selector;
pub use job::share_job_labels;

/// What one controller creates for one owner.
pub struct Creation {
    /// The controller's service account in `kube-system`.
    pub account: &'static str,
    /// The objects that must be admitted before the controller sends `main`.
    pub prerequisites: Vec<Value>,
    /// The Pod, or the next workload on the way to it.
    pub main: Value,
}

/// What the controller of a stored object creates for it. `None` if the object is not a workload.
pub fn creation(owner: &Value) -> Option<Creation> {
    let alone = |account, main| Creation { account, prerequisites: Vec::new(), main };
    Some(match (owner.group(), owner.kind()) {
        ("apps", "Deployment") => alone("deployment-controller", deployment::replica_set(owner)),
        ("apps", "ReplicaSet") => alone("replicaset-controller", pod(owner)),
        ("", "ReplicationController") => alone("replication-controller", pod(owner)),
        ("apps", "StatefulSet") => stateful_set::creation(owner),
        ("apps", "DaemonSet") => daemon_set::creation(owner),
        ("batch", "CronJob") => alone("cronjob-controller", job::of_cron_job(owner)),
        ("batch", "Job") => alone("job-controller", job::pod(owner)?),
        _ => return None,
    })
}

/// The Pod spec in a workload's template.
pub fn template_spec(workload: &Value) -> &Value {
    workload.part("spec").field("jobTemplate").unwrap_or(workload).part("spec").part("template").part("spec")
}

/// Why the controller creates nothing for the time being, if that is so.
pub fn idleness(owner: &Value) -> Option<&'static str> {
    let spec = owner.part("spec");
    let reasons = [
        (spec.int("replicas") == Some(0), "`replicas` is 0"),
        (spec.int("parallelism") == Some(0), "`parallelism` is 0"),
        (spec.is("suspend"), "it is suspended"),
        (spec.is("paused"), "it is paused"),
    ];
    reasons.into_iter().find_map(|(holds, reason)| holds.then_some(reason))
}

/// The Pod of the owner's template. It has a prefix and no name.
fn pod(owner: &Value) -> Value {
    let template = owner.part("spec").part("template");
    let mut pod = owned_by(owner, "v1", "Pod", ("generateName", format!("{}-", final_name(owner))));
    copy_metadata(template, &["labels", "annotations", "finalizers"], &mut pod);
    pod.set(&["spec"], template.part("spec").clone());
    pod
}

/// A new object in the owner's namespace. `naming` is `name` or `generateName`, with its value.
fn owned_by(owner: &Value, api_version: &str, kind: &str, naming: (&str, String)) -> Value {
    let uid = owner.part("metadata").field("uid").cloned().unwrap_or_else(|| UID.into());
    let reference = json!({
        "apiVersion": owner.api_version(), "kind": owner.kind(), "name": final_name(owner), "uid": uid,
        "controller": true, "blockOwnerDeletion": true,
    });
    let mut object = beside(owner, api_version, kind, naming);
    object.append(&["metadata", "ownerReferences"], reference);
    object
}

fn beside(owner: &Value, api_version: &str, kind: &str, (key, name): (&str, String)) -> Value {
    json!({"apiVersion": api_version, "kind": kind, "metadata": {key: name, "namespace": owner.namespace()}})
}

fn copy_metadata(from: &Value, keys: &[&str], to: &mut Value) {
    for key in keys {
        from.part("metadata").field(key).into_iter().for_each(|part| to.set(&["metadata", key], part.clone()));
    }
}

fn label(object: &mut Value, key: &str, value: impl Into<Value>) {
    object.set(&["metadata", "labels", key], value.into());
}

fn annotate(object: &mut Value, key: &str, value: impl Into<Value>) {
    object.set(&["metadata", "annotations", key], value.into());
}

/// The record of the template that a StatefulSet or a DaemonSet needs before it has Pods.
fn revision(owner: &Value, hash_label: &str) -> Value {
    let name = format!("{}-{TEMPLATE_HASH}", final_name(owner));
    let mut revision = owned_by(owner, "apps/v1", "ControllerRevision", ("name", name));
    let mut template = owner.part("spec").part("template").clone();
    copy_metadata(&template, &["labels"], &mut revision);
    copy_metadata(owner, &["annotations"], &mut revision);
    label(&mut revision, hash_label, TEMPLATE_HASH);
    template.set(&["$patch"], "replace".into());
    revision.set(&["data", "spec", "template"], template);
    revision.set(&["revision"], 1.into());
    revision
}
