//! Writes the policy that turns a result into the object that its user has edited by hand.

mod documents;
mod patches;

use mutalab_gatekeeper as gatekeeper;
use mutalab_model::{
    json,
    report::{Edit, Fix, Input, PatchOperation, ResourceResult},
    scenario::Scenario,
};
use mutalab_patch as patch;
use mutalab_yaml::{ValueError, load_value, to_yaml};
use serde_json::{Value, json};

use self::{
    documents::Subject,
    patches::{escaped, guarded, merge_patch},
};
use super::apply_fix;
use crate::{
    Options, Prepared,
    evaluate::SEQUENCES,
    explore,
    migrate::{self, Target},
};

#[derive(Debug, thiserror::Error)]
pub enum WishError {
    #[error(transparent)]
    Unreadable(#[from] ValueError),
    #[error("there is no admitted result to edit")]
    NoResult,
    #[error("nothing was changed")]
    Unchanged,
    #[error("no mutation that Mutalab can write in this dialect gives that object{0}")]
    OutOfReach(String),
}

/// The fix that adds a policy, in the dialect of those that are there, with which the resource at this index comes to
/// `wanted`. Each candidate is run, and only one that gives that object is offered.
pub fn mutation_for(scenario: &Scenario, resource: usize, wanted: &str, options: &Options) -> Result<Fix, WishError> {
    let wanted = load_value(wanted)?;
    let options = &Options { trace: false, checks: false, ..options.clone() };
    let prepared = Prepared::new(scenario, options);
    let request = prepared.requests().get(resource).ok_or(WishError::NoResult)?;
    let present = Some(prepared.admit(request).result).filter(|it| !it.is_refused()).ok_or(WishError::NoResult)?.object;
    if json::same(&present, &wanted) {
        return Err(WishError::Unchanged);
    }
    let name = (1..).map(|number| format!("my-edit-{number}")).find(|name| !scenario.policies.contains(name));
    let subject = Subject { name: name.unwrap_or_default(), kind: &request.resource, operation: request.operation };
    let whole = merge_patch(&present, &wanted);
    let parts = guarded(whole.clone(), &present);
    let classics = || {
        let merge = |patch: &Value| json!({"patchStrategicMerge": escaped(patch.clone())});
        let operations = json!({"patchesJson6902": to_yaml(&escaped(json!(patch::diff(&present, &wanted))))});
        [parts.iter().map(merge).collect(), vec![merge(&whole)], vec![operations]].map(|rules| subject.classic(rules))
    };
    let rewritten = |to| classics().into_iter().map(|classic| translated(classic, to, scenario)).collect();
    let candidates: Vec<String> = match prepared.report([]).dialects.last().map(String::as_str) {
        Some(name) if name == mutalab_kyverno::classic::DIALECT.name => classics().into(),
        Some(name) if name == gatekeeper::DIALECT.name => subject.mutators(&parts).into_iter().collect(),
        Some(name) if name == mutalab_kubernetes::DIALECT.name => rewritten(Target::AdmissionPolicy),
        _ => rewritten(Target::MutatingPolicy),
    };
    let mut refusal = String::new();
    for text in candidates {
        let fix = Fix::new("Add the mutation", [Edit::Append { input: Input::Policies, text }]);
        let mended = Prepared::new(&apply_fix(scenario, &fix), options);
        let Some(result) = mended.requests().get(resource).map(|request| mended.admit(request).result) else {
            continue;
        };
        if gives(&result, &wanted) {
            return Ok(fix);
        }
        if result.is_refused() && refusal.is_empty() {
            refusal = format!(". {}", result.verdict.text);
        }
    }
    Err(WishError::OutOfReach(refusal))
}

/// A strategic merge moves the items that it names, which matters only in the lists that run in order.
fn gives(result: &ResourceResult, wanted: &Value) -> bool {
    let is_harmless = |change: &PatchOperation| {
        let list = change.path().as_str().rsplit('/').nth(1).unwrap_or_default();
        matches!(change, PatchOperation::Move(_)) && !(list == "env" || SEQUENCES.contains(&list))
    };
    result.succeeded() && patch::diff(&result.object, wanted).iter().all(is_harmless)
}

/// `migrate` writes CEL that is safe for absent parents. The result is run instead of searched.
fn translated(classic: String, to: Target, scenario: &Scenario) -> String {
    let search = explore::Options { inputs: Some(0), ..explore::Options::default() };
    let classic = Scenario {
        policies: classic,
        cluster: scenario.cluster.clone(),
        setup: scenario.setup.clone(),
        ..Scenario::default()
    };
    migrate::migrate(&classic, &migrate::Options { to: Some(to), search }).yaml
}
