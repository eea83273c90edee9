//! The three panes, and the splitters between them.

mod editor;
mod inputs;

use web_sys::Element;
use yew::prelude::*;

use crate::{
    result,
    state::{POLICY_INPUTS, RESOURCE_INPUTS, Store},
    ui,
};

/// The least width of a pane, in percent of the whole width.
const NARROWEST: i32 = 12;
const KEY_STEP: i32 = 2;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub store: Store,
    pub is_embed: bool,
}

/// The stylesheet lays the panes out by the width of their container, so they fit a phone or a frame.
#[component]
pub fn Panes(Props { store, is_embed }: &Props) -> Html {
    let edges = use_state(|| (34, 65));
    let panes = use_node_ref();
    let (left, right) = *edges;
    let (move_left, move_right) = (edges.setter(), edges.setter());
    let move_left = Callback::from(move |to: i32| move_left.set((to.min(right - NARROWEST).max(NARROWEST), right)));
    let move_right =
        Callback::from(move |to: i32| move_right.set((left, to.min(100 - NARROWEST).max(left + NARROWEST))));
    let widths = format!("--policy: {left}fr; --resource: {}fr; --result: {}fr", right - left, 100 - right);
    html! {
        <div class="panes-frame">
            <div class="panes" style={widths} ref={&panes}>
                { inputs::pane(store, "Policy", &POLICY_INPUTS) }
                { splitter("Width of the first pane", left, &panes, move_left) }
                { inputs::pane(store, "Resource", &RESOURCE_INPUTS) }
                { splitter("Width of the first two panes", right, &panes, move_right) }
                { result::pane(store, *is_embed) }
            </div>
        </div>
    }
}

fn splitter(label: &'static str, at: i32, panes: &NodeRef, move_to: Callback<i32>) -> Html {
    let onpointerdown = |event: PointerEvent| {
        event.prevent_default();
        // Without the capture, a drag simply does nothing.
        let _ = event.target_unchecked_into::<Element>().set_pointer_capture(event.pointer_id());
    };
    let panes = panes.clone();
    let onpointermove = ui::listener(&move_to, move |event: PointerEvent| {
        let is_dragged = event.target_unchecked_into::<Element>().has_pointer_capture(event.pointer_id());
        let bounds = panes.cast::<Element>().filter(|_| is_dragged)?.get_bounding_client_rect();
        Some(((f64::from(event.client_x()) - bounds.left()) * 100.0 / bounds.width()).round() as i32)
    });
    let onkeydown = ui::listener(&move_to, move |event: KeyboardEvent| match event.key().as_str() {
        "ArrowLeft" => Some(at - KEY_STEP),
        "ArrowRight" => Some(at + KEY_STEP),
        _ => None,
    });
    html! {
        <div class="splitter" role="separator" tabindex="0" aria-orientation="vertical" aria-label={label}
            aria-valuenow={at.to_string()} {onpointerdown} {onpointermove} {onkeydown} />
    }
}
