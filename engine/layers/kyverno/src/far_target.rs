//! A target outside the namespace of the request that led to its change.

use mutalab_kube::Manifest;
use serde_json::Value;

/// Words how far the policy reached, if the trigger belongs to one namespace and the target is in another.
pub fn describe(trigger: &Value, target: &Value) -> Option<String> {
    let home = if trigger.is_namespace() { trigger.name() } else { trigger.namespace() };
    let is_far = !home.is_empty() && !target.namespace().is_empty() && target.namespace() != home;
    is_far.then(|| format!("it reaches every namespace: a request in `{home}` changes {}", target.full_title()))
}
