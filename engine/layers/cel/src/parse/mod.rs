//! Parses an expression within limits, and words its syntax errors.

mod grammar;
mod literal;
mod tokens;

use std::ops::Range;

use tokens::Tokens;

use super::{error::Refusal, syntax::Node};

/// The most bytes in one expression. A cluster takes 100,000 characters.
const EXPRESSION_BYTES: usize = 100_000;
/// The most words, strings and signs in one expression. The parser's time grows with their number.
const EXPRESSION_TOKENS: usize = 30_000;
/// The most levels of brackets, and the most links in a chain of operators or calls.
pub const EXPRESSION_NESTING: u16 = 96;

#[derive(Debug)]
pub struct Parsed {
    pub root: Node,
    /// The first field name in backticks, which not every environment takes.
    pub backticks: Option<Range<usize>>,
}

pub fn parse(source: &str) -> Result<Parsed, Refusal> {
    let whole = 0..source.len();
    if source.len() > EXPRESSION_BYTES {
        return Err(Refusal::limit(&whole, format!("this expression is longer than {EXPRESSION_BYTES} bytes")));
    }
    let too_deep = || {
        let message = format!("this expression nests or chains more than {EXPRESSION_NESTING} levels deep");
        Refusal::limit(&whole, message + "; move parts of it into variables")
    };
    let tokens = Tokens::new(source);
    if tokens.deepest > EXPRESSION_NESTING.into() {
        return Err(too_deep());
    }
    if tokens.count() > EXPRESSION_TOKENS {
        return Err(Refusal::limit(&whole, format!("this expression has more than {EXPRESSION_TOKENS} tokens")));
    }
    match grammar::parse(&tokens) {
        Ok(root) => Ok(Parsed { root, backticks: tokens.first_in_backticks() }),
        Err(grammar::Error::TooDeep) => Err(too_deep()),
        Err(grammar::Error::Unexpected(token)) => Err(unexpected(token, &tokens)),
        Err(grammar::Error::Invalid(token, message)) => Err(Refusal::new(&token, message)),
    }
}

fn unexpected(range: Range<usize>, tokens: &Tokens<'_>) -> Refusal {
    let found = tokens.text(&range);
    let instead = |operator: &str| {
        let refusal = Refusal::new(&range, format!("CEL has no `{found}` operator; write `{operator}`"));
        refusal.offering(format!("Write `{operator}`"), &range, operator.to_owned())
    };
    match (found, &tokens.unclosed) {
        ("", Some(open)) => Refusal::new(open, format!("this `{}` is never closed", tokens.text(open))),
        ("", None) => Refusal::new(&tokens.before(&range), "the expression ends where a value should follow"),
        ("and" | "&", _) => instead("&&"),
        ("or" | "|", _) => instead("||"),
        ("=", _) => instead("=="),
        ("in" | "true" | "false" | "null", _) if tokens.text(&tokens.before(&range)) == "." => {
            Refusal::new(&range, format!("`{found}` is a keyword; read that key with `[\"{found}\"]`"))
        }
        _ if found.starts_with(['"', '\'']) && !is_one_closed_line(found) => {
            Refusal::new(&range, "this string is not closed on its line")
        }
        _ => Refusal::new(&range, format!("syntax error at `{}`", found.chars().take(40).collect::<String>())),
    }
}

fn is_one_closed_line(string: &str) -> bool {
    string.len() > 1 && !string.contains('\n') && string.chars().next() == string.chars().next_back()
}
