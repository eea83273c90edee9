//! Follows `pkg/webhooks/handlers/filter.go` of Kyverno 1.19.0.
//!
//! Kyverno answers some requests without running a policy, in both its dialects.

use mutalab_admission::Run;
use mutalab_kube::profile::{Engine, Filter, Obstacle};
use serde_json::Value;

const OWN_KINDS: [&str; 5] = [
    "AdmissionReport",
    "ClusterAdmissionReport",
    "BackgroundScanReport",
    "ClusterBackgroundScanReport",
    "UpdateRequest",
];

/// Why a result is incomplete where the ValidatingAdmissionPolicy that Kyverno generates sees other requests than its
/// source would.
pub const GENERATED_POLICY: &str = "a generated ValidatingAdmissionPolicy runs in place of this policy, without autogen and without Kyverno's filters, and that is not simulated";

/// The reason why Kyverno runs no policy for a request that reaches its webhook, if there is one.
pub fn why_skipped(run: &Run<'_>) -> Option<String> {
    let (profile, kind) = (&run.cluster.profile, &run.request.kind.kind);
    if profile.is_installed && OWN_KINDS.contains(&kind.as_str()) {
        return Some(format!("Kyverno runs no policy on its own kind {kind}"));
    }
    first_standing(profile.kyverno.filters_for(run.request, &run.outside.fuel), run)
}

/// The reason why a request sets off no mutate-existing work. Either the request reaches none of Kyverno's webhooks, or
/// they skip it.
pub fn why_not_queued(trigger: &Value, run: &Run<'_>) -> Option<String> {
    let unmet = run.outside.unmet_selectors(&run.cluster.profile.kyverno.selectors, run.request, trigger);
    first_standing(unmet, run).or_else(|| why_skipped(run))
}

/// Records the filters as obstacles, and words the first one that this run does not lift.
pub fn first_standing(filters: impl IntoIterator<Item = Filter>, run: &Run<'_>) -> Option<String> {
    let obstacles = filters.into_iter().map(|filter| Obstacle::Filter(Engine::Kyverno, filter));
    run.outside.first_standing(obstacles).map(|obstacle| obstacle.to_string())
}
