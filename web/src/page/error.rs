//! Why the page gets no answer, or cannot open something.

use std::rc::Rc;

use mutalab_engine::link::LinkError;
use mutalab_web::Refusal;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    /// The worker hung, stopped or did not load. The browser glue that watches it says which.
    #[error("{account}")]
    WorkerFailed { account: String },
    #[error("A later request took this one's place.")]
    Superseded,
    #[error("The engine's answer is unreadable: {0}")]
    UnreadableAnswer(Rc<serde_json::Error>),
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Link(#[from] LinkError),
    #[error("the example `{name}` could not be loaded")]
    MissingExample { name: String },
}
