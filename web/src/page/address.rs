//! The address bar: opens the link that it holds, and holds the state as a link.

use std::rc::Rc;

use gloo::{
    events::{EventListener, EventListenerOptions, EventListenerPhase},
    timers::callback::Timeout,
    utils::{history, window},
};
use mutalab_engine::link::{self, Content};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{ClipboardEvent, Event};
use yew::Callback;

use crate::{
    examples,
    state::{Action, State, Tab, View},
};

/// Browsers limit how often the address may change.
const QUIET_MILLISECONDS: u32 = 250;

pub struct Address {
    update: Option<Timeout>,
    _listeners: [EventListener; 2],
}

impl Address {
    /// Opens the present address, each later one, and each link that is pasted into the page.
    pub fn follow(dispatch: &Callback<Action>) -> Self {
        let fragment = || window().location().hash().unwrap_or_default();
        open(&fragment(), dispatch);

        let on_change = dispatch.clone();
        let change = EventListener::new(&window(), "hashchange", move |_| open(&fragment(), &on_change));
        let on_paste = dispatch.clone();
        let before_editors = EventListenerOptions { phase: EventListenerPhase::Capture, passive: false };
        let paste =
            EventListener::new_with_options(&window(), "paste", before_editors, move |event| paste(event, &on_paste));
        Self { update: None, _listeners: [change, paste] }
    }

    pub fn keep(&mut self, state: &State) {
        let state = state.clone();
        self.update = Some(Timeout::new(QUIET_MILLISECONDS, move || {
            // A refusal leaves the older link in place.
            let _ = history().replace_state_with_url(&JsValue::NULL, "", Some(&link_to(&state)));
        }));
    }
}

pub fn link_to(state: &State) -> String {
    let View { tab, resource, step } = state.view();
    let view = link::View {
        tab: (tab != Tab::default()).then(|| tab.label().to_ascii_lowercase()),
        result: (resource > 0).then_some(resource),
        step,
        ..link::View::default()
    };
    let address = window().location().href().unwrap_or_default();
    format!("{}#{}", address.split('#').next().unwrap_or_default(), link::fragment(state.scenario(), &view))
}

fn paste(event: &Event, dispatch: &Callback<Action>) {
    let pasted = event.unchecked_ref::<ClipboardEvent>().clipboard_data().and_then(|data| data.get_data("text").ok());
    if let Some(text) = pasted.filter(|text| link::is_link(text)) {
        event.prevent_default();
        event.stop_propagation();
        open(&text, dispatch);
    }
}

fn open(text: &str, dispatch: &Callback<Action>) {
    let link = match link::parse(text) {
        Ok(link) => link,
        Err(reason) => return dispatch.emit(Action::Notify(reason)),
    };
    let tab =
        Tab::ALL.into_iter().find(|tab| link.view.tab.as_ref().is_some_and(|it| it.eq_ignore_ascii_case(tab.label())));
    let view = View { tab: tab.unwrap_or_default(), resource: link.view.result.unwrap_or(0), step: link.view.step };
    match link.content {
        Content::Scenario(scenario) => dispatch.emit(Action::Open(Rc::from(scenario), view)),
        Content::Example(name) => examples::open(&name, view, dispatch),
        Content::Empty => examples::open(examples::FIRST, view, dispatch),
        Content::Playground(_) => {
            dispatch.emit(Action::Notify("Kyverno Playground links are not read yet.".to_owned()))
        }
    }
}
