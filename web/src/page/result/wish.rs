//! "Edit the result": the user writes the object that they want, and gets the mutation that makes it.

use std::rc::Rc;

use mutalab_web::{SealedFix, Task};
use web_sys::HtmlTextAreaElement;
use yew::{platform::spawn_local, prelude::*};

use crate::{
    state::{Action, Store},
    toolbox, ui,
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub store: Store,
    /// The resource as the policies leave it now.
    pub yaml: Rc<str>,
    /// What is shown while nothing is being edited.
    pub children: Html,
}

#[component]
pub fn Wish(Props { store, yaml, children }: &Props) -> Html {
    let objection = use_state(String::new);
    let Some(text) = &store.wish else {
        let start = store.on_click(Action::Wish(Some(yaml.clone())));
        return html! { <><div class="actions wish">{ ui::button("link", "Edit the result", start) }</div>{ children.clone() }</> };
    };
    let oninput = store.dispatch.reform(|event: InputEvent| {
        Action::Wish(Some(event.target_unchecked_into::<HtmlTextAreaElement>().value().into()))
    });
    let task = Rc::new(Task::Wish(store.scenario().clone(), store.view().resource, text.to_string()));
    let (dispatch, object) = (store.dispatch.clone(), objection.setter());
    let write = Callback::from(move |_| {
        let (task, dispatch, object) = (task.clone(), dispatch.clone(), object.clone());
        spawn_local(async move {
            let (_job, answer) = toolbox::start::<Result<Rc<SealedFix>, String>>(&task);
            match answer.await.unwrap_or_else(|error| Err(error.to_string())) {
                Ok(fix) => {
                    dispatch.emit(Action::Apply(fix));
                    dispatch.emit(Action::Wish(None));
                    object.set(String::new());
                }
                Err(reason) => object.set(reason),
            }
        });
    });
    html! {
        <>
            <div class="actions wish">
                { ui::button("button fix", "Write the mutation", write) }
                { ui::button("link", "Cancel", store.on_click(Action::Wish(None))) }
                <span role="alert">{ ui::sentence(&objection) }</span>
            </div>
            <textarea class="code" aria-label="The result that you want" spellcheck="false" autocapitalize="off"
                rows={(text.lines().count() + 2).to_string()} value={text.to_string()} {oninput} />
        </>
    }
}
