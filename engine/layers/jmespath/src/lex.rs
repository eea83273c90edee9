//! Follows `lexer.go` of the kyverno/go-jmespath that Kyverno 1.19.0 pins.
//!
//! An expression's text, cut into tokens.

use serde_json::Value;

use super::error::{Error, Limit, SyntaxProblem};

/// The most tokens in one expression.
const TOKENS: usize = 5_000;
/// The operators and brackets. The first match wins, so a longer sign comes before any that it starts with.
const SIGNS: [&str; 24] = [
    "[?", "[]", "||", "&&", "==", "!=", "<=", ">=", "<", ">", "!", "&", "|", ".", "*", ",", ":", "@", "(", ")", "[",
    "]", "{", "}",
];

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Sign(&'static str),
    Name(String),
    QuotedName(String),
    Number(i64),
    Literal(Value),
    End,
}

/// The tokens of an expression, each with its byte offset.
pub fn tokens(text: &str) -> Result<Vec<(Token, usize)>, Error> {
    let mut tokens = Vec::new();
    let mut rest = text;
    loop {
        rest = rest.trim_start_matches([' ', '\t', '\n', '\r']);
        let offset = text.len() - rest.len();
        let Some(first) = rest.chars().next() else { return Ok(tokens) };
        if tokens.len() == TOKENS {
            return Err(Error::Limit(Limit::Tokens { most: TOKENS }));
        }
        let (token, length) = token(rest, first).map_err(|problem| Error::Syntax { problem, offset })?;
        tokens.push((token, offset));
        rest = rest.get(length..).unwrap_or_default();
    }
}

/// The token that `text` starts with, and its length.
fn token(text: &str, first: char) -> Result<(Token, usize), SyntaxProblem> {
    let word =
        |belongs: fn(&u8) -> bool| text.get(..1 + text.bytes().skip(1).take_while(belongs).count()).unwrap_or("");
    match first {
        'a'..='z' | 'A'..='Z' | '_' => {
            let name = word(|c| c.is_ascii_alphanumeric() || *c == b'_');
            Ok((Token::Name(name.to_owned()), name.len()))
        }
        '-' | '0'..='9' => {
            let digits = word(u8::is_ascii_digit);
            let number = digits.parse().map_err(|_| match digits {
                "-" => SyntaxProblem::Hyphen,
                _ => SyntaxProblem::IndexTooLarge,
            })?;
            Ok((Token::Number(number), digits.len()))
        }
        '"' | '\'' | '`' => {
            let inside = quoted(text, first).ok_or(SyntaxProblem::Unclosed(first))?;
            let token = match first {
                '"' => serde_json::from_str(&format!("\"{inside}\""))
                    .map(Token::QuotedName)
                    .map_err(|_| SyntaxProblem::BadName(inside.to_owned()))?,
                '`' => serde_json::from_str(&inside.replace("\\`", "`"))
                    .map(Token::Literal)
                    .map_err(|_| SyntaxProblem::NotJson(inside.to_owned()))?,
                _ => Token::Literal(inside.replace("\\'", "'").into()),
            };
            Ok((token, inside.len() + 2))
        }
        _ => match SIGNS.iter().find(|sign| text.starts_with(*sign)) {
            Some(sign) => Ok((Token::Sign(sign), sign.len())),
            None if first == '/' => Err(SyntaxProblem::Slash),
            None => Err(SyntaxProblem::Character(first)),
        },
    }
}

/// What stands between the quotes. In single quotes, a backslash escapes only the quote.
fn quoted(text: &str, quote: char) -> Option<&str> {
    let mut escaped = false;
    let (end, _) = text.char_indices().skip(1).find(|&(_, c)| {
        let closes = c == quote && !escaped;
        escaped = c == '\\' && (quote == '\'' || !escaped);
        closes
    })?;
    text.get(1..end)
}
