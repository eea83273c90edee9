//! What already exists when the request arrives.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::{KindInfo, Kinds, Manifest, schema::Schemas, split_api_version};

#[derive(Debug, Default)]
pub struct Cluster {
    objects: Vec<Value>,
    /// Where each object stands, by its group, kind, namespace and name. Of two, the later.
    places: BTreeMap<[String; 4], usize>,
    /// The namespace of whatever names none.
    pub default_namespace: String,
    pub kinds: Kinds,
    pub schemas: Schemas,
}

impl Cluster {
    /// The label that holds a Namespace's name.
    pub const NAME_LABEL: &str = "kubernetes.io/metadata.name";

    /// `namespace` is written into each namespaced object that names none.
    pub fn new(mut objects: Vec<Value>, namespace: &str) -> Self {
        let kinds = Kinds::new(&objects);
        objects.iter_mut().for_each(|object| kinds.place(object, namespace));
        let identity = |it: &Value| [it.group(), it.kind(), it.namespace(), it.name()].map(str::to_owned);
        let mut places = BTreeMap::new();
        objects.iter().enumerate().for_each(|(place, object)| _ = places.insert(identity(object), place));
        Self { schemas: Schemas::new(&objects), objects, places, kinds, default_namespace: namespace.to_owned() }
    }

    /// In the order written.
    pub fn objects(&self) -> &[Value] {
        &self.objects
    }

    /// The objects of a kind, in any version of its group.
    pub fn list<'a>(&'a self, api_version: &'a str, kind: &'a str) -> impl Iterator<Item = &'a Value> {
        let group = split_api_version(api_version).0;
        self.objects.iter().filter(move |object| object.kind() == kind && object.group() == group)
    }

    /// Where a document of a namespaced kind lands when it is applied.
    pub fn namespace_of<'a>(&'a self, document: &'a Value) -> &'a str {
        match document.namespace() {
            "" => &self.default_namespace,
            named => named,
        }
    }

    /// `namespace` is "" for a cluster-scoped kind.
    pub fn get(&self, api_version: &str, kind: &str, namespace: &str, name: &str) -> Option<&Value> {
        let group = split_api_version(api_version).0;
        self.objects.get(*self.places.get(&[group, kind, namespace, name].map(str::to_owned))?)
    }

    /// The kind behind a plural: a known one, or that of an object here.
    pub fn kind_of_plural(&self, api_version: &str, plural: &str) -> Option<KindInfo> {
        let group = split_api_version(api_version).0;
        let fits = |info: &KindInfo| info.plural == plural && info.group == group;
        let kind = match self.kinds.known().find(|info| fits(info)) {
            Some(info) => info.kind.clone(),
            None => self.objects.iter().map(|object| self.kinds.of(object)).find(fits)?.kind,
        };
        Some(self.kinds.describe(api_version, &kind))
    }

    /// Every Namespace exists, and carries its name as a label.
    pub fn namespace(&self, name: &str) -> Value {
        match self.get("v1", "Namespace", "", name) {
            Some(namespace) => Self::as_served(namespace),
            None => Self::as_served(&json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name}})),
        }
    }

    /// An object as a policy gets it when it looks it up.
    pub fn as_served(object: &Value) -> Value {
        let mut served = object.clone();
        if object.is_namespace()
            && let Some(metadata) = served.get_mut("metadata").and_then(Value::as_object_mut)
        {
            let mut labels = object.labels().cloned().unwrap_or_default();
            labels.insert(Self::NAME_LABEL.to_owned(), object.name().into());
            metadata.insert("labels".to_owned(), labels.into());
        }
        served
    }
}
