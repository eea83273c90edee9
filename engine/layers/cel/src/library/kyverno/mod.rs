//! Follows `pkg/cel/compiler/env.go` of Kyverno 1.19.0.
//!
//! The libraries that only Kyverno has.

pub mod encodings;
pub mod http;
pub mod image;
pub mod math;
pub mod resource;
pub mod utilities;

use std::{fmt, rc::Rc};

use mutalab_model::json;
use serde_json::Value as Json;

use super::Arguments;
use crate::{
    error::EvalError,
    eval::Answer,
    value::{Map, Opaque, Value},
};

/// The globals whose methods make up a library. Each global has a type of the same name.
pub const SERVICES: [&str; 6] = ["resource", "http", "image", "globalContext", "json", "yaml"];

#[derive(Debug)]
struct Service(&'static str);

pub fn service<'a>(name: &'static str) -> Value<'a> {
    Value::Opaque(Rc::new(Service(name)))
}

impl fmt::Display for Service {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        Ok(())
    }
}

impl Opaque for Service {
    fn name(&self) -> &'static str {
        self.0
    }

    fn type_name(&self) -> &'static str {
        self.0
    }

    fn equals(&self, other: &dyn Opaque) -> bool {
        self.0 == other.name()
    }
}

/// JSON that went through Go's own decoder, so that every number is a double.
fn decoded<'a>(call: &Arguments<'_, 'a>, data: &Json) -> Answer<'a> {
    call.meter.work(2 * json::weight(data))?;
    Ok(Value::decoded(data))
}

/// JSON from the Kubernetes API, where whole numbers are integers.
fn unstructured<'a>(call: &Arguments<'_, 'a>, data: &Json) -> Answer<'a> {
    call.meter.work(2 * json::weight(data))?;
    Ok(Value::borrowed(data).to_static())
}

/// An argument as the JSON that Kyverno sends, which it makes by way of a protobuf value.
fn as_protobuf(call: &Arguments<'_, '_>, index: usize) -> Result<Json, EvalError> {
    fn convert(value: &Value<'_>) -> Result<Json, EvalError> {
        Ok(match value {
            Value::List(list) => Json::Array(list.iter().map(|item| convert(&item)).collect::<Result<_, _>>()?),
            Value::Map(map) => json_map(map, &convert)?,
            Value::Optional(Some(content)) => convert(content)?,
            Value::Int(_) | Value::Uint(_) if value.as_whole().is_some_and(|it| it.abs() >= 1 << 53) => {
                value.to_text().into()
            }
            Value::Object(_) => {
                return Err(EvalError::unsupported("an initialiser is not simulated here; use a plain map"));
            }
            Value::Optional(None) | Value::Type(_) | Value::Opaque(_) => return Err(not_json(value)),
            Value::Double(number) if !number.is_finite() => return Err(not_json(value)),
            _ => value.to_json(),
        })
    }
    call.value(index).weigh(call.meter)?;
    convert(call.value(index))
}

fn json_map(map: &Map<'_>, convert: &dyn Fn(&Value<'_>) -> Result<Json, EvalError>) -> Result<Json, EvalError> {
    let mut entries = serde_json::Map::new();
    for (key, item) in map.iter() {
        entries.insert(key.as_str().ok_or("the keys of a JSON map must be strings")?.to_owned(), convert(&item)?);
    }
    Ok(entries.into())
}

fn not_json(value: &Value<'_>) -> EvalError {
    format!("`{}` cannot be written as JSON", value.preview()).into()
}
