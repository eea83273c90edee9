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
    json,
    kube::AdmissionRequest,
    limits,
    report::{Finding, FindingCode, Severity, Step},
    view,
};

type Rerun = fn(&Chain<'_>, &AdmissionRequest, &Admitted) -> Option<Finding>;

/// The checks that run the policies again. What one finds in a run that was cut short means nothing.
const RERUNS: [(FindingCode, Rerun); 4] = [
    (FindingCode::NotIdempotent, not_idempotent::check),
    (FindingCode::BreaksUpdates, breaks_updates::check),
    (FindingCode::OrderDependent, order_dependent::check),
    (FindingCode::DefaultsMatter, defaults_matter::check),
];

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
    let is_too_large = json::footprint(&admitted.object) > limits::RERUN_OBJECT_BYTES;
    let is_cut = || is_too_large || chain.budget.has_met_limit();
    for (code, check) in RERUNS {
        if is_refused && matches!(code, FindingCode::BreaksUpdates | FindingCode::NotIdempotent) {
            continue;
        }
        let found = (!is_cut()).then(|| check(chain, request, admitted)).flatten();
        if is_cut() {
            let message = "the checks that run the policies again are too much for Mutalab here, \
                           so a second pass, an update, another order or the server's defaults may give another result";
            findings.push(Finding::new(FindingCode::Unchecked, Severity::Warning, message));
            break;
        }
        findings.extend(found);
    }
    findings.iter_mut().for_each(|finding| narrow(finding, &admitted.steps));
    findings
}

/// A finding that points at a whole step points at the part that wrote, if the step names one.
fn narrow(finding: &mut Finding, steps: &[Step]) {
    let step = finding.step.and_then(|id| view::step_path(steps, id).pop()).filter(|step| step.span == finding.span);
    finding.span = step.and_then(|step| step.cause).or(finding.span);
}
