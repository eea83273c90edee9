//! The Web Worker: runs the engine, and lays its Report out for the page.

mod detail;
mod diff;
mod remarks;
mod session;
mod trace;
mod values;

use mutalab_web::Query;
use wasm_bindgen::prelude::wasm_bindgen;

/// Takes a [`Query`] as JSON, and gives its answer as JSON. `now` is the present, in RFC 3339.
#[wasm_bindgen]
pub fn answer(query: &str, now: &str) -> Result<String, String> {
    let answer = match serde_json::from_str(query).map_err(|error| error.to_string())? {
        Query::Show(question) => serde_json::to_string(&session::show(question, now)),
        Query::Complete { .. } => serde_json::to_string(&()),
    };
    answer.map_err(|error| error.to_string())
}

fn main() {}
