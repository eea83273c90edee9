//! Decides whether a report that is posted may show a result's values.

use mutalab_engine::{Prepared, Scenario, report::ResourceResult, secret};
use mutalab_kube::Manifest;

/// The words by which a policy reaches a Secret: its kind, its plural, Vault's path, or the global context.
const WAYS: [&str; 5] = ["Secret", "secrets", "secret", "globalReference", "globalContext"];

/// Whether the policies can read a Secret that the cluster or the mocks hold. They may then copy its data anywhere.
pub fn may_be_read(scenario: &Scenario, prepared: &Prepared) -> bool {
    let mut words =
        [&scenario.policies, &scenario.compare].into_iter().flat_map(|it| it.split(|c: char| !c.is_alphanumeric()));
    if !words.any(|word| WAYS.contains(&word)) {
        return false;
    }
    // An old object is only ever shown with its resource, which is judged by itself.
    let around = Scenario { old_object: String::new(), ..scenario.clone() };
    secret::holds_secret(&around) || prepared.groundwork(usize::MAX).any(|object| object.kind() == "Secret")
}

/// Whether a result is for a Secret, or has met one by a way that the policies' text does not show, such as a wildcard.
pub fn is_touched_by(result: &ResourceResult) -> bool {
    result.family().any(|member| {
        let mut objects = std::iter::once(&member.object).chain(member.targets.iter().map(|target| &target.object));
        objects.any(|object| object.kind() == "Secret") || member.calls.iter().any(|call| call.url.contains("/secret"))
    })
}
