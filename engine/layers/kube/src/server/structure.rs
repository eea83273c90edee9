//! Checks that each value has its schema's type, and that each field is known.

use mutalab_go::{base64, time::Time};
use mutalab_model::json::describe;
use mutalab_yaml::shape::nearest;
use serde_json::Value;

use super::{
    field_error::{FieldErrorKind, FieldErrors, quoted},
    normalise::is_nullable,
    resources::quantity,
};
use crate::schema::{Schema, Type};

pub fn check(value: &Value, schema: Schema<'_>, errors: &mut FieldErrors) {
    if !fits(value, schema) {
        // A custom resource is plain JSON until it is validated, so a policy may still repair it.
        let kind = if schema.is_custom() { FieldErrorKind::Invalid } else { FieldErrorKind::Undecodable };
        return errors.add(kind, value, None, &mismatch(value, schema));
    }
    match (value, schema.element()) {
        _ if schema.ty() == Type::Any => {}
        (Value::Array(items), Some(element)) => items.iter().for_each(|item| check(item, element, errors)),
        (Value::Object(map), _) => {
            for (key, item) in map {
                match schema.child(key) {
                    Some(child) => check(item, child, errors),
                    None if errors.has_room_for(FieldErrorKind::Unknown) => {
                        errors.add(FieldErrorKind::Unknown, value, Some(key), &unknown(key, schema))
                    }
                    None => {}
                }
            }
        }
        _ => {}
    }
}

fn fits(value: &Value, schema: Schema<'_>) -> bool {
    let is_int32 = || value.as_i64().is_some_and(|number| i32::try_from(number).is_ok());
    match schema.ty() {
        Type::Any => true,
        _ if value.is_null() => !schema.is_custom() || is_nullable(schema),
        Type::Boolean => value.is_boolean(),
        Type::Int32 => is_int32(),
        Type::Int64 => value.is_i64(),
        Type::Number => value.is_number(),
        Type::String => value.is_string(),
        // Go also reads bytes from a list of small numbers.
        Type::Bytes => match value {
            Value::Array(items) => items.iter().all(|item| item.as_u64().is_some_and(|byte| byte < 256)),
            _ => value.as_str().and_then(base64::decode).is_some(),
        },
        Type::Time => value.as_str().is_some_and(|text| Time::parse_rfc3339(text).is_ok()),
        Type::IntOrString => value.is_string() || is_int32() || (schema.is_custom() && value.is_i64()),
        Type::Quantity => quantity(value).is_some(),
        Type::List => value.is_array(),
        Type::Map | Type::Struct => value.is_object(),
    }
}

fn mismatch(value: &Value, schema: Schema<'_>) -> String {
    let wanted = match schema.ty() {
        Type::Boolean => "a boolean",
        Type::Int32 if value.is_i64() => "an integer of at most 32 bits",
        Type::Int32 | Type::Int64 => "an integer",
        Type::Number => "a number",
        Type::String | Type::Any => "a string",
        Type::Bytes => "a string in base64",
        Type::Time => "a time such as `2026-01-01T00:00:00Z`",
        Type::IntOrString => "an integer or a string",
        Type::Quantity => "a quantity such as `500m` or `1Gi`",
        Type::List => "a list",
        Type::Map | Type::Struct => "a map",
    };
    let found = match value {
        Value::String(_) => format!("the string {}", quoted(value)),
        Value::Number(_) => format!("the number {}", quoted(value)),
        Value::Bool(_) => format!("the boolean {}", quoted(value)),
        _ => describe(value).to_owned(),
    };
    format!("must be {wanted}, but is {found}")
}

fn unknown(key: &str, schema: Schema<'_>) -> String {
    let problem = match schema.name().rsplit('.').next() {
        Some(name) if !name.is_empty() => format!("is not a field of {name}"),
        _ => "is not in the CRD's schema".to_owned(),
    };
    if let Some(release) = schema.first_release_with(key) {
        return format!("{problem} in Kubernetes {}, though it is in {release}", schema.kubernetes());
    }
    match nearest(key, schema.fields().map(|(name, _)| name).filter(|name| key.len() <= 2 * name.len())) {
        Some(meant) => format!("{problem} (`{meant}` is)"),
        None => problem,
    }
}
