//! The tree of steps.

use std::rc::Rc;

use mutalab_engine::report::StepKind;
use mutalab_web::StepRow;
use yew::prelude::*;

use super::status_icon;
use crate::{
    state::{Action, StoreProps},
    ui,
};

/// A longer trace is drawn a page at a time: the one with the selected step.
const PAGE_ROWS: usize = 200;

#[component]
pub fn Tree(StoreProps { store }: &StoreProps) -> Html {
    let closed = use_state(Vec::<usize>::new);
    let selected = store.question.step;
    let steps = store.drawn.as_ref().and_then(|drawn| drawn.detail.as_ref()).map_or(&[][..], |detail| &detail.trace);
    use_effect_with((selected, steps.len()), |(selected, _)| {
        if selected.is_some() {
            ui::scroll_to_selected("trace");
            ui::catch_focus("trace");
        }
    });
    if steps.is_empty() {
        return ui::element("p", "empty", "This request has no steps to show.");
    }

    let rows = visible(steps, &closed);
    let position = rows.iter().position(|row| Some(row.id) == selected);
    let toggle = {
        let closed = closed.clone();
        Callback::from(move |id: usize| {
            let others = closed.iter().copied().filter(|other| *other != id);
            closed.set(others.chain((!closed.contains(&id)).then_some(id)).collect());
        })
    };
    let item = |row: &&StepRow| {
        let id = row.id;
        html! {
            <div id={format!("step-{id}")} class={row.is_hidden.then_some("hidden-step")} role="treeitem" aria-level={(row.depth + 1).to_string()}
                aria-selected={(Some(id) == selected).to_string()}
                aria-expanded={row.has_children.then(|| (!closed.contains(&id)).to_string())}
                style={format!("--depth: {}", row.depth)} onclick={store.on_click(Action::SelectStep(id))}>
                <span class="twist" onclick={toggle.reform(move |_| id)} />
                { status_icon(row.status) }
                <p>
                    { ui::element("b", "", ui::prose(&row.name)) }
                    { ui::element("span", "kind", kind(row)) }
                    { ui::element("span", "rest", ui::prose(&row.summary)) }
                </p>
            </div>
        }
    };

    let ids: Rc<[usize]> = rows.iter().map(|row| row.id).collect();
    let current = position.and_then(|position| rows.get(position));
    let is_open = current.filter(|row| row.has_children).map(|row| !closed.contains(&row.id));
    let parent = current.and_then(|row| rows.iter().rfind(|it| it.id < row.id && it.depth < row.depth)).map(|it| it.id);
    let on_toggle = toggle.clone();
    let onkeydown = ui::listener(&store.dispatch, move |event: KeyboardEvent| {
        let next = match (event.key().as_str(), is_open) {
            ("ArrowLeft", Some(true)) | ("ArrowRight", Some(false)) => {
                on_toggle.emit(selected?);
                return None;
            }
            ("ArrowLeft", _) => parent?,
            ("ArrowRight", Some(true)) => *ids.get(position? + 1)?,
            _ => *ids.get(ui::item_for_key(&event, ["ArrowUp", "ArrowDown"], position, ids.len())?)?,
        };
        Some(Action::SelectStep(next))
    });

    let first = position.unwrap_or(0) / PAGE_ROWS * PAGE_ROWS;
    let page_link = |index: Option<usize>, label| {
        Some(ui::button("link", label, store.on_click(Action::SelectStep(rows.get(index?)?.id))))
    };
    html! {
        <>
            <div id="trace" class="trace" role="tree" aria-label="Steps" tabindex="0"
                aria-activedescendant={current.map(|row| format!("step-{}", row.id))} {onkeydown}>
                { for rows.iter().skip(first).take(PAGE_ROWS).map(item) }
            </div>
            <div class="actions pages" hidden={rows.len() <= PAGE_ROWS}>
                { format!("Steps {} to {} of {}", first + 1, rows.len().min(first + PAGE_ROWS), rows.len()) }
                { for page_link(first.checked_sub(1), "Earlier") }
                { for page_link(Some(first + PAGE_ROWS), "Later") }
            </div>
        </>
    }
}

/// The steps that are not below a closed one.
fn visible<'a>(steps: &'a [StepRow], closed: &[usize]) -> Vec<&'a StepRow> {
    let mut closed_at = usize::MAX;
    let is_visible = |row: &&StepRow| {
        let is_visible = row.depth <= closed_at;
        if is_visible {
            closed_at = if closed.contains(&row.id) { row.depth } else { usize::MAX };
        }
        is_visible
    };
    steps.iter().filter(is_visible).collect()
}

/// Only some kinds of step get a label, since the names of the others say what they are.
fn kind(row: &StepRow) -> &'static str {
    match row.kind {
        _ if row.is_hidden => "not in the diff",
        StepKind::Webhook => "webhook",
        StepKind::Policy => "policy",
        StepKind::Rule => "rule",
        StepKind::Target => "target",
        _ => "",
    }
}
