//! What the API server makes of the resulting objects: the resource, and each target that a policy changed.

mod immutable;
mod pruned;
mod schema;
mod subject;
mod unchecked;

use mutalab_chain::{Admitted, Chain};
use mutalab_kube::AdmissionRequest;
use mutalab_model::{fuel::Fuel, report::Finding};
use subject::Subject;

pub fn run(chain: &Chain<'_>, request: &AdmissionRequest, admitted: &Admitted) -> Vec<Finding> {
    let mut findings = Vec::from_iter(schema::of_failed_condition(admitted));
    findings.extend(schema::of_unwritten(chain, request, admitted));
    // Only a traced admission is replayed to find a fault's cause, so the replays must not spend the request's fuel.
    let replaying = Chain { fuel: &Fuel::default(), ..*chain };
    for subject in Subject::all(chain, request, admitted) {
        let faults = if subject.unreadable().is_some() { Vec::new() } else { subject.judge(&replaying) };
        findings.extend(schema::check(&subject, &faults));
        findings.extend(immutable::check(&subject, &faults));
        findings.extend(pruned::check(&subject, &faults));
        findings.extend(unchecked::check(&subject));
    }
    findings
}
