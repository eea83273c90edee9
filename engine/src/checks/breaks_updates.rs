//! `breaks-updates`: this CREATE is fine, but on an object that predates the policy, every update
//! would touch a field that cannot change, or be denied.

use mutalab_admission::{Denial, Quirk, Sighting};
use mutalab_chain::{Admitted, Chain, Settings, Trace};
use mutalab_gatekeeper as gatekeeper;
use mutalab_kube::{
    AdmissionRequest,
    server::{self, FieldError, controllers},
};
use mutalab_model::{
    json, limits,
    report::{Finding, FindingCode, Outcome, ReasonCode, Severity, Status, Step, StepKind, walk_steps},
    scenario::Operation,
    span::Span,
};
use serde_json::Value;

use super::{Stage, catalogue, create_only};
use crate::view;

const TEMPLATES: [&str; 2] = ["/spec/template", "/spec/jobTemplate/spec/template"];

/// Why the server does not take an object back as it is.
enum Refusal {
    Denied(Denial),
    Fault(FieldError),
}

/// Checks an object that the policies change when it is created.
pub fn check(chain: &Chain<'_>, request: &AdmissionRequest, admitted: &Admitted) -> Option<Finding> {
    if request.operation != Operation::Create || admitted.outcome != Outcome::Mutated {
        return None;
    }
    let refusal = refusal(chain, &request.updating(&admitted.original))?;
    let author = refusal.pointer().and_then(|pointer| view::author_of(&admitted.steps, None, pointer));
    Some(Finding {
        step: author.map(|step| step.id),
        ..finding(chain, request, refusal, author.and_then(|it| it.span), &[&admitted.steps])
    })
}

/// Checks the resource and its Pod where [`check`] cannot see: a rule may be for updates alone, and a Pod that predates
/// the policies was made from a template that they had not changed.
pub fn report_unseen(chain: &Chain<'_>, stages: &mut [Stage<'_>]) {
    let is_checked = |stage: &Stage<'_>| {
        stage.is_stored()
            && stage.admitted.facts.gaps.is_empty()
            && json::footprint(&stage.admitted.object) <= limits::RERUN_OBJECT_BYTES
    };
    let Some((root, created)) = stages.split_first_mut() else { return };
    if root.request.operation != Operation::Create || !root.request.sub_resource.is_empty() || !is_checked(root) {
        return;
    }
    if root.admitted.outcome == Outcome::Unchanged && is_passed_over(&root.admitted) {
        root.findings.extend(unseen(chain, &root.request, &root.admitted.original, &|_| None, &[]));
    }
    let Some(pod) = created.last_mut().filter(|pod| is_checked(pod)) else { return };
    let is_unseen = match (root.admitted.outcome, pod.admitted.outcome) {
        (Outcome::Mutated, _) => pod.findings.iter().all(|finding| finding.code != FindingCode::BreaksUpdates),
        (_, outcome) => outcome == Outcome::Unchanged && is_passed_over(&pod.admitted),
    };
    if is_unseen {
        let made = |owner: &Value| controllers::creation(owner).map(|creation| creation.main);
        let old = std::iter::successors(made(&root.admitted.original), made).last();
        let in_template = |pointer: &str| {
            let template = TEMPLATES.into_iter().find(|template| root.admitted.object.pointer(template).is_some())?;
            view::author_of(&root.admitted.steps, None, &format!("{template}{pointer}"))?.span
        };
        let creations = [root.admitted.steps.as_slice(), &pod.admitted.steps];
        pod.findings.extend(old.and_then(|old| unseen(chain, &pod.request, &old, &in_template, &creations)));
    }
}

/// Whether a policy for this kind has let the request go by, as one for updates alone would.
fn is_passed_over(admitted: &Admitted) -> bool {
    let mut is_passed_over = false;
    walk_steps(&admitted.steps, &mut |path| {
        is_passed_over |= path.last().is_some_and(|step| {
            matches!(step.kind, StepKind::Policy | StepKind::Binding | StepKind::Rule)
                && matches!(step.status, Status::Unmatched | Status::Skipped)
                && step.reason.is_some()
                && step.reason_code != Some(ReasonCode::OtherKind)
        });
    });
    is_passed_over
}

/// `blame` gives the part of a policy that writes at a pointer. Where it knows none, the update is traced.
fn unseen(
    chain: &Chain<'_>,
    request: &AdmissionRequest,
    old: &Value,
    blame: &dyn Fn(&str) -> Option<Span>,
    creations: &[&[Step]],
) -> Option<Finding> {
    let update = request.updating(old);
    let refusal = refusal(chain, &update)?;
    let traced = |pointer| {
        let steps = chain.admit(&update, Settings { trace: Trace::Steps, ..Settings::default() }).steps;
        view::author_of(&steps, None, pointer)?.span
    };
    let span = refusal.pointer().and_then(|pointer| blame(pointer).or_else(|| traced(pointer)));
    Some(finding(chain, request, refusal, span, creations))
}

fn refusal(chain: &Chain<'_>, request: &AdmissionRequest) -> Option<Refusal> {
    let mut update = chain.admit(request, Settings::default());
    // The update may ask for data that nobody has mocked, since the real request never needs it.
    if !update.facts.are_complete() {
        return None;
    }
    let rejection =
        update.facts.rejection().map(|it| Denial { message: format!("{}: {}", it.judge, it.message), span: it.span });
    if let Some(denial) = update.denial.take().or(rejection) {
        return Some(Refusal::Denied(denial));
    }
    let write = update.resource().filter(|_| update.outcome == Outcome::Mutated)?;
    server::update_errors(&write.before, &write.after, &chain.cluster.schemas).into_iter().next().map(Refusal::Fault)
}

impl Refusal {
    fn pointer(&self) -> Option<&str> {
        match self {
            Self::Denied(_) => None,
            Self::Fault(fault) => Some(&fault.pointer),
        }
    }
}

/// `author` is the part of a policy that writes the field of a fault. `creations` are the traces of CREATEs.
fn finding(
    chain: &Chain<'_>,
    request: &AdmissionRequest,
    refusal: Refusal,
    author: Option<Span>,
    creations: &[&[Step]],
) -> Finding {
    let kind = &request.kind.kind;
    let (message, span, path) = match refusal {
        Refusal::Denied(Denial { message, span }) => {
            (format!("every update of a {kind} that predates the policy would be denied: {message}"), span, None)
        }
        Refusal::Fault(fault) => {
            let message = format!(
                "the policy runs on UPDATE, so the server would refuse every update of a {kind} that predates it: {fault}"
            );
            (message, author, Some(fault.path))
        }
    };
    let finding = Finding::new(FindingCode::BreaksUpdates, Severity::Note, message);
    let fix = creations.iter().find_map(|steps| create_only::fix(chain, span, steps));
    Finding { path, ..finding.at(span).offering(fix) }
}

/// Adds a version note where a Gatekeeper mutator has spoilt an update, because the fix needs Gatekeeper 3.23.
pub fn gatekeeper_note(chain: &Chain<'_>, findings: &[Finding]) -> Option<Finding> {
    let gatekeeper = chain.dialects.iter().find(|compiled| compiled.dialect.name == gatekeeper::DIALECT.name)?;
    let has_fix =
        |finding: &&Finding| finding.span.and_then(|span| gatekeeper.policies.limit_to_create(span)).is_some();
    let spoilt = findings.iter().filter(|finding| finding.code == FindingCode::Immutable).find(has_fix)?;
    let detail = "`applyTo.operations: [CREATE]` would keep the mutator away from updates".to_owned();
    Some(catalogue::explain(&Sighting {
        quirk: Quirk::ApplyToOperations,
        span: spoilt.span,
        detail,
        fix: None,
        step: spoilt.step,
    }))
}
