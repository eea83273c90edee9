//! Why a text cannot be read.

use std::ops::Range;

use mutalab_model::{
    limits,
    report::{DiagnosticCode, Diagnostics, Edit, Fix, Severity},
    span::Span,
};

use super::{Source, syntax_error::SyntaxError};

/// A problem, and the bytes of the text where it stands.
pub struct ReadError {
    pub bytes: Range<usize>,
    pub problem: Problem,
}

/// The first problem in a text that should hold one value.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("line {}: {problem}", span.line)]
pub struct ValueError {
    pub span: Span,
    problem: Problem,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Problem {
    #[error(transparent)]
    Syntax(#[from] SyntaxError),
    #[error("the text ends too early")]
    EarlyEnd,
    #[error("a value was expected here")]
    MissingValue,
    #[error("this alias stands inside the value that it names")]
    CircularAlias,
    #[error("`<<` takes a map, or a list of maps")]
    MergeOfNoMap,
    #[error("{kind} cannot be a key; quote it to get a string")]
    UnfitKey { kind: &'static str },
    #[error("this `!!binary` value is not base64")]
    NotBase64,
    #[error("`{text}` is not a `!!{tag}`")]
    WrongTag { text: String, tag: String },
    #[error("JSON has no `{text}`, so kubectl refuses it; quote it to get a string")]
    NotFinite { text: String },

    #[error("kubectl takes this invisible character for a line break; remove it")]
    UnicodeLineBreak,
    #[error("between brackets, kubectl needs quotes around a value that holds `?` or begins with `:`")]
    IndicatorInBrackets,
    #[error("kubectl reads this `:` as part of the word; quote both, or put a space after it")]
    ColonInWord,
    #[error("this line is indented with a tab, and kubectl allows only spaces there")]
    TabInIndentation,
    #[error(
        "YAML reads this as an anchor, whose name may hold only letters, digits, `-` and `_`. \
         Quote a value that begins with `&` or `!`"
    )]
    AnchorName,
    #[error("kubectl knows `\\/` only in JSON; write `/`")]
    EscapedSlash,
    #[error("kubectl knows surrogate pairs only in JSON; write the character itself")]
    SurrogatePair,
    #[error("kubectl allows only a comment on the line of a `---`")]
    TextAfterSeparator,
    #[error("kubectl ignores what follows a `...` line; begin this document with `---`")]
    TextAfterEnd,

    #[error(transparent)]
    Limit(#[from] Limit),
}

/// A problem after which no more of the text is read.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Limit {
    #[error("this text is larger than the limit of {} MiB", limits::TEXT_BYTES >> 20)]
    Bytes,
    #[error("by here, this text holds more than the limit of {} keys and values", limits::TEXT_VALUES)]
    Values,
    #[error("this is nested deeper than the limit of {} levels", limits::NESTING)]
    Nesting,
    #[error("aliases repeat more than the limit of {} MiB", limits::ALIAS_BYTES >> 20)]
    Aliases,
    #[error("{0}. kubectl allows that, but Mutalab not this often in so large a text")]
    Rereading(Box<Problem>),
}

impl ReadError {
    pub fn new(bytes: Range<usize>, problem: impl Into<Problem>) -> Self {
        Self { bytes, problem: problem.into() }
    }

    /// Moves an error that was found in a part of the text, which begins at `start`, to its place in the whole.
    pub fn shifted(self, start: usize) -> Self {
        Self { bytes: start + self.bytes.start..start + self.bytes.end, ..self }
    }

    pub fn report(&self, source: &Source, diagnostics: &mut Diagnostics) {
        let code =
            if matches!(self.problem, Problem::Limit(_)) { DiagnosticCode::Limit } else { DiagnosticCode::Syntax };
        diagnostics.add(Severity::Error, code, source.span(self.bytes.clone()), self.problem.to_string());
        let start = source.slice(0..self.bytes.start).rfind('\n').map_or(0, |at| at + 1);
        let line = source.slice(start..source.text().len()).lines().next().unwrap_or_default();
        if let Problem::Syntax(error) = &self.problem
            && let Some((title, bytes, text)) = error.remedy(line)
        {
            let span = source.span(start + bytes.start..start + bytes.end);
            diagnostics.offer(Fix::new(title, [Edit::Replace { input: diagnostics.input(), span, text }]));
        }
    }

    pub fn in_value(self, source: &Source) -> ValueError {
        ValueError { span: source.span(self.bytes), problem: self.problem }
    }
}
