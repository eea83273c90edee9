//! Follows `pkg/cel/policies/mpol/compiler/compiler.go` and `pkg/cel/policies/mpol/validate.go` of Kyverno 1.19.0.
//!
//! This module reads and compiles a MutatingPolicy, and the parts that a ValidatingPolicy has in common with one.

use std::sync::Arc;

use mutalab_cel::{self as cel, Declarations, Environment, Expected, Program, Variables};
use mutalab_dialect::{
    Wanted,
    cel_policy::{Atomic, Conditions, Constraints, Mutation, PatchType, checked_spec},
};
use mutalab_kube::{Cluster, Manifest};
use mutalab_model::{
    report::{Diagnostic, Diagnostics, Fix, Input, Severity},
    span::Span,
};
use mutalab_yaml::{Node, Text};
use serde_json::{Value, json};

use super::{Family, NAMESPACED, autogen, exception::Exception, spec, targets::Targets, versions_of};

pub struct Policy {
    pub name: String,
    pub span: Span,
    /// The namespace of a namespaced policy.
    pub namespace: Option<String>,
    pub mutates: bool,
    variables: Variables,
    pub written: Variant,
    /// Autogen's copies for Pod controllers.
    pub generated: Vec<Variant>,
    /// Why autogen makes no copy of this Pod policy for some controller.
    pub autogen_obstacle: Option<&'static str>,
    pub exceptions: Vec<Arc<Exception>>,
    pub audit_annotations: Vec<Program>,
    pub atomic: Atomic,
    pub targets: Targets,
    pub mutates_existing: bool,
    /// Where `evaluation.admission` is turned off.
    pub admission_off: Option<Span>,
    pub skips_background_requests: bool,
    pub ignores_errors: bool,
    /// Where the policy asks for reinvocation.
    pub reinvocation: Option<Span>,
    pub has_own_webhook: bool,
    /// The `namespaceSelector` and the `objectSelector`, as written.
    pub written_selectors: [Option<Value>; 2],
    pub wanted: Option<Wanted>,
}

/// The parts of a policy that autogen makes anew.
pub struct Variant {
    pub constraints: Constraints,
    pub conditions: Conditions,
    /// The conditions compiled for the API server, if the server can evaluate them before it calls Kyverno.
    pub gate: Option<Conditions>,
    pub mutations: Vec<Arc<Mutation>>,
}

impl Policy {
    pub fn compile(
        document: Node<'_>,
        exceptions: &[Arc<Exception>],
        cluster: &Cluster,
        diagnostics: &mut Diagnostics,
    ) -> Option<Self> {
        let spec = checked_spec(document, versions_of(document.value.kind()), &spec::POLICY, diagnostics)?;
        let mut policy = diagnostics.accept(|it| Self::read(document, spec, &|text| text, cluster, it))?;
        policy.exceptions = exceptions.iter().filter(|it| it.names(document)).cloned().collect();
        (policy.generated, policy.autogen_obstacle) =
            diagnostics.accept(|it| autogen::generate(&policy, spec, cluster, it))?;
        if let Some(switch) = generates_native(spec)
            && policy.generated.is_empty()
            && matches!(policy.atomic, Atomic::Refused(_))
        {
            let message = "where the cluster serves MutatingAdmissionPolicy, a generated one runs in place of this policy; the result shown is Kyverno's own";
            diagnostics.warn(switch, message);
            policy.reinvocation = None;
        }
        Some(policy)
    }

    /// `rewrite` is applied to the variables, the conditions and the audit annotations.
    pub(super) fn read(
        document: Node<'_>,
        spec: Node<'_>,
        rewrite: &dyn Fn(Text) -> Text,
        cluster: &Cluster,
        diagnostics: &mut Diagnostics,
    ) -> Self {
        let mutates = Family::of(document.value.kind()) == Some(Family::Mutating);
        let expressions = |list| Conditions::written(spec.get(list)).map(|(name, text)| (name, rewrite(text)));
        let switch = |path: &[&str]| spec.at(path).and_then(|node| Some((node.value.as_bool()?, node.entry_span())));
        let admission_off = switch(&["evaluation", "admission", "enabled"]).filter(|(on, _)| !on).map(|(_, span)| span);
        let mutates_existing = switch(&["evaluation", "mutateExisting", "enabled"]).is_some_and(|(on, _)| on);
        if let Some(span) = admission_off.filter(|_| mutates && !mutates_existing) {
            diagnostics.invalid(span, "with `admission` off, `mutateExisting` must be on");
        }
        let constraints = Constraints::read(spec.get("matchConstraints"), diagnostics);
        if constraints.rules.is_empty() {
            diagnostics.invalid(
                spec.get("matchConstraints").unwrap_or(spec).key_span(),
                "`resourceRules` needs at least one entry",
            );
        }
        for list in ["variables", "matchConditions", "targetMatchConditions"] {
            Conditions::refuse_repeated_names(spec.get(list), diagnostics);
        }

        let namespace =
            document.value.kind().starts_with(NAMESPACED).then(|| cluster.namespace_of(document.value).to_owned());
        let plain = Declarations { patch_types: mutates, ..declarations(namespace.is_some(), None) };
        let mut variables = Variables::default();
        for (name, text) in expressions("variables") {
            variables.define(name, text, plain, diagnostics);
        }
        let declarations = Declarations { variables: Some(&variables), ..plain };
        // Neither a ValidatingPolicy nor a generated MutatingAdmissionPolicy can read variables in its conditions.
        let for_conditions = Declarations {
            variables: declarations.variables.filter(|_| mutates && generates_native(spec).is_none()),
            ..declarations
        };
        let conditions = Conditions::compile(expressions("matchConditions"), for_conditions, diagnostics);
        let mutations = spec.list("mutations").zip(1..);
        let mutations =
            mutations.filter_map(|(node, number)| mutation(node, number, declarations, diagnostics)).collect();
        let audit_annotations = spec.list("auditAnnotations").filter_map(|it| it.get("valueExpression")?.text());
        let audit_annotations = audit_annotations
            .filter_map(|text| cel::compile(rewrite(text), declarations, Expected::StringOrNull, diagnostics))
            .collect();
        let targets = Targets::read(spec, declarations, diagnostics);

        let written = Variant::new(constraints, conditions, mutations, cluster);
        if admission_off.is_none() {
            report_unregistrable(&written, cluster, diagnostics);
        }
        let (name, span) = (document.value.name(), document.span());
        let mut wanted = written.constraints.wanted(cluster);
        wanted.iter_mut().for_each(|wanted| wanted.request.namespace = namespace.clone().unwrap_or_default());
        Self {
            name: name.to_owned(),
            span,
            namespace,
            mutates,
            variables,
            generated: Vec::new(),
            autogen_obstacle: None,
            exceptions: Vec::new(),
            audit_annotations,
            atomic: atomic(spec),
            targets,
            mutates_existing,
            admission_off,
            skips_background_requests: mutates
                && switch(&["evaluation", "skipBackgroundRequests"]).is_none_or(|(on, _)| on),
            ignores_errors: spec.str("failurePolicy") == "Ignore",
            reinvocation: spec
                .get("reinvocationPolicy")
                .filter(|it| it.as_str() == Some("IfNeeded"))
                .map(Node::entry_span),
            has_own_webhook: written.gate.is_some()
                || written.constraints.is_exact
                || spec.at(&["webhookConfiguration", "timeoutSeconds"]).is_some(),
            written_selectors: ["namespaceSelector", "objectSelector"]
                .map(|key| Some(spec.at(&["matchConstraints", key])?.value.clone())),
            written,
            wanted,
        }
    }

    pub fn declarations(&self) -> Declarations<'_> {
        Declarations { patch_types: self.mutates, ..declarations(self.namespace.is_some(), Some(&self.variables)) }
    }
}

impl Variant {
    pub fn new(
        constraints: Constraints,
        conditions: Conditions,
        mutations: Vec<Arc<Mutation>>,
        cluster: &Cluster,
    ) -> Self {
        let gate = handed_over(&conditions, Environment::server_of(cluster)).ok().filter(|_| !conditions.is_empty());
        Self { constraints, conditions, gate, mutations }
    }
}

/// The conditions that Kyverno puts into its webhook's registration, or their first error in this environment. It keeps
/// back any that reads `namespaceObject`.
fn handed_over(conditions: &Conditions, environment: Environment) -> Result<Conditions, Box<Diagnostic>> {
    let texts = conditions.texts().filter(|(_, text)| !text.as_str().contains("namespaceObject"));
    let (declarations, mut found) = (Declarations::new(environment), Diagnostics::new(Input::Policies));
    let compiled = Conditions::compile(texts.map(|(name, text)| (name, text.clone())), declarations, &mut found);
    let error = found.into_list().into_iter().find(|it| it.severity == Severity::Error);
    error.map_or(Ok(compiled), |error| Err(error.into()))
}

/// Kyverno vets the conditions with its own copy of the server's CEL, which may know more than an older server does.
fn report_unregistrable(written: &Variant, cluster: &Cluster, diagnostics: &mut Diagnostics) {
    let conditions = &written.conditions;
    if written.gate.is_none()
        && cluster.profile.is_installed
        && let Err(error) = handed_over(conditions, Environment::server_of(cluster))
        && handed_over(conditions, Environment::BuiltIn).is_ok()
    {
        let consequence = "so the server refuses Kyverno's webhooks, and no new policy takes effect";
        diagnostics
            .unsupported(error.span, format!("{}. Kyverno hands this condition over, {consequence}", error.message));
    }
}

pub fn declarations(is_namespaced: bool, variables: Option<&Variables>) -> Declarations<'_> {
    let environment = if is_namespaced { Environment::KyvernoNamespaced } else { Environment::Kyverno };
    Declarations { environment, variables, params: false, patch_types: true }
}

/// Where the policy asks for a MutatingAdmissionPolicy to be generated from it.
fn generates_native(spec: Node<'_>) -> Option<Span> {
    spec.at(&["autogen", "mutatingAdmissionPolicy", "enabled"]).filter(|it| *it.value == true).map(Node::entry_span)
}

fn atomic(spec: Node<'_>) -> Atomic {
    const FIELD: &str = "useServerSideApply";
    let edit = match spec.get("evaluation") {
        Some(evaluation) if evaluation.bool(FIELD) == Some(true) => return Atomic::Replaced,
        Some(evaluation) => evaluation.set_entry(FIELD, &true.into()),
        None => spec.set_entry("evaluation", &json!({FIELD: true})),
    };
    Atomic::Refused(Some(Fix::new(format!("Set `{FIELD}`, which replaces the field whole"), [edit])))
}

fn mutation(
    node: Node<'_>,
    number: usize,
    declarations: Declarations<'_>,
    diagnostics: &mut Diagnostics,
) -> Option<Arc<Mutation>> {
    let Some((patch_type, body)) = PatchType::of(node).and_then(|it| Some((it, node.get(it.field())?))) else {
        let message = match PatchType::of(node) {
            Some(patch_type) => format!("Kyverno ignores this mutation, because it has no `{}`", patch_type.field()),
            None => {
                "Kyverno ignores this mutation, because `patchType` is neither `ApplyConfiguration` nor `JSONPatch`"
                    .to_owned()
            }
        };
        diagnostics.warn(node.get("patchType").unwrap_or(node).entry_span(), message);
        return None;
    };
    let Some(text) = body.get("expression").and_then(Node::text) else {
        diagnostics.invalid(body.key_span(), format!("`{}` needs `expression`", patch_type.field()));
        return None;
    };
    Mutation::compile((number, node.span(), patch_type), text, declarations, diagnostics).map(Arc::new)
}
