//! What the server drops without a word.

use serde_json::Value;

use super::{
    fault::{FaultKind, Faults},
    normalise::is_nullable,
};
use crate::{
    kube::{
        AdmissionRequest,
        schema::{Schema, Schemas, Type},
    },
    scenario::Operation,
};

/// The feature gate that a field waits behind, for those that a default cluster has off.
fn gate(struct_name: &str, key: &str) -> Option<&'static str> {
    Some(match (struct_name, key) {
        ("PodSpec", "hostnameOverride") => "HostnameOverride",
        ("Container" | "EphemeralContainer", "restartPolicyRules") => "ContainerRestartRules",
        ("Lifecycle", "stopSignal") => "ContainerStopSignals",
        ("EnvVarSource", "fileKeyRef") => "EnvFiles",
        ("Volume", "image") => "ImageVolume",
        ("VolumeProjection", "clusterTrustBundle") => "ClusterTrustBundleProjection",
        ("VolumeProjection", "podCertificate") => "PodCertificateRequest",
        ("apps.v1.RollingUpdateStatefulSetStrategy", "maxUnavailable") => "MaxUnavailableStatefulSet",
        ("autoscaling.v2.HPAScalingRules", "tolerance") => "HPAConfigurableTolerance",
        _ => return None,
    })
}

/// Drops what decoding drops: unknown fields, and nulls that a CRD neither allows nor defaults.
pub fn drop_unknown(object: &mut Value, schemas: &Schemas) {
    let is_stray_null = |value: &Value, schema: Schema<'_>| {
        value.is_null() && schema.is_custom() && !is_nullable(schema) && schema.default().is_none()
    };
    if let Some(schema) = schemas.of(object) {
        retain(object, schema, &|parent, key, value| parent.child(key).is_some_and(|it| !is_stray_null(value, it)));
    }
}

/// Drops what is not stored once admission is over: unknown fields, and those of features that are off.
pub fn drop_unstored(object: &mut Value, schemas: &Schemas) {
    if let Some(schema) = schemas.of(object) {
        retain(object, schema, &|parent, key, _| parent.child(key).is_some() && gate(parent.name(), key).is_none());
    }
}

fn retain(value: &mut Value, schema: Schema<'_>, is_kept: &dyn Fn(Schema<'_>, &str, &Value) -> bool) {
    match (schema.ty(), value, schema.element()) {
        (Type::List, Value::Array(items), Some(element)) => {
            items.iter_mut().for_each(|item| retain(item, element, is_kept));
        }
        (Type::Map | Type::Struct, Value::Object(map), _) => map.retain(|key, item| {
            schema.child(key).into_iter().for_each(|child| retain(item, child, is_kept));
            is_kept(schema, key, item)
        }),
        _ => {}
    }
}

pub fn check_gates(value: &Value, schema: Schema<'_>, faults: &mut Faults) {
    for (key, item) in value.as_object().into_iter().flatten() {
        if let Some(gate) = gate(schema.name(), key) {
            let problem = format!("needs the feature gate `{gate}`, which is off by default");
            faults.add(FaultKind::Unstored, item, None, &problem);
        }
    }
}

/// The top-level field whose changes this request does not store.
pub fn ignored_section(request: &AdmissionRequest) -> Option<&'static str> {
    let has_status = request.kind.subresources.iter().any(|name| name == "status");
    // A kubelet registers its Node together with a status.
    let registers_node = request.operation == Operation::Create && request.kind.kind == "Node";
    match request.sub_resource.as_str() {
        "" if has_status && !registers_node => Some("status"),
        "status" if has_status => Some("spec"),
        _ => None,
    }
}
