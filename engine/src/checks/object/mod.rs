//! What the API server makes of the resulting objects: the resource, and each target that a policy changed.

mod crd_rules;
mod immutable;
mod pruned;
mod schema;
mod subject;
mod unchecked;

use subject::Subject;

use crate::{
    chain::{Admitted, Chain},
    kube::{AdmissionRequest, server},
    report::Finding,
};

pub fn run(chain: &Chain<'_>, request: &AdmissionRequest, admitted: &Admitted) -> Vec<Finding> {
    let mut findings = Vec::new();
    for subject in Subject::all(chain, request, admitted) {
        let faults =
            if subject.is_refused_unread() { Vec::new() } else { subject.judge(&|it| faults_of(&subject, it)) };
        findings.extend(schema::check(&subject, &faults));
        findings.extend(immutable::check(&subject, &faults));
        findings.extend(pruned::check(&subject, &faults));
        findings.extend(unchecked::check(&subject));
    }
    findings
}

/// Of the subject in any of its states.
fn faults_of(subject: &Subject<'_>, object: &serde_json::Value) -> Vec<server::Fault> {
    let (sub_resource, schemas) = (subject.sub_resource(), subject.schemas());
    if sub_resource == "status" {
        return server::decode_faults(object, schemas);
    }
    let mut faults = server::faults(object, subject.old, schemas);
    faults.extend(
        subject.old.into_iter().flat_map(|old| server::update_faults_through(sub_resource, old, object, schemas)),
    );
    faults.extend(crd_rules::evaluate(subject, object).faults);
    faults
}
