//! `immutable`: the API server would refuse this update.

use super::subject::{Blamed, Subject};
use crate::{
    kube::server::FaultKind,
    report::{Finding, FindingCode, Severity},
};

pub fn check(subject: &Subject<'_>, faults: &[Blamed<'_>]) -> Vec<Finding> {
    let frozen = faults.iter().filter(|it| it.fault.kind == FaultKind::Immutable);
    frozen.map(|it| subject.finding(FindingCode::Immutable, Severity::Error, it, it.fault.message())).collect()
}
