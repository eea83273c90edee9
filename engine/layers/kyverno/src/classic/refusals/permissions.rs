//! Follows `pkg/policy/mutate/validate.go` of Kyverno 1.19.0.
//!
//! Kyverno refuses a policy whose targets its background controller may not read and update.

use mutalab_go::wildcard;
use mutalab_kube::{
    Cluster, KindSelector,
    profile::{Controller, Obstacle, Permission},
    rbac::Access,
};
use mutalab_model::{fuel::Fuel, report::Diagnostics};
use mutalab_yaml::Node;

use super::given;
use crate::classic::variables::scan;

/// Reports the targets for which permissions are missing, and returns those permissions.
pub fn check(spec: Node<'_>, cluster: &Cluster, fuel: &Fuel, diagnostics: &mut Diagnostics) -> Vec<Permission> {
    let mut lacking = Vec::new();
    for target in checked_targets(spec).filter(|_| cluster.profile.is_installed) {
        let selector = KindSelector::parse(target.str("kind"));
        let kind = cluster.kinds.describe(target.str("apiVersion"), &selector.kind);
        // Kyverno takes a variable in the namespace or the name literally, so only a grant for all namespaces or all
        // names covers such a target.
        let access = |verb| Access::to(verb, &kind, &selector.subresource, target.str("namespace"), target.str("name"));
        let needed =
            ["get", "update"].map(|verb| Permission { controller: Controller::Background, access: access(verb) });
        let missing = Vec::from_iter(
            needed.into_iter().filter(|it| !cluster.profile.kyverno.expects_to_allow(&it.access, cluster, fuel)),
        );
        if let Some(last) = missing.last() {
            diagnostics
                .invalid(
                    target.span(),
                    format!("{}, so Kyverno refuses this policy", Obstacle::Permission(last.clone())),
                )
                .offer(Permission::grant_all(&missing));
        }
        lacking.extend(missing);
    }
    lacking
}

/// Refuses a target whose kind is not a plain name. Kyverno must find the kind in API discovery before it can ask for
/// permission.
pub fn check_kinds(spec: Node<'_>, cluster: &Cluster, diagnostics: &mut Diagnostics) {
    let is_open = |text: &str| wildcard::has_wildcard(text) || !scan::variables(text).is_empty();
    for target in checked_targets(spec).filter(|_| cluster.profile.is_installed) {
        let mut fields = ["apiVersion", "kind"].into_iter().filter_map(|field| target.get(field));
        if let Some(field) = fields.find(|field| field.as_str().is_some_and(is_open)) {
            let message = "Kyverno refuses this policy, since it cannot check its permissions on a target unless `apiVersion` and `kind` are plain names";
            diagnostics.invalid(field.span(), message);
        }
    }
}

/// Kyverno checks no rule that has `foreach`, and no target whose kind is a variable.
fn checked_targets(spec: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let blocks = spec.list("rules").filter_map(|rule| rule.get("mutate"));
    let targets = blocks.filter(|mutate| given(*mutate, "foreach").is_none()).flat_map(|mutate| mutate.list("targets"));
    targets.filter(|target| scan::variables(target.str("kind")).is_empty())
}
