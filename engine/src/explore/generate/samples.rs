//! Plain values that the API server accepts, for the places of which the policies say nothing.

use mutalab_kube::{
    KindInfo, Manifest,
    image::Image,
    profile::Registry,
    schema::{self, Merge, Schema},
    server,
};
use mutalab_model::json::Lookup;
use serde_json::{Value, json};

use crate::{
    assist::sample_body,
    explore::input::{self, Input, OBJECT, OLD, slot, template_keys},
};

pub const DIGEST: &str = "sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef";
pub const WORKLOADS: [(&str, &str); 7] = [
    ("apps/v1", "Deployment"),
    ("batch/v1", "CronJob"),
    ("batch/v1", "Job"),
    ("apps/v1", "StatefulSet"),
    ("apps/v1", "DaemonSet"),
    ("apps/v1", "ReplicaSet"),
    ("v1", "ReplicationController"),
];
pub const QUANTITIES: [&str; 6] = ["1", "100m", "2", "64Mi", "1Gi", "8Gi"];
pub const WORDS: [&str; 5] = ["other", "extra", "another", "a", "zone"];
/// Texts that are valid in some places and not in others, or that YAML would read as another type.
pub const ODD_TEXTS: [&str; 5] =
    ["a.b", "Two words/2", "true", "1", "a-name-that-is-longer-than-the-sixty-three-characters-of-a-label-value"];
/// Images with and without a registry, a port, a folder, a tag and a digest.
const IMAGES: [&str; 12] = [
    "nginx:1.27",
    "nginx",
    "nginx:latest",
    "team/app:1",
    "docker.io/library/nginx:1.27",
    "ghcr.io/team/app:1",
    "my-registry.example.com/team/app",
    "registry.example.com:5000/app:1",
    "localhost/app:1",
    "localhost:5000/app",
    "nginx@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef",
    "ghcr.io/team/app:1@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef",
];

/// Texts that suit a field, with the plainest first. `None` for a field whose format is not known.
pub fn texts(field: &str) -> Option<&'static [&'static str]> {
    Some(match field {
        "image" => &IMAGES,
        "mountPath" | "path" | "workingDir" => &["/data", "/cache", "/var/log"],
        "host" | "hosts" => &["example.com", "app.example.org", "*.example.com"],
        "hostnames" | "externalName" | "searches" => &["example.com", "app.example.org"],
        "verbs" => &["get", "delete", "*"],
        "ip" | "nameservers" | "externalIPs" | "loadBalancerIP" => &["192.0.2.1", "192.0.2.2"],
        "cidr" | "loadBalancerSourceRanges" => &["192.0.2.0/24", "0.0.0.0/0"],
        "schedule" => &["0 * * * *", "@daily"],
        "finalizers" => &["example.com/keep", "example.com/other"],
        "add" | "drop" => &["NET_ADMIN", "ALL", "CHOWN", "*"],
        "medium" => &["Memory"],
        "apiVersion" => &["example.com/v1"],
        "kind" => &["Example"],
        "uid" => &["00000000-0000-4000-8000-000000000001"],
        "namespace" => &["other", "kube-system", "kube-public"],
        "generateName" => &["example-"],
        "username" => &["alice", "system:serviceaccount:default:example"],
        "name" | "key" | "value" | "values" | "args" | "command" | "secretName" | "claimName" | "subPath"
        | "topologyKey" | "storageClassName" | "ingressClassName" | "schedulerName" | "hostname" => &WORDS,
        _ => return None,
    })
}

/// The text to which a counterexample's value is brought back, if its fault allows.
pub fn plain_text(pointer: &str) -> Option<&'static str> {
    match pointer.rsplit('/').find(|key| key.parse::<usize>().is_err())? {
        _ if pointer == "/object/metadata/name" => Some("example"),
        "name" if pointer.ends_with("/containers/0/name") => Some("app"),
        "name" | "namespace" | "key" | "kind" | "apiVersion" => None,
        field => texts(field)?.first().copied(),
    }
}

/// The fields that a struct needs, although its schema does not require them.
pub fn needed_fields(struct_name: &str) -> &'static [&'static str] {
    match struct_name.rsplit('.').next().unwrap_or_default() {
        "Container" | "EphemeralContainer" => &["image"],
        "Toleration" => &["key"],
        "EnvFromSource" => &["configMapRef"],
        "EnvVarSource" => &["secretKeyRef"],
        "Probe" | "LifecycleHandler" => &["exec"],
        "ExecAction" => &["command"],
        "SecretVolumeSource" => &["secretName"],
        "IngressBackend" => &["service"],
        "IngressServiceBackend" => &["port"],
        "ServiceBackendPort" => &["number"],
        "HTTPIngressPath" => &["path"],
        "NodeSelectorRequirement" | "LabelSelectorRequirement" => &["values"],
        "ConfigMapEnvSource"
        | "SecretEnvSource"
        | "ConfigMapVolumeSource"
        | "ConfigMapKeySelector"
        | "SecretKeySelector"
        | "LocalObjectReference"
        | "PodDNSConfigOption"
        | "ServicePort" => &["name"],
        _ => &[],
    }
}

/// A small object of a kind. The editor adds what else its schema requires.
pub fn object(api_version: &str, kind: &str) -> Value {
    let mut object = json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": "example"}});
    let scale = json!({"apiVersion": "apps/v1", "kind": "Deployment", "name": "example"});
    let body = match kind {
        "HorizontalPodAutoscaler" => json!({"spec": {"scaleTargetRef": scale, "maxReplicas": 2}}),
        "NetworkPolicy" => json!({"spec": {"podSelector": {}}}),
        "PersistentVolume" => {
            json!({"spec": {"accessModes": ["ReadWriteOnce"], "capacity": {"storage": "1Gi"}, "hostPath": {"path": "/data"}}})
        }
        _ => sample_body(kind),
    };
    let schema = schema::built_in(api_version, kind);
    for (key, value) in body.as_object().into_iter().flatten() {
        if schema.is_none_or(|schema| schema.field(key).is_some()) {
            *slot(&mut object, &[key]) = value.clone();
        }
    }
    object
}

/// The object that is sent to a subresource of a kind, which for some is of another kind.
pub fn body_for(kind: &KindInfo, sub_resource: &str) -> Value {
    match sub_resource {
        "binding" => object("v1", "Binding"),
        "eviction" => object("policy/v1", "Eviction"),
        "exec" => object("v1", "PodExecOptions"),
        "attach" => object("v1", "PodAttachOptions"),
        "portforward" => object("v1", "PodPortForwardOptions"),
        "token" => object("authentication.k8s.io/v1", "TokenRequest"),
        "scale" => object("autoscaling/v1", "Scale"),
        _ => object(&kind.api_version(), &kind.kind),
    }
}

/// The input with an object of another kind, which has the same metadata and, if both have one, the same Pod.
pub fn recast(input: &Input, api_version: &str, kind: &str) -> Input {
    let (from, mut to) = (input.object(), object(api_version, kind));
    *slot(&mut to, &["metadata"]) = from.get("metadata").cloned().unwrap_or_default();
    if let Some((pod, keys)) = template_keys(from).and_then(|keys| from.at(keys)).zip(template_keys(&to)) {
        let template = slot(&mut to, keys);
        let restart = template.at(&["spec", "restartPolicy"]).cloned();
        *slot(template, &["spec"]) = pod.get("spec").cloned().unwrap_or_default();
        input::remove(template, "/spec/restartPolicy");
        restart.into_iter().for_each(|policy| *slot(template, &["spec", "restartPolicy"]) = policy);
        for section in ["labels", "annotations"] {
            for (key, value) in pod.at(&["metadata", section]).and_then(Value::as_object).into_iter().flatten() {
                *slot(template, &["metadata", section, key]) = value.clone();
            }
        }
    }
    join_up(&mut to);
    let mut recast = input.clone();
    recast.set(&[OBJECT], to);
    input::remove(&mut recast.0, &format!("/{OLD}"));
    recast
}

/// Mends what an edit of one field leaves undone in another: a name, a selector, and the volumes of mounts.
pub fn join_up(object: &mut Value) {
    if object.name().is_empty() && object.generate_name().is_empty() {
        *slot(object, &["metadata", "generateName"]) = "example-".into();
    }
    let Some(keys) = template_keys(object) else { return };
    let labels = object.at(&["spec", "template", "metadata", "labels"]).and_then(Value::as_object).cloned();
    if let Some((selector, labels)) = object.pointer_mut("/spec/selector/matchLabels").zip(labels)
        && selector.as_object().into_iter().flatten().any(|(key, value)| labels.get(key) != Some(value))
    {
        *selector = labels.into_iter().take(1).collect();
    }
    let Some(spec) = object.at(keys).and_then(|pod| pod.get("spec")) else { return };
    let mut volumes = spec.list_at(&["volumes"]).to_vec();
    let known = volumes.len();
    let containers = ["containers", "initContainers"].into_iter().flat_map(|list| spec.list_at(&[list]));
    for name in containers.flat_map(|it| it.list_at(&["volumeMounts"])).map(|mount| mount.str_at(&["name"])) {
        if volumes.iter().all(|volume| volume.str_at(&["name"]) != name) {
            volumes.push(json!({"name": name, "emptyDir": {}}));
        }
    }
    if volumes.len() > known {
        *slot(slot(object, keys), &["spec", "volumes"]) = volumes.into();
    }
}

/// What a registry says of an image, on top of the empty `offered` mock.
pub fn image_data(reference: &str, offered: &Value) -> Value {
    let mut data = offered.clone();
    if let Ok(image) = Image::registry_client(reference) {
        let digest = if image.digest.is_empty() { DIGEST } else { &image.digest };
        *slot(&mut data, &["resolvedImage"]) = format!("{}/{}@{digest}", image.registry, image.path).into();
    }
    data
}

/// Whether a field is added only if a policy names it. Each of these is the server's own, or ties the object to
/// others that the search cannot make up.
pub fn is_left_alone(field: &str) -> bool {
    is_the_servers(field)
        || matches!(
            field,
            "status" | "apiVersion" | "kind" | "uid" | "ownerReferences" | "ephemeralContainers" | "overhead"
        )
}

/// Whether only the server sets this field of `metadata`.
pub fn is_the_servers(field: &str) -> bool {
    ["resourceVersion", "generation", "creationTimestamp", "managedFields", "selfLink"].contains(&field)
        || field.starts_with("deletion")
}

/// Whether an object that the server accepts is also one that somebody could mean: its images can be pulled, and the
/// items of a list that has keys are told apart by them.
pub fn is_sensible(object: &Value, schema: Schema<'_>) -> bool {
    let (mut is_sensible, registry) = (true, Registry::default());
    server::visit(object, schema, &mut |value, schema| {
        if let (Merge::Keyed(keys), Some(items)) = (schema.merge(), value.as_array()) {
            let names: Vec<Vec<_>> = items.iter().map(|item| keys.iter().map(|key| item.get(key)).collect()).collect();
            let is_named = |name: &Vec<Option<&Value>>| name.iter().flatten().any(|part| *part != "");
            is_sensible &= names
                .iter()
                .enumerate()
                .all(|(at, name)| is_named(name) && !names.iter().take(at).any(|it| it == name));
        } else if matches!(schema.name(), "Container" | "EphemeralContainer") {
            is_sensible &= Image::kyverno(value.str_at(&["image"]), &registry).is_ok();
        }
    });
    is_sensible
}
