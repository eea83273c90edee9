//! The Diff, Object and Patch tabs: the resource, each target, and the API calls.

use std::rc::Rc;

use mutalab_engine::report::{Input, Outcome};
use mutalab_web::{CallView, Detail, ObjectView, Reason};
use yew::prelude::*;

use super::{code, status_icon, wish};
use crate::{
    state::{Action, Store, Tab},
    ui,
};

/// Changed objects come first: with targets, the resource itself is often unchanged.
pub fn diffs(store: &Store, detail: &Detail) -> Html {
    let (unchanged, changed): (Vec<_>, Vec<_>) = detail.objects.iter().partition(|object| object.diff.is_empty());
    let idle = |object| section(object, ui::element("span", "caption", "no change"), Html::default());
    html! {
        <>
            { for changed.iter().map(|object| section(object, Html::default(), code::diff(store, &object.diff))) }
            { for unchanged.into_iter().map(idle) }
            if changed.is_empty() {
                <ul class="remarks reasons">{ for detail.reasons.iter().map(|it| reason(store, it)) }</ul>
            }
            { for detail.calls.iter().map(call) }
            if let Some(update) = &detail.update {
                { section(update, ui::button("link caption", "Old object", store.on_click(Action::ShowInput(Input::OldObject))), code::diff(store, &update.diff)) }
            }
        </>
    }
}

/// One text of each object, to read, copy or download.
pub fn texts(store: &Store, detail: &Detail, extension: &'static str, text_of: fn(&ObjectView) -> &Rc<str>) -> Html {
    let object = |(index, object): (usize, &ObjectView)| {
        let (copied, saved, dispatch) = (text_of(object).clone(), text_of(object).clone(), store.dispatch.clone());
        let name = format!(
            "{}.{extension}",
            object
                .title
                .split(" in `")
                .next()
                .unwrap_or_default()
                .replace('`', "")
                .replace(' ', "-")
                .to_ascii_lowercase()
        );
        let tools = html! {
            <span class="tools">
                { ui::icon_button("copy", "Copy", Callback::from(move |_| ui::copy(copied.to_string(), "Copied.".to_owned(), &dispatch))) }
                { ui::icon_button("download", "Download", Callback::from(move |_| ui::download(&name, &saved))) }
            </span>
        };
        let is_editable = index == 0 && store.tab == Tab::Object && detail.outcome != Outcome::Failed;
        let content = if is_editable { wish::editable(store, object) } else { code::text(text_of(object)) };
        section(object, tools, content)
    };
    detail.objects.iter().enumerate().map(object).collect()
}

pub fn section(object: &ObjectView, aside: Html, content: Html) -> Html {
    html! {
        <article class="object">
            <header>
                <h3>{ ui::prose(&object.title) }</h3>
                if !object.caption.is_empty() {
                    { ui::element("span", "tag", object.caption.as_str()) }
                }
                { aside }
            </header>
            { content }
        </article>
    }
}

fn reason(store: &Store, reason: &Reason) -> Html {
    let step = ui::button("link", &reason.step.label, store.on_click(Action::SelectStep(reason.step.id)));
    html! { <li class="remark">{ status_icon(reason.status) }<p>{ step }{ " " }{ ui::prose(&reason.text) }</p></li> }
}

fn call(call: &CallView) -> Html {
    let status = call.status.map_or_else(|| "no answer".to_owned(), |status| format!("answered {status}"));
    html! {
        <article class="object call">
            <header>
                <h3>{ format!("{} ", call.method) }{ ui::element("code", "", call.url.as_str()) }</h3>
                { ui::element("span", "tag", "API call") }
                { ui::element("span", "caption", status) }
            </header>
            { for call.body.as_ref().map(code::text) }
        </article>
    }
}
