//! One request, as admission sees it.

use std::sync::Arc;

use mutalab_model::scenario::{Operation, Request, ServerChanges, UserInfo};
use serde_json::{Map, Value, json};

use super::{KindInfo, Kinds, Manifest};

/// The subresources whose body is of another kind than their parent. Each row has the body's kind, the subresource, and
/// the parent's API version and kind.
const BODY_KINDS: [(&str, &str, &str, &str); 7] = [
    ("Binding", "binding", "v1", "Pod"),
    ("Eviction", "eviction", "v1", "Pod"),
    ("PodExecOptions", "exec", "v1", "Pod"),
    ("PodAttachOptions", "attach", "v1", "Pod"),
    ("PodPortForwardOptions", "portforward", "v1", "Pod"),
    ("TokenRequest", "token", "v1", "ServiceAccount"),
    // A Scale does not name its parent, so the most common one is taken.
    ("Scale", "scale", "apps/v1", "Deployment"),
];

#[derive(Clone, Debug)]
pub struct AdmissionRequest {
    pub operation: Operation,
    /// The object as it was sent. For DELETE, this is the object that is deleted.
    pub object: Value,
    /// The stored object, which only UPDATE and DELETE have.
    pub old_object: Option<Value>,
    /// The kind of `object`.
    pub kind: KindInfo,
    /// The kind at the request's URL. For `pods/binding` this is a Pod, while `kind` is a Binding.
    pub resource: KindInfo,
    pub sub_resource: String,
    pub name: String,
    /// The object's namespace. A Namespace has its own name here, and any other cluster-scoped object has "".
    pub namespace: String,
    pub dry_run: bool,
    pub user_info: UserInfo,
    pub roles: Vec<String>,
    pub cluster_roles: Vec<String>,
    pub defaults: ServerChanges,
    pub plugins: ServerChanges,
    /// How many resources that admission reads, such as ConfigMaps, stand before this one in its stream.
    pub preceding: usize,
    /// In a controller's request, the Pod spec of the workload that the user sent, before any policy changed it.
    pub users_pod_spec: Option<Arc<Value>>,
}

impl AdmissionRequest {
    /// Builds a request as the engines alone get it. `Cluster::request` adds what a cluster knows.
    pub fn new(mut object: Value, old_object: Option<Value>, settings: &Request, kinds: &Kinds) -> Self {
        kinds.place(&mut object, settings.namespace_or_default());
        let kind = kinds.of(&object);
        let parent = BODY_KINDS.iter().find(|(body, sub, ..)| *body == kind.kind && *sub == settings.sub_resource);
        let old_object = match (settings.operation, old_object) {
            (Operation::Update, Some(mut old)) => {
                kinds.place(&mut old, object.namespace());
                Some(old)
            }
            (Operation::Update | Operation::Delete, _) => Some(object.clone()),
            (Operation::Create | Operation::Connect, _) => None,
        };
        Self {
            operation: settings.operation,
            old_object,
            resource: parent
                .map_or_else(|| kind.clone(), |(.., api_version, parent)| kinds.describe(api_version, parent)),
            kind,
            sub_resource: settings.sub_resource.clone(),
            name: object.name().to_owned(),
            namespace: if object.is_namespace() { object.name() } else { object.namespace() }.to_owned(),
            dry_run: settings.dry_run,
            user_info: settings.user_info.clone(),
            roles: settings.roles.clone(),
            cluster_roles: settings.cluster_roles.clone(),
            defaults: settings.defaults.unwrap_or(ServerChanges::Off),
            plugins: settings.plugins.unwrap_or(ServerChanges::Off),
            preceding: 0,
            users_pod_spec: None,
            object,
        }
    }

    /// A text in the Pod's spec as its author wrote it, in this Pod or in the workload that it comes from.
    pub fn written_in_pod_spec(&self, key: &str) -> &str {
        let spec = self.users_pod_spec.as_deref().or_else(|| self.object.get("spec"));
        spec.and_then(|spec| spec.get(key)?.as_str()).unwrap_or_default()
    }

    /// The Namespace that must exist for this request to be made, else "". One that is being created does not exist yet.
    pub fn existing_namespace(&self) -> &str {
        if self.object.is_namespace() && self.operation == Operation::Create { "" } else { &self.namespace }
    }

    /// Whether the object is of a kind that has no endpoint of its own, such as an Eviction.
    pub fn has_body_of_subresource(&self) -> bool {
        BODY_KINDS.iter().any(|(body, ..)| *body == self.kind.kind) || self.kind.kind.ends_with("ProxyOptions")
    }

    pub fn hides_server_changes(&self) -> bool {
        [self.defaults, self.plugins].contains(&ServerChanges::Hidden)
    }

    /// A later request by the same user, which writes `stored` back as it is.
    pub fn updating(&self, stored: &Value) -> Self {
        Self { operation: Operation::Update, ..self.with_objects(stored, Some(stored)) }
    }

    /// The same request about other objects. Unlike `clone`, this does not copy the request's own objects, which may be
    /// large.
    pub fn with_objects(&self, object: &Value, old_object: Option<&Value>) -> Self {
        Self {
            object: object.clone(),
            old_object: old_object.cloned(),
            kind: self.kind.clone(),
            resource: self.resource.clone(),
            sub_resource: self.sub_resource.clone(),
            name: self.name.clone(),
            namespace: self.namespace.clone(),
            user_info: self.user_info.clone(),
            roles: self.roles.clone(),
            cluster_roles: self.cluster_roles.clone(),
            users_pod_spec: self.users_pod_spec.clone(),
            ..*self
        }
    }

    /// The fields of an AdmissionReview's `request`, except for its uid and its two objects. Fields with an empty text
    /// are left out.
    pub fn review_fields(&self) -> Map<String, Value> {
        let kind = json!({"group": self.kind.group, "version": self.kind.version, "kind": self.kind.kind});
        let resource =
            json!({"group": self.resource.group, "version": self.resource.version, "resource": self.resource.plural});
        let fields = [
            ("kind", kind.clone()),
            ("resource", resource.clone()),
            ("subResource", self.sub_resource.as_str().into()),
            ("requestKind", kind),
            ("requestResource", resource),
            ("requestSubResource", self.sub_resource.as_str().into()),
            ("name", self.name.as_str().into()),
            ("namespace", self.namespace.as_str().into()),
            ("operation", self.operation.as_str().into()),
            ("userInfo", json!(self.user_info)),
            ("dryRun", self.dry_run.into()),
            ("options", self.options()),
        ];
        fields.into_iter().filter(|(_, value)| value != "").map(|(key, value)| (key.to_owned(), value)).collect()
    }

    fn options(&self) -> Value {
        let kind = match self.operation {
            Operation::Create => "CreateOptions",
            Operation::Update => "UpdateOptions",
            Operation::Delete => "DeleteOptions",
            Operation::Connect => return Value::Null,
        };
        if self.dry_run {
            json!({"kind": kind, "apiVersion": "meta.k8s.io/v1", "dryRun": ["All"]})
        } else {
            json!({"kind": kind, "apiVersion": "meta.k8s.io/v1"})
        }
    }
}
