//! The root: holds the state, and keeps the worker, the address and the drafts in step with it.

use std::rc::Rc;

use gloo::{
    events::EventListener,
    timers::callback::Timeout,
    utils::{body, document, window},
};
use mutalab_web::Query;
use wasm_bindgen::prelude::wasm_bindgen;
use yew::prelude::*;

use crate::{
    address, bridge, controls, embed,
    examples::Examples,
    notice,
    open_menu::OpenMenu,
    opening::{self, Opened},
    panes::Panes,
    share::Share,
    state::{Action, State, Store},
    ui, work,
};

/// Browsers limit how often the address may change.
const QUIET_MILLISECONDS: u32 = 250;

#[wasm_bindgen(raw_module = "mutalab/browser")]
extern "C" {
    #[wasm_bindgen(js_name = keepForOffline)]
    fn keep_for_offline();
}

pub enum Message {
    Act(Action),
    /// Opens the link that the address now holds.
    Follow(String),
    /// Opens a link that was pasted, or chosen from a menu.
    Visit(String),
    /// The link of this number has been read. The flag says that it is not the address's.
    Read(u32, bool, Result<Opened, String>),
    /// The edits have paused.
    Keep,
}

pub struct App {
    store: Store,
    /// An embed touches neither its address nor the reader's drafts.
    is_embed: bool,
    links_asked: u32,
    /// The Scenario has changed since it was opened.
    is_edited: bool,
    has_drawn: bool,
    keeping: Option<Timeout>,
    unsaved: Rc<work::Unsaved>,
    visit: Callback<String>,
    _listeners: [EventListener; 3],
}

impl Component for App {
    type Message = Message;
    type Properties = ();

    fn create(context: &Context<Self>) -> Self {
        let link = context.link();
        let (visit, unsaved) = (link.callback(Message::Visit), Rc::<work::Unsaved>::default());
        let mut app = Self {
            store: Store { state: Rc::default(), dispatch: link.callback(Message::Act) },
            is_embed: false,
            links_asked: 0,
            is_edited: false,
            has_drawn: false,
            keeping: None,
            unsaved: unsaved.clone(),
            _listeners: [
                address::on_change(link.callback(Message::Follow)),
                address::on_paste(visit.clone()),
                // Not by a message: Yew may put that off until the page is gone.
                EventListener::new(&window(), "pagehide", move |_| unsaved.save()),
            ],
            visit,
        };
        app.set_mode(&address::fragment());
        let is_embed = app.is_embed;
        let first = work::before_reload().filter(|_| !is_embed).unwrap_or_else(address::fragment);
        link.send_future(async move { Message::Read(0, false, Ok(opening::open_first(&first, is_embed).await)) });
        app
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let before = self.store.clone();
        match message {
            Message::Act(action) => self.act(context, action),
            Message::Follow(fragment) => {
                self.save();
                self.set_mode(&fragment);
                self.read(context, fragment, false);
            }
            Message::Visit(link) if self.is_embed => self.read(context, link, false),
            Message::Visit(link) => {
                self.save();
                address::update(&self.store);
                self.read(context, link, true);
            }
            Message::Read(number, ..) if number != self.links_asked => {}
            Message::Read(_, is_visit, Ok(opened)) => self.open(context, opened, is_visit),
            Message::Read(_, _, Err(reason)) => {
                self.act(context, Action::Notify(opening::refusal(&reason)));
                self.keep_soon(context);
            }
            Message::Keep => {
                self.save();
                address::update(&self.store);
            }
        }
        self.store != before
    }

    fn rendered(&mut self, _: &Context<Self>, _: bool) {
        if !self.has_drawn && self.store.screen.is_some() {
            self.has_drawn = true;
            if self.is_embed { embed::greet_host() } else { keep_for_offline() }
        }
    }

    fn view(&self, _: &Context<Self>) -> Html {
        let store = &self.store;
        let scenario = store.scenario();
        html! {
            <>
                if self.is_embed {
                    { embed::bar(store, self.is_edited.then_some(&self.visit)) }
                } else {
                    <header class="top-bar">
                        <h1>{ "Mutalab" }</h1>
                        <Examples visit={&self.visit} />
                        <OpenMenu store={store.clone()} visit={&self.visit} />
                        { controls::request(store) }
                        <Share store={store.clone()} />
                        { controls::theme() }
                    </header>
                }
                <main>
                    <div class="intro" hidden={scenario.description.is_empty() && (self.is_embed || scenario.title.is_empty())}>
                        <h2 hidden={self.is_embed || scenario.title.is_empty()}>{ ui::prose(&scenario.title) }</h2>
                        <p>{ ui::prose(&scenario.description) }</p>
                    </div>
                    <Panes store={store.clone()} />
                    <notice::Bar store={store.clone()} />
                </main>
            </>
        }
    }
}

impl App {
    fn set_mode(&mut self, fragment: &str) {
        let view = opening::view_of(fragment);
        self.is_embed = view.embed;
        body().set_class_name(if view.embed { "embed" } else { "" });
        embed::set_theme(&view.theme.unwrap_or_default());
    }

    fn act(&mut self, context: &Context<Self>, action: Action) {
        let mut state = State::clone(&self.store);
        state.reduce(action);
        if state.revision != self.store.revision {
            evaluate(&state, &self.store.dispatch);
        }
        self.is_edited |= !Rc::ptr_eq(state.scenario(), self.store.scenario());
        if !Rc::ptr_eq(address::pinned(&state), address::pinned(&self.store)) || state.view() != self.store.view() {
            self.keep_soon(context);
        }
        self.store.state = Rc::new(state);
        if self.keeping.is_some() {
            self.unsaved.set(&self.store.state);
        }
    }

    fn read(&mut self, context: &Context<Self>, link: String, is_visit: bool) {
        self.links_asked += 1;
        let number = self.links_asked;
        context.link().send_future(async move { Message::Read(number, is_visit, opening::open(&link).await) });
    }

    fn open(&mut self, context: &Context<Self>, Opened { scenario, view, mut notice }: Opened, is_visit: bool) {
        self.save();
        if is_visit {
            address::push();
        }
        if self.is_edited && !self.is_embed {
            notice += " Your earlier work is kept in the Open menu.";
        }
        let title = if scenario.title.is_empty() { String::new() } else { format!("{} · ", scenario.title) };
        document().set_title(&format!("{title}Mutalab"));
        self.act(context, Action::Open(scenario, address::page_view(&view)));
        self.is_edited = false;
        if !self.is_embed {
            work::note_opened(&self.store);
        }
        if !notice.is_empty() {
            self.act(context, Action::Notify(notice.trim().to_owned()));
        }
    }

    fn keep_soon(&mut self, context: &Context<Self>) {
        let link = context.link().clone();
        let start = || Timeout::new(QUIET_MILLISECONDS, move || link.send_message(Message::Keep));
        self.keeping = (!self.is_embed).then(start);
    }

    fn save(&mut self) {
        self.keeping = None;
        self.unsaved.save();
    }
}

fn evaluate(state: &State, dispatch: &Callback<Action>) {
    let revision = state.revision;
    let read = |json: String| {
        serde_json::from_slice(json.as_bytes()).map_err(|error| format!("The engine's answer is unreadable: {error}"))
    };
    let reply = dispatch.reform(move |answer: Result<String, String>| Action::Answer(revision, answer.and_then(read)));
    bridge::ask(Query::Show(state.question.clone()), reply);
}
