//! Follows `pkg/api/validation/objectmeta.go` of k8s.io/apimachinery 0.34.
//!
//! Checks names, labels, annotations, finalizers and owners.

use serde_json::Value;

use super::{
    check_labels, must,
    syntax::{DNS_LABEL, LABEL_KEY, PATH_SEGMENT, SERVICE_NAME, SUBDOMAIN, Syntax},
};
use crate::{
    Manifest,
    profile::Feature,
    schema::Schema,
    server::{field_error::FieldErrors, fields::ReadFields},
};

const ANNOTATION_BYTES: usize = 256 << 10;

const STRICT_FINALIZER_GROUPS: [&str; 8] =
    ["", "apps", "autoscaling", "batch", "networking", "rbac.authorization", "scheduling", "storage"];

pub fn check(object: &Value, schema: Option<Schema<'_>>, errors: &mut FieldErrors) {
    let metadata = object.part("metadata");
    // Reviews and the bodies of subresources are never stored, so the rules for stored metadata do not apply to them.
    let is_stored = !matches!(object.group(), "authentication.k8s.io" | "authorization.k8s.io")
        && !matches!(object.kind(), "Binding" | "Eviction" | "Scale");
    if !is_stored {
        return;
    }
    check_labels_and_annotations(metadata, errors);
    DNS_LABEL.check(metadata.part("namespace"), errors);
    for finalizer in metadata.items("finalizers") {
        LABEL_KEY.check(finalizer, errors);
    }
    let has_finalizer = |name: &str| metadata.items("finalizers").iter().any(|it| it == name);
    let problem = "may not hold both `orphan` and `foregroundDeletion`";
    errors.when(has_finalizer("orphan") && has_finalizer("foregroundDeletion"), metadata, "finalizers", problem);
    check_owners(metadata.items("ownerReferences"), errors);
    let Some(schema) = schema else { return };
    check_name(object, schema, errors);
    let group = object.group().trim_end_matches(".k8s.io");
    if !schema.is_custom() && STRICT_FINALIZER_GROUPS.contains(&group) {
        let is_known =
            |name: &str| name.contains('/') || matches!(name, "kubernetes" | "orphan" | "foregroundDeletion");
        for finalizer in metadata.items("finalizers").iter().filter(|it| !it.as_str().is_some_and(is_known)) {
            must(finalizer, "begin with a domain and `/`", errors);
        }
    }
}

fn check_name(object: &Value, schema: Schema<'_>, errors: &mut FieldErrors) {
    let starts_with_digit =
        || [object.name(), object.generate_name()].iter().any(|it| it.starts_with(char::is_numeric));
    let syntax: &Syntax = match (object.group(), object.kind()) {
        _ if schema.is_custom() => &SUBDOMAIN,
        (_, "Namespace" | "StatefulSet") => &DNS_LABEL,
        (_, "Service") if starts_with_digit() && !schema.kubernetes().has(Feature::RelaxedServiceNameValidation) => {
            &SERVICE_NAME
        }
        (_, "Service") => &DNS_LABEL,
        ("rbac.authorization.k8s.io" | "certificates.k8s.io" | "apiregistration.k8s.io" | "policy", _)
        | (_, "Event" | "IPAddress" | "CSIDriver") => &PATH_SEGMENT,
        _ => &SUBDOMAIN,
    };
    let metadata = object.part("metadata");
    syntax.check(metadata.part("name"), errors);
    match object.generate_name() {
        // The server makes up a name for a LimitRange that has none.
        "" if schema.name() == "LimitRange" => {}
        "" if object.name().is_empty() && metadata.is_null() => errors.field(object, "metadata", "needs a `name`"),
        "" => errors.when(object.name().is_empty(), metadata, "name", "is required, unless there is a `generateName`"),
        prefix if !(syntax.accepts)(&prefix.strip_suffix('-').map_or(prefix.to_owned(), |stem| format!("{stem}a"))) => {
            must(metadata.part("generateName"), &format!("be the start of {}", syntax.description), errors);
        }
        _ => {}
    }
    let longest = match schema.name() {
        "batch.v1.CronJob" => 52,
        "batch.v1.Job" if !object.part("spec").is("manualSelector") => 63,
        _ => return,
    };
    let problem = format!("may have at most {longest} characters, as it becomes part of a label");
    errors.when(object.name().len() > longest, metadata, "name", &problem);
}

pub fn check_labels_and_annotations(metadata: &Value, errors: &mut FieldErrors) {
    check_labels(metadata.part("labels"), errors);
    let mut size = 0;
    for (key, value) in metadata.entries("annotations") {
        LABEL_KEY.check_key(&key.to_lowercase(), value, errors);
        size += key.len() + value.as_str().map_or(0, str::len);
    }
    errors.when(size > ANNOTATION_BYTES, metadata, "annotations", "may hold at most 256 KiB");
}

fn check_owners(owners: &[Value], errors: &mut FieldErrors) {
    for owner in owners {
        for key in ["apiVersion", "kind", "name", "uid"] {
            errors.when(owner.text(key).is_empty(), owner, key, "is required");
        }
    }
    // The server drops an exact copy of an owner, so a copy of the controller is no second controller.
    let mut controllers = owners.iter().filter(|owner| owner.is("controller"));
    let first = controllers.next();
    for owner in controllers.filter(|owner| Some(*owner) != first) {
        errors.field(owner, "controller", "is true for a second owner, and only one may be the controller");
    }
}
