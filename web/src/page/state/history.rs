//! The one history of the Scenario. Each change is a step of it, however it was made.

use std::rc::Rc;

use mutalab_engine::{Scenario, report::Input};
use mutalab_web::Change;

use super::{Heading, POLICY_INPUTS, RESOURCE_INPUTS, View};

const MOST_STEPS: usize = 1000;
/// Each step holds a whole Scenario, so large ones get fewer steps, down to [`FEWEST_STEPS`].
const MOST_BYTES: usize = 128 << 20;
const FEWEST_STEPS: usize = 8;

/// One piece of the user's work. It lasts across edits, until other work is opened in its place.
#[derive(Clone, Default)]
pub struct Work {
    /// Each piece of work has a draft of its own.
    pub number: u32,
    /// The link, example or draft that the work began as, which can be opened again.
    pub source: Rc<Scenario>,
    /// The source is an example of the gallery.
    pub is_example: bool,
    /// The user has changed more than the top bar's controls, so the work gets a draft.
    pub is_own: bool,
}

/// The page's content at one moment.
#[derive(Clone)]
pub struct Version {
    pub scenario: Rc<Scenario>,
    /// The changes that the worker had yet to make.
    pub changes: Vec<Change>,
    pub work: Work,
    pub view: View,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ChangeKind {
    Edit(Input),
    Describe(Heading),
    Username,
    Switch,
    Fix,
    Files,
    Open,
}

pub struct HistoryStep {
    pub kind: ChangeKind,
    /// What was done, to follow "Undone:".
    pub label: String,
    /// Where taking the step back, or taking it again, leads.
    pub version: Version,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Undo,
    Redo,
}

#[derive(Clone, Default)]
pub struct History {
    done: Vec<Rc<HistoryStep>>,
    undone: Vec<Rc<HistoryStep>>,
}

impl History {
    pub fn has(&self, direction: Direction) -> bool {
        !if direction == Direction::Undo { &self.done } else { &self.undone }.is_empty()
    }

    /// Typing that `continues` is part of the last step, if that was typed in the same place.
    pub fn record(&mut self, step: HistoryStep, continues: bool) {
        if continues && self.undone.is_empty() && self.done.last().is_some_and(|last| last.kind == step.kind) {
            return;
        }
        self.undone.clear();
        self.done.push(Rc::new(step));
        let sizes = self.done.iter().rev().scan(0, |sum, step| {
            *sum += bytes(&step.version.scenario);
            Some(*sum)
        });
        let kept = sizes.take_while(|sum| *sum <= MOST_BYTES).count().clamp(FEWEST_STEPS, MOST_STEPS);
        self.done.drain(..self.done.len().saturating_sub(kept));
    }

    /// Leaves the `present`, and gives the step that leads away from it. Steps that came to nothing are passed over.
    pub fn travel(&mut self, direction: Direction, present: Version) -> Option<Rc<HistoryStep>> {
        let (from, to) = match direction {
            Direction::Undo => (&mut self.done, &mut self.undone),
            Direction::Redo => (&mut self.undone, &mut self.done),
        };
        let differs = |Version { scenario, changes, .. }: &Version| {
            *scenario != present.scenario || changes.len() != present.changes.len()
        };
        let step = std::iter::from_fn(|| from.pop()).find(|step| differs(&step.version))?;
        to.push(Rc::new(HistoryStep { kind: step.kind, label: step.label.clone(), version: present }));
        Some(step)
    }
}

fn bytes(scenario: &Scenario) -> usize {
    POLICY_INPUTS.into_iter().chain(RESOURCE_INPUTS).filter_map(|input| scenario.text(input)).map(str::len).sum()
}
