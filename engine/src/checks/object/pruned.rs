//! `pruned`: the API server would silently drop what a policy wrote.

use mutalab_kube::server::{self, FieldError, FieldErrorKind};
use mutalab_model::{
    report::{Finding, FindingCode, Severity},
    scenario::Operation,
};
use mutalab_patch as patch;
use serde_json::Value;

use super::subject::{Blamed, Subject};

pub fn check(subject: &Subject<'_>, faults: &[Blamed<'_>]) -> Vec<Finding> {
    let is_dropped = |it: &&Blamed<'_>| {
        !it.is_inherited && matches!(it.fault.kind, FieldErrorKind::Unknown | FieldErrorKind::Unstored)
    };
    let explain = |blamed: &Blamed<'_>| {
        let message = format!("{}, so the API server drops it without a word", blamed.fault);
        subject.finding(FindingCode::Pruned, Severity::Warning, blamed, message)
    };
    faults.iter().filter(is_dropped).chain(&ignored_section(subject)).chain(&unwritable(subject)).map(explain).collect()
}

fn ignored_section<'a>(subject: &Subject<'a>) -> Option<Blamed<'a>> {
    let section = server::ignored_section(
        &subject.chain.cluster.kinds.of(&subject.write.before),
        &subject.write.sub_resource,
        operation(subject),
    )?;
    let pointer = format!("/{section}");
    let step = subject.author_of(&pointer)?;
    let [before, after] = [&subject.write.before, &subject.write.after].map(|object| {
        let mut object = object.clone();
        server::apply_defaults(&mut object, subject.schemas());
        object.get_mut(section).map(Value::take)
    });
    let problem = match section {
        "status" => "can only be written through the `status` subresource",
        _ => "cannot be written through the `status` subresource",
    };
    let fault = FieldError::new(FieldErrorKind::Unstored, &subject.write.after, &pointer, problem);
    (before != after).then_some(Blamed { fault, is_inherited: false, step: Some(step) })
}

fn unwritable<'a>(subject: &Subject<'a>) -> Vec<Blamed<'a>> {
    let (write, mut stored) = (subject.write, subject.write.after.clone());
    server::restore_unwritable(
        &mut stored,
        &write.before,
        &write.sub_resource,
        operation(subject),
        subject.chain.cluster,
    );
    let problem = match write.sub_resource.as_str() {
        "" => "is the server's own".to_owned(),
        name => format!("cannot be written through the `{name}` subresource"),
    };
    let blame = |pointer: &str| {
        let fault = FieldError::new(FieldErrorKind::Unstored, &write.after, pointer, &problem);
        Some(Blamed { fault, is_inherited: false, step: Some(subject.author_of(pointer)?) })
    };
    // `ignored_section` has told of the `spec` already.
    let is_told = |pointer: &str| write.sub_resource == "status" && pointer.starts_with("/spec");
    let lost = patch::diff(&stored, &write.after);
    lost.iter().map(|change| change.path().as_str()).filter(|pointer| !is_told(pointer)).filter_map(blame).collect()
}

fn operation(subject: &Subject<'_>) -> Operation {
    if subject.write.old.is_some() { Operation::Update } else { Operation::Create }
}
