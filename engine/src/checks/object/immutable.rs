//! `immutable`: the API server would refuse this update.

use mutalab_kube::server::FieldErrorKind;
use mutalab_model::report::{Finding, FindingCode, Severity};

use super::subject::{Blamed, Subject};

pub fn check(subject: &Subject<'_>, faults: &[Blamed<'_>]) -> Vec<Finding> {
    let frozen = faults.iter().filter(|it| it.fault.kind == FieldErrorKind::Immutable);
    frozen.map(|it| subject.finding(FindingCode::Immutable, Severity::Error, it, it.fault.to_string())).collect()
}
