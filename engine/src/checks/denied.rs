//! `denied`, `warned` and `audited`: validating admission objects to the mutated object.

use mutalab_admission::{Action, Judgement};
use mutalab_chain::{Admitted, Chain, Settings};
use mutalab_kube::{AdmissionRequest, Manifest};
use mutalab_model::{
    fuel::Fuel,
    report::{Finding, FindingCode, Outcome, Severity, Step, StepKind, walk_steps},
};
use mutalab_patch::json::replay;
use serde_json::Value;

use super::Stage;
use crate::view::step_path;

pub fn check(
    chain: &Chain<'_>,
    request: &AdmissionRequest,
    admitted: &Admitted,
    earlier: &[Stage<'_>],
) -> Vec<Finding> {
    let judgements = &admitted.facts.judgements;
    let is_mutated =
        earlier.iter().map(|stage| &stage.admitted).chain([admitted]).any(|it| it.outcome == Outcome::Mutated);
    // This work only explains the answer, so it must not spend the request's fuel.
    let chain = &Chain { fuel: &Fuel::default(), ..*chain };
    let unmutated =
        (is_mutated && !judgements.is_empty()).then(|| unmutated(chain, request, admitted, earlier)).flatten();
    let before = unmutated.map(|object| chain.objections_to(request, &object));
    let before = before.filter(|_| !chain.fuel.has_met_limit());

    let mut findings = Vec::new();
    for (judgement, step) in judgements.iter().filter(|(judgement, _)| judgement.objects()) {
        let Judgement { judge, action, message, span, .. } = judgement;
        let (code, severity, verb) = match action {
            Action::Refuse => (FindingCode::Schema, Severity::Error, "has a match condition that fails on it"),
            Action::Deny => (FindingCode::Denied, Severity::Error, "denies it"),
            Action::Warn => (FindingCode::Warned, Severity::Warning, "warns"),
            Action::Audit => (FindingCode::Audited, Severity::Note, "reports a violation"),
        };
        let mut finding = Finding { step: *step, ..Finding::new(code, severity, "").at(*span) };
        let part = match before.as_ref().map(|before| before.iter().find(|it| it.judge == *judge)) {
            None if is_mutated => String::new(),
            None => " as written".to_owned(),
            Some(Some(twin)) if twin.message == *message => " with or without the mutations".to_owned(),
            Some(Some(_)) => ", as it would without the mutations, though they change its reasons".to_owned(),
            Some(None) => match cause(judgement, chain, request, admitted) {
                Some((step, policy)) => {
                    (finding.step, finding.span) = (Some(step.id), span.or(step.span));
                    format!(" because of a change by `{policy}`")
                }
                None => " because of a mutation".to_owned(),
            },
        };
        let autogen = if judge.is_generated { ", through autogen's copy of its rule for Pods," } else { "" };
        finding.message = format!("{judge}{autogen} {verb}{part}: {message}");
        findings.push(finding);
    }
    if let Some(cure) = before.and_then(|before| cure(&before, chain, request, admitted)) {
        match findings.iter_mut().find(|finding| finding.code == FindingCode::Denied) {
            Some(denial) => denial.message += &format!(" ({})", cure.message),
            None => findings.push(cure),
        }
    }
    findings
}

/// The object as it would be if no policy had changed it, or any object that it is made from.
fn unmutated(
    chain: &Chain<'_>,
    request: &AdmissionRequest,
    admitted: &Admitted,
    earlier: &[Stage<'_>],
) -> Option<Value> {
    let Some(root) = earlier.first() else { return admitted.resource().map(|write| write.before.clone()) };
    let bare = Chain { dialects: &[], ..*chain };
    let mut created = bare.creations(&root.request, &bare.admit(&root.request, Settings::default()));
    loop {
        let is_twin = |it: &&AdmissionRequest| it.object.kind() == request.object.kind() && it.name == request.name;
        let twin = created.iter().find(is_twin);
        let next = twin.or(created.last())?;
        let admitted = bare.admit(next, Settings::default());
        if twin.is_some() {
            return admitted.writes.into_iter().next().map(|write| write.after);
        }
        created = bare.creations(next, &admitted);
    }
}

/// The step since which the rule has objected, with the name of its policy. `None` if the object came that way.
fn cause<'a>(
    judgement: &Judgement,
    chain: &Chain<'_>,
    request: &AdmissionRequest,
    admitted: &'a Admitted,
) -> Option<(&'a Step, &'a str)> {
    let objects = |object: &Value| chain.objections_to(request, object).iter().any(|it| it.judge == judgement.judge);
    let mut writers = Vec::new();
    walk_steps(&admitted.steps, &mut |path| {
        writers.extend(path.last().copied().filter(|step| step.target.is_none() && !step.patch.is_empty()));
    });
    let (mut object, mut cause) = (request.object.clone(), None);
    let mut has_objected = objects(&admitted.resource()?.before);
    for step in writers.into_iter().take_while(|_| !chain.fuel.has_met_limit()) {
        replay(&mut object, &step.patch);
        if step.kind != StepKind::Server {
            let did_object = std::mem::replace(&mut has_objected, objects(&object));
            cause = if has_objected && !did_object { Some(step) } else { cause };
        }
    }
    let cause = cause.filter(|_| !chain.fuel.has_met_limit())?;
    let policy = step_path(&admitted.steps, cause.id).into_iter().rfind(|step| step.kind == StepKind::Policy)?;
    Some((cause, &policy.name))
}

/// A hint at a rule that would deny the unmutated object, and accepts the mutated one.
fn cure(before: &[Judgement], chain: &Chain<'_>, request: &AdmissionRequest, admitted: &Admitted) -> Option<Finding> {
    let mut denials = before.iter().filter(|judgement| judgement.denies()).peekable();
    denials.peek()?;
    let after = chain.objections_to(request, &admitted.resource()?.after);
    let cured = denials.find(|earlier| after.iter().all(|later| later.judge != earlier.judge))?;
    Some(Finding::hint(format!("the mutations cure a denial by {}", cured.judge)).at(cured.span))
}
