//! "Edit the result": the user writes the object that they want, and gets the mutation that makes it.

use mutalab_web::{ObjectView, Task};
use web_sys::HtmlTextAreaElement;
use yew::{platform::spawn_local, prelude::*};

use super::code;
use crate::{
    state::{Action, Store, Wish},
    toolbox, ui,
};

/// The object's text, or the user's edit of it.
pub fn editable(store: &Store, object: &ObjectView) -> Html {
    let unedited = |title: &str, objection: &str| Wish {
        title: title.to_owned(),
        start: object.yaml.clone(),
        text: object.yaml.clone(),
        objection: objection.to_owned(),
    };
    let Some(wish) = store.wish_for(object) else {
        let start = ui::button("link", "Edit the result", store.on_click(Action::Wish(unedited(&object.title, ""))));
        return html! { <>{ ui::element("div", "actions wish", start) }{ code::text(&object.yaml) }</> };
    };
    // Until the user has changed the text, it follows the result.
    let wish = if wish.text == wish.start { unedited(&wish.title, &wish.objection) } else { wish.clone() };
    let edited = wish.clone();
    let oninput = store.dispatch.reform(move |event: InputEvent| {
        let text = event.target_unchecked_into::<HtmlTextAreaElement>().value().into();
        Action::Wish(Wish { text, ..edited.clone() })
    });
    html! {
        <>
            <div class="actions wish">
                { ui::button("button fix", "Write the mutation", write(store.clone(), wish.clone())) }
                { ui::button("link", "Cancel", store.on_click(Action::DropWish(wish.title.clone()))) }
                <span role="alert">{ ui::sentence(&wish.objection) }</span>
                <p class="fact" hidden={wish.start == object.yaml}>{ "The result has changed since. Only your own edits count." }</p>
            </div>
            <textarea class="code" aria-label="The result that you want" spellcheck="false" autocapitalize="off"
                rows={(wish.text.lines().count() + 2).to_string()} value={wish.text.to_string()} {oninput} />
        </>
    }
}

fn write(store: Store, wish: Wish) -> Callback<MouseEvent> {
    Callback::from(move |_| {
        let (store, wish) = (store.clone(), wish.clone());
        spawn_local(async move {
            let scenario = store.scenario().clone();
            let task = Task::Wish(scenario.clone(), store.view().resource, wish.start.clone(), wish.text.clone());
            let (_job, answer) = toolbox::start(&task);
            let answer = answer.await.unwrap_or_else(|error| Err(error.to_string()));
            store.dispatch.emit(Action::AnswerWish(scenario, wish, answer));
        });
    })
}
