//! The top bar's controls.

use mutalab_engine::{
    Releases,
    report::Input,
    scenario::{Operation, ServerChanges},
};
use mutalab_web::{Controls, Setting};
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

/// The commonest fields of the request and of the setup. Their tabs have them all.
pub fn request(store: &Store) -> Html {
    let controls = &store.controls;
    let operation = |operation: Operation| {
        let onchange = store.dispatch.reform(move |_| Action::Set(Setting::Operation(operation), false));
        html! {
            <label>
                <input type="radio" name="operation" checked={operation == controls.operation} {onchange} />
                { operation.as_str() }
            </label>
        }
    };
    let oninput = store.dispatch.reform(|event| Action::Set(Setting::Username(ui::typed(&event)), ui::is_key(&event)));
    // The bar writes into the Request's text, which it cannot do safely while that text has an error.
    let mut errors = store.screen.iter().flat_map(|screen| screen.errors());
    let disabled = errors.any(|error| error.place.is_some_and(|place| place.input == Input::Request));
    html! {
        <fieldset class="controls" {disabled} title={disabled.then_some("Mend the error in the Request tab first")}>
            <div class="segments" role="radiogroup" aria-label="Operation">{ for Operation::ALL.map(operation) }</div>
            <label class="user" title="Groups and roles are in the Request tab">
                { "as" }
                <input aria-label="as user" placeholder="username" spellcheck="false" autocapitalize="off" data-scenario=""
                    value={controls.username.clone()} {oninput} />
            </label>
            { version(store) }
            { server_changes(store) }
        </fieldset>
    }
}

/// The releases, newest first. A patch that the Setup tab names is listed before them.
fn version(store: &Store) -> Html {
    let chosen = &store.controls.kubernetes;
    let mut versions: Vec<String> = Releases::ALL.iter().rev().map(|release| release.to_string()).collect();
    if !versions.contains(chosen) {
        versions.insert(0, chosen.clone());
    }
    let option = |version: String| {
        // An option that the user has touched ignores `selected`, so the key has each choice draw new ones.
        let (key, selected) = (format!("{version} {chosen}"), version == *chosen);
        let label = format!("Kubernetes {version}");
        html! { <option {key} value={version} {selected}>{ label }</option> }
    };
    let oninput = store.dispatch.reform(|event| Action::Set(Setting::Kubernetes(ui::typed(&event)), false));
    html! {
        <select class="version" aria-label="Kubernetes version" {oninput}>{ for versions.into_iter().map(option) }</select>
    }
}

/// The switch that shows or hides the server's changes. If they are not simulated at all, a button to that setting
/// takes its place.
fn server_changes(store: &Store) -> Html {
    let Controls { defaults, plugins, engine_only, .. } = store.controls;
    let (label, input) = match (engine_only, defaults.are_made(), plugins.are_made()) {
        (true, ..) => ("Engine only", Input::Setup),
        (false, false, false) => ("Defaults and plugins off", Input::Request),
        (false, false, true) => ("Defaults off", Input::Request),
        (false, true, false) => ("Plugins off", Input::Request),
        (false, true, true) => {
            let checked = [defaults, plugins] == [ServerChanges::Shown; 2];
            let onchange = store.dispatch.reform(move |_| Action::Set(Setting::ShowServerChanges(!checked), false));
            // The `indeterminate` property takes any text but the empty one as true.
            let mixed = if defaults == plugins { "" } else { "mixed" };
            return html! {
                <label class="switch" title="Policies always see the API server's defaults, and what its plugins add. This shows them in the result too">
                    <input type="checkbox" {checked} ~indeterminate={mixed} {onchange} />{ "Show server changes" }
                </label>
            };
        }
    };
    let title = format!("No cluster runs like this. It is set in the {} tab", ui::input_label(input));
    html! { <button class="tag caution" {title} onclick={store.on_click(Action::ShowInput(input))}>{ label }</button> }
}

pub fn theme() -> Html {
    ui::icon_button("theme", "Switch between light and dark", Callback::from(|_| toggle_theme()))
}
