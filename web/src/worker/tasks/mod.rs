//! Performs the page's tasks, whose code is in the toolbox alone.

mod case_file;
mod files;
mod objects;

use mutalab_engine::Options;
use mutalab_web::Task;
use serde_json::to_string;
use wasm_bindgen::{JsError, prelude::wasm_bindgen};

/// Takes a [`Task`] as JSON, and gives its answer as JSON. `now` is the present, in RFC 3339.
#[wasm_bindgen]
pub fn perform(task: &str, now: &str) -> Result<String, JsError> {
    let options = Options { now: Some(now.to_owned()), ..Options::default() };
    let answer = match serde_json::from_str(task)? {
        Task::Files(present, files) => to_string(&files::open(&present, &files)),
        Task::Case(scenario, resource) => to_string(&case_file::write(&scenario, resource, &options)),
        Task::Objects(scenario) => to_string(&objects::admitted(&scenario, &options)),
    };
    Ok(answer?)
}
