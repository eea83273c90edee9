//! Case files: a Scenario, and what is expected of it.

use std::sync::Arc;

use mutalab_engine::{
    Report,
    case::{Expectation, Strictness},
    evaluate_with,
    report::{FindingCode, ResourceResult, Severity},
    view,
};
use serde_json::Value;

use super::{State, Test};
use crate::{
    Fallible,
    files::File,
    print::{self, DIM, paint},
    scenario_file,
    sourced::Sourced,
};

pub struct Run<'a> {
    pub sourced: &'a Sourced,
    pub report: Report,
}

impl<'a> Run<'a> {
    pub fn of(sourced: &'a Sourced) -> Self {
        Self { sourced, report: evaluate_with(&sourced.scenario, &crate::options_now()) }
    }

    pub fn errors(&self) -> String {
        let errors = self.report.diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error);
        print::diagnostics(&errors.cloned().collect::<Vec<_>>(), self.sourced)
    }
}

/// Judged from the text, so that a case with a syntax error is not passed over.
pub fn is_case(text: &str) -> bool {
    let is_json = text.trim_start().starts_with('{');
    let has_key = |key: &str| text.lines().any(|line| line.strip_prefix(key).is_some_and(|rest| rest.starts_with(':')));
    has_key("scenario") || has_key("expect") || (is_json && text.contains("\"scenario\""))
}

pub fn test(file: &Arc<File>) -> Fallible<Test> {
    let case = scenario_file::read_case(file)?;
    let name = case.scenario.title.clone();
    Ok(Test { name, state: check(&Sourced::held_in(file, case.scenario), &[case.expect]) })
}

pub fn check(sourced: &Sourced, expectations: &[Expectation]) -> State {
    let run = Run::of(sourced);
    let mut faults: Vec<String> = expectations.iter().flat_map(|expect| expect.faults(&run.report)).collect();
    faults.dedup();
    let expects_gaps = expectations.iter().any(|it| it.invalid || it.findings.contains(&FindingCode::Incomplete));
    if faults.is_empty() && !expects_gaps {
        return State::Passed { warnings: run.report.results.iter().flat_map(gaps).collect() };
    }
    let whole = expectations.iter().find(|expect| expect.compare == Strictness::Exact);
    let objects = whole.and_then(|expect| expect.object.as_ref()).zip(run.report.results.first());
    State::judged(&run, faults, objects.map(|(expected, result)| diff(expected, &result.object)).unwrap_or_default())
}

/// What keeps the answer from being the cluster's.
pub fn gaps(result: &ResourceResult) -> Vec<String> {
    let gaps = result.findings.iter().filter(|finding| finding.code == FindingCode::Incomplete);
    gaps.map(|gap| format!("the answer is incomplete: {}", gap.message)).collect()
}

pub fn diff(expected: &Value, actual: &Value) -> String {
    if expected == actual {
        return String::new();
    }
    paint(DIM, "- expected, + actual:") + "\n" + &print::diff(&view::diff(expected, actual), &[])
}
