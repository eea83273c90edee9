//! The bar that says what was just done, and undoes it.

use yew::prelude::*;

use crate::{
    state::{Action, StoreProps},
    ui,
};

#[component]
pub fn Bar(StoreProps { store }: &StoreProps) -> Html {
    // The button of a fix is gone once it is made, so the keyboard goes on from here.
    use_effect_with(store.notices.iter().filter(|notice| notice.undo.is_some()).count(), |undoable| {
        if *undoable > 0 {
            ui::catch_focus("notice");
        }
    });
    let onkeydown = ui::listener(&store.dispatch, |event: KeyboardEvent| match event.key().as_str() {
        "z" if event.ctrl_key() || event.meta_key() => {
            event.prevent_default();
            Some(Action::Undo)
        }
        "Escape" => Some(Action::Dismiss),
        _ => None,
    });
    let onanimationend = store.dispatch.reform(|_| Action::Dismiss);
    html! {
        <div id="notice" class="notice" role="status" tabindex="-1" {onkeydown} {onanimationend}>
            if let Some(notice) = store.notices.last() {
                { ui::element("p", if notice.is_brief { "brief" } else { "" }, ui::sentence(&notice.text)) }
                if notice.undo.is_some() {
                    { ui::button("button", "Undo", store.on_click(Action::Undo)) }
                }
                { ui::icon_button("close", "Dismiss", store.on_click(Action::Dismiss)) }
            }
        </div>
    }
}
