//! Each way in which the state changes.

use std::rc::Rc;

use mutalab_engine::{Scenario, report::Input};
use mutalab_web::{Place, Remedy, Screen, Setting};

use super::{Direction, Tab, View};
use crate::error::Error;

#[derive(Clone)]
pub enum Action {
    Open(Opened),
    /// Takes the Scenario that opened files make. The text says what was done.
    TakeFiles(Rc<Scenario>, String),
    Edit(Input, String, Stroke),
    /// The flag says that this continues the last typing. So does that of `Set`.
    Describe(Heading, String, bool),
    Apply(Rc<Remedy>),
    Set(Setting, bool),
    Travel(Direction),
    /// The worker's answer to the question of this revision, or what went wrong.
    Answer(u32, Result<Rc<Screen>, Error>),
    /// Titles and descriptions that are the gallery's, and not the user's.
    LearnHeadings(Vec<String>),
    ShowInput(Input),
    ShowTab(Tab),
    SelectResource(usize),
    /// Opens the trace at this step.
    SelectStep(usize),
    Scratch(String),
    /// Puts the cursor there.
    Reveal(Place),
    Notify(String),
    /// Says briefly that something was done.
    Confirm(String),
    Dismiss,
}

/// A link, an example or a draft.
#[derive(Clone)]
pub struct Opened {
    pub scenario: Rc<Scenario>,
    pub view: View,
    pub is_draft: bool,
    /// What the user should know of it, if anything.
    pub notice: String,
}

/// How an editor's text was changed.
#[derive(Clone, Copy)]
pub struct Stroke {
    /// It goes on from the last key, with no pause.
    pub continues: bool,
    /// It took away most of the text.
    pub overwrites: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Heading {
    Title,
    Description,
}

impl Heading {
    pub fn set(self, scenario: &mut Scenario, text: String) {
        match self {
            Self::Title => scenario.title = text,
            Self::Description => scenario.description = text,
        }
    }
}
