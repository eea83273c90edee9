//! Performs the page's tasks, whose code is in the toolbox alone.

mod case_file;
mod files;
mod objects;
mod search;
mod wish;

use js_sys::Function;
use mutalab_engine::Options;
use mutalab_web::{SealedFix, SearchView, Task};
use serde_json::to_string;
use wasm_bindgen::{JsError, JsValue, prelude::wasm_bindgen};

/// Takes a [`Task`] as JSON, and gives its answer as JSON. `now` is the present, in RFC 3339. A long task calls `progress`
/// with JSON too.
#[wasm_bindgen]
pub fn perform(task: &str, now: &str, progress: &Function) -> Result<String, JsError> {
    let options = Options { now: Some(now.to_owned()), ..Options::default() };
    let answer = match serde_json::from_str(task)? {
        Task::Files(present, files) => to_string(&files::open(&present, &files)),
        Task::Case(scenario, resource) => to_string(&case_file::write(&scenario, resource, &options)),
        Task::Objects(scenario) => to_string(&objects::admitted(&scenario, &options)),
        Task::Search(scenario) => {
            // If the page is gone, nobody needs the report.
            let report =
                |view: &SearchView| drop(progress.call1(&JsValue::NULL, &to_string(view).unwrap_or_default().into()));
            to_string(&search::run(&scenario, &options, &report))
        }
        Task::Rewrite(scenario) => to_string(&search::rewrite(&scenario)),
        Task::Wish(scenario, resource, start, edited) => {
            let fix = wish::mutation(&scenario, resource, &start, &edited, &options);
            to_string(&fix.as_ref().map(SealedFix::of).map_err(ToString::to_string))
        }
    };
    Ok(answer?)
}
