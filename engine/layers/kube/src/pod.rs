//! The Pod spec within an object, and how its environment variables refer to each other.

use mutalab_model::json::Lookup;
use serde_json::Value;

use super::Manifest;

/// The spec of a Pod or of a workload's template, with its path.
pub fn pod_spec(object: &Value) -> Option<(&Value, &'static [&'static str])> {
    let path: &[&str] = match object.kind() {
        "Pod" => &["spec"],
        "CronJob" => &["spec", "jobTemplate", "spec", "template", "spec"],
        "DaemonSet" | "Deployment" | "Job" | "ReplicaSet" | "ReplicationController" | "StatefulSet" => {
            &["spec", "template", "spec"]
        }
        _ => return None,
    };
    Some((object.at(path)?, path))
}

/// The names that an entry of `env` uses as `$(NAME)`. The kubelet reads `$$` as a plain dollar sign.
pub fn env_references(entry: &Value) -> impl Iterator<Item = &str> {
    // Few values have a dollar sign, and looking for one character is much quicker than looking for two.
    let value = Some(entry.str_at(&["value"])).filter(|value| value.contains('$'));
    let unescaped = value.into_iter().flat_map(|value| value.split("$$"));
    unescaped.flat_map(|part| part.split("$(").skip(1)).filter_map(|rest| Some(rest.split_once(')')?.0))
}
