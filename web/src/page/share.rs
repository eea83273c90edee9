//! Share: the link, an embed snippet, a bug report and a case file.

use std::rc::Rc;

use mutalab_engine::Scenario;
use mutalab_web::Query;
use web_sys::HtmlInputElement;
use yew::{platform::spawn_local, prelude::*};

use crate::{
    address, bridge, bug_report,
    open_menu::item,
    secret,
    state::{Action, Store, StoreProps},
    ui, work,
};

/// The shortest limit of the common chat tools, for a whole message.
const CHAT_CHARACTERS: usize = 2000;

#[component]
pub fn Share(StoreProps { store }: &StoreProps) -> Html {
    // Measured when the menu opens, since it takes compressing the Scenario.
    let length = use_state(|| 0);
    let holds_secret = secret::is_held_by(store.scenario());
    let on_click = |act: fn(&Store)| {
        let store = store.clone();
        Callback::from(move |_| act(&store))
    };
    let (set_length, shared) = (length.setter(), store.clone());
    let onclick = move |_| {
        let link = address::link_to(&shared, false);
        set_length.set(link.len());
        if !holds_secret {
            ui::copy(link, "Link copied.", &shared.dispatch);
        }
    };
    let too_long = format!(
        "The link has {} characters, and chat tools may cut it after {CHAT_CHARACTERS}. Send a case file instead.",
        *length
    );
    html! {
        <>
            { secret_tag(store, "The address is not updated while a Secret is here") }
            <button class="button primary menu-button" popovertarget="share" {onclick}>{ "Share" }</button>
            <div id="share" class="menu" popover="auto">
                if holds_secret {
                    { warning("There is a Secret here. Whoever gets any of these can read it. Nothing has been copied yet.") }
                }
                if *length > CHAT_CHARACTERS {
                    { warning(&too_long) }
                }
                { item("share", "Copy link", "It holds everything, and reaches no server.", on_click(copy_link)) }
                { item("share", "Copy embed snippet", "An editable example for a web page.", on_click(copy_snippet)) }
                { item("share", "Copy bug report", "The inputs, the result and the link, in Markdown.", on_click(copy_report)) }
                { item("share", "Save as test", "A case file that `mutalab test` checks.", on_click(save_test)) }
                <div class="menu-fields">
                    { field(store, "Title", &store.scenario().title, |scenario| &mut scenario.title) }
                    { field(store, "Description", &store.scenario().description, |scenario| &mut scenario.description) }
                </div>
            </div>
        </>
    }
}

pub fn secret_tag(store: &Store, consequence: &'static str) -> Html {
    if !secret::is_held_by(store.scenario()) {
        return Html::default();
    }
    html! { <span class="tag secret" title={consequence}>{ ui::icon("caution", consequence) }<span>{ "Secret" }</span></span> }
}

fn warning(text: &str) -> Html {
    html! { <p class="menu-warning" role="alert">{ ui::icon("caution", "warning") }{ text }</p> }
}

fn field(store: &Store, label: &'static str, value: &str, place: fn(&mut Scenario) -> &mut String) -> Html {
    let scenario = store.scenario().clone();
    let onchange = store.dispatch.reform(move |event: Event| {
        let mut scenario = Scenario::clone(&scenario);
        *place(&mut scenario) = event.target_unchecked_into::<HtmlInputElement>().value();
        Action::Replace(Rc::new(scenario), format!("{label} changed."))
    });
    // As an attribute, so that a redraw leaves what is being typed alone.
    html! { <label>{ label }<input key={value} ~defaultValue={value.to_owned()} {onchange} /></label> }
}

fn copy_link(store: &Store) {
    ui::copy(address::link_to(store, false), "Link copied.", &store.dispatch);
}

fn copy_snippet(store: &Store) {
    let escape = |text: &str| text.replace('&', "&amp;").replace('"', "&quot;").replace('<', "&lt;");
    let (link, title) = (escape(&address::link_to(store, true)), escape(work::label(store.scenario())));
    let snippet = format!(
        r#"<iframe src="{link}" title="Mutalab: {title}" loading="lazy" allow="clipboard-write" style="width:100%;height:560px;border:0"></iframe>"#
    );
    ui::copy(snippet, "Embed snippet copied.", &store.dispatch);
}

fn copy_report(store: &Store) {
    ui::copy(bug_report::markdown(store), "Bug report copied.", &store.dispatch);
}

fn save_test(store: &Store) {
    let words = work::label(store.scenario()).split(|c: char| !c.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
    let name = words.take(8).collect::<Vec<_>>().join("-").to_ascii_lowercase();
    let name = format!("{}.yaml", if name.is_empty() { "case" } else { &name });
    let (query, dispatch) =
        (Query::Case(address::pinned(store).clone(), store.view().resource), store.dispatch.clone());
    spawn_local(async move {
        dispatch.emit(Action::Notify(match bridge::make(query).await {
            Ok(case) => {
                ui::download(&name, &case.text);
                format!("Saved. Check it with `mutalab test {name}`.")
            }
            Err(reason) => format!("Not saved: {reason}."),
        }));
    });
}
