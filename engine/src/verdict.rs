//! The one line that answers "what happens?".

use std::cmp::Reverse;

use indexmap::IndexSet;
use mutalab_chain::{Admitted, Chain};
use mutalab_kube::{AdmissionRequest, Manifest};
use mutalab_model::report::{
    Finding, FindingCode, Outcome, ReasonCode, Severity, Status, Step, StepKind, Tone, Verdict, walk_steps,
};

use crate::checks;

/// `findings` come gravest first.
pub fn of(chain: &Chain<'_>, request: &AdmissionRequest, admitted: &Admitted, findings: &[Finding]) -> Verdict {
    let refusal = findings.iter().find(|finding| finding.is_refusal());
    let gap = findings.iter().find(|finding| finding.code == FindingCode::Incomplete);

    let (tone, text) = match (&admitted.denial, refusal, gap) {
        (Some(_), _, Some(gap)) => (Tone::Caution, format!("Incomplete, and denied as it stands: {}", gap.message)),
        (Some(denial), ..) => (Tone::Failure, format!("The request is denied: {}", denial.message)),
        (None, Some(refusal), _) => {
            let target = refusal.target.and_then(|index| admitted.targets.get(index));
            let what =
                target.map_or_else(|| "this".to_owned(), |target| format!("the change to {}", target.object.title()));
            (Tone::Failure, format!("The API server would refuse {what}: {}", refusal.message))
        }
        (None, None, Some(gap)) => {
            (Tone::Caution, format!("Incomplete, so a cluster may answer otherwise: {}", gap.message))
        }
        (None, None, None) => accepted(request, admitted, findings, !chain.dialects.is_empty()),
    };
    let aside = if chain.cluster.profile.is_installed { "" } else { " (engines only, with no cluster around them)" };
    Verdict { tone, text: text + aside }
}

fn accepted(
    request: &AdmissionRequest,
    admitted: &Admitted,
    findings: &[Finding],
    has_policies: bool,
) -> (Tone, String) {
    let title = request.object.title();
    let changed: Vec<_> = admitted.targets.iter().filter(|target| !target.patch.is_empty()).collect();
    let targets = match changed.as_slice() {
        [only] => format!("the existing {} is mutated", only.object.title()),
        several => format!("{} existing objects are mutated", several.len()),
    };
    let obstacle = findings.iter().find(|finding| finding.code.blames_installation()).map(|finding| &finding.message);
    let (tone, text) = match (admitted.outcome, changed.is_empty()) {
        (Outcome::Mutated, true) if admitted.object == admitted.original => {
            let authors = authors(&admitted.steps);
            (
                Tone::Success,
                format!("{title} is mutated{authors}, only in what the API server had added, which is hidden"),
            )
        }
        (Outcome::Mutated, true) => (Tone::Success, format!("{title} is mutated{}", authors(&admitted.steps))),
        (Outcome::Mutated, false) => {
            (Tone::Success, format!("{title} is mutated{}, and {targets}", authors(&admitted.steps)))
        }
        (_, false) => (Tone::Success, format!("{title} is unchanged, and {targets}")),
        (_, true) if let Some(obstacle) = obstacle => {
            return (Tone::Caution, format!("{title} is unchanged: {obstacle}"));
        }
        (_, true) if !has_policies => (Tone::Neutral, format!("{title} is unchanged: there is no mutation policy")),
        (_, true) => match most_telling(&admitted.steps, |_| true) {
            Some((Status::Failed, reason)) => return (Tone::Caution, format!("{title} is unchanged: {reason}")),
            idle => match undoing(&admitted.steps).or(idle.map(|(_, reason)| reason)) {
                Some(reason) => (Tone::Neutral, format!("{title} is unchanged: {reason}")),
                None => (Tone::Neutral, format!("{title} is unchanged")),
            },
        },
    };
    let ignored_error =
        || most_telling(&admitted.steps, |step| step.status == Status::Failed).map(|(_, reason)| reason);
    // Then the text already says that the server undoes the change.
    let is_pruned_away = tone == Tone::Neutral && findings.iter().any(|finding| finding.code == FindingCode::Pruned);
    let catch = || findings.iter().find_map(|finding| catch(finding, admitted)).map(str::to_owned);
    match obstacle.cloned().or_else(catch).or_else(ignored_error) {
        Some(_) if is_pruned_away => (Tone::Caution, text),
        Some(catch) => (Tone::Caution, format!("{text}, but {catch}")),
        None => (tone, text),
    }
}

/// What a finding takes away from a success.
fn catch(finding: &Finding, admitted: &Admitted) -> Option<&'static str> {
    Some(match finding.code {
        _ if finding.severity == Severity::Note => return None,
        FindingCode::Pruned => "the API server would drop a field that a policy wrote",
        FindingCode::NotIdempotent if finding.step.is_some_and(|step| checks::is_second_turn(admitted, step)) => {
            "a policy had a second run, and changed it twice"
        }
        FindingCode::NotIdempotent => "a second pass would change it again",
        FindingCode::OrderDependent => "another order of the policies gives another result",
        FindingCode::UpstreamBug => "it meets a known upstream bug",
        FindingCode::Unchecked => "some checks were cut short",
        _ => return None,
    })
}

/// " by `a` and `b`": the policies that changed the resource.
fn authors(steps: &[Step]) -> String {
    let mut names = IndexSet::new();
    walk_steps(steps, &mut |path| {
        let wrote = path.last().is_some_and(|step| !step.patch.is_empty() && step.target.is_none());
        let policy = path.iter().find(|step| step.kind == StepKind::Policy && step.status == Status::Applied);
        names.extend(policy.map(|step| step.name.as_str()).filter(|_| wrote));
    });
    match Vec::from_iter(names).as_slice() {
        [] => String::new(),
        [only] => format!(" by `{only}`"),
        [first, second] => format!(" by `{first}` and `{second}`"),
        several => format!(" by {} policies", several.len()),
    }
}

/// Why the resource is unchanged although policies wrote to it, if they did.
fn undoing(steps: &[Step]) -> Option<String> {
    let authors = Some(authors(steps)).filter(|authors| !authors.is_empty())?;
    let mut is_by_server = false;
    walk_steps(steps, &mut |path| {
        is_by_server |=
            path.last().is_some_and(|it| it.kind == StepKind::Server && it.reason_code == Some(ReasonCode::Undone));
    });
    if is_by_server {
        return Some(format!("the API server undoes the changes{authors}"));
    }
    let undone = most_telling(steps, |step| step.reason_code == Some(ReasonCode::Undone));
    Some(undone.map_or_else(|| format!("the changes{authors} cancel out"), |(_, reason)| reason))
}

/// The reason of the step that got furthest, with the name of its rule or policy.
fn most_telling(steps: &[Step], wanted: impl Fn(&Step) -> bool) -> Option<(Status, String)> {
    let mut best: Option<(_, Status, String)> = None;
    walk_steps(steps, &mut |path| {
        let Some((step, reason)) =
            path.last().filter(|step| wanted(step)).and_then(|step| Some((step, step.reason.as_ref()?)))
        else {
            return;
        };
        // These reasons say why the step ran, and not why it did nothing.
        if step.kind == StepKind::Round || (step.kind == StepKind::Webhook && !step.steps.is_empty()) {
            return;
        }
        let progress = match step.status {
            Status::Failed => 5,
            Status::Unsupported => 4,
            Status::Unchanged | Status::Applied => 3,
            Status::Skipped if step.kind != StepKind::Pass => 2,
            // That tells least when another policy came closer.
            Status::Unmatched if step.reason_code == Some(ReasonCode::OtherKind) => 0,
            Status::Skipped | Status::Unmatched => 1,
        };
        let depth = path.iter().filter(|step| !matches!(step.kind, StepKind::Round | StepKind::Webhook)).count();
        let rank = (progress, depth, Reverse(step.id));
        if best.as_ref().is_none_or(|(best, ..)| rank > *best) {
            let owner =
                path.iter().rfind(|step| matches!(step.kind, StepKind::Rule | StepKind::Policy)).unwrap_or(step);
            let part = if owner.id == step.id { String::new() } else { format!(" ({})", step.name) };
            best = Some((rank, step.status, format!("`{}`{part} {reason}", owner.name)));
        }
    });
    best.map(|(_, status, reason)| (status, reason))
}
