//! Follows `plugin/pkg/admission/priority/admission.go` of Kubernetes 1.34.
//!
//! Turns a Pod's priority class into its priority.

use serde_json::Value;

use super::Objection;
use crate::{
    AdmissionRequest, Cluster, Manifest,
    server::{
        FieldError, FieldErrorKind,
        field_error::quoted,
        fields::{ReadFields, WriteFields},
    },
};

const API_VERSION: &str = "scheduling.k8s.io/v1";
const POINTER: &str = "/spec/priorityClassName";
const ADVICE: &str = "a policy that sets the class must also remove `spec.priority` and `spec.preemptionPolicy`";

pub fn admit(pod: &mut Value, request: &AdmissionRequest, cluster: &Cluster) -> Result<(), Objection> {
    if let Some(old) = &request.old_object {
        for key in ["priority", "preemptionPolicy"] {
            old.part("spec").field(key).into_iter().for_each(|kept| pod.fill(&["spec", key], kept.clone()));
        }
        return Ok(());
    }
    if pod.part("spec").text("priorityClassName").is_empty() {
        let defaults = cluster.list(API_VERSION, "PriorityClass").filter(|class| class.is("globalDefault"));
        if let Some(class) = defaults.min_by_key(|class| class.int("value")) {
            pod.set(&["spec", "priorityClassName"], class.name().into());
        }
    }
    let name = pod.part("spec").text("priorityClassName").to_owned();
    let class = cluster.get(API_VERSION, "PriorityClass", "", &name);
    let priority = match (name.as_str(), class) {
        ("", _) => 0,
        ("system-cluster-critical", _) => 2_000_000_000,
        ("system-node-critical", _) => 2_000_001_000,
        (_, Some(class)) => class.int("value").unwrap_or(0),
        (_, None) => return Err(unknown_class(pod, &name, request, cluster)),
    };
    let preemption = class.and_then(|class| class.field("preemptionPolicy")).cloned();
    let preemption = preemption.unwrap_or_else(|| "PreemptLowerPriority".into());
    for (key, computed) in [("priority", priority.into()), ("preemptionPolicy", preemption)] {
        if let Some(present) = pod.part("spec").field(key).filter(|present| **present != computed) {
            let (present, computed) = (quoted(present), quoted(&computed));
            return if name == request.object.part("spec").text("priorityClassName") {
                let problem = format!("is {present}, but the Priority plugin computes {computed} from the class");
                Objection::refuse(pod, &format!("/spec/{key}"), problem)
            } else {
                let problem =
                    format!("gives the `{key}` {computed}, but the Priority plugin had set {present}: {ADVICE}");
                Objection::refuse(pod, POINTER, problem)
            };
        }
        pod.set(&["spec", key], computed);
    }
    Ok(())
}

/// The objection to a class that the cluster objects lack. A class that the user names is taken to exist, but
/// a class that a policy names may be a mistake of the policy's author.
fn unknown_class(pod: &Value, name: &str, request: &AdmissionRequest, cluster: &Cluster) -> Objection {
    let is_the_users = name == request.written_in_pod_spec("priorityClassName");
    let stale = pod.part("spec").int("priority").filter(|_| !is_the_users);
    let outcome = match stale {
        Some(priority) => format!("a cluster refuses this Pod unless that class has the value {priority}: {ADVICE}"),
        None if is_the_users => {
            "the `spec.priority` that a cluster would fill in is left out; one without that class refuses the Pod"
                .to_owned()
        }
        None => "a cluster refuses this Pod unless it has that class".to_owned(),
    };
    let error = FieldError::new(
        FieldErrorKind::Invalid,
        pod,
        POINTER,
        format!("names `{name}`, which is not in Cluster, and {outcome}"),
    );
    match stale {
        Some(_) if cluster.profile.is_installed => Objection::Refused(error),
        _ => Objection::Unsure { error, may_refuse: !is_the_users },
    }
}
