//! What happens after the policies: one file for each finding.

mod object;

use crate::{
    admission::Quirk,
    chain::{Admitted, Chain},
    kube::AdmissionRequest,
    report::{Finding, FindingCode, Severity},
};

/// The findings that follow from the run itself. They cost nothing, so they are never turned off.
pub fn known_quirks(admitted: &Admitted) -> Vec<Finding> {
    let explain = |sighting: &crate::admission::Sighting| {
        let (code, severity) = match sighting.quirk {
            Quirk::KyvernoObjectPanic | Quirk::KubernetesObjectPanic | Quirk::KyvernoPanic => {
                (FindingCode::UpstreamBug, Severity::Error)
            }
            _ => (FindingCode::VersionNote, Severity::Note),
        };
        Finding::new(code, severity, &sighting.detail).at(sighting.span).offering(sighting.fix.clone())
    };
    admitted.sightings.iter().map(explain).collect()
}

/// The findings that need more work. `admitted` was run with the trace on.
pub fn run(chain: &Chain<'_>, request: &AdmissionRequest, admitted: &Admitted) -> Vec<Finding> {
    object::run(chain, request, admitted)
}
