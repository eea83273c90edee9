//! Follows `pkg/registry/generic/registry/store.go` of k8s.io/apiserver 0.34, and `pkg/apis/core/helper/qos` of
//! Kubernetes 1.34.
//!
//! The server gives an object its name, its own metadata and its status after mutating admission, and before
//! validating admission.

use mutalab_model::{json::Lookup, scenario::Operation};
use serde_json::{Map, Value, json};

use super::{
    controllers::generate_selector,
    fields::{ReadFields, WriteFields, literal},
    label_keys,
    resources::quantity,
    security_profile,
};
use crate::{AdmissionRequest, KindInfo, Manifest, schema::Schemas};

/// A cluster draws a uid at random.
pub(super) const UID: &str = "00000000-0000-4000-8000-000000000000";
/// A cluster draws the five characters after a prefix at random.
pub(super) const RANDOM_SUFFIX: &str = "xxxxx";
const LONGEST_PREFIX: usize = 58;
/// The condition with which a Pod that has scheduling gates begins.
const GATED: &str = r#"{"type":"PodScheduled","status":"False","lastProbeTime":null,"reason":"SchedulingGated",
"message":"Scheduling is blocked due to non-empty scheduling gates"}"#;

/// The name under which the object is stored.
pub fn final_name(object: &Value) -> String {
    match (object.name(), object.generate_name()) {
        ("", prefix) if !prefix.is_empty() => {
            prefix.chars().take(LONGEST_PREFIX).chain(RANDOM_SUFFIX.chars()).collect()
        }
        (name, _) => name.to_owned(),
    }
}

/// Gives the objects of a request what they have by the time that validating admission sees them. What a Scenario's
/// stored object lacks is filled in as if that object were new.
pub fn prepare_for_validation(request: &mut AdmissionRequest, schemas: &Schemas, now: &str) {
    let AdmissionRequest { object, old_object, kind, operation, sub_resource, name, .. } = request;
    let fields = ServerFields { kind, is_custom: schemas.of(object).is_some_and(|it| it.is_custom()), now };
    if let Some(old) = old_object {
        fields.fill(old);
        old.fill(&["metadata", "resourceVersion"], "1".into());
    }
    match (*operation, old_object.as_ref()) {
        (Operation::Create, _) if sub_resource.is_empty() => {
            *name = final_name(object);
            object.set(&["metadata", "name"], name.as_str().into());
            fields.create(object);
        }
        (Operation::Update, Some(old)) => fields.update(object, old, sub_resource),
        (Operation::Delete, _) => fields.fill(object),
        _ => {}
    }
}

/// The fields that the server keeps for the objects of one kind.
struct ServerFields<'a> {
    kind: &'a KindInfo,
    is_custom: bool,
    now: &'a str,
}

impl ServerFields<'_> {
    fn has_status(&self) -> bool {
        self.kind.subresources.iter().any(|name| name == "status")
    }

    fn counts_generations(&self, object: &Value) -> bool {
        self.is_custom || self.kind.kind == "Pod" || (!self.kind.group.is_empty() && object.has("spec"))
    }

    fn fill(&self, object: &mut Value) {
        object.fill(&["metadata", "uid"], UID.into());
        object.fill(&["metadata", "creationTimestamp"], self.now.into());
        if self.counts_generations(object) {
            object.fill(&["metadata", "generation"], 1.into());
        }
        match (self.kind.group.as_str(), self.kind.kind.as_str()) {
            ("", "Pod") => {
                let class = qos_class(object.part("spec"));
                object.fill(&["status", "phase"], "Pending".into());
                object.fill(&["status", "qosClass"], class.into());
                if !object.part("spec").items("schedulingGates").is_empty() {
                    let mut condition = literal(GATED);
                    condition.set(&["lastTransitionTime"], self.now.into());
                    object.fill(&["status", "conditions"], vec![condition].into());
                }
            }
            ("", "Namespace") => {
                object.fill(&["status", "phase"], "Active".into());
                object.fill(&["spec", "finalizers"], json!(["kubernetes"]));
            }
            _ if self.has_status() && !self.is_custom => object.fill(&["status"], json!({})),
            _ => {}
        }
    }

    fn create(&self, object: &mut Value) {
        object.set(&["metadata", "uid"], UID.into());
        object.set(&["metadata", "creationTimestamp"], self.now.into());
        if self.counts_generations(object) {
            object.set(&["metadata", "generation"], 1.into());
        }
        // A kubelet registers its Node together with a status.
        if self.has_status() && self.kind.kind != "Node" {
            object.unset("status");
        }
        match (self.kind.group.as_str(), self.kind.kind.as_str()) {
            ("batch", "Job") => generate_selector(object),
            ("", "Pod") => {
                label_keys::merge(object);
                security_profile::copy_from_annotations(object);
            }
            ("", "Namespace") if !object.part("spec").items("finalizers").iter().any(|it| it == "kubernetes") => {
                object.append(&["spec", "finalizers"], "kubernetes".into());
            }
            _ => {}
        }
        self.fill(object);
    }

    fn update(&self, object: &mut Value, old: &Value, sub_resource: &str) {
        for key in ["uid", "creationTimestamp", "resourceVersion"] {
            object.set(&["metadata", key], old.part("metadata").part(key).clone());
        }
        if self.has_status() && sub_resource != "status" {
            object.unset("status");
            old.field("status").into_iter().for_each(|status| object.set(&["status"], status.clone()));
        }
        if object.is_namespace() && sub_resource.is_empty() {
            object.set(&["spec"], old.part("spec").clone());
        }
        if let Some(generation) = old.part("metadata").part("generation").as_i64() {
            let step = i64::from(sub_resource != "status" && self.is_new_generation(object, old));
            object.set(&["metadata", "generation"], generation.saturating_add(step).into());
        }
    }

    /// A Deployment's annotations count too, because its ReplicaSets get a copy of them.
    fn is_new_generation(&self, object: &Value, old: &Value) -> bool {
        let differ = |path: &[&str]| object.at(path) != old.at(path);
        let mut sections = [object, old].into_iter().filter_map(Value::as_object).flat_map(Map::keys);
        sections.any(|key| key != "metadata" && differ(&[key.as_str()]))
            || (!self.is_custom && self.kind.kind == "Deployment" && differ(&["metadata", "annotations"]))
    }
}

/// The Pod's own `resources` count in place of its containers', if it has any.
pub(super) fn qos_class(spec: &Value) -> &'static str {
    let containers = spec.items("containers").iter().chain(spec.items("initContainers"));
    let holders: Vec<&Value> = if spec.has("resources") { vec![spec] } else { containers.collect() };
    let amounts = |holder: &Value, resource| {
        let amount = |section| quantity(holder.part("resources").part(section).part(resource));
        ["requests", "limits"].map(|section| amount(section).filter(|amount| amount.sign() > 0))
    };
    let mut pairs = holders.iter().flat_map(|holder| [amounts(holder, "cpu"), amounts(holder, "memory")]);
    if pairs.clone().all(|[request, limit]| request.is_none() && limit.is_none()) {
        "BestEffort"
    } else if pairs.all(|[request, limit]| limit.is_some() && request == limit) {
        "Guaranteed"
    } else {
        "Burstable"
    }
}
