//! Kubernetes' MutatingAdmissionPolicy.

mod binding;
mod dispatch;
mod params;
mod policy;
mod refusals;

use std::collections::{HashMap, HashSet};

use mutalab_admission::{Denial, Dispatcher, NativePolicies, Run};
use mutalab_dialect::{Dialect, Policies, Wanted, cel_policy};
use mutalab_kube::{Cluster, Manifest};
use mutalab_model::{
    report::{Diagnostics, Fix},
    span::Span,
};
use mutalab_yaml::Node;
use serde_json::Value;

use self::{binding::Binding, policy::Policy};

const GROUP: &str = "admissionregistration.k8s.io";
const VERSIONS: [&str; 3] = ["v1alpha1", "v1beta1", "v1"];
const POLICY: &str = "MutatingAdmissionPolicy";
const BINDING: &str = "MutatingAdmissionPolicyBinding";

pub static DIALECT: Dialect = Dialect {
    name: "Kubernetes",
    claims: |group, kind| group == GROUP && matches!(kind, POLICY | BINDING),
    spec_shape: |_, kind| Some(if kind == POLICY { &policy::SPEC } else { &binding::SPEC }),
    compile,
};

struct Native {
    policies: Vec<Policy>,
    /// The bindings whose policy is not among the documents.
    strays: Vec<Binding>,
}

fn compile(documents: &[Node<'_>], cluster: &Cluster, diagnostics: &mut Diagnostics) -> Box<dyn Policies> {
    let documents = cel_policy::last_of_each_name(documents, cluster, diagnostics);
    let of_kind = |kind: &'static str| documents.iter().copied().filter(move |it| it.value.kind() == kind);
    let mut policies: Vec<Policy> =
        of_kind(POLICY).filter_map(|it| Policy::compile(it, cluster, diagnostics)).collect();
    let places: HashMap<_, _> = policies.iter().map(|policy| policy.name.clone()).zip(0..).collect();
    let written: HashSet<&str> = of_kind(POLICY).map(|it| it.value.name()).collect();
    let mut strays = Vec::new();
    for (id, document) in of_kind(BINDING).enumerate() {
        let Some(binding) = Binding::compile(id, document, diagnostics) else { continue };
        match places.get(&binding.policy).and_then(|&place: &usize| policies.get_mut(place)) {
            Some(policy) => policy.bindings.push(binding),
            None if written.contains(binding.policy.as_str()) => {}
            None => {
                let message = format!("there is no {POLICY} `{}` here, so this binding does nothing", binding.policy);
                diagnostics.warn(binding.policy_span, message);
                strays.push(binding);
            }
        }
    }
    let bound: HashSet<&str> = of_kind(BINDING).filter_map(|it| Some(it.get("spec")?.str("policyName"))).collect();
    for document in of_kind(POLICY).filter(|it| !bound.contains(it.value.name())) {
        binding::report_missing(document, diagnostics);
    }
    Box::new(Native { policies, strays })
}

impl NativePolicies for Native {
    fn admit(&self, object: &mut Value, server: &mut dyn Dispatcher, run: &mut Run<'_>) -> Result<(), Denial> {
        self.strays.iter().for_each(|binding| binding.record_as_stray(run));
        dispatch::run(&self.policies, object, server, run)
    }
}

impl Policies for Native {
    fn native(&self) -> Option<&dyn NativePolicies> {
        Some(self)
    }

    fn wanted(&self) -> Vec<Wanted> {
        let narrowed = |policy: &Policy| {
            let wanted = policy.wanted.clone()?;
            Some(policy.bindings.first().into_iter().fold(wanted, |wanted, binding| binding.narrow(wanted)))
        };
        self.policies.iter().filter_map(narrowed).collect()
    }

    fn limit_to_create(&self, span: Span) -> Option<Fix> {
        self.policies.iter().find(|policy| policy.span.contains(span))?.constraints.limit_to_create()
    }
}
