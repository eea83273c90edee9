//! The toolbox's module: the whole engine, for the page's tasks and for the npm package.
//!
//! It also answers queries, so that `make serve` and `make quick` need not build the engine's module as well.

mod queries;
mod tasks;

use mutalab_engine::wasm;
use wasm_bindgen::{JsError, JsValue, prelude::wasm_bindgen};

/// These exports are for the npm package, which is made from this module.
#[wasm_bindgen(js_name = evaluateToJson)]
pub fn evaluate_to_json(scenario: JsValue, trace: bool, checks: bool, now: String) -> Result<String, JsError> {
    wasm::evaluate_to_json(scenario, trace, checks, now)
}

#[wasm_bindgen(js_name = exploreToJson)]
pub fn explore_to_json(scenario: JsValue, seed: u32, inputs: Option<usize>) -> Result<String, JsError> {
    wasm::explore_to_json(scenario, seed, inputs)
}

#[wasm_bindgen(js_name = migrateToJson)]
pub fn migrate_to_json(
    scenario: JsValue,
    to: Option<String>,
    seed: u32,
    inputs: Option<usize>,
) -> Result<String, JsError> {
    wasm::migrate_to_json(scenario, to, seed, inputs)
}

#[wasm_bindgen(js_name = parseExactly)]
pub fn parse_exactly(json: &str) -> Result<JsValue, JsError> {
    wasm::parse_exactly(json)
}

fn main() {
    queries::reserve_memory();
}
