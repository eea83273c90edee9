//! Follows `pkg/controller/statefulset/stateful_set_utils.go` of Kubernetes 1.34.

use serde_json::{Value, json};

use super::{Creation, REVISION_LABEL, TEMPLATE_HASH, beside, copy_metadata, final_name, label, pod, revision};
use crate::{
    Manifest,
    server::fields::{ReadFields, WriteFields},
};

pub fn creation(set: &Value) -> Creation {
    let (spec, set_name) = (set.part("spec"), final_name(set));
    let ordinal = spec.part("ordinals").int("start").unwrap_or(0);
    let name = format!("{set_name}-{ordinal}");
    let mut pod = pod(set);
    pod.set(&["metadata", "name"], name.as_str().into());
    label(&mut pod, "statefulset.kubernetes.io/pod-name", name.as_str());
    label(&mut pod, "apps.kubernetes.io/pod-index", ordinal.to_string());
    label(&mut pod, REVISION_LABEL, format!("{set_name}-{TEMPLATE_HASH}"));
    pod.set(&["spec", "hostname"], name.as_str().into());
    match spec.text("serviceName") {
        "" => pod.get_mut("spec").into_iter().for_each(|spec| _ = spec.unset("subdomain")),
        service => pod.set(&["spec", "subdomain"], service.into()),
    }

    let templates = spec.items("volumeClaimTemplates");
    let claims: Vec<Value> = templates.iter().map(|template| claim(set, template, &name)).collect();
    let mount = |(template, claim): (&Value, &Value)| json!({"name": template.name(), "persistentVolumeClaim": {"claimName": claim.name()}});
    let own = pod.part("spec").items("volumes").iter();
    let own = own.filter(|volume| templates.iter().all(|template| template.name() != volume.text("name"))).cloned();
    let volumes: Vec<Value> = templates.iter().zip(&claims).map(mount).chain(own).collect();
    if !claims.is_empty() {
        pod.set(&["spec", "volumes"], volumes.into());
    }
    let prerequisites = [revision(set, "controller.kubernetes.io/hash")].into_iter().chain(claims).collect();
    Creation { account: "statefulset-controller", prerequisites, main: pod }
}

fn claim(set: &Value, template: &Value, pod_name: &str) -> Value {
    let mut claim = beside(set, "v1", "PersistentVolumeClaim", ("name", format!("{}-{pod_name}", template.name())));
    copy_metadata(template, &["labels", "annotations", "finalizers"], &mut claim);
    let selected = set.part("spec").part("selector").entries("matchLabels");
    selected.for_each(|(key, value)| label(&mut claim, key, value.clone()));
    claim.set(&["spec"], template.part("spec").clone());
    claim
}
