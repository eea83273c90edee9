//! The schemas of built-in kinds and of the cluster's CRDs.

pub mod names;

use serde_json::Value;

#[derive(Debug, Default)]
pub struct Schemas {}

impl Schemas {
    pub fn new(_cluster_objects: &[Value]) -> Self {
        Self {}
    }
}
