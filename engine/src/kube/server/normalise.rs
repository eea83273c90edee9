//! What becomes of an object that the server decodes, defaults and prints again.

use serde_json::{Map, Value};

use super::{defaults, edit::Read, resources::quantity};
use crate::kube::{
    quantity::Quantity,
    schema::{Schema, Schemas, Type, Unset},
};

/// Done before admission and after each mutation. Keys keep their order. Values of the wrong type
/// and unknown fields stay, for the checks to find.
pub fn apply_defaults(object: &mut Value, schemas: &Schemas) {
    if let Some(schema) = schemas.of(object) {
        normalise(object, schema);
    }
}

pub fn normalise(value: &mut Value, schema: Schema<'_>) {
    if schema.is_custom() {
        return custom(value, schema);
    }
    if value.is_null() {
        *value = zero(schema.ty());
    }
    match (schema.ty(), &mut *value, schema.element()) {
        (Type::Struct, Value::Object(map), _) => {
            go_struct(map, schema);
            defaults::apply(schema.name(), value);
        }
        (Type::List, Value::Array(items), Some(element)) => items.iter_mut().for_each(|item| normalise(item, element)),
        (Type::Map, Value::Object(map), Some(element)) => {
            for item in map.values_mut() {
                // Lists of resources count in thousandths at the finest.
                let amount = (element.ty() == Type::Quantity).then(|| quantity(item)).flatten();
                match amount.map(|amount| amount.round_up(-3)).filter(|rounded| Some(*rounded) != amount) {
                    Some(rounded) => *item = rounded.to_string().into(),
                    None => normalise(item, element),
                }
            }
        }
        (Type::Quantity, ..) => {
            let text = value.as_str().map_or_else(|| value.to_string(), |text| text.trim().to_owned());
            if let Ok(stored) = Quantity::stored(&text) {
                *value = stored.into();
            }
        }
        _ => {}
    }
}

fn go_struct(map: &mut Map<String, Value>, schema: Schema<'_>) {
    map.retain(|key, value| {
        let Some(field) = schema.field(key) else { return true };
        let is_kept = match field.unset() {
            Unset::OmitEmpty => !value.is_null() && !is_empty(value, field.ty()),
            Unset::Omit => !value.is_null(),
            Unset::Null if value.is_null() => return field.default().is_none(),
            Unset::Null | Unset::Zero => true,
        };
        if is_kept {
            normalise(value, field);
        }
        is_kept
    });
    for (name, field) in schema.fields() {
        let default = field.default().filter(|it| field.unset() != Unset::OmitEmpty || !is_empty(it, field.ty()));
        if (default.is_some() || matches!(field.unset(), Unset::Zero | Unset::Null)) && !map.contains_key(name) {
            let mut value = default.cloned().unwrap_or_default();
            if field.unset() == Unset::Zero {
                normalise(&mut value, field);
            }
            map.insert(name.to_owned(), value);
        }
    }
}

fn is_empty(value: &Value, ty: Type) -> bool {
    match (ty, value) {
        (Type::String | Type::Bytes, Value::String(text)) => text.is_empty(),
        (Type::Boolean, Value::Bool(flag)) => !flag,
        (Type::Int32 | Type::Int64 | Type::Number, Value::Number(number)) => number.as_i64() == Some(0),
        (Type::List, Value::Array(items)) => items.is_empty(),
        (Type::Map, Value::Object(map)) => map.is_empty(),
        _ => false,
    }
}

fn zero(ty: Type) -> Value {
    match ty {
        Type::String | Type::Bytes => "".into(),
        Type::Boolean => false.into(),
        Type::Int32 | Type::Int64 | Type::Number | Type::IntOrString => 0.into(),
        Type::Quantity => "0".into(),
        Type::Struct => Map::new().into(),
        Type::Any | Type::Time | Type::List | Type::Map => Value::Null,
    }
}

pub fn is_nullable(schema: Schema<'_>) -> bool {
    schema.constraints().and_then(|keywords| keywords.get("nullable")).is_some_and(|it| *it == true)
}

/// A null that the CRD does not allow gives way to the default.
fn custom(value: &mut Value, schema: Schema<'_>) {
    if let Some(default) = schema.default().filter(|_| value.is_null() && !is_nullable(schema)) {
        value.clone_from(default);
    }
    for (name, field) in schema.fields() {
        if let Some(default) = field.default().filter(|_| !value.has(name))
            && let Some(map) = value.as_object_mut()
        {
            map.entry(name).or_insert_with(|| default.clone());
        }
    }
    match (value, schema.element()) {
        (Value::Array(items), Some(element)) => items.iter_mut().for_each(|item| normalise(item, element)),
        (Value::Object(map), _) => {
            for (key, item) in map {
                schema.child(key).into_iter().for_each(|child| normalise(item, child));
            }
        }
        _ => {}
    }
}
