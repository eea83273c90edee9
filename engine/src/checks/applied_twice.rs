//! `not-idempotent`, for a Pod: one rule changes the workload's template, and then changes the same place in the Pod.

use mutalab_chain::Chain;
use mutalab_model::report::{Finding, FindingCode, PatchOperation, Severity, Step, StepKind, walk_steps};

use super::{Stage, repeat};

/// Two steps with more pairs of changes than this are compared only in part.
const MOST_PAIRS: usize = 10_000;

/// Adds the finding to the last stage, and explains any refusal that the second change causes.
pub fn report(chain: &Chain<'_>, stages: &mut [Stage<'_>]) {
    let Some((pod, earlier)) = stages.split_last_mut() else { return };
    let own = writers(&pod.admitted.steps);
    let repeat = earlier.iter().find_map(|stage| {
        let first = writers(&stage.admitted.steps);
        let again = own.iter().find(|(step, _)| first.iter().any(|(first, _)| is_repeat(first, step)))?;
        Some((&stage.request.kind.kind, again))
    });
    let Some((kind, (step, policy))) = repeat else { return };
    let clause = format!("`{policy}` is applied twice, to the {kind}'s template and again to the Pod");
    let fix = step.span.and_then(|span| repeat::guard(chain, span));
    let mut is_told = false;
    // That a further pass would change the Pod once more says nothing new.
    pod.findings.retain(|finding| finding.code != FindingCode::NotIdempotent);
    for finding in pod.findings.iter_mut().filter(|it| it.code == FindingCode::Schema && it.step == Some(step.id)) {
        finding.message = format!("{}; {clause}", finding.message);
        finding.fixes.extend(fix.clone());
        is_told = true;
    }
    if !is_told {
        let message = format!("{clause}; guard it with a condition, or turn autogen off");
        let finding = Finding::new(FindingCode::NotIdempotent, Severity::Warning, message).at(step.span).offering(fix);
        pod.findings.push(Finding { step: Some(step.id), ..finding });
    }
    // What a later update would do to the workload is the lesser news, so it stays out of the verdict.
    let on_workloads = earlier.iter_mut().flat_map(|stage| &mut stage.findings);
    on_workloads.filter(|it| it.code == FindingCode::NotIdempotent).for_each(|it| it.severity = Severity::Note);
}

/// Each step of a policy that wrote to the resource, with the policy's name.
fn writers(steps: &[Step]) -> Vec<(&Step, &str)> {
    let mut writers = Vec::new();
    walk_steps(steps, &mut |path| {
        let step = path.last().filter(|step| step.target.is_none() && !step.patch.is_empty());
        let policy = path.iter().rfind(|step| step.kind == StepKind::Policy);
        writers.extend(step.zip(policy).map(|(step, policy)| (*step, policy.name.as_str())));
    });
    writers
}

fn is_repeat(on_template: &Step, on_pod: &Step) -> bool {
    let is_same_place = |(first, second): (&PatchOperation, &PatchOperation)| {
        place(first)
            .rsplit_once("/template")
            .is_some_and(|(_, within)| !within.is_empty() && is_within(place(second), within))
    };
    let pairs = on_template.patch.iter().flat_map(|first| on_pod.patch.iter().map(move |second| (first, second)));
    on_template.span == on_pod.span && pairs.take(MOST_PAIRS).any(is_same_place)
}

/// Where an operation writes. For an item that is added to a list, that is the list.
fn place(operation: &PatchOperation) -> &str {
    let path = operation.path().as_str();
    match (operation, path.rsplit_once('/')) {
        (PatchOperation::Add(_), Some((list, index))) if index.parse::<usize>().is_ok() => list,
        _ => path,
    }
}

fn is_within(pointer: &str, outer: &str) -> bool {
    pointer.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}
