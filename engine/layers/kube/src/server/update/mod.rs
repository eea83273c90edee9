//! Follows `pkg/apis/*/validation/validation.go` of Kubernetes 1.34 to 1.37.
//!
//! Finds the changes that the server refuses in an update.

mod compare;
mod pod;

use compare::Update;
use serde_json::Value;

use super::{
    FieldError,
    fields::ReadFields,
    prune::as_stored,
    resources::quantity,
    service::{NEEDS_DUAL_STACK, has_node_ports, lacks_dual_stack},
    validate::decode_error,
};
use crate::{
    profile::Feature,
    schema::{Schema, Schemas},
};

/// The immutable fields that differ between `old` and `new`, once both objects are defaulted.
pub fn update_errors(old: &Value, new: &Value, schemas: &Schemas) -> Vec<FieldError> {
    update_errors_through("", old, new, schemas)
}

/// Like `update_errors`, for a request to a subresource, which may change other fields.
pub fn update_errors_through(sub_resource: &str, old: &Value, new: &Value, schemas: &Schemas) -> Vec<FieldError> {
    if old == new || decode_error(new, schemas, false).is_some() {
        return Vec::new();
    }
    let (old, new) = (as_stored(old, schemas), as_stored(new, schemas));
    let schema = schemas.of(&new).unwrap_or(Schema::ANY);
    let mut update = Update::new(&old, &new, schema);
    update.freeze("/metadata", "name", "");
    if old.part("metadata").has("uid") && new.part("metadata").has("uid") {
        update.freeze("/metadata", "uid", "");
    }
    if old.part("metadata").has("deletionTimestamp") {
        update.only_removals("/metadata/finalizers", "may not gain an item while the object is being deleted");
    } else {
        update.freeze("/metadata", "deletionTimestamp", "only a DELETE sets it");
    }
    match (schema.name(), sub_resource) {
        ("Pod", "") => pod::check(&mut update),
        ("Pod", "ephemeralcontainers") => pod::check_ephemeral(&mut update),
        ("Pod", "resize") => pod::check_resize(&mut update),
        (kind, "") => check_kind(kind, &mut update),
        _ => {}
    }
    update.into_errors()
}

fn check_kind(kind: &str, update: &mut Update<'_>) {
    match kind {
        "apps.v1.Deployment" | "apps.v1.ReplicaSet" | "apps.v1.DaemonSet" => update.freeze("/spec", "selector", ""),
        "apps.v1.StatefulSet" => {
            update.freeze("/spec", "selector serviceName podManagementPolicy volumeClaimTemplates", "")
        }
        "apps.v1.ControllerRevision" => update.freeze("", "data", ""),
        "batch.v1.Job" => job(update),
        "Service" => service(update),
        "PersistentVolumeClaim" => claim(update),
        "PersistentVolume" => volume(update),
        "ConfigMap" | "Secret" => {
            update.freeze("", "type", "");
            if update.old.is("immutable") {
                update.freeze("", "data binaryData immutable", "the existing object has `immutable: true`");
            }
        }
        "Node" => update.freeze_once_set("/spec", "podCIDR podCIDRs providerID"),
        "ResourceQuota" => update.freeze("/spec", "scopes", ""),
        "rbac.v1.RoleBinding" | "rbac.v1.ClusterRoleBinding" => update.freeze("", "roleRef", ""),
        "storage.v1.StorageClass" => update.freeze("", "provisioner parameters reclaimPolicy volumeBindingMode", ""),
        "storage.v1.CSIDriver" => update.freeze("/spec", "attachRequired volumeLifecycleModes", ""),
        "scheduling.v1.PriorityClass" => update.freeze("", "value preemptionPolicy", ""),
        "node.v1.RuntimeClass" => update.freeze("", "handler", ""),
        "networking.v1.IngressClass" => update.freeze("/spec", "controller", ""),
        "discovery.v1.EndpointSlice" => update.freeze("", "addressType", ""),
        "resource.v1.ResourceClaim" | "resource.v1.ResourceClaimTemplate" | "storage.v1.VolumeAttachment" => {
            update.freeze("", "spec", "");
        }
        _ => {}
    }
}

fn job(update: &mut Update<'_>) {
    let (old, new) = (update.old.part("spec"), update.new.part("spec"));
    update.freeze("/spec", "selector completionMode podFailurePolicy backoffLimitPerIndex managedBy successPolicy", "");
    if new.text("completionMode") != "Indexed" || new.int("completions") != new.int("parallelism") {
        update.freeze("/spec", "completions", "only an Indexed Job may change it, together with `parallelism`");
    }
    if old.part("template") != new.part("template") {
        job_template(update);
    }
}

fn job_template(update: &mut Update<'_>) {
    const PLACEMENT: &str = "metadata/labels metadata/annotations spec/nodeSelector spec/tolerations \
                             spec/schedulingGates spec/affinity/nodeAffinity";
    let (is_suspended, status) = (update.old.part("spec").is("suspend"), update.old.part("status"));
    let is_lenient = is_suspended && update.kubernetes().has(Feature::MutableSuspendedJobs);
    let has_stopped = |it: &Value| it.text("type") == "Suspended" && it.text("status") == "True";
    let is_at_rest = !status.has("startTime") || (is_lenient && status.items("conditions").iter().any(has_stopped));
    if !is_suspended || !is_at_rest || (is_lenient && status.has("active")) {
        return update.freeze("/spec", "template", "a Job's Pod template is fixed");
    }
    if !update.old.part("spec").is("manualSelector") {
        let generated = "controller-uid job-name batch.kubernetes.io~1controller-uid batch.kubernetes.io~1job-name";
        update.freeze_once_set("/spec/template/metadata/labels", generated);
    }
    if is_lenient {
        let free = format!("{PLACEMENT} spec/containers/*/resources spec/initContainers/*/resources");
        let why = "a suspended Job may only change its containers' resources, and where its Pods are scheduled";
        update.freeze_except("/spec/template", &free, why);
    } else {
        update.freeze_except(
            "/spec/template",
            PLACEMENT,
            "a suspended Job may only change where its Pods are scheduled",
        );
    }
}

fn service(update: &mut Update<'_>) {
    let (old, new) = (update.old.part("spec"), update.new.part("spec"));
    let both = |holds: fn(&Value) -> bool| holds(old) && holds(new);
    // The server keeps the old address if the update gives none. If the old object as written gives none, the server
    // allocated one, so any address in the update counts as a change.
    if both(|spec| spec.text("type") != "ExternalName") && new.has("clusterIP") {
        update.freeze("/spec", "clusterIP", "");
    }
    if both(|spec| spec.has("clusterIPs") && spec.text("type") != "ExternalName") {
        update.freeze("/spec/clusterIPs", "0", "");
    }
    // The server drops the second family of a Service that had two.
    if old.items("ipFamilies").len() < 2 && lacks_dual_stack(new, old.text("ipFamilyPolicy")) {
        update.refuse("/spec/ipFamilyPolicy", NEEDS_DUAL_STACK);
    }
    if old.text("clusterIP") == "None" && has_node_ports(new) && !new.has("clusterIP") {
        update.freeze("/spec", "type", "a headless Service has no node ports");
    }
    if both(|spec| spec.has("ipFamilies") && spec.text("clusterIP") != "None") {
        update.freeze("/spec/ipFamilies", "0", "");
    }
    if both(|spec| spec.text("type") == "LoadBalancer") {
        update.freeze("/spec", "loadBalancerClass", "");
        if both(|spec| spec.has("healthCheckNodePort") && spec.text("externalTrafficPolicy") == "Local") {
            update.freeze("/spec", "healthCheckNodePort", "");
        }
    }
}

fn claim(update: &mut Update<'_>) {
    const CLASS_ANNOTATION: &str = "volume.beta.kubernetes.io~1storage-class";
    update.freeze("/metadata/annotations", CLASS_ANNOTATION, "");
    update.freeze_once_set("/spec", "volumeName storageClassName");
    let free = "volumeName storageClassName resources/requests/storage volumeAttributesClassName";
    update.freeze_except("/spec", free, "");
    let status = update.old.part("status");
    if status.text("phase") != "Bound" {
        let why = "the existing claim's `status.phase` is not `Bound`";
        return update.freeze("/spec", "resources/requests/storage volumeAttributesClassName", why);
    }
    let pointer = "/spec/resources/requests/storage";
    let [before, after] = [update.old, update.new].map(|claim| claim.pointer(pointer).and_then(quantity));
    if after < before && after <= quantity(status.part("capacity").part("storage")) {
        update.refuse(pointer, "may not shrink to `status.capacity` or below");
    }
}

fn volume(update: &mut Update<'_>) {
    update.freeze_once_set("/spec", "nodeAffinity csi/controllerExpandSecretRef");
    let free = "accessModes capacity claimRef mountOptions persistentVolumeReclaimPolicy storageClassName \
                volumeAttributesClassName nodeAffinity csi/controllerExpandSecretRef";
    update.freeze_except("/spec", free, "");
}
