//! The binding of a mutating or a validating policy.

use mutalab_admission::{Action, Run};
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
    shape::{Field, Shape, optional, required},
};
use serde_json::json;

use super::{params::ParamRef, refusals, role::Role};

const POLICY_NAME: Field = required("policyName", &Shape::String);
const MATCH_RESOURCES: Field = optional("matchResources", &CONSTRAINTS);
const PARAM_REF: Field = optional("paramRef", &PARAM_REF_SHAPE);
static PARAM_REF_SHAPE: Shape = Shape::Struct(&[
    optional("name", &Shape::String),
    optional("namespace", &Shape::String),
    optional("selector", &selector::SHAPE),
    required("parameterNotFoundAction", &Shape::OneOf(&["Allow", "Deny"])),
]);

static MUTATING: Shape = Shape::Struct(&[POLICY_NAME, PARAM_REF, MATCH_RESOURCES]);
static VALIDATING: Shape = Shape::Struct(&[
    POLICY_NAME,
    PARAM_REF,
    MATCH_RESOURCES,
    required("validationActions", &Shape::List(&Shape::OneOf(&["Deny", "Warn", "Audit"]))),
]);

pub fn shape(role: Role) -> &'static Shape {
    if role == Role::Mutating { &MUTATING } else { &VALIDATING }
}

pub struct Binding {
    /// The binding's position among all bindings.
    pub id: usize,
    pub name: String,
    pub span: Span,
    pub policy: String,
    pub policy_span: Span,
    pub constraints: Constraints,
    pub param_ref: Option<ParamRef>,
    /// The strongest of a validating binding's `validationActions`.
    pub action: Action,
}

impl Binding {
    pub fn compile(role: Role, id: usize, document: Node<'_>, diagnostics: &mut Diagnostics) -> Option<Self> {
        let spec = checked_spec(document, role.versions(), shape(role), diagnostics)?;
        let (policy, policy_span) = (spec.str("policyName"), spec.get("policyName")?.span());
        diagnostics.accept(|diagnostics| {
            if !names::is_dns_subdomain(policy) {
                diagnostics.invalid(policy_span, format!("`{policy}` cannot be the name of a policy"));
            }
            let constraints = Constraints::read(spec.get("matchResources"), diagnostics);
            refusals::check_constraints(role, &constraints, diagnostics);
            Self {
                id,
                name: document.value.name().to_owned(),
                span: document.span(),
                policy: policy.to_owned(),
                policy_span,
                constraints,
                param_ref: spec.get("paramRef").map(|node| ParamRef::read(node, diagnostics)),
                action: spec.get("validationActions").map_or(Action::Deny, |list| strongest(list, diagnostics)),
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

fn strongest(list: Node<'_>, diagnostics: &mut Diagnostics) -> Action {
    let count = |name: &str| list.items().filter(|action| action.value == name).count();
    let problem = match ["Deny", "Warn", "Audit"].map(count) {
        [0, 0, 1] => return Action::Audit,
        [0, 1, 0 | 1] => return Action::Warn,
        [1, 0, 0 | 1] => return Action::Deny,
        [0, 0, 0] => "needs at least one entry",
        [deny, warn, _] if deny > 0 && warn > 0 => "cannot have both `Deny` and `Warn`",
        _ => "lists an action twice",
    };
    diagnostics.invalid(list.entry_span(), format!("`validationActions` {problem}"));
    Action::Deny
}

/// Warns of a policy that no binding names, and offers to add one.
pub fn report_missing(role: Role, policy: Node<'_>, diagnostics: &mut Diagnostics) {
    let Some(name_node) = policy.at(&["metadata", "name"]) else { return };
    let name = policy.value.name();
    let mut spec = match policy.at(&["spec", "paramKind"]) {
        Some(_) => json!({"policyName": name, "paramRef": {"name": name, "parameterNotFoundAction": "Deny"}}),
        None => json!({"policyName": name}),
    };
    if let Some(fields) = spec.as_object_mut().filter(|_| role == Role::Validating) {
        fields.insert("validationActions".to_owned(), json!(["Deny"]));
    }
    let kind = role.binding();
    let binding =
        json!({"apiVersion": policy.value.api_version(), "kind": kind, "metadata": {"name": name}, "spec": spec});
    let fix = Fix::new("Add a binding", [Edit::Append { input: Input::Policies, text: yaml::to_yaml(&binding) }]);
    diagnostics.warn(name_node.span(), format!("`{name}` does nothing until a {kind} names it")).offer(fix);
}
