//! A case file: a Scenario with one resource, and what is expected of it.

mod difference;
mod pod;

use std::fmt;

use mutalab_kube::Manifest;
use mutalab_model::{
    report::{Diagnostic, DiagnosticCode, FindingCode, Input, Outcome, Report, ResourceResult, Severity},
    scenario::{Scenario, is_default},
    sort::SharedSort,
};
use serde::{Deserialize, Deserializer, Serialize, de::IntoDeserializer};
use serde_json::{Value, json};

pub use self::{difference::Strictness, pod::ExpectedPod};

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
    /// A diagnostic that must be reported. With `invalid`, it is the error that refuses the policy.
    #[serde(skip_serializing_if = "is_default")]
    pub diagnostic: Option<ExpectedDiagnostic>,
    #[serde(skip_serializing_if = "is_default")]
    pub outcome: Option<Outcome>,
    /// Words that the verdict must contain, or with `invalid`, the error's message.
    #[serde(skip_serializing_if = "is_default")]
    pub reason: String,
    #[serde(skip_serializing_if = "is_default")]
    pub object: Option<Value>,
    #[serde(skip_serializing_if = "is_default")]
    pub intended: Option<Value>,
    /// Each target is found by its kind, namespace and name.
    #[serde(skip_serializing_if = "is_default")]
    pub targets: Vec<Value>,
    /// A workload's first Pod.
    #[serde(skip_serializing_if = "is_default")]
    pub pod: Option<ExpectedPod>,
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

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ExpectedDiagnostic {
    pub code: DiagnosticCode,
    /// The line where the diagnostic begins, counted within the text that it is about.
    #[serde(default, skip_serializing_if = "is_default")]
    pub line: Option<u32>,
}

impl ExpectedDiagnostic {
    fn describes(self, diagnostic: &Diagnostic) -> bool {
        self.code == diagnostic.code && self.line.is_none_or(|line| line == diagnostic.span.line)
    }
}

impl fmt::Display for ExpectedDiagnostic {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", json!(self.code))?;
        self.line.map_or(Ok(()), |line| write!(out, " at line {line}"))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ExpectedCall {
    pub method: String,
    pub url: String,
    #[serde(default)]
    pub body: Value,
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
            pod: result.pod.as_deref().map(ExpectedPod::of),
            calls: Some(calls_of(result)).filter(|calls| !calls.is_empty()),
            findings,
            ..Self::default()
        }
    }

    /// The ways in which the Report falls short. An expectation that checks nothing is never met.
    pub fn faults(&self, report: &Report) -> Vec<String> {
        let asks_nothing = |object: &Value| self.compare == Strictness::Subset && *object == json!({});
        if *self
            == (Self { compare: self.compare, object: self.object.clone().filter(asks_nothing), ..Self::default() })
        {
            return vec!["`expect` checks nothing".to_owned()];
        }
        let mut errors = report.diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error);
        if self.invalid {
            let refusals: Vec<_> = errors.filter(|error| error.input == Input::Policies).collect();
            return self.check_refusals(&refusals).into_iter().collect();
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
        let is_reported = |expected: &ExpectedDiagnostic| report.diagnostics.iter().any(|it| expected.describes(it));
        if let Some(missing) = self.diagnostic.filter(|expected| !is_reported(expected)) {
            faults.push(format!("the diagnostic {missing} is missing"));
        }
        self.check_result(result, &mut faults);
        // The engines alone refuse nothing that they have mutated, and their own test tools pass such a result.
        if result.is_refused() && !report.engine_only && faults.is_empty() && !self.foresees_refusal(result) {
            faults.push(format!("the case expects no refusal: {}", result.verdict.text));
        }
        faults
    }

    /// One and the same error must have the expected code, line and words.
    fn check_refusals(&self, errors: &[&Diagnostic]) -> Option<String> {
        let Some(first) = errors.first() else { return Some("the policy should be refused".to_owned()) };
        let is_expected = |error: &&Diagnostic| {
            self.diagnostic.is_none_or(|expected| expected.describes(error)) && self.is_reason_in(&error.message)
        };
        let found = ExpectedDiagnostic { code: first.code, line: Some(first.span.line) };
        (!errors.iter().any(is_expected))
            .then(|| format!("the policy is refused for another reason, {found}: {}", first.message))
    }

    /// Backticks do not count, because the page draws them as type and a copied verdict has none.
    pub fn is_reason_in(&self, message: &str) -> bool {
        message.replace('`', "").contains(&self.reason.replace('`', ""))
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
        } else if !self.is_reason_in(&result.verdict.text) {
            faults.push(format!("the verdict does not say \"{}\": {}", self.reason, result.verdict.text));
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
        faults.extend(self.pod.iter().flat_map(|pod| pod.faults(result.pod.as_deref(), self.compare)));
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
