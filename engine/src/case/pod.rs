//! What a case expects of a workload's first Pod.

use mutalab_kube::Manifest;
use mutalab_model::{json::Lookup, report::ResourceResult, scenario::is_default};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::Strictness;

/// A cluster makes up the values of the labels whose keys end in these, so a case cannot know them.
const GENERATED: [&str; 4] = ["-hash", "controller-uid", "job-name", "pod-template-generation"];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ExpectedPod {
    #[serde(skip_serializing_if = "is_default")]
    pub refused: bool,
    /// Only the labels and the annotations are compared.
    #[serde(skip_serializing_if = "is_default")]
    pub metadata: Option<Value>,
    #[serde(skip_serializing_if = "is_default")]
    pub spec: Option<Value>,
}

impl ExpectedPod {
    pub(super) fn of(pod: &ResourceResult) -> Self {
        if pod.is_refused() {
            return Self { refused: true, ..Self::default() };
        }
        Self {
            refused: false,
            metadata: pod.object.get("metadata").map(lasting),
            spec: pod.object.get("spec").cloned(),
        }
    }

    pub(super) fn faults(&self, pod: Option<&ResourceResult>, strictness: Strictness) -> Vec<String> {
        let Some(pod) = pod else { return vec!["the result has no Pod".to_owned()] };
        let actual = Self::of(pod);
        if actual.refused != self.refused {
            let expected = if self.refused { "refused" } else { "admitted" };
            return vec![format!("{} should be {expected}: {}", pod.object.title(), pod.verdict.text)];
        }
        let parts = [
            ("pod/metadata", self.metadata.as_ref().map(lasting), actual.metadata),
            ("pod/spec", self.spec.clone(), actual.spec),
        ];
        let differences = |(name, expected, actual): (_, Option<Value>, Option<Value>)| {
            Some(strictness.differences(&expected?, &actual.unwrap_or_default(), name))
        };
        parts.into_iter().filter_map(differences).flatten().collect()
    }
}

/// The labels and annotations that are the same in every cluster.
fn lasting(metadata: &Value) -> Value {
    let part = |key| -> Map<String, Value> {
        let entries = metadata.at(&[key]).and_then(Value::as_object).into_iter().flatten();
        let lasting = entries.filter(|(key, _)| !GENERATED.iter().any(|ending| key.ends_with(ending)));
        lasting.map(|(key, value)| (key.clone(), value.clone())).collect()
    };
    json!({"labels": part("labels"), "annotations": part("annotations")})
}
