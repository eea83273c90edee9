//! Follows `pkg/cel/policies/mpol/compiler/policy.go` of Kyverno 1.19.0.
//!
//! This module evaluates one policy on one object, which is either the request's object or a target.

use std::{cell::OnceCell, rc::Rc, sync::LazyLock};

use mutalab_admission::Run;
use mutalab_cel::{Bindings, EvalError};
use mutalab_dialect::cel_policy::{
    Conditions, EmptyName, Ending, Evaluator, Failure, Stop, Tally, namespace_object, step,
};
use mutalab_kube::{Manifest, Outside, profile::Controller};
use mutalab_model::{
    report::{Status, StepKind},
    scenario::Operation,
};
use serde_json::{Value, json};

use super::{
    exception::Exception,
    policy::{Policy, Variant},
};
use crate::global_context;

/// At admission, Kyverno has an empty map for an object that the request lacks.
static ABSENT: LazyLock<Value> = LazyLock::new(|| json!({}));

/// The request as one call of a webhook receives it.
pub struct Review {
    /// The object that the webhook was sent. For DELETE, this is the deleted object.
    pub received: Value,
    /// The values of `request` and `namespaceObject`, built when they are first needed.
    context: OnceCell<(Rc<Value>, Value)>,
}

/// Where the `object` of an expression comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ObjectSource {
    Request,
    /// The object is a stored one, so `oldObject` and `namespaceObject` are not set.
    Existing,
}

pub enum Allowance<'a> {
    /// The value of `exceptions`.
    Listed(Value),
    /// This exception lists no images or values, and so exempts the object from the whole policy.
    Whole(&'a Exception),
}

impl Review {
    pub fn new(received: Value) -> Self {
        Self { received, context: OnceCell::new() }
    }

    /// The value of `request.object`.
    pub fn object(&self, run: &Run<'_>) -> &Value {
        if run.request.operation == Operation::Delete { &ABSENT } else { &self.received }
    }

    /// Runs `work` with an evaluator for the policy's expressions. `exceptions` is bound to the CEL name `exceptions`.
    pub fn evaluating<T>(
        &self,
        policy: &Policy,
        source: ObjectSource,
        exceptions: &Value,
        run: &mut Run<'_>,
        work: impl FnOnce(&mut Evaluator<'_>, &mut Run<'_>) -> T,
    ) -> T {
        let (admission, outside): (_, &Outside<'_>) = (run.request, run.outside);
        let (request, namespace) =
            self.context.get_or_init(|| (run.review(), namespace_object(&admission.namespace, outside)));
        let old_object = admission.old_object.as_ref().unwrap_or(&ABSENT);
        let global_context = |entry: &str, projection: &str| {
            // Kyverno reads a GlobalContextEntry that does not exist as null.
            let unless_unknown = |error: global_context::EntryError| {
                if global_context::is_known(entry, outside) { Err(EvalError::failed(error)) } else { Ok(Value::Null) }
            };
            global_context::resolve(entry, projection, outside).or_else(unless_unknown)
        };
        let mut bindings = Bindings {
            request,
            exceptions,
            request_objects: Some((self.object(run), old_object)),
            namespace: policy.namespace.as_deref().unwrap_or_default(),
            global_context: Some(&global_context),
            ..Bindings::new(outside)
        };
        if source == ObjectSource::Request {
            (bindings.old_object, bindings.namespace_object) = (old_object, namespace);
        }
        work(&mut Evaluator::new(bindings, policy.declarations()), run)
    }
}

impl Variant {
    /// Checks the conditions as the API server does before it calls Kyverno. An absent object is null there.
    pub fn pass_gate(&self, object: &Value, run: &mut Run<'_>) -> Result<(), Stop> {
        self.gate.as_ref().map_or(Ok(()), |gate| gate.check_for_webhook(object, run))
    }
}

impl Policy {
    /// Autogen's copy for this request's resource, or else the policy as written.
    pub fn variant(&self, run: &Run<'_>) -> &Variant {
        self.generated.iter().find(|it| it.constraints.names_resource(run.request)).unwrap_or(&self.written)
    }

    /// Whether the rules and selectors that this policy gives its webhook match the request.
    pub fn is_registered_for(&self, object: &Value, run: &Run<'_>) -> bool {
        let constraints = &self.variant(run).constraints;
        self.admission_off.is_none()
            && constraints.registers_for(run.request)
            && self.namespace.as_ref().is_none_or(|home| *home == run.request.namespace)
            && run.rehearse(|run| constraints.select_by_labels(object, run).is_ok())
    }

    /// Stops the open step unless the request passes every test that comes before the policy's expressions.
    pub fn select(&self, variant: &Variant, object: &Value, run: &mut Run<'_>) -> Result<(), Stop> {
        variant.constraints.select(object, EmptyName::MatchesByPrefix, run)?;
        let request = run.request;
        if let Some(home) = self.namespace.as_ref().filter(|home| **home != request.namespace) {
            let kind = &request.kind.kind;
            run.trace.because(Some(self.span.start()), || match request.namespace.as_str() {
                "" => format!("did not match: the policy is in `{home}`, and a {kind} is in no namespace"),
                other => format!("did not match: the policy is in `{home}`, and this {kind} is in `{other}`"),
            });
            return Err(Stop::Unmatched);
        }
        if let Some(span) = self.admission_off {
            let why =
                || "`evaluation.admission` is off, so no request sets it off; only the background scan does".to_owned();
            return Err(Stop::skipped(span, run, &why));
        }
        if self.skips_background_requests && request.user_info.username == Controller::Background.user().username {
            let why =
                || "the request is from Kyverno's background controller, and `skipBackgroundRequests` is on".to_owned();
            return Err(Stop::skipped(self.span.start(), run, &why));
        }
        Ok(())
    }

    /// Evaluates exceptions, conditions, mutations and audit annotations, in that order. After a failure the object may
    /// be half changed. The second value is the crash that upstream would have met on the way.
    pub fn evaluate(
        &self,
        variant: &Variant,
        source: ObjectSource,
        review: &Review,
        object: &mut Value,
        run: &mut Run<'_>,
    ) -> (Ending, Option<Failure>) {
        let is_absent = source == ObjectSource::Request && run.request.operation == Operation::Delete;
        let allowed = match self.allowed(source, review, if is_absent { &ABSENT } else { object }, run) {
            Ok(Allowance::Listed(allowed)) => allowed,
            Ok(Allowance::Whole(_)) => return (Err(Stop::Skipped), None),
            Err(stop) => return (Err(stop), None),
        };
        let conditions: &Conditions =
            if source == ObjectSource::Request { &variant.conditions } else { &self.targets.conditions };
        review.evaluating(self, source, &allowed, run, |evaluator, run| {
            let ending =
                conditions.check(if is_absent { &ABSENT } else { object }, evaluator, run).and_then(|()| match variant
                    .mutations
                    .first()
                {
                    None => {
                        run.trace.because(None, || "changed nothing: it has no mutation to run".to_owned());
                        Ok(Status::Unchanged)
                    }
                    Some(first) if is_absent => {
                        let message = "a DELETE has no object to patch; leave `DELETE` out of `operations`";
                        Err(Stop::failed(first.span, message.to_owned(), run))
                    }
                    Some(_) => self.mutate(variant, object, evaluator, run),
                });
            (ending, evaluator.crash.take())
        })
    }

    fn mutate(
        &self,
        variant: &Variant,
        object: &mut Value,
        evaluator: &mut Evaluator<'_>,
        run: &mut Run<'_>,
    ) -> Ending {
        let mut tally = Tally::new(object, run);
        for mutation in &variant.mutations {
            let name = format_args!("mutation {}", mutation.number);
            tally.add(step(run, StepKind::Mutation, &name, mutation.span, &mut |run| {
                mutation.apply(object, &self.atomic, evaluator, run)
            })?);
        }
        self.annotate(object, evaluator, run)?;
        Ok(tally.finish(object, run))
    }

    pub fn annotate(&self, object: &Value, evaluator: &mut Evaluator<'_>, run: &mut Run<'_>) -> Result<(), Stop> {
        for annotation in &self.audit_annotations {
            if !evaluator.value(annotation, object, run)?.is_string() {
                return Err(Stop::failed(
                    annotation.span(),
                    "an audit annotation must come to a string".to_owned(),
                    run,
                ));
            }
        }
        Ok(())
    }

    fn is_excepted(
        &self,
        exception: &Exception,
        source: ObjectSource,
        review: &Review,
        object: &Value,
        run: &mut Run<'_>,
    ) -> Result<bool, Stop> {
        let holds = |run: &mut Run<'_>| {
            let check = |evaluator: &mut Evaluator<'_>, run: &mut Run<'_>| {
                exception.conditions.holds(object, evaluator, false, run)
            };
            review.evaluating(self, source, &Value::Null, run, check)
        };
        if exception.is_in_policies {
            return holds(run);
        }
        let (holds, is_complete) = run.rehearse(|run| (holds(run), run.outside.take_findings().is_empty()));
        let name = &exception.name;
        match holds {
            Ok(holds) if is_complete => Ok(holds),
            Err(Stop::Failed(failure)) if is_complete => {
                Err(Stop::failed(self.span, format!("in the exception `{name}`, {}", failure.message), run))
            }
            _ => Err(Stop::unsupported(
                self.span,
                format!("the exception `{name}` must stand beside the policies to be run"),
                run,
            )),
        }
    }

    /// What the matching exceptions allow. A whole allowance becomes the reason of the open step.
    pub fn allowed(
        &self,
        source: ObjectSource,
        review: &Review,
        object: &Value,
        run: &mut Run<'_>,
    ) -> Result<Allowance<'_>, Stop> {
        let (mut images, mut values) = (Vec::new(), Vec::new());
        for exception in &self.exceptions {
            let matches = exception.counts(run)
                && match self.is_excepted(exception, source, review, object, run) {
                    Err(Stop::Failed(_)) if self.ignores_errors && !self.mutates => false,
                    holds => holds?,
                };
            if !matches {
                continue;
            }
            if exception.images.is_empty() && exception.values.is_empty() {
                let why = || {
                    format!(
                        "the exception `{}` covers {}",
                        exception.name,
                        if object.kind().is_empty() { &review.received } else { object }.title()
                    )
                };
                Stop::skipped(exception.place(exception.span).unwrap_or(self.span), run, &why);
                return Ok(Allowance::Whole(exception));
            }
            images.extend(&exception.images);
            values.extend(&exception.values);
        }
        Ok(Allowance::Listed(json!({"allowedImages": images, "allowedValues": values})))
    }
}
