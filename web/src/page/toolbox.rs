//! Tasks for the toolbox. Each runs in a worker of its own, so a long one holds up no edit and can be stopped at once.

use js_sys::Promise;
use mutalab_web::{Made, Refusal, Task};
use serde::de::DeserializeOwned;
use wasm_bindgen::{
    JsValue,
    prelude::{Closure, wasm_bindgen},
};
use yew::Callback;

use crate::{bridge, error::Error};

#[wasm_bindgen(raw_module = "mutalab/engine/toolbox")]
extern "C" {
    /// Fetches the toolbox soon, because a later release takes its file off the server.
    #[wasm_bindgen(js_name = keepToolbox)]
    pub fn keep();

    type TaskWorker;
    #[wasm_bindgen(constructor)]
    fn new() -> TaskWorker;
    #[wasm_bindgen(method)]
    fn perform(this: &TaskWorker, task: &str, progress: JsValue) -> Promise;
    #[wasm_bindgen(method)]
    fn end(this: &TaskWorker);
}

/// A task's worker. Dropping it stops the task, whose answer then never comes.
pub struct Job(TaskWorker);

impl Drop for Job {
    fn drop(&mut self) {
        self.0.end();
    }
}

/// Starts a task, which has no time limit. A component keeps the [`Job`], and gives the answer to `send_future`.
pub fn start<T: DeserializeOwned + 'static>(task: &Task) -> (Job, impl Future<Output = Result<T, Error>> + use<T>) {
    start_with_progress(task, Callback::noop())
}

/// [`start`], for a task that reports what it has so far.
pub fn start_with_progress<T: DeserializeOwned + 'static>(
    task: &Task,
    progress: Callback<T>,
) -> (Job, impl Future<Output = Result<T, Error>> + use<T>) {
    let job = Job(TaskWorker::new());
    let report = move |json: String| bridge::read(&json).into_iter().for_each(|so_far| progress.emit(so_far));
    let report = Closure::<dyn Fn(String)>::new(report).into_js_value();
    let answer = job.0.perform(&serde_json::to_string(task).unwrap_or_default(), report);
    (job, async { bridge::read(&bridge::text_of(answer).await?) })
}

/// Runs to its end one of the tasks that are answered by a [`Made`] or a [`Refusal`].
pub async fn make(task: Task) -> Result<Made, Error> {
    let (_job, answer) = start::<Result<Made, Refusal>>(&task);
    Ok(answer.await??)
}
