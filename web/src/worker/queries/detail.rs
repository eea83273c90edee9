//! One resource's result.

use std::rc::Rc;

use mutalab_engine::{
    report::{Call, Comparison, Outcome, PatchOperation, ResourceResult, Target},
    scenario::Operation,
    view::{self, Line},
};
use mutalab_kube::Manifest;
use mutalab_patch as patch;
use mutalab_web::{CallView, ComparisonView, Detail, ObjectView, Question};
use mutalab_yaml::{Source, to_yaml};
use serde_json::{Value, json};

use super::{diff, family::Family, remarks, session::Session, trace::Trace, values};

pub fn of(session: &Session, question: &Question) -> Option<Detail> {
    let resource = question.resource.min(session.report.results.len().checked_sub(1)?);
    let family = Family::of(session.report.results.get(resource)?);
    let result = &family.result;
    let request = session.prepared.requests().get(resource)?;
    let trace = Trace::new(&family.steps);
    let step = question.step_key.as_ref().map_or(question.step, |key| trace.find(key));
    let policies = Source::new(&session.scenario.policies);
    let probe = |step| match family.locate(step) {
        (0, step) => session.prepared.probe(request, step?, &question.scratch),
        (member, step) => {
            session.prepared.probe(session.prepared.family_of(request).get(member)?, step?, &question.scratch)
        }
    };
    let created = family.shown().map(|it| (it, if it.is_refused() { "refused" } else { "created by its controller" }));
    let findings = remarks::of_findings(result, &trace);
    // A workload's verdict may end in the message of one of its Pod's findings.
    let of_pod = || Some((findings.iter().position(|it| result.verdict.text.ends_with(&it.message))?, ""));
    let quoted = result.verdict.quoted.finding.or_else(|| result.pod.as_ref().and_then(|_| of_pod()));
    Some(Detail {
        span: session.prepared.resource_spans().get(resource).copied().filter(|_| session.report.results.len() > 1),
        outcome: if result.is_refused() { Outcome::Failed } else { result.outcome },
        verdict: result.verdict.clone(),
        findings,
        quoted_finding: quoted.map(|(index, unsaid)| (index, unsaid.to_owned())),
        objects: std::iter::once((result, ""))
            .chain(created)
            .flat_map(|(it, caption)| objects(it, caption, &trace))
            .collect(),
        update: request
            .old_object
            .as_ref()
            .filter(|old| request.operation == Operation::Update && **old != request.object)
            .map(|old| {
                object_view(
                    &request.object,
                    "your update, from the old object",
                    &[],
                    &view::diff(old, &request.object),
                    &trace,
                )
            }),
        calls: result.family().flat_map(|member| &member.calls).map(call).collect(),
        reasons: trace.reasons(),
        cause: result.verdict.quoted.cause.filter(|span| trace.is_cause(*span)),
        trace: trace.rows(),
        step: step.and_then(|id| trace.step(id, result.family().nth(family.locate(id).0)?, &policies)),
        values: values::nearest(&trace, step, &policies),
        scratch: (!question.scratch.trim().is_empty()).then(|| values::scratch(&trace, step, &probe)),
        comparison: result.comparison.as_ref().map(|comparison| compared(result, comparison, &trace)),
    })
}

pub fn object_view(
    object: &Value,
    caption: &str,
    patch: &[PatchOperation],
    lines: &[Line],
    trace: &Trace,
) -> ObjectView {
    ObjectView {
        title: object.full_title(),
        caption: caption.to_owned(),
        diff: diff::blocks(lines, trace),
        yaml: to_yaml(object).into(),
        patch: pretty(&json!(patch)),
    }
}

fn pretty(value: &Value) -> Rc<str> {
    format!("{value:#}\n").into()
}

fn objects(result: &ResourceResult, caption: &str, trace: &Trace) -> Vec<ObjectView> {
    let lines = |target, is_changed| if is_changed { view::result_diff(result, target) } else { Vec::new() };
    let resource = match &result.intended {
        Some(intended) => {
            let patch = patch::diff(&result.object, intended);
            object_view(intended, "as intended: the cluster does not do this", &patch, &lines(None, true), trace)
        }
        None => object_view(&result.object, caption, &result.patch, &lines(None, !result.patch.is_empty()), trace),
    };
    let targets = result.targets.iter().enumerate().map(|(index, Target { object, patch, .. })| {
        object_view(object, "existing object", patch, &lines(Some(index), !patch.is_empty()), trace)
    });
    std::iter::once(resource).chain(targets).collect()
}

fn call(call: &Call) -> CallView {
    CallView {
        method: call.method.clone(),
        url: call.url.clone(),
        status: call.status,
        body: (!call.body.is_null()).then(|| pretty(&call.body)),
    }
}

fn compared(first: &ResourceResult, second: &Comparison, trace: &Trace) -> ComparisonView {
    // A target that only one set selects is left as it was by the other.
    let after = |targets: &[Target], wanted: &Target| {
        let found = targets.iter().find(|target| target.original == wanted.original);
        found.map_or(&wanted.original, |target| &target.object).clone()
    };
    let only_second =
        second.targets.iter().filter(|target| first.targets.iter().all(|other| other.original != target.original));
    let targets = first.targets.iter().chain(only_second);
    let targets =
        targets.map(|target| ("existing object", after(&first.targets, target), after(&second.targets, target)));
    let pods = first.pod.as_ref().zip(second.pod.as_ref());
    let objects = std::iter::once(("", first.object.clone(), second.object.clone()))
        .chain(pods.map(|(ours, theirs)| ("first Pod", ours.object.clone(), theirs.object.clone())))
        .chain(targets)
        .filter(|(_, ours, theirs)| ours != theirs)
        .map(|(caption, ours, theirs)| object_view(&theirs, caption, &[], &view::diff(&ours, &theirs), trace));
    let sentences = [&second.text, &second.note].into_iter().filter(|sentence| !sentence.is_empty());
    let text = sentences.map(|sentence| format!("{sentence}. ")).collect();
    ComparisonView { same: second.same, text, verdict: second.verdict.clone(), objects: objects.collect() }
}

#[cfg(test)]
mod tests {
    use mutalab_engine::{Options, Scenario};

    use super::*;

    #[test]
    fn a_later_result_is_traced_only_once_it_is_opened() {
        let policies = "apiVersion: mutations.gatekeeper.sh/v1\nkind: AssignMetadata\nmetadata: {name: team}\n\
                        spec: {location: metadata.labels.team, parameters: {assign: {value: shop}}}";
        let resources = ["apiVersion: v1\nkind: ConfigMap\nmetadata: {name: one}\n"; 2].join("---\n");
        let scenario = Scenario { policies: policies.to_owned(), resources, ..Scenario::default() };
        let mut session = Session::new(Rc::new(scenario), &Options::default());
        assert!(session.report.results.last().unwrap().steps.is_empty());
        session.open(1);

        let detail = of(&session, &Question { resource: 1, ..Question::default() }).unwrap();
        assert!(!detail.trace.is_empty());
        assert!(!detail.objects.first().unwrap().diff.is_empty());
    }
}
