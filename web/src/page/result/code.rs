//! Read-only YAML and JSON: whole texts, and diffs.

use std::rc::Rc;

use mutalab_engine::view::Mark;
use mutalab_web::{DiffBlock, Hunk};
use yew::prelude::*;

use crate::{
    state::{Action, Store},
    ui,
};

/// The rest of a longer text is folded, so that drawing it never holds up typing.
const SHOWN_LINES: usize = 400;
/// A line this short leaves room beside it for the name of its step.
const SHORT_LINE: usize = 36;

pub fn text(text: &Rc<str>) -> Html {
    let rest = text.clone();
    let more = text.lines().count().saturating_sub(SHOWN_LINES);
    let content = Callback::from(move |()| rest.lines().skip(SHOWN_LINES).map(|it| line(Mark::Same, it)).collect());
    html! {
        <div class="code">
            { for text.lines().take(SHOWN_LINES).map(|it| line(Mark::Same, it)) }
            if more > 0 {
                <Fold label={ui::count(more, "more line")} {content} />
            }
        </div>
    }
}

pub fn diff(store: &Store, blocks: &[DiffBlock]) -> Html {
    let block = |block: &DiffBlock| {
        let (store, hunks) = (store.clone(), block.hunks.clone());
        let content = Callback::from(move |()| hunks.iter().map(|it| hunk(&store, it)).collect());
        match block.fold.clone() {
            Some(label) => html! { <Fold {label} {content} /> },
            None => content.emit(()),
        }
    };
    ui::element("div", "code diff", blocks.iter().map(block).collect::<Html>())
}

fn hunk(store: &Store, hunk: &Hunk) -> Html {
    let (class, blame) = match &hunk.step {
        Some(step) => {
            let (title, onclick) = (format!("Written by {}", step.label), store.on_click(Action::SelectStep(step.id)));
            ("hunk blamed", html! { <button class="blame" {title} {onclick}>{ step.short.clone() }</button> })
        }
        None if hunk.by_server => ("hunk server", ui::element("span", "blame", "API server")),
        None => ("hunk", Html::default()),
    };
    let roomy = hunk.lines.iter().take(4).position(|(_, text)| text.len() <= SHORT_LINE).unwrap_or(0);
    let mut children: Vec<Html> = hunk.lines.iter().map(|(mark, text)| line(*mark, text)).collect();
    children.insert(roomy, blame);
    ui::element("div", class, children.into_iter().collect::<Html>())
}

fn line(mark: Mark, text: &str) -> Html {
    let (tag, class) = match mark {
        Mark::Same => ("div", "line"),
        Mark::Added => ("ins", "line"),
        Mark::Removed => ("del", "line"),
        Mark::Moved => ("div", "line moved"),
    };
    let body = text.trim_start_matches([' ', '-']);
    let indent = text.strip_suffix(body).unwrap_or_default();
    let pair = body.split_once(": ").map(|(key, _)| key).or_else(|| body.strip_suffix(':'));
    let key = pair.filter(|key| !key.contains(' ')).unwrap_or_default();
    let value = body.strip_prefix(key).unwrap_or_default();
    html! {
        <@{tag} {class} style={format!("--indent: {}ch", indent.len().min(24) + 2)}>
            { indent }{ ui::element("span", "key", key) }{ value }
        </@>
    }
}

#[derive(PartialEq, Properties)]
struct FoldProps {
    label: String,
    content: Callback<(), Html>,
}

/// A fold draws its lines only once it is opened.
#[component]
fn Fold(FoldProps { label, content }: &FoldProps) -> Html {
    let is_open = use_state(|| false);
    let toggle = is_open.clone();
    html! {
        <>
            <button class="fold" aria-expanded={is_open.to_string()} onclick={move |_| toggle.set(!*toggle)}>
                { label.clone() }
            </button>
            if *is_open {
                { content.emit(()) }
            }
        </>
    }
}
