//! Follows `pkg/apiserver/schema/pruning` of k8s.io/apiextensions-apiserver 0.34. The server drops unknown fields
//! without an error.

use serde_json::Value;

use super::{
    claim,
    fields::{ReadFields, WriteFields},
    gates,
    normalise::{apply_defaults, is_nullable},
};
use crate::schema::{Schema, Schemas, Type};

pub const CONTAINER_LISTS: [&str; 3] = ["containers", "initContainers", "ephemeralContainers"];

/// Drops what decoding drops: unknown fields, and nulls that a CRD neither allows nor defaults.
pub fn drop_unknown(object: &mut Value, schemas: &Schemas) {
    let is_stray_null = |value: &Value, schema: Schema<'_>| {
        value.is_null() && schema.is_custom() && !is_nullable(schema) && schema.default().is_none()
    };
    let Some(schema) = schemas.of(object) else { return };
    edit_maps(object, schema, &|value, schema| {
        if let Value::Object(map) = value {
            map.retain(|key, item| schema.child(key).is_some_and(|child| !is_stray_null(item, child)));
        }
    });
}

/// Drops what is not stored once admission is over: unknown fields, and those of features that are off.
pub fn drop_unstored(object: &mut Value, schemas: &Schemas) {
    let Some(schema) = schemas.of(object) else { return };
    claim::settle_sources(object, schema);
    edit_maps(object, schema, &|value, schema| {
        gates::drop_gated(value, schema);
        if schema.name() == "ServiceSpec" && value.text("type") == "ExternalName" {
            value.unset("internalTrafficPolicy");
        }
        if let Value::Object(map) = value {
            map.retain(|key, _| schema.child(key).is_some());
        }
    });
}

/// A copy of the object as the server would store it.
pub fn as_stored(object: &Value, schemas: &Schemas) -> Value {
    let mut stored = object.clone();
    apply_defaults(&mut stored, schemas);
    drop_unstored(&mut stored, schemas);
    stored
}

/// Calls `edit` for each map and struct, parents first.
fn edit_maps(value: &mut Value, schema: Schema<'_>, edit: &dyn Fn(&mut Value, Schema<'_>)) {
    if matches!(schema.ty(), Type::Map | Type::Struct) {
        edit(value, schema);
    }
    match (schema.ty(), value, schema.element()) {
        (Type::List, Value::Array(items), Some(element)) => {
            items.iter_mut().for_each(|item| edit_maps(item, element, edit));
        }
        (Type::Map | Type::Struct, Value::Object(map), _) => {
            for (key, item) in map.iter_mut().filter(|(_, item)| item.is_object() || item.is_array()) {
                schema.child(key).into_iter().for_each(|child| edit_maps(item, child, edit));
            }
        }
        _ => {}
    }
}
