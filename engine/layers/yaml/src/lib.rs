//! Text to values with spans, as kubectl reads it; and values to text that kubectl reads back the same.

mod build;
mod comments;
mod document;
mod error;
mod events;
mod lenient;
mod load;
mod repeats;
mod scalar;
pub mod shape;
mod source;
mod split;
mod strict;
mod syntax_error;
mod text;
mod write;

pub use comments::{Comment, comments, to_yaml_with_comments};
pub use document::{Document, Layout, Node, Style};
pub use error::ValueError;
pub use events::has_anchor;
pub use load::{Reader, load, load_as, load_value, load_value_as};
pub use source::Source;
pub use split::BOM;
pub use split::documents as split_documents;
pub use text::Text;
pub use write::{to_inline, to_yaml};
