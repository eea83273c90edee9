//! All that the page knows, and how it takes an action. Nothing here touches the browser.

mod action;
mod changes;
mod history;
mod store;
mod view;
mod wishes;

use std::rc::Rc;

pub use action::{Action, Heading, Opened, Stroke};
pub use history::Direction;
use history::{History, Work};
use mutalab_engine::{Scenario, report::Input, secret};
use mutalab_web::{Change, Controls, Detail, Place, Question, Screen};
pub use store::{Store, StoreProps};
pub use view::{Tab, View};
pub use wishes::Wish;

use crate::error::Error;

pub const POLICY_INPUTS: [Input; 2] = [Input::Policies, Input::Compare];
pub const RESOURCE_INPUTS: [Input; 6] =
    [Input::Resources, Input::OldObject, Input::Cluster, Input::Request, Input::Mocks, Input::Setup];

#[derive(Clone)]
pub struct Notice {
    pub text: String,
    /// The notice goes away by itself.
    pub is_brief: bool,
}

#[derive(Clone, Default)]
pub struct State {
    pub question: Question,
    /// Counts the changes to `question`. Each calls for a new answer.
    pub revision: u32,
    answered: u32,
    /// Counts the Scenarios opened.
    pub opened: u32,
    /// The last answer.
    pub screen: Option<Rc<Screen>>,
    /// The answer whose results are drawn: the last that was not broken.
    pub drawn: Option<Rc<Screen>>,
    /// Why the last question got no answer.
    pub trouble: Option<String>,
    pub controls: Controls,
    pub tab: Tab,
    policy_input: Option<Input>,
    resource_input: Option<Input>,
    /// Each request to reveal a place is a new `Rc`.
    pub reveal: Option<Rc<Place>>,
    /// The parts of the policies that the last search never reached.
    pub unreached: Rc<[Place]>,
    pub searches_asked: u32,
    wishes: Vec<Wish>,
    pub history: History,
    pub work: Work,
    /// What was last done to the Scenario, to be shown beside Undo and Redo.
    pub last_step: Option<String>,
    /// A notice that is shown in place of `last_step` until it is dismissed.
    pub notice: Option<Notice>,
    gallery_headings: Rc<Vec<String>>,
}

impl State {
    pub fn scenario(&self) -> &Rc<Scenario> {
        &self.question.scenario
    }

    pub fn view(&self) -> View {
        View { tab: self.tab, resource: self.question.resource, step: self.question.step }
    }

    /// The Scenario is no longer the link, example or draft that was opened.
    pub fn is_edited(&self) -> bool {
        !Rc::ptr_eq(self.scenario(), &self.work.source)
    }

    pub fn is_pending(&self) -> bool {
        self.answered != self.revision || self.opened == 0
    }

    /// The drawn results belong to an earlier text.
    pub fn is_stale(&self) -> bool {
        self.trouble.is_some() || self.drawn.as_ref().map(Rc::as_ptr) != self.screen.as_ref().map(Rc::as_ptr)
    }

    /// The result of the text as it stands.
    pub fn detail(&self) -> Option<&Detail> {
        self.screen.as_ref().filter(|_| !self.is_stale())?.detail.as_ref()
    }

    /// The answer to the text as it stands, whether or not it is broken.
    pub fn answer(&self) -> Option<&Rc<Screen>> {
        self.screen.as_ref().filter(|_| !self.is_pending() && self.trouble.is_none())
    }

    /// Whether the Scenario held a Secret when it was last answered.
    pub fn holds_secret(&self) -> bool {
        self.screen.as_ref().is_some_and(|screen| screen.without_secrets.is_some())
    }

    /// The Scenario with its Secrets emptied. `None` while it may have some, and the worker has not looked.
    pub fn without_secrets(&self) -> Option<Scenario> {
        let own = self.scenario();
        let cleaned = match self.answer() {
            Some(answer) => answer.without_secrets.as_ref().unwrap_or(own),
            None => Some(own).filter(|own| !secret::may_be_in(own))?,
        };
        // Editing the title or the description asks for no new answer, so the answer's copies may be old.
        Some(Scenario { title: own.title.clone(), description: own.description.clone(), ..Scenario::clone(cleaned) })
    }

    pub fn outcome(&self) -> &'static str {
        let has_errors = self.screen.as_ref().is_some_and(|screen| screen.errors().next().is_some());
        match self.detail() {
            _ if self.is_pending() => "pending",
            Some(detail) if !has_errors => detail.outcome.as_str(),
            _ => "invalid",
        }
    }

    pub fn text(&self, input: Input) -> &str {
        let written_out = || self.screen.as_ref()?.sections.iter().find(|(section, _)| *section == input);
        self.scenario().text(input).or_else(|| written_out().map(|(_, text)| text.as_str())).unwrap_or_default()
    }

    /// Whether the input's tab is the open one of its pane.
    pub fn shows(&self, input: Input) -> bool {
        input == self.policy_input.unwrap_or(Input::Policies)
            || input == self.resource_input.unwrap_or(Input::Resources)
    }

    pub fn reduce(&mut self, action: Action) {
        match action {
            Action::Open(opened) => self.open(opened),
            Action::TakeFiles(scenario, notice) => self.take_files(scenario, notice),
            Action::Edit(input, text, stroke) => self.edit(input, text, stroke),
            Action::Describe(heading, text, continues) => self.describe(heading, text, continues),
            // A fix points into the text that it was made for, so it is ignored until the present text has its answer.
            Action::Apply(_) | Action::ApplyAndSearch(_) if self.is_pending() || self.trouble.is_some() => {}
            Action::Apply(fix) => self.apply(fix),
            Action::ApplyAndSearch(fix) => {
                self.searches_asked += 1;
                self.apply(fix);
            }
            Action::MarkUnreached(places) => self.unreached = places,
            Action::Wish(wish) => {
                self.drop_wish(&wish.title);
                self.wishes.push(wish);
            }
            Action::DropWish(title) => self.drop_wish(&title),
            Action::AnswerWish(asked, wish, answer) => self.answer_wish(&asked, &wish, answer),
            Action::Set(setting, continues) => self.set(setting, continues),
            Action::Travel(direction) => self.travel(direction),
            Action::Answer(revision, _) if revision != self.revision => {}
            Action::Answer(_, answer) => self.take(answer),
            Action::LearnHeadings(headings) => {
                let known = Rc::make_mut(&mut self.gallery_headings);
                known.retain(|heading| !headings.contains(heading));
                known.extend(headings);
            }
            Action::ShowInput(input) => self.show(input),
            Action::ShowTab(tab) => self.tab = tab,
            Action::SelectResource(index) => self.ask().resource = index,
            Action::SelectStep(id) => {
                self.tab = Tab::Trace;
                self.show(Input::Policies);
                let question = self.ask();
                (question.step, question.step_key) = (Some(id), None);
            }
            Action::Scratch(expression) => self.ask().scratch = expression,
            Action::Reveal(place) => {
                self.show(place.input);
                self.reveal = Some(Rc::new(place));
            }
            Action::Notify(text) => self.notice = Some(Notice { text, is_brief: false }),
            Action::Confirm(text) => self.notice = Some(Notice { text, is_brief: true }),
            Action::Dismiss if self.notice.is_some() => self.notice = None,
            Action::Dismiss => self.last_step = None,
        }
    }

    fn ask(&mut self) -> &mut Question {
        self.revision += 1;
        &mut self.question
    }

    fn take(&mut self, answer: Result<Rc<Screen>, Error>) {
        self.answered = self.revision;
        self.trouble = answer.as_ref().err().map(Error::to_string);
        let changes = std::mem::take(&mut self.question.changes);
        let Ok(screen) = answer else { return };
        if let Some(scenario) = screen.changed.clone() {
            if let Some(Change::Fix(fix)) = changes.first() {
                self.show_changed(&scenario);
                self.last_step = Some(format!("Applied: {}", fix.title));
            }
            self.question.scenario = scenario;
        }
        if screen.errors().all(|error| error.place.is_none_or(|place| place.input != Input::Request)) {
            self.controls = screen.controls.clone();
        }
        if let Some(detail) = screen.detail.as_ref().filter(|_| !screen.is_broken) {
            self.question.step = detail.step.as_ref().map(|step| step.link.id);
            self.question.step_key =
                detail.step.as_ref().map(|step| step.key.clone()).or(self.question.step_key.take());
        }
        let has_good_result = self.drawn.as_ref().is_some_and(|drawn| !drawn.is_broken && drawn.detail.is_some());
        if !screen.is_broken || !has_good_result {
            self.drawn = Some(screen.clone());
        }
        self.screen = Some(screen);
    }

    fn show(&mut self, input: Input) {
        let open = if POLICY_INPUTS.contains(&input) { &mut self.policy_input } else { &mut self.resource_input };
        *open = Some(input);
    }
}
