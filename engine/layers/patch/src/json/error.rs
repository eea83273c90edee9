//! Why an operation of a JSON Patch cannot be applied.

use json_patch::jsonptr::PointerBuf;
use mutalab_model::limits::{self, Exceeded};

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("`{op} {path}`: {problem}")]
pub struct Error {
    /// The position of the operation in the patch.
    pub index: usize,
    pub op: String,
    pub path: String,
    pub problem: Problem,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Problem {
    #[error("the operations are add, remove, replace, move, copy and test")]
    UnknownOperation,
    #[error("the path is empty")]
    EmptyPath,
    #[error("a path begins with `/`")]
    NoLeadingSlash,
    #[error("`{0}` does not exist")]
    Missing(PointerBuf),
    #[error("`{list}` is a list of {length}, and has no item `{segment}`")]
    NoSuchItem { list: PointerBuf, length: usize, segment: String },
    #[error("`{path}` is {found}, so nothing is below it")]
    BelowScalar { path: PointerBuf, found: &'static str },
    #[error("`{key}` does not exist, and a parent whose name needs `~` is not created")]
    EscapedParent { key: String },
    #[error("a new list has no item `{segment}`")]
    NoItemInNewList { segment: String },
    /// Both values are previews, since a tested value may be large.
    #[error("expected `{expected}`, and found `{found}`")]
    TestFoundOther { expected: String, found: String },
    #[error("expected `{expected}`, and found nothing")]
    TestFoundNothing { expected: String },
    #[error("the result is nested deeper than the limit of {} levels", limits::NESTING)]
    TooDeep,
    #[error("the patch writes more than the limit of {} MiB", limits::GROWTH_BYTES >> 20)]
    TooLarge,
    #[error("{0}")]
    OutOfWork(Exceeded),
}

/// The classes of problem that the dialects treat differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// A `test` found another value than it expected.
    TestFailed,
    Invalid,
    /// The patch is past Mutalab's own limit of nesting, growth or work.
    Limit,
}

impl Error {
    pub fn kind(&self) -> ErrorKind {
        match self.problem {
            Problem::TestFoundOther { .. } | Problem::TestFoundNothing { .. } => ErrorKind::TestFailed,
            Problem::TooDeep | Problem::TooLarge | Problem::OutOfWork(_) => ErrorKind::Limit,
            _ => ErrorKind::Invalid,
        }
    }
}
