//! The value that stands in an offered mock or cluster object, until its user puts the real one there.

use mutalab_model::report::Finding;
use serde_json::Value;

use super::Outside;

/// It is valid as a label and in an image's name, so that a policy gets as far with it as with a real value.
pub const PLACEHOLDER: &str = "fill-me-in";

impl Outside<'_> {
    /// Makes the result incomplete if outside data that a policy reads has not been filled in.
    pub(super) fn expect_filled(&self, data: &Value, what: &dyn Fn() -> String) {
        if has_placeholder(data) {
            let message = format!("{} still holds `{PLACEHOLDER}`; put your cluster's value in its place", what());
            self.report(Finding::incomplete(message));
        }
    }
}

fn has_placeholder(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().any(has_placeholder),
        Value::Object(map) => map.contains_key(PLACEHOLDER) || map.values().any(has_placeholder),
        other => other == PLACEHOLDER,
    }
}
