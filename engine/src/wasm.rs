//! The JavaScript boundary.
//!
//! A binary exports these functions itself. An export here would link the whole engine into every module
//! that uses one of its types.

use serde::Serialize;
use serde_json::Value;
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::{JsError, JsValue};

use crate::{Options, Scenario, evaluate_with, explore, migrate};

/// The Scenario goes through JSON text, so that the module holds one reader for each type. serde_json also refuses
/// unknown keys, which serde-wasm-bindgen never looks at.
fn read_scenario(scenario: JsValue) -> Result<Scenario, JsError> {
    Ok(serde_json::from_str(&serde_json::to_string(&serde_wasm_bindgen::from_value::<Value>(scenario)?)?)?)
}

/// The Exploration as JSON text.
pub fn explore_to_json(scenario: JsValue, seed: u32, inputs: Option<usize>) -> Result<String, JsError> {
    let options = explore::Options { seed: seed.into(), inputs };
    Ok(serde_json::to_string(&explore::explore(&read_scenario(scenario)?, &options))?)
}

/// The Migration as JSON text. `to` is a target's name, as JSON has it.
pub fn migrate_to_json(
    scenario: JsValue,
    to: Option<String>,
    seed: u32,
    inputs: Option<usize>,
) -> Result<String, JsError> {
    let to = to.map(|name| serde_json::from_value(name.into())).transpose()?;
    let options = migrate::Options { to, search: explore::Options { seed: seed.into(), inputs } };
    Ok(serde_json::to_string(&migrate::migrate(&read_scenario(scenario)?, &options))?)
}

/// The Report as JSON text, which is far cheaper to hand over than its values one by one.
pub fn evaluate_to_json(scenario: JsValue, trace: bool, checks: bool, now: String) -> Result<String, JsError> {
    let scenario = read_scenario(scenario)?;
    Ok(serde_json::to_string(&evaluate_with(&scenario, &Options { trace, checks, now: Some(now) }))?)
}

/// Parses a Report with each map as a `Map` and each integer as a `BigInt`, so that neither key order nor digits are
/// lost.
pub fn parse_exactly(json: &str) -> Result<JsValue, JsError> {
    let report: Value = serde_json::from_str(json)?;
    let serializer = Serializer::new().serialize_missing_as_null(true).serialize_large_number_types_as_bigints(true);
    Ok(report.serialize(&serializer)?)
}
