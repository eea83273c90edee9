//! A MutatingAdmissionPolicyBinding.

use mutalab_admission::Run;
use mutalab_dialect::{
    Wanted,
    cel_policy::{CONSTRAINTS, Constraints, Stop, checked_spec},
};
use mutalab_kube::{Manifest, schema::names, selector};
use mutalab_model::{
    report::{Diagnostics, Edit, Fix, Input, StepKind},
    span::Span,
};
use mutalab_yaml::{
    self as yaml, Node,
    shape::{Shape, optional, required},
};
use serde_json::json;

use super::{BINDING, VERSIONS, params::ParamRef, refusals};

pub static SPEC: Shape = Shape::Struct(&[
    required("policyName", &Shape::String),
    optional(
        "paramRef",
        &Shape::Struct(&[
            optional("name", &Shape::String),
            optional("namespace", &Shape::String),
            optional("selector", &selector::SHAPE),
            required("parameterNotFoundAction", &Shape::OneOf(&["Allow", "Deny"])),
        ]),
    ),
    optional("matchResources", &CONSTRAINTS),
]);

pub struct Binding {
    /// The binding's position among all bindings.
    pub id: usize,
    pub name: String,
    pub span: Span,
    pub policy: String,
    pub policy_span: Span,
    pub constraints: Constraints,
    pub param_ref: Option<ParamRef>,
}

impl Binding {
    pub fn compile(id: usize, document: Node<'_>, diagnostics: &mut Diagnostics) -> Option<Self> {
        let spec = checked_spec(document, &VERSIONS, &SPEC, diagnostics)?;
        let (policy, policy_span) = (spec.str("policyName"), spec.get("policyName")?.span());
        diagnostics.accept(|diagnostics| {
            if !names::is_dns_subdomain(policy) {
                diagnostics.invalid(policy_span, format!("`{policy}` cannot be the name of a policy"));
            }
            let constraints = Constraints::read(spec.get("matchResources"), diagnostics);
            refusals::check_constraints(&constraints, diagnostics);
            Self {
                id,
                name: document.value.name().to_owned(),
                span: document.span(),
                policy: policy.to_owned(),
                policy_span,
                constraints,
                param_ref: spec.get("paramRef").map(|node| ParamRef::read(node, diagnostics)),
            }
        })
    }

    /// Adds the labels that this binding selects by.
    pub fn narrow(&self, mut wanted: Wanted) -> Wanted {
        let Constraints { objects, namespaces, .. } = &self.constraints;
        wanted.labels.extend(objects.iter().flat_map(|(selector, _)| selector.sample_labels()));
        wanted.namespace_labels.extend(namespaces.iter().flat_map(|(selector, _)| selector.sample_labels()));
        wanted
    }

    pub fn record_as_stray(&self, run: &mut Run<'_>) {
        run.step(StepKind::Binding, &self.name, Some(self.span), |run| {
            (
                Stop::skipped(self.policy_span, run, &|| format!("there is no policy `{}` to bind", self.policy))
                    .status(),
                (),
            )
        });
    }
}

/// Warns of a policy that no binding names, and offers to add one.
pub fn report_missing(policy: Node<'_>, diagnostics: &mut Diagnostics) {
    let Some(name_node) = policy.at(&["metadata", "name"]) else { return };
    let name = policy.value.name();
    let spec = match policy.at(&["spec", "paramKind"]) {
        Some(_) => json!({"policyName": name, "paramRef": {"name": name, "parameterNotFoundAction": "Deny"}}),
        None => json!({"policyName": name}),
    };
    let binding =
        json!({"apiVersion": policy.value.api_version(), "kind": BINDING, "metadata": {"name": name}, "spec": spec});
    let fix = Fix::new("Add a binding", [Edit::Append { input: Input::Policies, text: yaml::to_yaml(&binding) }]);
    diagnostics.warn(name_node.span(), format!("`{name}` does nothing until a {BINDING} names it")).offer(fix);
}
