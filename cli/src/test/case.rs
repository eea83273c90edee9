//! Case files: a Scenario, and what is expected of it.

use std::{path::Path, sync::Arc};

use mutalab_engine::{
    Report,
    case::Expectation,
    evaluate_with,
    report::{FindingCode, ResourceResult},
    secret,
};
use mutalab_kube::Manifest;
use serde_json::Value;

use super::{
    State, Test, TestOptions,
    failure::{Compared, Failure},
    kyverno::is_same_object,
};
use crate::{
    Fallible,
    files::{self, File},
    scenario_file,
    sourced::Sourced,
};

pub struct TestRun<'a> {
    pub sourced: &'a Sourced,
    pub report: Report,
    with_secrets: bool,
}

impl<'a> TestRun<'a> {
    pub fn of(sourced: &'a Sourced, options: &TestOptions) -> Self {
        let report = evaluate_with(&sourced.scenario, &crate::options_now());
        Self { sourced, report, with_secrets: options.with_secrets }
    }

    /// Whether the test holds a Secret's data that nobody has asked to see.
    pub fn withholds_values(&self, compared: &[Compared]) -> bool {
        let mut objects = compared.iter().flat_map(|it| [&it.expected, &it.actual]);
        !self.with_secrets
            && (secret::holds_secret(&self.sourced.scenario) || objects.any(|it| secret::is_in_text(&it.to_string())))
    }
}

/// A case file is recognised from its text, so that a case with a syntax error is not passed over.
pub fn is_case(path: &Path, text: &str) -> bool {
    let mut content =
        text.lines().filter(|line| !line.trim_start().starts_with('#') && !matches!(line.trim(), "" | "---"));
    let first = content.next().unwrap_or_default();
    if files::has_extension(path, &["json"]) || first.trim_start().starts_with('{') {
        return text.contains("\"scenario\"") || text.contains("scenario:");
    }
    let margin = first.strip_suffix(first.trim_start()).unwrap_or_default();
    let keys = text.lines().filter_map(|line| Some(line.strip_prefix(margin).unwrap_or(line).split_once(':')?.0));
    keys.map(|key| key.trim_matches(['"', '\''])).any(|key| matches!(key, "scenario" | "expect"))
}

pub fn test(file: &Arc<File>, options: &TestOptions) -> Fallible<Test> {
    let case = scenario_file::read_case(file)?;
    let name = case.scenario.title.clone();
    Ok(Test { name, state: check(Sourced::held_in(file, case.scenario), &[case.expect], options) })
}

pub fn check(mut sourced: Sourced, expectations: &[Expectation], options: &TestOptions) -> State {
    options.setup.apply(&mut sourced);
    let run = TestRun::of(&sourced, options);
    let mut faults: Vec<String> = expectations.iter().flat_map(|expect| expect.faults(&run.report)).collect();
    faults.dedup();
    if !faults.is_empty() {
        let result = run.report.results.first();
        let compared: Vec<_> = expectations.iter().filter_map(|it| Some(compared(it, result?))).flatten().collect();
        return State::Failed(Failure::of(&run, faults, &compared));
    }
    let expects_gaps = expectations.iter().any(|it| it.invalid || it.findings.contains(&FindingCode::Incomplete));
    let mut warnings: Vec<String> = run.report.results.iter().filter(|_| !expects_gaps).flat_map(gaps).collect();
    let podless = run.report.results.iter().filter(|it| it.pod.as_ref().is_some_and(|pod| pod.is_refused()));
    if expectations.iter().all(|it| it.pod.is_none()) {
        warnings.extend(podless.map(|result| format!("the case says nothing of the Pod: {}", result.verdict.text)));
    }
    if !warnings.is_empty() && run.withholds_values(&[]) {
        let warning = "the answer is incomplete or a Pod is refused; this test holds a Secret's data, so only --with-secrets says why";
        return State::Passed { warnings: vec![warning.to_owned()] };
    }
    State::Passed { warnings }
}

fn compared(expect: &Expectation, result: &ResourceResult) -> Vec<Compared> {
    let pair = |name: &str, expected: Option<&Value>, actual: Option<&Value>| {
        let (expected, actual) = (expected?.clone(), actual.cloned().unwrap_or_default());
        Some(Compared { name: name.to_owned(), expected, actual, strictness: expect.compare })
    };
    let targets = expect.targets.iter().map(|expected| {
        let mut objects = result.targets.iter().map(|target| &target.object);
        pair(&expected.title(), Some(expected), objects.find(|object| is_same_object(object, expected)))
    });
    let object = pair("object", expect.object.as_ref(), Some(&result.object));
    let intended = pair("intended", expect.intended.as_ref(), result.intended.as_ref());
    [object, intended].into_iter().chain(targets).flatten().collect()
}

/// What keeps the answer from being the cluster's.
pub fn gaps(result: &ResourceResult) -> Vec<String> {
    let findings = result.family().flat_map(|member| &member.findings);
    let gaps = findings.filter(|finding| finding.code == FindingCode::Incomplete);
    gaps.map(|gap| format!("the answer is incomplete: {}", gap.message)).collect()
}
