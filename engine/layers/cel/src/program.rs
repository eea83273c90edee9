//! Compiled expressions, and what they may name.

use std::sync::Arc;

use mutalab_kube::{
    Cluster,
    profile::{Feature, Kubernetes},
};
use mutalab_model::{report::Diagnostics, span::Span};
use mutalab_yaml::Text;

use super::{
    check::{self, Checked, Warnings},
    error::Refusal,
    expr::Expr,
    parse::{Parsed, parse},
    syntax::{Initialiser, Syntax},
    types::{Kind, Type},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Environment {
    /// The API server's own, which depends on its version.
    Kubernetes(Kubernetes),
    /// The API server's validator as Gatekeeper and a ClusterPolicy have it built in: that of Kubernetes 1.36 with a
    /// later cel-go, whatever the cluster's version.
    BuiltIn,
    Kyverno,
    /// A NamespacedMutatingPolicy, in which `resource` stays in the policy's namespace and there is no `http` or
    /// `globalContext`.
    KyvernoNamespaced,
}

impl Environment {
    /// The environment of a cluster's API server.
    pub fn server_of(cluster: &Cluster) -> Self {
        Self::Kubernetes(cluster.profile.kubernetes)
    }

    pub fn is_kyverno(self) -> bool {
        matches!(self, Self::Kyverno | Self::KyvernoNamespaced)
    }

    /// Whether cel-go is a release after 0.26, as it is in Kyverno.
    pub(super) fn has_later_cel_go(self) -> bool {
        self.libraries_have(Feature::LaterCelGo)
    }

    /// Whether the CEL libraries have a feature that Kyverno's and Gatekeeper's have, and some servers' lack.
    pub(super) fn libraries_have(self, feature: Feature) -> bool {
        !matches!(self, Self::Kubernetes(_)) || self.server_has(feature)
    }

    /// Whether this is the API server's environment, in a version that has the feature.
    pub fn server_has(self, feature: Feature) -> bool {
        matches!(self, Self::Kubernetes(version) if version.has(feature))
    }
}

/// What an expression may name, besides what its environment always has.
#[derive(Clone, Copy, Debug)]
pub struct Declarations<'a> {
    pub environment: Environment,
    pub variables: Option<&'a Variables>,
    pub params: bool,
    /// Whether `Object…{}` and `JSONPatch{}` may be written.
    pub patch_types: bool,
}

impl Declarations<'_> {
    pub fn new(environment: Environment) -> Self {
        Self { environment, variables: None, params: false, patch_types: false }
    }
}

/// The static type that an expression must have, exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expected {
    Anything,
    Bool,
    Object,
    JsonPatches,
    String,
    StringOrNull,
    /// What `resource.Get` and `resource.List` give.
    Resource,
}

#[derive(Debug)]
pub struct Program {
    text: Arc<Text>,
    parsed: Parsed,
    pub(super) environment: Environment,
    pub(super) root: Expr,
    /// The number of nodes in the expression.
    pub(super) size: usize,
    result: Type,
}

/// Compiles an expression, and reports its errors and warnings. Returns `None` if the expression is refused.
pub fn compile(
    text: Text,
    declarations: Declarations<'_>,
    expected: Expected,
    diagnostics: &mut Diagnostics,
) -> Option<Program> {
    let text = Arc::new(text);
    match Program::new(&text, declarations, expected) {
        Ok((program, warnings)) => {
            for (range, warning) in warnings {
                diagnostics.unaccepted(text.span_of(range), warning);
            }
            Some(program)
        }
        Err(refusal) => {
            refusal.report(&text, diagnostics);
            None
        }
    }
}

impl Program {
    pub(super) fn new(
        text: &Arc<Text>,
        declarations: Declarations<'_>,
        expected: Expected,
    ) -> Result<(Self, Warnings), Refusal> {
        let parsed = parse(text.as_str())?;
        let Checked { root, result, size, warnings } = check::check(&parsed, text, declarations, expected)?;
        Ok((
            Self { text: Arc::clone(text), parsed, environment: declarations.environment, root, size, result },
            warnings,
        ))
    }

    pub fn text(&self) -> &Text {
        &self.text
    }

    pub fn span(&self) -> Span {
        self.text.span_of(self.root.range.clone())
    }

    /// How often the expression has this name, other than as a field.
    pub fn mentions(&self, name: &str) -> usize {
        let mut count = 0;
        self.parsed.root.walk(&mut |node| count += usize::from(matches!(&node.syntax, Syntax::Name(it) if it == name)));
        count
    }

    /// Every initialiser in the expression, in the order in which they begin.
    pub fn initialisers(&self) -> Vec<Initialiser> {
        let mut found = Vec::new();
        self.parsed.root.walk(&mut |node| found.extend(node.as_initialiser()));
        found
    }
}

/// A policy's variables. Of two with one name, the last wins.
#[derive(Debug, Default)]
pub struct Variables(indexmap::IndexMap<String, Variable>);

#[derive(Debug)]
pub(super) struct Variable {
    pub declared: Type,
    /// The variable's expression, or `None` if that was refused.
    pub program: Option<Program>,
}

impl Variables {
    /// Adds a variable, which may read those before it.
    pub fn define(&mut self, name: &str, text: Text, declarations: Declarations<'_>, diagnostics: &mut Diagnostics) {
        let declarations = Declarations { variables: Some(self), ..declarations };
        let program = compile(text, declarations, Expected::Anything, diagnostics);
        let declared = match &program {
            Some(program) if program.environment.is_kyverno() => program.result.clone(),
            Some(program) => as_kubernetes_declares(&program.result),
            None => Type::DYN,
        };
        self.0.insert(name.to_owned(), Variable { declared, program });
    }

    pub(super) fn get(&self, name: &str) -> Option<(usize, &Variable)> {
        self.0.get_full(name).map(|(index, _, variable)| (index, variable))
    }

    pub(super) fn names(&self) -> Vec<&str> {
        self.0.keys().map(String::as_str).collect()
    }
}

/// Kubernetes keeps the type of a variable only as far as it is made of scalars, lists and maps.
fn as_kubernetes_declares(found: &Type) -> Type {
    match found.kind {
        Kind::Optional | Kind::Type | Kind::Opaque(_) | Kind::Struct(_) => Type::DYN,
        _ => found.map_parameters(&mut as_kubernetes_declares),
    }
}
