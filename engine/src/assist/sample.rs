//! Makes up a resource and a request that a policy's match accepts.

use mutalab_chain::Chain;
use mutalab_dialect::Wanted;
use mutalab_inputs::World;
use mutalab_kube::{Cluster, KindInfo, Kinds};
use mutalab_model::{
    report::{Edit, Fix, Input, Offer, OfferKind},
    scenario::Request,
};
use mutalab_yaml::to_yaml;
use serde_json::{Value, json};

const MOST_KINDS: usize = 3;

pub fn offer(world: &World, chain: &Chain<'_>) -> Option<Offer> {
    let mut fixes: Vec<Fix> = Vec::new();
    for wanted in chain.dialects.iter().flat_map(|compiled| compiled.policies.wanted()) {
        let kind = resolve(&wanted, &world.cluster.kinds);
        let title = format!("Add a sample {}", kind.kind);
        if fixes.len() < MOST_KINDS && fixes.iter().all(|fix| fix.title != title) {
            fixes.push(Fix::new(title, edits(&wanted, &kind, world)));
        }
    }
    let message = "There is no resource to try the policy on.".to_owned();
    (!fixes.is_empty()).then_some(Offer { kind: OfferKind::Sample, message, fixes })
}

fn resolve(wanted: &Wanted, kinds: &Kinds) -> KindInfo {
    let kind = if wanted.kind.is_empty() { "Pod" } else { &wanted.kind };
    match kinds.known().find(|known| known.kind == kind) {
        _ if !wanted.api_version.is_empty() => kinds.describe(&wanted.api_version, kind),
        Some(known) => known.clone(),
        None => kinds.describe("example.com/v1", kind),
    }
}

fn edits(wanted: &Wanted, kind: &KindInfo, world: &World) -> Vec<Edit> {
    let or = |name: &str, other: &str| if name.is_empty() { other.to_owned() } else { name.to_owned() };
    let is_namespace = kind.kind == "Namespace";
    let selected = wanted.namespace_labels.get(Cluster::NAME_LABEL).and_then(Value::as_str);
    let namespace = or(
        selected.unwrap_or(&wanted.request.namespace),
        if is_namespace { "example" } else { world.settings.namespace_or_default() },
    );
    let mut labels = wanted.labels.clone();
    if is_namespace {
        labels.extend(wanted.namespace_labels.clone());
    }
    let metadata = json!({
        "name": or(&wanted.object_name, if is_namespace { &namespace } else { "example" }),
        "namespace": kind.namespaced.then_some(&namespace),
        "labels": if labels.is_empty() { json!({"app": "example"}) } else { labels.into() },
        "annotations": Some(&wanted.annotations).filter(|annotations| !annotations.is_empty()),
    });
    let metadata: Value = entries(metadata).filter(|(_, value)| !value.is_null()).collect();
    let head = json!({"apiVersion": kind.api_version(), "kind": kind.kind, "metadata": metadata});
    let object: Value = entries(head).chain(entries(body(&kind.kind))).collect();

    let mut edits = vec![Edit::Append { input: Input::Resources, text: to_yaml(&object) }];
    let mut request = json!(Request { namespace: String::new(), ..wanted.request.clone() });
    if let Some(fields) = request.as_object_mut().filter(|_| wanted.request.operation != world.settings.operation) {
        fields.insert("operation".to_owned(), json!(wanted.request.operation));
    }
    if request != json!({}) {
        edits.push(Edit::Merge { input: Input::Request, fields: request });
    }
    if kind.namespaced && !wanted.namespace_labels.is_empty() {
        let object = json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": namespace, "labels": wanted.namespace_labels}});
        edits.push(Edit::Append { input: Input::Cluster, text: to_yaml(&object) });
    }
    edits
}

fn entries(map: Value) -> impl Iterator<Item = (String, Value)> {
    if let Value::Object(map) = map { map } else { serde_json::Map::new() }.into_iter()
}

/// The smallest body that the API server accepts for a kind, and that gives a policy something to work on.
pub fn body(kind: &str) -> Value {
    let labels = json!({"app": "example"});
    let containers = json!([{"name": "app", "image": "nginx:1.27"}]);
    let template = json!({"metadata": {"labels": labels}, "spec": {"containers": containers}});
    let job = json!({"template": {"spec": {"containers": containers, "restartPolicy": "Never"}}});
    let backend = json!({"service": {"name": "example", "port": {"number": 80}}});
    let role = json!({"apiGroup": "rbac.authorization.k8s.io", "kind": "ClusterRole", "name": "view"});
    match kind {
        "Pod" => json!({"spec": {"containers": containers}}),
        "Deployment" | "ReplicaSet" | "StatefulSet" | "DaemonSet" => {
            json!({"spec": {"selector": {"matchLabels": labels}, "template": template}})
        }
        "ReplicationController" => json!({"spec": {"template": template}}),
        "Job" => json!({"spec": job}),
        "CronJob" => json!({"spec": {"schedule": "0 * * * *", "jobTemplate": {"spec": job}}}),
        "Service" => json!({"spec": {"selector": labels, "ports": [{"port": 80}]}}),
        "Ingress" => {
            json!({"spec": {"rules": [{"host": "example.com", "http": {"paths": [{"path": "/", "pathType": "Prefix", "backend": backend}]}}]}})
        }
        "PersistentVolumeClaim" => {
            json!({"spec": {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}})
        }
        "ConfigMap" => json!({"data": {"key": "value"}}),
        "Secret" => json!({"data": {"key": "dmFsdWU="}}),
        "Role" | "ClusterRole" => json!({"rules": [{"apiGroups": [""], "resources": ["pods"], "verbs": ["get"]}]}),
        "RoleBinding" | "ClusterRoleBinding" => {
            json!({"roleRef": role, "subjects": [{"kind": "Group", "name": "example"}]})
        }
        "StorageClass" => json!({"provisioner": "example.com/disk"}),
        "Binding" => json!({"target": {"kind": "Node", "name": "example"}}),
        "Namespace" | "ServiceAccount" | "Endpoints" => json!({}),
        _ => json!({"spec": {}}),
    }
}
