//! Follows `pkg/engine/handlers/validation/validate_resource.go` of Kyverno 1.19.0.
//!
//! This module runs the `validate` block of a rule.

mod cel;
mod demand;
mod enforcement;
mod foreach;
mod outcome;
mod params;
mod patterns;
mod pod_security;

use std::rc::Rc;

use cel::Cel;
use demand::{Demand, Subject};
pub use enforcement::Enforcement;
use mutalab_admission::Run;
use mutalab_model::{
    report::{Diagnostics, Finding, Status},
    scenario::{Operation, UserInfo},
    span::Span,
};
use mutalab_yaml::Node;
pub use outcome::{Judged, Outcome};
use pod_security::PodSecurity;
pub use pod_security::{CONTROL_NAMES, Control, Exclusion, Reach};
use serde_json::Value;

use super::{
    autogen::{self, Shift},
    conditions::Check,
    ending::{Done, Reason},
    exception::Exception,
    matching::{Candidate, Purpose},
    policy::Policy,
    refusals::given,
    rule::Rule,
    variables::Scope,
};

pub struct Validation {
    form: Form,
    /// The rule's `message`, with its variables still in it.
    message: String,
    pub enforcement: Enforcement,
    allows_existing: bool,
    /// Whether the rule turns autogen off for the rules beside it.
    pub stops_autogen: bool,
}

enum Form {
    Demand(Demand),
    PodSecurity(PodSecurity),
    Cel(Box<Cel>),
    /// The rule verifies the signature of the manifest.
    Signature(Span),
}

/// A rule at work on a request.
#[derive(Clone, Copy)]
pub struct Hearing<'a> {
    pub policy: &'a Policy,
    pub rule: &'a Rule,
    pub exceptions: &'a [&'a Exception],
    /// The object as it would be stored, or for DELETE the deleted one.
    pub object: &'a Value,
}

impl Validation {
    pub fn compile(rule: Node<'_>, block: Node<'_>, shift: Shift, diagnostics: &mut Diagnostics) -> Self {
        let signature = block.get("manifests").filter(|it| given(*it, "attestors").is_some());
        let form = match (signature, given(block, "podSecurity"), given(block, "cel")) {
            (Some(node), ..) => Form::Signature(node.key_span()),
            (_, Some(node), _) => Form::PodSecurity(PodSecurity::read(node)),
            (.., Some(node)) => Form::Cel(Box::new(Cel::compile(rule, node, shift, diagnostics))),
            _ => Form::Demand(Demand::compile(block, rule.value, shift, shift)),
        };
        Self {
            form,
            message: shift.string(block.str("message")),
            enforcement: Enforcement::read(block, "failureAction"),
            allows_existing: block.bool("allowExistingViolations").unwrap_or(true),
            stops_autogen: autogen::obstacle(rule.value).is_some(),
        }
    }

    /// Where the rule asks for a ValidatingAdmissionPolicy to be generated from it.
    pub fn generates_native(&self) -> Option<Span> {
        match &self.form {
            Form::Cel(cel) => cel.generates_native,
            _ => None,
        }
    }

    /// Judges a request that the rule matches. The rule's context entries must be declared.
    pub fn judge<'a>(&'a self, hearing: Hearing<'_>, scope: &mut Scope<'a>, run: &mut Run<'_>) -> Judged {
        let preconditions = hearing.rule.preconditions.check(scope);
        if let Check::Unmet(reason) = preconditions.map_err(|it| it.within("failed to evaluate preconditions"))? {
            return Ok(Outcome::Skip(reason));
        }
        let is_whole = |it: &&Exception| it.pod_security.is_empty() || !matches!(self.form, Form::PodSecurity(_));
        let (whole, partial): (Vec<&Exception>, Vec<&Exception>) =
            hearing.exceptions.iter().copied().partition(is_whole);
        if let Some(Done::Idle(_, reason)) = hearing.rule.exemption(&whole, hearing.object, scope, run) {
            return Ok(Outcome::Skip(reason));
        }
        let hearing = Hearing { exceptions: &partial, ..hearing };
        match self.examine(hearing, scope, run)? {
            Outcome::Fail(objection) if self.was_violated(hearing, scope, run)? => Ok(Outcome::skip(scope, || {
                let text = "the old object fails this rule too, and `allowExistingViolations` lets its update through";
                Reason::new(objection.span, text)
            })),
            outcome => Ok(outcome),
        }
    }

    fn examine<'a>(&'a self, hearing: Hearing<'_>, scope: &mut Scope<'a>, run: &mut Run<'_>) -> Judged {
        match &self.form {
            Form::Demand(demand) => {
                let object = Some(hearing.object).filter(|_| scope.request.operation != Operation::Delete);
                let subject = Subject { rule: &hearing.rule.name, message: &self.message, object, element: None };
                demand.judge(subject, scope, run)
            }
            Form::PodSecurity(standard) => standard.judge(hearing, scope, run),
            Form::Cel(cel) => cel.judge(hearing.object, run),
            Form::Signature(span) => {
                let message = format!("the rule `{}` matches, and may deny for its `manifests`", hearing.rule.name);
                run.report(Finding::incomplete(message).at(*span));
                let reason = || Reason::new(*span, "it verifies a signature");
                Ok(Outcome::Silent(scope.idle(Status::Unsupported, reason)))
            }
        }
    }

    /// Whether the rule forgives an update because the old object would have failed it on CREATE. Kyverno asks this only
    /// where the action is `Enforce` before any override, and never for `cel`.
    fn was_violated<'a>(&'a self, hearing: Hearing<'_>, scope: &Scope<'a>, run: &Run<'_>) -> Judged<bool> {
        let Hearing { policy, rule, .. } = hearing;
        let asks = self.allows_existing
            && self.enforcement.is_enforcing_without_overrides(&policy.enforcement)
            && !matches!(self.form, Form::Cel(_))
            && run.request.operation == Operation::Update;
        let Some(old) = run.request.old_object.as_ref().filter(|_| asks) else { return Ok(false) };

        let mut creation = run.request.with_objects(&Value::Null, None);
        creation.operation = Operation::Create;
        let mut scope: Scope<'_> = scope.clone();
        scope.refresh_object(&Rc::new(run.copy(old)));
        (scope.request, scope.is_traced, scope.has_swapped_object) = (&creation, false, true);

        // Kyverno matches the old object as if a user without rights had sent it.
        let mut anonymous = creation.clone();
        anonymous.user_info =
            UserInfo { username: "kyverno:kyverno-invalid-controller".to_owned(), ..UserInfo::default() };
        (anonymous.roles, anonymous.cluster_roles, anonymous.sub_resource) = Default::default();
        let mut candidate = Candidate::new(old, run);
        candidate.request = &anonymous;
        if rule.selection.mismatch(candidate, Purpose::Match).is_some()
            || rule.exclusion.as_ref().is_some_and(|it| it.mismatch(candidate, Purpose::Exclude).is_none())
        {
            return Ok(false);
        }
        let earlier = rule.preconditions.check(&mut scope).and_then(|check| match check {
            Check::Met => run.rehearse(|run| self.examine(Hearing { object: old, ..hearing }, &mut scope, run)),
            Check::Unmet(_) => Ok(Outcome::Skip(None)),
        });
        match earlier {
            Err(error) if error.is_limit => Err(error),
            earlier => Ok(matches!(earlier, Ok(Outcome::Fail(_)))),
        }
    }
}
