//! `breaks-updates`: this CREATE is fine, but on an object that predates the policy, every update
//! would touch a field that cannot change, or be denied.

use mutalab_admission::{Denial, Quirk, Sighting};
use mutalab_chain::{Admitted, Chain, Settings, Write};
use mutalab_gatekeeper as gatekeeper;
use mutalab_kube::{AdmissionRequest, server};
use mutalab_model::{
    report::{Finding, FindingCode, Fix, Outcome, Severity},
    scenario::Operation,
    span::Span,
};

use super::catalogue;
use crate::view;

pub fn check(chain: &Chain<'_>, request: &AdmissionRequest, admitted: &Admitted) -> Option<Finding> {
    if request.operation != Operation::Create || admitted.outcome != Outcome::Mutated {
        return None;
    }
    let update = chain.admit(&request.updating(&admitted.original), Settings::default());
    // The update may ask for data that nobody has mocked, since the real request never needs it.
    if update.outcome == Outcome::Unchanged || !update.facts.are_complete() {
        return None;
    }
    if let Some(Denial { message, span }) = update.denial {
        let message =
            format!("every update of a {} that predates the policy would be denied: {message}", request.kind.kind);
        return Some(
            Finding::new(FindingCode::BreaksUpdates, Severity::Note, message).at(span).offering(cure(chain, span)),
        );
    }
    let Write { before, after, .. } = update.resource()?;
    let fault = server::update_errors(before, after, &chain.cluster.schemas).into_iter().next()?;
    let author = view::author_of(&admitted.steps, None, &fault.pointer);
    let span = author.and_then(|step| step.span);
    let message = format!(
        "the policy also runs on UPDATE, so the server would refuse every update of a {} that predates it: {}",
        request.kind.kind, fault
    );
    let finding = Finding::new(FindingCode::BreaksUpdates, Severity::Note, message);
    Some(Finding {
        path: Some(fault.path),
        step: author.map(|step| step.id),
        ..finding.at(span).offering(cure(chain, span))
    })
}

/// Offers to limit a policy to CREATE where the policy has made the server refuse an update.
pub fn offer_cures(chain: &Chain<'_>, findings: &mut [Finding]) {
    for finding in findings.iter_mut().filter(|it| it.code == FindingCode::Immutable && it.target.is_none()) {
        finding.fixes.extend(cure(chain, finding.span));
    }
}

fn cure(chain: &Chain<'_>, span: Option<Span>) -> Option<Fix> {
    chain.dialects.iter().find_map(|compiled| compiled.policies.limit_to_create(span?))
}

/// Adds a version note where a Gatekeeper mutator has spoilt an update, because the fix needs Gatekeeper 3.23.
pub fn gatekeeper_note(chain: &Chain<'_>, findings: &[Finding]) -> Option<Finding> {
    let gatekeeper = chain.dialects.iter().find(|compiled| compiled.dialect.name == gatekeeper::DIALECT.name)?;
    let is_cured =
        |finding: &&Finding| finding.span.and_then(|span| gatekeeper.policies.limit_to_create(span)).is_some();
    let spoilt = findings.iter().filter(|finding| finding.code == FindingCode::Immutable).find(is_cured)?;
    let detail = "`applyTo.operations: [CREATE]` would keep the mutator away from updates".to_owned();
    Some(catalogue::explain(&Sighting {
        quirk: Quirk::ApplyToOperations,
        span: spoilt.span,
        detail,
        fix: None,
        step: spoilt.step,
    }))
}
