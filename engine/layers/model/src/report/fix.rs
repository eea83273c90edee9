//! Edits to the Scenario that a diagnostic or finding offers.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Input;
use crate::span::Span;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Fix {
    /// The label of the button that applies the fix.
    pub title: String,
    /// Spans refer to the text before any of these edits is applied.
    pub edits: Vec<Edit>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "edit", rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Edit {
    /// Replaces a stretch of a text; an empty stretch inserts.
    Replace { input: Input, span: Span, text: String },
    /// Replaces a whole text.
    Rewrite { input: Input, text: String },
    /// Adds a YAML document to the end of a text.
    Append { input: Input, text: String },
    /// Merges a map into `request`, `mocks` or `setup`: maps merge, lists grow, scalars are replaced.
    Merge {
        input: Input,
        #[cfg_attr(feature = "typescript", ts(type = "Json"))]
        fields: Value,
    },
}

impl Edit {
    pub fn in_policy(span: Span, text: impl Into<String>) -> Self {
        Self::Replace { input: Input::Policies, span, text: text.into() }
    }
}

impl Fix {
    pub fn new(title: impl Into<String>, edits: impl IntoIterator<Item = Edit>) -> Self {
        Self { title: title.into(), edits: edits.into_iter().collect() }
    }
}

/// A remark on the inputs as a whole, with the edits that would help.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Offer {
    pub kind: OfferKind,
    pub message: String,
    pub fixes: Vec<Fix>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum OfferKind {
    /// A piece of a policy can be wrapped in a whole one.
    Fragment,
    /// There is no policy, and one can be started.
    Skeleton,
    /// The text has lost its indentation.
    Flattened,
    /// Documents stand in the wrong pane.
    Sort,
    /// There is no resource, and one can be made up.
    Sample,
    /// The policies match another operation only.
    Operation,
    /// An UPDATE has no old object.
    OldObject,
    /// An AdmissionReview can be spread over the panes.
    Review,
    /// The resource was exported from a cluster.
    Exported,
}
