//! The data sources that the server takes off a PersistentVolumeClaim.

use serde_json::Value;

use super::{
    edit::{Edit, Read},
    fault::{FaultKind, Faults},
};
use crate::kube::schema::Schema;

pub fn drop_sources(object: &mut Value, schema: Schema<'_>) {
    let Some(spec) = object.get_mut("spec") else { return };
    for (key, _) in unstored_sources(spec, schema) {
        spec.unset(key);
    }
}

pub fn check_sources(object: &Value, schema: Schema<'_>, faults: &mut Faults) {
    let spec = object.part("spec");
    for (key, why) in unstored_sources(spec, schema) {
        faults.add(FaultKind::Unstored, spec, Some(key), why);
    }
}

/// Each such field of the object's spec, and why it goes.
fn unstored_sources(spec: &Value, object: Schema<'_>) -> Vec<(&'static str, &'static str)> {
    if object.name() != "PersistentVolumeClaim" {
        return Vec::new();
    }
    let source = spec.part("dataSource");
    let is_known = matches!(
        (source.text("apiGroup"), source.text("kind")),
        ("", "PersistentVolumeClaim") | ("snapshot.storage.k8s.io", "VolumeSnapshot")
    );
    let is_foreign = !spec.part("dataSourceRef").text("namespace").is_empty();
    let mut dropped = Vec::new();
    if is_foreign {
        dropped.push((
            "dataSourceRef",
            "names a namespace, which needs the feature gate `CrossNamespaceVolumeDataSource`",
        ));
    }
    if spec.has("dataSource") && !is_known && (is_foreign || !spec.has("dataSourceRef")) {
        dropped
            .push(("dataSource", "is neither a claim nor a VolumeSnapshot, and other kinds belong in `dataSourceRef`"));
    }
    dropped
}
