//! Why a regular expression gives no answer.

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RegexError {
    /// Go refuses the pattern too. `offset` is the byte of the pattern at which the parser stopped.
    #[error("`{pattern:.200}` is not a valid regular expression: {problem}")]
    Syntax { pattern: String, offset: usize, problem: PatternProblem },
    #[error("the regular expression `{pattern:.200}` is not run: it is too large or too deeply nested for Mutalab")]
    TooLarge { pattern: String },
    #[error("replacing `{pattern:.200}` gives a text that is too long for Mutalab")]
    ReplacementTooLong { pattern: String },
    #[error("no text is made from `{pattern:.200}`: it is too large or too deeply nested for Mutalab")]
    RandomTextTooLong { pattern: String },
    /// A random text was asked of a pattern with an empty class.
    #[error("`{pattern}` gives no text")]
    NoRandomText { pattern: String },
}

impl RegexError {
    /// Whether the cause is a limit of Mutalab's, where Go would give an answer.
    pub fn is_limit(&self) -> bool {
        !matches!(self, Self::Syntax { .. } | Self::NoRandomText { .. })
    }
}

/// A way in which a pattern breaks Go's syntax.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PatternProblem {
    #[error("there is nothing to repeat")]
    NothingToRepeat,
    #[error("a repetition is repeated")]
    RepeatedRepetition,
    #[error("invalid repeat count")]
    RepeatCount,
    #[error("invalid group name")]
    GroupName,
    #[error("Go has no such `(?` group, and so no lookahead or lookbehind")]
    UnknownGroup,
    #[error("unexpected `)`")]
    UnopenedGroup,
    #[error("missing `)`")]
    UnclosedGroup,
    #[error("missing `]`")]
    UnclosedClass,
    #[error("unknown `[:class:]`")]
    UnknownPosixClass,
    #[error("unknown Unicode class")]
    UnknownUnicodeClass,
    #[error("a range in `[ ]` runs backwards")]
    BackwardRange,
    #[error("invalid escape sequence")]
    Escape,
}
