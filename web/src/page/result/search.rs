//! The foot of Result: searches for inputs that break the policies, and rewrites them. Both run in the toolbox's worker.

use std::rc::Rc;

use mutalab_engine::{
    Scenario,
    report::{Input, Tone},
};
use mutalab_web::{CounterexampleView, Remark, RewriteView, SearchView, Task};
use yew::prelude::*;

use super::{headline, remarks};
use crate::{
    error::Error,
    state::{Action, Store, StoreProps, Stroke},
    toolbox::{self, Job},
    ui,
};

pub enum Message {
    Search,
    Rewrite,
    Rewritten(Result<RewriteView, Error>),
    Progress(SearchView),
    Ended(Result<SearchView, Error>),
    Stop,
    Close,
}

#[derive(Default)]
pub struct Panel {
    /// What was searched. All that is shown is dropped once its policies are edited.
    searched: Option<Rc<Scenario>>,
    job: Option<Job>,
    view: Option<SearchView>,
    rewrite_notes: Vec<Remark>,
    /// Why the search has not come to its end.
    interruption: Option<String>,
    /// The state's count of requested searches, when the last began.
    searches_begun: u32,
}

impl Component for Panel {
    type Message = Message;
    type Properties = StoreProps;

    fn create(_: &Context<Self>) -> Self {
        Self::default()
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let store = &context.props().store;
        match message {
            Message::Search => {
                self.close(store);
                self.search(store.scenario().clone(), context);
            }
            Message::Rewrite => {
                self.close(store);
                let (job, answer) = toolbox::start(&Task::Rewrite(store.scenario().clone()));
                (self.searched, self.job) = (Some(store.scenario().clone()), Some(job));
                context.link().send_future(async { Message::Rewritten(answer.await) });
            }
            Message::Rewritten(Ok(RewriteView { yaml, notes })) => {
                (self.job, self.rewrite_notes) = (None, notes);
                if yaml.is_empty() {
                    self.interruption = Some("Nothing could be rewritten.".to_owned());
                } else {
                    self.search(
                        Rc::new(Scenario { compare: yaml.clone(), ..Scenario::clone(store.scenario()) }),
                        context,
                    );
                    store.dispatch.emit(Action::Edit(
                        Input::Compare,
                        yaml,
                        Stroke { continues: false, overwrites: true },
                    ));
                    store.dispatch.emit(Action::ShowInput(Input::Compare));
                }
            }
            Message::Progress(view) => self.view = Some(view),
            Message::Ended(Ok(view)) => {
                store.dispatch.emit(Action::MarkUnreached(view.unreached.as_slice().into()));
                (self.job, self.view) = (None, Some(view));
            }
            Message::Rewritten(Err(reason)) | Message::Ended(Err(reason)) => {
                (self.job, self.interruption) = (None, Some(format!("Not finished: {reason}.")));
            }
            Message::Stop => {
                let tried = self.view.as_ref().map_or(0, |view| view.tried);
                (self.job, self.interruption) = (None, Some(format!("Stopped after {}.", ui::count(tried, "input"))));
            }
            Message::Close => self.close(store),
        }
        true
    }

    fn changed(&mut self, context: &Context<Self>, old: &StoreProps) -> bool {
        let store = &context.props().store;
        let is_edited = |text_of: fn(&Scenario) -> &String| {
            let now = text_of(store.scenario());
            now != text_of(old.store.scenario()) && self.searched.as_ref().is_some_and(|it| now != text_of(it))
        };
        if old.store.opened != store.opened || is_edited(|it| &it.policies) || is_edited(|it| &it.compare) {
            self.close(store);
        }
        if store.searches_asked > self.searches_begun && !store.is_pending() {
            context.link().send_message(Message::Search);
        }
        if !store.is_pending() {
            self.searches_begun = store.searches_asked;
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let store = &context.props().store;
        if self.searched.is_none() {
            return starters(context);
        }
        // A counterexample carries its own inputs, but that none was found says nothing of other inputs.
        let is_outdated = self.job.is_none() && self.searched.as_ref() != Some(store.scenario());
        let (tone, text) = match (&self.job, &self.interruption, &self.view) {
            (Some(_), _, Some(view)) => {
                (Tone::Neutral, format!("Searching: {} of {} inputs…", view.tried, view.planned))
            }
            (Some(_), ..) | (_, None, None) => (Tone::Neutral, "Working…".to_owned()),
            (None, Some(interruption), _) => (Tone::Caution, interruption.clone()),
            (None, None, Some(view)) if is_outdated && view.counterexamples.is_empty() => {
                (Tone::Neutral, "The inputs have changed since this search.".to_owned())
            }
            (None, None, Some(view)) => (view.tone, view.summary.clone()),
        };
        let found = self.view.iter().flat_map(|view| &view.counterexamples);
        let notes = self.view.iter().filter(|_| self.job.is_none()).flat_map(|view| &view.notes);
        html! {
            <div class="search" role="group" aria-label="Search" aria-busy={self.job.is_some().to_string()} tabindex="0">
                <header aria-live="polite">
                    { headline(tone, &text) }
                    if is_outdated {
                        { ui::button("button", "Search again", context.link().callback(|_| Message::Search)) }
                    }
                    if self.job.is_some() {
                        { ui::button("button", "Stop", context.link().callback(|_| Message::Stop)) }
                    } else {
                        { ui::icon_button("close", "Close the search", context.link().callback(|_| Message::Close)) }
                    }
                </header>
                <ul class="remarks">{ for found.map(|it| counterexample(store, it)) }</ul>
                { remarks::list(store, self.rewrite_notes.iter().chain(notes).collect(), &[], None) }
            </div>
        }
    }
}

impl Panel {
    fn search(&mut self, scenario: Rc<Scenario>, context: &Context<Self>) {
        let progress = context.link().callback(Message::Progress);
        let (job, answer) = toolbox::start_with_progress(&Task::Search(scenario.clone()), progress);
        (self.searched, self.job) = (Some(scenario), Some(job));
        context.link().send_future(async { Message::Ended(answer.await) });
    }

    fn close(&mut self, store: &Store) {
        *self = Self { searches_begun: self.searches_begun, ..Self::default() };
        if !store.unreached.is_empty() {
            store.dispatch.emit(Action::MarkUnreached(Rc::default()));
        }
    }
}

fn starters(context: &Context<Panel>) -> Html {
    let store = &context.props().store;
    let Some(screen) = store.screen.as_ref().filter(|it| !it.dialects.is_empty() && !it.is_broken) else {
        return Html::default();
    };
    let is_compared = !store.text(Input::Compare).trim().is_empty();
    let label = if is_compared { "Find inputs on which they differ" } else { "Find inputs that break it" };
    html! {
        <div class="actions starters">
            { ui::button("link", label, context.link().callback(|_| Message::Search)) }
            if screen.has_classic_mutation {
                { ui::button("link", "Rewrite as MutatingPolicy", context.link().callback(|_| Message::Rewrite)) }
            }
        </div>
    }
}

fn counterexample(store: &Store, found: &CounterexampleView) -> Html {
    let (name, case) = (format!("{}.yaml", found.remark.code), found.case.clone());
    let save = ui::button("link", "Save as test", Callback::from(move |_| ui::download(&name, &case)));
    html! {
        <li class="remark" data-counterexample={found.remark.code.clone()}>
            { ui::icon("failure", "counterexample") }
            <div>
                { ui::element("p", "message", ui::sentence(&found.remark.message)) }
                { remarks::particulars(store, &found.remark, html! { <>{ remarks::fixes(store, &found.remark) }{ save }</> }) }
            </div>
        </li>
    }
}
