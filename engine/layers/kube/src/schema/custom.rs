//! The schema of a CustomResourceDefinition.

use mutalab_model::json::Lookup;
use serde_json::{Map, Value};

use super::{Fields, SchemaNode, Type, table};
use crate::join_api_version;

/// The keywords that are not kept as constraints, because they become parts of a node or mean nothing to the server.
const STRUCTURAL: [&str; 6] = ["properties", "items", "additionalProperties", "description", "default", "enum"];

/// The constraint under which a resource keeps the CRD's schemas for the fields of its `metadata`.
pub const METADATA_FIELDS: &str = "metadata.properties";

#[derive(Debug)]
pub struct Version {
    pub api_version: String,
    pub kind: String,
    pub root: SchemaNode,
}

impl Version {
    /// The versions of a CRD that have a schema.
    pub fn all_of(crd: &Value) -> impl Iterator<Item = Self> {
        crd.list_at(&["spec", "versions"]).iter().filter_map(|version| {
            Some(Self {
                api_version: join_api_version(crd.str_at(&["spec", "group"]), version.str_at(&["name"])),
                kind: crd.str_at(&["spec", "names", "kind"]).to_owned(),
                root: node(version.at(&["schema", "openAPIV3Schema"])?, true),
            })
        })
    }
}

fn node(schema: &Value, is_root: bool) -> SchemaNode {
    let is_set = |keyword: &str| schema.get(keyword) == Some(&Value::Bool(true));
    let is_resource = is_root || is_set("x-kubernetes-embedded-resource");
    let element = schema.get("items").or(schema.get("additionalProperties").filter(|it| **it != false));
    let ty = match schema.str_at(&["type"]) {
        _ if is_resource => Type::Struct,
        _ if is_set("x-kubernetes-int-or-string") => Type::IntOrString,
        "object" if element.is_some() => Type::Map,
        "object" => Type::Struct,
        "array" => Type::List,
        "boolean" => Type::Boolean,
        "integer" => Type::Int64,
        "number" => Type::Number,
        "string" => Type::String,
        _ => Type::Any,
    };
    let is_atomic = match (schema.str_at(&["x-kubernetes-list-type"]), schema.str_at(&["x-kubernetes-map-type"])) {
        ("set", _) => Some(false),
        (_, "atomic") => Some(true),
        _ => None,
    };
    let keys = schema.list_at(&["x-kubernetes-list-map-keys"]).iter().filter_map(Value::as_str);
    let keywords = schema.as_object().into_iter().flatten().filter(|(key, _)| !STRUCTURAL.contains(&key.as_str()));
    let mut constraints: Map<_, _> = keywords.map(|(key, value)| (key.clone(), value.clone())).collect();
    if let Some(fields) = schema.at(&["properties", "metadata", "properties"]).filter(|_| is_resource) {
        constraints.insert(METADATA_FIELDS.to_owned(), fields.clone());
    }
    SchemaNode {
        fields: Fields::new(fields(schema, is_resource)),
        element: element.map(|element| Box::new(node(element, false))),
        is_atomic,
        keys: keys.map(str::to_owned).collect(),
        keeps_unknown: ty == Type::Any || is_set("x-kubernetes-preserve-unknown-fields"),
        default: schema.get("default").filter(|value| !value.is_null()).cloned(),
        allowed: schema.list_at(&["enum"]).to_vec(),
        constraints: Some(constraints),
        ..SchemaNode::new(ty)
    }
}

fn fields(schema: &Value, is_resource: bool) -> Vec<(String, SchemaNode)> {
    let required = schema.list_at(&["required"]);
    let mut fields = std::collections::BTreeMap::new();
    if is_resource {
        fields.extend(["apiVersion", "kind"].map(|name| (name.to_owned(), SchemaNode::new(Type::String))));
    }
    for (name, property) in schema.get("properties").and_then(Value::as_object).into_iter().flatten() {
        let is_required = required.iter().any(|it| it == name);
        fields.insert(name.clone(), SchemaNode { is_required, ..node(property, false) });
    }
    if is_resource {
        fields.insert("metadata".to_owned(), table::of_type("ObjectMeta"));
    }
    fields.into_iter().collect()
}
