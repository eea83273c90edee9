//! Kyverno's MutatingPolicy and NamespacedMutatingPolicy.

mod autogen;
mod evaluate;
mod exception;
mod policy;
mod spec;
mod targets;
mod webhooks;

use std::sync::Arc;

use serde_json::Value;

use self::{exception::Exception, policy::Policy};
use super::{Dialect, Phase, Policies, Wanted, cel_policy};
use crate::{
    admission::{Denial, Run},
    kube::{Cluster, Manifest},
    report::{Diagnostics, Fix},
    span::Span,
    yaml::Node,
};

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

struct Kyverno {
    policies: Vec<Policy>,
    exceptions: Vec<Arc<Exception>>,
    /// The webhook calls for the cluster's policies, and those for the namespaced ones.
    calls: [Vec<webhooks::Call>; 2],
}

fn compile(documents: &[Node<'_>], cluster: &Cluster, diagnostics: &mut Diagnostics) -> Box<dyn Policies> {
    let documents = cel_policy::last_of_each_name(documents, cluster, diagnostics);
    let (exceptions, policies): (Vec<_>, Vec<_>) = documents.into_iter().partition(|it| it.value.kind() == EXCEPTION);
    let exceptions: Vec<_> =
        exceptions.into_iter().filter_map(|it| Exception::compile(it, &policies, diagnostics)).map(Arc::new).collect();
    exception::report_existing(&policies, cluster, diagnostics);
    let policies: Vec<_> =
        policies.into_iter().filter_map(|it| Policy::compile(it, &exceptions, cluster, diagnostics)).collect();
    let calls = [false, true].map(|namespaced| webhooks::calls(&policies, namespaced));
    Box::new(Kyverno { policies, exceptions, calls })
}

impl Policies for Kyverno {
    fn apply(&self, phase: Phase, object: &mut Value, run: &mut Run<'_>) -> Result<(), Denial> {
        let [cluster_calls, namespaced_calls] = &self.calls;
        match phase {
            Phase::Admission => {
                if self.policies.is_empty() {
                    self.exceptions.iter().for_each(|exception| exception.record_as_stray(run));
                }
                run.trigger = self.policies.iter().any(|policy| policy.mutates_existing).then(|| object.clone());
                return webhooks::admit(cluster_calls, &self.policies, object, run);
            }
            Phase::LateAdmission => return webhooks::admit(namespaced_calls, &self.policies, object, run),
            Phase::Reinvocation => webhooks::sight_missed_reinvocations(&self.policies, object, run),
            Phase::Background => targets::mutate_existing(&self.policies, object, run),
        }
        Ok(())
    }

    fn wanted(&self) -> Vec<Wanted> {
        self.policies.iter().filter_map(|policy| policy.wanted.clone()).collect()
    }

    fn limit_to_create(&self, span: Span) -> Option<Fix> {
        self.policies.iter().find(|policy| policy.span.contains(span))?.written.constraints.limit_to_create()
    }
}
