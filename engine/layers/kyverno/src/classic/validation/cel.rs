//! Follows `pkg/engine/handlers/validation/validate_cel.go` of Kyverno 1.19.0.
//!
//! A `cel` rule runs the API server's own validator. Kyverno compiles the expressions anew for each request, so it accepts
//! a policy in which they do not compile, and it counts every error in them as a failure of the rule.

use mutalab_admission::Run;
use mutalab_cel::{Bindings, Declarations, Environment, Variables};
use mutalab_dialect::cel_policy::{Conditions, Decision, Evaluator, Failure, Stop, Validations, namespace_object};
use mutalab_kube::Manifest;
use mutalab_model::{
    report::{DiagnosticCode, Diagnostics, Severity, Status},
    scenario::Operation,
    span::Span,
};
use mutalab_yaml::Node;
use serde_json::Value;

use super::{
    outcome::{Judged, Objection, Outcome},
    params::Params,
};
use crate::classic::{autogen::Shift, ending::Done};

pub struct Cel {
    variables: Variables,
    preconditions: Conditions,
    validations: Validations,
    params: Option<Params>,
    /// The first expression that does not compile, among those that decide.
    broken: Option<Failure>,
    pub generates_native: Option<Span>,
}

fn declarations(variables: Option<&Variables>, params: bool) -> Declarations<'_> {
    Declarations { variables, params, ..Declarations::new(Environment::BuiltIn) }
}

impl Cel {
    pub fn compile(rule: Node<'_>, node: Node<'_>, shift: Shift, diagnostics: &mut Diagnostics) -> Self {
        let (params, mut found) = (Params::read(node), Diagnostics::new(diagnostics.input()));
        let mut variables = Variables::default();
        for (name, text) in Conditions::written(node.get("variables")) {
            variables.define(name, shift.cel(text), declarations(None, params.is_some()), &mut found);
        }
        let declarations = declarations(Some(&variables), params.is_some());
        let preconditions = Conditions::written(rule.get("celPreconditions"));
        let preconditions =
            Conditions::compile(preconditions.map(|(name, text)| (name, shift.cel(text))), declarations, &mut found);
        let message = rule.get("validate").map_or("", |block| block.str("message"));
        let rewrite = |text| shift.cel(text);
        let validations = Validations::rewritten(
            node.get("expressions"),
            node.get("auditAnnotations"),
            &rewrite,
            declarations,
            &mut found,
        )
        .or_with_message(message);

        // A fault in a message, an annotation or a variable that is never read decides nothing.
        let messages = node.list("expressions").filter_map(|it| it.get("messageExpression"));
        let written = if found.list().is_empty() { String::new() } else { rule.value.to_string() };
        let unread = node.list("variables").filter(|it| !written.contains(&format!("variables.{}", it.str("name"))));
        let mut broken = None;
        let harmless: Vec<Span> = match written.is_empty() {
            true => Vec::new(),
            false => messages.chain(unread).chain(node.get("auditAnnotations")).map(Node::span).collect(),
        };
        for mut diagnostic in found.into_list() {
            if diagnostic.severity == Severity::Error && diagnostic.code != DiagnosticCode::Limit {
                diagnostic.severity = Severity::Warning;
                if !harmless.iter().any(|span| span.contains(diagnostic.span)) {
                    let message = format!("compilation failed: {}", diagnostic.message);
                    broken.get_or_insert(Failure { message, span: diagnostic.span });
                    diagnostic.message += "; Kyverno accepts the policy, and every request then fails this rule";
                }
            }
            diagnostics.add(diagnostic.severity, diagnostic.code, diagnostic.span, diagnostic.message);
            diagnostic.fixes.into_iter().for_each(|fix| _ = diagnostics.offer(fix));
        }
        let generates_native = node.get("generate").filter(|it| it.value == true).map(Node::entry_span);
        Self { variables, preconditions, validations, params, broken, generates_native }
    }

    pub fn judge(&self, object: &Value, run: &mut Run<'_>) -> Judged {
        let params = self.params.as_ref().map_or(Ok(vec![Value::Null]), |params| params.collect(run))?;
        let request = run.request;
        let namespace = namespace_object(object.namespace(), run.outside);
        // Kyverno builds the request anew, without its subresource and its options, and never as a dry run.
        let mut fields = request.review_fields();
        fields.retain(|name, _| !matches!(name.as_str(), "subResource" | "requestSubResource"));
        fields.extend([("dryRun".to_owned(), false.into()), ("options".to_owned(), Value::Null)]);
        let bindings = Bindings {
            old_object: request.old_object.as_ref().unwrap_or(&Value::Null),
            request: &Value::Object(fields),
            namespace_object: &namespace,
            ..Bindings::new(run.outside)
        };
        let object = if request.operation == Operation::Delete { &Value::Null } else { object };
        for params in &params {
            let declarations = declarations(Some(&self.variables), self.params.is_some());
            let mut evaluator = Evaluator::new(Bindings { params, ..bindings }, declarations);
            match self.decide(object, &mut evaluator, run) {
                Ok(Decision::Holds) => {}
                Ok(Decision::Violated(failure) | Decision::Failed(failure)) | Err(Stop::Failed(failure)) => {
                    let Failure { message, span } = failure;
                    return Ok(Outcome::Fail(Objection { message, span, explanation: None }));
                }
                Err(Stop::GaveUp) => return Ok(Outcome::Silent(Done::Idle(Status::Unsupported, None))),
                Err(Stop::Skipped | Stop::Unmatched) => return Ok(Outcome::Skip(None)),
            }
        }
        Ok(Outcome::Pass)
    }

    fn decide(&self, object: &Value, evaluator: &mut Evaluator<'_>, run: &mut Run<'_>) -> Result<Decision, Stop> {
        self.preconditions.check(object, evaluator, run)?;
        match &self.broken {
            Some(failure) => Ok(Decision::Failed(failure.clone())),
            None => self.validations.first_objection(object, evaluator, run),
        }
    }
}
