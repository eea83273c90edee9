//! The selected step: what it did, the object before and after it, its values, and the scratch line.

use mutalab_engine::report::Input;
use mutalab_web::{Place, Scratch, StepView, ValueView};
use yew::prelude::*;

use super::{code, remarks::place_link};
use crate::{
    state::{Action, Store, StoreProps},
    ui::{self, TabItem},
};

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Change,
    Values,
    Before,
    After,
    Operations,
    Generated,
}

const SIDES: [(Side, &str); 6] = [
    (Side::Change, "Change"),
    (Side::Values, "Values"),
    (Side::Before, "Before"),
    (Side::After, "After"),
    (Side::Operations, "Operations"),
    (Side::Generated, "Generated"),
];

#[component]
pub fn Inspector(StoreProps { store }: &StoreProps) -> Html {
    let side = use_state(|| None);
    let Some(detail) = store.drawn.as_ref().and_then(|drawn| drawn.detail.as_ref()) else { return Html::default() };
    let hint = "Select a step to see its lines in the policy, its values, and the object before and after it.";
    html! {
        <>
            <div class="inspector" tabindex="0">
                { detail.step.as_ref().map_or_else(|| ui::element("p", "empty", hint), |it| step(store, it, &side)) }
            </div>
            { scratch(store, detail.scratch.as_ref()) }
        </>
    }
}

fn step(store: &Store, step: &StepView, chosen: &UseStateHandle<Option<Side>>) -> Html {
    let offered = SIDES.into_iter().filter(|(side, _)| match side {
        Side::Values => !step.values.is_empty(),
        Side::Generated => step.generated.is_some(),
        _ => true,
    });
    // A step that changed nothing opens on its values, since they explain the most.
    let wanted = chosen.unwrap_or(if step.object.diff.is_empty() { Side::Values } else { Side::Change });
    let (open, label) = offered.clone().find(|(side, _)| *side == wanted).unwrap_or(SIDES[0]);
    let tab = |(side, label)| {
        let chosen = chosen.setter();
        TabItem {
            label,
            badge: Html::default(),
            is_selected: side == open,
            select: (move |()| chosen.set(Some(side))).into(),
        }
    };
    let content = match open {
        Side::Change if step.object.diff.is_empty() => {
            ui::element("p", "empty", ui::prose(&format!("This step leaves {} as it was.", step.object.title)))
        }
        Side::Change => code::diff(store, &step.object.diff),
        Side::Values => ui::element("dl", "values", step.values.iter().map(value).collect::<Html>()),
        Side::Before => code::text(&step.before),
        Side::After => code::text(&step.object.yaml),
        Side::Operations => code::text(&step.object.patch),
        Side::Generated => step.generated.as_ref().map(code::text).unwrap_or_default(),
    };
    html! {
        <>
            <header>
                <h3>{ ui::prose(&step.link.short) }</h3>
                { for step.cause.or(step.span).map(|span| place_link(store, Place { input: Input::Policies, span })) }
            </header>
            { for step.reason.iter().map(|reason| ui::element("p", "reason", ui::prose(&format!("It {reason}")))) }
            { ui::tabs("Step", offered.map(tab).collect()) }
            { ui::tab_panel("Step", label, false, content) }
        </>
    }
}

fn value(value: &ValueView) -> Html {
    html! {
        <div>
            { ui::element("dt", "", value.expression.as_str()) }
            <dd>
                if value.failed {
                    { ui::icon("failure", "error") }
                }
                { value.value.clone() }
                { ui::element("small", "", value.note.as_str()) }
            </dd>
        </div>
    }
}

fn scratch(store: &Store, answer: Option<&Scratch>) -> Html {
    let oninput = store.dispatch.reform(|event| Action::Scratch(ui::typed(&event)));
    let shown = |answer: &Scratch| {
        html! {
            <div class="scratch-value" tabindex="0">
                { ui::element("small", "", ui::prose(&answer.scope)) }
                if answer.failed {
                    <p class="remark">{ ui::icon("failure", "error") }<span>{ ui::sentence(&answer.value) }</span></p>
                } else {
                    { code::text(&answer.value) }
                }
            </div>
        }
    };
    html! {
        <div class="scratch">
            <div aria-live="polite">{ for answer.map(shown) }</div>
            <input aria-label="Scratch expression" placeholder="Evaluate CEL or JMESPath in this step" spellcheck="false"
                autocapitalize="off" autocomplete="off" value={store.question.scratch.clone()} {oninput} />
        </div>
    }
}
