//! A case file: a Scenario with one resource, and what is expected of it.

use mutalab_kube::Manifest;
use mutalab_model::{
    json,
    report::{DiagnosticCode, FindingCode, Input, Outcome, Report, ResourceResult, Severity},
    scenario::{Scenario, is_default},
    sort::SharedSort,
};
use serde::{Deserialize, Deserializer, Serialize, de::IntoDeserializer};
use serde_json::{Value, json};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Case {
    /// Where the input comes from.
    #[serde(skip_serializing_if = "is_default")]
    pub source: String,
    /// Where the answer comes from.
    #[serde(skip_serializing_if = "is_default")]
    pub truth: String,
    #[serde(skip_serializing_if = "is_default")]
    pub note: String,
    pub scenario: Scenario,
    pub expect: Expectation,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Expectation {
    /// The policy itself is refused.
    #[serde(skip_serializing_if = "is_default")]
    pub invalid: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub outcome: Option<Outcome>,
    #[serde(skip_serializing_if = "is_default")]
    pub object: Option<Value>,
    #[serde(skip_serializing_if = "is_default")]
    pub intended: Option<Value>,
    /// Found by kind, namespace and name.
    #[serde(skip_serializing_if = "is_default")]
    pub targets: Vec<Value>,
    /// All calls, in order.
    #[serde(skip_serializing_if = "is_default")]
    pub calls: Option<Vec<ExpectedCall>>,
    #[serde(skip_serializing_if = "is_default")]
    pub compare: Strictness,
    #[serde(skip_serializing_if = "is_default", deserialize_with = "finding_codes")]
    pub findings: Vec<FindingCode>,
    #[serde(skip_serializing_if = "is_default", deserialize_with = "finding_codes")]
    pub no_findings: Vec<FindingCode>,
}

/// Case files of version 1 may name `defaults-matter`, which asks nothing now that the defaults are always applied.
fn finding_codes<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<FindingCode>, D::Error> {
    let names = Vec::<String>::deserialize(input)?.into_iter().filter(|name| name != "defaults-matter");
    names.map(|name| FindingCode::deserialize(name.into_deserializer())).collect()
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ExpectedCall {
    pub method: String,
    pub url: String,
    #[serde(default)]
    pub body: Value,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Strictness {
    #[default]
    Exact,
    /// Nulls, empty maps and empty lists are dropped from both sides first.
    Tidy,
    /// Extra map keys are allowed.
    Subset,
}

impl Expectation {
    /// The expectation that this result meets.
    pub fn of(result: &ResourceResult) -> Self {
        let mut findings: Vec<FindingCode> = result.findings.iter().map(|finding| finding.code).collect();
        findings.shared_sort();
        findings.dedup();
        Self {
            outcome: Some(result.outcome),
            object: (result.outcome != Outcome::Failed).then(|| result.object.clone()),
            intended: result.intended.clone(),
            targets: result.targets.iter().map(|target| target.object.clone()).collect(),
            calls: Some(calls_of(result)).filter(|calls| !calls.is_empty()),
            findings,
            ..Self::default()
        }
    }

    /// How the Report falls short. An expectation that checks nothing is never met.
    pub fn faults(&self, report: &Report) -> Vec<String> {
        let asks_nothing = |object: &Value| self.compare == Strictness::Subset && *object == json!({});
        if *self
            == (Self { compare: self.compare, object: self.object.clone().filter(asks_nothing), ..Self::default() })
        {
            return vec!["`expect` checks nothing".to_owned()];
        }
        let mut errors = report.diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error);
        if self.invalid {
            let is_refused = errors.any(|error| error.input == Input::Policies);
            return if is_refused { Vec::new() } else { vec!["the policy should be refused".to_owned()] };
        }
        if let Some(error) = errors.next() {
            return vec![format!("unexpected error: {}", error.message)];
        }
        let [result] = report.results.as_slice() else {
            return vec![format!("a case has one resource, and this has {}", report.results.len())];
        };
        let unsupported = report.diagnostics.iter().filter(|diagnostic| {
            (diagnostic.code, diagnostic.severity) == (DiagnosticCode::Unsupported, Severity::Warning)
                && !self.findings.contains(&FindingCode::Incomplete)
        });
        let mut faults: Vec<String> = unsupported.map(|it| format!("unsupported: {}", it.message)).collect();
        self.check_result(result, &mut faults);
        // The engines alone refuse nothing that they have mutated, and their own test tools pass such a result.
        if result.is_refused() && !report.engine_only && faults.is_empty() && !self.foresees_refusal(result) {
            faults.push(format!("the case expects no refusal: {}", result.verdict.text));
        }
        faults
    }

    fn foresees_refusal(&self, result: &ResourceResult) -> bool {
        let mut errors = result.findings.iter().filter(|finding| finding.severity == Severity::Error);
        // A target whose update is denied shows as unchanged, so a case that expects the change fails for that.
        let is_admitted =
            result.outcome != Outcome::Failed && errors.clone().all(|it| it.code == FindingCode::TargetDenied);
        self.outcome == Some(Outcome::Failed)
            || (result.outcome == Outcome::Failed
                && (self.intended.is_some() || self.findings.contains(&FindingCode::Incomplete)))
            || errors.any(|finding| self.findings.contains(&finding.code))
            || is_admitted
    }

    fn check_result(&self, result: &ResourceResult, faults: &mut Vec<String>) {
        if let Some(outcome) = self.outcome.filter(|outcome| *outcome != result.outcome) {
            faults.push(format!(
                "outcome is {}, expected {}: {}",
                result.outcome.as_str(),
                outcome.as_str(),
                result.verdict.text
            ));
        }
        if let Some(object) = &self.object {
            faults.extend(self.compare.differences(object, &result.object, "object"));
        }
        if let Some(intended) = &self.intended {
            faults.extend(self.compare.differences(
                intended,
                result.intended.as_ref().unwrap_or(&Value::Null),
                "intended",
            ));
        }
        for expected in &self.targets {
            match result.targets.iter().find(|target| identity(&target.object) == identity(expected)) {
                Some(target) => faults.extend(self.compare.differences(expected, &target.object, &expected.title())),
                None => faults.push(format!("the target {} is missing", expected.title())),
            }
        }
        if let Some(calls) = &self.calls {
            faults.extend(Strictness::Exact.differences(&json!(calls), &json!(calls_of(result)), "calls"));
        }
        for code in self.findings.iter().filter(|code| !result.has(**code)) {
            faults.push(format!("the finding {} is missing", json!(code)));
        }
        for finding in result.findings.iter().filter(|finding| self.no_findings.contains(&finding.code)) {
            faults.push(format!("the finding {} is unexpected: {}", json!(finding.code), finding.message));
        }
    }
}

fn calls_of(result: &ResourceResult) -> Vec<ExpectedCall> {
    let calls = result.calls.iter().cloned();
    calls.map(|call| ExpectedCall { method: call.method, url: call.url, body: call.body }).collect()
}

fn identity(object: &Value) -> [&str; 3] {
    [object.kind(), if object.namespace().is_empty() { "default" } else { object.namespace() }, object.name()]
}

impl Strictness {
    /// Each place where `actual` is not as expected. `name` begins each path.
    pub fn differences(self, expected: &Value, actual: &Value, name: &str) -> Vec<String> {
        let mut found = Vec::new();
        match self {
            Self::Tidy => self.walk(&tidy(expected), &tidy(actual), name, &mut found),
            Self::Exact | Self::Subset => self.walk(expected, actual, name, &mut found),
        }
        found
    }

    fn walk(self, expected: &Value, actual: &Value, path: &str, found: &mut Vec<String>) {
        match (expected, actual) {
            (Value::Object(expected), Value::Object(actual)) => {
                for (key, item) in expected {
                    match actual.get(key) {
                        Some(actual) => self.walk(item, actual, &json::child_pointer(path, key), found),
                        None if self == Self::Subset && item.is_null() => {}
                        None => found.push(format!("{} is missing", json::child_pointer(path, key))),
                    }
                }
                let extra = actual.keys().filter(|key| self != Self::Subset && !expected.contains_key(*key));
                found.extend(extra.map(|key| format!("{} is unexpected", json::child_pointer(path, key))));
            }
            (Value::Array(expected), Value::Array(actual)) if expected.len() == actual.len() => {
                for (index, (expected, actual)) in expected.iter().zip(actual).enumerate() {
                    self.walk(expected, actual, &format!("{path}/{index}"), found);
                }
            }
            (Value::Number(a), Value::Number(b)) if (a.is_f64() || b.is_f64()) && a.as_f64() == b.as_f64() => {}
            _ if expected == actual => {}
            _ => found.push(format!("{path} is {}, expected {}", json::preview(actual), json::preview(expected))),
        }
    }
}

fn tidy(value: &Value) -> Value {
    let is_kept = |item: &Value| !(item.is_null() || *item == json!({}) || *item == json!([]));
    match value {
        Value::Object(map) => {
            map.iter().map(|(key, item)| (key.clone(), tidy(item))).filter(|(_, item)| is_kept(item)).collect()
        }
        Value::Array(items) => items.iter().map(tidy).filter(is_kept).collect(),
        _ => value.clone(),
    }
}
