//! The top bar's controls.

use mutalab_engine::scenario::Operation;
use mutalab_web::Setting;
use wasm_bindgen::prelude::wasm_bindgen;
use yew::prelude::*;

use crate::{
    state::{Action, Store},
    ui,
};

#[wasm_bindgen(raw_module = "mutalab/theme")]
extern "C" {
    #[wasm_bindgen(js_name = toggleTheme)]
    fn toggle_theme();
}

/// The commonest fields of the request. The Request tab has them all.
pub fn request(store: &Store) -> Html {
    let controls = &store.controls;
    let operation = |operation: Operation| {
        let onchange = store.dispatch.reform(move |_| Action::Set(Setting::Operation(operation)));
        html! {
            <label>
                <input type="radio" name="operation" checked={operation == controls.operation} {onchange} />
                { operation.as_str() }
            </label>
        }
    };
    let switch = |label: &'static str, title: &'static str, checked: bool, setting: fn(bool) -> Setting| {
        let onchange = store.dispatch.reform(move |_| Action::Set(setting(!checked)));
        html! { <label class="switch" {title}><input type="checkbox" {checked} {onchange} />{ label }</label> }
    };
    let oninput = store.dispatch.reform(|event| Action::Set(Setting::Username(ui::typed(&event))));
    html! {
        <div class="controls">
            <div class="segments" role="radiogroup" aria-label="Operation">{ for Operation::ALL.map(operation) }</div>
            <label class="user" title="Groups and roles are in the Request tab">
                { "as" }
                <input aria-label="as user" placeholder="username" spellcheck="false" autocapitalize="off"
                    value={controls.username.clone()} {oninput} />
            </label>
            { switch(
                "API defaults",
                "Fill in the API server's defaults before admission and after each mutation",
                controls.defaults,
                Setting::Defaults,
            ) }
            { switch(
                "Plugins",
                "Add what a default cluster's admission plugins put on a Pod before any policy sees it",
                controls.plugins,
                Setting::Plugins,
            ) }
        </div>
    }
}

pub fn theme() -> Html {
    ui::icon_button("theme", "Switch between light and dark", Callback::from(|_| toggle_theme()))
}
