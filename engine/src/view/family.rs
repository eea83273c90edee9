//! What is worth showing of the results for a workload's ReplicaSet, Job, claims and Pod.

use mutalab_kube::Manifest;
use mutalab_model::report::{Finding, Outcome, ResourceResult, Severity};

/// Whether the policies or the server do anything to a created object.
pub fn is_notable(created: &ResourceResult) -> bool {
    let has_targets = created.targets.iter().any(|target| !target.patch.is_empty());
    created.outcome != Outcome::Unchanged || created.is_refused() || has_targets
}

/// A result's findings, and then those of the created objects that say something new, each with its object's result.
/// Those that repeat a diagnostic are left out.
pub fn family_findings(result: &ResourceResult) -> Vec<(Option<&ResourceResult>, &Finding)> {
    let mut findings: Vec<_> = result.findings.iter().filter(|it| !it.echo).map(|finding| (None, finding)).collect();
    for created in result.family().skip(1) {
        // Kyverno's chart skips every ReplicaSet, and notes about the objects on the way would hide those of the Pod.
        let matters = |finding: &&Finding| finding.severity != Severity::Note || created.object.kind() == "Pod";
        let known = findings.len();
        for finding in created.findings.iter().filter(matters) {
            if findings.iter().take(known).all(|(_, earlier)| earlier.message != finding.message) {
                findings.push((Some(created), finding));
            }
        }
    }
    findings
}
