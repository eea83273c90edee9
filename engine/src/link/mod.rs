//! Scenarios as link fragments. Reading and printing them needs no YAML reader; converting a link of
//! the Kyverno Playground does.

mod error;
mod lz_string;
mod parse;
mod playground;
mod print;
mod v1;

pub use error::LinkError;
use mutalab_model::scenario::Scenario;
pub use parse::{is_link, parse};
pub use playground::{Imported, from_playground};
pub use print::{example_fragment, fragment, readable_fragment};
pub use v1::{decode_v1, encode_v1};

#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub content: Content,
    pub view: View,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    /// There is no fragment, or the fragment holds only view state.
    Empty,
    Scenario(Box<Scenario>),
    /// The name of an example in the gallery.
    Example(String),
    /// The Kyverno Playground's data, still compressed, for [`from_playground`].
    Playground(String),
}

/// How the page shows a link's content.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct View {
    pub embed: bool,
    pub tab: Option<String>,
    /// The id of the selected step.
    pub step: Option<usize>,
    /// The index of the selected result.
    pub result: Option<usize>,
    pub theme: Option<String>,
}
