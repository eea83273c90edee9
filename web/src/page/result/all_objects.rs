//! Copy and Download for all the resources at once.

use mutalab_web::Task;
use yew::{platform::spawn_local, prelude::*};

use crate::{
    state::{Action, Store},
    toolbox, ui,
};

pub fn tools(store: &Store) -> Html {
    let copy = on_click(store, |text, aside, dispatch| ui::copy(text, format!("Copied{aside}."), dispatch));
    let download = on_click(store, |text, aside, dispatch| {
        ui::download("resources.yaml", &text);
        dispatch.emit(Action::Confirm(format!("Saved{aside}.")));
    });
    html! {
        <span class="tools">
            { ui::icon_button("copy", "Copy all mutated objects", copy) }
            { ui::icon_button("download", "Download all mutated objects", download) }
        </span>
    }
}

/// `deliver` gets the text, and a clause about the resources that are left out.
fn on_click(store: &Store, deliver: fn(String, String, &Callback<Action>)) -> Callback<MouseEvent> {
    let store = store.clone();
    Callback::from(move |_| {
        let (task, dispatch) = (Task::Objects(store.scenario().clone()), store.dispatch.clone());
        spawn_local(async move {
            let (_job, answer) = toolbox::start::<(String, usize)>(&task);
            match answer.await {
                Ok((text, 0)) => deliver(text, String::new(), &dispatch),
                Ok((text, left_out)) => {
                    let aside = format!(", without {}", ui::count(left_out, "refused or incomplete resource"));
                    deliver(text, aside, &dispatch);
                }
                Err(reason) => dispatch.emit(Action::Notify(format!("Not done: {reason}."))),
            }
        });
    })
}
