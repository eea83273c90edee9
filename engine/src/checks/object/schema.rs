//! `schema`: the API server would refuse the object.

use mutalab_admission::Unreadable;
use mutalab_chain::{Admitted, Chain};
use mutalab_kube::{
    AdmissionRequest, Manifest,
    server::{self, FieldError, FieldErrorKind, Objection},
};
use mutalab_model::{
    report::{Finding, FindingCode, Severity},
    scenario::Operation,
};

use super::subject::{Blamed, Subject};

pub fn check(subject: &Subject<'_>, faults: &[Blamed<'_>]) -> Vec<Finding> {
    let refuse =
        |blamed: &Blamed<'_>| subject.finding(FindingCode::Schema, Severity::Error, blamed, blamed.fault.to_string());
    let is_refusal = |it: &&Blamed<'_>| match it.fault.kind {
        FieldErrorKind::Undecodable => !it.is_inherited,
        // A target exists in the cluster and so is valid there. An error that it inherits only shows that the user left
        // a field out.
        FieldErrorKind::Invalid => {
            !it.is_inherited || (subject.write.target.is_none() && !is_dropped_null(subject, &it.fault))
        }
        _ => false,
    };
    let mut findings = Vec::new();
    match subject.unreadable() {
        Some(Unreadable { fault, span, step }) => {
            let finding = Finding::new(FindingCode::Schema, Severity::Error, fault.to_string()).at(*span);
            findings.push(Finding { path: Some(fault.path.clone()), step: *step, ..finding });
        }
        None => findings.extend(moved(subject).iter().chain(faults.iter().filter(is_refusal)).map(refuse)),
    }
    findings.extend(subject.write.objections.iter().map(|objection| of_plugin(subject, objection)));
    if subject.write.target.is_none() {
        findings.extend(unreadable_input(subject));
    }
    findings
}

/// The server tests a webhook's match conditions itself, before it calls the policy's engine.
pub fn of_failed_condition(admitted: &Admitted) -> Option<Finding> {
    let denial = admitted.denial.as_ref().filter(|_| admitted.facts.has_failed_condition)?;
    let message = "the API server itself refuses the request, since a match condition of a webhook ends in an error";
    Some(Finding::new(FindingCode::Schema, Severity::Error, message).at(denial.span))
}

/// A DELETE or a CONNECT writes nothing, yet it needs an endpoint, and an object that can be named.
pub fn of_unwritten(chain: &Chain<'_>, request: &AdmissionRequest, admitted: &Admitted) -> Vec<Finding> {
    let is_unwritten = matches!(request.operation, Operation::Delete | Operation::Connect);
    let Some(write) = admitted.resource().filter(|_| is_unwritten) else { return Vec::new() };
    let subject = Subject { chain, admitted, write, submitted: &request.object };
    let mut findings = unreadable_input(&subject);
    findings.retain(|finding| matches!(finding.path.as_deref(), Some("metadata.name" | "metadata.namespace")));
    findings.extend(write.objections.iter().map(|objection| of_plugin(&subject, objection)));
    findings
}

/// The server drops a null field from a custom resource before admission, even if the Scenario turns `defaults` off.
fn is_dropped_null(subject: &Subject<'_>, fault: &FieldError) -> bool {
    let (parent, _) = fault.pointer.rsplit_once('/').unwrap_or_default();
    subject.write.after.pointer(&fault.pointer).is_some_and(|value| value.is_null())
        && subject.write.after.pointer(parent).is_some_and(|parent| parent.is_object())
        && subject.schemas().of(&subject.write.after).is_some_and(|schema| schema.is_custom())
}

/// A policy may not change the namespace, the `apiVersion` or the kind, because the request's URL has fixed them.
fn moved<'a>(subject: &Subject<'a>) -> Vec<Blamed<'a>> {
    let (before, after) = (&subject.write.before, &subject.write.after);
    let fields = [
        ("/metadata/namespace", before.namespace(), after.namespace()),
        ("/apiVersion", before.api_version(), after.api_version()),
        ("/kind", before.kind(), after.kind()),
    ];
    let changed =
        fields.into_iter().filter(|(_, before, after)| before != after && !before.is_empty() && !after.is_empty());
    let blame = |(pointer, before, _)| Blamed {
        fault: FieldError::new(
            FieldErrorKind::Invalid,
            after,
            pointer,
            format!("must stay `{before}`, as the request says"),
        ),
        is_inherited: false,
        step: subject.author_of(pointer),
    };
    changed.map(blame).collect()
}

fn of_plugin(subject: &Subject<'_>, objection: &Objection) -> Finding {
    let (code, severity, fault) = match objection {
        Objection::Refused(fault) => (FindingCode::Schema, Severity::Error, fault),
        Objection::Unsure { error: fault, may_refuse: true } => (FindingCode::Incomplete, Severity::Warning, fault),
        Objection::Unsure { error: fault, may_refuse: false } => (FindingCode::Hint, Severity::Note, fault),
    };
    let step = subject.author_of(&fault.pointer);
    let is_inherited = step.is_none() && code == FindingCode::Schema;
    subject.finding(code, severity, &Blamed { fault: fault.clone(), is_inherited, step }, fault.to_string())
}

/// The submitted object's unknown and undecodable fields are refused before admission, so no policy can repair them.
fn unreadable_input(subject: &Subject<'_>) -> Vec<Finding> {
    let explain = |fault: FieldError| {
        let message = match fault.kind {
            FieldErrorKind::Undecodable => fault.to_string(),
            FieldErrorKind::Unknown => {
                format!("{fault}; kubectl refuses that, and other clients lose the field")
            }
            _ => return None,
        };
        let blamed = Blamed { fault, is_inherited: true, step: None };
        Some(subject.finding(FindingCode::Schema, Severity::Error, &blamed, message))
    };
    server::structure_errors(subject.submitted, subject.schemas()).into_iter().filter_map(explain).collect()
}
