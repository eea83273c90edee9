//! Kyverno's ClusterPolicy and Policy, and their exceptions.

mod anchors;
mod autogen;
mod background;
mod call;
mod conditions;
mod effort;
mod elements;
mod ending;
mod exception;
mod guard;
mod matching;
pub mod model;
mod mutation;
mod policy;
mod refusals;
mod rule;
mod shape;
mod shared;
mod targets;
mod validation;
mod validator;
mod variables;
mod webhook;

use std::sync::Arc;

pub use anchors::Anchor;
use exception::Exception;
use indexmap::IndexMap;
use mutalab_admission::{Run, Trigger, Validator, Webhook};
use mutalab_dialect::{Dialect, Policies, Wanted};
use mutalab_kube::{Cluster, Manifest};
use mutalab_model::{
    fuel::Fuel,
    report::{DiagnosticCode, Diagnostics, Fix, Input, Severity},
    sort::SharedSort,
    span::Span,
};
use mutalab_yaml::Node;
use policy::Policy;
use rule::Rule;
use shared::Shared;
pub use variables::scan;

const GROUP: &str = "kyverno.io";
const EXCEPTION: &str = "PolicyException";

pub static DIALECT: Dialect = Dialect {
    name: "Kyverno",
    claims: |group, kind| group == GROUP && matches!(kind, "ClusterPolicy" | "Policy" | EXCEPTION),
    spec_shape: |_, kind| Some(if kind == EXCEPTION { &shape::EXCEPTION } else { &shape::SPEC_AS_READ }),
    compile,
};

struct ClassicPolicies {
    policies: Vec<Arc<Policy>>,
    shared: Arc<Shared>,
    webhooks: Vec<webhook::ClassicWebhook>,
}

fn compile(documents: &[Node<'_>], cluster: &Cluster, diagnostics: &mut Diagnostics) -> Box<dyn Policies> {
    let (mut by_key, mut exceptions) = (IndexMap::new(), Exception::existing_in(cluster));
    let fuel = Fuel::default();
    for &document in documents {
        if !fuel.affords(effort::of(document.value)) {
            let message = "by here, the policies are past the limit of work for their `$(…)` references, `apiCall` entries and exclusions";
            diagnostics.limit(document.key_span(), message);
            break;
        }
        if document.value.kind() == EXCEPTION {
            exceptions.extend(Exception::compile(document, diagnostics));
        } else if let Some(policy) = Policy::compile(document, cluster, &fuel, diagnostics)
            && let Some(earlier) = by_key.insert(policy.key.clone(), policy)
        {
            let message = format!("a later policy is also named `{}`, and takes this one's place", earlier.name);
            diagnostics.warn(earlier.span.start(), message);
        }
    }
    if !by_key.is_empty() {
        note_deprecation(documents, diagnostics);
    }
    let mut policies: Vec<_> = by_key.into_values().map(Arc::new).collect();
    policies.shared_sort_by_key(|policy| policy.ignores_failure);
    let shared = Arc::new(Shared::new(exceptions, cluster, diagnostics));
    Box::new(ClassicPolicies { webhooks: webhook::all(&policies, &shared, &cluster.profile), policies, shared })
}

/// Kyverno warns of each such policy that it accepts. One note is enough, and a set that is only compared needs none.
fn note_deprecation(documents: &[Node<'_>], diagnostics: &mut Diagnostics) {
    let mut kinds = documents.iter().filter_map(|document| document.get("kind"));
    if let Some(kind) = kinds.find(|kind| kind.value != EXCEPTION).filter(|_| diagnostics.input() == Input::Policies) {
        let message = "ClusterPolicy and Policy are deprecated in Kyverno 1.19, in favour of its CEL policies";
        diagnostics.add(Severity::Note, DiagnosticCode::Deprecated, kind.span(), message);
    }
}

/// Puts policies into the run's order. Kyverno's cache gives ClusterPolicies first, and each group in any order.
fn arranged<'a>(policies: Vec<&'a Policy>, run: &mut Run<'_>) -> Vec<&'a Policy> {
    let (mut namespaced, mut all): (Vec<_>, Vec<_>) = policies.into_iter().partition(|policy| policy.is_namespaced());
    run.arrange(&mut all);
    run.arrange(&mut namespaced);
    all.append(&mut namespaced);
    all
}

impl ClassicPolicies {
    fn rule_at(&self, span: Span) -> Option<&Rule> {
        let mut rules = self.policies.iter().flat_map(|policy| &policy.rules);
        rules.find(|rule| (rule.span.line..=rule.span.end_line).contains(&span.line))
    }
}

impl Policies for ClassicPolicies {
    fn webhooks(&self) -> Vec<&dyn Webhook> {
        self.webhooks.iter().map(|hook| hook as &dyn Webhook).collect()
    }

    fn validators(&self) -> Vec<&dyn Validator> {
        Vec::from_iter(self.policies.iter().any(|policy| policy.validates()).then_some(self as &dyn Validator))
    }

    fn has_targets(&self) -> bool {
        self.policies.iter().any(|policy| policy.has_targets())
    }

    /// Kyverno queues this work from its validating webhook, which only an admitted request reaches.
    fn mutate_existing(&self, trigger: Trigger<'_>, run: &mut Run<'_>) {
        let policies = self.policies.iter().map(Arc::as_ref).filter(|_| trigger.is_admitted);
        for policy in arranged(policies.filter(|it| it.has_targets() && it.is_accepted(run)).collect(), run) {
            background::mutate_existing(policy, &self.shared, trigger, run);
        }
    }

    fn wanted(&self) -> Vec<Wanted> {
        self.policies.iter().flat_map(|policy| policy.wanted()).collect()
    }

    fn limit_to_create(&self, span: Span) -> Option<Fix> {
        self.rule_at(span)?.limit_to_create()
    }

    fn guard_against_repeat(&self, span: Span) -> Option<Fix> {
        self.rule_at(span)?.guard.clone()
    }
}
