//! Whether the Compare tab's policies give the same objects, and where not.

use mutalab_web::Detail;
use yew::prelude::*;

use super::{code, objects, tone_icon};
use crate::{
    state::{Action, Store, Tab},
    ui,
};

pub fn line(store: &Store, detail: &Detail) -> Html {
    let Some(comparison) = &detail.comparison else { return Html::default() };
    let word = if comparison.same { "same" } else { "differs" };
    html! {
        <div class="remark comparison">
            { ui::icon(word, word) }
            <p>
                { comparison.text.clone() }
                if !comparison.same || !comparison.objects.is_empty() {
                    { ui::button("link", "See where", store.on_click(Action::ShowTab(Tab::Compare))) }
                }
            </p>
        </div>
    }
}

pub fn differences(store: &Store, detail: &Detail) -> Html {
    let Some(comparison) = &detail.comparison else { return Html::default() };
    let sides = [("Policy", &detail.verdict), ("Compare", &comparison.verdict)].map(|(name, verdict)| {
        html! {
            <li class="remark">
                { tone_icon(verdict.tone) }
                <p>{ ui::element("b", "", format!("{name}: ")) }{ ui::prose(&verdict.text) }</p>
            </li>
        }
    });
    let legend = || ui::element("span", "caption", "− only Policy, + only Compare");
    html! {
        <>
            <ul class="remarks">{ for sides }</ul>
            { for comparison.objects.iter().map(|object| objects::section(object, legend(), code::diff(store, &object.diff))) }
        </>
    }
}
