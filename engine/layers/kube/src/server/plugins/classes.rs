//! Follows `plugin/pkg/admission/storage/storageclass/setdefault`, `plugin/pkg/admission/network/defaultingressclass`
//! and `plugin/pkg/admission/runtimeclass` of Kubernetes 1.34.
//!
//! These plugins read a StorageClass, an IngressClass or a RuntimeClass. Here they do nothing if the cluster objects
//! lack the class.

use std::cmp::Reverse;

use serde_json::Value;

use super::Objection;
use crate::{
    AdmissionRequest, Cluster, Manifest,
    server::{
        apply_defaults,
        field_error::quoted,
        fields::{ReadFields, WriteFields},
        resources::quantity,
    },
};

/// A toleration is compared with at most this many others, because the comparison takes quadratic time.
const MOST_COMPARED: usize = 200;

pub fn storage(claim: &mut Value, _: &AdmissionRequest, cluster: &Cluster) -> Result<(), Objection> {
    let marks = ["storageclass.kubernetes.io/is-default-class", "storageclass.beta.kubernetes.io/is-default-class"];
    let class = default_class(&mut cluster.list("storage.k8s.io/v1", "StorageClass"), &marks);
    if let Some(class) = class.filter(|_| !annotations(claim).has("volume.beta.kubernetes.io/storage-class")) {
        claim.fill(&["spec", "storageClassName"], class);
    }
    Ok(())
}

pub fn ingress(ingress: &mut Value, _: &AdmissionRequest, cluster: &Cluster) -> Result<(), Objection> {
    let marks = ["ingressclass.kubernetes.io/is-default-class"];
    let class = default_class(&mut cluster.list("networking.k8s.io/v1", "IngressClass"), &marks);
    if let Some(class) = class.filter(|_| !annotations(ingress).has("kubernetes.io/ingress.class")) {
        ingress.fill(&["spec", "ingressClassName"], class);
    }
    Ok(())
}

fn annotations(object: &Value) -> &Value {
    object.part("metadata").part("annotations")
}

/// The name of the default class. Of several marked classes the newest wins, and of equally new ones the first by name.
fn default_class(classes: &mut dyn Iterator<Item = &Value>, marks: &[&str]) -> Option<Value> {
    let marked = classes.filter(|class| marks.iter().any(|mark| annotations(class).text(mark) == "true"));
    let newest = marked.max_by_key(|class| (class.part("metadata").text("creationTimestamp"), Reverse(class.name())));
    newest.map(|class| class.name().into())
}

pub fn runtime(pod: &mut Value, request: &AdmissionRequest, cluster: &Cluster) -> Result<(), Objection> {
    let name = pod.part("spec").text("runtimeClassName");
    if name.is_empty() && pod.part("spec").has("overhead") {
        return Objection::refuse(pod, "/spec/overhead", "may be set only by the Pod's RuntimeClass".to_owned());
    }
    let Some(mut class) = cluster.get("node.k8s.io/v1", "RuntimeClass", "", name).cloned() else {
        return Objection::doubt_name(pod, "runtimeClassName", request, cluster.profile.is_installed);
    };
    apply_defaults(&mut class, &cluster.schemas);

    let (overhead, fixed) = (pod.part("spec").part("overhead"), class.part("overhead").part("podFixed"));
    let differs = |(name, _): (&String, _)| quantity(overhead.part(name)) != quantity(fixed.part(name));
    let is_other = pod.part("spec").entries("overhead").chain(class.part("overhead").entries("podFixed")).any(differs);
    if !overhead.is_null() && is_other {
        return Objection::refuse(pod, "/spec/overhead", format!("must be the overhead of {}", class.title()));
    }
    pod.fill_entries(&["spec", "overhead"], Some(fixed));

    let scheduling = class.part("scheduling");
    for (key, wanted) in scheduling.entries("nodeSelector") {
        if pod.part("spec").part("nodeSelector").field(key).is_some_and(|value| value != wanted) {
            let problem = format!("must have {} for `{key}`, as {} does", quoted(wanted), class.title());
            return Objection::refuse(pod, "/spec/nodeSelector", problem);
        }
    }
    pod.fill_entries(&["spec", "nodeSelector"], scheduling.field("nodeSelector"));
    if !scheduling.is_null() {
        merge_tolerations(pod, scheduling.items("tolerations"));
    }
    Ok(())
}

/// Adds a RuntimeClass's tolerations to a Pod, and leaves out each toleration that a wider one makes redundant.
fn merge_tolerations(pod: &mut Value, added: &[Value]) {
    let all = [pod.part("spec").items("tolerations"), added].concat();
    let is_redundant = |index: usize, narrow: &Value| {
        all.iter()
            .enumerate()
            .take(MOST_COMPARED)
            .any(|(other, wide)| if wide == narrow { other < index } else { covers(wide, narrow) })
    };
    let kept: Vec<Value> =
        all.iter().enumerate().filter(|(index, it)| !is_redundant(*index, it)).map(|(_, it)| it.clone()).collect();
    if !kept.is_empty() {
        pod.set(&["spec", "tolerations"], kept.into());
    }
}

fn covers(wide: &Value, narrow: &Value) -> bool {
    let (same, takes_any_value) = (|key| wide.text(key) == narrow.text(key), wide.text("operator") == "Exists");
    let lasts_as_long = wide.int("tolerationSeconds").is_none_or(|seconds| {
        wide.text("effect") != "NoExecute" || narrow.int("tolerationSeconds").is_some_and(|needed| needed <= seconds)
    });
    (same("key") || (takes_any_value && wide.text("key").is_empty()))
        && (same("effect") || wide.text("effect").is_empty())
        && (takes_any_value || (narrow.text("operator") == "Equal" && same("value")))
        && lasts_as_long
}
