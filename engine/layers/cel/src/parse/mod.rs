//! Parses an expression within limits. Trees are cached, because parsing is the slowest part of a run in a browser.

mod error;
mod grammar;
mod tokens;

use std::{cell::RefCell, ops::Range, sync::Arc};

use error::GrammarError;
use indexmap::IndexMap;
use tokens::Tokens;

use super::{error::Refusal, syntax::Node};

/// The most bytes in one expression. A cluster takes 100,000 characters.
const EXPRESSION_BYTES: usize = 100_000;
/// The most words, strings and signs in one expression. The parser's time grows with their number.
const EXPRESSION_TOKENS: usize = 30_000;
/// The most levels of brackets, and the most links in a chain of operators or calls.
pub const EXPRESSION_NESTING: u16 = 96;
/// How many bytes of expressions each thread keeps the trees of.
const CACHED_BYTES: usize = 256 << 10;

#[derive(Debug)]
pub struct Parsed {
    pub root: Node,
    /// The first field name in backticks, which not every environment takes.
    pub backticks: Option<Range<usize>>,
}

#[derive(Default)]
struct Cache {
    /// The trees by their text, with the most recently used last.
    trees: IndexMap<String, Arc<Parsed>>,
    bytes: usize,
}

thread_local! {
    static CACHE: RefCell<Cache> = RefCell::default();
}

pub fn parse(source: &str) -> Result<Arc<Parsed>, Refusal> {
    CACHE.with_borrow_mut(|cache| {
        if let Some((index, _, tree)) = cache.trees.get_full(source) {
            let tree = Arc::clone(tree);
            cache.trees.move_index(index, cache.trees.len() - 1);
            return Ok(tree);
        }
        let tree = Arc::new(parse_anew(source)?);
        cache.trees.insert(source.to_owned(), Arc::clone(&tree));
        cache.bytes += source.len();
        while cache.bytes > CACHED_BYTES
            && let Some((oldest, _)) = cache.trees.shift_remove_index(0)
        {
            cache.bytes -= oldest.len();
        }
        Ok(tree)
    })
}

fn parse_anew(source: &str) -> Result<Parsed, Refusal> {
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
    match grammar::parse(source, &tokens) {
        Ok(root) => Ok(Parsed { root, backticks: tokens.first_in_backticks() }),
        Err(GrammarError::TooDeep) => Err(too_deep()),
        Err(GrammarError::Unexpected { byte }) => Err(unexpected(byte, &tokens)),
        Err(GrammarError::ReservedWord { byte, word }) => {
            Err(Refusal::new(&tokens.near(byte, 0), format!("`{word}` is a reserved word in CEL")))
        }
        Err(GrammarError::BadLiteral { byte, type_name }) => {
            Err(Refusal::new(&tokens.near(byte, 0), format!("invalid {type_name} literal")))
        }
    }
}

fn unexpected(byte: usize, tokens: &Tokens<'_>) -> Refusal {
    // When the token after a dot is wrong, the parser reports the dot, so the error is moved to that token.
    let range = tokens.near(byte, (tokens.text(&tokens.near(byte, 0)) == ".").into());
    let found = tokens.text(&range);
    let instead = |operator: &str| {
        let refusal = Refusal::new(&range, format!("CEL has no `{found}` operator; write `{operator}`"));
        refusal.offering(format!("Write `{operator}`"), &range, operator.to_owned())
    };
    match (found, &tokens.unclosed) {
        ("", Some(open)) => Refusal::new(open, format!("this `{}` is never closed", tokens.text(open))),
        ("", None) => Refusal::new(&tokens.near(byte, -1), "the expression ends where a value should follow"),
        ("and" | "&", _) => instead("&&"),
        ("or" | "|", _) => instead("||"),
        ("=", _) => instead("=="),
        ("in" | "true" | "false" | "null", _) if tokens.text(&tokens.near(range.start, -1)) == "." => {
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
