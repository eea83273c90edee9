//! `immutable`: the API server would refuse this update.

use super::subject::{Blamed, Subject};
use crate::{
    kube::server::update_faults_through,
    report::{Finding, FindingCode, Severity},
};

pub fn check(subject: &Subject<'_>) -> Vec<Finding> {
    let Some(old) = subject.old.filter(|_| !subject.is_refused_unread()) else { return Vec::new() };
    let explain = |blamed: &Blamed<'_>| {
        let finding = subject.finding(FindingCode::Immutable, Severity::Error, blamed, blamed.fault.message());
        let span = finding.span.filter(|_| subject.target.is_none());
        let mut dialects = subject.chain.dialects.iter();
        finding.offering(span.and_then(|span| dialects.find_map(|compiled| compiled.policies.limit_to_create(span))))
    };
    let faults = subject.judge(&|new| update_faults_through(subject.sub_resource(), old, new, subject.schemas()));
    faults.iter().map(explain).collect()
}
