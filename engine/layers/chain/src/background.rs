//! Follows `pkg/background/mutate/mutate.go` of Kyverno 1.19.0.
//!
//! For mutate-existing, Kyverno's background controller works on its targets, and sends each change as an update.

use std::cell::OnceCell;

use mutalab_admission::{Denial, Existing, Run, Trigger};
use mutalab_kube::{AdmissionRequest, Manifest, profile::Controller};
use mutalab_model::{
    json,
    report::{Finding, FindingCode, Severity, Status, StepKind, Target},
    scenario::{Operation, Request},
};
use mutalab_patch as patch;
use serde_json::Value;

use super::{
    Chain, Write,
    custody::Custody,
    rounds::{self, Halt},
    storage::{HIDING_STEP, Storage, Stored},
};

/// Gives every target that was selected, and a write for each that a policy changed.
pub fn run(chain: &Chain<'_>, trigger: Trigger<'_>, run: &mut Run<'_>) -> (Vec<Target>, Vec<Write>) {
    mutate_existing(chain, trigger, run);
    let (mut targets, mut writes, mut has_sequel) = (Vec::new(), Vec::new(), false);
    for (index, mut existing) in run.targets.take().into_iter().enumerate() {
        let object = match existing.object.take().filter(|_| run.excess().is_ok()) {
            Some(mutated) => {
                let (stored, write) = update(chain, index, &existing, mutated, &mut has_sequel, run);
                writes.extend(write);
                Some(hide(index, stored, run))
            }
            None => None,
        };
        let original = existing.written.unwrap_or(existing.served);
        let object = object.unwrap_or_else(|| original.clone());
        targets.push(Target {
            patch: patch::diff(&original, &object),
            object,
            original,
            sub_resource: existing.sub_resource,
        });
    }
    (targets, writes)
}

/// Sends the changes of all rules to one target as a single update. `has_sequel` says that an earlier target has already
/// made the result incomplete. Looking for a sequel may list all targets again, so it is then left out.
fn update(
    chain: &Chain<'_>,
    index: usize,
    existing: &Existing,
    mut object: Value,
    has_sequel: &mut bool,
    run: &mut Run<'_>,
) -> (Stored, Option<Write>) {
    let Existing { served, written, sub_resource, .. } = existing;
    if json::same(served, &object) {
        return (Stored { is_changed: false, whole: object, shown: written.clone() }, None);
    }
    let name = format!("Update of {}", served.title().replace('`', ""));
    run.trace.open_on_target(StepKind::Target, name, None, index, &object);
    let mut custody = Custody::new(chain.cluster, run.request.defaults, served.clone(), written.clone());
    let mut request = update_request(served, sub_resource, run);
    run.follow_up(&request, |run| custody.take_in(&mut object, run));

    let mut halt = None;
    if chain.cluster.profile.is_installed {
        custody.run_plugins(&mut object, &request, &mut run.trace);
        request.object.clone_from(&object);
        halt = run.follow_up(&request, |run| admit(chain, &mut custody, &mut object, run)).err();
        if halt.is_none()
            && !*has_sequel
            && let Some(gap) = run.follow_up(&request, |run| unsimulated_sequel(chain, existing, &object, run))
        {
            *has_sequel = true;
            run.report(Finding { target: Some(index), ..Finding::incomplete(gap) });
        }
    }
    let storage = Storage {
        cluster: chain.cluster,
        request: &request,
        submitted: served,
        before: served,
        shown_before: written.as_ref(),
    };
    let (status, stored, write) = if let Some(Halt::Denied(denial)) = halt {
        run.trace.because(denial.span, || format!("was denied: {}", denial.message));
        let message = format!("a policy denies the update: {}", denial.message);
        let refusal = Finding::new(FindingCode::TargetDenied, Severity::Error, message).at(denial.span);
        run.report(Finding { target: Some(index), ..refusal });
        (Status::Failed, Stored { is_changed: false, whole: served.clone(), shown: written.clone() }, None)
    } else {
        let (shown, objections, dropped) = custody.release();
        let stored = storage.store(&object, shown, halt.is_none());
        let write = Write {
            target: Some(index),
            sub_resource: sub_resource.clone(),
            before: served.clone(),
            after: object,
            old: Some(served.clone()),
            objections,
            dropped,
            faults: OnceCell::new(),
        };
        (if stored.is_changed { Status::Applied } else { Status::Unchanged }, stored, Some(write))
    };
    run.trace.server_step(if write.is_some() { "Storage" } else { "Request denied" }, &stored.whole, false);
    run.trace.close_unless_idle(status);
    (stored, write)
}

/// Admits the update of a target. A crash or refusal here must not count against the request that set the update off.
fn admit(chain: &Chain<'_>, custody: &mut Custody<'_>, object: &mut Value, run: &mut Run<'_>) -> Result<(), Halt> {
    let of_trigger = (run.facts.crash.take(), run.facts.unreadable.take(), run.facts.has_failed_condition);
    custody.settle(object, run);
    let ending = rounds::run(chain.dialects, custody, object, run);
    let crash = run.facts.crash.take();
    let ending = ending.and_then(|()| Ok(judge(chain, object, run)?));
    (run.facts.crash, run.facts.unreadable, run.facts.has_failed_condition) = of_trigger;
    crash.map_or(ending, |crash| Err(Halt::Denied(crash)))
}

/// Validating admission judges the update of a target, apart from the request that set the update off.
fn judge(chain: &Chain<'_>, object: &Value, run: &mut Run<'_>) -> Result<(), Denial> {
    let of_trigger = std::mem::take(&mut run.facts.judgements);
    chain.validate(object, None, false, run);
    let denial =
        run.facts.rejection().map(|it| Denial { message: format!("{}: {}", it.judge, it.message), span: it.span });
    run.facts.judgements = of_trigger;
    denial.map_or(Ok(()), Err)
}

fn mutate_existing(chain: &Chain<'_>, trigger: Trigger<'_>, run: &mut Run<'_>) {
    run.outside.act_as(&[Controller::Background]);
    chain.dialects.iter().for_each(|compiled| compiled.policies.mutate_existing(trigger, run));
    run.outside.act_as(&[Controller::Admission]);
}

/// Why a cluster would not stop at this one update of a target, if that is so.
fn unsimulated_sequel(chain: &Chain<'_>, existing: &Existing, object: &Value, run: &Run<'_>) -> Option<String> {
    let changes_again = |run: &mut Run<'_>| {
        let mut again = run.copy(object);
        let mut custody = Custody::new(chain.cluster, run.request.defaults, run.copy(object), None);
        admit(chain, &mut custody, &mut again, run).is_err() || !json::same(object, &again)
    };
    let sets_off_more = |run: &mut Run<'_>| {
        let validated = &chain.for_validation(run.request, object, None).object;
        mutate_existing(chain, Trigger { object, validated, is_admitted: true, is_reported: false }, run);
        run.targets.take().iter().any(|target| target.changes > 0)
    };
    let title = existing.served.title();
    if existing.changes > 1 && run.rehearse(changes_again) {
        return Some(format!(
            "Kyverno updates {title} once for each rule, and the policies change it at each update; only one is simulated"
        ));
    }
    run.rehearse(sets_off_more)
        .then(|| format!("the update of {title} sets off more mutate-existing, which is not simulated"))
}

fn update_request(served: &Value, sub_resource: &str, run: &Run<'_>) -> AdmissionRequest {
    let settings = Request {
        operation: Operation::Update,
        sub_resource: sub_resource.to_owned(),
        user_info: Controller::Background.user(),
        ..Request::default()
    };
    run.cluster.request(served.clone(), None, &settings)
}

/// Gives the target as the result shows it.
fn hide(index: usize, stored: Stored, run: &mut Run<'_>) -> Value {
    let Some(shown) = stored.shown else { return stored.whole };
    run.trace.hidden_step_on_target(HIDING_STEP, index, &stored.whole, &shown);
    shown
}
