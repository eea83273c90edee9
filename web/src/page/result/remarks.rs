//! Diagnostics, findings and offers, each with the ways to act on it.

use mutalab_engine::report::Severity;
use mutalab_web::{Place, Remark, StepLink};
use yew::prelude::*;

use super::code;
use crate::{
    state::{Action, Store, Tab},
    ui,
};

/// At most this many remarks are listed. The editors still underline all of them.
const LISTED: usize = 50;

/// `quoted` is the remark that the headline above repeats, with what the headline leaves unsaid. That remark comes
/// first, without its message, and offers come before notes.
pub fn list(store: &Store, mut remarks: Vec<&Remark>, offers: &[Remark], quoted: Option<(&Remark, &str)>) -> Html {
    let is_new = |remark: &&Remark| quoted.is_none_or(|(quoted, _)| !std::ptr::eq(quoted, *remark));
    remarks.retain(is_new);
    let offers: Vec<&Remark> = offers.iter().filter(is_new).collect();
    let quoted = quoted.map(|(remark, unsaid)| quoted_item(store, remark, unsaid));
    let left_out = remarks.len().saturating_sub(LISTED);
    let (notes, graver): (Vec<_>, Vec<_>) =
        remarks.into_iter().take(LISTED).partition(|it| it.severity == Severity::Note);
    html! {
        <ul class="remarks">
            { for quoted }
            { for graver.into_iter().map(|remark| item(store, remark)) }
            { for offers.into_iter().map(|remark| offer(store, remark)) }
            { for notes.into_iter().map(|remark| item(store, remark)) }
            if left_out > 0 {
                { ui::element("li", "remark", format!("and {left_out} more")) }
            }
        </ul>
    }
}

fn offer(store: &Store, offer: &Remark) -> Html {
    html! {
        <li class="remark offer" data-code={offer.code.clone()}>
            { ui::icon("offer", "suggestion") }
            <div>
                { ui::element("p", "message", ui::sentence(&offer.message)) }
                { ui::element("div", "actions", fixes(store, offer)) }
            </div>
        </li>
    }
}

fn item(store: &Store, remark: &Remark) -> Html {
    let icon = match remark.severity {
        Severity::Error => ui::icon("failure", "error"),
        Severity::Warning => ui::icon("caution", "warning"),
        Severity::Note => ui::icon("note", "note"),
    };
    // A note starts without its particulars. So does a warning while the Trace tab is open, since the trace needs the
    // room.
    let open = remark.severity == Severity::Error || (remark.severity == Severity::Warning && store.tab != Tab::Trace);
    html! {
        <li class="remark" data-code={remark.code.clone()}>
            { icon }
            <div>
                <details class="more" {open}>
                    { ui::element("summary", "message", ui::sentence(&remark.message)) }
                    { particulars(store, remark, Html::default()) }
                </details>
                { ui::element("div", "actions", fixes(store, remark)) }
            </div>
        </li>
    }
}

fn quoted_item(store: &Store, remark: &Remark, rest: &str) -> Html {
    let particulars = particulars(store, remark, fixes(store, remark));
    html! { <li class="quoted" data-code={remark.code.clone()}><p>{ ui::sentence(rest) }</p>{ particulars }</li> }
}

pub fn particulars(store: &Store, remark: &Remark, buttons: Html) -> Html {
    let fact = |(label, text): &(String, String)| {
        html! { <p class="fact">{ ui::element("b", "", format!("{label} ")) }{ ui::prose(text) }</p> }
    };
    let step = |step: &StepLink| ui::button("link", "Trace", store.on_click(Action::SelectStep(step.id)));
    html! {
        <>
            { for remark.facts.iter().map(fact) }
            <div class="actions">
                { buttons }
                { for remark.place.map(|place| place_link(store, place)) }
                { for remark.step.as_ref().map(step) }
                if let Some(link) = remark.link.clone().filter(|link| link.starts_with("https://")) {
                    <a class="link" href={link} target="_blank" rel="noreferrer">{ "Upstream report" }</a>
                }
                { ui::element("span", "tag", remark.code.as_str()) }
            </div>
            if !remark.diff.is_empty() {
                <details class="difference">
                    <summary>{ "The difference" }</summary>
                    { code::diff(store, &remark.diff) }
                </details>
            }
        </>
    }
}

pub fn fixes(store: &Store, remark: &Remark) -> Html {
    let action = if remark.code == "sample" { Action::ApplyAndSearch } else { Action::Apply };
    remark.fixes.iter().map(|fix| ui::button("button fix", &fix.title, store.on_click(action(fix.clone())))).collect()
}

pub fn place_link(store: &Store, place: Place) -> Html {
    let label = format!("{} line {}", ui::input_label(place.input), place.span.line);
    ui::button("link", &label, store.on_click(Action::Reveal(place)))
}
