//! All that the page knows, and how it takes an action. Nothing here touches the browser.

mod action;
mod store;
mod view;

use std::rc::Rc;

pub use action::Action;
use mutalab_engine::{Scenario, report::Input, scenario::Section};
use mutalab_web::{Change, Controls, Detail, Place, Question, Screen};
pub use store::{Store, StoreProps};
pub use view::{Tab, View};

pub const POLICY_INPUTS: [Input; 2] = [Input::Policies, Input::Compare];
pub const RESOURCE_INPUTS: [Input; 5] =
    [Input::Resources, Input::OldObject, Input::Cluster, Input::Request, Input::Mocks];

#[derive(Clone)]
pub struct Notice {
    pub text: String,
    /// The Scenario that its Undo button brings back.
    pub undo: Option<Rc<Scenario>>,
    /// It goes away by itself.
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
    /// The last is shown. Those before it can be undone in turn.
    pub notices: Vec<Notice>,
}

impl State {
    pub fn scenario(&self) -> &Rc<Scenario> {
        &self.question.scenario
    }

    pub fn view(&self) -> View {
        View { tab: self.tab, resource: self.question.resource, step: self.question.step }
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
            Action::Open(scenario, view) => self.open(scenario, view),
            Action::Replace(scenario, text) => {
                self.replace(scenario, text);
                self.ask().changes.clear();
            }
            Action::Edit(input, text) => {
                self.notices.clear();
                let question = self.ask();
                question.changes.retain(|change| matches!(change, Change::Set(_)));
                write(Rc::make_mut(&mut question.scenario), input, text);
            }
            // A fix points into the text that it was made for.
            Action::Apply(_) if self.is_pending() || self.trouble.is_some() => {}
            Action::Apply(fix) => self.ask().changes.push(Change::Fix(fix)),
            Action::Set(setting) => {
                self.notices.clear();
                self.controls.set(setting.clone());
                self.ask().changes.push(Change::Set(setting));
            }
            Action::Undo => {
                if let Some(scenario) = self.notices.pop().and_then(|notice| notice.undo) {
                    self.switch_to(scenario);
                    self.ask().changes.clear();
                }
            }
            Action::Answer(revision, _) if revision != self.revision => {}
            Action::Answer(_, answer) => self.take(answer),
            Action::ShowInput(input) => self.show(input),
            Action::ShowTab(tab) => self.tab = tab,
            Action::SelectResource(index) => self.ask().resource = index,
            Action::SelectStep(id) => {
                self.tab = Tab::Trace;
                self.show(Input::Policies);
                self.ask().step = Some(id);
            }
            Action::Scratch(expression) => self.ask().scratch = expression,
            Action::Reveal(place) => {
                self.show(place.input);
                self.reveal = Some(Rc::new(place));
            }
            Action::Notify(text) => self.notify(Notice { text, undo: None, is_brief: false }),
            Action::Confirm(text) => self.notify(Notice { text, undo: None, is_brief: true }),
            Action::Dismiss => {
                if self.notices.pop().is_some_and(|notice| notice.undo.is_some()) {
                    self.notices.clear();
                }
            }
        }
    }

    fn ask(&mut self) -> &mut Question {
        self.revision += 1;
        &mut self.question
    }

    fn open(&mut self, mut scenario: Rc<Scenario>, view: View) {
        // The old object has a tab of its own.
        if let Scenario { request: Section::Fields(request), old_object, .. } = Rc::make_mut(&mut scenario)
            && old_object.is_empty()
        {
            *old_object = std::mem::take(&mut request.old_object);
        }
        let question = Question { scenario, resource: view.resource, step: view.step, ..Question::default() };
        *self =
            Self { question, revision: self.revision + 1, opened: self.opened + 1, tab: view.tab, ..Self::default() };
    }

    fn take(&mut self, answer: Result<Rc<Screen>, String>) {
        self.answered = self.revision;
        self.trouble = answer.as_ref().err().cloned();
        let changes = std::mem::take(&mut self.question.changes);
        let Ok(screen) = answer else { return };
        match (screen.changed.clone(), changes.first()) {
            (Some(scenario), Some(Change::Fix(fix))) => self.replace(scenario, format!("Applied: {}", fix.title)),
            (Some(scenario), _) => self.question.scenario = scenario,
            (None, _) => {}
        }
        self.controls = screen.controls.clone();
        let has_good_result = self.drawn.as_ref().is_some_and(|drawn| !drawn.is_broken && drawn.detail.is_some());
        if !screen.is_broken || !has_good_result {
            self.drawn = Some(screen.clone());
        }
        self.screen = Some(screen);
    }

    fn notify(&mut self, notice: Notice) {
        self.notices.retain(|notice| notice.undo.is_some());
        self.notices.push(notice);
    }

    fn replace(&mut self, scenario: Rc<Scenario>, text: String) {
        self.notify(Notice { text, undo: Some(self.scenario().clone()), is_brief: false });
        self.switch_to(scenario);
    }

    /// Opens, in each pane, the first tab whose text changes.
    fn switch_to(&mut self, scenario: Rc<Scenario>) {
        let old = std::mem::replace(&mut self.question.scenario, scenario.clone());
        let changes = |input: &Input| match input {
            Input::Request => old.request != scenario.request,
            Input::Mocks => old.mocks != scenario.mocks,
            _ => old.text(*input) != scenario.text(*input),
        };
        self.policy_input = POLICY_INPUTS.into_iter().find(changes).or(self.policy_input);
        self.resource_input = RESOURCE_INPUTS.into_iter().find(changes).or(self.resource_input);
    }

    fn show(&mut self, input: Input) {
        let open = if POLICY_INPUTS.contains(&input) { &mut self.policy_input } else { &mut self.resource_input };
        *open = Some(input);
    }
}

fn write(scenario: &mut Scenario, input: Input, text: String) {
    if input == Input::Policies && is_another_text(&scenario.policies, &text) {
        (scenario.title, scenario.description) = Default::default();
    }
    scenario.set_text(input, text);
}

/// An example's title does not describe a policy that is pasted over it.
fn is_another_text(old: &str, new: &str) -> bool {
    let head = old.bytes().zip(new.bytes()).take_while(|(a, b)| a == b).count();
    let tail = old.bytes().rev().zip(new.bytes().rev()).take_while(|(a, b)| a == b).count();
    3 * (head + tail) < old.len()
}
