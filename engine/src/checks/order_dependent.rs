//! `order-dependent`: upstream leaves the order of these policies open, and another order gives another result.

use mutalab_admission::Order;
use mutalab_chain::{Admitted, Chain, Settings};
use mutalab_kube::{AdmissionRequest, Manifest};
use mutalab_model::report::{Finding, FindingCode, Severity, Status, walk_steps};
use mutalab_patch as patch;
use serde_json::Value;

use crate::view;

const OTHER_ORDERS: [(Order, &str); 3] = [
    (Order::Reversed, "in reverse"),
    (Order::FirstLast, "with the first one last"),
    (Order::LastFirst, "with the last one first"),
];

pub fn check(chain: &Chain<'_>, request: &AdmissionRequest, admitted: &Admitted) -> Option<Finding> {
    let mut acts = false;
    walk_steps(&admitted.steps, &mut |path| {
        acts |= path.last().is_some_and(|step| matches!(step.status, Status::Applied | Status::Failed));
    });
    // Random values are drawn in the order of the policies, so they would differ for that reason alone.
    if !admitted.facts.order_is_open || !acts || admitted.is_random {
        return None;
    }
    OTHER_ORDERS.into_iter().find_map(|(order, how)| {
        let other = chain.admit(request, Settings { order, ..Settings::default() });
        let mut finding = Finding::new(FindingCode::OrderDependent, Severity::Warning, "");
        let effect = match (&admitted.denial, &other.denial) {
            (Some(_), Some(_)) => return None,
            (Some(_), None) => "admit the request".to_owned(),
            (None, Some(denial)) => format!("deny the request ({})", denial.message),
            (None, None) => {
                let (target, ours, theirs) = first_difference(admitted, &other)?;
                (finding.target, finding.patch) = (target, patch::diff(ours, theirs));
                let pointer = finding.patch.first()?.path().to_string();
                let author = view::author_of(&admitted.steps, target, &pointer);
                (finding.step, finding.span) = (author.map(|step| step.id), author.and_then(|step| step.span));
                format!("give another `{pointer}`")
            }
        };
        finding.message = format!("a cluster may run these policies in any order, and {how} they {effect}");
        Some(finding)
    })
}

/// Finds the first object that differs between two runs, and returns its target index with both versions.
fn first_difference<'a>(ours: &'a Admitted, theirs: &'a Admitted) -> Option<(Option<usize>, &'a Value, &'a Value)> {
    let targets = ours.targets.iter().enumerate().map(|(index, target)| {
        let twin = theirs
            .targets
            .iter()
            .find(|other| other.original.name() == target.original.name() && other.original == target.original);
        (Some(index), &target.object, twin.map_or(&target.original, |twin| &twin.object))
    });
    [(None, &ours.object, &theirs.object)].into_iter().chain(targets).find(|(_, ours, theirs)| ours != theirs)
}
