//! What happens after the policies: one file for each finding.

mod breaks_updates;
mod catalogue;
mod defaults_matter;
mod filtered;
mod not_idempotent;
mod object;
mod order_dependent;

use crate::{
    chain::{Admitted, Chain},
    kube::AdmissionRequest,
    report::{Finding, FindingCode, Severity, Step},
    view,
};

/// The findings that follow from the run itself. They cost next to nothing, so they are never turned off.
pub fn always(chain: &Chain<'_>, request: &AdmissionRequest, admitted: &Admitted) -> Vec<Finding> {
    let mut findings = catalogue::explain_all(&admitted.sightings);
    findings.extend(filtered::check(chain, request));
    findings
}

/// The findings that need more work. `admitted` was run with the trace on.
pub fn run(chain: &Chain<'_>, request: &AdmissionRequest, admitted: &Admitted) -> Vec<Finding> {
    let mut findings = object::run(chain, request, admitted);
    // A run that was cut short at a limit would only be cut short again.
    if chain.dialects.is_empty() || !admitted.refusals.is_empty() {
        return findings;
    }
    breaks_updates::offer_cures(chain, &mut findings);
    findings.extend(breaks_updates::gatekeeper_note(chain, &findings));
    let is_refused = findings.iter().any(|it| it.code == FindingCode::Schema && it.severity == Severity::Error);
    if !is_refused {
        findings.extend(breaks_updates::check(chain, request, admitted));
        findings.extend(not_idempotent::check(chain, request, admitted));
    }
    findings.extend(order_dependent::check(chain, request, admitted));
    findings.extend(defaults_matter::check(chain, request, admitted));
    findings.iter_mut().for_each(|finding| narrow(finding, &admitted.steps));
    findings
}

/// A finding that points at a whole step points at the part that wrote, if the step names one.
fn narrow(finding: &mut Finding, steps: &[Step]) {
    let step = finding.step.and_then(|id| view::step_path(steps, id).pop()).filter(|step| step.span == finding.span);
    finding.span = step.and_then(|step| step.cause).or(finding.span);
}
