//! Offers about the request: another operation, and the old object of an update.

use mutalab_chain::Chain;
use mutalab_inputs::World;
use mutalab_kube::{AdmissionRequest, Manifest};
use mutalab_model::{
    report::{Edit, Fix, Input, Offer, OfferKind, Outcome, Report},
    scenario::{Operation, Scenario},
};
use serde_json::json;

use super::trial::{Reach, attempt};

/// How many resources are tried under other operations.
const TRIED: usize = 5;

pub fn switch_to(operation: Operation) -> Fix {
    Fix::new(
        format!("Switch to {operation}"),
        [Edit::Merge { input: Input::Request, fields: json!({"operation": operation}) }],
    )
}

pub fn other_operation(world: &World, chain: &Chain<'_>, report: &Report) -> Option<Offer> {
    if report.results.iter().any(|result| result.outcome != Outcome::Unchanged || !result.targets.is_empty()) {
        return None;
    }
    let current = world.settings.operation;
    // A pasted AdmissionReview brings its own operation, which no setting changes.
    world.requests.iter().take(TRIED).filter(|request| request.operation == current).find_map(|request| {
        let now = attempt(chain, request, current).reach;
        let others = Operation::ALL.into_iter().filter(|&operation| operation != current && now != Reach::Applied);
        let better: Vec<Operation> =
            others.filter(|&operation| attempt(chain, request, operation).reach > now).collect();
        let names: Vec<&str> = better.iter().map(|operation| operation.as_str()).collect();
        let message = format!(
            "The policies act on {} on {}, and this request is {current}.",
            request.object.title(),
            names.join(" or ")
        );
        (!better.is_empty()).then(|| Offer {
            kind: OfferKind::Operation,
            message,
            fixes: better.into_iter().map(switch_to).collect(),
        })
    })
}

pub fn old_object(scenario: &Scenario, world: &World) -> Option<Offer> {
    let is_given = !scenario.old_object.trim().is_empty() || !world.settings.old_object.trim().is_empty();
    let is_own_past = |request: &AdmissionRequest| request.old_object.as_ref() == Some(&request.object);
    (world.settings.operation == Operation::Update && !is_given && world.requests.first().is_some_and(is_own_past))
        .then(|| Offer {
            kind: OfferKind::OldObject,
            message: "This update has no old object, so the resource stands in for it.".to_owned(),
            fixes: vec![Fix::new(
                "Start the old object from the resource",
                [Edit::Rewrite { input: Input::OldObject, text: scenario.resources.clone() }],
            )],
        })
}
