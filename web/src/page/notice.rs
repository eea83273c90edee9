//! The bar that says what was just done, and undoes it.

use yew::prelude::*;

use crate::{
    state::{Action, Direction, StoreProps},
    ui,
};

#[component]
pub fn Bar(StoreProps { store }: &StoreProps) -> Html {
    // A fix's button disappears once the fix is applied, so the notice takes over the keyboard focus.
    use_effect_with(store.last_step.clone(), |last_step| {
        if last_step.is_some() {
            ui::catch_focus("notice");
        }
    });
    let onkeydown =
        ui::listener(&store.dispatch, |event: KeyboardEvent| (event.key() == "Escape").then_some(Action::Dismiss));
    let onanimationend = store.dispatch.reform(|_| Action::Dismiss);
    let travel = |direction, label| {
        store.history.has(direction).then(|| ui::button("button", label, store.on_click(Action::Travel(direction))))
    };
    let dismiss = ui::icon_button("close", "Dismiss", store.on_click(Action::Dismiss));
    html! {
        <div id="notice" class="notice" role="status" tabindex="-1" {onkeydown} {onanimationend}>
            if let Some(notice) = &store.notice {
                { ui::element("p", if notice.is_brief { "brief" } else { "" }, ui::sentence(&notice.text)) }
                { dismiss }
            } else if let Some(text) = &store.last_step {
                { ui::element("p", "", ui::sentence(text)) }
                { travel(Direction::Undo, "Undo").unwrap_or_default() }
                { travel(Direction::Redo, "Redo").unwrap_or_default() }
                { dismiss }
            }
        </div>
    }
}
