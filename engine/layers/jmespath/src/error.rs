//! Why an expression gives no value.

use mutalab_go::{duration::DurationError, regex::RegexError, semver::VersionError, time::TimeError};
use mutalab_kube::{OutsideError, image::ImageError};
use mutalab_model::limits::Exceeded;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    /// The text is no expression. `offset` counts bytes.
    #[error("{problem}")]
    Syntax { problem: SyntaxProblem, offset: usize },
    /// A map lacks this key. Many operators turn this error into null.
    #[error("Unknown key \"{0}\" in path")]
    UnknownKey(String),
    /// The named function refused a number only because Kyverno holds that number as an int64.
    #[error("`{0}` refuses a number that Kyverno holds as an int64; `to_number(to_string(…))` converts it")]
    Int64(&'static str),
    #[error(transparent)]
    Failed(Failure),
    #[error(transparent)]
    Panic(#[from] Crash),
    /// The expression is past a limit of Mutalab's, where Kyverno may give an answer.
    #[error(transparent)]
    Limit(#[from] Limit),
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SyntaxProblem {
    #[error("unexpected `-`; a name with a hyphen needs double quotes, and subtraction is `subtract()`")]
    Hyphen,
    #[error("unexpected `/`; a key with dots or slashes needs double quotes, as in `labels.\"example.com/a\"`")]
    Slash,
    #[error("unexpected `{0}`")]
    Character(char),
    #[error("the index is too large")]
    IndexTooLarge,
    #[error("the {0} is never closed")]
    Unclosed(char),
    #[error("\"{0}\" is not a valid name; a string goes in single quotes")]
    BadName(String),
    #[error("`{0}` is not JSON; a string goes in single quotes")]
    NotJson(String),
    #[error("expected {expected}, but the expression ends")]
    EarlyEnd { expected: String },
    #[error("expected {expected} at `{found}`; a number goes in backticks")]
    BareNumber { expected: String, found: String },
    #[error("expected {expected} at `{found}`")]
    Token { expected: String, found: String },
}

/// An ordinary error of evaluation, which Kyverno reports too.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Failure {
    #[error("there is no function `{name}`{}", .meant.map(|meant| format!("; did you mean `{meant}`?")).unwrap_or_default())]
    UnknownFunction { name: String, meant: Option<&'static str> },
    #[error("`{signature}` cannot take {count} arguments")]
    ArgumentCount { signature: String, count: usize },
    /// `position` counts from 1.
    #[error("`{signature}` cannot take {found} as argument {position}")]
    ArgumentType { signature: String, found: &'static str, position: usize },
    #[error("`{function}` {TAKES_NO_ITEMS}")]
    ItemsList { function: &'static str },
    /// A function has a reason of its own to refuse its arguments.
    #[error("`{name}` {problem}")]
    Function { name: &'static str, problem: String },
    #[error("the step of a slice cannot be 0")]
    ZeroStep,
    #[error("JSON cannot hold the number {0}")]
    NotFinite(f64),
    #[error("`{text}` is not a whole number of seconds")]
    NotSeconds { text: String },
    #[error(transparent)]
    Duration(#[from] DurationError),
    #[error(transparent)]
    Time(#[from] TimeError),
    #[error(transparent)]
    Version(#[from] VersionError),
    #[error(transparent)]
    Regex(RegexError),
    #[error(transparent)]
    Image(#[from] ImageError),
    #[error(transparent)]
    Outside(#[from] OutsideError),
}

/// A call on which Kyverno panics.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Crash {
    #[error("`{function}` {TAKES_NO_ITEMS}")]
    ItemsList { function: &'static str },
    #[error("`contains` cannot compare {kind} with {kind}")]
    Uncomparable { kind: &'static str },
    #[error("`merge` is given {found}, and takes only maps")]
    MergeOfNoMap { found: &'static str },
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Limit {
    #[error("the expression has more than {most} tokens")]
    Tokens { most: usize },
    #[error("the expression nests more than {most} levels deep")]
    Nesting { most: usize },
    #[error("the expression chains more than {most} operators")]
    Chain { most: usize },
    #[error("the expression costs more than {most} steps")]
    Steps { most: usize },
    #[error("the value nests too deeply")]
    ValueNesting,
    #[error("`{function}` gives a quantity with too many digits")]
    Digits { function: &'static str },
    #[error("the time is outside the years 0 to 9999")]
    Year,
    #[error(transparent)]
    Regex(RegexError),
    #[error(transparent)]
    Request(Exceeded),
}

const TAKES_NO_ITEMS: &str = "cannot take the result of `items()` itself; write `items(…)[]`";

impl<Cause: Into<Failure>> From<Cause> for Error {
    fn from(cause: Cause) -> Self {
        Self::Failed(cause.into())
    }
}

impl From<RegexError> for Error {
    fn from(error: RegexError) -> Self {
        if error.is_limit() { Limit::Regex(error).into() } else { Self::Failed(Failure::Regex(error)) }
    }
}
