//! Follows `pkg/policycache/cache.go` and `pkg/engine/api/engineresponse.go` of Kyverno 1.19.0.
//!
//! Kyverno decides twice whether a rule is enforced, and reads the overrides differently each time: first to pick the
//! rules that the request waits for, and then to see whether a failure among them denies it.

use mutalab_admission::Run;
use mutalab_go::wildcard;
use mutalab_kube::Manifest;
use mutalab_model::scenario::Operation;
use mutalab_yaml::Node;
use serde_json::Value;

use crate::classic::matching::WildSelector;

/// The failure action of a rule or a policy, with its overrides. Each action is `true` for `Enforce`.
pub struct Enforcement {
    action: Option<bool>,
    overrides: Vec<Override>,
}

struct Override {
    action: bool,
    namespaces: Vec<String>,
    selector: Option<WildSelector>,
}

impl Override {
    fn lists(&self, namespace: &str, run: &Run<'_>) -> bool {
        self.namespaces.iter().any(|pattern| wildcard::matches_within(&run.outside.fuel, pattern, namespace))
    }

    /// Whether the selector, if there is one, selects the Namespace. For an empty name it sees no labels.
    fn selects(&self, namespace: &str, run: &Run<'_>) -> Option<bool> {
        let selector = self.selector.as_ref()?;
        let namespace = if namespace.is_empty() { Value::Null } else { run.outside.namespace(namespace) };
        Some(selector.matches(namespace.labels(), &run.outside.fuel))
    }
}

impl Enforcement {
    /// Reads the action in `field`, and the overrides beside it.
    pub fn read(owner: Node<'_>, field: &str) -> Self {
        let enforces = |action: &str| action.eq_ignore_ascii_case("enforce");
        let read_override = |node: Node<'_>| Override {
            action: enforces(node.str("action")),
            namespaces: node.strings("namespaces"),
            selector: node.get("namespaceSelector").map(|selector| WildSelector::parse(selector.value)),
        };
        Self {
            action: owner.get(field).and_then(Node::as_str).map(enforces),
            overrides: owner.list(&format!("{field}Overrides")).map(read_override).collect(),
        }
    }

    pub fn is_enforcing_without_overrides(&self, policy: &Self) -> bool {
        self.action.or(policy.action).unwrap_or(false)
    }

    /// Whether the request waits for the rule. Here an override needs its `namespaces` or its selector to match, and the
    /// policy's overrides outweigh the rule's action.
    pub fn is_awaited(&self, policy: &Self, run: &Run<'_>) -> bool {
        let (request, name) = (run.request, run.request.namespace.as_str());
        let exists = !name.is_empty() && (request.kind.kind != "Namespace" || request.operation != Operation::Create);
        let applies = |it: &&Override| {
            (it.namespaces.is_empty() && it.selector.is_none())
                || (exists && (it.lists(name, run) || it.selects(name, run) == Some(true)))
        };
        let overrides = if self.overrides.is_empty() { &policy.overrides } else { &self.overrides };
        overrides.iter().find(applies).map_or_else(|| self.is_enforcing_without_overrides(policy), |it| it.action)
    }

    /// Whether a failure of an awaited rule denies the request. Here an override needs both its `namespaces` and its
    /// selector to match, and the rule's action outweighs the policy's overrides.
    pub fn denies(&self, policy: &Self, object: &Value, run: &Run<'_>) -> bool {
        let name = object.namespace();
        let applies =
            |it: &&Override| (it.namespaces.is_empty() || it.lists(name, run)) && it.selects(name, run) != Some(false);
        let action = |level: &Self| level.overrides.iter().find(applies).map(|it| it.action).or(level.action);
        action(self).or_else(|| action(policy)).unwrap_or(false)
    }
}
