//! What the server does to the data sources of a PersistentVolumeClaim.

use serde_json::Value;

use super::{
    edit::{Edit, Read},
    field_error::{FieldErrorKind, FieldErrors},
};
use crate::schema::Schema;

pub const CLAIM: &str = "PersistentVolumeClaim";

/// Drops those that are not stored, and lets the two fields fill each other.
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

/// Each such field of a claim's spec, and why it goes.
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
