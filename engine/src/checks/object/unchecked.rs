//! `unchecked`: the kind has no known schema, so no news is not good news.

use super::subject::Subject;
use crate::{
    kube::Manifest,
    report::{Finding, FindingCode, Severity},
};

pub fn check(subject: &Subject<'_>) -> Option<Finding> {
    let (api_version, kind) = (subject.before.api_version(), subject.before.kind());
    if subject.schemas().find(api_version, kind).is_some() {
        return None;
    }
    let mut served =
        subject.chain.cluster.kinds.known().filter(|it| it.kind == kind && it.group == subject.before.group());
    let advice = match served.find(|info| info.version != subject.before.version()) {
        Some(info) => format!("the known version is `{}`", info.api_version()),
        None => "add its CustomResourceDefinition to Cluster to have the rest defaulted and checked".to_owned(),
    };
    let message = format!("{kind} in `{api_version}` has no known schema, so only its metadata was checked; {advice}");
    let mut finding = Finding::new(FindingCode::Unchecked, Severity::Note, message);
    finding.target = subject.target;
    Some(finding)
}
