//! Places in the user's text.

use serde::{Deserialize, Serialize};

/// A stretch of one input. Lines and columns count from 1, in characters; the end is exclusive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Span {
    pub line: u32,
    pub column: u32,
    pub end_line: u32,
    pub end_column: u32,
}

impl Span {
    /// The empty stretch at the top of an input.
    pub const TOP: Self = Self { line: 1, column: 1, end_line: 1, end_column: 1 };

    /// The empty stretch where this one begins.
    pub fn start(self) -> Self {
        Self { end_line: self.line, end_column: self.column, ..self }
    }

    /// The empty stretch where this one ends.
    pub fn end(self) -> Self {
        Self { line: self.end_line, column: self.end_column, ..self }
    }

    pub fn contains(self, inner: Self) -> bool {
        self.start() <= inner.start() && inner.end() <= self.end()
    }

    /// The stretch from the beginning of this one to the end of `last`.
    pub fn to(self, last: Self) -> Self {
        Self { end_line: last.end_line, end_column: last.end_column, ..self }
    }
}
