//! Kubernetes' own admission policies, mutating and validating, and the validating webhooks that it is told of.

mod availability;
mod binding;
mod dispatch;
mod params;
mod policy;
mod refusals;
mod role;
mod validating;
mod webhook;

use std::collections::{HashMap, HashSet};

use mutalab_admission::{Denial, Dispatcher, NativePolicies, Run, Validator};
use mutalab_dialect::{Dialect, Policies, Wanted, cel_policy};
use mutalab_kube::{Cluster, Manifest, profile::Engine};
use mutalab_model::{
    report::{Diagnostics, Fix},
    span::Span,
};
use mutalab_yaml::Node;
use serde_json::Value;

use self::{binding::Binding, policy::Policy, role::Role, webhook::Webhook};

const GROUP: &str = "admissionregistration.k8s.io";

pub static DIALECT: Dialect = Dialect {
    name: "Kubernetes",
    claims: |group, kind| group == GROUP && (Role::of(kind).is_some() || kind == webhook::CONFIGURATION),
    spec_shape: |_, kind| {
        Role::of(kind).map(|role| if kind == role.policy() { policy::shape(role) } else { binding::shape(role) })
    },
    compile,
};

struct Native {
    mutating: Bound,
    validating: Bound,
    webhooks: Vec<Webhook>,
}

/// The policies of one role, each with its bindings.
struct Bound {
    policies: Vec<Policy>,
    /// The bindings whose policy is not among the documents.
    strays: Vec<Binding>,
}

fn compile(documents: &[Node<'_>], cluster: &Cluster, diagnostics: &mut Diagnostics) -> Box<dyn Policies> {
    let documents = cel_policy::last_of_each_name(documents, cluster, diagnostics);
    availability::check(&documents, cluster, diagnostics);
    let configurations = documents.iter().filter(|it| it.value.kind() == webhook::CONFIGURATION);
    Box::new(Native {
        mutating: Bound::compile(Role::Mutating, &documents, cluster, diagnostics),
        validating: Bound::compile(Role::Validating, &documents, cluster, diagnostics),
        webhooks: configurations.flat_map(|document| Webhook::all_of(*document, cluster, diagnostics)).collect(),
    })
}

impl Bound {
    fn compile(role: Role, documents: &[Node<'_>], cluster: &Cluster, diagnostics: &mut Diagnostics) -> Self {
        let of_kind = |kind: &'static str| documents.iter().copied().filter(move |it| it.value.kind() == kind);
        let mut policies: Vec<Policy> =
            of_kind(role.policy()).filter_map(|it| Policy::compile(role, it, cluster, diagnostics)).collect();
        let places: HashMap<_, _> = policies.iter().map(|policy| policy.name.clone()).zip(0..).collect();
        let written: HashSet<&str> = of_kind(role.policy()).map(|it| it.value.name()).collect();
        let mut strays = Vec::new();
        for (id, document) in of_kind(role.binding()).enumerate() {
            let Some(binding) = Binding::compile(role, id, document, diagnostics) else { continue };
            match places.get(&binding.policy).and_then(|&place: &usize| policies.get_mut(place)) {
                Some(policy) => policy.bindings.push(binding),
                None if written.contains(binding.policy.as_str()) => {}
                None => {
                    let (kind, name) = (role.policy(), &binding.policy);
                    let message = format!("there is no {kind} `{name}` here, so this binding does nothing");
                    diagnostics.warn(binding.policy_span, message);
                    strays.push(binding);
                }
            }
        }
        let bound: HashSet<&str> =
            of_kind(role.binding()).filter_map(|it| Some(it.get("spec")?.str("policyName"))).collect();
        for document in of_kind(role.policy()).filter(|it| !bound.contains(it.value.name())) {
            binding::report_missing(role, document, diagnostics);
        }
        Self { policies, strays }
    }

    fn is_empty(&self) -> bool {
        self.policies.is_empty() && self.strays.is_empty()
    }

    fn record_strays(&self, run: &mut Run<'_>) {
        self.strays.iter().for_each(|binding| binding.record_as_stray(run));
    }
}

impl NativePolicies for Native {
    fn admit(&self, object: &mut Value, server: &mut dyn Dispatcher, run: &mut Run<'_>) -> Result<(), Denial> {
        self.mutating.record_strays(run);
        dispatch::run(&self.mutating.policies, object, server, run)
    }
}

impl Validator for Native {
    fn engine(&self) -> Option<Engine> {
        None
    }

    fn validate(&self, object: &Value, run: &mut Run<'_>) {
        if !self.validating.is_empty() {
            self.validating.record_strays(run);
            validating::run(&self.validating.policies, object, run);
        }
        self.webhooks.iter().for_each(|webhook| webhook.record(object, run));
    }
}

impl Policies for Native {
    fn native(&self) -> Option<&dyn NativePolicies> {
        (!self.mutating.is_empty()).then_some(self)
    }

    fn validators(&self) -> Vec<&dyn Validator> {
        if self.validating.is_empty() && self.webhooks.is_empty() { Vec::new() } else { vec![self] }
    }

    fn wanted(&self) -> Vec<Wanted> {
        let narrowed = |policy: &Policy| {
            let wanted = policy.wanted.clone()?;
            Some(policy.bindings.first().into_iter().fold(wanted, |wanted, binding| binding.narrow(wanted)))
        };
        self.mutating.policies.iter().chain(&self.validating.policies).filter_map(narrowed).collect()
    }

    fn limit_to_create(&self, span: Span) -> Option<Fix> {
        self.mutating.policies.iter().find(|policy| policy.span.contains(span))?.constraints.limit_to_create()
    }
}
