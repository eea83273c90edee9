//! Everything that the server finds wrong with one object.

use serde_json::Value;

use super::{
    claim, constraints, defaults,
    field_error::{FieldError, FieldErrorKind, FieldErrors},
    fields::{ReadFields, WriteFields},
    gates,
    normalise::{self, apply_defaults},
    prune::{as_stored, drop_unstored},
    ratchet::is_left_alone,
    rules,
    service::drop_left_overs,
    structure,
};
use crate::schema::{Schema, Schemas, Type, built_in};

/// The wrong types and unknown fields of an object. If its kind has no schema, only the metadata is checked.
pub fn structure_errors(object: &Value, schemas: &Schemas) -> Vec<FieldError> {
    let mut errors = FieldErrors::default();
    match (schemas.of(object), metadata_schema()) {
        (Some(schema), _) => structure::check(object, schema, &mut errors),
        (None, Some(schema)) => structure::check(object.part("metadata"), schema, &mut errors),
        (None, None) => {}
    }
    errors.within(object)
}

fn metadata_schema() -> Option<Schema<'static>> {
    built_in("v1", "Pod")?.field("metadata")
}

/// Why the server cannot decode this object of a built-in kind. With `strict`, an unknown field counts.
pub fn decode_error(object: &Value, schemas: &Schemas, strict: bool) -> Option<FieldError> {
    schemas.of(object).filter(|schema| !schema.is_custom())?;
    let counts = |error: &FieldError| error.kind == FieldErrorKind::Undecodable || strict;
    structure_errors(object, schemas).into_iter().find(counts)
}

/// The errors of the object once it is defaulted. In an update, `old` is the object that it replaces. As on the server,
/// an object that cannot be decoded is not validated.
pub fn field_errors(object: &Value, old: Option<&Value>, schemas: &Schemas) -> Vec<FieldError> {
    let schema = schemas.of(object);
    let mut object = object.clone();
    match (schema, metadata_schema(), object.get_mut("metadata")) {
        (Some(_), ..) => apply_defaults(&mut object, schemas),
        (None, Some(schema), Some(metadata)) => normalise::default_built_in(metadata, schema),
        _ => {}
    }
    let mut found = structure_errors(&object, schemas);
    if found.iter().any(|error| error.kind == FieldErrorKind::Undecodable) {
        return found;
    }
    if let Some(schema) = schema.filter(|schema| !schema.is_custom()) {
        // The server sets the status itself.
        object.unset("status");
        let mut errors = FieldErrors::default();
        visit(&object, schema, &mut |value, schema| gates::check(value, schema, &mut errors));
        claim::check_sources(&object, schema, &mut errors);
        found.extend(errors.within(&object));
    }
    drop_unstored(&mut object, schemas);
    let old = old.map(|old| as_stored(old, schemas));
    old.iter().for_each(|old| drop_left_overs(&mut object, old));

    if let Some(schema) = schema.filter(|_| old.is_none()) {
        defaults::apply_after_admission(&mut object, schema);
    }

    let mut errors = FieldErrors::default();
    rules::check_root(&object, schema, old.is_none(), &mut errors);
    if let Some(schema) = schema {
        visit(&object, schema, &mut |value, schema| match schema.is_custom() {
            true => constraints::check(value, schema, &mut errors),
            false => rules::check(value, schema, old.as_ref(), &mut errors),
        });
    }
    let counts = |error: &FieldError| !schema.is_some_and(|schema| rules::is_exempt(schema, &error.pointer));
    found.extend(errors.within(&object).into_iter().filter(counts));
    if let Some(schema) = schema.filter(|schema| schema.is_custom()) {
        if let Some(old) = &old {
            found.retain(|error| !is_tolerated(error, &object, old, schema));
        }
        found.extend(custom_errors(&object, schema, constraints::check_embedded_resource));
        // An object that has any repeated item already may be given more.
        if old.as_ref().is_none_or(|old| custom_errors(old, schema, constraints::check_repeats).is_empty()) {
            found.extend(custom_errors(&object, schema, constraints::check_repeats));
        }
    }
    found
}

fn custom_errors(
    object: &Value,
    schema: Schema<'_>,
    check: fn(&Value, Schema<'_>, &mut FieldErrors),
) -> Vec<FieldError> {
    let mut errors = FieldErrors::default();
    visit(object, schema, &mut |value, schema| {
        if schema.is_custom() {
            check(value, schema, &mut errors);
        }
    });
    errors.within(object)
}

/// Calls `each` for every value that has a schema, parents first.
pub fn visit<'v, 's>(value: &'v Value, schema: Schema<'s>, each: &mut dyn FnMut(&'v Value, Schema<'s>)) {
    if value.is_null() {
        return;
    }
    each(value, schema);
    match (schema.ty(), value, schema.element()) {
        (Type::List, Value::Array(items), Some(element)) => items.iter().for_each(|item| visit(item, element, each)),
        (Type::Map | Type::Struct, Value::Object(map), _) => {
            for (key, item) in map {
                schema.child(key).into_iter().for_each(|child| visit(item, child, each));
            }
        }
        _ => {}
    }
}

/// An update may keep a value that the CRD no longer allows, as long as the update does not change that value.
fn is_tolerated(error: &FieldError, object: &Value, old: &Value, schema: Schema<'_>) -> bool {
    let parent = error.pointer.rsplit_once('/').map_or("", |(parent, _)| parent);
    let pointer = if object.pointer(&error.pointer).is_some() { &error.pointer } else { parent };
    let is_of_name = || schema.name_constraints().any(|(field, _)| pointer.strip_prefix("/metadata/") == Some(field));
    error.kind == FieldErrorKind::Invalid
        && (schema.at(pointer).is_some_and(Schema::is_custom) || is_of_name())
        && is_left_alone(pointer, object, old, schema)
}
