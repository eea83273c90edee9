//! What the API server makes of the resulting objects.

use crate::{
    chain::{Admitted, Chain},
    kube::AdmissionRequest,
    report::Finding,
};

pub fn run(_chain: &Chain<'_>, _request: &AdmissionRequest, _admitted: &Admitted) -> Vec<Finding> {
    Vec::new()
}
