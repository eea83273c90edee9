//! The root: holds the state, and keeps the worker, the address and the drafts in step with it.

use std::rc::Rc;

use gloo::{
    events::{EventListener, EventListenerOptions},
    timers::callback::Timeout,
    utils::{body, document, window},
};
use mutalab_web::Query;
use wasm_bindgen::{
    JsValue,
    prelude::{Closure, wasm_bindgen},
};
use yew::prelude::*;

use crate::{
    address, bridge, controls,
    drafts::{self, Keeping},
    embed,
    error::Error,
    examples::{self, Examples},
    notice,
    open_menu::OpenMenu,
    opening::{self, Loaded},
    panes::Panes,
    share::{self, Share},
    state::{Action, Direction, Opened, State, Store},
    toolbox, ui,
};

/// Browsers limit how often the address may change.
const QUIET_MILLISECONDS: u32 = 250;

#[wasm_bindgen(raw_module = "mutalab/browser")]
extern "C" {
    #[wasm_bindgen(js_name = keepForOffline)]
    fn keep_for_offline();
}

#[wasm_bindgen(raw_module = "mutalab/history")]
extern "C" {
    /// Calls back with whether Redo, and not Undo, is asked for.
    #[wasm_bindgen(js_name = listenForHistory)]
    fn listen_for_history(travel: JsValue);
}

pub enum Message {
    Act(Action),
    /// Opens the link that the address now holds.
    Follow(String),
    /// Opens a link that was pasted, or chosen from a menu.
    Visit(String),
    /// The link with this number has been read. The flag is true for a `Visit`, and false for the address's own link.
    Read(u32, bool, Result<Loaded, Error>),
    /// The edits have paused.
    Keep,
    DraftsChanged,
}

pub struct App {
    store: Store,
    /// An embed touches neither its address nor the reader's drafts.
    is_embed: bool,
    links_asked: u32,
    has_drawn: bool,
    pause: Option<Timeout>,
    /// How the work on screen was last kept, if it has a draft.
    keeping: Option<Keeping>,
    visit: Callback<String>,
    _listeners: [EventListener; 4],
}

impl Component for App {
    type Message = Message;
    type Properties = ();

    fn create(context: &Context<Self>) -> Self {
        let link = context.link();
        let visit = link.callback(Message::Visit);
        drafts::watch(link.callback(|()| Message::DraftsChanged));
        let travel = link
            .callback(|is_redo| Message::Act(Action::Travel(if is_redo { Direction::Redo } else { Direction::Undo })));
        listen_for_history(Closure::<dyn Fn(bool)>::new(move |is_redo| travel.emit(is_redo)).into_js_value());
        let mut app = Self {
            store: Store { state: Rc::default(), dispatch: link.callback(Message::Act) },
            is_embed: false,
            links_asked: 0,
            has_drawn: false,
            pause: None,
            keeping: None,
            _listeners: [
                address::on_change(link.callback(Message::Follow)),
                address::on_paste(visit.clone()),
                // These two listeners send no message, because Yew may put a message off until the page is gone.
                EventListener::new(&window(), "pagehide", |_| drafts::save()),
                EventListener::new_with_options(
                    &window(),
                    "beforeunload",
                    EventListenerOptions::enable_prevent_default(),
                    |event| {
                        if drafts::would_be_lost() {
                            event.prevent_default();
                        }
                    },
                ),
            ],
            visit,
        };
        app.set_mode(&address::fragment());
        let is_embed = app.is_embed;
        let first = drafts::before_reload().filter(|_| !is_embed).unwrap_or_else(address::fragment);
        link.send_future(async move { Message::Read(0, false, Ok(opening::open_first(&first, is_embed).await)) });
        app
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let before = (self.store.clone(), self.keeping);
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
            Message::Read(_, is_visit, Ok(loaded)) => self.open(context, loaded, is_visit),
            Message::Read(_, _, Err(reason)) => {
                self.act(context, Action::Notify(opening::refusal(&reason)));
                self.keep_soon(context);
            }
            Message::Keep => {
                self.save();
                address::update(&self.store);
            }
            Message::DraftsChanged => self.keeping = drafts::keeping(),
        }
        (self.store.clone(), self.keeping) != before
    }

    fn rendered(&mut self, _: &Context<Self>, _: bool) {
        if !self.has_drawn && self.store.screen.is_some() {
            self.has_drawn = true;
            if self.is_embed {
                embed::greet_host()
            } else {
                keep_for_offline();
                toolbox::keep();
                drafts::retry();
            }
        }
    }

    fn view(&self, _: &Context<Self>) -> Html {
        let store = &self.store;
        let scenario = store.scenario();
        html! {
            <>
                if self.is_embed {
                    { embed::bar(store, store.is_edited().then_some(&self.visit)) }
                } else {
                    <header class="top-bar">
                        <h1>{ "Mutalab" }</h1>
                        <Examples visit={&self.visit} />
                        <OpenMenu store={store.clone()} visit={&self.visit} />
                        { controls::request(store) }
                        { self.keeping.and_then(Keeping::tag).unwrap_or_else(|| share::secret_tag(store)) }
                        <Share store={store.clone()} />
                        { controls::theme() }
                    </header>
                }
                <main>
                    <div class="intro" hidden={scenario.description.is_empty() && (self.is_embed || scenario.title.is_empty())}>
                        <h2 hidden={self.is_embed || scenario.title.is_empty()}>{ ui::prose(&scenario.title) }</h2>
                        <p>{ ui::prose(&scenario.description) }</p>
                    </div>
                    <Panes store={store.clone()} is_embed={self.is_embed} />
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
        if state.work.number != self.store.work.number {
            self.save();
        }
        if state.scenario().title != self.store.scenario().title {
            let title = &state.scenario().title;
            document().set_title(&if title.is_empty() { "Mutalab".to_owned() } else { format!("{title} · Mutalab") });
        }
        let link_of = |state: &State| (Rc::as_ptr(state.scenario()), state.answer().map(Rc::as_ptr), state.view());
        if link_of(&state) != link_of(&self.store) {
            self.keep_soon(context);
        }
        self.store.state = Rc::new(state);
        if self.pause.is_some() {
            drafts::save_later(&self.store.state);
        }
    }

    fn read(&mut self, context: &Context<Self>, link: String, is_visit: bool) {
        self.links_asked += 1;
        let number = self.links_asked;
        context.link().send_future(async move { Message::Read(number, is_visit, opening::open(&link).await) });
    }

    fn open(&mut self, context: &Context<Self>, loaded: Loaded, is_visit: bool) {
        let Loaded { scenario, view, is_example, mut notice } = loaded;
        self.save();
        if is_visit {
            address::push();
        }
        if let Some(keeping) = self.keeping.filter(|_| self.store.is_edited()) {
            notice = format!("{notice} {}", keeping.of_earlier_work()).trim().to_owned();
        }
        let headings = vec![scenario.title.clone(), scenario.description.clone()];
        if is_example {
            self.act(context, Action::LearnHeadings(headings));
        } else if !self.is_embed && headings.iter().any(|heading| !heading.is_empty()) {
            // A link or a draft may have begun as an example.
            context.link().send_future(async { Message::Act(Action::LearnHeadings(examples::headings().await)) });
        }
        let is_draft = !self.is_embed && drafts::holds(&scenario);
        self.act(
            context,
            Action::Open(Opened { scenario, view: address::page_view(&view), is_draft, is_example, notice }),
        );
        if !self.is_embed {
            drafts::note_shown(&self.store);
            self.keeping = drafts::keeping();
        }
    }

    fn keep_soon(&mut self, context: &Context<Self>) {
        let link = context.link().clone();
        let start = || Timeout::new(QUIET_MILLISECONDS, move || link.send_message(Message::Keep));
        self.pause = (!self.is_embed).then(start);
    }

    fn save(&mut self) {
        self.pause = None;
        drafts::save();
        self.keeping = drafts::keeping().filter(|_| !self.is_embed);
    }
}

fn evaluate(state: &State, dispatch: &Callback<Action>) {
    let revision = state.revision;
    let read = |json: String| bridge::read(&json);
    let reply = dispatch.reform(move |answer: Result<String, Error>| Action::Answer(revision, answer.and_then(read)));
    bridge::ask(Query::Show(state.question.clone()), reply);
}
