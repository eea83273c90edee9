//! Follows `pkg/admission/plugin/webhook/mutating/dispatcher.go` of k8s.io/apiserver 0.34.
//!
//! The server calls the mutating webhooks in order, and calls some again after a change.

use mutalab_admission::{Denial, Run, Selection, Webhook};
use mutalab_dialect::Compiled;
use mutalab_kube::{
    profile::{Engine, Obstacle},
    server,
};
use mutalab_model::{
    json,
    report::{Status, StepKind},
    sort::SharedSort,
};
use serde_json::Value;

use super::{
    custody::Custody,
    rounds::{Halt, note_reinvocation},
};

/// The webhooks in the order of their calls, with what the server remembers of them between its rounds.
pub struct Webhooks<'a> {
    list: Vec<(&'a dyn Webhook, State)>,
    /// The indices in `list` of the webhooks that were called, and that a later change makes due again.
    waiting: Vec<usize>,
    first_author: Option<String>,
}

#[derive(Clone)]
enum State {
    NotDue,
    /// The webhook is to be called again. The text names who changed the object after its first call.
    Due(String),
}

impl<'a> Webhooks<'a> {
    pub fn of(dialects: &'a [Compiled]) -> Self {
        let all = dialects.iter().flat_map(|compiled| compiled.policies.webhooks());
        let mut list: Vec<_> = all.map(|webhook| (webhook, State::NotDue)).collect();
        list.shared_sort_by_key(|(webhook, _)| (webhook.registration().engine, &webhook.registration().name));
        Self { list, waiting: Vec::new(), first_author: None }
    }

    /// The first webhook that changed the object, as a sentence names it.
    pub fn first_author(&self) -> Option<&str> {
        self.first_author.as_deref()
    }

    /// Makes due each webhook that has been called, and asks to be called again after a change.
    pub fn note_change(&mut self, author: &str) {
        for place in self.waiting.drain(..) {
            self.list.get_mut(place).into_iter().for_each(|(_, state)| *state = State::Due(author.to_owned()));
        }
    }

    pub fn call_all(&mut self, custody: &mut Custody<'_>, object: &mut Value, run: &mut Run<'_>) -> Result<(), Halt> {
        for place in 0..self.list.len() {
            let Some(&(webhook, _)) = self.list.get(place).filter(|_| run.excess().is_ok()) else { break };
            match route(webhook, object, run) {
                Route::Sent => self.call(place, webhook, None, custody, object, run)?,
                Route::PassedOver => webhook.pass_over(object, run)?,
                Route::Failed => fail_condition(webhook, object, run)?,
                Route::Barred(why) => run.step(StepKind::Webhook, &webhook.registration().name, None, |run| {
                    run.trace.because(None, || format!("was not called: {why}"));
                    (Status::Skipped, ())
                }),
            }
        }
        Ok(())
    }

    /// The server matches every webhook again, so a failed condition denies the request even for one that is not due.
    pub fn call_those_due(
        &mut self,
        custody: &mut Custody<'_>,
        object: &mut Value,
        run: &mut Run<'_>,
    ) -> Result<(), Halt> {
        for place in 0..self.list.len() {
            let Some((webhook, state)) = self.list.get(place).filter(|_| run.excess().is_ok()).cloned() else { break };
            match (route(webhook, object, run), state) {
                (Route::Sent, State::Due(cause)) => self.call(place, webhook, Some(cause), custody, object, run)?,
                (Route::Failed, _) => fail_condition(webhook, object, run)?,
                _ => {}
            }
        }
        Ok(())
    }

    /// Calls one webhook. For a second call, `cause` names who made it due.
    fn call(
        &mut self,
        place: usize,
        webhook: &dyn Webhook,
        cause: Option<String>,
        custody: &mut Custody<'_>,
        object: &mut Value,
        run: &mut Run<'_>,
    ) -> Result<(), Halt> {
        let registration = webhook.registration();
        let is_installed = run.cluster.profile.is_installed;
        // With `engineOnly` there are no webhooks, so the policies stand at the top of the trace.
        if is_installed {
            run.trace.open(StepKind::Webhook, &registration.name, None);
            cause.into_iter().for_each(|cause| note_reinvocation("is called again", cause, run));
        }
        let answer = answer_of(webhook, custody.settled(), object, run);
        if is_installed {
            run.close(*answer.as_ref().unwrap_or(&Status::Failed));
        }
        if answer? == Status::Applied {
            let schemas = &run.cluster.schemas;
            let is_readable = |object| server::decode_error(object, schemas, false).is_none();
            run.count_walks(2);
            let is_spoilt = is_installed && !is_readable(object) && is_readable(custody.settled());
            if custody.take_in(object, run) {
                let author = format!("the webhook `{}`", registration.name);
                self.note_change(&author);
                self.first_author.get_or_insert(author);
            }
            if is_spoilt {
                return Err(Halt::Refused);
            }
        }
        self.waiting.extend(registration.is_reinvoked.then_some(place));
        Ok(())
    }
}

/// The status of one call. Under `failurePolicy: Ignore`, the server goes on without a call that breaks off.
fn answer_of(webhook: &dyn Webhook, before: &Value, object: &mut Value, run: &mut Run<'_>) -> Result<Status, Halt> {
    let earlier_crash = run.facts.crash.take();
    let mut answer = webhook.call(object, run);
    let mut crash = run.facts.crash.take();
    if crash.take_if(|_| webhook.registration().ignores_failure).is_some() {
        object.clone_from(before);
        run.trace.server_step("Broken call ignored", object, false);
        answer = Ok(Status::Failed);
    }
    run.facts.crash = earlier_crash.or(crash);
    Ok(answer.map(|status| if json::same(before, object) { status } else { Status::Applied })?)
}

/// A failed match condition denies the request, or under `failurePolicy: Ignore` only leaves the webhook out.
fn fail_condition(webhook: &dyn Webhook, object: &Value, run: &mut Run<'_>) -> Result<(), Denial> {
    webhook.pass_over(object, run).inspect_err(|_| run.facts.has_failed_condition = run.cluster.profile.is_installed)
}

enum Route {
    Sent,
    PassedOver,
    Failed,
    /// The policies match the request, but the server or the installation keeps it from them, for the given reason.
    Barred(String),
}

fn route(webhook: &dyn Webhook, object: &Value, run: &Run<'_>) -> Route {
    let selection = webhook.select(object, run);
    if selection == Selection::PassedOver {
        return Route::PassedOver;
    }
    match bar(webhook.registration().engine, object, run) {
        Some(why) => Route::Barred(why),
        None if selection == Selection::Failed => Route::Failed,
        None => Route::Sent,
    }
}

/// Why the server or the installation keeps the request from an engine's webhooks, if it does.
pub fn bar(engine: Engine, object: &Value, run: &Run<'_>) -> Option<String> {
    if run.cluster.profile.is_installed && run.cluster.profile.exempts_from_webhooks(&run.request.kind) {
        return Some(format!("the API server sends no {} to any webhook", run.request.kind.kind));
    }
    let filters = run.outside.unmet_selectors(run.cluster.profile.selectors(engine), run.request, object);
    let obstacle = run.outside.first_standing(filters.into_iter().map(|filter| Obstacle::Filter(engine, filter)))?;
    Some(obstacle.to_string())
}
