//! Follows `pkg/api/pod/util.go` and the `strategy.go` files under `pkg/registry` of Kubernetes 1.34 to 1.37.
//!
//! The server drops the fields of a feature whose gate is off, without an error.

use std::collections::HashSet;

use serde_json::Value;

use super::{
    field_error::{FieldErrorKind, FieldErrors},
    fields::{ReadFields, WriteFields},
    prune::CONTAINER_LISTS,
};
use crate::{
    profile::Feature::{self, *},
    schema::Schema,
};

/// A feature gate's name, and the feature that says where the gate is on.
type Gate = (&'static str, Feature);

const RESTART_RULES: Gate = ("ContainerRestartRules", ContainerRestartRules);

fn gate(name: &str, key: &str) -> Option<Gate> {
    Some(match (name, key) {
        ("PodSpec", "hostnameOverride") => ("HostnameOverride", HostnameOverride),
        ("Container" | "EphemeralContainer", "restartPolicyRules") => RESTART_RULES,
        ("EnvVarSource", "fileKeyRef") => ("EnvFiles", EnvFiles),
        ("Volume", "image") => ("ImageVolume", ImageVolume),
        ("VolumeProjection", "clusterTrustBundle") => ("ClusterTrustBundleProjection", ClusterTrustBundleProjection),
        ("VolumeProjection", "podCertificate") => ("PodCertificateRequest", PodCertificateRequest),
        ("PodStatus", "resources" | "allocatedResources") => {
            ("InPlacePodLevelResourcesVerticalScaling", InPlacePodLevelResourcesVerticalScaling)
        }
        ("RollingUpdateStatefulSetStrategy", "maxUnavailable") => {
            ("MaxUnavailableStatefulSet", MaxUnavailableStatefulSet)
        }
        ("HPAScalingRules", "tolerance") => ("HPAConfigurableTolerance", HpaConfigurableTolerance),
        ("CSIDriverSpec", "nodeAllocatableUpdatePeriodSeconds") => {
            ("MutableCSINodeAllocatableCount", MutableCsiNodeAllocatableCount)
        }
        ("CSIDriverSpec", "preventPodSchedulingIfMissing") => ("VolumeLimitScaling", VolumeLimitScaling),
        ("DeviceClassSpec", "extendedResourceName") => ("DRAExtendedResource", DeviceFeatures),
        ("ExactDeviceRequest" | "DeviceSubRequest", "tolerations") => ("DRADeviceTaints", DeviceFeatures),
        ("ExactDeviceRequest" | "DeviceSubRequest", "capacity") | ("DeviceConstraint", "distinctAttribute") => {
            ("DRAConsumableCapacity", DeviceFeatures)
        }
        _ => (alpha_gate(name, key)?, Alpha),
    })
}

fn alpha_gate(struct_name: &str, key: &str) -> Option<&'static str> {
    Some(match (struct_name, key) {
        ("Lifecycle", "stopSignal") => "ContainerStopSignals",
        ("PodSpec", "workloadRef" | "schedulingGroup") => "GenericWorkload",
        ("PodSpec", "evictionResponders") => "EvictionRequestAPI",
        ("JobSpec", "scheduling") => "WorkloadWithJob",
        ("EmptyDirVolumeSource", "mode") => "EmptyDirVolumeMode",
        ("VolumeMount", "bindMountOptions") => "VolumeBindMountOptions",
        ("GRPCAction", "mode") => "GRPCContainerProbeTLS",
        ("HTTPGetAction", "protocol") => "H2CContainerProbe",
        ("NodeSpec", "podPreemptionPolicy") => "InPlacePodVerticalScalingSchedulerPreemption",
        ("KeyToPath" | "DownwardAPIVolumeFile", "user") | (_, "defaultUser") => "AtomicWriteVolumeUserFields",
        (_, "user") if struct_name.ends_with("Projection") => "AtomicWriteVolumeUserFields",
        _ => return None,
    })
}

/// For a built-in struct, gives the gate that keeps the server from storing a field. Any other schema has no gates.
fn closed_gates(schema: Schema<'_>) -> Option<impl Fn(&str) -> Option<Gate>> {
    let name = schema.name().rsplit('.').next().filter(|name| !name.is_empty())?;
    Some(move |key: &str| {
        gate(name, key).filter(|(_, feature)| schema.field(key).is_some() && is_off(*feature, schema))
    })
}

fn is_off(feature: Feature, schema: Schema<'_>) -> bool {
    !schema.kubernetes().has(feature)
}

/// While `ContainerRestartRules` is off, a container's `restartPolicy` may only mark an init container as a sidecar.
fn has_gated_restart_policy(list: &str, container: &Value, schema: Schema<'_>) -> bool {
    container.field("restartPolicy").is_some_and(|it| it.is_string() && (list != "initContainers" || it != "Always"))
        && is_off(ContainerRestartRules, schema)
}

/// Drops the gated fields of one struct.
pub fn drop_gated(value: &mut Value, schema: Schema<'_>) {
    if schema.name() == "PodSpec" {
        drop_gated_parts(value, schema);
    }
    if let Some((map, closed_gate)) = value.as_object_mut().zip(closed_gates(schema)) {
        map.retain(|key, _| closed_gate(key).is_none());
    }
}

/// Drops the gated parts of a Pod's spec that are more than one field. The server drops an image volume whole, together
/// with its mounts.
fn drop_gated_parts(spec: &mut Value, schema: Schema<'_>) {
    let images = spec.items("volumes").iter().filter(|volume| volume.has("image") && is_off(ImageVolume, schema));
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
            if has_gated_restart_policy(list, container, schema) {
                container.unset("restartPolicy");
            }
        }
    }
}

/// Reports the gated fields of one struct.
pub fn check(value: &Value, schema: Schema<'_>, errors: &mut FieldErrors) {
    let Some(closed_gate) = closed_gates(schema) else { return };
    let mut report = |field: &Value, (name, feature): Gate| {
        let until = feature.first_release().map(|release| format!(" before Kubernetes {release}")).unwrap_or_default();
        let problem = format!("needs the feature gate `{name}`, which is off by default{until}");
        errors.add(FieldErrorKind::Unstored, field, None, &problem);
    };
    for (key, item) in value.as_object().into_iter().flatten() {
        closed_gate(key).into_iter().for_each(|gate| report(item, gate));
    }
    for list in CONTAINER_LISTS.into_iter().filter(|_| schema.name() == "PodSpec") {
        for container in value.items(list).iter().filter(|it| has_gated_restart_policy(list, it, schema)) {
            report(container.part("restartPolicy"), RESTART_RULES);
        }
    }
}
