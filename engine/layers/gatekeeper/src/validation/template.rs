//! Follows `pkg/drivers/k8scel` of Gatekeeper 3.23, and `constraint/pkg/client` of its constraint framework.
//!
//! A ConstraintTemplate. If it has both CEL and Rego, Gatekeeper runs only the CEL.

use mutalab_cel::{Declarations, Environment, Variables};
use mutalab_dialect::cel_policy::{Conditions, Validations};
use mutalab_kube::Manifest;
use mutalab_model::{report::Diagnostics, scenario::Operation, span::Span};
use mutalab_yaml::{
    Node,
    shape::{self, UnknownFields},
};

use super::parameters::ParameterSchema;
use crate::shapes;

const CEL_ENGINE: &str = "K8sNativeValidation";
const RESERVED_PREFIX: &str = "gatekeeper_internal_";

/// The variables that Gatekeeper defines ahead of the template's own. It is never sent a DELETE, for which `anyObject`
/// would be the old object.
const GIVEN_VARIABLES: [(&str, &str); 2] =
    [("anyObject", "object"), ("params", "params.?spec.?parameters.orValue(null)")];

pub struct Template {
    pub name: String,
    pub span: Span,
    /// The kind of the template's constraints.
    pub kind: String,
    pub parameters: ParameterSchema,
    /// The operations that the template is for. An empty list stands for all.
    operations: Vec<String>,
    /// The template's CEL, or `None` if it has only Rego.
    pub code: Option<Code>,
    pub is_used: bool,
}

pub struct Code {
    pub conditions: Conditions,
    variables: Variables,
    pub validations: Validations,
    pub ignores_errors: bool,
    /// Whether Gatekeeper also installs the code as a ValidatingAdmissionPolicy.
    pub becomes_policy: bool,
}

impl Template {
    pub fn compile(document: Node<'_>, diagnostics: &mut Diagnostics) -> Option<Self> {
        shapes::check(document, diagnostics).then_some(())?;
        diagnostics.accept(|diagnostics| Self::read(document, diagnostics))?
    }

    fn read(document: Node<'_>, diagnostics: &mut Diagnostics) -> Option<Self> {
        let name = document.value.name();
        let Some(kind) = document.at(&["spec", "crd", "spec", "names", "kind"]) else {
            diagnostics.invalid(document.key_span(), "a ConstraintTemplate needs `spec.crd.spec.names.kind`");
            return None;
        };
        if kind.as_str()?.to_lowercase() != name {
            diagnostics
                .invalid(kind.span(), format!("this kind, in lower case, must be the template's name, `{name}`"));
        }
        let targets = document.at(&["spec", "targets"])?;
        let [target] = targets.items().collect::<Vec<_>>()[..] else {
            diagnostics.invalid(targets.key_span(), "`targets` needs exactly one entry");
            return None;
        };
        let operations = target.strings("operations");
        if operations.len() > 1 && operations.iter().any(|operation| operation == "*") {
            diagnostics.invalid(target.get("operations")?.span(), "`*` must be the only entry of `operations`");
        }
        let source = |engine: &str| target.list("code").find(|code| code.str("engine") == engine)?.get("source");
        if source(CEL_ENGINE).or(source("Rego")).or(target.get("rego")).is_none() {
            diagnostics
                .invalid(target.key_span(), format!("a target needs `rego`, or `code` for `{CEL_ENGINE}` or `Rego`"));
        }
        Some(Self {
            name: name.to_owned(),
            span: document.span(),
            kind: kind.as_str()?.to_owned(),
            parameters: ParameterSchema::of(document, diagnostics),
            operations,
            code: source(CEL_ENGINE).map(|source| Code::compile(source, diagnostics)),
            is_used: false,
        })
    }

    pub fn is_for(&self, operation: Operation) -> bool {
        self.operations.is_empty() || self.operations.iter().any(|it| it == "*" || it == operation.as_str())
    }
}

impl Code {
    fn compile(source: Node<'_>, diagnostics: &mut Diagnostics) -> Self {
        shape::check_part(source, &shapes::CEL_SOURCE, "`source`", UnknownFields::IgnoredBy("Gatekeeper"), diagnostics);
        let names = |list| source.list(list).filter_map(|item| item.get("name"));
        let is_given = |name: &Node<'_>| GIVEN_VARIABLES.iter().any(|(given, _)| name.value == given);
        let has_prefix = |name: &Node<'_>| name.as_str().is_some_and(|name| name.starts_with(RESERVED_PREFIX));
        for name in names("variables")
            .filter(|it| is_given(it) || has_prefix(it))
            .chain(names("matchCondition").filter(has_prefix))
        {
            diagnostics.invalid(name.span(), "Gatekeeper keeps this name for itself");
        }

        // Only a variable may read `params`, which is the whole constraint.
        let plain = Declarations::new(Environment::BuiltIn);
        let mut variables = Variables::default();
        // They are written nowhere, so the trace shows their values at the key `source`.
        let given = GIVEN_VARIABLES.iter().filter_map(|(name, expression)| {
            let key = source.key_text()?;
            Some((*name, key.rewritten(&[(0..key.as_str().len(), expression)])))
        });
        for (name, text) in given.chain(Conditions::written(source.get("variables"))) {
            variables.define(name, text, Declarations { params: true, ..plain }, diagnostics);
        }
        let declarations = Declarations { variables: Some(&variables), ..plain };
        let conditions =
            Conditions::compile(Conditions::written(source.get("matchCondition")), declarations, diagnostics);
        Self {
            // The API server refuses a policy whose match conditions read its variables.
            becomes_policy: source.bool("generateVAP") != Some(false) && !conditions.mention("variables"),
            conditions,
            validations: Validations::compile(source.get("validations"), None, declarations, diagnostics),
            variables,
            ignores_errors: source.str("failurePolicy") == "Ignore",
        }
    }

    pub fn declarations(&self) -> Declarations<'_> {
        Declarations { variables: Some(&self.variables), ..Declarations::new(Environment::BuiltIn) }
    }
}
