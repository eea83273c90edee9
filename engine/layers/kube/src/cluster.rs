//! What already exists when the request arrives.

use std::{collections::HashMap, sync::Arc};

use mutalab_model::{
    scenario::{Request, Setup},
    sort::SharedSort,
};
use serde_json::{Value, json};

use super::{
    AdmissionRequest, KindInfo, Kinds, Manifest,
    profile::{self, Kyverno, Profile},
    rbac::{self, BoundRole},
    schema::Schemas,
    server, split_api_version,
};

/// A copy of a Cluster shares all its data.
#[derive(Clone, Debug, Default)]
pub struct Cluster {
    store: Arc<Store>,
    /// How many of the store's objects exist so far.
    count: usize,
    /// The namespace that a namespaced object gets if it names none.
    default_namespace: String,
    pub kinds: Arc<Kinds>,
    pub schemas: Arc<Schemas>,
    pub profile: Arc<Profile>,
}

#[derive(Clone, Debug, Default)]
struct Store {
    objects: Vec<Value>,
    /// For each object, the index of the next one that has its identity, and so replaces it.
    successors: Vec<Option<usize>>,
    /// The indices of the objects of each group, kind, namespace and name.
    places: HashMap<[String; 4], Vec<usize>>,
    /// The indices of the objects of each group and kind.
    by_kind: HashMap<[String; 2], Vec<usize>>,
}

impl Cluster {
    /// The label that holds a Namespace's name.
    pub const NAME_LABEL: &str = "kubernetes.io/metadata.name";

    /// A cluster that has these objects and only the policy engines, with no installation around them. `namespace` is
    /// written into each namespaced object that names none.
    pub fn new(objects: Vec<Value>, namespace: &str) -> Self {
        let (kinds, schemas) = (Kinds::new(&objects).into(), Schemas::new(&objects).into());
        let mut cluster = Self { default_namespace: namespace.to_owned(), kinds, schemas, ..Self::default() };
        objects.into_iter().for_each(|object| cluster.store(object));
        cluster
    }

    /// Adds an object, in the place of any that has its identity. The kinds and the Profile stay as they are.
    pub fn store(&mut self, mut object: Value) {
        self.kinds.place(&mut object, &self.default_namespace);
        let store = Arc::make_mut(&mut self.store);
        let (place, twins) = (store.objects.len(), store.places.entry(object.identity()).or_default());
        if let Some(successor) = twins.last().and_then(|&twin| store.successors.get_mut(twin)) {
            *successor = Some(place);
        }
        twins.push(place);
        store.by_kind.entry([object.group(), object.kind()].map(str::to_owned)).or_default().push(place);
        store.successors.push(None);
        store.objects.push(object);
        self.count = place + 1;
    }

    /// The cluster as it was when only so many objects had been stored.
    pub fn with_first(&self, count: usize) -> Self {
        Self { count, ..self.clone() }
    }

    pub fn set_up(objects: Vec<Value>, setup: &Setup, request: &Request) -> Self {
        let mut cluster = Self::new(objects, request.namespace_or_default());
        // The chart may be installed in any namespace, and its ConfigMap always has filters.
        let is_config = |it: &&Value| it.name() == Kyverno::HOME && it.pointer("/data/resourceFilters").is_some();
        let at_home = cluster.get("v1", "ConfigMap", Kyverno::HOME, Kyverno::HOME);
        let profile = Profile::new(setup, request, at_home.or_else(|| cluster.list("v1", "ConfigMap").find(is_config)));
        if let Some(schemas) = Arc::get_mut(&mut cluster.schemas) {
            schemas.kubernetes = profile.kubernetes;
        }
        Self { profile: profile.into(), ..cluster }
    }

    /// Builds a request as admission sees it in this cluster: the user is authenticated, and has the roles that are
    /// bound to them.
    pub fn request(&self, object: Value, old_object: Option<Value>, settings: &Request) -> AdmissionRequest {
        let mut request = AdmissionRequest::new(object, old_object, settings, &self.kinds);
        request.defaults = settings.defaults.unwrap_or(self.profile.defaults);
        request.plugins = settings.plugins.unwrap_or(self.profile.plugins);
        if !self.profile.is_installed {
            return request;
        }
        profile::authenticate(&mut request.user_info);
        for BoundRole { role_namespace, role, namespace } in BoundRole::all_of(&request.user_info, self) {
            if !role_namespace.is_empty() {
                request.roles.push(format!("{role_namespace}:{role}"));
            } else if namespace.is_empty() || namespace == request.namespace {
                request.cluster_roles.push(role);
            }
        }
        for names in [&mut request.roles, &mut request.cluster_roles] {
            names.shared_sort();
            names.dedup();
        }
        request
    }

    /// The cluster objects, in the order in which they were written, with those that a later one replaces.
    pub fn objects(&self) -> &[Value] {
        self.store.objects.get(..self.count).unwrap_or_default()
    }

    /// Like [`Self::objects`], without those that a later one replaces.
    pub fn current(&self) -> impl Iterator<Item = &Value> + Clone {
        (0..self.count).filter_map(|place| self.current_at(place))
    }

    fn current_at(&self, place: usize) -> Option<&Value> {
        let is_replaced = self.store.successors.get(place)?.is_some_and(|successor| successor < self.count);
        self.objects().get(place).filter(|object| !is_replaced || object.name().is_empty())
    }

    /// The objects of a kind, in any version of its group.
    pub fn list<'a>(&'a self, api_version: &str, kind: &str) -> impl Iterator<Item = &'a Value> + use<'a> {
        let places = self.store.by_kind.get(&[split_api_version(api_version).0, kind].map(str::to_owned));
        places.into_iter().flatten().filter_map(|&place| self.current_at(place))
    }

    /// The ClusterRoleBindings and RoleBindings.
    pub fn bindings(&self) -> impl Iterator<Item = &Value> {
        self.list(rbac::API_VERSION, "ClusterRoleBinding").chain(self.list(rbac::API_VERSION, "RoleBinding"))
    }

    /// The namespace in which a document of a namespaced kind lands when it is applied.
    pub fn namespace_of<'a>(&'a self, document: &'a Value) -> &'a str {
        match document.namespace() {
            "" => &self.default_namespace,
            named => named,
        }
    }

    /// The object with this name, in any version of its group. `namespace` is "" for a cluster-scoped kind.
    pub fn get(&self, api_version: &str, kind: &str, namespace: &str, name: &str) -> Option<&Value> {
        let group = split_api_version(api_version).0;
        let twins = self.store.places.get(&[group, kind, namespace, name].map(str::to_owned))?;
        self.objects().get(*twins.get(twins.partition_point(|&place| place < self.count).checked_sub(1)?)?)
    }

    /// The kind that has this plural. A kind that is neither built in nor defined by a CRD is found if a cluster object
    /// has it.
    pub fn kind_of_plural(&self, api_version: &str, plural: &str) -> Option<KindInfo> {
        let group = split_api_version(api_version).0;
        let fits = |info: &KindInfo| info.plural == plural && info.group == group;
        let kind = match self.kinds.known().find(|info| fits(info)) {
            Some(info) => info.kind.clone(),
            None => self.objects().iter().map(|object| self.kinds.of(object)).find(fits)?.kind,
        };
        Some(self.kinds.describe(api_version, &kind))
    }

    /// The Namespace with this name, as a policy gets it. If the cluster objects lack the Namespace, a bare one stands
    /// in.
    pub fn namespace(&self, name: &str) -> Value {
        match self.get("v1", "Namespace", "", name) {
            Some(namespace) => self.as_served(namespace),
            None => self.as_served(&json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name}})),
        }
    }

    /// An object as a policy reads it from the cluster, with the defaults and additions that the server gave it at
    /// creation.
    pub(crate) fn as_served(&self, object: &Value) -> Value {
        let mut served = Self::with_name_label(object);
        if self.profile.defaults.are_made() {
            if served.is_namespace() {
                Self::activate(&mut served);
            }
            server::apply_defaults(&mut served, &self.schemas);
        }
        self.profile.plugins.are_made().then(|| server::as_created(&served, self)).flatten().unwrap_or(served)
    }

    /// Gives a Namespace the `spec` and `status` that every one has.
    pub fn activate(namespace: &mut Value) {
        if let Some(fields) = namespace.as_object_mut() {
            fields.entry("spec").or_insert_with(|| json!({"finalizers": ["kubernetes"]}));
            fields.entry("status").or_insert_with(|| json!({"phase": "Active"}));
        }
    }

    /// A copy of the object. The copy of a Namespace gets the label that holds its name, as it does on the server.
    pub fn with_name_label(object: &Value) -> Value {
        let mut labelled = object.clone();
        if object.is_namespace()
            && let Some(metadata) = labelled.get_mut("metadata").and_then(Value::as_object_mut)
        {
            let mut labels = object.labels().cloned().unwrap_or_default();
            labels.insert(Self::NAME_LABEL.to_owned(), object.name().into());
            metadata.insert("labels".to_owned(), labels.into());
        }
        labelled
    }
}
