//! Follows `typed/validate.go` of structured-merge-diff 6.
//!
//! The merge demands less of both sides than the server's validation does. It knows only strings, numbers and booleans,
//! and accepts null for any type.

use std::collections::HashSet;

use mutalab_kube::schema::{Merge, Schema, Type};
use mutalab_model::json;
use mutalab_yaml::shape;
use serde_json::{Map, Value};

use super::{Error, Problem, identity};

pub fn fits(value: &Value, schema: Schema<'_>, allow_duplicates: bool) -> Result<(), Error> {
    Check { allow_duplicates, is_open: false }.value(value, schema)
}

/// Finds the first atomic list, map or struct that a patch mentions. Upstream looks only into declared fields, so it
/// overlooks an atomic value in a map.
pub fn has_no_atomic(patch: &Value, schema: Schema<'_>) -> Result<(), Error> {
    let atomic = |container| refuse(Problem::Atomic { container });
    match patch {
        Value::Object(_) if schema.merge() == Merge::Atomic => {
            atomic(if schema.ty() == Type::Struct { "struct" } else { "map" })
        }
        Value::Object(map) => map.iter().try_for_each(|(key, item)| {
            schema.field(key).map_or(Ok(()), |field| has_no_atomic(item, field).map_err(|error| error.below(key)))
        }),
        Value::Array(items) => match (schema.merge(), schema.element()) {
            (Merge::Keyed(_) | Merge::Set, Some(element)) => (0..)
                .zip(items)
                .try_for_each(|(index, item)| has_no_atomic(item, element).map_err(|it| it.below(&index.to_string()))),
            _ => atomic("list"),
        },
        _ => Ok(()),
    }
}

fn refuse(problem: Problem) -> Result<(), Error> {
    Err(Error { pointer: String::new(), problem })
}

impl Error {
    fn below(self, segment: &str) -> Self {
        Self { pointer: json::child_pointer("", segment) + &self.pointer, ..self }
    }
}

#[derive(Clone, Copy)]
struct Check {
    allow_duplicates: bool,
    /// Whether an ancestor keeps unknown fields. The merge applies that setting to all descendants, although pruning
    /// does not.
    is_open: bool,
}

impl Check {
    fn value(self, value: &Value, schema: Schema<'_>) -> Result<(), Error> {
        let is_scalar = !value.is_object() && !value.is_array();
        let (fits, expected) = match (schema.ty(), value) {
            (Type::Any, _) | (_, Value::Null) => return Ok(()),
            (Type::Map | Type::Struct, Value::Object(map)) => return self.entries(map, schema),
            (Type::List, Value::Array(items)) => return self.items(items, schema),
            (Type::Map | Type::Struct, _) => (false, "a map"),
            (Type::List, _) => (false, "a list"),
            (Type::Boolean, _) => (value.is_boolean(), "true or false"),
            (Type::Int32 | Type::Int64 | Type::Number, _) => (value.is_number(), "a number"),
            (Type::String | Type::Bytes, _) => (value.is_string(), "a string"),
            (Type::Time | Type::IntOrString | Type::Quantity, _) => (is_scalar, "a single value"),
        };
        if fits { Ok(()) } else { refuse(Problem::WrongType { expected, found: json::describe(value) }) }
    }

    fn entries(self, map: &Map<String, Value>, schema: Schema<'_>) -> Result<(), Error> {
        let inner = Self { is_open: schema.is_custom() && (self.is_open || schema.keeps_unknown()), ..self };
        let names = || schema.fields().map(|(name, _)| name);
        map.iter().try_for_each(|(key, item)| {
            match schema.child(key) {
                Some(child) => inner.value(item, child),
                None if inner.is_open || names().next().is_none() => Ok(()),
                None => refuse(match shape::nearest(key, names()) {
                    Some(meant) => Problem::MisspeltField { meant: meant.to_owned() },
                    None => Problem::UnknownField,
                }),
            }
            .map_err(|error| error.below(key))
        })
    }

    fn items(self, items: &[Value], schema: Schema<'_>) -> Result<(), Error> {
        let element = schema.element().unwrap_or(Schema::ANY);
        let keys = match schema.merge() {
            Merge::Keyed(keys) => Some(keys),
            Merge::Set => Some([].as_slice()),
            Merge::Atomic | Merge::Granular => None,
        };
        let may_repeat = self.allow_duplicates || items.len() == 1;
        let mut seen = HashSet::new();
        for (index, item) in items.iter().enumerate() {
            let at_item = |error: Error| error.below(&index.to_string());
            self.value(item, element).map_err(at_item)?;
            let Some(keys) = keys else { continue };
            if may_repeat && keys.iter().any(|key| item.get(key).is_some()) {
                continue;
            }
            match identity(item, keys, element) {
                None if keys.is_empty() => {
                    return refuse(Problem::UnfitForSet { found: json::describe(item) }).map_err(at_item);
                }
                None => return refuse(Problem::NoKey { keys: keys.to_vec() }).map_err(at_item),
                Some(key) if !may_repeat && seen.contains(&key) => {
                    return refuse(Problem::Duplicate { key });
                }
                Some(key) => seen.insert(key),
            };
        }
        Ok(())
    }
}
