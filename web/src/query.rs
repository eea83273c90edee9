//! What the page asks. Each query stands alone, so a fresh worker can answer it.

use std::rc::Rc;

use mutalab_engine::{
    Kubernetes, Scenario,
    report::{Fix, Input},
    scenario::{Operation, ServerChanges},
};
use serde::{Deserialize, Serialize};

/// What a link's first result or an edit needs. The engine's one worker answers these in turn.
#[derive(Serialize, Deserialize)]
pub enum Query {
    /// Answered by a [`crate::Screen`].
    Show(Question),
    /// Answered by the engine's completions at a place in one text.
    Complete { scenario: Rc<Scenario>, input: Input, line: u32, column: u32 },
    /// Converts the data of a Kyverno Playground link. This query and the next are answered by a [`Made`] or a
    /// [`crate::Refusal`].
    Import(String),
    /// Empties the Secrets of work that was left before it had its answer.
    WithoutSecrets(Rc<Scenario>),
}

/// What the user asks for now and then. Only the toolbox has its code, and each task gets a worker of its own.
#[derive(Serialize, Deserialize)]
pub enum Task {
    /// Puts the documents of these files, each a name and a text, in their panes. This task and the next are answered
    /// by a [`Made`] or a [`crate::Refusal`].
    Files(Present, Vec<(String, String)>),
    /// Writes a case file that expects what the resource at this index now comes to.
    Case(Rc<Scenario>, usize),
    /// Answered by the YAML of all admitted resources, and the number of the others.
    Objects(Rc<Scenario>),
    /// Searches for inputs. Its progress and its answer are each a [`crate::SearchView`].
    Search(Rc<Scenario>),
    /// Answered by a [`crate::RewriteView`].
    Rewrite(Rc<Scenario>),
    /// Answered by the [`SealedFix`] with which the resource at this index changes as the first object does to become
    /// the second, or by why there is none.
    Wish(Rc<Scenario>, usize, Rc<str>, Rc<str>),
}

/// What files are opened over.
#[derive(Serialize, Deserialize)]
pub struct Present {
    pub scenario: Rc<Scenario>,
    /// The Scenario to keep around a newly opened policy. Of an example, only the resource is kept.
    pub around_policy: Rc<Scenario>,
}

#[derive(Serialize, Deserialize)]
pub struct Made {
    pub scenario: Rc<Scenario>,
    /// The case file; or what the user should know of the new Scenario.
    pub text: String,
}

/// A Scenario, and the part of its Report that the user is looking at.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Question {
    pub scenario: Rc<Scenario>,
    /// The changes to make to the Scenario first, in order.
    pub changes: Vec<Change>,
    pub resource: usize,
    pub step: Option<usize>,
    /// A name for the selected step that holds across edits. It outranks `step`, since an edit shifts the ids.
    pub step_key: Option<String>,
    /// An expression to evaluate in the step's scope.
    pub scratch: String,
}

/// An edit that takes a YAML reader to make.
#[derive(Clone, Serialize, Deserialize)]
pub enum Change {
    Fix(Rc<SealedFix>),
    Set(Setting),
}

/// A [`Fix`] that the page only hands back, and so need not be able to read.
#[derive(Serialize, Deserialize)]
pub struct SealedFix {
    pub title: String,
    json: String,
}

impl SealedFix {
    pub fn of(fix: &Fix) -> Rc<Self> {
        Rc::new(Self { title: fix.title.clone(), json: serde_json::to_string(fix).unwrap_or_default() })
    }

    pub fn fix(&self) -> Option<Fix> {
        serde_json::from_str(&self.json).ok()
    }
}

/// One of the top bar's controls.
#[derive(Clone, Serialize, Deserialize)]
pub enum Setting {
    Operation(Operation),
    Username(String),
    /// Shows or hides what the API server adds, by its defaults and by its plugins alike.
    ShowServerChanges(bool),
    Kubernetes(String),
}

/// The part of the request and of the setup that the top bar shows.
#[derive(Clone, Serialize, Deserialize)]
pub struct Controls {
    pub operation: Operation,
    pub username: String,
    pub defaults: ServerChanges,
    pub plugins: ServerChanges,
    pub engine_only: bool,
    /// The version that is simulated, such as `1.36` or `1.36.2`.
    pub kubernetes: String,
}

impl Default for Controls {
    fn default() -> Self {
        let (defaults, plugins) = (ServerChanges::Hidden, ServerChanges::Hidden);
        let (username, kubernetes) = (String::new(), Kubernetes::NEWEST.to_string());
        Self { operation: Operation::default(), username, defaults, plugins, engine_only: false, kubernetes }
    }
}

impl Controls {
    pub fn set(&mut self, setting: Setting) {
        match setting {
            Setting::Operation(operation) => self.operation = operation,
            Setting::Username(username) => self.username = username,
            Setting::Kubernetes(version) => self.kubernetes = version,
            Setting::ShowServerChanges(is_shown) => [self.defaults, self.plugins] = [shown_if(is_shown); 2],
        }
    }
}

pub fn shown_if(is_shown: bool) -> ServerChanges {
    if is_shown { ServerChanges::Shown } else { ServerChanges::Hidden }
}
