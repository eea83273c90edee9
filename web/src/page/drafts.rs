//! The drafts that this browser keeps.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use mutalab_engine::{
    Scenario,
    link::{self, Content},
};
use mutalab_web::Query;
use wasm_bindgen::prelude::wasm_bindgen;
use yew::{Callback, Html, platform::spawn_local};

use crate::{address, bridge, state::State, ui};

#[wasm_bindgen(raw_module = "mutalab/drafts")]
extern "C" {
    #[wasm_bindgen(js_name = noteShown)]
    fn note_fragment(fragment: &str);
    /// Keeps a draft in the tab and returns its key, unless the fragment is the one that was last shown.
    #[wasm_bindgen(js_name = holdDraft)]
    fn hold(fragment: &str, label: &str, work: u32) -> Option<String>;
    #[wasm_bindgen(js_name = makeLasting)]
    fn make_lasting(key: &str, fragment: &str, without_secrets: &str, label: &str);
    #[wasm_bindgen(js_name = keepingOf)]
    fn keeping_of(fragment: Option<String>) -> Option<String>;
    #[wasm_bindgen(js_name = listDrafts)]
    fn list_drafts() -> Vec<String>;
    #[wasm_bindgen(js_name = tabHoldsWork)]
    fn tab_holds_work() -> bool;
    /// The fragment that this tab showed, if it has just been reloaded.
    #[wasm_bindgen(js_name = shownBeforeReload)]
    pub fn before_reload() -> Option<String>;
    #[wasm_bindgen(js_name = forgetDrafts)]
    fn forget_drafts(key: Option<String>);
}

thread_local! {
    static UNSAVED: Cell<Option<Rc<State>>> = const { Cell::new(None) };
    /// The number of drafts in which the worker is looking for Secrets.
    static CHECKING: Cell<usize> = const { Cell::new(0) };
    static ON_CHANGE: RefCell<Callback<()>> = RefCell::default();
}

#[derive(Clone)]
pub struct Draft {
    pub key: String,
    pub fragment: String,
    pub label: String,
    pub saved: String,
    pub keeping: Keeping,
}

/// How long a draft lasts.
#[derive(Clone, Copy, PartialEq)]
pub enum Keeping {
    Lasting,
    /// The data of the draft's Secrets is lost with the tab, and the rest lasts.
    ButForSecrets,
    /// The browser's storage is full or denied.
    InTab,
}

impl Keeping {
    fn named(name: &str) -> Self {
        match name {
            "lasting" => Self::Lasting,
            "but for secrets" => Self::ButForSecrets,
            _ => Self::InTab,
        }
    }

    /// The top bar's warning of what closing the tab would lose.
    pub fn tag(self) -> Option<Html> {
        let (label, explanation) = match self {
            Self::Lasting => return None,
            Self::ButForSecrets => (
                "Secret not saved",
                "Links and drafts leave out a Secret's data, so it lasts only until this tab closes",
            ),
            Self::InTab => {
                ("Not saved", "The browser's storage is full or denied. Forget drafts in Open, or use Share")
            }
        };
        Some(ui::caution_tag(label, explanation))
    }

    pub fn of_earlier_work(self) -> &'static str {
        match self {
            Self::Lasting => "Your earlier work is kept in the Open menu.",
            Self::ButForSecrets => "Your earlier work is in the Open menu. Its Secret lasts until this tab closes.",
            Self::InTab => "Your earlier work could not be saved. It is in the Open menu until this tab closes.",
        }
    }
}

/// `on_change` is called when a draft's [`Keeping`] may have changed since the last [`save`].
pub fn watch(on_change: Callback<()>) {
    ON_CHANGE.set(on_change);
}

fn tell_of_change() {
    ON_CHANGE.with_borrow(Callback::clone).emit(());
}

/// The newest first.
pub fn list() -> Vec<Draft> {
    let draft = |[key, fragment, label, saved, keeping]: [String; 5]| Draft {
        key,
        fragment,
        label,
        saved,
        keeping: Keeping::named(&keeping),
    };
    list_drafts().as_chunks().0.iter().cloned().map(draft).collect()
}

pub fn holds(scenario: &Scenario) -> bool {
    keeping_of(Some(link::fragment(scenario, &link::View::default()))).is_some()
}

/// How the work that was last shown is kept. Returns `None` if it has no draft, or while the worker looks for Secrets.
pub fn keeping() -> Option<Keeping> {
    keeping_of(None).filter(|_| CHECKING.get() == 0).as_deref().map(Keeping::named)
}

/// Whether closing the tab would lose work.
pub fn would_be_lost() -> bool {
    save();
    tab_holds_work()
}

/// Unedited work gets no draft, but the tab notes it so that a reload brings it back.
pub fn note_shown(state: &State) {
    note_fragment(&link::fragment(state.scenario(), &address::link_view(state)));
}

/// Remembers the state, and leaves the cost of compressing and storing it to [`save`].
pub fn save_later(state: &Rc<State>) {
    UNSAVED.set(Some(state.clone()));
}

pub fn save() {
    let Some(state) = UNSAVED.take() else { return };
    if !state.work.is_own {
        return note_shown(&state);
    }
    let fragment = link::fragment(state.scenario(), &address::link_view(&state));
    if let Some(key) = hold(&fragment, label(state.scenario()), state.work.number) {
        settle(key, fragment, state.scenario().clone(), state.without_secrets());
    }
}

/// Moves a draft from the tab to the browser's storage, all but the data of its Secrets.
fn settle(key: String, fragment: String, scenario: Rc<Scenario>, without_secrets: Option<Scenario>) {
    let query = Query::WithoutSecrets(scenario.clone());
    let store = move |public: &Scenario| {
        let emptied = (*public != *scenario).then(|| link::fragment(public, &link::View::default()));
        make_lasting(&key, &fragment, emptied.as_ref().unwrap_or(&fragment), label(public));
    };
    if let Some(public) = without_secrets {
        return store(&public);
    }
    CHECKING.set(CHECKING.get() + 1);
    spawn_local(async move {
        // Without an answer the draft stays in the tab, and the page says so.
        if let Ok(made) = bridge::make(query).await {
            store(&made.scenario);
        }
        CHECKING.set(CHECKING.get() - 1);
        tell_of_change();
    });
}

/// Tries again to save the drafts that only the tab has.
pub fn retry() {
    for Draft { key, fragment, .. } in list().into_iter().filter(|draft| draft.keeping == Keeping::InTab) {
        if let Ok(Content::Scenario(scenario)) = link::parse(&fragment).map(|link| link.content) {
            settle(key, fragment, scenario.into(), None);
        }
    }
}

/// Forgets the draft of this key, or all of them, which may make room for others.
pub fn forget(key: Option<String>) {
    forget_drafts(key);
    retry();
    tell_of_change();
}

/// The title, or else the first name in the texts.
pub fn label(scenario: &Scenario) -> &str {
    let lines = scenario.policies.lines().chain(scenario.resources.lines());
    let names = lines.filter_map(|line| line.trim().strip_prefix("name:"));
    [scenario.title.as_str()].into_iter().chain(names).map(str::trim).find(|it| !it.is_empty()).unwrap_or("Untitled")
}
