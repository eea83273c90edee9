//! Answers the page's queries: runs the engine, and lays its Report out for display.

mod detail;
mod diff;
mod family;
pub mod remarks;
mod session;
mod trace;
mod values;

use std::rc::Rc;

use mutalab_engine::{Options, assist, link};
use mutalab_web::{Made, Query, Refusal};
use serde_json::to_string;
use wasm_bindgen::{JsError, prelude::wasm_bindgen};

/// Takes a [`Query`] as JSON, and gives its answer as JSON. `now` is the present, in RFC 3339.
#[wasm_bindgen]
pub fn answer(query: &str, now: &str) -> Result<String, JsError> {
    let options = Options { now: Some(now.to_owned()), ..Options::default() };
    let answer = match serde_json::from_str(query)? {
        Query::Show(question) => to_string(&session::show(question, &options)),
        Query::Complete { scenario, input, line, column } => {
            to_string(&assist::complete(&scenario, input, line, column))
        }
        Query::Import(data) => to_string(&import(&data)),
        Query::WithoutSecrets(scenario) => to_string(&Ok::<_, Refusal>(session::without_secrets(&scenario))),
    };
    Ok(answer?)
}

fn import(data: &str) -> Result<Made, Refusal> {
    let link::Imported { scenario, left_out } = link::from_playground(data)?;
    Ok(Made { scenario: Rc::new(scenario), text: left_out.join(" ") })
}

/// The allocator asks for memory a page at a time, and V8 collects garbage for each page, which triples the time of a
/// large input. So the allocator is given one large block at the start. Pages that are never touched take no memory.
pub fn reserve_memory() {
    let mut block = Vec::<u8>::new();
    // If the device cannot spare the block, the worker is only slower.
    let _ = block.try_reserve_exact(192 << 20);
    std::hint::black_box(block);
}
