//! Kyverno's ClusterPolicy and Policy, and their exceptions.

mod anchors;
mod autogen;
mod background;
mod conditions;
mod effort;
mod ending;
mod exception;
mod matching;
mod mutation;
mod policy;
mod refusals;
mod rule;
mod shape;
mod targets;
mod variables;
mod webhook;

use exception::Exception;
use indexmap::IndexMap;
use policy::Policy;
use serde_json::Value;

use super::{Dialect, Phase, Policies, Wanted};
use crate::{
    admission::{Denial, Run},
    budget::Budget,
    kube::{Cluster, Manifest},
    report::{Diagnostics, Fix},
    span::Span,
    yaml::Node,
};

const GROUP: &str = "kyverno.io";
const EXCEPTION: &str = "PolicyException";

pub static DIALECT: Dialect = Dialect {
    name: "Kyverno",
    claims: |group, kind| group == GROUP && matches!(kind, "ClusterPolicy" | "Policy" | EXCEPTION),
    spec_shape: |_, kind| Some(if kind == EXCEPTION { &shape::EXCEPTION } else { &shape::SPEC_AS_READ }),
    compile,
};

struct Classic {
    /// In the order of their webhooks.
    policies: Vec<Policy>,
    exceptions: Vec<Exception>,
}

fn compile(documents: &[Node<'_>], cluster: &Cluster, diagnostics: &mut Diagnostics) -> Box<dyn Policies> {
    let (mut by_key, mut exceptions) = (IndexMap::new(), Exception::existing_in(cluster));
    let budget = Budget::default();
    for &document in documents {
        if !budget.affords(effort::of(document.value)) {
            let message = "by here, the policies are past the limit of work for their `$(…)` references, `apiCall` entries and exclusions";
            diagnostics.limit(document.key_span(), message);
            break;
        }
        if document.value.kind() == EXCEPTION {
            exceptions.extend(Exception::compile(document, diagnostics));
        } else if let Some(policy) = Policy::compile(document, cluster, diagnostics)
            && let Some(earlier) = by_key.insert(policy.key.clone(), policy)
        {
            let message = format!("a later policy is also named `{}`, and takes this one's place", earlier.name);
            diagnostics.warn(earlier.span.start(), message);
        }
    }
    let mut policies: Vec<Policy> = by_key.into_values().collect();
    policies.sort_by(|a, b| (a.webhook(), a.is_namespaced()).cmp(&(b.webhook(), b.is_namespaced())));
    Box::new(Classic { policies, exceptions })
}

/// Puts policies into the run's order. Kyverno's cache gives ClusterPolicies first, and each group in any order.
fn arranged<'a>(policies: impl Iterator<Item = &'a Policy>, run: &mut Run<'_>) -> Vec<&'a Policy> {
    let (mut namespaced, mut all): (Vec<_>, Vec<_>) = policies.partition(|policy| policy.is_namespaced());
    run.arrange(&mut all);
    run.arrange(&mut namespaced);
    all.append(&mut namespaced);
    all
}

impl Policies for Classic {
    fn apply(&self, phase: Phase, object: &mut Value, run: &mut Run<'_>) -> Result<(), Denial> {
        match phase {
            Phase::Admission => {
                for (index, group) in self.policies.chunk_by(|a, b| a.webhook() == b.webhook()).enumerate() {
                    if run.excess().is_err() {
                        break;
                    }
                    if index > 0 {
                        run.apply_defaults(object);
                    }
                    let policies = arranged(group.iter().filter(|it| it.mutates_requests || !it.has_targets()), run);
                    webhook::call(&policies, &self.exceptions, object, run)?;
                }
            }
            Phase::Background => {
                for policy in arranged(self.policies.iter().filter(|policy| policy.has_targets()), run) {
                    background::mutate_existing(policy, &self.exceptions, object, run);
                }
            }
            Phase::LateAdmission | Phase::Reinvocation => {}
        }
        Ok(())
    }

    fn wanted(&self) -> Vec<Wanted> {
        self.policies.iter().flat_map(Policy::wanted).collect()
    }

    fn limit_to_create(&self, span: Span) -> Option<Fix> {
        let mut rules = self.policies.iter().flat_map(|policy| &policy.rules);
        rules.find(|rule| (rule.span.line..=rule.span.end_line).contains(&span.line))?.limit_to_create()
    }
}
