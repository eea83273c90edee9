//! The queue of queries to the engine's worker, which takes one at a time, as JSON text.

use std::{
    cell::{Cell, RefCell},
    collections::VecDeque,
    mem::discriminant,
    rc::Rc,
};

use js_sys::Promise;
use mutalab_web::{Made, Query, Refusal};
use serde::de::DeserializeOwned;
use wasm_bindgen::{JsValue, prelude::wasm_bindgen};
use wasm_bindgen_futures::JsFuture;
use yew::{
    Callback,
    platform::{pinned::oneshot, spawn_local},
};

use crate::error::Error;

#[wasm_bindgen(raw_module = "mutalab/engine/line")]
extern "C" {
    #[wasm_bindgen(js_name = askEngine)]
    fn ask_engine(query: &str) -> Promise;
}

/// Takes the answer as JSON, or the reason why there is none.
pub type Reply = Callback<Result<String, Error>>;

thread_local! {
    static WAITING: RefCell<VecDeque<(Query, Reply)>> = RefCell::default();
    static IS_ASKING: Cell<bool> = const { Cell::new(false) };
}

/// Queues a query. A waiting query of the same kind is dropped and gets no reply, except that each draft's
/// `WithoutSecrets` is kept.
pub fn ask(query: Query, reply: Reply) {
    WAITING.with_borrow_mut(|waiting| {
        waiting.retain(|(earlier, _)| {
            discriminant(earlier) != discriminant(&query) || matches!(query, Query::WithoutSecrets(_))
        });
        waiting.push_back((query, reply));
    });
    if !IS_ASKING.get() {
        ask_next();
    }
}

/// Sends at once, so that the engine works while the page draws.
fn ask_next() {
    let next = WAITING.with_borrow_mut(VecDeque::pop_front);
    IS_ASKING.set(next.is_some());
    let Some((query, reply)) = next else { return };
    let answer = ask_engine(&serde_json::to_string(&query).unwrap_or_default());
    spawn_local(async move {
        let answer = text_of(answer).await;
        ask_next();
        reply.emit(answer);
    });
}

/// Asks one of the queries that are answered by a [`Made`] or a [`Refusal`].
pub async fn make(query: Query) -> Result<Made, Error> {
    let (sender, receiver) = oneshot::channel();
    let sender = Cell::new(Some(sender));
    // The receiver may have been dropped, in which case nobody needs the answer.
    ask(query, Callback::from(move |answer| drop(sender.take().map(|sender| sender.send(answer)))));
    let json = receiver.await.map_err(|_| Error::Superseded)??;
    Ok(read::<Result<Made, Refusal>>(&json)??)
}

/// Waits for a worker's answer.
pub async fn text_of(answer: Promise) -> Result<String, Error> {
    let text = |value: JsValue| value.as_string().unwrap_or_default();
    JsFuture::from(answer).await.map(text).map_err(|account| Error::WorkerFailed { account: text(account) })
}

pub fn read<T: DeserializeOwned>(json: &str) -> Result<T, Error> {
    serde_json::from_slice(json.as_bytes()).map_err(|error| Error::UnreadableAnswer(Rc::new(error)))
}
