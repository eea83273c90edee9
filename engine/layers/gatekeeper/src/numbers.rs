//! Follows `pkg/mutation/types/anything.go` of Gatekeeper 3.23.
//!
//! Gatekeeper holds the numbers of `assign.value` as floats, and all other whole numbers as integers. A float never
//! equals an integer in Go, so the difference matters until the mutated object is encoded.

use mutalab_model::json;
use serde_json::Value;

/// Turns every number in the value into a float, and returns whether there was any.
pub fn to_floats(value: &mut Value) -> bool {
    convert(value, &|number| number.as_f64().map(Value::from))
}

pub fn to_encoded(value: &mut Value) {
    convert(value, &|number| number.as_f64().filter(|_| number.is_f64()).and_then(json::number));
}

fn convert(value: &mut Value, conversion: &dyn Fn(&Value) -> Option<Value>) -> bool {
    match value {
        Value::Array(items) => items.iter_mut().fold(false, |found, item| found | convert(item, conversion)),
        Value::Object(map) => map.values_mut().fold(false, |found, item| found | convert(item, conversion)),
        Value::Number(_) => conversion(value).map(|converted| *value = converted).is_some(),
        _ => false,
    }
}
