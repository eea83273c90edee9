//! What becomes of an object that the server decodes, defaults and prints again.

use mutalab_model::{
    json::{entry, weight},
    limits,
};
use serde_json::{Map, Value};

use super::{defaults, resources::quantity};
use crate::{
    quantity::Quantity,
    schema::{Schema, Schemas, Type, Unset},
};

/// Defaults an object, as the server does before admission and after each mutation. Keys keep their order. Values of
/// the wrong type and unknown fields stay, for the checks to find.
pub fn apply_defaults(object: &mut Value, schemas: &Schemas) {
    try_defaults(object, schemas);
}

/// Defaults an object like `apply_defaults`, and returns false if some of a CRD's defaults were left out because they
/// would take the object past `limits::GROWTH_BYTES`.
pub fn try_defaults(object: &mut Value, schemas: &Schemas) -> bool {
    let Some(schema) = schemas.of(object) else { return true };
    let mut room = if schema.is_custom() { limits::GROWTH_BYTES.saturating_sub(weight(object)) } else { 0 };
    default_custom(object, schema, &mut room).is_some()
}

pub fn default_built_in(value: &mut Value, schema: Schema<'_>) {
    if value.is_null() {
        *value = zero(schema.ty());
    }
    match (schema.ty(), &mut *value, schema.element()) {
        (Type::Struct, Value::Object(map), _) => {
            go_struct(map, schema);
            defaults::apply(schema, value);
        }
        (Type::List, Value::Array(items), Some(element)) => {
            items.iter_mut().for_each(|item| default_built_in(item, element))
        }
        (Type::Map, Value::Object(map), Some(element)) => {
            for item in map.values_mut() {
                // The server rounds the amounts in a resource list up to thousandths.
                let amount = (element.ty() == Type::Quantity).then(|| quantity(item)).flatten();
                match amount.map(|amount| amount.round_up(-3)).filter(|rounded| Some(*rounded) != amount) {
                    Some(rounded) => *item = rounded.to_string().into(),
                    None => default_built_in(item, element),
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
            default_built_in(value, field);
        }
        is_kept
    });
    for (name, field) in schema.fields() {
        let default = field.default().filter(|it| field.unset() != Unset::OmitEmpty || !is_empty(it, field.ty()));
        if (default.is_some() || matches!(field.unset(), Unset::Zero | Unset::Null)) && entry(map, name).is_none() {
            let mut value = default.cloned().unwrap_or_default();
            if field.unset() == Unset::Zero {
                default_built_in(&mut value, field);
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

/// Applies a CRD's defaults, also in place of a null that the CRD does not allow. A default may hold fields with
/// further defaults, so the object can grow fast; the result is `None` once `room` is used up.
fn default_custom(value: &mut Value, schema: Schema<'_>, room: &mut usize) -> Option<()> {
    if !schema.is_custom() {
        default_built_in(value, schema);
        return Some(());
    }
    let mut afford = |default: &Value| {
        *room = room.checked_sub(weight(default))?;
        Some(default.clone())
    };
    if let Some(default) = schema.default().filter(|_| value.is_null() && !is_nullable(schema)) {
        *value = afford(default)?;
    }
    match (value, schema.element()) {
        (Value::Array(items), Some(element)) => {
            items.iter_mut().try_for_each(|item| default_custom(item, element, room))
        }
        (Value::Object(map), _) => {
            for (name, field) in schema.fields() {
                if let Some(default) = field.default().filter(|_| !map.contains_key(name)) {
                    map.insert(name.to_owned(), afford(default)?);
                }
            }
            map.iter_mut()
                .try_for_each(|(key, item)| schema.child(key).map_or(Some(()), |it| default_custom(item, it, room)))
        }
        _ => Some(()),
    }
}
