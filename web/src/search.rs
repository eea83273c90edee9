//! A search for inputs, and a rewrite, laid out for display.

use mutalab_engine::report::Tone;
use serde_tuple::{Deserialize_tuple as Deserialize, Serialize_tuple as Serialize};

use crate::{Place, Remark};

/// What a search has found, so far or in all.
#[derive(Serialize, Deserialize)]
pub struct SearchView {
    pub tried: usize,
    pub planned: usize,
    pub tone: Tone,
    pub summary: String,
    pub counterexamples: Vec<CounterexampleView>,
    /// The errors in the inputs, what the search made up or cannot know, and what no input reached.
    pub notes: Vec<Remark>,
    /// The parts of the policies that no input reached.
    pub unreached: Vec<Place>,
}

#[derive(Serialize, Deserialize)]
pub struct CounterexampleView {
    /// Its one fix puts the input in the Resource pane.
    pub remark: Remark,
    /// A case file, with no Secret's data.
    pub case: String,
}

#[derive(Serialize, Deserialize)]
pub struct RewriteView {
    /// The text is empty if nothing could be translated.
    pub yaml: String,
    pub notes: Vec<Remark>,
}
