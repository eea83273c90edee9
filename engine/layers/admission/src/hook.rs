//! What a dialect registers with the API server, and what the server offers in return.

use mutalab_kube::profile::Engine;
use mutalab_model::report::Status;
use serde_json::Value;

use super::{Denial, Run};

/// A mutating webhook, as its configuration describes it.
#[derive(Clone, Debug)]
pub struct Registration {
    pub engine: Engine,
    /// An engine's webhooks are called in the order of their names.
    pub name: String,
    /// Whether `failurePolicy` is `Ignore`, which forgives a call that breaks off but never a denial.
    pub ignores_failure: bool,
    /// Whether `reinvocationPolicy` is `IfNeeded`.
    pub is_reinvoked: bool,
}

/// What a webhook's rules, and its policies' selectors and match conditions, make of a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selection {
    Selected,
    PassedOver,
    /// A match condition ends in an error.
    Failed,
}

pub trait Webhook: Send + Sync {
    fn registration(&self) -> &Registration;

    /// Matches the request, and leaves nothing in the trace. For DELETE, every method gets the deleted object.
    fn select(&self, object: &Value, run: &Run<'_>) -> Selection;

    /// Says in the trace why the webhook is not sent the request. A failed match condition may deny the request.
    fn pass_over(&self, object: &Value, run: &mut Run<'_>) -> Result<(), Denial>;

    /// Changes `object` in place, and records each change in the trace. A panic goes into `Facts::crash`.
    /// The returned status counts only if the object is unchanged.
    fn call(&self, object: &mut Value, run: &mut Run<'_>) -> Result<Status, Denial>;
}

/// Policies that run within the API server, before any webhook.
pub trait NativePolicies {
    fn admit(&self, object: &mut Value, server: &mut dyn Dispatcher, run: &mut Run<'_>) -> Result<(), Denial>;
}

/// Why the API server leaves a native policy out of its second round.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum NotInvoked {
    #[error("`reinvocationPolicy` is `Never`")]
    Never,
    #[error("it did not run in the first round")]
    MissedFirstRound,
}

/// The API server, as native policies see it.
pub trait Dispatcher {
    /// Whether a policy that matches is run now, or else why not. `invocation` stands for the policy with one
    /// binding and param, and `is_reinvoked` is its `reinvocationPolicy`.
    fn invokes(&mut self, invocation: usize, is_reinvoked: bool) -> Result<(), NotInvoked>;

    /// Hands the mutated object to the server, which fills in its defaults again.
    fn take_in(&mut self, object: &mut Value, run: &mut Run<'_>);
}

/// The request that sets off Kyverno's background controller.
#[derive(Clone, Copy)]
pub struct Trigger<'a> {
    /// The object as admission left it.
    pub object: &'a Value,
    /// The object as validating admission sees it, with its final name, its `uid` and its status.
    pub validated: &'a Value,
    /// False if the request is denied or refused.
    pub is_admitted: bool,
    /// Whether the result will list the targets. If not, those that stay as they are need not be looked for.
    pub is_reported: bool,
}
