//! The one line that answers "what happens?".

mod pod;
mod telling;

use mutalab_admission::Ruling;
use mutalab_chain::{Admitted, Chain};
use mutalab_kube::{AdmissionRequest, Manifest};
use mutalab_model::{
    report::{Finding, FindingCode, Outcome, Quoted, Severity, Status, Step, StepKind, Tone, Verdict},
    span::Span,
};
use serde_json::Value;

pub use self::pod::extend_to_pod;
use self::telling::{Telling, authors, most_telling, undoing};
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
        (None, Some((refusal, quoted)), _) if refusal.code == FindingCode::Denied => {
            (Tone::Failure, format!("{} is refused: {}", request.object.title(), refusal.message), quoted)
        }
        (None, Some((refusal, quoted)), _) => {
            let target = refusal.target.and_then(|index| admitted.targets.get(index));
            let what = target.map_or_else(
                || "this".to_owned(),
                |target| format!("the change to {}", target_title(&target.object, request)),
            );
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

/// A target's namespace is worth naming where it is not the request's.
fn target_title(target: &Value, request: &AdmissionRequest) -> String {
    if target.namespace() == request.namespace { target.title() } else { target.full_title() }
}

/// Finds the first wanted finding, for a verdict that gives its whole message.
fn find_quote(findings: &[Finding], is_wanted: impl Fn(&Finding) -> bool) -> Option<(&Finding, Quoted)> {
    let (index, finding) = findings.iter().enumerate().find(|(_, finding)| is_wanted(finding))?;
    Some((finding, Quoted { finding: Some((index, "")), ..Quoted::default() }))
}

/// A verdict that tells of a failure at `cause` also repeats the finding of a crash at that place.
fn quote_failure(cause: Option<Span>, admitted: &Admitted, findings: &[Finding]) -> Quoted {
    let is_bug = |it: &Finding| (it.code, it.severity, it.span) == (FindingCode::UpstreamBug, Severity::Error, cause);
    let sighting = admitted.facts.sightings.iter().find(|sighting| sighting.span == cause);
    let unsaid = sighting.map_or(Some(""), |sighting| checks::crash_explanation(sighting.quirk));
    Quoted { finding: findings.iter().position(is_bug).zip(unsaid), cause, step: None }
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
        [only] => format!("the existing {} is mutated", target_title(&only.object, request)),
        several => format!("{} existing objects are mutated", several.len()),
    };
    let validation = admitted.steps.iter().position(|step| step.kind == StepKind::Validation);
    let (mutating, rest) = admitted.steps.split_at(validation.unwrap_or(admitted.steps.len()));
    let (validating, existing) = rest.split_at(rest.len().min(1));
    let telling = |wanted: fn(Status) -> bool| most_telling(&[mutating, existing], |step| wanted(step.status));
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
        (_, true) => match telling(|_| true) {
            Some(Telling { status: Status::Failed, text, cause, step, .. }) => {
                return (
                    Tone::Caution,
                    format!("{title} is unchanged: {text}"),
                    Quoted { step, ..quote_failure(cause, admitted, findings) },
                );
            }
            idle => match undoing(&admitted.steps).or(idle) {
                Some(Telling { text, cause, step, .. }) => {
                    (quoted.cause, quoted.step) = (cause, step);
                    (Tone::Neutral, format!("{title} is unchanged: {text}"))
                }
                None => (Tone::Neutral, format!("{title} is unchanged{}", validated(admitted, validating))),
            },
        },
    };

    let ignored_error = || {
        let Telling { text, cause, .. } = telling(|status| status == Status::Failed)?;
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

/// What the validating rules make of an object that they admit, where no mutation has anything to tell.
fn validated(admitted: &Admitted, steps: &[Step]) -> String {
    let rulings = admitted.facts.judgements.iter().map(|(judgement, _)| judgement.ruling);
    let count = |wanted: &[Ruling]| rulings.clone().filter(|ruling| wanted.contains(ruling)).count();
    match (count(&[Ruling::Pass]), count(&[Ruling::Fail, Ruling::Error])) {
        (0, 0) => most_telling(&[steps], |_| true).map(|idle| format!(": {}", idle.text)).unwrap_or_default(),
        (1, 0) => ", and passes its one validating rule".to_owned(),
        (passed, 0) => format!(", and passes {passed} validating rules"),
        _ => " and admitted".to_owned(),
    }
}

/// The clause by which a finding qualifies a success, if it does.
fn catch(finding: &Finding, admitted: &Admitted) -> Option<&'static str> {
    Some(match finding.code {
        FindingCode::Audited => "it violates a policy that only audits",
        _ if finding.severity == Severity::Note => return None,
        FindingCode::Warned => "the cluster answers with a warning",
        FindingCode::Disowned => "its controller does not know it for its own",
        FindingCode::Pruned => "the API server would drop a field that a policy wrote",
        FindingCode::NotIdempotent if finding.step.is_some_and(|step| checks::is_second_run(admitted, step)) => {
            "a policy had a second run, and changed it twice"
        }
        FindingCode::NotIdempotent => "a second pass would change it again",
        FindingCode::OrderDependent => "another order of the policies gives another result",
        FindingCode::UpstreamBug => "it meets a known upstream bug",
        FindingCode::Unchecked => "some checks were cut short",
        _ => return None,
    })
}
