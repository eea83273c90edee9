//! Follows `pkg/api/persistentvolumeclaim/util.go` of Kubernetes 1.34.
//!
//! The server drops some data sources of a PersistentVolumeClaim, and copies the others.

use serde_json::Value;

use super::{
    field_error::{FieldErrorKind, FieldErrors},
    fields::{ReadFields, WriteFields},
};
use crate::schema::Schema;

pub const CLAIM: &str = "PersistentVolumeClaim";

/// Drops the data sources that the server does not store, and fills `dataSource` and `dataSourceRef` from each other.
pub fn settle_sources(object: &mut Value, schema: Schema<'_>) {
    let Some(spec) = object.get_mut("spec").filter(|_| schema.name() == CLAIM) else { return };
    for (key, _) in unstored_sources(spec) {
        spec.unset(key);
    }
    for (from, to) in [("dataSource", "dataSourceRef"), ("dataSourceRef", "dataSource")] {
        if let Some(source) = spec.field(from).cloned() {
            spec.fill(&[to], source);
        }
    }
}

pub fn check_sources(object: &Value, schema: Schema<'_>, errors: &mut FieldErrors) {
    let spec = object.part("spec");
    for (key, why) in unstored_sources(spec).into_iter().filter(|_| schema.name() == CLAIM) {
        errors.add(FieldErrorKind::Unstored, spec, Some(key), why);
    }
}

/// The data sources of a claim's spec that the server does not store, each with the reason.
fn unstored_sources(spec: &Value) -> Vec<(&'static str, &'static str)> {
    let source = spec.part("dataSource");
    let is_known = matches!(
        (source.text("apiGroup"), source.text("kind")),
        ("", CLAIM) | ("snapshot.storage.k8s.io", "VolumeSnapshot")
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
