//! `pruned`: the API server would silently drop what a policy wrote.

use mutalab_kube::server::{self, FieldError, FieldErrorKind, Unwritable};
use mutalab_model::{
    report::{Finding, FindingCode, Severity},
    scenario::Operation,
};
use mutalab_patch as patch;
use serde_json::Value;

use super::subject::{Blamed, Subject};

pub fn check(subject: &Subject<'_>, faults: &[Blamed<'_>]) -> Vec<Finding> {
    let is_dropped = |it: &&Blamed<'_>| !it.is_inherited && it.fault.kind.is_dropped();
    let explain = |blamed: &Blamed<'_>| {
        let message = format!("{}, so the API server drops it without a word", blamed.fault);
        subject.finding(FindingCode::Pruned, Severity::Warning, blamed, message)
    };
    faults.iter().filter(is_dropped).chain(&unwritable(subject)).map(explain).collect()
}

/// The changes to parts that this request cannot write.
fn unwritable<'a>(subject: &Subject<'a>) -> Vec<Blamed<'a>> {
    let write = subject.write;
    let operation = if write.old.is_some() { Operation::Update } else { Operation::Create };
    let parts = Unwritable::of(&write.before, &write.sub_resource, operation, subject.chain.cluster);
    if !parts.may_differ(&write.after, &write.before) {
        return Vec::new();
    }
    let mut stored = write.after.clone();
    parts.restore(&mut stored, &write.before);
    let lost = patch::diff(&stored, &write.after);

    // A section is named once, however many of its fields are lost.
    let section = parts.section.filter(|section| changes_section(subject, section)).map(|name| format!("/{name}"));
    let is_outside = |pointer: &&str| parts.section.is_none_or(|section| pointer.split('/').nth(1) != Some(section));
    let others = lost.iter().map(|change| change.path().as_str()).filter(is_outside);
    let blame = |pointer: &str| {
        let problem = match (write.sub_resource.as_str(), pointer) {
            ("", "/status") => "can only be written through the `status` subresource".to_owned(),
            ("", _) => "is the server's own".to_owned(),
            (name, _) => format!("cannot be written through the `{name}` subresource"),
        };
        let fault = FieldError::new(FieldErrorKind::Unstored, &write.after, pointer, problem);
        Some(Blamed { fault, is_inherited: false, step: Some(subject.author_of(pointer)?) })
    };
    section.as_deref().into_iter().chain(others).filter_map(blame).collect()
}

/// Writing what the defaults would give anyway is no change.
fn changes_section(subject: &Subject<'_>, section: &str) -> bool {
    let [before, after] = [&subject.write.before, &subject.write.after].map(|object| {
        let mut object = object.clone();
        server::apply_defaults(&mut object, subject.schemas());
        object.get_mut(section).map(Value::take)
    });
    before != after
}
