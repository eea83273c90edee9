//! Follows `plugin/pkg/admission` of Kubernetes 1.34.
//!
//! These are the admission plugins of a default cluster that change an object. The plugins run before any policy, and
//! once more if a policy changed the object.

mod classes;
mod limit_bounds;
mod limit_ranger;
mod priority;
mod quota;
mod service_account;
mod topology;

use mutalab_model::scenario::{Operation, Request};
use serde_json::{Value, json};

pub use self::{
    limit_bounds::check_limits,
    quota::{check_quotas, start_quota},
};
use super::{
    FieldError, FieldErrorKind,
    claim::CLAIM,
    fields::{ReadFields, WriteFields},
};
use crate::{AdmissionRequest, Cluster, Manifest};

pub struct Plugin {
    /// The plugin's name in `--enable-admission-plugins`.
    pub name: &'static str,
    kind: &'static str,
    runs_on_update: bool,
    pub admit: fn(&mut Value, &AdmissionRequest, &Cluster) -> Result<(), Objection>,
}

#[derive(Debug)]
pub enum Objection {
    Refused(FieldError),
    /// The answer rests on something that the cluster objects do not tell. The error says what that is.
    Unsure {
        error: FieldError,
        may_refuse: bool,
    },
}

impl Objection {
    fn refuse(object: &Value, pointer: &str, problem: String) -> Result<(), Self> {
        Err(Self::Refused(FieldError::new(FieldErrorKind::Invalid, object, pointer, problem)))
    }

    /// Doubts a Pod in whose field `spec.{key}` a policy has named an object that the cluster objects lack.
    fn doubt_name(pod: &Value, key: &str, request: &AdmissionRequest, may_refuse: bool) -> Result<(), Self> {
        let name = pod.part("spec").text(key);
        if name.is_empty() || name == request.written_in_pod_spec(key) {
            return Ok(());
        }
        let problem =
            format!("names `{name}`, which is not in Cluster, and a cluster refuses this Pod unless it exists");
        let error = FieldError::new(FieldErrorKind::Invalid, pod, &format!("/spec/{key}"), problem);
        Err(Self::Unsure { error, may_refuse })
    }
}

/// The plugins, in the order in which the server runs them.
static PLUGINS: [Plugin; 11] = [
    Plugin { name: "LimitRanger", kind: "Pod", runs_on_update: false, admit: limit_ranger::admit },
    Plugin { name: "ServiceAccount", kind: "Pod", runs_on_update: false, admit: service_account::admit },
    Plugin { name: "TaintNodesByCondition", kind: "Node", runs_on_update: false, admit: taint_node },
    Plugin { name: "Priority", kind: "Pod", runs_on_update: true, admit: priority::admit },
    Plugin { name: "DefaultTolerationSeconds", kind: "Pod", runs_on_update: true, admit: tolerate_outages },
    Plugin { name: "DefaultStorageClass", kind: CLAIM, runs_on_update: false, admit: classes::storage },
    Plugin { name: PROTECTION, kind: CLAIM, runs_on_update: false, admit: protect },
    Plugin { name: PROTECTION, kind: "PersistentVolume", runs_on_update: false, admit: protect },
    Plugin { name: "RuntimeClass", kind: "Pod", runs_on_update: false, admit: classes::runtime },
    Plugin { name: "DefaultIngressClass", kind: "Ingress", runs_on_update: false, admit: classes::ingress },
    Plugin { name: "PodTopologyLabels", kind: "Pod", runs_on_update: false, admit: topology::admit },
];
const PROTECTION: &str = "StorageObjectInUseProtection";
const NOT_READY: &str = "node.kubernetes.io/not-ready";

pub fn plugins_for(request: &AdmissionRequest) -> impl Iterator<Item = &'static Plugin> {
    let is_built_in = matches!(request.kind.group.as_str(), "" | "networking.k8s.io");
    let is_on = is_built_in && request.sub_resource.is_empty();
    PLUGINS.iter().filter(move |plugin| {
        is_on
            && plugin.kind == request.kind.kind
            && (request.operation == Operation::Create
                || (request.operation == Operation::Update && plugin.runs_on_update))
    })
}

/// The NamespaceLifecycle plugin, which changes nothing and so is not among the others.
pub fn check_namespace(request: &AdmissionRequest, cluster: &Cluster) -> Result<(), Objection> {
    let namespace = cluster.get("v1", "Namespace", "", &request.namespace);
    let is_terminating = namespace.is_some_and(|it| it.part("status").text("phase") == "Terminating");
    if is_terminating && request.operation == Operation::Create && request.kind.namespaced {
        let problem = format!("is `{}`, which is terminating, so nothing can be created in it", request.namespace);
        return Objection::refuse(&request.object, "/metadata/namespace", problem);
    }
    Ok(())
}

/// An existing object with what the server gave it at creation, or `None` if that was nothing. An object that was
/// exported from a cluster has those additions already, and a running Node has lost its `not-ready` taint.
pub fn as_created(object: &Value, cluster: &Cluster) -> Option<Value> {
    let is_exported = ["uid", "resourceVersion"].iter().any(|key| object.part("metadata").has(key));
    if is_exported || object.kind() == "Node" || PLUGINS.iter().all(|plugin| plugin.kind != object.kind()) {
        return None;
    }
    let creation = AdmissionRequest::new(object.clone(), None, &Request::default(), &cluster.kinds);
    let mut created = object.clone();
    // The object exists, so no plugin can have objected.
    plugins_for(&creation).for_each(|plugin| _ = (plugin.admit)(&mut created, &creation, cluster));
    if object.is_core("Pod") {
        super::label_keys::merge(&mut created);
    }
    Some(created).filter(|created| created != object)
}

fn tolerate_outages(pod: &mut Value, _: &AdmissionRequest, _: &Cluster) -> Result<(), Objection> {
    for taint in [NOT_READY, "node.kubernetes.io/unreachable"] {
        let covers =
            |it: &Value| [taint, ""].contains(&it.text("key")) && matches!(it.text("effect"), "NoExecute" | "");
        if !pod.part("spec").items("tolerations").iter().any(covers) {
            let toleration =
                json!({"key": taint, "operator": "Exists", "effect": "NoExecute", "tolerationSeconds": 300});
            pod.append(&["spec", "tolerations"], toleration);
        }
    }
    Ok(())
}

fn taint_node(node: &mut Value, _: &AdmissionRequest, _: &Cluster) -> Result<(), Objection> {
    let is_it = |taint: &Value| taint.text("key") == NOT_READY && taint.text("effect") == "NoSchedule";
    if !node.part("spec").items("taints").iter().any(is_it) {
        node.append(&["spec", "taints"], json!({"key": NOT_READY, "effect": "NoSchedule"}));
    }
    Ok(())
}

fn protect(storage: &mut Value, request: &AdmissionRequest, _: &Cluster) -> Result<(), Objection> {
    let finalizer =
        if request.kind.kind == CLAIM { "kubernetes.io/pvc-protection" } else { "kubernetes.io/pv-protection" };
    if !storage.part("metadata").items("finalizers").iter().any(|it| it == finalizer) {
        storage.append(&["metadata", "finalizers"], finalizer.into());
    }
    Ok(())
}
