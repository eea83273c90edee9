//! Follows `pkg/admission/plugin/policy/validating/validator.go` of k8s.io/apiserver 0.34, and
//! `pkg/cel/policies/vpol/compiler/policy.go` of Kyverno 1.19.0.
//!
//! A list of `validations`, and the `auditAnnotations` beside it. The evaluator's environment decides whose rules give
//! the message.

use mutalab_admission::Run;
use mutalab_cel::{self as cel, Declarations, ErrorKind, Expected, Program, Scope};
use mutalab_model::{
    report::{Diagnostics, Finding, Status, StepKind},
    span::Span,
};
use mutalab_yaml::{
    Node, Text,
    shape::{Shape, optional, required},
};
use serde_json::Value;

use super::{Evaluator, Failure, Stop, step};

pub static VALIDATIONS: Shape = Shape::List(&Shape::Struct(&[
    required("expression", &Shape::String),
    optional("message", &Shape::String),
    optional("messageExpression", &Shape::String),
    optional("reason", &Shape::String),
]));

pub static AUDIT_ANNOTATIONS: Shape =
    Shape::List(&Shape::Struct(&[required("key", &Shape::String), required("valueExpression", &Shape::String)]));

/// The API server passes over a computed message that is longer than this.
const MESSAGE_BYTES: usize = 5 << 10;

#[derive(Debug, Default)]
pub struct Validations {
    list: Vec<Validation>,
    annotations: Vec<(String, Program)>,
}

#[derive(Debug)]
struct Validation {
    /// The position in the written list, from 0.
    index: usize,
    span: Span,
    program: Program,
    message: String,
    computed_message: Option<Program>,
}

/// What one validation comes to.
#[derive(Clone, Debug, PartialEq)]
pub enum Decision {
    Holds,
    /// The expression is false. The message is the policy's, and the span is that of the part that decided.
    Violated(Failure),
    /// The expression ends in an error, as it does upstream.
    Failed(Failure),
}

impl Validations {
    /// Compiles the lists `validations` and `auditAnnotations`.
    pub fn compile(
        validations: Option<Node<'_>>,
        annotations: Option<Node<'_>>,
        declarations: Declarations<'_>,
        diagnostics: &mut Diagnostics,
    ) -> Self {
        Self::rewritten(validations, annotations, &|text| text, declarations, diagnostics)
    }

    /// As `compile`, with each expression and message as Kyverno's autogen rewrites it.
    pub fn rewritten(
        validations: Option<Node<'_>>,
        annotations: Option<Node<'_>>,
        rewrite: &dyn Fn(Text) -> Text,
        declarations: Declarations<'_>,
        diagnostics: &mut Diagnostics,
    ) -> Self {
        let mut compile = |item: Node<'_>, field: &str, expected| {
            let text = item.get(field)?.text().filter(|text| field == "expression" || !text.as_str().is_empty())?;
            cel::compile(rewrite(text), declarations, expected, diagnostics)
        };
        let mut compiled = Self::default();
        for (index, item) in validations.into_iter().flat_map(Node::items).enumerate() {
            let program = compile(item, "expression", Expected::Bool);
            let computed_message = compile(item, "messageExpression", Expected::String);
            let (span, message) = (item.span(), rewrite(Text::detached(item.str("message"))).as_str().to_owned());
            compiled.list.extend(program.map(|program| Validation { index, span, program, message, computed_message }));
        }
        for item in annotations.into_iter().flat_map(Node::items) {
            let program = compile(item, "valueExpression", Expected::StringOrNull);
            compiled.annotations.extend(program.map(|program| (item.str("key").to_owned(), program)));
        }
        compiled
    }

    /// Gives `message` to each validation that has none.
    pub fn or_with_message(mut self, message: &str) -> Self {
        self.list.iter_mut().filter(|it| it.message.is_empty()).for_each(|it| message.clone_into(&mut it.message));
        self
    }

    pub(super) fn has_several(&self) -> bool {
        self.list.len() > 1
    }

    /// The compiled `messageExpression`s.
    pub fn computed_messages(&self) -> impl Iterator<Item = &Program> {
        self.list.iter().filter_map(|validation| validation.computed_message.as_ref())
    }

    /// Evaluates the validations in order, each as a step. `conclude` gets each decision within its step, and gives the
    /// step's status and whether to go on. The only error is that Mutalab gave up on some validation.
    pub fn decide(
        &self,
        object: &Value,
        evaluator: &mut Evaluator<'_>,
        run: &mut Run<'_>,
        conclude: &mut dyn FnMut(Decision, &mut Run<'_>) -> (Status, bool),
    ) -> Result<(), Stop> {
        // All validations share their variables, each of which is computed once.
        let scope = evaluator.scope(object, &mut run.trace);
        let (mut goes_on, mut ending) = (true, Ok(()));
        for validation in &self.list {
            let name = format_args!("validation {}", validation.index + 1);
            let stop = step(run, StepKind::Rule, &name, validation.span, &mut |run| {
                evaluator.offer_scope(object, &mut run.trace);
                let decision = validation.decide(&scope, evaluator.is_kyverno(), run)?;
                let status;
                (status, goes_on) = conclude(decision, run);
                Ok(status)
            });
            ending = ending.and(stop.map(drop));
            if !goes_on || run.excess().is_err() {
                break;
            }
        }
        evaluator.remember(&scope);
        ending
    }

    /// Evaluates the validations until one does not hold, and gives that one's decision.
    pub fn first_objection(
        &self,
        object: &Value,
        evaluator: &mut Evaluator<'_>,
        run: &mut Run<'_>,
    ) -> Result<Decision, Stop> {
        let mut last = Decision::Holds;
        self.decide(object, evaluator, run, &mut |decision, run| {
            match &decision {
                Decision::Holds => run.trace.because(None, || "passed".to_owned()),
                Decision::Violated(it) => run.trace.because(Some(it.span), || format!("is false: {}", it.message)),
                Decision::Failed(it) => run.trace.because(Some(it.span), || format!("failed: {}", it.message)),
            }
            last = decision;
            if last == Decision::Holds { (Status::Unchanged, true) } else { (Status::Failed, false) }
        })?;
        Ok(last)
    }

    /// Evaluates the audit annotations, each as a step that shows its value. The first error ends them.
    pub fn annotate(&self, object: &Value, evaluator: &mut Evaluator<'_>, run: &mut Run<'_>) -> Result<(), Stop> {
        for (key, program) in &self.annotations {
            step(run, StepKind::Rule, &format_args!("audit annotation {key}"), program.span(), &mut |run| {
                let value = evaluator.value(program, object, run)?;
                run.trace.because(None, || match value.as_str().unwrap_or_default().trim() {
                    "" => "is empty, so it is left out".to_owned(),
                    text => format!("is recorded as `{text}`"),
                });
                Ok(Status::Unchanged)
            })?;
        }
        Ok(())
    }
}

impl Validation {
    fn decide<'s>(&'s self, scope: &Scope<'s>, is_kyverno: bool, run: &mut Run<'_>) -> Result<Decision, Stop> {
        match scope.evaluate(&self.program, &mut run.trace) {
            Ok(cel::Value::Bool(true)) => Ok(Decision::Holds),
            Ok(_) => {
                let message = self.message(scope, is_kyverno, run)?;
                Ok(Decision::Violated(Failure { message, span: self.program.span() }))
            }
            Err(cel::Error { kind: ErrorKind::Failed, message, span }) => {
                let expression = self.program.text().as_str().trim();
                let message = if is_kyverno {
                    message
                } else {
                    format!("expression '{expression}' resulted in error: {message}")
                };
                Ok(Decision::Failed(Failure { message, span }))
            }
            Err(error) => Err(Stop::of(error, run)),
        }
    }

    fn message<'s>(&'s self, scope: &Scope<'s>, is_kyverno: bool, run: &mut Run<'_>) -> Result<String, Stop> {
        let computed = match self.computed_message.as_ref().map(|program| scope.evaluate(program, &mut run.trace)) {
            None => None,
            Some(Ok(value)) => value.to_json().as_str().map(str::to_owned),
            Some(Err(error)) if error.kind != ErrorKind::Failed => return Err(Stop::of(error, run)),
            Some(Err(error)) if is_kyverno => Some(format!("failed to evaluate message expression: {error}")),
            Some(Err(error)) => {
                let hint = format!("`messageExpression` fails, so the cluster shows a plainer message: {error}");
                run.report(Finding::hint(hint).at(error.span));
                None
            }
        };
        if is_kyverno {
            let message = Some(computed.unwrap_or_else(|| self.message.clone())).filter(|it| !it.is_empty());
            return Ok(message.unwrap_or_else(|| format!("CEL expression validation failed at index {}", self.index)));
        }
        let computed = computed.as_deref().map(str::trim).filter(|it| it.len() <= MESSAGE_BYTES && !it.contains('\n'));
        Ok(match computed.into_iter().chain([self.message.trim()]).find(|it| !it.is_empty()) {
            Some(message) => message.to_owned(),
            None => format!("failed expression: {}", self.program.text().as_str().trim()),
        })
    }
}
