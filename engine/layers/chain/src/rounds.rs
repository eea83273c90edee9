//! Follows `pkg/admission/reinvocation.go` and `pkg/admission/plugin/policy/mutating/dispatcher.go` of
//! k8s.io/apiserver 0.34.
//!
//! Mutating admission runs the plugins, the native policies and the webhooks, and all of them once more after a change.

use std::collections::HashSet;

use mutalab_admission::{Denial, Dispatcher, NativePolicies, NotInvoked, Reinvocation, Run};
use mutalab_dialect::Compiled;
use mutalab_model::{
    json,
    report::{Status, StepKind},
};
use mutalab_yaml::shape::both;
use serde_json::Value;

use super::{custody::Custody, webhooks::Webhooks};

/// Why mutating admission ends early.
pub enum Halt {
    Denied(Denial),
    /// A plugin objects, or the server cannot decode what a policy made. The object is left as it is then.
    Refused,
}

impl From<Denial> for Halt {
    fn from(denial: Denial) -> Self {
        Self::Denied(denial)
    }
}

/// Runs both rounds, but for the plugins' first turn, which `Custody::receive` has given them.
pub fn run(
    dialects: &[Compiled],
    custody: &mut Custody<'_>,
    object: &mut Value,
    run: &mut Run<'_>,
) -> Result<(), Halt> {
    if custody.is_refused() {
        return Err(Halt::Refused);
    }
    let native = dialects.iter().find_map(|compiled| compiled.policies.native());
    let mut webhooks = Webhooks::of(dialects);
    let mut dispatch = NativeDispatch { custody, willing: HashSet::new(), is_second_round: false, has_written: false };
    dispatch.run(native, object, run)?;
    webhooks.call_all(dispatch.custody, object, run)?;

    let cause = webhooks.first_author().or(dispatch.has_written.then_some(NATIVE_POLICY)).map(str::to_owned);
    if let Some(cause) = cause.filter(|_| run.excess().is_ok()) {
        run.trace.open(StepKind::Round, "Second round", None);
        note_reinvocation("runs", cause, run);
        let ending = second_round(native, &mut dispatch, &mut webhooks, object, run);
        run.trace.close_unless_empty(match ending {
            Ok(true) => Status::Applied,
            Ok(false) => Status::Unchanged,
            Err(_) => Status::Failed,
        });
        ending.map_err(in_second_round)?;
    }
    dialects.iter().for_each(|compiled| compiled.policies.review(object, run));
    dispatch.custody.check_limits(object, run.request);
    if dispatch.custody.is_refused() { Err(Halt::Refused) } else { Ok(()) }
}

const NATIVE_POLICY: &str = "a MutatingAdmissionPolicy";

/// Runs the second round, and says whether it changed the object.
fn second_round(
    native: Option<&dyn NativePolicies>,
    dispatch: &mut NativeDispatch<'_, '_>,
    webhooks: &mut Webhooks<'_>,
    object: &mut Value,
    run: &mut Run<'_>,
) -> Result<bool, Halt> {
    let start = run.copy(object);
    let plugins = dispatch.custody.run_plugins(object, run.request, &mut run.trace);
    run.note_size(dispatch.custody.is_oversized);
    if dispatch.custody.is_refused() {
        return Err(Halt::Refused);
    }
    dispatch.custody.settle(object, run);

    dispatch.is_second_round = true;
    // The server matches every native policy again, and an error there denies the request even if none is due.
    let is_any_due = !dispatch.willing.is_empty();
    let denies = |run: &mut Run<'_>| dispatch.run(native, &mut run.copy(object), run).is_err();
    if is_any_due || (native.is_some() && run.rehearse(denies)) {
        dispatch.run(native, object, run)?;
    }
    if !json::same(&start, object) {
        webhooks.note_change(&match plugins.as_slice() {
            [] => NATIVE_POLICY.to_owned(),
            [only] => format!("the `{only}` plugin"),
            several => format!("the {} plugins", both(several)),
        });
    }
    // With `engineOnly` there are no webhooks to call again.
    if run.cluster.profile.is_installed {
        webhooks.call_those_due(dispatch.custody, object, run)?;
    }
    Ok(!json::same(&start, object))
}

fn in_second_round(halt: Halt) -> Halt {
    let Halt::Denied(Denial { message, span }) = halt else { return halt };
    Halt::Denied(Denial {
        message: format!("{message} (in the API server's second round, on the mutated object)"),
        span,
    })
}

/// Says why the open step happens. `verb` reads after its name.
pub fn note_reinvocation(verb: &str, cause: String, run: &mut Run<'_>) {
    let kind = &run.request.kind.kind;
    run.trace.because(None, || format!("{verb} because {cause} changed the {kind}"));
    run.facts.reinvocations.extend(run.trace.open_step().map(|step| Reinvocation { step, cause }));
}

struct NativeDispatch<'c, 'a> {
    custody: &'c mut Custody<'a>,
    /// The invocations that ran in the first round, and asked to run again. Any change makes them all due.
    willing: HashSet<usize>,
    is_second_round: bool,
    has_written: bool,
}

impl NativeDispatch<'_, '_> {
    fn run(&mut self, native: Option<&dyn NativePolicies>, object: &mut Value, run: &mut Run<'_>) -> Result<(), Halt> {
        let Some(native) = native.filter(|_| run.excess().is_ok()) else { return Ok(()) };
        native.admit(object, self, run)?;
        if run.facts.unreadable.is_some() { Err(Halt::Refused) } else { Ok(()) }
    }
}

impl Dispatcher for NativeDispatch<'_, '_> {
    fn invokes(&mut self, invocation: usize, is_reinvoked: bool) -> Result<(), NotInvoked> {
        match (self.is_second_round, is_reinvoked) {
            (false, true) => _ = self.willing.insert(invocation),
            (true, false) => return Err(NotInvoked::Never),
            (true, true) if !self.willing.contains(&invocation) => return Err(NotInvoked::MissedFirstRound),
            _ => {}
        }
        Ok(())
    }

    fn take_in(&mut self, object: &mut Value, run: &mut Run<'_>) {
        self.has_written = true;
        self.custody.take_in(object, run);
    }
}
