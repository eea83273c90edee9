//! The drafts that this browser keeps.

use std::{cell::Cell, rc::Rc};

use mutalab_engine::{Scenario, link};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{address, secret, state::State};

#[wasm_bindgen(raw_module = "mutalab/work")]
extern "C" {
    #[wasm_bindgen(js_name = noteOpened)]
    fn note_fragment(fragment: &str);
    #[wasm_bindgen(js_name = saveWork)]
    fn save_fragment(fragment: &str, label: &str, holds_secret: bool);
    #[wasm_bindgen(js_name = listWork)]
    fn list_work() -> Vec<String>;
    /// The fragment that this tab showed, if it has just been reloaded.
    #[wasm_bindgen(js_name = workBeforeReload)]
    pub fn before_reload() -> Option<String>;
    #[wasm_bindgen(js_name = forgetWork)]
    pub fn forget();
}

pub struct Draft {
    pub fragment: String,
    pub label: String,
    pub saved: String,
}

/// The newest first.
pub fn drafts() -> Vec<Draft> {
    let draft = |[fragment, label, saved]: [String; 3]| Draft { fragment, label, saved };
    list_work().as_chunks().0.iter().cloned().map(draft).collect()
}

/// What was just opened is no draft until it is edited.
pub fn note_opened(state: &State) {
    note_fragment(&fragment(state));
}

/// The state that is still to be saved, if there is one.
#[derive(Default)]
pub struct Unsaved(Cell<Option<Rc<State>>>);

impl Unsaved {
    pub fn set(&self, state: &Rc<State>) {
        self.0.set(Some(state.clone()));
    }

    pub fn save(&self) {
        if let Some(state) = self.0.take() {
            save_fragment(&fragment(&state), label(state.scenario()), secret::is_held_by(state.scenario()));
        }
    }
}

fn fragment(state: &State) -> String {
    link::fragment(state.scenario(), &address::link_view(state))
}

/// The title, or else the first name in the texts.
pub fn label(scenario: &Scenario) -> &str {
    let lines = scenario.policies.lines().chain(scenario.resources.lines());
    let names = lines.filter_map(|line| line.trim().strip_prefix("name:"));
    [scenario.title.as_str()].into_iter().chain(names).map(str::trim).find(|it| !it.is_empty()).unwrap_or("Untitled")
}
