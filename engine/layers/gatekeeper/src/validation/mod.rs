//! Follows `pkg/webhook/policy.go` of Gatekeeper 3.23.
//!
//! Gatekeeper's validation: ConstraintTemplates, and the constraints that put them to use.

mod constraint;
mod parameters;
mod template;

use mutalab_admission::{Run, Validator};
use mutalab_dialect::{
    Wanted,
    cel_policy::{self, Objects, Stop, step},
};
use mutalab_kube::{Cluster, Manifest, profile::Engine};
use mutalab_model::{
    json, limits,
    report::{Diagnostics, Status, StepKind},
    span::Span,
};
use mutalab_yaml::Node;
use serde_json::Value;

use self::{constraint::Constraint, template::Template};
use super::{
    installation::{self, Installation, Process},
    matching::Matcher,
    shapes,
};

const WEBHOOK: &str = "validation.gatekeeper.sh";

pub struct Validation {
    installation: Installation,
    templates: Vec<Template>,
    constraints: Vec<Constraint>,
    /// The kinds that each ExpansionTemplate expands, and that document's span.
    expansions: Vec<(Matcher, Span)>,
}

/// Whether a document serves only validation.
pub fn claims(document: &Value) -> bool {
    matches!(document.group(), shapes::TEMPLATES | shapes::CONSTRAINTS | shapes::EXPANSION)
}

impl Validation {
    pub fn compile(
        documents: &[Node<'_>],
        installation: Installation,
        cluster: &Cluster,
        diagnostics: &mut Diagnostics,
    ) -> Self {
        let documents = cel_policy::last_of_each_name(documents, cluster, diagnostics);
        let of_group = |group: &'static str| documents.iter().copied().filter(move |it| it.value.group() == group);
        let mut templates: Vec<_> =
            of_group(shapes::TEMPLATES).filter_map(|it| Template::compile(it, diagnostics)).collect();
        let (mut constraints, mut weight) = (Vec::new(), 0);
        for document in of_group(shapes::CONSTRAINTS) {
            let Some(constraint) = Constraint::compile(document, &mut templates, diagnostics) else { continue };
            // A template's defaults are copied into each of its constraints.
            weight += json::weight(&constraint.params);
            if weight > limits::WORLD_BYTES {
                diagnostics.limit(document.key_span(), "by here, the constraints' parameters take too much memory");
                break;
            }
            constraints.push(constraint);
        }
        let expansions = of_group(shapes::EXPANSION).filter_map(|it| expansion(it, diagnostics)).collect();
        Self { installation, templates, constraints, expansions }
    }

    pub fn is_empty(&self) -> bool {
        self.templates.is_empty() && self.constraints.is_empty()
    }

    pub fn wanted(&self) -> impl Iterator<Item = Wanted> {
        self.constraints.iter().map(|constraint| constraint.matcher.wanted())
    }

    fn review(&self, object: &Value, run: &mut Run<'_>) -> Status {
        let skip = installation::why_not_sent(Process::Validation, run);
        if let Some(reason) = skip.or_else(|| self.installation.skips(Process::Validation, run.request)) {
            run.trace.because(None, || reason);
            return Status::Skipped;
        }
        let (objects, mut status) = (Objects::of(object, run), Status::Unchanged);
        for constraint in &self.constraints {
            let template = constraint.template.and_then(|index| self.templates.get(index));
            let ending = step(run, StepKind::Policy, &constraint.name, constraint.span, &mut |run| {
                constraint.review(template, &objects, run)
            });
            status = if ending == Ok(Status::Failed) { Status::Failed } else { status };
        }
        for template in self.templates.iter().filter(|template| !template.is_used) {
            let _ = step(run, StepKind::Policy, &template.name, template.span, &mut |run| {
                Err(Stop::skipped(template.span.start(), run, &|| format!("no constraint is a {}", template.kind)))
            });
        }
        let expanding = self.expansions.iter().find(|(kinds, _)| kinds.applies_to(object));
        if let Some((_, span)) = expanding.filter(|_| !self.constraints.is_empty()) {
            let kind = object.kind();
            run.unsupported(
                *span,
                format!("Gatekeeper also judges what this {kind} expands to, which is not simulated"),
            );
        }
        status
    }
}

impl Validator for Validation {
    fn engine(&self) -> Option<Engine> {
        Some(Engine::Gatekeeper)
    }

    fn validate(&self, object: &Value, run: &mut Run<'_>) {
        run.step(StepKind::Webhook, WEBHOOK, None, |run| (self.review(object, run), ()));
    }
}

fn expansion(document: Node<'_>, diagnostics: &mut Diagnostics) -> Option<(Matcher, Span)> {
    let message =
        "ExpansionTemplate is not simulated; it serves validation and audit, and never changes the admitted object";
    let span = document.get("kind")?.span();
    diagnostics.out_of_scope(span, message);
    Some((Matcher::compile(document.get("spec")?, diagnostics), span))
}
