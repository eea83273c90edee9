//! The requests that Kyverno answers without running a policy, in both its dialects.
//! It follows `pkg/webhooks/handlers/filter.go` of Kyverno 1.19.0.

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

/// Why a webhook that is called runs no policy, if that is so.
pub fn why_skipped(run: &Run<'_>) -> Option<String> {
    let (profile, kind) = (&run.cluster.profile, &run.request.kind.kind);
    if profile.is_installed && OWN_KINDS.contains(&kind.as_str()) {
        return Some(format!("Kyverno never mutates its own kind {kind}"));
    }
    first_standing(profile.kyverno.filters_for(run.request, &run.outside.budget), run)
}

/// Why a request sets off no mutate-existing: it reaches none of Kyverno's webhooks, or they skip it.
pub fn why_not_queued(trigger: &Value, run: &Run<'_>) -> Option<String> {
    let unmet = run.outside.unmet_selectors(&run.cluster.profile.kyverno.selectors, run.request, trigger);
    first_standing(unmet, run).or_else(|| why_skipped(run))
}

/// Notes the filters, and words the first that is not lifted.
pub fn first_standing(filters: impl IntoIterator<Item = Filter>, run: &Run<'_>) -> Option<String> {
    let obstacles = filters.into_iter().map(|filter| Obstacle::Filter(Engine::Kyverno, filter));
    run.outside.first_standing(obstacles).map(|obstacle| obstacle.to_string())
}
