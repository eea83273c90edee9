//! Why a link cannot be opened.

use mutalab_model::limits;
use serde::{Deserialize, Serialize};

/// The page's worker reads some links, so the error is serialised on its way to the page.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum LinkError {
    #[error("this link is cut short or damaged")]
    Damaged,
    #[error("this link holds more than the limit of {} MiB", limits::LINK_BYTES >> 20)]
    TooLarge,
    #[error("this link was made by a newer Mutalab than this one")]
    NewerVersion,
    #[error("this link's `operation` is `{name}`, and must be CREATE, UPDATE, DELETE or CONNECT")]
    UnknownOperation { name: String },
    /// The link holds sound JSON of another shape. `mismatch` is serde's account of it, with the line and column.
    #[error("this link does not hold a Scenario: {mismatch}")]
    NoScenario { mismatch: String },
    #[error(
        "this Kyverno Playground link only names `{path}` in the kyverno/policies repository, and Mutalab fetches \
         nothing; paste the policy itself"
    )]
    PolicyElsewhere { path: String },
}
