//! Follows `pkg/admission/plugin/webhook/matchconditions/matcher.go` of k8s.io/apiserver in Kubernetes 1.34.
//!
//! All `matchConditions` must hold. A false condition outweighs a condition that ends in an error.

use std::rc::Rc;

use mutalab_admission::Run;
use mutalab_cel::{self as cel, Bindings, Declarations, Environment, ErrorKind, Expected, Program};
use mutalab_kube::Cluster;
use mutalab_kube::schema::names;
use mutalab_model::{report::Diagnostics, scenario::Operation};
use mutalab_yaml::{
    Node, Text,
    shape::{Shape, required},
};
use serde_json::Value;

use super::{Evaluator, Stop};

pub static NAMED_EXPRESSIONS: Shape =
    Shape::List(&Shape::Struct(&[required("name", &Shape::String), required("expression", &Shape::String)]));

const MOST_CONDITIONS: usize = 64;

#[derive(Debug, Default)]
pub struct Conditions {
    list: Vec<(String, Program)>,
}

impl Conditions {
    /// Compiles named expressions, and leaves their names unchecked.
    pub fn compile<'n>(
        written: impl IntoIterator<Item = (&'n str, Text)>,
        declarations: Declarations<'_>,
        diagnostics: &mut Diagnostics,
    ) -> Self {
        let compile = |(name, text): (&str, Text)| {
            Some((name.to_owned(), cel::compile(text, declarations, Expected::Bool, diagnostics)?))
        };
        Self { list: written.into_iter().filter_map(compile).collect() }
    }

    /// The name and the expression of each item in a list.
    pub fn written(list: Option<Node<'_>>) -> impl Iterator<Item = (&str, Text)> {
        list.into_iter().flat_map(Node::items).filter_map(|it| Some((it.str("name"), it.get("expression")?.text()?)))
    }

    /// Checks and compiles the conditions as the API server does for one of its own policies.
    pub fn for_server(list: Option<Node<'_>>, declarations: Declarations<'_>, diagnostics: &mut Diagnostics) -> Self {
        if let Some(list) = list.filter(|list| list.items().count() > MOST_CONDITIONS) {
            diagnostics.invalid(list.key_span(), format!("there may be at most {MOST_CONDITIONS} match conditions"));
        }
        for name in list.into_iter().flat_map(Node::items).filter_map(|item| item.get("name")) {
            if name.as_str().is_some_and(|name| !names::is_qualified_name(name)) {
                diagnostics.invalid(name.span(), "a condition's name may hold only letters, digits, `-`, `_` and `.`, and begins and ends with a letter or digit");
            }
        }
        Self::refuse_repeated_names(list, diagnostics);
        Self::compile(Self::written(list), declarations, diagnostics)
    }

    /// Checks and compiles the conditions as the API server does for a webhook's registration.
    pub fn for_webhook(list: Option<Node<'_>>, cluster: &Cluster, diagnostics: &mut Diagnostics) -> Self {
        Self::for_server(list, Declarations::new(Environment::server_of(cluster)), diagnostics)
    }

    pub fn refuse_repeated_names(list: Option<Node<'_>>, diagnostics: &mut Diagnostics) {
        let mut seen = std::collections::HashSet::new();
        for name in list.into_iter().flat_map(Node::items).filter_map(|item| item.get("name")) {
            if let Some(repeated) = name.as_str().filter(|name| !seen.insert(*name)) {
                diagnostics.invalid(name.span(), format!("the name `{repeated}` is used twice in this list"));
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// Whether any condition has this name.
    pub fn mention(&self, name: &str) -> bool {
        self.list.iter().any(|(_, program)| program.mentions(name) > 0)
    }

    pub fn texts(&self) -> impl Iterator<Item = (&str, &Text)> {
        self.list.iter().map(|(name, program)| (name.as_str(), program.text()))
    }

    /// Stops the open step, and gives it a reason, unless every condition holds.
    pub fn check(&self, object: &Value, evaluator: &mut Evaluator<'_>, run: &mut Run<'_>) -> Result<(), Stop> {
        if self.holds(object, evaluator, true, run)? { Ok(()) } else { Err(Stop::Skipped) }
    }

    /// Whether every condition holds. An error always becomes the open step's reason, and a false condition does so
    /// only with `explain`.
    pub fn holds(
        &self,
        object: &Value,
        evaluator: &mut Evaluator<'_>,
        explain: bool,
        run: &mut Run<'_>,
    ) -> Result<bool, Stop> {
        let scope = evaluator.scope(object, &mut run.trace);
        let mut errors = Vec::new();
        for (name, program) in &self.list {
            match scope.evaluate(program, &mut run.trace) {
                Ok(cel::Value::Bool(false)) => {
                    if explain && run.trace.is_on() {
                        let (cause, why) = run.outside.fuel.uncounted(|| program.why_false(&scope));
                        run.trace.because(Some(cause), || format!("was skipped: in the condition `{name}`, {why}"));
                    }
                    return Ok(false);
                }
                Ok(_) => {}
                Err(error) => errors.push((name, error)),
            }
        }
        evaluator.remember(&scope);
        // A condition that Mutalab could not evaluate might be false, so its error comes before upstream's own.
        match errors.into_iter().min_by_key(|(_, error)| matches!(error.kind, ErrorKind::Failed)) {
            Some((name, error)) => Err(Stop::of(
                cel::Error { message: format!("in the condition `{name}`, {}", error.message), ..error },
                run,
            )),
            None => Ok(true),
        }
    }

    /// Checks the conditions as the API server does before it calls a webhook. For DELETE, `object` is the deleted
    /// object.
    pub fn check_for_webhook(&self, object: &Value, run: &mut Run<'_>) -> Result<(), Stop> {
        self.check_with_dry_run(run.request.dry_run, object, run)
    }

    /// As `check_for_webhook`, with this value for `request.dryRun`.
    pub fn check_with_dry_run(&self, dry_run: bool, object: &Value, run: &mut Run<'_>) -> Result<(), Stop> {
        if self.is_empty() {
            return Ok(());
        }
        let mut request = run.review();
        if dry_run != run.request.dry_run
            && let Value::Object(fields) = Rc::make_mut(&mut request)
        {
            fields.insert("dryRun".to_owned(), dry_run.into());
        }
        let old_object = run.request.old_object.as_ref().unwrap_or(&Value::Null);
        let bindings = Bindings { old_object, request: &request, ..Bindings::new(run.outside) };
        let object = if run.request.operation == Operation::Delete { &Value::Null } else { object };
        let declarations = Declarations::new(Environment::server_of(run.cluster));
        self.check(object, &mut Evaluator::new(bindings, declarations), run)
    }
}
