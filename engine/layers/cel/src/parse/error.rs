//! The errors of the `cel` crate's parser, as a type.
//!
//! The crate's `ParseError` has a position and a message, but no kind. This file therefore has to read the crate's
//! messages, and no other file does. The crate's version is pinned, and `engine/tests/cel` meets each message.

use cel::ParseError;

/// Why a text is no expression. Each `byte` is an offset into the text.
pub enum GrammarError {
    TooDeep,
    /// The grammar does not allow this token here.
    Unexpected {
        byte: usize,
    },
    ReservedWord {
        byte: usize,
        word: String,
    },
    /// A number is out of range, or a string has a bad escape.
    BadLiteral {
        byte: usize,
        type_name: &'static str,
    },
}

const LITERAL_TYPES: [&str; 5] = ["int", "uint", "double", "string", "bytes"];

impl GrammarError {
    /// The error to report. A text that is too deep also gives other errors, which are only its consequences.
    pub fn first_of(errors: &[ParseError], source: &str) -> Self {
        if errors.iter().any(|error| error.msg.contains("Recursion limit of ")) {
            return Self::TooDeep;
        }
        let Some(error) = errors.first() else { return Self::Unexpected { byte: 0 } };
        let byte = byte_of(error, source);
        if let Some(word) = error.msg.strip_prefix("reserved identifier: ") {
            return Self::ReservedWord { byte, word: word.to_owned() };
        }
        match LITERAL_TYPES.into_iter().find(|name| error.msg.starts_with(&format!("invalid {name} literal"))) {
            Some(type_name) => Self::BadLiteral { byte, type_name },
            None => Self::Unexpected { byte },
        }
    }
}

/// The crate counts lines and characters from 1.
fn byte_of(error: &ParseError, source: &str) -> usize {
    let (line, column) = (error.pos.0.max(1).unsigned_abs(), error.pos.1.max(1).unsigned_abs());
    let line_start: usize = source.split_inclusive('\n').take(line - 1).map(str::len).sum();
    let rest = source.get(line_start..).unwrap_or_default();
    line_start + rest.chars().take(column - 1).map(char::len_utf8).sum::<usize>()
}
