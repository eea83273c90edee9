//! The examples menu.

use std::rc::Rc;

use mutalab_engine::{Scenario, scenario::Section};
use serde::Deserialize;
use wasm_bindgen::{JsValue, prelude::wasm_bindgen};
use yew::{platform::spawn_local, prelude::*};

use crate::{
    state::{Action, StoreProps, View},
    ui,
};

pub const FIRST: &str = "first-mutation";

#[wasm_bindgen(raw_module = "mutalab/browser")]
extern "C" {
    #[wasm_bindgen(js_name = fetchExample, catch)]
    async fn fetch_example(name: &str) -> Result<JsValue, JsValue>;
}

#[derive(Deserialize)]
struct Entry {
    name: String,
    title: String,
    dialects: Vec<String>,
}

async fn fetch(name: &str) -> String {
    fetch_example(name).await.ok().and_then(|text| text.as_string()).unwrap_or_default()
}

pub fn open(name: &str, view: View, dispatch: &Callback<Action>) {
    let (name, dispatch) = (name.to_owned(), dispatch.clone());
    spawn_local(async move {
        dispatch.emit(match serde_json::from_str(&fetch(&name).await) {
            Ok(scenario) => Action::Open(Rc::new(scenario), view),
            Err(_) => Action::Notify(format!("The example `{name}` could not be loaded.")),
        });
    });
}

/// New work sees what a cluster's policies see.
fn blank() -> Scenario {
    Scenario { request: Section::Text("defaults: true\nplugins: true\n".to_owned()), ..Scenario::default() }
}

#[component]
pub fn Examples(StoreProps { store }: &StoreProps) -> Html {
    let entries = use_state(Vec::<Entry>::new);
    let setter = entries.setter();
    let load = move |_| {
        let setter = setter.clone();
        spawn_local(async move { setter.set(serde_json::from_str(&fetch("index").await).unwrap_or_default()) });
    };
    let item = |entry: &Entry| {
        let (name, dispatch) = (entry.name.clone(), store.dispatch.clone());
        html! {
            <button popovertarget="examples" onclick={move |_| open(&name, View::default(), &dispatch)}>
                <span>{ ui::prose(&entry.title) }</span>
                <small>{ entry.dialects.join(", ") }</small>
            </button>
        }
    };
    html! {
        <>
            <button class="button menu-button" popovertarget="examples" onclick={load}>{ "Examples" }</button>
            <div id="examples" class="examples" popover="auto">
                <button popovertarget="examples" onclick={store.on_click(Action::Open(Rc::new(blank()), View::default()))}>
                    { "Start empty" }
                </button>
                { for entries.iter().map(item) }
            </div>
        </>
    }
}
