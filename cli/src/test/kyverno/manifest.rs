//! Follows `cmd/cli/kubectl-kyverno/apis/v1alpha1/test.go` and `test_result.go` of Kyverno 1.19.0, for the fields of a
//! `kyverno-test.yaml` that bear on mutation and validation.

use std::path::PathBuf;

use mutalab_engine::scenario::Operation;
use mutalab_kube::Manifest;
use mutalab_model::json::Lookup;
use serde::{Deserialize, de::IgnoredAny};
use serde_json::Value;

use super::fixture::PolicyText;

const CEL_KINDS: [&str; 3] = ["MutatingPolicy", "NamespacedMutatingPolicy", "MutatingAdmissionPolicy"];
const VALIDATING_KINDS: [&str; 3] = ["ValidatingPolicy", "NamespacedValidatingPolicy", "ValidatingAdmissionPolicy"];

/// What a result is about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    Mutation,
    Validation,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct TestFile {
    pub policies: Vec<PathBuf>,
    pub exceptions: Vec<PathBuf>,
    pub resources: Vec<PathBuf>,
    pub target_resources: Vec<PathBuf>,
    pub param_resources: Vec<PathBuf>,
    pub cluster_resources: Vec<PathBuf>,
    pub variables: Option<PathBuf>,
    pub values: Value,
    #[serde(alias = "userInfo")]
    pub userinfo: Option<PathBuf>,
    pub context: Option<PathBuf>,
    pub api_call_responses: Vec<Value>,
    pub global_context_entries: Vec<Value>,
    pub results: Vec<Expected>,
    pub checks: Vec<IgnoredAny>,
    json_payload: Option<IgnoredAny>,
    json_payloads: Vec<IgnoredAny>,
    http_payloads: Vec<IgnoredAny>,
    envoy_payloads: Vec<IgnoredAny>,
}

impl TestFile {
    /// Whether the policies are tried on payloads alone, which no API server would send them.
    pub fn has_only_payloads(&self) -> bool {
        let lists = [&self.json_payloads, &self.http_payloads, &self.envoy_payloads];
        self.resources.is_empty() && (self.json_payload.is_some() || lists.iter().any(|list| !list.is_empty()))
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Expected {
    policy: String,
    pub rule: String,
    kind: String,
    /// Older files have `status`, `resource`, `namespace` and `patchedResource`.
    #[serde(alias = "status")]
    pub result: String,
    resources: Vec<String>,
    resource: Option<String>,
    namespace: Option<String>,
    resource_specs: Vec<Value>,
    #[serde(alias = "patchedResource")]
    pub patched_resources: Option<PathBuf>,
    pub operation: Option<Operation>,
}

impl Expected {
    pub fn label(&self) -> String {
        if self.rule.is_empty() { self.policy.clone() } else { format!("{} › {}", self.policy, self.rule) }
    }

    pub fn policy_name(&self) -> &str {
        self.policy.rsplit('/').next().unwrap_or_default()
    }

    /// The objects that the result names, each as `NAME` or `NAMESPACE/NAME`.
    pub fn names(&self) -> Vec<String> {
        let qualified = |namespace: &str, name: &str| format!("{namespace}/{name}").trim_start_matches('/').to_owned();
        let single = self.resource.iter().map(|name| qualified(self.namespace.as_deref().unwrap_or_default(), name));
        let specs =
            self.resource_specs.iter().map(|spec| qualified(spec.str_at(&["namespace"]), spec.str_at(&["name"])));
        self.resources.iter().cloned().chain(single).chain(specs).collect()
    }

    /// The objects that this result is about. Where a name fits several, the result's kind and the
    /// policy's namespace decide.
    pub fn meant<'a>(&self, objects: &[&'a Value]) -> Vec<&'a Value> {
        let (kind, namespace) = (self.kind.rsplit('/').next(), self.policy.split_once('/').map(|(first, _)| first));
        let fit = |object: &Value| (Some(object.kind()) == kind, Some(namespace_of(object)) == namespace);
        let best = |mut candidates: Vec<&'a Value>| {
            let best = candidates.iter().map(|object| fit(object)).max();
            candidates.retain(|object| Some(fit(object)) == best);
            candidates
        };
        let named = |name: &String| best(objects.iter().copied().filter(|object| is_named(object, name)).collect());
        let names = self.names();
        if names.is_empty() { best(objects.to_vec()) } else { names.iter().flat_map(named).collect() }
    }

    pub fn is_policy(&self, policy: &Value) -> bool {
        (is_mutating_kind(policy) || VALIDATING_KINDS.contains(&policy.kind())) && policy.name() == self.policy_name()
    }

    /// Whether a rule, written or generated, is the one that this result is about.
    pub fn is_rule(&self, name: &str) -> bool {
        self.rule.is_empty() || written_name(name) == written_name(&self.rule)
    }

    /// What the result is about, if that is run. A result whose policy does not exist counts as being about a mutation,
    /// so that a misspelt name fails.
    pub fn topic(&self, policies: &[PolicyText]) -> Option<Topic> {
        let mut named =
            policies.iter().flat_map(|text| &text.values).filter(|it| it.name() == self.policy_name()).peekable();
        if self.patched_resources.is_some() || named.peek().is_none() {
            return Some(Topic::Mutation);
        }
        named.find_map(|policy| self.topic_in(policy))
    }

    /// What the named rule does; if the policy has no such rule, what any does.
    pub fn topic_in(&self, policy: &Value) -> Option<Topic> {
        let rules = policy.list_at(&["spec", "rules"]);
        let is_known = rules.iter().any(|rule| self.is_rule(rule.str_at(&["name"])));
        let meant = || rules.iter().filter(|rule| !is_known || self.is_rule(rule.str_at(&["name"])));
        let topics = [(Topic::Mutation, CEL_KINDS, "mutate"), (Topic::Validation, VALIDATING_KINDS, "validate")];
        let has = |kinds: &[&str], action| kinds.contains(&policy.kind()) || meant().any(|it| it.get(action).is_some());
        topics.into_iter().find(|(_, kinds, action)| has(kinds, *action)).map(|(topic, ..)| topic)
    }
}

pub fn is_mutating_kind(policy: &Value) -> bool {
    has_rules(policy) || CEL_KINDS.contains(&policy.kind())
}

pub fn has_rules(policy: &Value) -> bool {
    matches!(policy.kind(), "ClusterPolicy" | "Policy")
}

fn written_name(rule: &str) -> &str {
    rule.strip_prefix("autogen-cronjob-").or_else(|| rule.strip_prefix("autogen-")).unwrap_or(rule)
}

pub fn is_named(object: &Value, name: &str) -> bool {
    match name.split_once('/') {
        Some((namespace, name)) => namespace_of(object) == namespace && object.name() == name,
        None => object.name() == name,
    }
}

pub fn is_same_object(a: &Value, b: &Value) -> bool {
    (a.kind(), namespace_of(a), a.name()) == (b.kind(), namespace_of(b), b.name())
}

fn namespace_of(object: &Value) -> &str {
    if object.namespace().is_empty() { "default" } else { object.namespace() }
}
