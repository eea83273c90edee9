//! One input of the search: a request and all that is around it, as one value, so that any part can be edited or
//! removed in the same way.

use mutalab_inputs::World;
use mutalab_kube::{Cluster, Manifest};
use mutalab_model::{
    json::Lookup,
    scenario::{Mocks, Operation, Request},
};
use serde_json::{Value, json};

pub const OBJECT: &str = "object";
/// The stored object of an UPDATE, where it is not the object itself.
pub const OLD: &str = "old";
/// Fields of the request. They replace the Scenario's.
pub const REQUEST: &str = "request";
/// The request's Namespace, whose name is always that of the object's.
pub const NAMESPACE: &str = "namespace";
/// Cluster objects and mocks. They are added to the Scenario's, and never replace one.
pub const CLUSTER: &str = "cluster";
pub const MOCKS: &str = "mocks";
/// With this key, Kyverno is installed with every permission and with exceptions on.
pub const LIFTED: &str = "lifted";

pub const EPHEMERAL: &str = "ephemeralcontainers";

#[derive(Clone, Debug, PartialEq)]
pub struct Input(pub Value);

impl Input {
    pub fn of(object: Value) -> Self {
        Self(json!({OBJECT: object}))
    }

    pub fn object(&self) -> &Value {
        self.0.get(OBJECT).unwrap_or(&Value::Null)
    }

    pub fn set(&mut self, path: &[&str], value: Value) {
        *slot(&mut self.0, path) = value;
    }

    pub fn has(&self, key: &str) -> bool {
        self.0.get(key).is_some()
    }

    pub fn push(&mut self, path: &[&str], item: Value) {
        match slot(&mut self.0, path) {
            Value::Array(items) if items.contains(&item) => {}
            Value::Array(items) => items.push(item),
            other => *other = json!([item]),
        }
    }

    pub fn operation(&self) -> Operation {
        Operation::parse(self.0.str_at(&[REQUEST, "operation"])).unwrap_or_default()
    }

    pub fn sub_resource(&self) -> &str {
        self.0.str_at(&[REQUEST, "subResource"])
    }

    pub fn old_object(&self) -> Option<Value> {
        let mut old = self.0.get(OLD).filter(|_| self.operation() == Operation::Update).cloned();
        if self.sub_resource() == EPHEMERAL {
            remove(old.get_or_insert_with(|| self.object().clone()), "/spec/ephemeralContainers");
        }
        old
    }

    /// `None` if an edit has left a field with the wrong type.
    pub fn request(&self, world: &World) -> Option<Request> {
        let kept = Request {
            operation: Operation::Create,
            old_object: String::new(),
            sub_resource: String::new(),
            ..world.settings.clone()
        };
        let mut request = json!(kept);
        for (key, value) in self.0.get(REQUEST).and_then(Value::as_object).into_iter().flatten() {
            *slot(&mut request, &[key]) = value.clone();
        }
        serde_json::from_value(request).ok()
    }

    pub fn mocks(&self, world: &World) -> Option<Mocks> {
        let mut mocks = world.mocks.clone();
        if let Some(added) = self.0.get(MOCKS) {
            let added: Mocks = serde_json::from_value(added.clone()).ok()?;
            mocks.now = mocks.now.or(added.now);
            mocks.http.extend(added.http);
            added.images.into_iter().for_each(|(image, data)| _ = mocks.images.entry(image).or_insert(data));
        }
        Some(mocks)
    }

    /// The objects that this input adds to the cluster: its own, its Namespace, and those that its object names.
    pub fn added_objects(&self, world: &World) -> Vec<Value> {
        let (kinds, home) = (&world.cluster.kinds, world.settings.namespace_or_default());
        let mut object = self.object().clone();
        kinds.place(&mut object, home);
        let namespace = self.0.get(NAMESPACE).filter(|_| !object.namespace().is_empty()).cloned();
        let namespace = namespace.map(|mut namespace| {
            *slot(&mut namespace, &["metadata", "name"]) = object.namespace().into();
            namespace
        });
        let mut added: Vec<Value> = Vec::new();
        for mut other in self.0.list_at(&[CLUSTER]).iter().cloned().chain(namespace).chain(named_by(&object)) {
            kinds.place(&mut other, home);
            let is_new = |known: &Value| known.identity() != other.identity();
            if !is_in(&world.cluster, &other) && is_new(&object) && added.iter().all(is_new) {
                added.push(other);
            }
        }
        added
    }
}

pub fn is_in(cluster: &Cluster, object: &Value) -> bool {
    cluster.get(object.api_version(), object.kind(), object.namespace(), object.name()).is_some()
}

/// The objects without which a cluster refuses this Pod, or the Pods of this workload.
pub fn named_by(object: &Value) -> Vec<Value> {
    let template = template_keys(object);
    let named = |key| Some(object.at(template?)?.str_at(&["spec", key])).filter(|name| !name.is_empty());
    let account = named("serviceAccountName").or(named("serviceAccount")).filter(|name| *name != "default").map(|name| {
        json!({"apiVersion": "v1", "kind": "ServiceAccount", "metadata": {"name": name, "namespace": object.namespace()}})
    });
    let priority = named("priorityClassName").filter(|name| !name.starts_with("system-")).map(|name| {
        json!({"apiVersion": "scheduling.k8s.io/v1", "kind": "PriorityClass", "metadata": {"name": name}, "value": 1000})
    });
    let runtime = named("runtimeClassName").map(|name| {
        json!({"apiVersion": "node.k8s.io/v1", "kind": "RuntimeClass", "metadata": {"name": name}, "handler": "example"})
    });
    [account, priority, runtime].into_iter().flatten().collect()
}

/// The way to the `metadata` and `spec` of an object's Pods, which is empty for a Pod itself.
pub fn template_keys(object: &Value) -> Option<&'static [&'static str]> {
    Some(match (object.group(), object.kind()) {
        ("", "Pod") => &[],
        ("batch", "CronJob") => &["spec", "jobTemplate", "spec", "template"],
        ("apps", "Deployment" | "ReplicaSet" | "StatefulSet" | "DaemonSet")
        | ("batch", "Job")
        | ("", "ReplicationController") => &["spec", "template"],
        _ => return None,
    })
}

/// The value at a path, which is null if it is new. Whatever stands in the way becomes a map.
pub fn slot<'a>(value: &'a mut Value, path: &[&str]) -> &'a mut Value {
    let Some((key, rest)) = path.split_first() else { return value };
    if !value.is_object() {
        *value = json!({});
    }
    match value {
        Value::Object(map) => slot(map.entry(*key).or_insert(Value::Null), rest),
        other => other,
    }
}

pub fn remove(value: &mut Value, pointer: &str) -> Option<Value> {
    let key = mutalab_model::json::pointer_keys(pointer).last()?;
    match value.pointer_mut(pointer.rsplit_once('/')?.0)? {
        Value::Object(map) => map.shift_remove(&key),
        Value::Array(items) => key.parse().ok().filter(|index| *index < items.len()).map(|index| items.remove(index)),
        _ => None,
    }
}

/// Visits each value below this one with its JSON Pointer, parents first.
pub fn walk<'a>(value: &'a Value, pointer: &str, visit: &mut dyn FnMut(&str, &'a Value)) {
    let items = value.as_array().into_iter().flatten().enumerate().map(|(index, item)| (index.to_string(), item));
    let entries = value.as_object().into_iter().flatten().map(|(key, item)| (key.clone(), item));
    for (key, child) in items.chain(entries) {
        let pointer = mutalab_model::json::child_pointer(pointer, &key);
        visit(&pointer, child);
        walk(child, &pointer, visit);
    }
}
