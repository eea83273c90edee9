//! JMESPath, as Kyverno's fork runs it.

mod data;
mod evaluate;
mod functions;
mod lex;
mod parse;
mod text;

use std::{fmt, sync::Arc};

use mutalab_go::{duration::DurationError, regex::RegexError, semver::VersionError, time::TimeError};
use mutalab_kube::Outside;
use serde_json::Value;

pub use self::{
    data::{Data, Scope},
    functions::signatures,
};
use self::{evaluate::Search, parse::Node};

#[derive(Clone, Debug)]
pub struct Expression(Arc<Node>);

/// How a search goes about it, and what it took.
#[derive(Default)]
pub struct Effort {
    /// Asks for `keys`, `values` and `*` to go against the written order.
    pub is_backwards: bool,
    /// Whether one of those had several entries to put in order.
    pub has_walked_map: bool,
}

impl Expression {
    /// As upstream, an unknown function or a wrong argument fails only when it is reached.
    pub fn parse(text: &str) -> Result<Self, Error> {
        parse::parse(text).map(|tree| Self(Arc::new(tree)))
    }

    pub fn search(&self, root: Data<'_>, outside: &Outside) -> Result<Value, Error> {
        self.search_data(root, outside, &mut Effort::default()).map(|found| found.to_value())
    }

    /// The result borrows from the data, so nothing is copied.
    pub fn search_data<'a>(
        &'a self,
        root: Data<'a>,
        outside: &Outside,
        effort: &mut Effort,
    ) -> Result<Data<'a>, Error> {
        outside.budget.spend(0).map_err(|limit| Error::Limit(limit.into()))?;
        let search = Search::new(outside, effort.is_backwards);
        let found = search.evaluate(&self.0, &root).and_then(|found| match found.is_borrowed() {
            true => Ok(found),
            false => search.charge_whole(&found).map(|()| found),
        });
        search.finish(effort).and(found)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Error {
    /// `offset` counts bytes.
    Syntax {
        message: String,
        offset: usize,
    },
    /// A map lacks this key. Many operators turn that into null.
    UnknownKey(String),
    Failed(String),
    /// A function refused a number only because Kyverno holds it as an int64.
    Int64(String),
    /// Kyverno would crash here.
    Panic(String),
    Limit(String),
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownKey(key) => write!(formatter, "Unknown key \"{key}\" in path"),
            Self::Syntax { message, .. }
            | Self::Failed(message)
            | Self::Int64(message)
            | Self::Panic(message)
            | Self::Limit(message) => formatter.write_str(message),
        }
    }
}

impl From<RegexError> for Error {
    fn from(error: RegexError) -> Self {
        if error.is_limit() { Self::Limit(error.to_string()) } else { Self::Failed(error.to_string()) }
    }
}

impl From<DurationError> for Error {
    fn from(error: DurationError) -> Self {
        Self::Failed(error.to_string())
    }
}

impl From<TimeError> for Error {
    fn from(error: TimeError) -> Self {
        Self::Failed(error.to_string())
    }
}

impl From<VersionError> for Error {
    fn from(error: VersionError) -> Self {
        Self::Failed(error.to_string())
    }
}

impl From<String> for Error {
    fn from(message: String) -> Self {
        Self::Failed(message)
    }
}
