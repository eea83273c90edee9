//! A policy repository with 20 policies and a rendered chart of 200 objects, in which one edit breaks three workloads.

use serde_json::{Value, json};

use crate::support::Folder;

pub const BROKEN: [&str; 3] = ["Deployment `shop/search`", "StatefulSet `shop/ledger`", "CronJob `shop/reindex`"];
/// The line of `policies/default-memory.yaml` that the edit is on.
pub const EDITED_LINE: u32 = 20;

/// Gives a memory limit to each container that has none.
pub fn default_memory(limit: &str) -> String {
    format!(
        "\
apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata:
  name: default-memory
spec:
  rules:
  - name: limit
    match:
      any:
      - resources: {{kinds: [Pod], operations: [CREATE]}}
    mutate:
      foreach:
      - list: request.object.spec.containers
        patchStrategicMerge:
          spec:
            containers:
            - (name): '{{{{ element.name }}}}'
              resources:
                limits:
                  +(memory): {limit}
"
    )
}

fn object(api_version: &str, kind: &str, name: &str, spec: Value) -> Value {
    json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": name}, "spec": spec})
}

/// A policy that adds a label, in one of four dialects. The last is for a kind that the chart lacks.
fn labelling(index: usize) -> Vec<Value> {
    let (name, key) = (format!("label-{index}"), format!("l{index}"));
    let classic = |kind: &str| {
        let mutate = json!({"patchStrategicMerge": {"metadata": {"labels": {&key: "x"}}}});
        let rule = json!({"name": "r", "match": {"any": [{"resources": {"kinds": [kind]}}]}, "mutate": mutate});
        object("kyverno.io/v1", "ClusterPolicy", &name, json!({"rules": [rule]}))
    };
    let cel = |resource: &str| {
        let rule = json!({"apiGroups": [""], "apiVersions": ["v1"], "resources": [resource], "operations": ["CREATE"]});
        let expression = format!("Object{{metadata: Object.metadata{{labels: {{'{key}': 'x'}}}}}}");
        json!({
            "reinvocationPolicy": "Never",
            "matchConstraints": {"resourceRules": [rule]},
            "mutations": [{"patchType": "ApplyConfiguration", "applyConfiguration": {"expression": expression}}],
        })
    };
    let native = "admissionregistration.k8s.io/v1beta1";
    match index % 4 {
        _ if index == 18 => vec![classic("Ingress")],
        0 => vec![classic(["Pod", "Service"][index / 4 % 2])],
        1 => vec![object("policies.kyverno.io/v1", "MutatingPolicy", &name, cel("services"))],
        2 => vec![
            object(native, "MutatingAdmissionPolicy", &name, cel("configmaps")),
            object(native, "MutatingAdmissionPolicyBinding", &name, json!({"policyName": name})),
        ],
        _ => {
            let spec = json!({
                "match": {"kinds": [{"apiGroups": [""], "kinds": ["Pod"]}]},
                "location": format!("metadata.labels.{key}"),
                "parameters": {"assign": {"value": "x"}},
            });
            vec![object("mutations.gatekeeper.sh/v1", "AssignMetadata", &name, spec)]
        }
    }
}

fn workload(kind: &str, name: &str, resources: Value) -> Value {
    let container = json!({"name": name, "image": format!("example.com/{name}:1"), "resources": resources});
    let mut template = json!({"metadata": {"labels": {"app": name}}, "spec": {"containers": [container]}});
    if kind == "CronJob" {
        template["spec"]["restartPolicy"] = json!("Never");
        return object(
            "batch/v1",
            kind,
            name,
            json!({"schedule": "0 3 * * *", "jobTemplate": {"spec": {"template": template}}}),
        );
    }
    object("apps/v1", kind, name, json!({"selector": {"matchLabels": {"app": name}}, "template": template}))
}

fn chart(apps: usize) -> Vec<Value> {
    let mut objects = vec![object("v1", "Namespace", "shop", json!({}))];
    for name in (0..apps).map(|index| format!("app-{index}")) {
        objects.extend([
            json!({"apiVersion": "v1", "kind": "ServiceAccount", "metadata": {"name": name}}),
            json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": name}, "data": {"mode": "live"}}),
            object("v1", "Service", &name, json!({"selector": {"app": name}, "ports": [{"port": 80}]})),
            workload("Deployment", &name, json!({"limits": {"memory": "2Gi"}})),
        ]);
    }
    let hungry = [
        (41, "Deployment", "search", "512Mi"),
        (102, "StatefulSet", "ledger", "768Mi"),
        (163, "CronJob", "reindex", "300Mi"),
    ];
    for (place, kind, name, memory) in hungry {
        objects.insert(objects.len().min(place), workload(kind, name, json!({"requests": {"memory": memory}})));
    }
    objects.iter_mut().skip(1).for_each(|object| object["metadata"]["namespace"] = json!("shop"));
    objects
}

fn stream(objects: &[Value]) -> String {
    let document =
        |object: &Value| format!("---\n# Source: {}\n{}", object["kind"], serde_yaml::to_string(object).unwrap());
    objects.iter().map(document).collect()
}

/// Adds the 20 policies to a folder, with this limit for memory.
pub fn with_policies(folder: Folder, path: &str, limit: &str) -> Folder {
    let folder = folder.with(&format!("{path}/default-memory.yaml"), default_memory(limit));
    (0..19).fold(folder, |folder, index| folder.with(&format!("{path}/label-{index}.yaml"), stream(&labelling(index))))
}

/// The repository before the edit: `policies/` and `chart.yaml`. With 49 sound apps the chart has 200 objects.
pub fn repository(apps: usize) -> Folder {
    with_policies(Folder::new().with("chart.yaml", stream(&chart(apps))), "policies", "1Gi")
}
