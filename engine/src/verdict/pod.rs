//! A workload's verdict covers the whole way to its Pod.

use mutalab_kube::Manifest;
use mutalab_model::report::{FindingCode, Outcome, Quoted, ResourceResult, Severity, Status, Tone, Verdict};

use super::telling::{authors, most_telling};

pub fn extend_to_pod(result: &mut ResourceResult) {
    if let Some(verdict) = with_pod(result) {
        result.verdict = verdict;
    }
}

/// `None` if what the controllers create adds nothing to the workload's own verdict.
fn with_pod(workload: &ResourceResult) -> Option<Verdict> {
    let (title, own) = (workload.object.title(), &workload.verdict);
    let created = || workload.family().skip(1);
    let verdict = |tone, text| Some(Verdict { tone, text, quoted: Quoted::default() });
    if own.tone == Tone::Failure || workload.has(FindingCode::Incomplete) {
        return None;
    }
    if let Some(refused) = created().find(|it| it.verdict.tone == Tone::Failure) {
        let whose =
            if refused.object.kind() == "Pod" { String::new() } else { format!("for its {}, ", refused.object.kind()) };
        let why = refused.findings.iter().find(|finding| finding.is_refusal() && refused.outcome != Outcome::Failed);
        let why = why.map_or_else(|| lower_first(&refused.verdict.text), |finding| finding.message.clone());
        return verdict(Tone::Failure, format!("{title} is admitted, but no Pod will start: {whose}{why}"));
    }
    let first_with = |is_wanted: fn(FindingCode, Severity) -> bool| {
        created()
            .find_map(|it| Some((it, it.findings.iter().find(|finding| is_wanted(finding.code, finding.severity))?)))
    };
    if let Some((it, gap)) = first_with(|code, _| code == FindingCode::Incomplete) {
        let kind = it.object.kind();
        return verdict(
            Tone::Caution,
            format!("Incomplete for its {kind}, so a cluster may answer otherwise: {}", gap.message),
        );
    }

    let changes = changes(workload);
    let catch = first_with(|code, severity| severity == Severity::Warning && code != FindingCode::Warned)
        .map(|(_, finding)| finding.message.clone())
        .or_else(|| {
            let pod =
                workload.pod.as_ref().filter(|pod| pod.verdict.tone == Tone::Caution && own.tone != Tone::Caution)?;
            most_telling(&[&pod.steps], |step| step.status == Status::Failed)
                .map(|failure| failure.text)
                .or_else(|| Some(pod.verdict.text.clone()))
        });
    // The reason why nothing changed the workload does not matter once there is something to say of its Pods.
    let is_plain = own.tone == Tone::Neutral;
    let (start, quoted) =
        if is_plain { (format!("{title} is unchanged"), Quoted::default()) } else { (own.text.clone(), own.quoted) };
    let (tone, text) = match (changes, catch) {
        (None, None) => return idle(workload),
        (Some(changes), None) => (if is_plain { Tone::Success } else { own.tone }, format!("{start}; {changes}")),
        (Some(changes), Some(catch)) => (Tone::Caution, format!("{start}; {changes}, but {catch}")),
        (None, Some(catch)) => (Tone::Caution, format!("{start}; for its Pods, {catch}")),
    };
    Some(Verdict { tone, text, quoted })
}

/// Gives the Pod's reason for being unchanged, where the policies got further with it than with the workload.
fn idle(workload: &ResourceResult) -> Option<Verdict> {
    let pod = workload.pod.as_ref().filter(|_| workload.verdict.tone == Tone::Neutral)?;
    let [own, pods] = [workload, pod].map(|result| most_telling(&[&result.steps], |_| true));
    let reason = pods.filter(|pods| own.is_none_or(|own| own.progress < pods.progress))?;
    let text = format!("{} is unchanged, and so are its Pods: {}", workload.object.title(), reason.text);
    Some(Verdict { tone: Tone::Neutral, text, quoted: Quoted { cause: reason.cause, ..Quoted::default() } })
}

/// Says what the policies change in the objects that the controllers create, if anything.
fn changes(workload: &ResourceResult) -> Option<String> {
    let changed = workload.family().skip(1).filter(|it| it.outcome == Outcome::Mutated);
    let more = if workload.outcome == Outcome::Mutated { " more" } else { "" };
    let clauses = changed.map(|it| match (it.object.kind(), it.patch.len()) {
        ("Pod", 0) => "its Pods are mutated in what the API server had added".to_owned(),
        ("Pod", 1) => format!("its Pods get 1{more} change{}", authors(&it.steps)),
        ("Pod", count) => format!("its Pods get {count}{more} changes{}", authors(&it.steps)),
        (kind, _) => format!("its {kind} is mutated{}", authors(&it.steps)),
    });
    Some(Vec::from_iter(clauses).join(", and ")).filter(|text| !text.is_empty())
}

fn lower_first(sentence: &str) -> String {
    let mut letters = sentence.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}
