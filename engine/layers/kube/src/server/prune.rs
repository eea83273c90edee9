//! Follows `pkg/api/pod/util.go` of Kubernetes 1.34 and `pkg/apiserver/schema/pruning` of
//! k8s.io/apiextensions-apiserver 0.34. The server drops unknown fields, and the fields of features that are off,
//! without an error.

use std::collections::HashSet;

use serde_json::Value;

use super::{
    claim,
    field_error::{FieldErrorKind, FieldErrors},
    fields::{ReadFields, WriteFields},
    normalise::{apply_defaults, is_nullable},
};
use crate::schema::{Schema, Schemas, Type};

/// The feature gate that a field needs, if a default cluster has that gate off.
fn gate(struct_name: &str, key: &str) -> Option<&'static str> {
    Some(match (struct_name, key) {
        ("PodSpec", "hostnameOverride") => "HostnameOverride",
        ("Container" | "EphemeralContainer", "restartPolicyRules") => RESTART_GATE,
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

const RESTART_GATE: &str = "ContainerRestartRules";
pub const CONTAINER_LISTS: [&str; 3] = ["containers", "initContainers", "ephemeralContainers"];

/// While `ContainerRestartRules` is off, a container's `restartPolicy` may only mark an init container as a sidecar.
fn has_gated_restart_policy(list: &str, container: &Value) -> bool {
    container.field("restartPolicy").is_some_and(|it| it.is_string() && (list != "initContainers" || it != "Always"))
}

/// Drops what decoding drops: unknown fields, and nulls that a CRD neither allows nor defaults.
pub fn drop_unknown(object: &mut Value, schemas: &Schemas) {
    let is_stray_null = |value: &Value, schema: Schema<'_>| {
        value.is_null() && schema.is_custom() && !is_nullable(schema) && schema.default().is_none()
    };
    let Some(schema) = schemas.of(object) else { return };
    edit_maps(object, schema, &|value, schema| {
        if let Value::Object(map) = value {
            map.retain(|key, item| schema.child(key).is_some_and(|child| !is_stray_null(item, child)));
        }
    });
}

/// Drops what is not stored once admission is over: unknown fields, and those of features that are off.
pub fn drop_unstored(object: &mut Value, schemas: &Schemas) {
    let Some(schema) = schemas.of(object) else { return };
    claim::settle_sources(object, schema);
    edit_maps(object, schema, &|value, schema| {
        if schema.name() == "PodSpec" {
            drop_gated_parts(value);
        }
        if schema.name() == "ServiceSpec" && value.text("type") == "ExternalName" {
            value.unset("internalTrafficPolicy");
        }
        if let Value::Object(map) = value {
            map.retain(|key, _| schema.child(key).is_some() && gate(schema.name(), key).is_none());
        }
    });
}

/// A copy of the object as the server would store it.
pub fn as_stored(object: &Value, schemas: &Schemas) -> Value {
    let mut stored = object.clone();
    apply_defaults(&mut stored, schemas);
    drop_unstored(&mut stored, schemas);
    stored
}

/// Drops the gated parts of a Pod's spec that are more than one field. The server drops an image volume whole, together
/// with its mounts.
fn drop_gated_parts(spec: &mut Value) {
    let images = spec.items("volumes").iter().filter(|volume| volume.has("image"));
    let images: HashSet<String> = images.map(|volume| volume.text("name").to_owned()).collect();
    let drop_images = |holder: &mut Value, list: &str| {
        if let Some(Value::Array(items)) = holder.get_mut(list).filter(|_| !images.is_empty()) {
            items.retain(|item| !images.contains(item.text("name")));
            if items.is_empty() {
                holder.unset(list);
            }
        }
    };
    drop_images(spec, "volumes");
    for list in CONTAINER_LISTS {
        for container in spec.items_mut(list) {
            drop_images(container, "volumeMounts");
            if has_gated_restart_policy(list, container) {
                container.unset("restartPolicy");
            }
        }
    }
}

/// Calls `edit` for each map and struct, parents first.
fn edit_maps(value: &mut Value, schema: Schema<'_>, edit: &dyn Fn(&mut Value, Schema<'_>)) {
    if matches!(schema.ty(), Type::Map | Type::Struct) {
        edit(value, schema);
    }
    match (schema.ty(), value, schema.element()) {
        (Type::List, Value::Array(items), Some(element)) => {
            items.iter_mut().for_each(|item| edit_maps(item, element, edit));
        }
        (Type::Map | Type::Struct, Value::Object(map), _) => {
            for (key, item) in map {
                schema.child(key).into_iter().for_each(|child| edit_maps(item, child, edit));
            }
        }
        _ => {}
    }
}

pub fn check_gates(value: &Value, schema: Schema<'_>, errors: &mut FieldErrors) {
    let mut report = |field: &Value, gate: &str| {
        errors.add(
            FieldErrorKind::Unstored,
            field,
            None,
            &format!("needs the feature gate `{gate}`, which is off by default"),
        );
    };
    for (key, item) in value.as_object().into_iter().flatten() {
        gate(schema.name(), key).into_iter().for_each(|gate| report(item, gate));
    }
    for list in CONTAINER_LISTS.into_iter().filter(|_| schema.name() == "PodSpec") {
        for container in value.items(list).iter().filter(|container| has_gated_restart_policy(list, container)) {
            report(container.part("restartPolicy"), RESTART_GATE);
        }
    }
}
