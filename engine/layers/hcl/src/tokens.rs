//! Cuts Terraform into tokens. Unlike the parser, the tokeniser takes any text and keeps the comments.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Comment,
    /// A string, with its quotes.
    Quoted,
    /// The lines between a heredoc's markers.
    Heredoc,
    /// A name with its dots, or a number.
    Word,
    Open,
    Close,
    /// `=` or `:`.
    Assign,
    /// A comma or a line break.
    End,
    Operator,
}

#[derive(Clone, Debug)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    pub bytes: Range<usize>,
}

pub fn tokens(text: &str, part: Range<usize>) -> Vec<Token<'_>> {
    let (mut tokens, mut at) = (Vec::new(), part.start);
    while let Some(rest) = text.get(at..part.end).filter(|rest| !rest.is_empty()) {
        let (token, length) = match heredoc(rest) {
            Some((lines, length)) => (Some((TokenKind::Heredoc, lines)), length),
            None => {
                let (kind, length) = first_token(rest);
                (kind.map(|kind| (kind, 0..length)), length)
            }
        };
        tokens.extend(token.map(|(kind, bytes)| Token {
            kind,
            text: rest.get(bytes.clone()).unwrap_or_default(),
            bytes: at + bytes.start..at + bytes.end,
        }));
        at += length;
    }
    tokens
}

pub fn is_word_char(c: char) -> bool {
    c.is_alphanumeric() || "_-.".contains(c)
}

/// The kind and length of the first token. White space has no kind.
fn first_token(text: &str) -> (Option<TokenKind>, usize) {
    let until = |ends: fn(char) -> bool| text.find(ends).unwrap_or(text.len());
    let mut chars = text.chars();
    let (kind, length) = match (chars.next().unwrap_or_default(), chars.next()) {
        ('#', _) | ('/', Some('/')) => (TokenKind::Comment, until(|c| matches!(c, '\r' | '\n'))),
        ('/', Some('*')) => (TokenKind::Comment, text.find("*/").map_or(text.len(), |end| end + 2)),
        ('"', _) => (TokenKind::Quoted, quoted_length(text)),
        ('{' | '[' | '(', _) => (TokenKind::Open, 1),
        ('}' | ']' | ')', _) => (TokenKind::Close, 1),
        ('=' | '!' | '<' | '>', Some('=')) | ('=', Some('>')) => (TokenKind::Operator, 2),
        ('=' | ':', _) => (TokenKind::Assign, 1),
        (',' | '\n', _) => (TokenKind::End, 1),
        (c, _) if is_word_char(c) => (TokenKind::Word, until(|c| !is_word_char(c))),
        (c, _) if c.is_whitespace() || c == mutalab_yaml::BOM => return (None, c.len_utf8()),
        (c, _) => (TokenKind::Operator, c.len_utf8()),
    };
    (Some(kind), length)
}

/// The length of a quoted string. A quote within `${…}` does not end the string, and a string that is never closed ends
/// with its line.
fn quoted_length(text: &str) -> usize {
    let (mut braces, mut previous) = (0_usize, '"');
    for (at, c) in text.char_indices().skip(1) {
        match c {
            '\n' => return at,
            _ if previous == '\\' => {}
            '"' if braces == 0 => return at + 1,
            '{' if braces > 0 || matches!(previous, '$' | '%') => braces += 1,
            '}' => braces = braces.saturating_sub(1),
            _ => {}
        }
        previous = if previous == '\\' { ' ' } else { c };
    }
    text.len()
}

/// The lines of the heredoc that `text` begins with, and its length up to the end of its last marker.
fn heredoc(text: &str) -> Option<(Range<usize>, usize)> {
    let after = text.strip_prefix("<<")?.trim_start_matches('-');
    let (marker, rest) = after.split_at_checked(after.find(|c| !is_word_char(c)).filter(|length| *length > 0)?)?;
    let body = rest.trim_start_matches([' ', '\r']).strip_prefix('\n')?;
    let start = text.len() - body.len();
    let end = start + body.split_inclusive('\n').take_while(|line| line.trim() != marker).map(str::len).sum::<usize>();
    Some((start..end, end + text.get(end..)?.lines().next().map_or(0, str::len)))
}
