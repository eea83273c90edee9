//! What the API server makes of the resulting objects: the resource, and each target that a policy changed.

mod immutable;
mod pruned;
mod schema;
mod subject;
mod unchecked;

use subject::Subject;

use crate::{
    chain::{Admitted, Chain},
    kube::AdmissionRequest,
    report::Finding,
};

pub fn run(chain: &Chain<'_>, request: &AdmissionRequest, admitted: &Admitted) -> Vec<Finding> {
    let mut findings = Vec::new();
    for subject in Subject::all(chain, request, admitted) {
        let faults = subject.judge(&|object| subject.faults_of(object));
        findings.extend(schema::check(&subject, &faults));
        findings.extend(immutable::check(&subject));
        findings.extend(pruned::check(&subject, &faults));
        findings.extend(unchecked::check(&subject));
    }
    findings
}
