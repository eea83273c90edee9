//! Each way in which the state changes.

use std::rc::Rc;

use mutalab_engine::{Scenario, report::Input};
use mutalab_web::{Place, Remedy, Screen, Setting};

use super::{Tab, View};

#[derive(Clone)]
pub enum Action {
    /// Starts afresh.
    Open(Rc<Scenario>, View),
    /// Replaces the Scenario as a visible edit that can be undone. The text says what was done.
    Replace(Rc<Scenario>, String),
    Edit(Input, String),
    Apply(Rc<Remedy>),
    Set(Setting),
    Undo,
    /// The worker's answer to the question of this revision, or what went wrong.
    Answer(u32, Result<Rc<Screen>, String>),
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
