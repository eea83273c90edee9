//! The ways in which a mutator or a Provider fails while a request is admitted.

use mutalab_kube::{OutsideError, selector::SelectorError};
use mutalab_model::{
    limits::{self, Exceeded},
    span::Span,
};
use thiserror::Error;

/// The failure of one mutator, with the place in the mutator that is to blame.
#[derive(Debug)]
pub struct MutatorError {
    pub span: Span,
    pub cause: Cause,
}

/// Why a mutator fails. Each `path` is a place in the object, and each `found` names a JSON type.
#[derive(Debug, Error)]
pub enum Cause {
    #[error(transparent)]
    Selector(#[from] SelectorError),
    #[error("its `location` is empty")]
    EmptyLocation,
    #[error("`{path}` is {found}, and the location needs {needed} there")]
    WrongType { path: String, found: &'static str, needed: &'static str },
    #[error("`{path}` holds {found}, and the location needs maps there")]
    WrongItem { path: String, found: &'static str },
    #[error("`{path}` {error}")]
    Setter { path: String, error: SetterError },
    #[error("it writes more than the limit of {} MiB", limits::GROWTH_BYTES >> 20)]
    WritesTooMuch,
    #[error("{0}")]
    Limit(Exceeded),
}

/// Why the field at the end of a location cannot be set. The message reads after the field's path.
#[derive(Debug, Error)]
pub enum SetterError {
    #[error("is {found}, and not {needed}")]
    WrongType { found: &'static str, needed: &'static str },
    #[error("cannot be modified, since the ModifySet has no `parameters`")]
    NoParameters,
    #[error("awaits external data")]
    AwaitsExternalData,
}

/// Why a Provider gives no value for a key. Each message is a clause that follows the Provider's name.
#[derive(Clone, Debug, Error)]
pub enum ProviderError {
    #[error(transparent)]
    Unreachable(#[from] OutsideError),
    #[error("its response does not say `idempotent: true`")]
    NotIdempotent,
    #[error("it reports the system error `{0}`")]
    System(String),
    #[error("its response has no item for `{key}`")]
    NoItem { key: String },
    #[error("its value for `{key}` is {found}, and not a string")]
    WrongType { key: String, found: &'static str },
    #[error("it answers `{key}` with the error `{error}`")]
    Item { key: String, error: String },
}
