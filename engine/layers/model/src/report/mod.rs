//! The engine's one output.

mod diagnostic;
mod finding;
mod fix;
mod step;

pub use diagnostic::{Diagnostic, DiagnosticCode, Diagnostics, Severity};
pub use finding::{Finding, FindingCode};
pub use fix::{Edit, Fix, Offer, OfferKind};
pub use json_patch::PatchOperation;
use serde::{Deserialize, Serialize};
use serde_json::Value;
pub use step::{Observed, ReasonCode, Status, Step, StepKind, walk_steps};

pub use crate::scenario::Input;
use crate::{
    scenario::{Operation, is_default},
    span::Span,
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Report {
    /// Messages about the inputs as text.
    pub diagnostics: Vec<Diagnostic>,
    /// The dialects found among the policies, in the order that they run.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dialects: Vec<String>,
    /// The Scenario asks for the engines alone, so the results are not a cluster's.
    #[serde(default, rename = "engineOnly", skip_serializing_if = "is_default")]
    pub engine_only: bool,
    /// Ways to turn what was pasted into something that runs.
    #[serde(default, skip_serializing_if = "is_default")]
    pub offers: Vec<Offer>,
    /// One result for each resource.
    pub results: Vec<ResourceResult>,
}

impl Report {
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
    }

    /// Whether every input is sound, and no result is refused or incomplete.
    pub fn succeeded(&self) -> bool {
        !self.has_errors() && self.results.iter().all(ResourceResult::succeeded)
    }
}

/// What one request comes to.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Result"))]
pub struct ResourceResult {
    pub outcome: Outcome,
    pub verdict: Verdict,
    pub operation: Operation,
    /// The object after the policies, or before them if the request is denied. It lacks the server's hidden changes.
    #[cfg_attr(feature = "typescript", ts(type = "Manifest"))]
    pub object: Value,
    /// The patch from the object before the policies to `object`.
    #[cfg_attr(feature = "typescript", ts(type = "PatchOperation[]"))]
    pub patch: Vec<PatchOperation>,
    /// What the policies would make of the object, if upstream did not crash or the installation did not stop them.
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "typescript", ts(type = "Manifest"))]
    pub intended: Option<Value>,
    /// Every mutate-existing target selected, changed or not.
    pub targets: Vec<Target>,
    /// The calls that the admission itself makes, without those of the checks.
    pub calls: Vec<Call>,
    pub findings: Vec<Finding>,
    /// With the trace on: the object that the first step starts from.
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "typescript", ts(type = "Manifest"))]
    pub submitted: Option<Value>,
    /// With the trace on: the object that `patch` starts from, where that is not `submitted`.
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "typescript", ts(type = "Manifest"))]
    pub original: Option<Value>,
    pub steps: Vec<Step>,
    /// The time, if a policy read the clock.
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub clock: Option<String>,
    /// For a workload that is admitted: the results for what its controllers create before the Pod, in order.
    #[serde(default, skip_serializing_if = "is_default")]
    pub via: Vec<ResourceResult>,
    /// For a workload that is admitted: the result for its first Pod.
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub pod: Option<Box<ResourceResult>>,
    /// What the Scenario's `compare` policies, or the setup's `compareKubernetes`, make of the same request.
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub comparison: Option<Comparison>,
}

impl ResourceResult {
    pub fn has(&self, code: FindingCode) -> bool {
        self.findings.iter().any(|finding| finding.code == code)
    }

    /// This result, and then those of all that the controllers create.
    pub fn family(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(&self.via).chain(self.pod.as_deref())
    }

    /// Whether a policy denies the request, or the API server would refuse what the policies make of it or of its Pod.
    pub fn is_refused(&self) -> bool {
        self.outcome == Outcome::Failed || self.verdict.tone == Tone::Failure
    }

    /// Whether the verdict has a catch that no warning tells of, such as an error that `failurePolicy: Ignore` lets pass.
    pub fn has_quiet_catch(&self) -> bool {
        self.verdict.tone == Tone::Caution && !self.has_warnings()
    }

    /// Whether this result, or that of anything that the controllers create, has a warning or an error.
    pub fn has_warnings(&self) -> bool {
        self.family().flat_map(|result| &result.findings).any(|finding| finding.severity != Severity::Note)
    }

    /// Whether the request is admitted, and the answer is complete.
    pub fn succeeded(&self) -> bool {
        !self.is_refused() && !self.family().any(|result| result.has(FindingCode::Incomplete))
    }
}

/// What the policies do to the request. What the server does next is told by findings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Outcome {
    Mutated,
    #[default]
    Unchanged,
    Failed,
}

impl Outcome {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Mutated => "mutated",
            Self::Unchanged => "unchanged",
            Self::Failed => "failed",
        }
    }
}

/// One line that answers "what happens?". Names and values stand in backticks.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Verdict {
    pub tone: Tone,
    pub text: String,
    /// Only the page's worker and the CLI read this, so it is no part of the Report's JSON.
    #[serde(skip)]
    pub quoted: Quoted,
}

/// A verdict that is read back from JSON has lost `quoted`, and still equals the one that was written.
impl PartialEq for Verdict {
    fn eq(&self, other: &Self) -> bool {
        self.tone == other.tone && self.text == other.text
    }
}

/// The parts of a result that its verdict repeats, so that a display need not say them twice.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Quoted {
    /// The index of the finding whose message the verdict gives, and the sentence of it that the verdict leaves out.
    pub finding: Option<(usize, &'static str)>,

    /// The part of a policy that the verdict's reason or denial is about.
    pub cause: Option<Span>,

    /// The step whose reason the verdict gives.
    pub step: Option<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Tone {
    /// The policies changed something, and the cluster accepts it.
    Success,
    /// Nothing changed.
    #[default]
    Neutral,
    /// The answer may not be the cluster's, or comes with a catch.
    Caution,
    /// The request is denied or refused.
    Failure,
}

/// An existing object that a policy selected for mutation.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Target {
    #[cfg_attr(feature = "typescript", ts(type = "Manifest"))]
    pub object: Value,
    /// The patch from `original` to `object`.
    #[cfg_attr(feature = "typescript", ts(type = "PatchOperation[]"))]
    pub patch: Vec<PatchOperation>,
    #[cfg_attr(feature = "typescript", ts(type = "Manifest"))]
    pub original: Value,
    /// The subresource that the target is written through, if any.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sub_resource: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Call {
    pub method: String,
    pub url: String,
    #[cfg_attr(feature = "typescript", ts(type = "Json"))]
    pub body: Value,
    /// The HTTP status, which is absent when nothing answered.
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub status: Option<u16>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Comparison {
    /// The version of Kubernetes that gave the second result, if the setup has `compareKubernetes`.
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub kubernetes: Option<String>,
    /// The cluster admits or refuses both results, what it stores is equal, and both answers are complete.
    pub same: bool,
    pub relation: Relation,
    /// The relation as a sentence, with no full stop.
    pub text: String,
    /// What differs between two results that are the same.
    #[serde(default, skip_serializing_if = "is_default")]
    pub note: String,
    pub outcome: Outcome,
    pub verdict: Verdict,
    #[cfg_attr(feature = "typescript", ts(type = "Manifest"))]
    pub object: Value,
    pub targets: Vec<Target>,
    /// The second set's findings. Their spans are places in `compare`.
    pub findings: Vec<Finding>,
    /// For a workload that the second set admits: the result for its first Pod, with no trace.
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub pod: Option<Box<ResourceResult>>,
    /// The patch from the first set's object to the second's.
    #[cfg_attr(feature = "typescript", ts(type = "PatchOperation[]"))]
    pub patch: Vec<PatchOperation>,
}

/// How the result of the `compare` policies stands to that of the others. A workload's Pod counts with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Relation {
    Same,
    /// The cluster stores something else.
    Changed,
    NewlyRefused,
    NewlyAdmitted,
    /// One of the results is incomplete, or both are.
    Unknown,
}
