//! A MutatingAdmissionPolicy, read and compiled.

use mutalab_cel::{Declarations, Environment, Variables};
use mutalab_dialect::{
    Wanted,
    cel_policy::{
        CONSTRAINTS, Conditions, Constraints, EXPRESSION, Mutation, NAMED_EXPRESSIONS, PatchType, checked_spec,
    },
};
use mutalab_kube::{Cluster, Manifest};
use mutalab_model::{
    report::{Diagnostics, Fix},
    span::Span,
};
use mutalab_yaml::{
    Node,
    shape::{Shape, optional, required},
};

use super::{VERSIONS, binding::Binding, params::ParamKind, refusals};

pub static SPEC: Shape = Shape::Struct(&[
    optional("paramKind", &Shape::Struct(&[required("apiVersion", &Shape::String), required("kind", &Shape::String)])),
    required("matchConstraints", &CONSTRAINTS),
    optional("matchConditions", &NAMED_EXPRESSIONS),
    optional("variables", &NAMED_EXPRESSIONS),
    required(
        "mutations",
        &Shape::List(&Shape::Struct(&[
            required("patchType", &Shape::OneOf(&["ApplyConfiguration", "JSONPatch"])),
            optional("applyConfiguration", &EXPRESSION),
            optional("jsonPatch", &EXPRESSION),
        ])),
    ),
    optional("failurePolicy", &Shape::OneOf(&["Fail", "Ignore"])),
    // The server requires `reinvocationPolicy`. `Policy::read` reports its absence, so that the diagnostic can offer a
    // fix.
    optional("reinvocationPolicy", &Shape::OneOf(&["Never", "IfNeeded"])),
]);

pub struct Policy {
    pub name: String,
    pub span: Span,
    pub constraints: Constraints,
    pub conditions: Conditions,
    variables: Variables,
    pub mutations: Vec<Mutation>,
    pub param_kind: Option<ParamKind>,
    pub ignores_errors: bool,
    pub is_reinvoked: bool,
    pub bindings: Vec<Binding>,
    pub wanted: Option<Wanted>,
}

impl Policy {
    pub fn compile(document: Node<'_>, cluster: &Cluster, diagnostics: &mut Diagnostics) -> Option<Self> {
        let spec = checked_spec(document, &VERSIONS, &SPEC, diagnostics)?;
        diagnostics.accept(|diagnostics| Self::read(document, spec, cluster, diagnostics))
    }

    fn read(document: Node<'_>, spec: Node<'_>, cluster: &Cluster, diagnostics: &mut Diagnostics) -> Self {
        if spec.get("reinvocationPolicy").is_none() {
            let fix = Fix::new("Set it to `Never`", [spec.set_entry("reinvocationPolicy", &"Never".into())]);
            diagnostics.invalid(spec.key_span(), "`spec` needs `reinvocationPolicy`: `Never` or `IfNeeded`").offer(fix);
        }
        let constraints = Constraints::read(spec.get("matchConstraints"), diagnostics);
        refusals::check_constraints(&constraints, diagnostics);
        for (field, node, is_empty) in [
            ("resourceRules", spec.get("matchConstraints"), constraints.rules.is_empty()),
            ("mutations", spec.get("mutations"), spec.list("mutations").next().is_none()),
        ] {
            if is_empty {
                diagnostics.invalid(node.unwrap_or(spec).key_span(), format!("`{field}` needs at least one entry"));
            }
        }

        let param_kind = spec.get("paramKind").map(|node| ParamKind::read(node, cluster, diagnostics));
        let plain = Declarations { params: param_kind.is_some(), ..Declarations::new(Environment::Kubernetes) };
        let conditions = Conditions::for_server(spec.get("matchConditions"), plain, diagnostics);
        let mut variables = Variables::default();
        spec.list("variables").for_each(|variable| refusals::check_variable_name(variable, diagnostics));
        for (name, text) in Conditions::written(spec.get("variables")) {
            variables.define(name, text, plain, diagnostics);
        }
        let declarations = Declarations { variables: Some(&variables), patch_types: true, ..plain };
        let mutations = spec.list("mutations").zip(1..);
        let mutations =
            mutations.filter_map(|(node, number)| mutation(node, number, declarations, diagnostics)).collect();

        let (name, span) = (document.value.name(), document.span());
        Self {
            name: name.to_owned(),
            span,
            wanted: constraints.wanted(cluster),
            constraints,
            conditions,
            variables,
            mutations,
            param_kind,
            ignores_errors: spec.str("failurePolicy") == "Ignore",
            is_reinvoked: spec.str("reinvocationPolicy") == "IfNeeded",
            bindings: Vec::new(),
        }
    }

    /// The variables and types that the policy's mutations may name.
    pub fn declarations(&self) -> Declarations<'_> {
        let (variables, params) = (Some(&self.variables), self.param_kind.is_some());
        Declarations { environment: Environment::Kubernetes, variables, params, patch_types: true }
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
