//! A PolicyException for CEL policies.

use std::sync::Arc;

use mutalab_admission::Run;
use mutalab_dialect::cel_policy::{Conditions, Stop, checked_spec};
use mutalab_go::time::Time;
use mutalab_kube::{Cluster, Manifest, profile::Obstacle};
use mutalab_model::{
    report::{Diagnostics, Finding, Input, StepKind},
    span::Span,
};
use mutalab_yaml::{self as yaml, Node};

use super::{EXCEPTION, Family, NAMESPACED, VERSIONS, policy, spec};

pub struct Exception {
    pub name: String,
    pub span: Span,
    /// Whether the exception stands among the policies. If it stands among the cluster objects, its spans do not point
    /// into the policies' text.
    pub is_in_policies: bool,
    /// The kind and name of each policy that the exception names.
    policies: Vec<(String, String)>,
    pub conditions: Conditions,
    pub images: Vec<String>,
    pub values: Vec<String>,
    /// Whether a request that the exception covers is reported as a pass, and not as a skip.
    pub reports_pass: bool,
    expiry: Option<(Time, Span)>,
}

/// Whether the expressions of policies of this kind are evaluated.
fn is_run(kind: &str) -> bool {
    matches!(Family::of(kind), Some(Family::Mutating | Family::Validating))
}

impl Exception {
    /// The exceptions among the cluster objects.
    pub fn existing_in(cluster: &Cluster, diagnostics: &mut Diagnostics) -> Vec<Arc<Self>> {
        let mut compiled = Diagnostics::new(Input::Cluster);
        let mut existing = Vec::new();
        for object in cluster.list("policies.kyverno.io/v1", EXCEPTION) {
            let documents = yaml::load(&yaml::to_yaml(object), &mut compiled);
            match documents.first().and_then(|document| Self::compile(document.root(), &[], &mut compiled)) {
                Some(exception) => existing.push(Arc::new(Self { is_in_policies: false, ..exception })),
                None => {
                    let message = format!(
                        "the {} among the cluster objects has an error; put it beside the policies to see it",
                        object.title()
                    );
                    diagnostics.unsupported(Span::TOP, message);
                }
            }
        }
        existing
    }

    pub fn compile(document: Node<'_>, policies: &[Node<'_>], diagnostics: &mut Diagnostics) -> Option<Self> {
        let spec = checked_spec(document, &VERSIONS, &spec::EXCEPTION, diagnostics)?;
        let references = spec.get("policyRefs")?;
        let named: Vec<_> =
            references.items().map(|it| (it.str("kind").to_owned(), it.str("name").to_owned())).collect();
        if named.is_empty() || named.iter().any(|(kind, name)| kind.is_empty() || name.is_empty()) {
            diagnostics.invalid(
                references.key_span(),
                "`policyRefs` needs at least one entry, and each a `name` and a `kind`",
            );
            return None;
        }
        for reference in references.items() {
            let (kind, name) = (reference.str("kind"), reference.str("name"));
            let namesakes = || policies.iter().map(|it| it.value).filter(|it| it.name() == name);
            match namesakes().next() {
                _ if namesakes().any(|it| it.kind() == kind) => {}
                Some(other) => {
                    _ = diagnostics
                        .warn(reference.span(), format!("`{name}` is a {}, and this names a {kind}", other.kind()))
                }
                None if is_run(kind) => {
                    diagnostics.warn(reference.span(), format!("there is no {kind} `{name}` here"));
                }
                None => {
                    _ = diagnostics
                        .out_of_scope(reference.span(), format!("a {kind} is not run, so neither is its exception"))
                }
            }
        }
        let run_kinds = || named.iter().map(|(kind, _)| kind).filter(|kind| is_run(kind));
        if run_kinds().next().is_none() {
            return Some(Self::read(document, spec, named, Conditions::default(), diagnostics));
        }
        let declarations = policy::declarations(run_kinds().all(|kind| kind.starts_with(NAMESPACED)), None);
        diagnostics.accept(|diagnostics| {
            let conditions =
                Conditions::compile(Conditions::written(spec.get("matchConditions")), declarations, diagnostics);
            Self::read(document, spec, named, conditions, diagnostics)
        })
    }

    fn read(
        document: Node<'_>,
        spec: Node<'_>,
        policies: Vec<(String, String)>,
        conditions: Conditions,
        diagnostics: &mut Diagnostics,
    ) -> Self {
        let expiry = spec.get("expiresAt").and_then(|node| {
            let time = Time::parse_rfc3339(node.as_str()?);
            let advice = "`expiresAt` must be a time such as `2026-01-31T00:00:00Z`";
            Some((time.map_err(|_| diagnostics.invalid(node.span(), advice)).ok()?, node.entry_span()))
        });
        let (images, values) = (spec.strings("images"), spec.strings("allowedValues"));
        Self {
            name: document.value.name().to_owned(),
            span: document.span(),
            is_in_policies: true,
            policies,
            conditions,
            images,
            values,
            reports_pass: spec.str("reportResult") == "pass",
            expiry,
        }
    }

    pub fn names(&self, policy: Node<'_>) -> bool {
        self.policies.iter().any(|(kind, name)| kind == policy.value.kind() && name == policy.value.name())
    }

    /// Returns `span` if the exception's spans point into the policies' text.
    pub fn place(&self, span: Span) -> Option<Span> {
        self.is_in_policies.then_some(span)
    }

    /// Whether the installation honours the exception, and the exception has not expired.
    pub fn counts(&self, run: &mut Run<'_>) -> bool {
        let obstacle = || Obstacle::Exception { name: self.name.clone(), span: self.place(self.span) };
        run.outside.first_standing(run.cluster.profile.kyverno.ignores_exceptions.then(obstacle)).is_none()
            && !self.has_expired(run)
    }

    fn has_expired(&self, run: &mut Run<'_>) -> bool {
        let Some((expiry, span)) = self.expiry else { return false };
        let has_expired = run.outside.now().is_ok_and(|now| Time::parse_rfc3339(now).is_ok_and(|now| now > expiry));
        if has_expired {
            run.report(
                Finding::hint(format!("the exception `{}` expired at `{}`", self.name, expiry.rfc3339()))
                    .at(self.place(span)),
            );
        }
        has_expired
    }

    pub fn record_as_stray(&self, run: &mut Run<'_>) {
        run.step(StepKind::Policy, &self.name, Some(self.span), |run| {
            let why = || "it is an exception, and there is no policy to apply it to".to_owned();
            (Stop::skipped(self.span.start(), run, &why).status(), ())
        });
    }
}
