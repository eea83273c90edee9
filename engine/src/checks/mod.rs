//! What happens after the policies. Each file is one check, and makes the findings for one cause.

mod applied_twice;
mod breaks_updates;
mod catalogue;
mod create_only;
mod denied;
mod disowned;
mod env_order;
mod installation;
mod not_idempotent;
mod object;
mod order_dependent;
mod preset;
mod repeat;
mod stale_default;
mod unnamed;

use std::borrow::Cow;

use mutalab_chain::{Admitted, Chain};
use mutalab_kube::AdmissionRequest;
use mutalab_model::{
    json, limits,
    report::{Finding, FindingCode, Severity, Step},
};

pub use self::{
    applied_twice::report as report_applied_twice, breaks_updates::report_unseen as report_broken_updates,
    catalogue::crash_explanation, repeat::is_second_run,
};
use crate::view;

/// One request on the way from a resource to its Pod, with what has been found of it so far.
pub struct Stage<'a> {
    pub request: Cow<'a, AdmissionRequest>,
    pub admitted: Admitted,
    pub findings: Vec<Finding>,
}

impl Stage<'_> {
    /// Whether the server would store the object.
    pub fn is_stored(&self) -> bool {
        let is_refused = self.findings.iter().any(|finding| finding.is_refusal() && finding.target.is_none());
        !is_refused && self.admitted.denial.is_none() && !self.admitted.is_stopped
    }
}

type Check = fn(&Chain<'_>, &AdmissionRequest, &Admitted) -> Option<Finding>;

/// `Options::checks` turns these off, since most run the policies again.
const OPTIONAL: &[(FindingCode, Check)] = &[
    (FindingCode::NotIdempotent, not_idempotent::check),
    (FindingCode::BreaksUpdates, breaks_updates::check),
    (FindingCode::OrderDependent, order_dependent::check),
    (FindingCode::Hint, preset::check),
    (FindingCode::Hint, stale_default::check),
    (FindingCode::Hint, unnamed::check),
    (FindingCode::Hint, env_order::check),
];

/// Whether a finding with this code may be missed while `Options::checks` is off.
pub fn needs_checks(code: FindingCode) -> bool {
    code == FindingCode::VersionNote || OPTIONAL.iter().any(|(optional, _)| *optional == code)
}

/// Runs the checks that are never turned off, because a verdict could be a false success without them. Their findings
/// name the step to blame if the trace was on. `earlier` are the requests that led to this one.
pub fn always(
    chain: &Chain<'_>,
    request: &AdmissionRequest,
    admitted: &mut Admitted,
    earlier: &[Stage<'_>],
) -> Vec<Finding> {
    let mut findings = catalogue::explain_all(&admitted.facts.sightings);
    if admitted.is_stopped {
        return findings;
    }
    let mut faults = object::run(chain, request, admitted);
    for finding in &mut faults {
        repeat::annotate(finding, chain, admitted);
        narrow(finding, &admitted.steps);
    }
    create_only::offer(chain, request, &mut faults);
    findings.extend(breaks_updates::gatekeeper_note(chain, &faults));
    findings.append(&mut faults);
    findings.extend(denied::check(chain, request, admitted, earlier));
    for mut finding in disowned::check(chain, request, admitted, earlier) {
        narrow(&mut finding, &admitted.steps);
        findings.push(finding);
    }
    findings.extend(installation::check(chain, request, admitted));
    findings
}

/// Runs the optional checks. `admitted` must have its trace, and `earlier` are its findings so far.
pub fn optional(
    chain: &Chain<'_>,
    request: &AdmissionRequest,
    admitted: &Admitted,
    earlier: &[Finding],
) -> Vec<Finding> {
    let mut findings = Vec::new();
    // A run that was cut short at a limit would only be cut short again.
    if chain.dialects.is_empty() || admitted.is_stopped || !admitted.facts.gaps.is_empty() {
        return findings;
    }
    let is_refused =
        earlier.iter().any(|it| matches!(it.code, FindingCode::Schema | FindingCode::Denied) && it.is_refusal());
    let is_too_large = json::footprint(&admitted.object) > limits::RERUN_OBJECT_BYTES;
    let is_cut = || is_too_large || chain.fuel.has_met_limit();
    for &(code, check) in OPTIONAL {
        if is_refused && matches!(code, FindingCode::BreaksUpdates | FindingCode::NotIdempotent) {
            continue;
        }
        let found = (!is_cut()).then(|| check(chain, request, admitted)).flatten();
        // A finding from a run that was cut short means nothing.
        if is_cut() {
            findings.push(without_optional());
            break;
        }
        findings.extend(found);
    }
    findings.iter_mut().for_each(|finding| narrow(finding, &admitted.steps));
    findings
}

/// The warning that takes the place of [`optional`] when they are past a limit.
pub fn without_optional() -> Finding {
    let message = "the checks that run the policies again are too much for Mutalab here, \
                   so a second pass, an update or another order may give another result";
    Finding::new(FindingCode::Unchecked, Severity::Warning, message)
}

/// Narrows a finding's span from a whole step to the part that wrote, if the step names such a part.
fn narrow(finding: &mut Finding, steps: &[Step]) {
    let step = finding.step.and_then(|id| view::step_path(steps, id).pop()).filter(|step| step.span == finding.span);
    finding.span = step.and_then(|step| step.cause).or(finding.span);
}
