//! What the API server finds wrong with an object once mutating admission is over.

use std::cell::OnceCell;

use mutalab_kube::{
    Manifest,
    server::{self, FieldError, FieldErrorKind, Objection, Unwritable},
};
use mutalab_model::scenario::Operation;
use serde_json::Value;

use super::{Chain, crd_rules};

const RESOURCE_VERSION: &str = "/metadata/resourceVersion";

/// An object on its way to storage, with all that the server added to it.
#[derive(Debug)]
pub struct Write {
    /// The index of the target; `None` for the resource itself.
    pub target: Option<usize>,
    pub sub_resource: String,
    /// The object as the first policy saw it.
    pub before: Value,
    /// The object as the policies left it, before the server drops what it does not store.
    pub after: Value,
    /// The stored object that this one replaces.
    pub old: Option<Value>,
    /// The objections of the admission plugins.
    pub objections: Vec<Objection>,
    /// Unknown fields that were lost on the way.
    pub dropped: Vec<FieldError>,
    pub(super) faults: OnceCell<Vec<FieldError>>,
}

impl Write {
    /// The faults of `after`, which are looked for once.
    pub fn faults(&self, chain: &Chain<'_>) -> &[FieldError] {
        self.faults.get_or_init(|| self.faults_of(&self.after, chain))
    }

    /// The faults of the object in any of its states.
    pub fn faults_of(&self, object: &Value, chain: &Chain<'_>) -> Vec<FieldError> {
        let (sub_resource, old, schemas) = (&self.sub_resource, self.old.as_ref(), &chain.cluster.schemas);
        let custom = self.as_custom_resource(object, chain);
        if sub_resource == "status" && custom.is_none() {
            return self.faults_of_status(object, chain);
        }
        let stored_part = custom.or_else(|| self.as_part_of_pod(object, chain));
        let object = stored_part.as_ref().unwrap_or(object);
        let mut faults = server::field_errors(object, old, schemas);
        let version = |object: &'_ Value| object.pointer(RESOURCE_VERSION).filter(|it| *it != "").cloned();
        // Clients take the version out of an exported manifest, but not one that a policy writes.
        if old.is_none() && version(object).is_some() && version(object) != version(&self.before) {
            let problem = "may not be set on an object that is being created";
            faults.push(FieldError::new(FieldErrorKind::Invalid, object, RESOURCE_VERSION, problem));
        }
        faults
            .extend(old.into_iter().flat_map(|old| server::update_errors_through(sub_resource, old, object, schemas)));
        let mut outcome = crd_rules::evaluate(object, old, chain);
        // A rule may take for granted what the schema demands, so its error would only repeat such a fault.
        if faults.iter().all(|fault| fault.kind != FieldErrorKind::Invalid) {
            faults.append(&mut outcome.errors);
        }
        faults.append(&mut outcome.faults);
        faults
    }

    /// A custom resource whose `status` is a subresource, as the server validates it. A request writes either the
    /// status or all the rest, and the other part is the stored object's.
    fn as_custom_resource(&self, object: &Value, chain: &Chain<'_>) -> Option<Value> {
        chain.cluster.schemas.of(object).filter(|schema| schema.is_custom())?;
        let ignored = Unwritable::of(object, &self.sub_resource, Operation::Update, chain.cluster).section?;
        let (rest, status) = match (ignored, self.old.as_ref()) {
            ("status", old) => (object, old.and_then(|old| old.get("status"))),
            (_, old) => (old.unwrap_or(object), object.get("status")),
        };
        let mut fields = rest.as_object()?.clone();
        fields.shift_remove("status");
        fields.extend(status.map(|status| ("status".to_owned(), status.clone())));
        Some(fields.into())
    }

    /// A Pod as the server validates it for `ephemeralcontainers` or `resize`. What the request cannot write is taken
    /// from the stored Pod, so a change to it cannot be a fault. The server must still be able to decode that change.
    fn as_part_of_pod(&self, object: &Value, chain: &Chain<'_>) -> Option<Value> {
        let is_part = self.before.kind() == "Pod" && !self.sub_resource.is_empty();
        (is_part && server::decode_error(object, &chain.cluster.schemas, false).is_none())
            .then(|| self.with_unwritable_restored(object, self.old.as_ref().unwrap_or(&self.before), chain))
    }

    /// The object with the parts of `base` that a request to this subresource cannot store.
    fn with_unwritable_restored(&self, object: &Value, base: &Value, chain: &Chain<'_>) -> Value {
        let mut stored = object.clone();
        Unwritable::of(&self.before, &self.sub_resource, Operation::Update, chain.cluster).restore(&mut stored, base);
        stored
    }

    /// Of a request to a built-in kind's `status`, only the types and the metadata that it stores are checked.
    fn faults_of_status(&self, object: &Value, chain: &Chain<'_>) -> Vec<FieldError> {
        let (stored, schemas) = (self.with_unwritable_restored(object, &self.before, chain), &chain.cluster.schemas);
        let mut faults = server::field_errors(&stored, None, schemas);
        faults.retain(|fault| fault.kind == FieldErrorKind::Invalid && fault.pointer.starts_with("/metadata/"));
        faults.extend(server::structure_errors(object, schemas));
        faults
    }

    /// A rule of the CRD that cannot be evaluated here, if there is any.
    pub fn undecided_rule(&self, chain: &Chain<'_>) -> Option<String> {
        let custom = self.as_custom_resource(&self.after, chain);
        crd_rules::evaluate(custom.as_ref().unwrap_or(&self.after), self.old.as_ref(), chain).undecided
    }

    pub fn is_refused_by_plugin(&self) -> bool {
        self.objections.iter().any(|objection| matches!(objection, Objection::Refused(_)))
    }

    pub fn is_valid(&self, chain: &Chain<'_>) -> bool {
        self.faults(chain).iter().all(|fault| fault.kind.is_dropped())
    }
}
