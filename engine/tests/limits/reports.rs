//! The limits that the requests of one Report share.

use mutalab_engine::Prepared;

use super::*;

fn unchecked(scenario: &Scenario) -> Report {
    let alone = Scenario { setup: Section::Text("engineOnly: true".to_owned()), ..scenario.clone() };
    evaluate_with(&alone, &Options { checks: false, ..Options::default() })
}

fn repeated(scenario: Scenario, count: usize) -> Scenario {
    Scenario { resources: format!("---\n{}\n", scenario.resources).repeat(count), ..scenario }
}

/// Each result takes about 8 MiB, and its trace 4 MiB.
fn growing(count: usize) -> Scenario {
    repeated(under(assign("a", &"a".repeat(100_000)), pod(10, "")), count)
}

#[test]
fn a_report_ends_after_the_first_request_that_runs_out_of_fuel() {
    let report = unchecked(&repeated(costing(110), 10));
    assert_eq!(report.results.len(), 1);
    let cut = report.diagnostics.iter().find(|it| it.input == Input::Resources).unwrap();
    assert_eq!((cut.code, cut.span.line), (DiagnosticCode::Limit, 4));
}

#[test]
fn a_report_ends_once_its_requests_together_have_taken_too_much_fuel() {
    let report = unchecked(&repeated(costing(90), 100));
    assert!(limit_in(&report).contains("limit of work for one Report"));
    assert_eq!(report.results.len(), 36);
}

#[test]
fn the_checks_leave_a_report_the_fuel_for_its_results() {
    // With its checks, each request is charged for several admissions, and all of them would not fit.
    let report = evaluate(&repeated(costing(20), 80));
    assert_eq!((report.results.len(), report.has_errors()), (80, false));
    let is_unchecked = |index: usize| report.results[index].has(FindingCode::Unchecked);
    assert_eq!([0, 79].map(is_unchecked), [false, true]);
    assert_eq!(report.results[79].object, report.results[0].object);
}

#[test]
fn a_large_report_loses_its_later_traces_and_then_its_later_results() {
    let report = unchecked(&growing(20));
    assert!(report.succeeded() && report.results.len() == 20);
    assert!(!report.results[0].steps.is_empty() && report.results[19].steps.is_empty());
    assert!(report.diagnostics.iter().any(|it| it.message.contains("traces have grown too large")));

    let report = unchecked(&growing(100));
    assert!(limit_in(&report).contains("MiB of results"));
    assert_eq!(report.results.len(), 31);
}

#[test]
fn an_overview_answers_for_5000_pods_under_20_policies() {
    let labelling = |name: &str| {
        let labels = json!({name: "{{ request.object.metadata.name }}"});
        classic(name, json!({"mutate": {"patchStrategicMerge": {"metadata": {"labels": labels}}}}))
    };
    let scenario = repeated(under(texts(20, labelling), pod(2, "")), 5000);
    let prepared = Prepared::new(&scenario, &Options::default());
    let report = prepared.overview(&scenario);
    assert_eq!(report.results.len(), 5000);
    assert!(report.diagnostics.iter().all(|it| it.input == Input::Policies), "{:?}", report.diagnostics);
    assert!(report.results.iter().all(|it| it.object["metadata"]["labels"].as_object().unwrap().len() == 20));
    assert_eq!(report.results.iter().filter(|it| !it.steps.is_empty()).count(), 1);

    // The last result says that it has not had every check, until it is opened.
    let (listed, opened) = (&report.results[4999], prepared.admit(&prepared.requests()[4999]).result);
    assert_eq!([listed.verdict.tone, opened.verdict.tone], [Tone::Success; 2]);
    assert!(listed.verdict.text.ends_with("remaining checks)") && !opened.verdict.text.ends_with(')'));
    assert!(opened.object == listed.object && opened == report.results[0]);
}
