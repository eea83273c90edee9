//! Follows `pkg/admission/plugin/policy/mutating/dispatcher.go` of k8s.io/apiserver 0.34.
//!
//! Makes one pass over the policies, their bindings and their params.

use std::{cell::OnceCell, rc::Rc};

use mutalab_admission::{Denial, Dispatcher, Run, Unreadable};
use mutalab_cel::{Bindings, Declarations};
use mutalab_dialect::cel_policy::{
    Atomic, EmptyName, Ending, Evaluator, Mutation, PatchType, Stop, Tally, namespace_object, step, weightier,
};
use mutalab_kube::{Manifest, schema, server};
use mutalab_model::report::{Status, StepKind};
use serde_json::Value;

use super::{binding::Binding, policy::Policy};

pub fn run(
    policies: &[Policy],
    object: &mut Value,
    server: &mut dyn Dispatcher,
    run: &mut Run<'_>,
) -> Result<(), Denial> {
    let start = run.copy(object);
    let mut pass = Pass { start: &start, server, context: OnceCell::new(), has_met_conditions: false, is_over: false };
    let mut policies: Vec<&Policy> = policies.iter().collect();
    run.arrange(&mut policies);
    for policy in policies {
        match step(run, StepKind::Policy, &policy.name, policy.span, &mut |run| pass.policy(policy, object, run)) {
            Err(Stop::Failed(failure)) if pass.denies(policy) => return Err(failure.deny(&policy.name)),
            _ if pass.is_over => break,
            _ => {}
        }
    }
    Ok(())
}

struct Pass<'a> {
    /// The object at the start of the pass. The server matches all rules and selectors before any policy runs.
    start: &'a Value,
    server: &'a mut dyn Dispatcher,
    /// The values of the CEL variables `request` and `namespaceObject`.
    context: OnceCell<(Rc<Value>, Value)>,
    has_met_conditions: bool,
    /// Whether the server could not decode a result, which ends the request whatever `failurePolicy` says.
    is_over: bool,
}

impl Pass<'_> {
    fn policy(&mut self, policy: &Policy, object: &mut Value, run: &mut Run<'_>) -> Ending {
        policy.select(self.start, run)?;
        policy.param_kind.iter().try_for_each(|kind| kind.check_exists(run))?;

        if let [only] = policy.bindings.as_slice() {
            return self.binding(policy, only, object, run);
        }
        let mut bindings: Vec<&Binding> = policy.bindings.iter().collect();
        run.arrange(&mut bindings);
        let mut status = Status::Unmatched;
        for binding in bindings {
            let name = format_args!("binding {}", binding.name);
            let ending = step(run, StepKind::Binding, &name, binding.span, &mut |run| {
                self.binding(policy, binding, object, run)
            });
            status = weightier(status, self.survive(policy, ending)?);
        }
        Ok(status)
    }

    fn binding(&mut self, policy: &Policy, binding: &Binding, object: &mut Value, run: &mut Run<'_>) -> Ending {
        binding.constraints.select(self.start, EmptyName::Misses, run)?;
        // A binding finds the same objects in both rounds, so their positions tell its invocations apart.
        let ids = (binding.id * (run.cluster.objects().len() + 1))..;
        let Some((kind, reference)) = policy.param_kind.as_ref().zip(binding.param_ref.as_ref()) else {
            return self.invoke(policy, ids.start, &Value::Null, object, run);
        };
        let mut params: Vec<_> = reference
            .collect(kind, run)?
            .into_iter()
            .map(|(title, param)| (title, as_cached(param)))
            .zip(ids)
            .collect();
        run.arrange(&mut params);
        let mut status = Status::Unmatched;
        for ((title, param), id) in &params {
            let ending = step(run, StepKind::Iteration, title, binding.span, &mut |run| {
                self.invoke(policy, *id, param, object, run)
            });
            status = weightier(status, self.survive(policy, ending)?);
        }
        Ok(status)
    }

    fn invoke(&mut self, policy: &Policy, id: usize, params: &Value, object: &mut Value, run: &mut Run<'_>) -> Ending {
        let (request, namespace) = self.context.get_or_init(|| {
            let namespace = if self.start.is_namespace() { "" } else { &run.request.namespace };
            (run.review(), namespace_object(namespace, run.outside))
        });
        let old_object = run.request.old_object.as_ref().unwrap_or(&Value::Null);
        let bindings = Bindings { old_object, request, params, ..Bindings::new(run.outside) };
        let declarations = Declarations { variables: None, patch_types: false, ..policy.declarations() };
        self.has_met_conditions |= !policy.conditions.is_empty();
        policy.conditions.check(object, &mut Evaluator::new(bindings, declarations), run)?;

        if let Err(why) = self.server.invokes(id, policy.is_reinvoked) {
            return Err(Stop::skipped(policy.span.start(), run, &|| why.to_string()));
        }

        let mut evaluator = Evaluator::new(Bindings { namespace_object: namespace, ..bindings }, policy.declarations());
        evaluator.follows_conditions = self.has_met_conditions;
        let mut tally = Tally::new(object, run);
        for mutation in &policy.mutations {
            if self.is_over || run.excess().is_err() {
                break;
            }
            let before = policy.ignores_errors.then(|| run.copy(object));
            let extent = run.extent;
            let name = format_args!("mutation {}", mutation.number);
            let ending = step(run, StepKind::Mutation, &name, mutation.span, &mut |run| {
                let ending = match mutation.apply(object, &Atomic::Refused(None), &mut evaluator, run) {
                    Ok(Status::Applied) => {
                        decode(mutation, object, self.start, &mut self.is_over, run).map(|()| Status::Applied)
                    }
                    other => other,
                };
                if let (Err(Stop::Failed(_)), Some(before)) = (&ending, &before) {
                    object.clone_from(before);
                    run.trace.sync(object);
                }
                ending
            });
            let crash = evaluator.crash.take();
            run.facts.crash = run.facts.crash.take().or(crash.map(|crash| crash.deny(&policy.name)));
            tally.add(self.survive(policy, ending)?);
            if run.extent != extent {
                self.server.take_in(object, run);
            }
        }
        Ok(tally.finish(object, run))
    }

    fn denies(&self, policy: &Policy) -> bool {
        !policy.ignores_errors || self.is_over
    }

    /// Turns a step's ending into a status, unless the step failed in a way that denies the request.
    fn survive(&self, policy: &Policy, ending: Ending) -> Ending {
        match ending {
            Err(Stop::Failed(_)) if self.denies(policy) => ending,
            Err(stop) => Ok(stop.status()),
            done => done,
        }
    }
}

/// The server turns each result back into its Go type. After an apply configuration, a failure to decode is an ordinary
/// error of the policy; after a JSONPatch, the failure ends the request. An error that the object had before the
/// policies ran is left to the checks.
fn decode(
    mutation: &Mutation,
    object: &mut Value,
    start: &Value,
    is_over: &mut bool,
    run: &mut Run<'_>,
) -> Result<(), Stop> {
    if object.kind().is_empty() {
        let is_built_in = schema::built_in(start.api_version(), start.kind()).is_some();
        let Some(fields) = object.as_object_mut().filter(|_| is_built_in) else {
            *is_over = true;
            return Err(Stop::failed(mutation.program.span(), "the patched object has no `kind`".to_owned(), run));
        };
        fields.insert("kind".to_owned(), start.kind().into());
        fields.entry("apiVersion").or_insert_with(|| start.api_version().into());
        run.trace.sync(object);
    }
    run.count_walks(2);
    let (schemas, is_json_patch) = (&run.cluster.schemas, mutation.patch_type == PatchType::JsonPatch);
    let fault = server::decode_error(object, schemas, is_json_patch);
    let Some(fault) = fault.filter(|_| server::decode_error(start, schemas, is_json_patch).is_none()) else {
        return Ok(());
    };
    if !is_json_patch {
        return Err(Stop::failed(mutation.program.span(), fault.to_string(), run));
    }
    run.facts.unreadable = Some(Unreadable { fault, span: mutation.program.span(), step: run.trace.open_step() });
    *is_over = true;
    Ok(())
}

/// The server's cache holds a built-in object as a Go struct, which does not know its own kind. Only validating
/// policies are given that kind back.
fn as_cached(mut param: Value) -> Value {
    if schema::built_in(param.api_version(), param.kind()).is_some()
        && let Some(fields) = param.as_object_mut()
    {
        fields.retain(|name, _| name != "apiVersion" && name != "kind");
    }
    param
}
