//! "Save as test": a case file that expects the present result.

use std::rc::Rc;

use mutalab_engine::{
    Options, Prepared, Scenario,
    case::{Case, Expectation},
    evaluate_with,
    report::{Diagnostics, Input, Severity},
    scenario::Operation,
};
use mutalab_inputs::read_manifests;
use mutalab_web::{Made, Place, Refusal};
use mutalab_yaml::to_yaml;
use serde_json::json;

pub fn write(scenario: &Scenario, resource: usize, options: &Options) -> Result<Made, Refusal> {
    let scenario = narrowed(scenario, resource, options);
    let report = evaluate_with(&scenario, options);
    let error = report.diagnostics.iter().find(|diagnostic| diagnostic.severity == Severity::Error);
    let expect = match (error, report.results.first()) {
        (Some(error), _) if error.input == Input::Policies => Expectation { invalid: true, ..Expectation::default() },
        (Some(error), _) => {
            let place = Place { input: error.input, span: error.span };
            return Err(Refusal::InvalidInput { message: error.message.clone(), place });
        }
        (None, Some(result)) => Expectation::of(result),
        (None, None) => return Err(Refusal::NoResource),
    };
    let case = Case { scenario, expect, ..Case::default() };
    Ok(Made { text: to_yaml(&json!(case)), scenario: Rc::new(case.scenario) })
}

/// A case has one resource. Its own document is kept, since an AdmissionReview says more than its object does.
fn narrowed(scenario: &Scenario, resource: usize, options: &Options) -> Scenario {
    let prepared = Prepared::new(scenario, options);
    let documents = read_manifests(&scenario.resources, &mut Diagnostics::new(Input::Resources));
    let chosen = documents.iter().zip(prepared.requests()).take(resource.saturating_add(1)).next_back();
    let Some((document, request)) = chosen.filter(|_| documents.len() > 1) else { return scenario.clone() };
    let old_object = request.old_object.as_ref().filter(|_| request.operation == Operation::Update);
    Scenario {
        resources: to_yaml(&document.value),
        old_object: old_object.map(to_yaml).unwrap_or_default(),
        ..scenario.clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_review_among_other_resources_keeps_its_operation() {
        let pod = json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "web"}});
        let review = json!({"kind": "AdmissionReview", "request": {"operation": "DELETE", "oldObject": pod}});
        let scenario = Scenario { resources: format!("{pod}\n---\n{review}\n"), ..Scenario::default() };
        let saved = write(&scenario, 1, &Options::default()).unwrap().scenario;
        let results = mutalab_engine::evaluate(&saved).results;
        assert_eq!(results.iter().map(|result| result.operation).collect::<Vec<_>>(), [Operation::Delete]);
    }
}
