//! Follows `plugin/pkg/admission/podtopologylabels` of Kubernetes 1.37.
//!
//! Gives a Pod that names its node the zone and region of that node.

use serde_json::Value;

use super::Objection;
use crate::{
    AdmissionRequest, Cluster,
    profile::Feature,
    server::fields::{ReadFields, WriteFields},
};

pub fn admit(pod: &mut Value, _: &AdmissionRequest, cluster: &Cluster) -> Result<(), Objection> {
    let Some(node) = cluster.get("v1", "Node", "", pod.part("spec").text("nodeName")) else { return Ok(()) };
    for key in ["topology.kubernetes.io/zone", "topology.kubernetes.io/region"] {
        if let Some(value) = node.part("metadata").part("labels").field(key)
            && cluster.profile.kubernetes.has(Feature::PodTopologyLabelsAdmission)
        {
            pod.set(&["metadata", "labels", key], value.clone());
        }
    }
    Ok(())
}
