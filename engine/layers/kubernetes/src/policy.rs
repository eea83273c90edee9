//! A mutating or a validating policy, read and compiled.

use mutalab_admission::Run;
use mutalab_cel::{Declarations, Environment, Variables};
use mutalab_dialect::{
    Wanted,
    cel_policy::{
        AUDIT_ANNOTATIONS, CONSTRAINTS, Conditions, Constraints, EXPRESSION, EmptyName, Mutation, NAMED_EXPRESSIONS,
        PatchType, Stop, VALIDATIONS, Validations, checked_spec,
    },
};
use mutalab_kube::{AdmissionRequest, Cluster, Manifest};
use mutalab_model::{
    report::{Diagnostics, Fix},
    scenario::Operation,
    span::Span,
};
use mutalab_yaml::{
    Node,
    shape::{Field, Shape, optional, required},
};
use serde_json::Value;

use super::{GROUP, binding::Binding, params::ParamKind, refusals, role::Role};

const PARAM_KIND: Field =
    optional("paramKind", &Shape::Struct(&[required("apiVersion", &Shape::String), required("kind", &Shape::String)]));
const MATCH_CONSTRAINTS: Field = required("matchConstraints", &CONSTRAINTS);
const MATCH_CONDITIONS: Field = optional("matchConditions", &NAMED_EXPRESSIONS);
const VARIABLES: Field = optional("variables", &NAMED_EXPRESSIONS);
const FAILURE_POLICY: Field = optional("failurePolicy", &Shape::OneOf(&["Fail", "Ignore"]));

static VALIDATING: Shape = Shape::Struct(&[
    PARAM_KIND,
    MATCH_CONSTRAINTS,
    MATCH_CONDITIONS,
    VARIABLES,
    optional("validations", &VALIDATIONS),
    optional("auditAnnotations", &AUDIT_ANNOTATIONS),
    FAILURE_POLICY,
]);

static MUTATING: Shape = Shape::Struct(&[
    PARAM_KIND,
    MATCH_CONSTRAINTS,
    MATCH_CONDITIONS,
    VARIABLES,
    required(
        "mutations",
        &Shape::List(&Shape::Struct(&[
            required("patchType", &Shape::OneOf(&["ApplyConfiguration", "JSONPatch"])),
            optional("applyConfiguration", &EXPRESSION),
            optional("jsonPatch", &EXPRESSION),
        ])),
    ),
    FAILURE_POLICY,
    // The server requires `reinvocationPolicy`. `Policy::read` reports its absence, so that the diagnostic can offer a
    // fix.
    optional("reinvocationPolicy", &Shape::OneOf(&["Never", "IfNeeded"])),
]);

pub fn shape(role: Role) -> &'static Shape {
    if role == Role::Mutating { &MUTATING } else { &VALIDATING }
}

pub struct Policy {
    role: Role,
    pub name: String,
    pub span: Span,
    pub constraints: Constraints,
    pub conditions: Conditions,
    environment: Environment,
    variables: Variables,
    pub mutations: Vec<Mutation>,
    pub validations: Validations,
    pub param_kind: Option<ParamKind>,
    pub ignores_errors: bool,
    pub is_reinvoked: bool,
    pub bindings: Vec<Binding>,
    pub wanted: Option<Wanted>,
}

impl Policy {
    pub fn compile(role: Role, document: Node<'_>, cluster: &Cluster, diagnostics: &mut Diagnostics) -> Option<Self> {
        let spec = checked_spec(document, role.versions(), shape(role), diagnostics)?;
        diagnostics.accept(|diagnostics| Self::read(role, document, spec, cluster, diagnostics))
    }

    fn read(role: Role, document: Node<'_>, spec: Node<'_>, cluster: &Cluster, diagnostics: &mut Diagnostics) -> Self {
        let is_mutating = role == Role::Mutating;
        if is_mutating && spec.get("reinvocationPolicy").is_none() {
            let fix = Fix::new("Set it to `Never`", [spec.set_entry("reinvocationPolicy", &"Never".into())]);
            diagnostics.invalid(spec.key_span(), "`spec` needs `reinvocationPolicy`: `Never` or `IfNeeded`").offer(fix);
        }
        let constraints = Constraints::read(spec.get("matchConstraints"), diagnostics);
        refusals::check_constraints(role, &constraints, diagnostics);
        for (field, node, is_empty) in [
            ("resourceRules", spec.get("matchConstraints"), constraints.rules.is_empty()),
            ("mutations", spec.get("mutations"), is_mutating && spec.list("mutations").next().is_none()),
        ] {
            if is_empty {
                diagnostics.invalid(node.unwrap_or(spec).key_span(), format!("`{field}` needs at least one entry"));
            }
        }

        let param_kind = spec.get("paramKind").map(|node| ParamKind::read(node, cluster, diagnostics));
        let environment = Environment::server_of(cluster);
        let plain = Declarations { params: param_kind.is_some(), ..Declarations::new(environment) };
        let conditions = Conditions::for_server(spec.get("matchConditions"), plain, diagnostics);
        let mut variables = Variables::default();
        spec.list("variables").for_each(|variable| refusals::check_variable_name(variable, diagnostics));
        for (name, text) in Conditions::written(spec.get("variables")) {
            variables.define(name, text, plain, diagnostics);
        }
        let declarations = Declarations { variables: Some(&variables), patch_types: is_mutating, ..plain };
        let mutations = spec.list("mutations").zip(1..);
        let mutations =
            mutations.filter_map(|(node, number)| mutation(node, number, declarations, diagnostics)).collect();
        let validations =
            Validations::compile(spec.get("validations"), spec.get("auditAnnotations"), declarations, diagnostics);
        if !is_mutating {
            refusals::check_validations(spec, &validations, diagnostics);
        }

        let (name, span) = (document.value.name(), document.span());
        Self {
            role,
            name: name.to_owned(),
            span,
            wanted: constraints.wanted(cluster),
            constraints,
            conditions,
            environment,
            variables,
            mutations,
            validations,
            param_kind,
            ignores_errors: spec.str("failurePolicy") == "Ignore",
            is_reinvoked: spec.str("reinvocationPolicy") == "IfNeeded",
            bindings: Vec::new(),
        }
    }

    /// The variables and types that the policy's mutations or validations may name.
    pub fn declarations(&self) -> Declarations<'_> {
        let (variables, params) = (Some(&self.variables), self.param_kind.is_some());
        Declarations { environment: self.environment, variables, params, patch_types: self.role == Role::Mutating }
    }

    /// Stops the open step, and gives it a reason, unless the policy is bound and selects the request.
    pub fn select(&self, object: &Value, run: &mut Run<'_>) -> Result<(), Stop> {
        if self.bindings.is_empty() {
            return Err(Stop::skipped(self.span.start(), run, &|| format!("no {} names it", self.role.binding())));
        }
        self.constraints.select(object, EmptyName::Misses, run)?;
        let Some(why) = self.exemption(run.request) else { return Ok(()) };
        run.trace.because(None, || format!("did not match: the API server never runs these policies on {why}"));
        Err(Stop::Unmatched)
    }

    fn exemption(&self, request: &AdmissionRequest) -> Option<String> {
        let resource = &request.resource;
        let is_exempt = match resource.group.as_str() {
            GROUP => Role::of(&resource.kind).is_some(),
            _ => resource.is_review(),
        };
        if self.role == Role::Mutating && request.operation == Operation::Delete {
            Some("`DELETE`".to_owned())
        } else {
            is_exempt.then(|| format!("a {}", resource.kind))
        }
    }
}

fn mutation(
    node: Node<'_>,
    number: usize,
    declarations: Declarations<'_>,
    diagnostics: &mut Diagnostics,
) -> Option<Mutation> {
    let patch_type = PatchType::of(node)?;
    let (name, field) = (patch_type.name(), patch_type.field());
    for other in PatchType::ALL.into_iter().filter(|other| *other != patch_type) {
        if let Some(body) = node.get(other.field()) {
            diagnostics
                .invalid(body.key_span(), format!("`patchType: {name}` takes `{field}`, and not `{}`", other.field()));
            return None;
        }
    }
    let Some(text) = node.at(&[field, "expression"]).and_then(Node::text) else {
        diagnostics.invalid(node.key_span(), format!("`patchType: {name}` needs `{field}.expression`"));
        return None;
    };
    Mutation::compile((number, node.span(), patch_type), text, declarations, diagnostics)
}
