//! The JavaScript boundary.
//!
//! A binary exports [`evaluate`] itself. An export here would link the whole engine into every module
//! that uses one of its types.

use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::{JsError, JsValue};

use crate::{Options, evaluate_with};

/// The Report comes with each map as a `Map` and each integer as a `BigInt`, which lose nothing.
pub fn evaluate(scenario: JsValue, trace: bool, checks: bool, now: String) -> Result<JsValue, JsError> {
    let scenario = retype(&serde_wasm_bindgen::from_value::<Value>(scenario)?)?;
    let report: Value = retype(&evaluate_with(&scenario, &Options { trace, checks, now: Some(now) }))?;
    let serializer = Serializer::new().serialize_missing_as_null(true).serialize_large_number_types_as_bigints(true);
    Ok(report.serialize(&serializer)?)
}

/// Goes through JSON text, so that the module holds one reader and one writer for each type. It also
/// refuses unknown keys, which serde-wasm-bindgen never looks at.
fn retype<T: DeserializeOwned>(value: &impl Serialize) -> Result<T, JsError> {
    Ok(serde_json::from_str(&serde_json::to_string(value)?)?)
}
