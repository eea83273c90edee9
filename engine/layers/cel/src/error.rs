//! What goes wrong with an expression, before and while it runs.

use std::{fmt::Display, ops::Range};

use mutalab_go::regex::RegexError;
use mutalab_model::{
    report::{Diagnostics, Fix},
    span::Span,
};
use mutalab_yaml::Text;

/// Why an evaluation gave no value.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    pub kind: ErrorKind,
    /// The reason, as a clause with no full stop.
    pub message: String,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// The expression fails in a cluster too.
    Failed,
    /// The expression needs something that is not simulated.
    Unsupported,
    /// The expression is past one of Mutalab's own limits.
    Limit,
}

/// Why an expression that is in no policy gave no value.
#[derive(Clone, Debug, thiserror::Error)]
pub enum ScratchError {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Failed(#[from] Error),
}

/// An error inside the evaluator, which becomes an [`Error`] once its span is known. The details are boxed because the
/// result of every sub-expression has room for this type.
#[derive(Clone, Debug)]
pub struct EvalError(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    kind: ErrorKind,
    /// Whether the error ends the expression at once, so that `||`, `&&`, `all` and `exists` cannot absorb it.
    aborts: bool,
    message: String,
    place: Place,
}

#[derive(Clone, Debug)]
enum Place {
    Unknown,
    Bytes(Range<usize>),
    Settled(Span),
}

impl EvalError {
    fn new(kind: ErrorKind, aborts: bool, message: String) -> Self {
        Self(Box::new(Details { kind, aborts, message, place: Place::Unknown }))
    }

    /// An error that a cluster meets too, in the words of its cause.
    pub fn failed(cause: impl Display) -> Self {
        Self::new(ErrorKind::Failed, false, cause.to_string())
    }

    pub fn unsupported(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Unsupported, false, message.into())
    }

    pub fn limit(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Limit, true, message.into())
    }

    pub fn aborting(message: String) -> Self {
        Self::new(ErrorKind::Failed, true, message)
    }

    pub fn aborts(&self) -> bool {
        self.0.aborts
    }

    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Picks which of two errors to report. A part that is not simulated might have decided the result, so its error
    /// wins over an ordinary failure.
    pub fn or(self, later: Self) -> Self {
        if self.0.kind == ErrorKind::Failed && later.0.kind != ErrorKind::Failed { later } else { self }
    }

    /// Blames these bytes, unless something inside them is blamed already.
    pub fn at(mut self, range: &Range<usize>) -> Self {
        if matches!(self.0.place, Place::Unknown) {
            self.0.place = Place::Bytes(range.clone());
        }
        self
    }

    /// Fixes the error's span in `text`, because the error may travel on into another expression that reads this one as
    /// a variable.
    pub fn leaving(mut self, text: &Text) -> Self {
        self.0.place = Place::Settled(self.span(text));
        self.0.aborts = self.0.kind == ErrorKind::Limit;
        self
    }

    pub fn into_error(self, text: &Text) -> Error {
        Error { kind: self.0.kind, span: self.span(text), message: self.0.message }
    }

    fn span(&self, text: &Text) -> Span {
        match &self.0.place {
            Place::Unknown => text.span(),
            Place::Bytes(range) => text.span_of(range.clone()),
            Place::Settled(span) => *span,
        }
    }
}

impl From<RegexError> for EvalError {
    fn from(error: RegexError) -> Self {
        if error.is_limit() { Self::limit(error.to_string()) } else { Self::failed(error) }
    }
}

impl From<String> for EvalError {
    fn from(message: String) -> Self {
        Self::new(ErrorKind::Failed, false, message)
    }
}

impl From<&str> for EvalError {
    fn from(message: &str) -> Self {
        message.to_owned().into()
    }
}

/// Why an expression does not compile.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Refusal {
    range: Range<usize>,
    message: String,
    /// Whether the cause is a limit of Mutalab's, so that a cluster might take the expression.
    is_limit: bool,
    rewrites: Vec<Rewrite>,
}

#[derive(Clone, Debug)]
struct Rewrite {
    title: String,
    range: Range<usize>,
    text: String,
}

impl Refusal {
    pub fn new(range: &Range<usize>, message: impl Into<String>) -> Self {
        Self { range: range.clone(), message: message.into(), is_limit: false, rewrites: Vec::new() }
    }

    pub fn limit(range: &Range<usize>, message: impl Into<String>) -> Self {
        Self { is_limit: true, ..Self::new(range, message) }
    }

    /// Offers to put `text` in place of `range`.
    pub fn offering(mut self, title: impl Into<String>, range: &Range<usize>, text: String) -> Self {
        self.rewrites.push(Rewrite { title: title.into(), range: range.clone(), text });
        self
    }

    pub fn report(self, text: &Text, diagnostics: &mut Diagnostics) {
        let span = text.span_of(self.range);
        if self.is_limit {
            diagnostics.limit(span, self.message);
        } else {
            diagnostics.invalid(span, self.message);
        }
        for rewrite in self.rewrites {
            diagnostics.offer(Fix::new(rewrite.title, [text.replace(rewrite.range, &rewrite.text)]));
        }
    }
}

/// A part of an expression on one line, cut to a length that suits a message.
pub fn excerpt(source: &str, range: &Range<usize>) -> String {
    const CHARACTERS: usize = 80;
    let words = source.get(range.clone()).unwrap_or_default().split_whitespace();
    let mut characters = words.flat_map(|word| " ".chars().chain(word.chars())).skip(1);
    let mut text: String = characters.by_ref().take(CHARACTERS).collect();
    text.extend(characters.next().map(|_| '…'));
    text
}
