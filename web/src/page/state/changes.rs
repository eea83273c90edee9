//! The actions that change the Scenario. Each records its step in the history first.

use std::rc::Rc;

use mutalab_engine::{Scenario, report::Input, scenario::Section};
use mutalab_web::{Change, Question, SealedFix, Setting};

use super::{
    Heading, Opened, POLICY_INPUTS, RESOURCE_INPUTS, State, Stroke, View,
    history::{ChangeKind, Direction, HistoryStep, Version, Work},
};

impl State {
    pub(super) fn open(&mut self, Opened { mut scenario, view, is_draft, is_example, notice }: Opened) {
        // The old object has a tab of its own.
        if let Scenario { request: Section::Fields(request), old_object, .. } = Rc::make_mut(&mut scenario)
            && old_object.is_empty()
        {
            *old_object = std::mem::take(&mut request.old_object);
        }
        if self.opened > 0 {
            self.record(ChangeKind::Open, "opening other work".to_owned(), false);
        }
        self.start(scenario.clone(), view);
        self.work = Work { number: self.revision, source: scenario, is_example, is_own: is_draft };
        self.last_step = (!notice.is_empty()).then_some(notice);
    }

    pub(super) fn take_files(&mut self, scenario: Rc<Scenario>, notice: String) {
        self.record(ChangeKind::Files, "opening files".to_owned(), false);
        self.show_changed(&scenario);
        let question = self.ask();
        (question.scenario, question.changes) = (scenario, Vec::new());
        (self.work.number, self.work.is_own) = (self.revision, true);
        self.last_step = Some(notice);
    }

    pub(super) fn edit(&mut self, input: Input, text: String, stroke: Stroke) {
        self.record(ChangeKind::Edit(input), "an edit".to_owned(), stroke.continues);
        self.last_step = None;
        // A waiting fix points into the text that it was made for, so an edit cancels it.
        self.ask().changes.retain(|change| matches!(change, Change::Set(_)));
        self.work.is_own = true;
        // The text that is written over exists nowhere else, so it keeps the draft that it has.
        if stroke.overwrites && self.scenario().text(input) != self.work.source.text(input) {
            self.work.number = self.revision;
        }
        if stroke.overwrites && input == Input::Policies {
            self.question.scenario = self.without_gallery_headings();
        }
        Rc::make_mut(&mut self.question.scenario).set_text(input, text);
    }

    /// What stays when an opened policy takes the place of the present one: the resource, and whatever the user wrote.
    pub fn around_policy(&self) -> Rc<Scenario> {
        // A link may hold an example too, and only its title shows that.
        if !self.work.is_own && self.gallery_headings.contains(&self.scenario().title) {
            return Rc::new(Scenario { resources: self.scenario().resources.clone(), ..Scenario::default() });
        }
        let mut kept = self.without_gallery_headings();
        if self.work.is_example {
            let (own, example) = (Rc::make_mut(&mut kept), &self.work.source);
            clear_if_equal(&mut own.compare, &example.compare);
            clear_if_equal(&mut own.old_object, &example.old_object);
            clear_if_equal(&mut own.cluster, &example.cluster);
            clear_if_equal(&mut own.request, &example.request);
            clear_if_equal(&mut own.mocks, &example.mocks);
            clear_if_equal(&mut own.setup, &example.setup);
        }
        kept
    }

    /// An example's title and description do not fit a policy that takes its place. The user's own stay.
    pub fn without_gallery_headings(&self) -> Rc<Scenario> {
        let mut scenario = Scenario::clone(self.scenario());
        for heading in [&mut scenario.title, &mut scenario.description] {
            if self.gallery_headings.contains(heading) {
                heading.clear();
            }
        }
        Rc::new(scenario)
    }

    pub(super) fn describe(&mut self, heading: Heading, text: String, continues: bool) {
        self.record(ChangeKind::Describe(heading), "an edit".to_owned(), continues);
        self.last_step = None;
        self.work.is_own = true;
        heading.set(Rc::make_mut(&mut self.question.scenario), text);
        // No result depends on a heading, but the answer to pending changes would bring the old heading back.
        if !self.question.changes.is_empty() {
            self.ask();
        }
    }

    pub(super) fn apply(&mut self, fix: Rc<SealedFix>) {
        self.record(ChangeKind::Fix, fix.title.clone(), false);
        self.work.is_own = true;
        self.ask().changes.push(Change::Fix(fix));
    }

    pub(super) fn set(&mut self, setting: Setting, continues: bool) {
        let (kind, label) = match &setting {
            Setting::Kubernetes(version) => (ChangeKind::Switch, format!("Switch to Kubernetes {version}")),
            Setting::Operation(operation) => (ChangeKind::Switch, format!("Switch to {operation}")),
            Setting::Username(_) => (ChangeKind::Username, "Change the user".to_owned()),
            Setting::ShowServerChanges(true) => (ChangeKind::Switch, "Show server changes".to_owned()),
            Setting::ShowServerChanges(false) => (ChangeKind::Switch, "Hide server changes".to_owned()),
        };
        // The control itself shows what was done, so a notice is updated only if one is already shown.
        self.last_step = self.last_step.as_ref().map(|_| format!("Applied: {label}"));
        self.record(kind, label, continues);
        self.controls.set(setting.clone());
        self.ask().changes.push(Change::Set(setting));
    }

    pub(super) fn travel(&mut self, direction: Direction) {
        let present = self.version();
        let Some(step) = self.history.travel(direction, present) else { return };
        let Version { scenario, changes, work, view } = step.version.clone();
        match step.kind {
            ChangeKind::Open => self.start(scenario.clone(), view),
            ChangeKind::Edit(_) | ChangeKind::Fix | ChangeKind::Files => self.show_changed(&scenario),
            ChangeKind::Describe(_) | ChangeKind::Username | ChangeKind::Switch => {}
        }
        let question = self.ask();
        (question.scenario, question.changes) = (scenario, changes);
        self.work = work;
        self.notice = None;
        if self.last_step.is_some() || matches!(step.kind, ChangeKind::Fix | ChangeKind::Files | ChangeKind::Open) {
            let done = if direction == Direction::Undo { "Undone" } else { "Redone" };
            self.last_step = Some(format!("{done}: {}", step.label));
        }
    }

    fn version(&self) -> Version {
        let Question { scenario, changes, .. } = self.question.clone();
        Version { scenario, changes, work: self.work.clone(), view: self.view() }
    }

    fn record(&mut self, kind: ChangeKind, label: String, continues: bool) {
        self.notice = None;
        let version = self.version();
        self.history.record(HistoryStep { kind, label, version }, continues);
    }

    /// Keeps nothing of the last result, nor of the open tabs.
    fn start(&mut self, scenario: Rc<Scenario>, view: View) {
        *self = Self {
            question: Question { scenario, resource: view.resource, step: view.step, ..Question::default() },
            revision: self.revision + 1,
            opened: self.opened + 1,
            tab: view.tab,
            history: std::mem::take(&mut self.history),
            gallery_headings: self.gallery_headings.clone(),
            ..Self::default()
        };
    }

    /// Opens, in each pane, the first tab whose text differs in `new`.
    pub(super) fn show_changed(&mut self, new: &Scenario) {
        let old = self.scenario().clone();
        let changes = |input: &Input| match input {
            Input::Request => old.request != new.request,
            Input::Mocks => old.mocks != new.mocks,
            Input::Setup => old.setup != new.setup,
            _ => old.text(*input) != new.text(*input),
        };
        self.policy_input = POLICY_INPUTS.into_iter().find(changes).or(self.policy_input);
        self.resource_input = RESOURCE_INPUTS.into_iter().find(changes).or(self.resource_input);
    }
}

fn clear_if_equal<T: Default + PartialEq>(own: &mut T, other: &T) {
    if own == other {
        *own = T::default();
    }
}
