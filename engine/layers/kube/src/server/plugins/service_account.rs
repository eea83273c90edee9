//! Follows `plugin/pkg/admission/serviceaccount/admission.go` of Kubernetes 1.34.
//!
//! Gives a Pod its service account, with that account's token and pull secrets.

use serde_json::{Value, json};

use super::Objection;
use crate::{
    AdmissionRequest, Cluster,
    server::{
        creation::RANDOM_SUFFIX,
        fields::{ReadFields, WriteFields, literal},
    },
};

const VOLUME_PREFIX: &str = "kube-api-access-";
const MOUNT_PATH: &str = "/var/run/secrets/kubernetes.io/serviceaccount";
const PROJECTION: &str = r#"{"sources": [
    {"serviceAccountToken": {"expirationSeconds": 3607, "path": "token"}},
    {"configMap": {"name": "kube-root-ca.crt", "items": [{"key": "ca.crt", "path": "ca.crt"}]}},
    {"downwardAPI": {"items": [{"path": "namespace", "fieldRef": {"apiVersion": "v1", "fieldPath": "metadata.namespace"}}]}}
], "defaultMode": 420}"#;

/// An account that `cluster` lacks is taken to exist, with no settings.
pub fn admit(pod: &mut Value, request: &AdmissionRequest, cluster: &Cluster) -> Result<(), Objection> {
    let is_mirror = pod.part("metadata").part("annotations").has("kubernetes.io/config.mirror");
    let Some(spec) = pod.get_mut("spec").filter(|_| !is_mirror) else { return Ok(()) };
    let written = [spec.text("serviceAccountName"), spec.text("serviceAccount")];
    let name = written.into_iter().find(|name| !name.is_empty()).unwrap_or("default").to_owned();
    for key in ["serviceAccountName", "serviceAccount"] {
        if spec.field(key).is_none_or(Value::is_string) {
            spec.set(&[key], name.as_str().into());
        }
    }
    let account = cluster.get("v1", "ServiceAccount", &request.namespace, &name).unwrap_or(&Value::Null);
    let automount = "automountServiceAccountToken";
    if spec.flag(automount).or(account.flag(automount)) != Some(false) {
        mount_token(spec);
    }
    if spec.items("imagePullSecrets").is_empty() {
        account.items("imagePullSecrets").iter().for_each(|secret| spec.append(&["imagePullSecrets"], secret.clone()));
    }
    let is_known = !account.is_null() || name == "default" || name == request.written_in_pod_spec("serviceAccount");
    if is_known { Ok(()) } else { Objection::doubt_name(pod, "serviceAccountName", request, false) }
}

fn mount_token(spec: &mut Value) {
    let mut volumes = spec.items("volumes").iter().map(|volume| volume.text("name"));
    let existing = volumes.find(|name| name.starts_with(VOLUME_PREFIX)).map(str::to_owned);
    let name = existing.clone().unwrap_or_else(|| format!("{VOLUME_PREFIX}{RANDOM_SUFFIX}"));
    let mut is_mounted = false;
    for list in ["initContainers", "containers"] {
        for container in spec.items_mut(list) {
            if !container.items("volumeMounts").iter().any(|mount| mount.text("mountPath") == MOUNT_PATH) {
                container.append(&["volumeMounts"], json!({"name": name, "readOnly": true, "mountPath": MOUNT_PATH}));
                is_mounted = true;
            }
        }
    }
    if is_mounted && existing.is_none() {
        spec.append(&["volumes"], json!({"name": name, "projected": literal(PROJECTION)}));
    }
}
