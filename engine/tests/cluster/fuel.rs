//! What the chain itself pays for, and what it gives when a request is past a limit.

use mutalab_engine::Prepared;
use mutalab_model::{json, limits};

use super::*;

#[test]
fn the_servers_own_work_is_paid_for_by_the_size_of_the_object() {
    let large = with(pod(), json!({"spec": {"containers": [{"name": "app", "image": "a", "args": vec!["a"; 1000]}]}}));
    let walks = |setup: &str| {
        let prepared = Prepared::new(&Scenario { setup: text(setup), ..scenario(&[], &large) }, &Options::default());
        prepared.admit(&prepared.requests()[0]).fuel / json::work(&large)
    };
    let (alone, defaulted) = (walks("engineOnly: true"), walks("engineOnly: false"));
    assert!(alone >= 10 && defaulted >= 2 * alone, "{alone} and {defaulted}");
}

#[test]
fn a_request_that_is_stopped_keeps_its_object_and_ends_the_report() {
    // The pattern is charged for every place at which it could match, though it matches at the first.
    let (key, pattern) = ("a".repeat(limits::FUEL / 1000), format!("*{}*", "?".repeat(2000)));
    let mut policy = labelling();
    policy["spec"]["rules"][0]["preconditions"] = json!([{"key": key, "operator": "Equals", "value": pattern}]);
    let report = evaluate(&Scenario { resources: stream(&[pod(), pod()]), ..scenario(&[policy], &pod()) });
    let [stopped] = report.results.as_slice() else { panic!("{} results", report.results.len()) };
    assert!(stopped.has(FindingCode::Incomplete));
    assert_eq!((&stopped.object, stopped.patch.len(), &stopped.submitted), (&pod(), 0, &None));
}
