//! "Save as test": a case file that expects the present result.

use std::rc::Rc;

use mutalab_engine::{
    Options, Prepared, Scenario,
    case::{Case, Expectation},
    evaluate_with,
    report::{Input, Severity},
    scenario::Operation,
    yaml::to_yaml,
};
use mutalab_web::Made;
use serde_json::json;

pub fn write(scenario: &Scenario, resource: usize, now: &str) -> Result<Made, String> {
    let options = Options { now: Some(now.to_owned()), ..Options::default() };
    let scenario = narrowed(scenario, resource, &options);
    let report = evaluate_with(&scenario, &options);
    let error = report.diagnostics.iter().find(|diagnostic| diagnostic.severity == Severity::Error);
    let expect = match (error, report.results.first()) {
        (Some(error), _) if error.input == Input::Policies => Expectation { invalid: true, ..Expectation::default() },
        (Some(error), _) => return Err(error.message.clone()),
        (None, Some(result)) => Expectation::of(result),
        (None, None) => return Err("a test needs a resource".to_owned()),
    };
    let case = Case { scenario, expect, ..Case::default() };
    Ok(Made { text: to_yaml(&json!(case)), scenario: Rc::new(case.scenario) })
}

/// A case has one resource.
fn narrowed(scenario: &Scenario, resource: usize, options: &Options) -> Scenario {
    let prepared = Prepared::new(scenario, options);
    let requests = prepared.requests();
    match requests.get(resource).or(requests.last()).filter(|_| requests.len() > 1) {
        Some(request) => Scenario {
            resources: to_yaml(&request.object),
            old_object: request
                .old_object
                .as_ref()
                .filter(|_| request.operation == Operation::Update)
                .map(to_yaml)
                .unwrap_or_default(),
            ..scenario.clone()
        },
        None => scenario.clone(),
    }
}
