//! The line to the engine's worker: one query at a time, as JSON text.

use std::{
    cell::{Cell, RefCell},
    collections::VecDeque,
    mem::{Discriminant, discriminant},
};

use gloo::{events::EventListener, timers::callback::Timeout};
use mutalab_web::{Made, Query};
use wasm_bindgen::{JsCast, prelude::wasm_bindgen};
use web_sys::{Event, MessageEvent, Worker};
use yew::{Callback, platform::pinned::oneshot};

/// The engine refuses costly input long before this.
const PATIENCE_SECONDS: u32 = 15;

#[wasm_bindgen(raw_module = "mutalab/engine")]
extern "C" {
    /// It acts as a worker of our own, though embeds share the real one.
    #[wasm_bindgen(js_name = startWorker)]
    fn start_worker() -> Worker;
}

/// The answer as JSON, or a sentence that says why there is none.
pub type Reply = Callback<Result<String, String>>;

struct Job {
    kind: Discriminant<Query>,
    query: Query,
    reply: Reply,
}

struct Link {
    worker: Worker,
    is_ready: bool,
    _listeners: [EventListener; 2],
}

#[derive(Default)]
struct Bridge {
    link: Option<Link>,
    running: Option<(Reply, Timeout)>,
    waiting: VecDeque<Job>,
}

thread_local! {
    static BRIDGE: RefCell<Bridge> = RefCell::default();
}

/// The latest wins: a query of the same kind that is still waiting is dropped, and gets no reply.
pub fn ask(query: Query, reply: Reply) {
    BRIDGE.with_borrow_mut(|bridge| {
        let kind = discriminant(&query);
        bridge.waiting.retain(|job| job.kind != kind);
        bridge.waiting.push_back(Job { kind, query, reply });
        bridge.advance();
    });
}

/// For the queries that are answered by a [`Made`] or by a sentence that says why there is none.
pub async fn make(query: Query) -> Result<Made, String> {
    let (sender, receiver) = oneshot::channel();
    let sender = Cell::new(Some(sender));
    // Nobody may be waiting any more.
    ask(query, Callback::from(move |answer| drop(sender.take().map(|sender| sender.send(answer)))));
    let json = receiver.await.map_err(|_| "A later request took this one's place.")??;
    serde_json::from_slice(json.as_bytes()).map_err(|error| error.to_string())?
}

impl Bridge {
    fn advance(&mut self) {
        let link = self.link.get_or_insert_with(connect);
        if !link.is_ready || self.running.is_some() {
            return;
        }
        let Some(job) = self.waiting.pop_front() else { return };
        // Were it not sent, the timer would say so.
        let _ = link.worker.post_message(&serde_json::to_string(&job.query).unwrap_or_default().into());
        let give_up = || restart(&format!("The engine gave no answer in {PATIENCE_SECONDS} seconds"));
        self.running = Some((job.reply, Timeout::new(PATIENCE_SECONDS * 1000, give_up)));
    }
}

fn connect() -> Link {
    let worker = start_worker();
    // The answer to an empty message says that the engine has loaded, so a slow download is not taken for a hang.
    let _ = worker.post_message(&"".into());
    let on_error = |_: &Event| restart("The engine stopped");
    let _listeners = [EventListener::new(&worker, "message", receive), EventListener::new(&worker, "error", on_error)];
    Link { worker, is_ready: false, _listeners }
}

fn receive(event: &Event) {
    let answer = event.unchecked_ref::<MessageEvent>().data().as_string().unwrap_or_default();
    let running = BRIDGE.with_borrow_mut(|bridge| {
        if let Some(link) = &mut bridge.link {
            link.is_ready = true;
        }
        let running = bridge.running.take();
        bridge.advance();
        running
    });
    if let Some((reply, _)) = running {
        reply.emit(Ok(answer));
    }
}

fn restart(cause: &str) {
    let (replies, message): (Vec<Reply>, String) = BRIDGE.with_borrow_mut(|bridge| {
        if let Some(link) = bridge.link.take() {
            link.worker.terminate();
        }
        match bridge.running.take() {
            Some((reply, _)) => {
                bridge.advance();
                (vec![reply], format!("{cause}, and was restarted. Your text is kept; edit it to try again."))
            }
            // It never loaded. The next query tries again.
            None => (
                bridge.waiting.drain(..).map(|job| job.reply).collect(),
                "The engine could not be loaded. Your text is kept; edit it to try again.".to_owned(),
            ),
        }
    });
    for reply in replies {
        reply.emit(Err(message.clone()));
    }
}
