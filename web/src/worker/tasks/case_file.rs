//! "Save as test": a case file that expects the present result.

use std::rc::Rc;

use mutalab_engine::{
    Options, Prepared, Scenario,
    case::{Case, Expectation},
    evaluate_with,
    report::{Diagnostics, Input, Severity},
    scenario::Operation,
};
use mutalab_inputs::{is_groundwork, read_manifests};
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
/// The other resources that it depends on become cluster objects.
fn narrowed(scenario: &Scenario, resource: usize, options: &Options) -> Scenario {
    let prepared = Prepared::new(scenario, options);
    let documents = read_manifests(&scenario.resources, &mut Diagnostics::new(Input::Resources));
    let chosen = documents.iter().zip(prepared.requests()).take(resource.saturating_add(1)).next_back();
    let Some((document, request)) = chosen.filter(|_| documents.len() > 1) else { return scenario.clone() };
    let old_object = request.old_object.as_ref().filter(|_| request.operation == Operation::Update);
    let definitions = documents
        .iter()
        .map(|it| &it.value)
        .filter(|it| is_groundwork(it) && it.get("kind").is_some_and(|kind| kind != "Namespace"));
    let stored = definitions.chain(prepared.stored_before(request)).filter(|object| **object != document.value);
    let cluster = stored.fold(scenario.cluster.clone(), |text, object| {
        let separator = if text.is_empty() { "" } else { "\n---\n" };
        text + separator + &to_yaml(object)
    });
    Scenario {
        cluster,
        resources: to_yaml(&document.value),
        old_object: old_object.map(to_yaml).unwrap_or_default(),
        ..scenario.clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_resource_keeps_what_was_stored_before_it() {
        let object = |kind: &str, name: &str| json!({"apiVersion": "v1", "kind": kind, "metadata": {"name": name}});
        let stream = [("ServiceAccount", "early"), ("Pod", "web"), ("ServiceAccount", "late"), ("Namespace", "shop")];
        let resources = stream.map(|(kind, name)| object(kind, name).to_string()).concat();
        let cluster = narrowed(&Scenario { resources, ..Scenario::default() }, 1, &Options::default()).cluster;
        assert_eq!(["early", "late", "shop"].map(|name| cluster.contains(name)), [true, false, true]);
    }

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
