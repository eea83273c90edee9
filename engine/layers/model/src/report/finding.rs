//! Messages about one result.

use serde::{Deserialize, Serialize};

use super::{Edit, Fix, Input, PatchOperation, Severity};
use crate::{scenario::is_default, span::Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum FindingCode {
    /// This input hits a known defect in the release that we follow.
    UpstreamBug,
    /// The API server would refuse the result.
    Schema,
    /// The API server would refuse this update.
    Immutable,
    /// Validating admission refuses the mutated object.
    Denied,
    /// A policy denies the update that Kyverno sends for a target.
    TargetDenied,
    /// The result may not be the cluster's answer.
    Incomplete,
    /// A change puts an object out of its controller's reach, so the controller creates others without end.
    Disowned,
    /// Validating admission admits the object with a warning.
    Warned,
    /// The server would silently drop a field that a policy wrote.
    Pruned,
    /// This CREATE is fine, but updates of objects that predate the policy would fail.
    BreaksUpdates,
    /// A second pass changes the object again.
    NotIdempotent,
    /// Upstream may run these policies in another order, with another result.
    OrderDependent,
    /// The installation keeps this request, or a target, from the policies.
    Filtered,
    /// Kyverno is installed without a permission that a policy needs.
    Permission,
    /// A PolicyException would matter, and Kyverno is installed with exceptions off.
    ExceptionsOff,
    /// Validating admission admits the object, and reports a violation.
    Audited,
    /// Another release behaves differently on this input.
    VersionNote,
    /// The kind has no known schema, so the result was not checked.
    Unchecked,
    /// Something that the policy's author probably does not expect.
    Hint,
}

impl FindingCode {
    /// Whether it is the installation that keeps a policy from doing what it says.
    pub fn blames_installation(self) -> bool {
        matches!(self, Self::Filtered | Self::Permission | Self::ExceptionsOff)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Finding {
    pub code: FindingCode,
    pub severity: Severity,
    /// Names and values stand in backticks.
    pub message: String,
    /// The place in the object, as in `spec.containers[0].image`.
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub path: Option<String>,
    /// The index of the target that the finding is about; absent for the resource itself.
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub target: Option<usize>,
    /// The id of the step that caused the finding.
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub step: Option<usize>,
    /// The place in the policies.
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub span: Option<Span>,
    /// The difference that shows the finding, as a patch of the result's object.
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "typescript", ts(type = "PatchOperation[]"))]
    pub patch: Vec<PatchOperation>,
    /// The address of the upstream report.
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub link: Option<String>,
    /// The releases that are affected.
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub versions: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub workaround: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fixes: Vec<Fix>,
    /// Whether it repeats a diagnostic, so that a view which shows those can leave it out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub echo: bool,
}

impl Finding {
    pub fn new(code: FindingCode, severity: Severity, message: impl Into<String>) -> Self {
        Self {
            code,
            severity,
            message: message.into(),
            path: None,
            target: None,
            step: None,
            span: None,
            patch: Vec::new(),
            link: None,
            versions: None,
            workaround: None,
            fixes: Vec::new(),
            echo: false,
        }
    }

    pub fn incomplete(message: impl Into<String>) -> Self {
        Self::new(FindingCode::Incomplete, Severity::Warning, message)
    }

    pub fn hint(message: impl Into<String>) -> Self {
        Self::new(FindingCode::Hint, Severity::Note, message)
    }

    /// Whether this is the hint that a policy has looked in vain for an object.
    pub fn asks_for_object(&self) -> bool {
        let mut edits = self.fixes.iter().flat_map(|fix| &fix.edits);
        self.code == FindingCode::Hint && edits.any(|edit| matches!(edit, Edit::Append { input: Input::Cluster, .. }))
    }

    /// Whether the API server would refuse the resource, or the update of a target.
    pub fn is_refusal(&self) -> bool {
        matches!(
            self.code,
            FindingCode::Schema | FindingCode::Immutable | FindingCode::Denied | FindingCode::TargetDenied
        ) && self.severity == Severity::Error
    }

    pub fn at(self, span: impl Into<Option<Span>>) -> Self {
        Self { span: span.into(), ..self }
    }

    pub fn offering(mut self, fixes: impl IntoIterator<Item = Fix>) -> Self {
        self.fixes.extend(fixes);
        self
    }
}
