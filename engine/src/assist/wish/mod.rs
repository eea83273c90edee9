//! Writes the policy that turns a result into the object that its user has edited by hand.

mod cel;
mod changes;
mod classic;
mod documents;
mod mutators;
mod neighbours;
mod patches;

use mutalab_gatekeeper as gatekeeper;
use mutalab_kube::{AdmissionRequest, schema::Schema};
use mutalab_model::{
    json,
    report::{Edit, Fix, Input, PatchOperation, ResourceResult},
    scenario::Scenario,
};
use mutalab_patch as patch;
use mutalab_yaml::{ValueError, load_value};
use serde_json::{Value, json};

use self::{
    changes::{AbsentStructs, Change, changes},
    documents::Subject,
    neighbours::neighbours,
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
/// `wanted`. Each candidate is run, and one is offered only if it gives that object and does no harm to its
/// neighbours.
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
    let schema = prepared.cluster().schemas.of(&present);
    let edits = [AbsentStructs::Created, AbsentStructs::Skipped].map(|it| changes(&present, &wanted, schema, it));
    let [wished, _] = &edits;
    let admit_neighbour = |object| {
        let request = request.with_objects(object, request.old_object.as_ref().map(|_| object));
        let before = prepared.admit(&request).result;
        before.succeeded().then_some((request, before.object))
    };
    let neighbours = neighbours(&present, &wanted, wished);
    let neighbours: Vec<(AdmissionRequest, Value)> = neighbours.iter().filter_map(admit_neighbour).collect();

    let merge = |patch| json!({"mutate": {"patchStrategicMerge": escaped(patch)}});
    let merging = subject.classic(guarded(merge_patch(&present, &wanted), &present).into_iter().map(merge).collect());
    let dialect = prepared.report([]).dialects.pop().unwrap_or_default();
    let mut refusal = String::new();
    for text in candidates(&dialect, &subject, merging, &edits, scenario) {
        let fix = Fix::new("Add the mutation", [Edit::Append { input: Input::Policies, text }]);
        let mended = Prepared::new(&apply_fix(scenario, &fix), options);
        let Some(result) = mended.requests().get(resource).map(|request| mended.admit(request).result) else {
            continue;
        };
        if stays_near(&wanted, &result, &[], schema) {
            if neighbours
                .iter()
                .all(|(request, before)| stays_near(before, &mended.admit(request).result, wished, schema))
            {
                return Ok(fix);
            }
            refusal = " without harm to one that lacks the edited fields, or has other items there".to_owned();
        } else if result.is_refused() && refusal.is_empty() {
            refusal = format!(". {}", result.verdict.text);
        }
    }
    Err(WishError::OutOfReach(refusal))
}

/// The policies to try. A merge is the easiest to read, so `merging`, a ClusterPolicy, or its rewrite comes first.
fn candidates(
    dialect: &str,
    subject: &Subject<'_>,
    merging: String,
    edits: &[Vec<Change>],
    scenario: &Scenario,
) -> Vec<String> {
    let after = |first: Option<String>, write: &dyn Fn(&[Change]) -> Option<String>| {
        first.into_iter().chain(edits.iter().filter_map(|changes| write(changes))).collect()
    };
    if dialect == mutalab_kyverno::classic::DIALECT.name {
        after(Some(merging), &|changes| {
            Some(subject.classic(changes.iter().map(classic::rule).collect::<Option<_>>()?))
        })
    } else if dialect == gatekeeper::DIALECT.name {
        after(None, &|changes| subject.mutators(changes))
    } else if dialect == mutalab_kubernetes::DIALECT.name {
        after(Some(translated(merging, Target::AdmissionPolicy, scenario)), &|changes| {
            subject.admission_policy(changes)
        })
    } else {
        after(Some(translated(merging, Target::MutatingPolicy, scenario)), &|changes| subject.mutating_policy(changes))
    }
}

/// Whether the result is a success that differs from the object in nothing but the `allowed` changes.
fn stays_near(object: &Value, result: &ResourceResult, allowed: &[Change], schema: Option<Schema<'_>>) -> bool {
    let is_allowed = |change: &Change| allowed.iter().any(|it| it.is_like(change));
    result.succeeded()
        && changes(object, &result.object, schema, AbsentStructs::Created).iter().all(is_allowed)
        && !patch::diff(object, &result.object).iter().any(breaks_order)
}

/// A strategic merge moves the items that it names, which matters only in the lists that run in order.
fn breaks_order(change: &PatchOperation) -> bool {
    let list = change.path().as_str().rsplit('/').nth(1).unwrap_or_default();
    matches!(change, PatchOperation::Move(_)) && (list == "env" || SEQUENCES.contains(&list))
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
