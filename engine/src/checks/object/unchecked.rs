//! `unchecked`: a part of what the API server would check is not known here.

use mutalab_kube::{Manifest, server};
use mutalab_model::report::{Finding, FindingCode, Severity};

use super::subject::Subject;

pub fn check(subject: &Subject<'_>) -> Option<Finding> {
    let is_custom = subject.schemas().of(&subject.write.after).is_some_and(|schema| schema.is_custom());
    if is_custom && !server::try_defaults(&mut subject.write.after.clone(), subject.schemas()) {
        return Some(Finding::incomplete("the CRD's defaults make this object too large, so some are left out"));
    }
    let undecided = || subject.write.undecided_rule(subject.chain);
    let message =
        missing_schema(subject).or_else(|| Some(format!("the CRD's rule `{}` could not be checked", undecided()?)))?;
    let mut finding = Finding::new(FindingCode::Unchecked, Severity::Note, message);
    finding.target = subject.write.target;
    Some(finding)
}

fn missing_schema(subject: &Subject<'_>) -> Option<String> {
    let (api_version, kind) = (subject.write.before.api_version(), subject.write.before.kind());
    if subject.schemas().find(api_version, kind).is_some() || subject.write.is_refused_by_plugin() {
        return None;
    }
    let mut served =
        subject.chain.cluster.kinds.known().filter(|it| it.kind == kind && it.group == subject.write.before.group());
    let advice = match served.find(|info| info.version != subject.write.before.version()) {
        Some(info) => format!("the known version is `{}`", info.api_version()),
        None => "add its CustomResourceDefinition to Cluster to have the rest defaulted and checked".to_owned(),
    };
    Some(format!("{kind} in `{api_version}` has no known schema, so only its metadata was checked; {advice}"))
}
