//! Follows `pkg/admission/plugin/policy/validating/dispatcher.go` of k8s.io/apiserver 0.34.
//!
//! Turns the decisions of a policy's validations into judgements, as the API server does. Gatekeeper borrows that code.

use mutalab_admission::{Action, Judge, Judgement, Ruling, Run};
use mutalab_model::report::Status;
use serde_json::Value;

use super::{Decision, Ending, Evaluator, Failure, Stop, Validations};

/// What follows from the decisions of one policy under one binding.
#[derive(Clone, Debug)]
pub struct Enforcement {
    pub judge: Judge,
    pub action: Action,
    /// Whether `failurePolicy` is `Ignore`.
    pub ignores_errors: bool,
    /// The cluster's words before each message.
    pub preamble: String,
}

impl Enforcement {
    /// The preamble that the API server gives the messages of a ValidatingAdmissionPolicy.
    pub fn server_preamble(policy: &str, binding: Option<&str>, action: Action) -> String {
        let binding = binding.map(|name| format!(" with binding '{name}'")).unwrap_or_default();
        match action {
            Action::Refuse | Action::Deny => format!("ValidatingAdmissionPolicy '{policy}'{binding} denied request: "),
            Action::Warn => format!("Validation failed for ValidatingAdmissionPolicy '{policy}'{binding}: "),
            Action::Audit => String::new(),
        }
    }

    /// Judges every validation, each in its own step.
    pub fn validate(
        &self,
        validations: &Validations,
        object: &Value,
        evaluator: &mut Evaluator<'_>,
        run: &mut Run<'_>,
    ) -> Ending {
        let (mut worst, mut number) = (Status::Unchanged, 0);
        let ending = validations.decide(object, evaluator, run, &mut |decision, run| {
            number += 1;
            let rule = if validations.has_several() { format!("validation {number}") } else { String::new() };
            let status = self.judge(rule, decision, run);
            worst = if status == Status::Failed { status } else { worst };
            (status, true)
        });
        ending.map(|()| worst)
    }

    /// Makes a judgement of an error that has ended the open step. Any other ending passes through.
    pub fn judge_failure(&self, ending: Ending, context: &str, run: &mut Run<'_>) -> Ending {
        let Err(Stop::Failed(Failure { message, span })) = ending else { return ending };
        Ok(self.judge(String::new(), Decision::Failed(Failure { message: format!("{context}{message}"), span }), run))
    }

    fn judge(&self, rule: String, decision: Decision, run: &mut Run<'_>) -> Status {
        let (ruling, action, failure) = match decision {
            Decision::Holds => (Ruling::Pass, self.action, None),
            Decision::Violated(failure) => (Ruling::Fail, self.action, Some(failure)),
            Decision::Failed(failure) if self.ignores_errors => (Ruling::Error, Action::Audit, Some(failure)),
            Decision::Failed(failure) => (Ruling::Error, self.action, Some(failure)),
        };
        let preamble = if action == self.action { self.preamble.as_str() } else { "" };
        run.judge(Judgement {
            judge: Judge { rule, ..self.judge.clone() },
            ruling,
            action,
            span: failure.as_ref().map(|failure| failure.span),
            message: failure.map(|failure| format!("{preamble}{}", failure.message)).unwrap_or_default(),
        })
    }
}
