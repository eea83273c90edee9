//! What the `compare` policies make of a request, beside the others.

use mutalab_model::report::{Comparison, Edit, Fix, Input, Outcome, Relation, ResourceResult};
use mutalab_patch as patch;

use super::{admission::drop_traces, sameness::Fate};

/// Points fixes at the Compare pane, since dialects write all of theirs for the Policy pane.
pub fn aim_at_compare(fixes: &mut [Fix]) {
    for edit in fixes.iter_mut().flat_map(|fix| &mut fix.edits) {
        if let Edit::Replace { input, .. } | Edit::Append { input, .. } = edit
            && *input == Input::Policies
        {
            *input = Input::Compare;
        }
    }
}

pub fn compare(first: &ResourceResult, mut second: ResourceResult, ours: &Fate, theirs: &Fate) -> Comparison {
    let relation = ours.relation(theirs);
    // Policies that fail for want of an object have not shown what they would do with it.
    let want = theirs.want.as_ref().or(ours.want.as_ref()).filter(|_| relation == Relation::Same);
    let relation = if want.is_some() { Relation::Unknown } else { relation };
    let is_idle = |result: &ResourceResult| result.family().all(|member| member.outcome == Outcome::Unchanged);
    let text = match relation {
        Relation::Unknown => match (ours.is_complete, theirs.is_complete) {
            (true, true) => {
                "The two sets of policies cannot be compared: a policy fails without an object that it reads"
            }
            (true, _) => "The two sets of policies cannot be compared: the second set's result is incomplete",
            (_, true) => "The two sets of policies cannot be compared: the first set's result is incomplete",
            _ => "The two sets of policies cannot be compared: both results are incomplete",
        },
        Relation::NewlyRefused if theirs.is_refused => "Only the second set of policies has the request refused",
        Relation::NewlyRefused => "Only the second set of policies has the Pod refused",
        Relation::NewlyAdmitted if ours.is_refused => "Only the first set of policies has the request refused",
        Relation::NewlyAdmitted => "Only the first set of policies has the Pod refused",
        Relation::Changed => "The two sets of policies give different results",
        Relation::Same if ours.is_refused => "Both sets of policies give the same result: the request is refused",
        Relation::Same if ours.is_pod_refused => "Both sets of policies give the same result: the Pod is refused",
        Relation::Same if ours.targets.is_empty() && is_idle(first) && is_idle(&second) => {
            "Both sets of policies give the same result: neither changes anything"
        }
        Relation::Same => "Both sets of policies give the same result",
    };
    let patch = patch::diff(&first.object, &second.object);
    let note = match relation {
        Relation::Same if ours.is_refused => "",
        Relation::Same if ours.is_pod_refused => "",
        Relation::Same if ours.templates != theirs.templates => {
            "The Pod templates differ, but the Pods that are made from them do not"
        }
        Relation::Same if !patch.is_empty() => {
            "The objects differ only in an order that has no meaning, or in what the API server fills in"
        }
        _ => "",
    };
    let note = match want {
        Some(want) => format!("As given, {want}"),
        None if relation == Relation::Same && second.has_quiet_catch() && !first.has_quiet_catch() => {
            format!("With the second set, {}", second.verdict.text)
        }
        None => note.to_owned(),
    };
    second.findings.iter_mut().for_each(|finding| aim_at_compare(&mut finding.fixes));
    if let Some(pod) = &mut second.pod {
        pod.findings.iter_mut().for_each(|finding| aim_at_compare(&mut finding.fixes));
        drop_traces(pod);
    }
    Comparison {
        kubernetes: None,
        same: relation == Relation::Same,
        relation,
        text: text.to_owned(),
        note,
        patch,
        outcome: second.outcome,
        verdict: second.verdict,
        object: second.object,
        targets: second.targets,
        findings: second.findings,
        pod: second.pod,
    }
}
