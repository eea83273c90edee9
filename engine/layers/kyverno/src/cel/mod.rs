//! Kyverno's MutatingPolicy and NamespacedMutatingPolicy.

mod autogen;
mod call;
mod evaluate;
mod exception;
mod policy;
mod spec;
mod targets;
mod webhooks;

use std::sync::Arc;

use mutalab_admission::{Run, Trigger, Webhook};
use mutalab_dialect::{Dialect, Policies, Wanted, cel_policy};
use mutalab_kube::{Cluster, Manifest};
use mutalab_model::{
    report::{Diagnostics, Fix},
    span::Span,
};
use mutalab_yaml::Node;
use serde_json::Value;

use self::{exception::Exception, policy::Policy};

const CLUSTER_POLICY: &str = "MutatingPolicy";
const NAMESPACED_POLICY: &str = "NamespacedMutatingPolicy";
const EXCEPTION: &str = "PolicyException";
const VERSIONS: [&str; 3] = ["v1alpha1", "v1beta1", "v1"];

pub static DIALECT: Dialect = Dialect {
    name: "Kyverno CEL",
    claims: |group, kind| {
        group == "policies.kyverno.io" && matches!(kind, CLUSTER_POLICY | NAMESPACED_POLICY | EXCEPTION)
    },
    spec_shape: |_, kind| Some(if kind == EXCEPTION { &spec::EXCEPTION } else { &spec::POLICY }),
    compile,
};

struct CelPolicies {
    policies: Vec<Arc<Policy>>,
    webhooks: Vec<webhooks::CelWebhook>,
}

fn compile(documents: &[Node<'_>], cluster: &Cluster, diagnostics: &mut Diagnostics) -> Box<dyn Policies> {
    let documents = cel_policy::last_of_each_name(documents, cluster, diagnostics);
    let (exceptions, policies): (Vec<_>, Vec<_>) = documents.into_iter().partition(|it| it.value.kind() == EXCEPTION);
    let exceptions: Vec<_> =
        exceptions.into_iter().filter_map(|it| Exception::compile(it, &policies, diagnostics)).map(Arc::new).collect();
    let all_exceptions = [exceptions.clone(), Exception::existing_in(cluster, diagnostics)].concat();
    let compile = |document| Policy::compile(document, &all_exceptions, cluster, diagnostics).map(Arc::new);
    let policies: Vec<_> = policies.into_iter().filter_map(compile).collect();
    Box::new(CelPolicies { webhooks: webhooks::all(&policies, &exceptions, &cluster.profile), policies })
}

impl Policies for CelPolicies {
    fn webhooks(&self) -> Vec<&dyn Webhook> {
        self.webhooks.iter().map(|hook| hook as &dyn Webhook).collect()
    }

    fn review(&self, object: &Value, run: &mut Run<'_>) {
        call::sight_missed_reinvocations(&self.policies, object, run);
    }

    fn has_targets(&self) -> bool {
        self.policies.iter().any(|policy| policy.mutates_existing)
    }

    fn mutate_existing(&self, trigger: Trigger<'_>, run: &mut Run<'_>) {
        targets::mutate_existing(&self.policies, trigger, run);
    }

    fn wanted(&self) -> Vec<Wanted> {
        self.policies.iter().filter_map(|policy| policy.wanted.clone()).collect()
    }

    fn limit_to_create(&self, span: Span) -> Option<Fix> {
        self.policies.iter().find(|policy| policy.span.contains(span))?.written.constraints.limit_to_create()
    }
}
