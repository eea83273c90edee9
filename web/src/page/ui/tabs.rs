//! A row of tabs, and the panel that it controls.

use yew::prelude::*;

use super::{focus, item_for_key};

pub struct TabItem {
    pub label: &'static str,
    /// A count or a mark after the label.
    pub badge: Html,
    pub is_selected: bool,
    pub select: Callback<()>,
}

/// `name` labels the row, and ties it to its [`tab_panel`].
pub fn tabs(name: &'static str, items: Vec<TabItem>) -> Html {
    let current = items.iter().position(|item| item.is_selected);
    let selects: Vec<Callback<()>> = items.iter().map(|item| item.select.clone()).collect();
    let onkeydown = move |event: KeyboardEvent| {
        let index = item_for_key(&event, ["ArrowLeft", "ArrowRight"], current, selects.len());
        if let Some((index, select)) = index.and_then(|index| Some((index, selects.get(index)?))) {
            select.emit(());
            focus(&format!("{name}-tab-{index}"));
        }
    };
    let tab = |(index, item): (usize, TabItem)| {
        html! {
            <button id={format!("{name}-tab-{index}")} role="tab" aria-controls={format!("{name}-panel")}
                aria-selected={item.is_selected.to_string()} tabindex={if item.is_selected { "0" } else { "-1" }}
                onclick={item.select.reform(|_| ())}>
                { item.label }{ item.badge }
            </button>
        }
    };
    html! {
        <div class="tabs" role="tablist" aria-label={format!("{name} tabs")} {onkeydown}>
            { for items.into_iter().enumerate().map(tab) }
        </div>
    }
}

/// A panel that scrolls can be focused, so that the keyboard scrolls it too.
pub fn tab_panel(name: &'static str, label: &'static str, scrolls: bool, content: Html) -> Html {
    html! {
        <div id={format!("{name}-panel")} class="panel" role="tabpanel" aria-label={format!("{label} tab")}
            tabindex={scrolls.then_some("0")}>
            { content }
        </div>
    }
}
