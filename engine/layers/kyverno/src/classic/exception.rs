//! Follows `pkg/engine/utils/exceptions.go` of Kyverno 1.19.0.
//!
//! A PolicyException exempts certain requests from certain rules.

use mutalab_go::wildcard;
use mutalab_kube::{Cluster, Manifest};
use mutalab_model::{
    report::{Diagnostics, Input},
    span::Span,
};
use mutalab_yaml::{self as yaml, Node};

use super::{
    EXCEPTION, GROUP,
    autogen::Shift,
    conditions::{Check, Conditions},
    matching::{Candidate, Match, Purpose},
    refusals,
    validation::Exclusion,
    variables::Scope,
};

/// What one entry of a PolicyException grants.
pub struct Exception {
    pub name: String,
    /// The entry's span in the policies' text. An exception among the cluster objects has none.
    pub span: Option<Span>,
    pub policy: String,
    pub rules: Vec<String>,
    pub selection: Match,
    pub conditions: Conditions,
    /// The only controls that the exception lifts from a `podSecurity` rule, if it lists any.
    pub pod_security: Vec<Exclusion>,
}

impl Exception {
    pub fn compile(document: Node<'_>, diagnostics: &mut Diagnostics) -> Vec<Self> {
        let accepted = diagnostics.accept(|diagnostics| refusals::check_exception(document, diagnostics));
        accepted.map(|()| Self::entries(document, true)).unwrap_or_default()
    }

    pub fn existing_in(cluster: &Cluster) -> Vec<Self> {
        let existing = cluster.objects().iter().filter(|object| (object.group(), object.kind()) == (GROUP, EXCEPTION));
        let documents = existing.flat_map(|it| yaml::load(&yaml::to_yaml(it), &mut Diagnostics::new(Input::Cluster)));
        documents.flat_map(|document| Self::entries(document.root(), false)).collect()
    }

    fn entries(document: Node<'_>, is_in_policies: bool) -> Vec<Self> {
        let spec = document.get("spec").unwrap_or(document);
        let compile = |entry: Node<'_>| {
            let block = spec.get("match")?;
            let mut conditions = Conditions::compile(spec.get("conditions"), Shift::None);
            conditions.ignore_empty_any();
            Some(Self {
                name: document.value.name().to_owned(),
                span: is_in_policies.then(|| entry.span()),
                policy: entry.str("policyName").to_owned(),
                rules: entry.strings("ruleNames"),
                selection: Match::compile(block, block.value),
                conditions,
                pod_security: spec.list("podSecurity").map(Exclusion::read).collect(),
            })
        };
        spec.list("exceptions").filter_map(compile).collect()
    }

    /// Whether the exception exempts the candidate from `rule`. Conditions that end in an error grant nothing.
    pub fn exempts(&self, rule: &str, candidate: Candidate<'_>, scope: &mut Scope<'_>) -> bool {
        if !self.rules.iter().any(|pattern| wildcard::matches_within(&scope.outside.fuel, pattern, rule))
            || self.selection.mismatch(candidate, Purpose::Exception).is_some()
        {
            return false;
        }
        let is_traced = scope.is_traced;
        scope.is_traced &= self.span.is_some();
        let outcome = self.conditions.check(scope);
        scope.is_traced = is_traced;
        matches!(outcome, Ok(Check::Met))
    }
}
