//! The address bar, and the links that hold the page's state.

use gloo::{
    events::{EventListener, EventListenerOptions, EventListenerPhase},
    utils::{history, window},
};
use mutalab_engine::{Kubernetes, Scenario, link, scenario::Section};
use wasm_bindgen::{JsCast, JsValue, prelude::wasm_bindgen};
use web_sys::{ClipboardEvent, Event, HashChangeEvent};
use yew::Callback;

use crate::state::{State, Tab, View};

#[wasm_bindgen(raw_module = "mutalab/dom")]
extern "C" {
    /// Whether the cursor stands where an address would be meant as text.
    #[wasm_bindgen(js_name = wantsText)]
    fn wants_text() -> bool;
}

pub fn fragment() -> String {
    window().location().hash().unwrap_or_default()
}

pub fn on_change(follow: Callback<String>) -> EventListener {
    // By the time of the event, a pending update may have overwritten the address.
    EventListener::new(&window(), "hashchange", move |event| {
        let address = event.unchecked_ref::<HashChangeEvent>().new_url();
        follow.emit(address.split_once('#').map_or("", |(_, fragment)| fragment).to_owned());
    })
}

/// Takes each link that is pasted into the page, before an editor can.
pub fn on_paste(visit: Callback<String>) -> EventListener {
    let options = EventListenerOptions { phase: EventListenerPhase::Capture, passive: false };
    EventListener::new_with_options(&window(), "paste", options, move |event: &Event| {
        let data = event.unchecked_ref::<ClipboardEvent>().clipboard_data();
        let text = data.and_then(|data| data.get_data("text").ok());
        if let Some(text) = text.filter(|text| link::is_link(text) && !wants_text()) {
            event.prevent_default();
            event.stop_propagation();
            visit.emit(text);
        }
    })
}

/// Begins an entry in the history, so that Back leads to what was open before.
pub fn push() {
    // If the browser refuses, only the history entry is lost.
    let _ = history().push_state_with_url(&JsValue::NULL, "", Some(&base()));
}

/// Browsers store addresses and send them to the user's other devices, so a Secret's data stays out.
pub fn update(state: &State) {
    // The address holds the user's own work, which follows the newest version until they choose one.
    let own = |shared| Scenario { setup: state.scenario().setup.clone(), ..shared };
    if let Some(link) = shared(state, false).map(|shared| link_holding(&own(shared), state, false)) {
        // If the browser refuses, the older link stays in place.
        let _ = history().replace_state_with_url(&JsValue::NULL, "", Some(&link));
    }
}

/// Makes a link without any Secret's data. Returns `None` until the worker has looked for Secrets.
pub fn link_to(state: &State, embed: bool) -> Option<String> {
    Some(link_holding(&shared(state, false)?, state, embed))
}

pub fn link_holding(scenario: &Scenario, state: &State, embed: bool) -> String {
    format!("{}#{}", base(), link::fragment(scenario, &link::View { embed, ..link_view(state) }))
}

/// The Scenario to give to others. Its time and version are pinned, so that it gives the present result at any later time.
pub fn shared(state: &State, with_secrets: bool) -> Option<Scenario> {
    let mut scenario = if with_secrets { Scenario::clone(state.scenario()) } else { state.without_secrets()? };
    if let Some(pinned) = state.answer().and_then(|answer| answer.pinned.as_ref()) {
        scenario.mocks = Section::Text(if with_secrets { &pinned.whole } else { &pinned.without_secrets }.clone());
    }
    match (state.answer(), &mut scenario.setup) {
        (Some(answer), setup) => *setup = answer.pinned_setup.clone(),
        (None, Section::Fields(setup)) if setup.kubernetes.is_empty() => {
            setup.kubernetes = Kubernetes::NEWEST.to_string()
        }
        (None, _) => {}
    }
    Some(scenario)
}

pub fn link_view(state: &State) -> link::View {
    let View { tab, resource, step } = state.view();
    link::View {
        tab: (tab != Tab::default()).then(|| tab.label().to_ascii_lowercase()),
        result: (resource > 0).then_some(resource),
        step,
        ..link::View::default()
    }
}

pub fn page_view(view: &link::View) -> View {
    let is_named = |tab: &Tab| view.tab.as_ref().is_some_and(|name| name.eq_ignore_ascii_case(tab.label()));
    let tab = Tab::ALL.into_iter().find(is_named);
    View { tab: tab.unwrap_or_default(), resource: view.result.unwrap_or(0), step: view.step }
}

fn base() -> String {
    window().location().href().unwrap_or_default().split('#').next().unwrap_or_default().to_owned()
}
