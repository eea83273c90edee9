//! What the API server finds wrong with an object once mutating admission is over.

use mutalab_kube::server::{self, FieldError, FieldErrorKind, Objection};
use serde_json::Value;

use super::{Chain, crd_rules};

/// An object on its way to storage, with all that the server added to it.
#[derive(Debug)]
pub struct Write {
    /// The index of the target; `None` for the resource itself.
    pub target: Option<usize>,
    pub sub_resource: String,
    /// As the first policy saw it.
    pub before: Value,
    /// As the policies left it, before the server drops what it does not store.
    pub after: Value,
    /// What it replaces.
    pub old: Option<Value>,
    /// Of the admission plugins.
    pub objections: Vec<Objection>,
    /// Unknown fields that were lost on the way.
    pub dropped: Vec<FieldError>,
}

impl Write {
    /// The faults of the object in any of its states.
    pub fn faults_of(&self, object: &Value, chain: &Chain<'_>) -> Vec<FieldError> {
        let (sub_resource, old, schemas) = (&self.sub_resource, self.old.as_ref(), &chain.cluster.schemas);
        if sub_resource == "status" {
            return server::structure_errors(object, schemas);
        }
        let mut faults = server::field_errors(object, old, schemas);
        faults
            .extend(old.into_iter().flat_map(|old| server::update_errors_through(sub_resource, old, object, schemas)));
        faults.extend(crd_rules::evaluate(object, old, chain).faults);
        faults
    }

    /// A rule of the CRD that cannot be evaluated here, if there is any.
    pub fn undecided_rule(&self, chain: &Chain<'_>) -> Option<String> {
        crd_rules::evaluate(&self.after, self.old.as_ref(), chain).undecided
    }

    pub fn is_valid(&self, chain: &Chain<'_>) -> bool {
        let is_dropped = |fault: &FieldError| matches!(fault.kind, FieldErrorKind::Unknown | FieldErrorKind::Unstored);
        self.faults_of(&self.after, chain).iter().all(is_dropped)
    }
}
