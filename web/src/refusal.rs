//! Why the worker does not make what the page asks for.

use mutalab_engine::link::LinkError;
use serde::{Deserialize, Serialize};

use crate::Place;

const MOST_NAMED_FILES: usize = 5;

#[derive(Clone, Debug, Serialize, Deserialize, thiserror::Error)]
pub enum Refusal {
    #[error(transparent)]
    Link(#[from] LinkError),
    #[error("there is no Kubernetes manifest in {}", name_files(.files))]
    NoManifest { files: Vec<String> },
    /// A case file can expect an error in the policies, but in no other input.
    #[error("{message}")]
    InvalidInput { message: String, place: Place },
    #[error("a test needs a resource")]
    NoResource,
}

/// Names the first few files, and counts the others.
pub fn name_files(files: &[String]) -> String {
    let named: Vec<String> = files.iter().take(MOST_NAMED_FILES).map(|name| format!("`{name}`")).collect();
    match files.len() - named.len() {
        0 => named.join(", "),
        more => format!("{} and {more} more", named.join(", ")),
    }
}
