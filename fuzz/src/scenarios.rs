//! Whole Scenarios, and all that the page does with one. An input holds a text for each pane.

use mutalab_engine::{
    Options, Prepared, Scenario,
    assist::{Files, apply_fix, complete, open_files},
    evaluate_with,
    report::{Fix, Input, ResourceResult},
    view,
};
use mutalab_yaml as yaml;
use serde_json::json;

use crate::{joined, texts};

const PANES: [Input; 7] =
    [Input::Policies, Input::Resources, Input::Cluster, Input::Request, Input::Mocks, Input::OldObject, Input::Compare];

pub fn run(input: &[u8]) {
    let mut scenario = Scenario::default();
    for (pane, text) in PANES.into_iter().zip(texts::<7>(input)) {
        scenario.set_text(pane, text);
    }
    let prepared = Prepared::new(&scenario, &Options::default());
    let report = prepared.evaluate(&scenario);
    report.results.iter().for_each(draw);

    let diagnostics = report.diagnostics.iter().flat_map(|diagnostic| &diagnostic.fixes);
    let mut fixes: Vec<&Fix> = diagnostics.chain(report.offers.iter().flat_map(|offer| &offer.fixes)).collect();
    fixes.extend(report.results.iter().flat_map(|result| &result.findings).flat_map(|finding| &finding.fixes));
    for fix in fixes.into_iter().take(10) {
        apply_fix(&scenario, fix);
    }

    // Each input tries only one of the page's further actions, which keeps runs short.
    let pick = input.iter().map(|byte| u32::from(*byte)).sum::<u32>();
    let (line, column) = (pick / 8 % 40, pick / 320 % 80);
    match pick % 8 {
        0 => drop(complete(&scenario, Input::Resources, line, column)),
        1 => drop(open_files(
            &Files { manifests: &[&scenario.policies, &scenario.resources], terraform: "" },
            &scenario,
            &scenario,
        )),
        2 => drop(prepared.requests().first().map(|request| prepared.probe(request, line as usize % 8, "request"))),
        3 => {
            let quiet = evaluate_with(&scenario, &Options { trace: false, checks: false, now: None });
            for (traced, quiet) in report.results.iter().zip(&quiet.results) {
                assert_eq!(traced.object, quiet.object, "the trace changes the answer");
            }
        }
        _ => drop(complete(&scenario, Input::Policies, line, column)),
    }
}

fn draw(result: &ResourceResult) {
    view::fold(&view::result_diff(result, None), 3);
    for id in 0..result.steps.len().min(20) {
        drop((view::step_label(&result.steps, id), view::around_step(result, id)));
    }
}

pub fn seeds(scenarios: &[Scenario]) -> Vec<Vec<u8>> {
    let seed = |scenario: &Scenario| {
        let panes = PANES.map(|pane| match scenario.text(pane) {
            Some(text) => text.to_owned(),
            None if pane == Input::Request => yaml::to_yaml(&json!(scenario.request)),
            None => yaml::to_yaml(&json!(scenario.mocks)),
        });
        joined(&panes.each_ref().map(String::as_str))
    };
    scenarios.iter().map(seed).collect()
}
