//! The bar that says what was just done, and undoes it.

use yew::prelude::*;

use crate::{
    state::{Action, Store},
    ui,
};

pub fn bar(store: &Store) -> Html {
    html! {
        <div class="notice" role="status">
            if let Some(notice) = store.notices.last() {
                <p>{ ui::prose(&notice.text) }</p>
                if notice.undo.is_some() {
                    { ui::button("button", "Undo", store.on_click(Action::Undo)) }
                }
                { ui::icon_button("close", "Dismiss", store.on_click(Action::Dismiss)) }
            }
        </div>
    }
}
