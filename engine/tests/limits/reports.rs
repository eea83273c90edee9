//! The limits that the requests of one Report share.

use super::*;

fn unchecked(scenario: &Scenario) -> Report {
    let alone = Scenario { setup: Section::Text("engineOnly: true".to_owned()), ..scenario.clone() };
    evaluate_with(&alone, &Options { checks: false, ..Options::default() })
}

fn repeated(scenario: Scenario, count: usize) -> Scenario {
    Scenario { resources: format!("---\n{}\n", scenario.resources).repeat(count), ..scenario }
}

/// Each result takes about 8 MiB, and its trace 4.
fn growing(count: usize) -> Scenario {
    repeated(under(assign("a", &"a".repeat(100_000)), pod(10, "")), count)
}

#[test]
fn a_report_that_cannot_be_finished_is_given_up_early() {
    assert!(unchecked(&repeated(costing(60), 100)).succeeded());
    let too_deep = Scenario { cluster: "[".repeat(200) + &"]".repeat(200), ..costing(60) };
    for report in [costing(110), too_deep].map(|scenario| unchecked(&repeated(scenario, 10))) {
        assert_eq!(report.results.len(), 1);
        let cut = report.diagnostics.iter().find(|it| it.input == Input::Resources).unwrap();
        assert_eq!((cut.code, cut.span.line), (DiagnosticCode::Limit, 4));
    }
}

#[test]
fn a_large_report_loses_its_later_traces() {
    let report = unchecked(&growing(20));
    assert!(report.succeeded() && report.results.len() == 20);
    assert!(!report.results[0].steps.is_empty() && report.results[19].steps.is_empty());
    assert!(report.diagnostics.iter().any(|it| it.message.contains("traces have grown too large")));
}

#[test]
fn results_or_work_that_will_pass_their_limit_are_stopped_long_before() {
    let mut scenario = growing(100);
    scenario.resources.insert_str(0, &repeated(pod(0, ""), 1).resources);
    let report = unchecked(&scenario);
    assert!(limit_in(&report).contains("MiB of results"));
    assert_eq!(report.results.len(), 2);

    let report = unchecked(&repeated(costing(60), 600));
    assert!(limit_in(&report).contains("limit of work"));
    assert_eq!(report.results.len(), 14);
}

#[test]
fn too_few_resources_for_a_sample_are_stopped_at_the_limit() {
    let report = unchecked(&growing(25));
    assert!(limit_in(&report).contains("MiB of results"));
    assert_eq!(report.results.len(), 24);
}

#[test]
fn costly_resources_at_the_top_foretell_nothing_of_the_rest() {
    let scenario = growing(5);
    let resources = scenario.resources + &repeated(pod(0, ""), 100).resources;
    let report = unchecked(&Scenario { resources, ..scenario });
    assert_eq!((report.results.len(), report.has_errors()), (105, false));
}
