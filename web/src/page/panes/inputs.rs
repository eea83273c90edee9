//! A pane of editors, with a tab for each input.

use mutalab_engine::{report::Input, scenario::Operation};
use yew::prelude::*;

use super::editor::Editor;
use crate::{
    state::{Action, Store},
    ui::{self, TabItem},
};

pub fn pane(store: &Store, name: &'static str, inputs: &[Input]) -> Html {
    let tab = |&input: &Input| TabItem {
        label: ui::input_label(input),
        badge: badge(store, input),
        is_selected: store.shows(input),
        select: store.dispatch.reform(move |()| Action::ShowInput(input)),
    };
    let tabs = inputs.iter().filter(|input| is_offered(store, **input)).map(tab).collect();
    let editors = inputs.iter().map(|&input| html! { <Editor store={store.clone()} {input} /> }).collect();
    let shown = inputs.iter().find(|input| store.shows(**input)).map_or(name, |input| ui::input_label(*input));
    let dialects = store.drawn.as_ref().filter(|_| inputs.contains(&Input::Policies)).map(|drawn| &drawn.dialects);
    html! {
        <section class="pane" role="region" aria-label={name}>
            <div class="pane-bar">
                { ui::tabs(name, tabs) }
                if let Some(dialects) = dialects.filter(|_| store.shows(Input::Policies)) {
                    { ui::element("span", "dialects", dialects.join(" · ")) }
                }
            </div>
            { ui::tab_panel(name, shown, false, editors) }
        </section>
    }
}

/// The old object only counts in an update.
fn is_offered(store: &Store, input: Input) -> bool {
    input != Input::OldObject
        || store.controls.operation == Operation::Update
        || store.shows(input)
        || !store.text(input).is_empty()
}

/// Shows what a closed tab holds: an error, a number of objects, or just something.
fn badge(store: &Store, input: Input) -> Html {
    let Some(screen) = &store.screen else { return Html::default() };
    if screen.errors().any(|error| error.place.is_some_and(|place| place.input == input)) {
        return ui::icon("failure", "has an error");
    }
    match input {
        Input::Resources if screen.rows.len() > 1 => ui::element("span", "count", screen.rows.len()),
        Input::Cluster if screen.cluster_objects > 0 => ui::element("span", "count", screen.cluster_objects),
        Input::Compare | Input::OldObject | Input::Mocks | Input::Setup if !store.text(input).trim().is_empty() => {
            ui::icon("dot", "in use")
        }
        _ => Html::default(),
    }
}
