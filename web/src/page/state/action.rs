//! Each way in which the state changes.

use std::rc::Rc;

use mutalab_engine::{Scenario, report::Input};
use mutalab_web::{Place, Screen, SealedFix, Setting};

use super::{Direction, Tab, View, Wish};
use crate::error::Error;

#[derive(Clone)]
pub enum Action {
    Open(Opened),
    /// Takes the Scenario that opened files make. The text says what was done.
    TakeFiles(Rc<Scenario>, String),
    Edit(Input, String, Stroke),
    /// Sets a heading. Here and in `Set`, the flag says that the change continues the last typing.
    Describe(Heading, String, bool),
    Apply(Rc<SealedFix>),
    /// Applies a fix that makes up a resource, and then searches, since a made-up resource may miss what goes wrong.
    ApplyAndSearch(Rc<SealedFix>),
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
    MarkUnreached(Rc<[Place]>),
    /// Begins or changes the editing of a result.
    Wish(Wish),
    /// Ends the editing of the result with this title.
    DropWish(String),
    /// The mutation that was written for this Scenario and this edit, or why there is none.
    AnswerWish(Rc<Scenario>, Wish, Result<Rc<SealedFix>, String>),
    /// Puts the cursor at this place in an editor.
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
    pub is_example: bool,
    /// What the user should know of the opened Scenario, or the empty text.
    pub notice: String,
}

/// How an editor's text was changed.
#[derive(Clone, Copy)]
pub struct Stroke {
    /// The edit follows the last key without a pause.
    pub continues: bool,
    /// The edit removed most of the text.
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
