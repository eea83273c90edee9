//! The Result pane: what happens, what to know about it, and the views of it.

mod all_objects;
mod code;
mod compare;
mod objects;
mod remarks;
mod resources;
mod search;
mod step;
mod trace;
mod wish;

use mutalab_engine::report::{Severity, Status, Tone};
use mutalab_web::{Detail, Remark, Screen};
use yew::prelude::*;

use crate::{
    state::{Action, Store, Tab},
    ui::{self, TabItem},
};

pub fn pane(store: &Store, is_embed: bool) -> Html {
    let is_stale = store.is_stale();
    html! {
        <section class="pane result" role="region" aria-label="Result" data-outcome={store.outcome()}
            aria-busy={store.is_pending().to_string()}>
            <div class="inputs-summary" aria-live="polite">{ about_inputs(store) }</div>
            if let Some((screen, detail)) = store.drawn.as_ref().and_then(|drawn| Some((drawn, drawn.detail.as_ref()?))) {
                if is_stale {
                    <p class="stale-caption">{ "Last good result" }</p>
                }
                if !screen.is_broken {
                    <div class="answer" inert={is_stale}>{ answer(store, screen, detail) }</div>
                }
            }
            if !is_embed {
                <search::Panel store={store.clone()} />
            }
        </section>
    }
}

/// What stands in the way of a result, and the offers that clear it.
fn about_inputs(store: &Store) -> Html {
    if let Some(trouble) = &store.trouble {
        return headline(Tone::Failure, trouble);
    }
    let Some(screen) = &store.screen else { return ui::element("p", "loading", "Starting the engine…") };
    let errors: Vec<&Remark> = screen.errors().collect();
    if errors.is_empty() && screen.detail.is_some() {
        return Html::default();
    }
    let is_alone = screen.is_broken || screen.detail.is_none();
    // An offer to wrap or sort the text explains its errors better than they do.
    let way_out = screen.offers.first().filter(|offer| is_alone && (errors.is_empty() || offer.code != "sample"));
    let (tone, title) = match (way_out, errors.as_slice()) {
        (Some(offer), []) if offer.code == "skeleton" => {
            (Tone::Neutral, "Paste a policy and a resource, open an example, or start a policy".to_owned())
        }
        (Some(offer), []) => (Tone::Neutral, offer.message.clone()),
        (Some(offer), _) => (Tone::Caution, offer.message.clone()),
        (None, []) => (Tone::Neutral, "There is no resource to try this on".to_owned()),
        (None, [only]) => (Tone::Failure, only.message.clone()),
        (None, several) => (Tone::Failure, format!("The input has {}", ui::count(several.len(), "error"))),
    };
    let listed = screen.diagnostics.iter().filter(|remark| is_alone || remark.severity == Severity::Error);
    let quoted = way_out.or(errors.first().copied().filter(|_| errors.len() == 1)).map(|remark| (remark, ""));
    html! { <>{ headline(tone, &title) }{ remarks::list(store, listed.collect(), &screen.offers, quoted) }</> }
}

fn answer(store: &Store, screen: &Screen, detail: &Detail) -> Html {
    let is_new = |remark: &&Remark| {
        remark.severity != Severity::Error && detail.findings.iter().all(|finding| finding.message != remark.message)
    };
    let listed = detail.findings.iter().chain(screen.diagnostics.iter().filter(is_new)).collect();
    let quoted = detail.quoted_finding.as_ref();
    let quoted = quoted.and_then(|(index, unsaid)| Some((detail.findings.get(*index)?, unsaid.as_str())));
    // If an input has an error, `about_inputs` has already listed the offers beside it.
    let offers = if screen.errors().next().is_none() && !store.is_stale() { screen.offers.as_slice() } else { &[] };
    let offered = Tab::ALL.into_iter().filter(|tab| *tab != Tab::Compare || detail.comparison.is_some());
    let open = offered.clone().find(|tab| *tab == store.tab).unwrap_or_default();
    let tab = |tab: Tab| TabItem {
        label: tab.label(),
        badge: Html::default(),
        is_selected: tab == open,
        select: store.dispatch.reform(move |()| Action::ShowTab(tab)),
    };
    let content = match open {
        Tab::Diff => objects::diffs(store, detail),
        Tab::Object => objects::texts(store, detail, "yaml", |object| &object.yaml),
        Tab::Patch => objects::texts(store, detail, "patch.json", |object| &object.patch),
        Tab::Trace => html! { <><trace::Tree store={store.clone()} /><step::Inspector store={store.clone()} /></> },
        Tab::Compare => compare::differences(store, detail),
    };
    html! {
        <>
            if screen.rows.len() > 1 {
                <resources::List store={store.clone()} />
            }
            <div class="summary" tabindex="0">
                <div aria-live="polite">{ headline(detail.verdict.tone, &detail.verdict.text) }</div>
                { remarks::list(store, listed, offers, quoted) }
                { compare::line(store, detail) }
            </div>
            <div class="pane-bar">{ ui::tabs("Result", offered.map(tab).collect()) }</div>
            { ui::tab_panel("Result", open.label(), true, content) }
        </>
    }
}

fn headline(tone: Tone, text: &str) -> Html {
    html! {
        <div class="verdict" data-tone={tone_names(tone).0}>{ tone_icon(tone) }<p>{ ui::sentence(text) }</p></div>
    }
}

/// The name of a tone's icon, and the word for it.
fn tone_names(tone: Tone) -> (&'static str, &'static str) {
    match tone {
        Tone::Success => ("success", "mutated"),
        Tone::Neutral => ("neutral", "unchanged"),
        Tone::Caution => ("caution", "with a catch"),
        Tone::Failure => ("failure", "refused"),
    }
}

fn tone_icon(tone: Tone) -> Html {
    let (name, word) = tone_names(tone);
    ui::icon(name, word)
}

fn status_icon(status: Status) -> Html {
    match status {
        Status::Applied => ui::icon("success", "applied"),
        Status::Unmatched => ui::icon("unmatched", "not matched"),
        Status::Skipped => ui::icon("skipped", "skipped"),
        Status::Failed => ui::icon("failure", "failed"),
        Status::Unsupported => ui::icon("caution", "not simulated"),
        _ => ui::icon("neutral", "unchanged"),
    }
}
