//! The gallery.

use std::rc::Rc;

use mutalab_engine::{Scenario, link};
use serde::Deserialize;
use wasm_bindgen::{JsValue, prelude::wasm_bindgen};
use yew::{platform::spawn_local, prelude::*};

use crate::{error::Error, ui};

pub const FIRST: &str = "first-policy";

#[wasm_bindgen(raw_module = "mutalab/browser")]
extern "C" {
    #[wasm_bindgen(js_name = fetchExample, catch)]
    async fn fetch_example(name: &str) -> Result<JsValue, JsValue>;
}

#[derive(Deserialize)]
struct Entry {
    name: String,
    /// The heading of its group. The index keeps each group together.
    task: String,
    title: String,
    description: String,
    dialects: Vec<String>,
    findings: Vec<String>,
    /// The kinds of its policies, which are searched and not shown.
    kinds: String,
}

impl Entry {
    fn has_words(&self, search: &str) -> bool {
        let texts =
            [&self.name, &self.task, &self.title, &self.description, &self.kinds].into_iter().chain(self.tags());
        let text = texts.fold(String::new(), |all, text| all + " " + text).to_ascii_lowercase();
        search.to_ascii_lowercase().split_whitespace().all(|word| text.contains(word))
    }

    fn tags(&self) -> impl Iterator<Item = &String> {
        self.dialects.iter().chain(&self.findings)
    }
}

async fn fetch(name: &str) -> String {
    fetch_example(name).await.ok().and_then(|text| text.as_string()).unwrap_or_default()
}

pub async fn load(name: &str) -> Result<Rc<Scenario>, Error> {
    let scenario = serde_json::from_slice(fetch(name).await.as_bytes());
    scenario.map(Rc::new).map_err(|_| Error::MissingExample { name: name.to_owned() })
}

async fn index() -> Vec<Entry> {
    serde_json::from_slice(fetch("index").await.as_bytes()).unwrap_or_default()
}

/// The title and the description of each example.
pub async fn headings() -> Vec<String> {
    index().await.into_iter().flat_map(|entry| [entry.title, entry.description]).collect()
}

fn link_to_blank() -> String {
    link::fragment(&Scenario::default(), &link::View::default())
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub visit: Callback<String>,
}

#[component]
pub fn Examples(Props { visit }: &Props) -> Html {
    // The entries are `None` until the gallery has been opened and its index has arrived.
    let entries = use_state(|| None::<Vec<Entry>>);
    let search = use_state(String::new);
    let (set_entries, set_search) = (entries.setter(), search.setter());
    let onclick = Callback::from(move |_| {
        let set_entries = set_entries.clone();
        spawn_local(async move { set_entries.set(Some(index().await)) });
    });
    let card = |entry: &Entry| {
        let link = link::example_fragment(&entry.name, &link::View::default());
        html! {
            <button class="menu-item" popovertarget="examples" onclick={visit.reform(move |_| link.clone())}>
                { ui::element("b", "", ui::prose(&entry.title)) }
                { ui::element("span", "detail", ui::prose(&entry.description)) }
                <span class="tags">{ for entry.tags().map(|tag| ui::element("span", "tag", tag.clone())) }</span>
            </button>
        }
    };
    let found: Vec<&Entry> = entries.iter().flatten().filter(|entry| entry.has_words(&search)).collect();
    let group = |entries: &[&Entry]| {
        let heading = ui::element("h2", "", entries.first()?.task.as_str());
        Some(html! { <section>{ heading }<div class="cards">{ for entries.iter().copied().map(card) }</div></section> })
    };
    let absence = match &*entries {
        None => "Loading…",
        Some(entries) if entries.is_empty() => "The examples could not be loaded.",
        Some(_) => "No example has those words.",
    };
    html! {
        <>
            <button class="button menu-button" popovertarget="examples" {onclick}>{ "Examples" }</button>
            <div id="examples" class="menu gallery" popover="auto">
                <div class="gallery-bar">
                    <input type="search" aria-label="Search the examples" placeholder="Kind or topic"
                        autofocus=true spellcheck="false" oninput={move |event| set_search.set(ui::typed(&event))} />
                    <button class="button" popovertarget="examples" onclick={visit.reform(|_| link_to_blank())}>
                        { "Start empty" }
                    </button>
                </div>
                if found.is_empty() {
                    { ui::element("p", "detail", absence) }
                }
                <div>{ for found.chunk_by(|one, next| one.task == next.task).filter_map(group) }</div>
            </div>
        </>
    }
}
