//! Tells whether a step is a policy's second run within one request, and why the policy got that run.

use mutalab_chain::{Admitted, Chain};
use mutalab_model::{
    report::{Finding, Fix, Status, Step, StepKind, walk_steps},
    span::Span,
};

use crate::view::step_path;

/// If the step's rule or mutation has written before, returns a clause that says so and says why it ran again.
pub fn explain(admitted: &Admitted, step: usize) -> Option<String> {
    let path = step_path(&admitted.steps, step);
    let policy = path.iter().rfind(|step| step.kind == StepKind::Policy)?;
    let webhook =
        |path: &[&Step]| path.iter().rfind(|step| step.kind == StepKind::Webhook).map(|step| step.name.clone());
    let (own, mut first_webhook) = (path.last()?, None);
    walk_steps(&admitted.steps, &mut |earlier| {
        let is_twin = |step: &&&Step| (step.span, step.target, step.status) == (own.span, own.target, Status::Applied);
        if earlier.last().filter(is_twin).is_some_and(|twin| twin.id < policy.id) {
            first_webhook.get_or_insert(webhook(earlier));
        }
    });
    let reinvocation = admitted.facts.reinvocations.iter().rfind(|it| path.iter().any(|step| step.id == it.step));
    let why = match (reinvocation, first_webhook?.zip(webhook(&path))) {
        (Some(reinvocation), _) => format!("since {} changed the object after its first", reinvocation.cause),
        (None, Some((first, second))) if first != second => {
            format!("since Kyverno gives it to both `{first}` and `{second}` when failure policies are mixed")
        }
        _ => return None,
    };
    Some(format!("`{}` had a second run, {why}", policy.name))
}

pub fn is_second_run(admitted: &Admitted, step: usize) -> bool {
    explain(admitted, step).is_some()
}

/// Adds the reason to a finding that a second run caused, with the edit that makes that run harmless.
pub fn annotate(finding: &mut Finding, chain: &Chain<'_>, admitted: &Admitted) {
    if let Some(clause) = finding.step.and_then(|step| explain(admitted, step)) {
        finding.message = format!("{}; {clause}", finding.message);
        finding.fixes.extend(finding.span.and_then(|span| guard(chain, span)));
    }
}

pub fn guard(chain: &Chain<'_>, span: Span) -> Option<Fix> {
    chain.dialects.iter().find_map(|compiled| compiled.policies.guard_against_repeat(span))
}
