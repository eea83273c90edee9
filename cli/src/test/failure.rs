//! What a failed test says. That ends up in CI logs, so a test that holds a Secret's data shows no value at all: a
//! policy may have copied the data anywhere, in any encoding.

use std::collections::HashMap;

use mutalab_engine::{
    assist,
    case::Strictness,
    link::{self, View},
    report::Severity,
    secret, view,
};
use serde_json::{Value, json};

use super::case::TestRun;
use crate::{
    link::Playground,
    print::{self, DIM, PLAIN, paint},
};

const WITHHELD: &str =
    "this test holds a Secret's data, so its values are left out here and in the link; --with-secrets shows them";

pub struct Failure {
    pub faults: Vec<String>,
    /// Painted text that explains the faults.
    detail: String,
    /// The fragment of a link that opens the test.
    fragment: Option<String>,
}

/// An object of a result, and what a test expects of it.
pub struct Compared {
    pub name: String,
    pub expected: Value,
    pub actual: Value,
    pub strictness: Strictness,
}

impl Failure {
    /// The failure of a test that could not be run.
    pub fn broken(fault: String) -> Self {
        Self { faults: vec![fault], detail: String::new(), fragment: None }
    }

    /// A failure whose message quotes no value, and so needs no masking.
    pub fn plain(run: &TestRun<'_>, fault: String) -> Self {
        Self::new(run, vec![fault], run.withholds_values(&[]))
    }

    pub fn of(run: &TestRun<'_>, faults: Vec<String>, compared: &[Compared]) -> Self {
        if !run.withholds_values(compared) {
            let mut failure = Self::new(run, faults, false);
            failure.detail.extend(compared.iter().map(Compared::diff));
            return failure;
        }
        let outcomes = run.report.results.iter().map(|result| {
            let findings: Vec<_> = result.findings.iter().map(|finding| finding.code).collect();
            format!("the outcome is {}, and the findings are {}", result.outcome.as_str(), json!(findings))
        });
        Self::new(run, compared.iter().flat_map(Compared::masked_differences).chain(outcomes).collect(), true)
    }

    fn new(run: &TestRun<'_>, mut faults: Vec<String>, withholds: bool) -> Self {
        let pinned = assist::with_time_pinned(&run.sourced.scenario, &run.report);
        let mut scenario = assist::with_version_pinned(pinned.as_ref().unwrap_or(&run.sourced.scenario));
        let mut errors = run.report.diagnostics.clone();
        errors.retain(|diagnostic| diagnostic.severity == Severity::Error);
        if withholds {
            scenario = secret::without_secrets(&scenario);
            let places = errors.drain(..).map(|error| run.sourced.locate(error.input, error.span));
            faults.extend(places.map(|place| format!("there is an error at {place}")));
            faults.push(WITHHELD.to_owned());
        }
        let fragment = Some(link::fragment(&scenario, &View::default()));
        Self { faults, detail: print::diagnostics(&errors, run.sourced), fragment }
    }

    pub fn text(&self, playground: &Playground) -> String {
        let faults: String = self.faults.iter().map(|fault| paint(PLAIN, fault) + "\n").collect();
        let link = self.fragment.as_ref().map(|fragment| format!("Open it: {}\n", playground.address(fragment)));
        faults + &self.detail + &link.unwrap_or_default()
    }
}

impl Compared {
    pub fn differences(&self) -> Vec<String> {
        self.strictness.differences(&self.expected, &self.actual, &self.name)
    }

    fn diff(&self) -> String {
        if self.strictness == Strictness::Subset || self.actual.is_null() || self.differences().is_empty() {
            return String::new();
        }
        paint(DIM, "- expected, + actual:") + "\n" + &print::diff(&view::diff(&self.expected, &self.actual), &[])
    }

    fn masked_differences(&self) -> Vec<String> {
        let mut masks = HashMap::new();
        self.strictness.differences(&masked(&self.expected, &mut masks), &masked(&self.actual, &mut masks), &self.name)
    }
}

/// Equal scalars get the same mask, so masked values differ where the real ones do.
fn masked<'a>(value: &'a Value, masks: &mut HashMap<&'a Value, usize>) -> Value {
    match value {
        Value::Null => Value::Null,
        Value::Array(items) => items.iter().map(|item| masked(item, masks)).collect(),
        Value::Object(map) => map.iter().map(|(key, item)| (key.clone(), masked(item, masks))).collect(),
        _ => {
            let next = masks.len() + 1;
            format!("hidden-{}", masks.entry(value).or_insert(next)).into()
        }
    }
}
