//! Follows `pkg/controllers/webhook/validating.go` of Kyverno 1.19.0.
//!
//! That file also builds the webhooks that Kyverno registers for MutatingPolicies, despite its name.

use std::{collections::BTreeMap, sync::Arc};

use mutalab_admission::{Denial, Registration, Run, Selection, Webhook};
use mutalab_dialect::cel_policy::Stop;
use mutalab_go as go;
use mutalab_kube::{
    Cluster,
    profile::{Engine, Profile},
};
use mutalab_model::{json::Lookup, report::Status};
use serde_json::{Value, json};

use super::{call, exception::Exception, policy::Policy};
use crate::filter;

pub struct CelWebhook {
    registration: Registration,
    /// The policies whose rules this webhook is registered with.
    registrants: Vec<Arc<Policy>>,
    /// The policies that a call runs. The `fail` and `ignore` webhooks of one group both run all the group's policies.
    members: Vec<Arc<Policy>>,
    /// Exceptions that were given without any policy. Each gets a step that says so.
    strays: Vec<Arc<Exception>>,
}

/// Builds the webhooks. A policy either has its own webhook, or shares one with the policies that have the same
/// selectors and failure policy.
pub fn all(policies: &[Arc<Policy>], exceptions: &[Arc<Exception>], profile: &Profile) -> Vec<CelWebhook> {
    if policies.is_empty() {
        return vec![CelWebhook {
            strays: exceptions.to_vec(),
            ..CelWebhook::new(false, false, "", Vec::new(), Vec::new())
        }];
    }
    let mut hooks = Vec::new();
    for is_namespaced in [false, true] {
        let mut groups = BTreeMap::<String, Vec<Arc<Policy>>>::new();
        for policy in policies.iter().filter(|policy| policy.namespace.is_some() == is_namespaced) {
            if policy.has_own_webhook || (profile.is_installed && policy.admission_off.is_some()) {
                let namespace = policy.namespace.as_ref().map(|name| format!("{name}-")).unwrap_or_default();
                let (suffix, only) = (format!("-finegrained-{namespace}{}", policy.name), vec![Arc::clone(policy)]);
                hooks.push(CelWebhook::new(is_namespaced, policy.ignores_errors, &suffix, only.clone(), only));
            } else {
                let key = if profile.is_installed { selector_digest(policy, profile) } else { String::new() };
                groups.entry(key).or_default().push(Arc::clone(policy));
            }
        }
        for (digest, members) in &groups {
            let suffix = if groups.len() > 1 { format!("-{digest:.8}") } else { String::new() };
            // With `engineOnly`, a group has a single webhook, so that its policies run once.
            let is_ignoring = |policy: &Arc<Policy>| {
                if profile.is_installed { policy.ignores_errors } else { members.iter().all(|it| it.ignores_errors) }
            };
            let (ignoring, failing) = members.iter().cloned().partition::<Vec<_>, _>(is_ignoring);
            for (ignores, registrants) in [(false, failing), (true, ignoring)].into_iter().filter(|it| !it.1.is_empty())
            {
                hooks.push(CelWebhook::new(is_namespaced, ignores, &suffix, registrants, members.clone()));
            }
        }
    }
    hooks
}

/// The digest of the webhook's two selectors as Go prints them. The digest is a part of the webhook's name, and so
/// decides the order of the calls.
fn selector_digest(policy: &Policy, profile: &Profile) -> String {
    let home = policy
        .namespace
        .as_ref()
        .map(|name| json!({"matchExpressions": [{"key": Cluster::NAME_LABEL, "operator": "In", "values": [name]}]}));
    let [namespaces, objects] = policy.written_selectors.each_ref().map(Option::as_ref);
    let installed = |key| profile.kyverno.written_selectors.at(&[key]).filter(|it| !it.is_null());
    let namespaces = printed([home.as_ref().or(namespaces), installed("namespaceSelector")]);
    go::hash::sha256(&format!("[{namespaces},{}]", printed([objects, installed("objectSelector")])))
}

/// Merges the selectors into one, and prints the result as Go does.
fn printed(selectors: [Option<&Value>; 2]) -> String {
    let given = || selectors.into_iter().flatten();
    if given().next().is_none() {
        return "null".to_owned();
    }
    let labels: Value = given().filter_map(|it| it.get("matchLabels")?.as_object()).flat_map(Clone::clone).collect();
    let expression = |written: &Value| {
        let fields = ["key", "operator", "values"].into_iter().filter_map(|key| Some((key, written.get(key)?.clone())));
        Value::from_iter(fields.filter(|(_, value)| !value.is_null() && *value != json!([])))
    };
    let expressions: Value = given().flat_map(|it| it.list_at(&["matchExpressions"])).map(expression).collect();
    let fields = [("matchLabels", labels, json!({})), ("matchExpressions", expressions, json!([]))];
    let fields = fields.iter().filter(|(_, value, empty)| value != empty);
    let fields = fields.map(|(key, value, _)| format!("\"{key}\":{}", go::json::to_string(value)));
    format!("{{{}}}", Vec::from_iter(fields).join(","))
}

impl CelWebhook {
    fn new(
        is_namespaced: bool,
        ignores_failure: bool,
        suffix: &str,
        registrants: Vec<Arc<Policy>>,
        members: Vec<Arc<Policy>>,
    ) -> Self {
        let (family, mode) =
            (if is_namespaced { "nmpol" } else { "mpol" }, if ignores_failure { "ignore" } else { "fail" });
        let name = format!("{family}.validate.kyverno.svc-{mode}{suffix}");
        let registration = Registration { engine: Engine::Kyverno, name, ignores_failure, is_reinvoked: false };
        Self { registration, registrants, members, strays: Vec::new() }
    }
}

impl Webhook for CelWebhook {
    fn registration(&self) -> &Registration {
        &self.registration
    }

    fn select(&self, object: &Value, run: &Run<'_>) -> Selection {
        // Only a policy with a webhook of its own has a gate.
        match self.registrants.iter().find(|policy| policy.is_registered_for(object, run)) {
            Some(policy) => Stop::selection(run.rehearse(|run| policy.variant(run).pass_gate(object, run))),
            None => Selection::PassedOver,
        }
    }

    fn pass_over(&self, object: &Value, run: &mut Run<'_>) -> Result<(), Denial> {
        self.strays.iter().for_each(|exception| exception.record_as_stray(run));
        self.registrants.iter().try_for_each(|policy| call::pass_over(policy, object, run))
    }

    fn call(&self, object: &mut Value, run: &mut Run<'_>) -> Result<Status, Denial> {
        if let Some(why) = filter::why_skipped(run) {
            run.trace.because(None, || format!("ran no policy: {why}"));
            return Ok(Status::Skipped);
        }
        if run.memory.queued.is_none() {
            run.memory.queued = Some(run.copy(object));
        }
        // A policy that belongs to the group's other webhook gets its step there, so it runs here only if it matches.
        let is_guest = |policy: &Policy| {
            self.members.len() > self.registrants.len() && policy.ignores_errors != self.registration.ignores_failure
        };
        let members = self.members.iter().map(Arc::as_ref);
        let members = members.filter(|policy| !is_guest(policy) || policy.is_registered_for(object, run)).collect();
        call::run(members, self.registration.ignores_failure, object, run).map(|()| Status::Unchanged)
    }
}
