//! Follows `charts/gatekeeper` of Gatekeeper 3.23.
//!
//! Describes the mutation webhook as Gatekeeper's Helm chart registers it.

use super::Selectors;
use crate::selector::Selector;

const NAMESPACES: &str = "!admission.gatekeeper.sh/ignore,kubernetes.io/metadata.name notin (gatekeeper-system)";

const SUB_RESOURCES: [(&str, &[&str]); 7] = [
    ("pods", &["ephemeralcontainers", "exec", "log", "eviction", "portforward", "proxy", "attach", "binding"]),
    ("deployments", &["scale"]),
    ("replicasets", &["scale"]),
    ("statefulsets", &["scale"]),
    ("replicationcontrollers", &["scale"]),
    ("services", &["proxy", "status"]),
    ("nodes", &["proxy"]),
];

/// The requests that Gatekeeper's webhook is sent. The default value stands for the engine alone, which gets every
/// request.
#[derive(Debug, Default)]
pub struct Gatekeeper {
    pub selectors: Selectors,
    /// The subresources that the webhook is registered for, by plural. `None` stands for all subresources.
    sub_resources: Option<&'static [(&'static str, &'static [&'static str])]>,
}

impl Gatekeeper {
    pub(crate) fn installed() -> Self {
        let namespaces = Selector::parse_query(NAMESPACES).unwrap_or_default();
        Self { selectors: Selectors { namespaces, ..Selectors::default() }, sub_resources: Some(&SUB_RESOURCES) }
    }

    pub fn covers(&self, plural: &str, sub_resource: &str) -> bool {
        let lists = |(parent, names): &(&str, &[&str])| *parent == plural && names.contains(&sub_resource);
        sub_resource.is_empty() || self.sub_resources.is_none_or(|listed| listed.iter().any(lists))
    }
}
