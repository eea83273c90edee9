//! The one line that answers "what happens?".

use std::cmp::Reverse;

use indexmap::IndexSet;
use mutalab_chain::{Admitted, Chain};
use mutalab_kube::{AdmissionRequest, Manifest};
use mutalab_model::{
    report::{
        Finding, FindingCode, Outcome, Quoted, ReasonCode, Severity, Status, Step, StepKind, Tone, Verdict, walk_steps,
    },
    span::Span,
};

use crate::checks;

/// `findings` must be sorted with the gravest first.
pub fn of(chain: &Chain<'_>, request: &AdmissionRequest, admitted: &Admitted, findings: &[Finding]) -> Verdict {
    let refusal = find_quote(findings, Finding::is_refusal);
    let gap = find_quote(findings, |finding| finding.code == FindingCode::Incomplete);
    let (tone, text, quoted) = match (&admitted.denial, refusal, gap) {
        (Some(_), _, Some((gap, quoted))) => (
            Tone::Caution,
            format!("Incomplete, and denied as it stands: {}", gap.message),
            Quoted { cause: gap.span, ..quoted },
        ),
        (Some(denial), ..) => (
            Tone::Failure,
            format!("The request is denied: {}", denial.message),
            quote_failure(denial.span, admitted, findings),
        ),
        (None, Some((refusal, quoted)), _) => {
            let target = refusal.target.and_then(|index| admitted.targets.get(index));
            let what =
                target.map_or_else(|| "this".to_owned(), |target| format!("the change to {}", target.object.title()));
            (Tone::Failure, format!("The API server would refuse {what}: {}", refusal.message), quoted)
        }
        (None, None, Some((gap, quoted))) => {
            let text = format!("Incomplete, so a cluster may answer otherwise: {}", gap.message);
            (Tone::Caution, text, Quoted { cause: gap.span, ..quoted })
        }
        (None, None, None) => accepted(request, admitted, findings, !chain.dialects.is_empty()),
    };
    let aside = if chain.cluster.profile.is_installed { "" } else { " (engines only, with no cluster around them)" };
    Verdict { tone, text: text + aside, quoted }
}

/// Finds the first wanted finding, for a verdict that gives its whole message.
fn find_quote(findings: &[Finding], is_wanted: impl Fn(&Finding) -> bool) -> Option<(&Finding, Quoted)> {
    let (index, finding) = findings.iter().enumerate().find(|(_, finding)| is_wanted(finding))?;
    Some((finding, Quoted { finding: Some((index, "")), cause: None }))
}

/// A verdict that tells of a failure at `cause` also repeats the finding of a crash at that place.
fn quote_failure(cause: Option<Span>, admitted: &Admitted, findings: &[Finding]) -> Quoted {
    let is_bug = |it: &Finding| (it.code, it.severity, it.span) == (FindingCode::UpstreamBug, Severity::Error, cause);
    let sighting = admitted.facts.sightings.iter().find(|sighting| sighting.span == cause);
    let unsaid = sighting.map_or(Some(""), |sighting| checks::crash_explanation(sighting.quirk));
    Quoted { finding: findings.iter().position(is_bug).zip(unsaid), cause }
}

fn accepted(
    request: &AdmissionRequest,
    admitted: &Admitted,
    findings: &[Finding],
    has_policies: bool,
) -> (Tone, String, Quoted) {
    let title = request.object.title();
    let changed: Vec<_> = admitted.targets.iter().filter(|target| !target.patch.is_empty()).collect();
    let targets = match changed.as_slice() {
        [only] => format!("the existing {} is mutated", only.object.title()),
        several => format!("{} existing objects are mutated", several.len()),
    };
    let obstacle = find_quote(findings, |finding| finding.code.blames_installation());
    let mut quoted = Quoted::default();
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
        (_, true) if let Some((obstacle, quoted)) = obstacle => {
            return (Tone::Caution, format!("{title} is unchanged: {}", obstacle.message), quoted);
        }
        (_, true) if !has_policies => (Tone::Neutral, format!("{title} is unchanged: there is no mutation policy")),
        (_, true) => match most_telling(&admitted.steps, |_| true) {
            Some(Telling { status: Status::Failed, text, cause }) => {
                return (
                    Tone::Caution,
                    format!("{title} is unchanged: {text}"),
                    quote_failure(cause, admitted, findings),
                );
            }
            idle => match undoing(&admitted.steps).or(idle) {
                Some(Telling { text, cause, .. }) => {
                    quoted.cause = cause;
                    (Tone::Neutral, format!("{title} is unchanged: {text}"))
                }
                None => (Tone::Neutral, format!("{title} is unchanged")),
            },
        },
    };

    let ignored_error = || {
        let Telling { text, cause, .. } = most_telling(&admitted.steps, |step| step.status == Status::Failed)?;
        Some((text, quote_failure(cause, admitted, findings)))
    };
    // When pruning leaves the resource unchanged, the text already says that the server undoes the change.
    let is_pruned_away = tone == Tone::Neutral && findings.iter().any(|finding| finding.code == FindingCode::Pruned);
    let catch = || Some((findings.iter().find_map(|finding| catch(finding, admitted))?.to_owned(), quoted));
    match obstacle.map(|(obstacle, quoted)| (obstacle.message.clone(), quoted)).or_else(catch).or_else(ignored_error) {
        Some(_) if is_pruned_away => (Tone::Caution, text, quoted),
        Some((catch, quoted)) => (Tone::Caution, format!("{text}, but {catch}"), quoted),
        None => (tone, text, quoted),
    }
}

/// A clause that says why the policies did nothing or failed, with the part of a policy that it is about.
struct Telling {
    status: Status,
    text: String,
    cause: Option<Span>,
}

/// The clause by which a finding qualifies a success, if it does.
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

/// Names the policies that changed the resource, as in " by `a` and `b`".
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
fn undoing(steps: &[Step]) -> Option<Telling> {
    let authors = Some(authors(steps)).filter(|authors| !authors.is_empty())?;
    let mut is_by_server = false;
    walk_steps(steps, &mut |path| {
        is_by_server |=
            path.last().is_some_and(|it| it.kind == StepKind::Server && it.reason_code == Some(ReasonCode::Undone));
    });
    let plain = |text| Telling { status: Status::Unchanged, text, cause: None };
    if is_by_server {
        return Some(plain(format!("the API server undoes the changes{authors}")));
    }
    let undone = most_telling(steps, |step| step.reason_code == Some(ReasonCode::Undone));
    Some(undone.unwrap_or_else(|| plain(format!("the changes{authors} cancel out"))))
}

/// The reason of the step that got furthest, with the name of its rule or policy.
fn most_telling(steps: &[Step], wanted: impl Fn(&Step) -> bool) -> Option<Telling> {
    let mut best: Option<(_, Telling)> = None;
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
            // A policy for another kind explains the least, so any other reason ranks above it.
            Status::Unmatched if step.reason_code == Some(ReasonCode::OtherKind) => 0,
            Status::Skipped | Status::Unmatched => 1,
        };
        let depth = path.iter().filter(|step| !matches!(step.kind, StepKind::Round | StepKind::Webhook)).count();
        let rank = (progress, depth, Reverse(step.id));
        if best.as_ref().is_none_or(|(best, ..)| rank > *best) {
            let owner =
                path.iter().rfind(|step| matches!(step.kind, StepKind::Rule | StepKind::Policy)).unwrap_or(step);
            let part = if owner.id == step.id { String::new() } else { format!(" ({})", step.name) };
            let text = format!("`{}`{part} {reason}", owner.name);
            best = Some((rank, Telling { status: step.status, text, cause: step.cause }));
        }
    });
    best.map(|(_, telling)| telling)
}
