//! Kyverno's MutatingPolicy and ValidatingPolicy, their namespaced twins, and their exceptions.

pub mod autogen;
mod call;
mod evaluate;
mod exception;
mod policy;
mod reach;
mod spec;
mod targets;
mod validating;
mod webhooks;

use std::sync::Arc;

use mutalab_admission::{Run, Trigger, Validator, Webhook};
use mutalab_dialect::{Dialect, Policies, Wanted, cel_policy};
use mutalab_kube::{Cluster, Manifest};
use mutalab_model::{
    report::{Diagnostics, Fix},
    span::Span,
};
use mutalab_yaml::Node;
use serde_json::Value;

pub use self::policy::{Policy, Variant};
use self::{exception::Exception, validating::ValidatingPolicies};

const NAMESPACED: &str = "Namespaced";
const EXCEPTION: &str = "PolicyException";
const VERSIONS: [&str; 3] = ["v1alpha1", "v1beta1", "v1"];

/// What the policies of a kind do. Each family has a kind for the cluster, and one that begins with `Namespaced`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Family {
    Mutating,
    Validating,
    /// Only the matching of an ImageValidatingPolicy is simulated.
    ImageValidating,
}

impl Family {
    fn of(kind: &str) -> Option<Self> {
        match kind.strip_prefix(NAMESPACED).unwrap_or(kind) {
            "MutatingPolicy" => Some(Self::Mutating),
            "ValidatingPolicy" => Some(Self::Validating),
            "ImageValidatingPolicy" => Some(Self::ImageValidating),
            _ => None,
        }
    }
}

/// The versions that a kind of policy is served in.
fn versions_of(kind: &str) -> &'static [&'static str] {
    VERSIONS.get(usize::from(kind.starts_with(NAMESPACED))..).unwrap_or_default()
}

pub static DIALECT: Dialect = Dialect {
    name: "Kyverno CEL",
    claims: |group, kind| group == "policies.kyverno.io" && (kind == EXCEPTION || Family::of(kind).is_some()),
    spec_shape: |_, kind| match Family::of(kind) {
        Some(Family::Mutating) => Some(&spec::POLICY),
        Some(Family::Validating) => Some(&spec::VALIDATING_POLICY),
        Some(Family::ImageValidating) => None,
        None => Some(&spec::EXCEPTION),
    },
    compile,
};

struct CelPolicies {
    policies: Vec<Arc<Policy>>,
    webhooks: Vec<webhooks::CelWebhook>,
    validating: ValidatingPolicies,
}

fn compile(documents: &[Node<'_>], cluster: &Cluster, diagnostics: &mut Diagnostics) -> Box<dyn Policies> {
    let documents = cel_policy::last_of_each_name(documents, cluster, diagnostics);
    let (exceptions, policies): (Vec<_>, Vec<_>) = documents.into_iter().partition(|it| it.value.kind() == EXCEPTION);
    let exceptions: Vec<_> =
        exceptions.into_iter().filter_map(|it| Exception::compile(it, &policies, diagnostics)).map(Arc::new).collect();
    let all_exceptions = [exceptions.clone(), Exception::existing_in(cluster, diagnostics)].concat();
    let (mutating, others): (Vec<_>, Vec<_>) =
        policies.into_iter().partition(|it| Family::of(it.value.kind()) == Some(Family::Mutating));
    let compile = |document| Policy::compile(document, &all_exceptions, cluster, diagnostics).map(Arc::new);
    let policies: Vec<_> = mutating.into_iter().filter_map(compile).collect();
    let validating = ValidatingPolicies::compile(&others, &all_exceptions, cluster, diagnostics);
    let strays = if others.is_empty() { exceptions.as_slice() } else { &[] };
    Box::new(CelPolicies { webhooks: webhooks::all(&policies, strays, &cluster.profile), policies, validating })
}

impl Policies for CelPolicies {
    fn webhooks(&self) -> Vec<&dyn Webhook> {
        self.webhooks.iter().map(|hook| hook as &dyn Webhook).collect()
    }

    fn validators(&self) -> Vec<&dyn Validator> {
        Vec::from_iter(self.validating.policies().next().map(|_| &self.validating as &dyn Validator))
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
        let policies = self.policies.iter().map(Arc::as_ref).chain(self.validating.policies());
        policies.filter_map(|policy| policy.wanted.clone()).collect()
    }

    fn limit_to_create(&self, span: Span) -> Option<Fix> {
        self.policies.iter().find(|policy| policy.span.contains(span))?.written.constraints.limit_to_create()
    }
}
