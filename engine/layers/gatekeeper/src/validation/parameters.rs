//! Follows `constraint/pkg/client/crds/schema.go` of Gatekeeper's constraint framework.
//!
//! A template's schema becomes part of a CRD, which defaults and checks the `parameters` of each constraint.

use mutalab_kube::{
    Manifest,
    schema::Schemas,
    server::{self, FieldErrorKind},
};
use mutalab_model::{json, report::Diagnostics};
use mutalab_yaml::Node;
use serde_json::{Value, json};

const POINTER: &str = "/spec/parameters";

pub struct ParameterSchema {
    /// The schema of a stand-in kind, whose `spec` has only `parameters`.
    schemas: Schemas,
    /// Whether `legacySchema` is on, so that fields which the schema lacks are kept.
    keeps_unknown: bool,
}

impl ParameterSchema {
    pub fn of(template: Node<'_>, diagnostics: &mut Diagnostics) -> Self {
        let validation = template.at(&["spec", "crd", "spec", "validation"]);
        let is_legacy = validation.and_then(|it| it.bool("legacySchema")).unwrap_or(template.value.version() != "v1");
        let mut properties = json!({});
        if let Some(schema) = validation.and_then(|it| it.get("openAPIV3Schema")) {
            let mut parameters = schema.value.clone();
            if let Some(keywords) = parameters.as_object_mut().filter(|_| schema.get("properties").is_some()) {
                if !is_legacy && schema.get("type").is_none() {
                    diagnostics.invalid(schema.key_span(), "this schema needs `type: object`, or `legacySchema: true`");
                }
                keywords.entry("type").or_insert_with(|| "object".into());
            }
            properties = json!({"parameters": parameters});
        }
        let root = json!({"type": "object", "properties": {"spec": {"type": "object", "properties": properties}}});
        let versions = json!([{"name": "v1", "schema": {"openAPIV3Schema": root}}]);
        let spec = json!({"names": {"kind": "Constraint"}, "versions": versions});
        let schemas = Schemas::new(&[json!({"kind": "CustomResourceDefinition", "spec": spec})]);
        Self { schemas, keeps_unknown: is_legacy }
    }

    /// Checks a constraint's parameters, and returns the constraint with their defaults.
    pub fn apply(&self, constraint: Node<'_>, diagnostics: &mut Diagnostics) -> Value {
        let mut stored = constraint.value.clone();
        let written = constraint.at(&["spec", "parameters"]);
        let spec = written.map_or_else(|| json!({}), |parameters| json!({"parameters": parameters.value}));
        let mut stand_in = json!({"apiVersion": "v1", "kind": "Constraint", "metadata": {"name": "a"}, "spec": spec});
        for error in server::field_errors(&stand_in, None, &self.schemas) {
            if !(self.keeps_unknown && error.kind == FieldErrorKind::Unknown) {
                diagnostics.invalid(nearest(constraint, &error.pointer).key_span(), error.to_string());
            }
        }
        server::apply_defaults(&mut stand_in, &self.schemas);
        if !self.keeps_unknown {
            server::drop_unstored(&mut stand_in, &self.schemas);
        }
        let spec = stored.get_mut("spec").and_then(Value::as_object_mut);
        if let Some((spec, parameters)) = spec.zip(stand_in.pointer_mut(POINTER)) {
            spec.insert("parameters".to_owned(), parameters.take());
        }
        stored
    }
}

/// The deepest part of a document that lies on the way to a JSON Pointer.
fn nearest<'a>(document: Node<'a>, pointer: &str) -> Node<'a> {
    let descend =
        |node: Node<'a>, key: String| node.get(&key).or_else(|| node.items().nth(key.parse().ok()?)).ok_or(node);
    json::pointer_keys(pointer).try_fold(document, descend).unwrap_or_else(|node| node)
}
