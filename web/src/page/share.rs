//! The Share button.

use yew::prelude::*;

use crate::{address, state::Store, ui};

pub fn button(store: &Store) -> Html {
    let store = store.clone();
    let copy = move |_| ui::copy(address::link_to(&store), "Link copied.", &store.dispatch);
    html! { <button class="button primary" onclick={copy}>{ "Share" }</button> }
}
