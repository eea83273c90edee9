//! Small parts that the whole page uses.

mod tabs;

use mutalab_engine::report::Input;
pub use tabs::{TabItem, tab_panel, tabs};
use wasm_bindgen::{JsValue, prelude::wasm_bindgen};
use web_sys::HtmlInputElement;
use yew::{platform::spawn_local, prelude::*};

use crate::state::Action;

/// Code of up to this many bytes fits the narrowest pane, so it is kept on one line.
const UNBROKEN_CODE: usize = 20;

#[wasm_bindgen(raw_module = "mutalab/dom")]
extern "C" {
    #[wasm_bindgen(js_name = copyText, catch)]
    async fn copy_text(text: &str) -> Result<JsValue, JsValue>;
    pub fn download(name: &str, text: &str);
    pub fn focus(id: &str);
    /// Takes the focus if the element that had it is gone.
    #[wasm_bindgen(js_name = catchFocus)]
    pub fn catch_focus(id: &str);
    /// Scrolls a list of equal rows just enough to show this one, which need not be drawn yet.
    #[wasm_bindgen(js_name = scrollToRow)]
    pub fn scroll_to_row(list: &str, row: usize, rows: usize);
    /// Scrolls a list just enough to show its selected item.
    #[wasm_bindgen(js_name = scrollToSelected)]
    pub fn scroll_to_selected(list: &str);
}

/// Copies the text, and then says `done`, or that it could not.
pub fn copy(text: String, done: String, dispatch: &Callback<Action>) {
    let dispatch = dispatch.clone();
    spawn_local(async move {
        dispatch.emit(match copy_text(&text).await {
            Ok(_) => Action::Confirm(done),
            Err(_) => Action::Notify("The browser did not allow copying.".to_owned()),
        });
    });
}

pub fn typed(event: &InputEvent) -> String {
    event.target_unchecked_into::<HtmlInputElement>().value()
}

/// Whether a field was changed by a key, and not by a paste or the like.
pub fn is_key(event: &InputEvent) -> bool {
    let kind = event.input_type();
    kind.ends_with("Text") || kind.starts_with("deleteContent")
}

/// An element with a class around some content.
pub fn element(tag: &'static str, class: &'static str, content: impl Into<Html>) -> Html {
    fn build(tag: &'static str, class: &'static str, content: Html) -> Html {
        html! { <@{tag} {class}>{ content }</@> }
    }
    build(tag, class, content.into())
}

/// A message in which backticks mark code.
pub fn prose(text: &str) -> Html {
    let code = |part: &str| element("code", if part.len() <= UNBROKEN_CODE { "unbroken" } else { "" }, part);
    let part = |(index, part): (usize, &str)| if index % 2 == 1 { code(part) } else { part.into() };
    text.split('`').enumerate().map(part).collect()
}

/// A message that stands alone, and so begins with a capital.
pub fn sentence(text: &str) -> Html {
    let mut rest = text.chars();
    prose(&rest.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(rest).collect::<String>())
}

/// Counts a noun, as in "1 error" and "2 errors".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Each icon has its own shape and a label, so that no meaning rests on colour.
pub fn icon(name: &'static str, label: &'static str) -> Html {
    html! { <span class="icon" data-icon={name} role="img" aria-label={label} title={label} /> }
}

/// A warning in the top bar.
pub fn caution_tag(label: &'static str, explanation: &'static str) -> Html {
    html! { <span class="tag caution" title={explanation}>{ icon("caution", explanation) }<span>{ label }</span></span> }
}

pub fn button(class: &'static str, label: &str, onclick: Callback<MouseEvent>) -> Html {
    html! { <button {class} {onclick}>{ prose(label) }</button> }
}

pub fn icon_button(name: &'static str, label: &'static str, onclick: Callback<MouseEvent>) -> Html {
    html! { <button class="button quiet icon-button" {onclick}>{ icon(name, label) }</button> }
}

/// The item of a list that a key leads to. `keys` go back and forth.
pub fn item_for_key(event: &KeyboardEvent, keys: [&str; 2], current: Option<usize>, count: usize) -> Option<usize> {
    let (key, last) = (event.key(), count.checked_sub(1)?);
    let item = match key.as_str() {
        "Home" => 0,
        "End" => last,
        key if key == keys[0] => current.unwrap_or(0).saturating_sub(1),
        key if key == keys[1] => current.map_or(0, |current| last.min(current + 1)),
        _ => return None,
    };
    event.prevent_default();
    Some(item)
}

pub fn input_label(input: Input) -> &'static str {
    match input {
        Input::Policies => "Policy",
        Input::Compare => "Compare",
        Input::Resources => "Resource",
        Input::OldObject => "Old object",
        Input::Cluster => "Cluster",
        Input::Request => "Request",
        Input::Mocks => "Mocks",
        Input::Setup => "Setup",
    }
}

/// A listener that passes on only the events that mean something.
pub fn listener<E, T: 'static>(target: &Callback<T>, meaning: impl Fn(E) -> Option<T> + 'static) -> Callback<E> {
    let target = target.clone();
    Callback::from(move |event| meaning(event).into_iter().for_each(|message| target.emit(message)))
}
