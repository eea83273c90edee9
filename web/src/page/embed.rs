//! The compact view for documentation pages.

use wasm_bindgen::prelude::wasm_bindgen;
use yew::prelude::*;

use crate::{address, share, state::Store, ui};

#[wasm_bindgen(raw_module = "mutalab/embed/frame")]
extern "C" {
    #[wasm_bindgen(js_name = setTheme)]
    pub fn set_theme(theme: &str);
    /// Tells the page around the frame that there is a result to show.
    #[wasm_bindgen(js_name = greetHost)]
    pub fn greet_host();
}

/// `reopen` is given once there are edits to discard.
pub fn bar(store: &Store, reopen: Option<&Callback<String>>) -> Html {
    let title = Some(store.scenario().title.as_str()).filter(|title| !title.is_empty()).unwrap_or("Mutalab");
    html! {
        <header class="top-bar">
            <h1>{ ui::prose(title) }</h1>
            { ui::element("span", "tag", store.controls.operation.as_str()) }
            { share::secret_tag(store) }
            if let Some(reopen) = reopen {
                { ui::button("button quiet", "Reset", reopen.reform(|_| address::fragment())) }
            }
            <a class="link" href={address::link_to(store, false)} target="_blank" rel="noopener">{ "Open in playground" }</a>
        </header>
    }
}
