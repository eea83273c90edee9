//! The value that stands in an offered mock or cluster object, until its user puts the real one there.

use mutalab_model::report::{Edit, Finding, Fix, Input};
use mutalab_yaml as yaml;
use serde_json::{Value, json};

use super::Outside;
use crate::{KindInfo, Manifest};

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

/// The fix that adds a cluster object. `namespace` is "" for a cluster-scoped kind.
pub(super) fn addition(kind: &KindInfo, namespace: &str, name: &str) -> Fix {
    let metadata =
        if namespace.is_empty() { json!({"name": name}) } else { json!({"name": name, "namespace": namespace}) };
    let object = match kind.kind.as_str() {
        "ConfigMap" | "Secret" => {
            json!({"apiVersion": "v1", "kind": kind.kind, "metadata": metadata, "data": {"key": PLACEHOLDER}})
        }
        "Provider" => {
            json!({"apiVersion": kind.api_version(), "kind": kind.kind, "metadata": metadata, "spec": {"url": format!("https://{name}.example")}})
        }
        _ => json!({"apiVersion": kind.api_version(), "kind": kind.kind, "metadata": metadata}),
    };
    Fix::new(format!("Add {}", object.title()), [Edit::Append { input: Input::Cluster, text: yaml::to_yaml(&object) }])
}

fn has_placeholder(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().any(has_placeholder),
        Value::Object(map) => map.contains_key(PLACEHOLDER) || map.values().any(has_placeholder),
        other => other == PLACEHOLDER,
    }
}
