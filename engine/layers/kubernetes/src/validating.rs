//! Follows `pkg/admission/plugin/policy/validating/dispatcher.go` of k8s.io/apiserver 0.34.
//!
//! Runs each ValidatingAdmissionPolicy once for each of its bindings and params. A denial stops none of the others.

use mutalab_admission::{Action, Judge, Run};
use mutalab_cel::{Bindings, Declarations};
use mutalab_dialect::cel_policy::{EmptyName, Ending, Enforcement, Evaluator, Objects, Stop, step, weightier};
use mutalab_model::report::{Status, StepKind};
use serde_json::Value;

use super::{binding::Binding, policy::Policy, role::Role};

pub fn run(policies: &[Policy], object: &Value, run: &mut Run<'_>) {
    let objects = Objects::of(object, run);
    for policy in policies {
        let turn = Turn { policy, object, objects: &objects };
        let _ = step(run, StepKind::Policy, &policy.name, policy.span, &mut |run| turn.policy(run));
    }
}

/// One policy's turn at one request.
struct Turn<'a> {
    policy: &'a Policy,
    /// The object that selectors test. For DELETE it is the deleted object.
    object: &'a Value,
    objects: &'a Objects<'a>,
}

impl Turn<'_> {
    fn policy(&self, run: &mut Run<'_>) -> Ending {
        let policy = self.policy;
        policy.select(self.object, run)?;
        if let Some(Err(stop)) = policy.param_kind.as_ref().map(|kind| kind.check_exists(run)) {
            return self.enforcement(None, Action::Deny).judge_failure(Err(stop), "failed to configure policy: ", run);
        }
        if let [only] = policy.bindings.as_slice() {
            return self.binding(only, run);
        }
        let mut status = Status::Unmatched;
        for binding in &policy.bindings {
            let name = format_args!("binding {}", binding.name);
            let ending = step(run, StepKind::Binding, &name, binding.span, &mut |run| self.binding(binding, run));
            status = weightier(status, ending.unwrap_or_else(|stop| stop.status()));
        }
        Ok(status)
    }

    fn binding(&self, binding: &Binding, run: &mut Run<'_>) -> Ending {
        binding.constraints.select(self.object, EmptyName::Misses, run)?;
        let Some((kind, reference)) = self.policy.param_kind.as_ref().zip(binding.param_ref.as_ref()) else {
            return self.invoke(binding, &Value::Null, run);
        };
        let params = match reference.collect(kind, run) {
            Ok(params) => params,
            Err(stop) => return self.deny(binding, stop, "failed to configure binding: ", run),
        };
        let mut status = Status::Unmatched;
        for (title, param) in &params {
            let ending =
                step(run, StepKind::Iteration, title, binding.span, &mut |run| self.invoke(binding, param, run));
            status = weightier(status, ending.unwrap_or_else(|stop| stop.status()));
        }
        Ok(status)
    }

    fn invoke(&self, binding: &Binding, params: &Value, run: &mut Run<'_>) -> Ending {
        let (policy, object) = (self.policy, self.objects.object);
        let enforcement = self.enforcement(Some(binding), binding.action);
        let bindings = Bindings { params, ..self.objects.bindings(run) };

        let declarations = Declarations { variables: None, ..policy.declarations() };
        let mut evaluator = Evaluator::new(Bindings { namespace_object: &Value::Null, ..bindings }, declarations);
        if let Err(stop) = policy.conditions.check(object, &mut evaluator, run) {
            return enforcement.judge_failure(Err(stop), "", run);
        }
        let mut evaluator = Evaluator::new(bindings, policy.declarations());
        let status = enforcement.validate(&policy.validations, object, &mut evaluator, run)?;
        match policy.validations.annotate(object, &mut evaluator, run) {
            Ok(()) => Ok(status),
            Err(stop) => self.deny(binding, stop, "", run),
        }
    }

    /// An error in a binding's params or in an audit annotation denies the request, whatever `validationActions` says.
    fn deny(&self, binding: &Binding, stop: Stop, context: &str, run: &mut Run<'_>) -> Ending {
        self.enforcement(Some(binding), Action::Deny).judge_failure(Err(stop), context, run)
    }

    fn enforcement(&self, binding: Option<&Binding>, action: Action) -> Enforcement {
        let Policy { name, ignores_errors, .. } = self.policy;
        Enforcement {
            judge: Judge { kind: Role::Validating.policy().to_owned(), policy: name.clone(), ..Judge::default() },
            action,
            ignores_errors: *ignores_errors,
            preamble: Enforcement::server_preamble(name, binding.map(|binding| binding.name.as_str()), action),
        }
    }
}
