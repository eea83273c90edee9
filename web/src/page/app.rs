//! The root: holds the state, and keeps the worker and the address in step with it.

use std::rc::Rc;

use mutalab_web::Query;
use yew::prelude::*;

use crate::{
    address::Address,
    bridge, controls,
    examples::Examples,
    notice,
    panes::Panes,
    share,
    state::{Action, State, Store},
    ui,
};

pub struct App {
    store: Store,
    address: Address,
}

impl Component for App {
    type Message = Action;
    type Properties = ();

    fn create(context: &Context<Self>) -> Self {
        let dispatch = context.link().callback(|action| action);
        Self { address: Address::follow(&dispatch), store: Store { state: Rc::default(), dispatch } }
    }

    fn update(&mut self, _: &Context<Self>, action: Action) -> bool {
        let mut state = State::clone(&self.store);
        state.reduce(action);
        if state.revision != self.store.revision {
            evaluate(&state, &self.store.dispatch);
        }
        if !Rc::ptr_eq(state.scenario(), self.store.scenario()) || state.view() != self.store.view() {
            self.address.keep(&state);
        }
        self.store.state = Rc::new(state);
        true
    }

    fn view(&self, _: &Context<Self>) -> Html {
        let store = &self.store;
        let scenario = store.scenario();
        html! {
            <>
                <header class="top-bar">
                    <h1>{ "Mutalab" }</h1>
                    <Examples store={store.clone()} />
                    { controls::request(store) }
                    { share::button(store) }
                    { controls::theme() }
                </header>
                <main>
                    <div class="intro" hidden={scenario.title.is_empty() && scenario.description.is_empty()}>
                        <h2 hidden={scenario.title.is_empty()}>{ ui::prose(&scenario.title) }</h2>
                        <p>{ ui::prose(&scenario.description) }</p>
                    </div>
                    <Panes store={store.clone()} />
                    { notice::bar(store) }
                </main>
            </>
        }
    }
}

fn evaluate(state: &State, dispatch: &Callback<Action>) {
    let revision = state.revision;
    let read = |json: String| {
        serde_json::from_str(&json).map_err(|error| format!("The engine's answer is unreadable: {error}"))
    };
    let reply = dispatch.reform(move |answer: Result<String, String>| Action::Answer(revision, answer.and_then(read)));
    bridge::ask(Query::Show(state.question.clone()), reply);
}
