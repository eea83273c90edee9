//! Follows `parser/gen/CEL.g4` of cel-go 0.26.
//!
//! The parser is a recursive descent. Macros stay plain calls, and each node knows all of its bytes.

use std::ops::Range;

use super::{
    EXPRESSION_NESTING,
    literal::{self, Flaw},
    tokens::Tokens,
};
use crate::syntax::{Field, Item, Literal, Node, Syntax, WrittenCall};

pub enum Error {
    TooDeep,
    /// The grammar does not allow this token.
    Unexpected(Range<usize>),
    /// The grammar allows such a token here, but this one is a reserved word or a literal with no value.
    Invalid(Range<usize>, String),
}

type Parsed<T> = Result<T, Error>;

/// The operators that join from the left, from the loosest to the tightest.
const BINARY: [&[&str]; 3] = [&["<", "<=", ">=", ">", "==", "!=", "in"], &["+", "-"], &["*", "/", "%"]];
const KEYWORDS: [&str; 4] = ["in", "true", "false", "null"];
/// These may name a field or a method, but no variable or function.
const RESERVED: [&str; 17] = [
    "as",
    "break",
    "const",
    "continue",
    "else",
    "for",
    "function",
    "if",
    "import",
    "let",
    "loop",
    "namespace",
    "package",
    "return",
    "var",
    "void",
    "while",
];

pub fn parse(tokens: &Tokens<'_>) -> Parsed<Node> {
    let mut parser = Parser { tokens, next: 0, open_expressions: 0, links: 0 };
    let root = parser.expression()?;
    if parser.next < tokens.count() { Err(parser.unexpected()) } else { Ok(root) }
}

struct Parser<'a> {
    tokens: &'a Tokens<'a>,
    next: usize,
    open_expressions: u16,
    /// The longest chain of operators, selections and method calls in what the innermost open chain has read.
    links: u16,
}

impl<'a> Parser<'a> {
    fn expression(&mut self) -> Parsed<Node> {
        self.open_expressions += 1;
        if self.open_expressions > EXPRESSION_NESTING + 1 {
            return Err(Error::TooDeep);
        }
        let node = self.chain(|parser, start| {
            let condition = parser.logic("||")?;
            let Some(sign) = parser.take("?") else { return Ok(condition) };
            let if_true = parser.logic("||")?;
            parser.expect(":")?;
            let args = vec![condition, if_true, parser.expression()?];
            parser.link(start, call(None, "_?_:_", sign, args))
        })?;
        self.open_expressions -= 1;
        Ok(node)
    }

    fn logic(&mut self, operator: &str) -> Parsed<Node> {
        let (mut terms, mut signs) = (Vec::new(), Vec::new());
        loop {
            let start = self.place().start;
            let term = if operator == "||" { self.logic("&&") } else { self.binary(&BINARY) }?;
            terms.push((self.since(start), term));
            match self.take(operator) {
                Some(sign) => signs.push(sign),
                None => break,
            }
        }
        balanced(operator, terms, &signs).ok_or_else(|| self.unexpected())
    }

    fn binary(&mut self, levels: &[&[&str]]) -> Parsed<Node> {
        let Some((operators, tighter)) = levels.split_first() else { return self.unary() };
        self.chain(|parser, start| {
            let mut left = parser.binary(tighter)?;
            while operators.contains(&parser.peek(0)) {
                let name = if parser.peek(0) == "in" { "_ in _".to_owned() } else { format!("_{}_", parser.peek(0)) };
                let sign = parser.advance();
                let args = vec![left, parser.binary(tighter)?];
                left = parser.link(start, call(None, &name, sign, args))?;
            }
            Ok(left)
        })
    }

    /// Pairs of signs cancel, and one minus before a number is part of that number.
    fn unary(&mut self) -> Parsed<Node> {
        let (operator, sign) = (self.peek(0), self.place());
        if !matches!(operator, "!" | "-") || self.is_at_negative_number() {
            return self.member();
        }
        let count = std::iter::from_fn(|| self.take(operator)).count();
        let operand = self.member()?;
        if count % 2 == 0 {
            return Ok(operand);
        }
        Ok(Node { range: self.since(sign.start), syntax: call(None, &format!("{operator}_"), sign, vec![operand]) })
    }

    fn member(&mut self) -> Parsed<Node> {
        self.chain(|parser, start| {
            let mut operand = parser.primary()?;
            loop {
                let syntax = if parser.take(".").is_some() {
                    parser.selection(operand)?
                } else if let Some(bracket) = parser.take("[") {
                    let Item { value, optional } = parser.item()?;
                    parser.expect("]")?;
                    call(None, if optional { "_[?_]" } else { "_[_]" }, bracket, vec![operand, value])
                } else {
                    return Ok(operand);
                };
                operand = parser.link(start, syntax)?;
            }
        })
    }

    fn selection(&mut self, operand: Node) -> Parsed<Syntax> {
        if is_identifier(self.peek(0)) && self.peek(1) == "(" {
            let (name, name_range) = (self.peek(0), self.advance());
            return Ok(call(Some(operand), name, name_range, self.arguments()?));
        }
        let optional = self.take("?").is_some();
        Ok(Syntax::Select { operand: Box::new(operand), field: self.field_name()?, optional })
    }

    fn primary(&mut self) -> Parsed<Node> {
        let start = self.place().start;
        let syntax = if self.take("(").is_some() {
            let inner = self.expression()?;
            self.expect(")")?;
            return Ok(inner);
        } else if self.take("[").is_some() {
            Syntax::List(self.items_until("]", Self::item)?)
        } else if self.take("{").is_some() {
            Syntax::Map(self.items_until("}", Self::entry)?)
        } else if self.peek(0) == "." || is_identifier(self.peek(0)) {
            self.named()?
        } else {
            Syntax::Literal(self.literal()?)
        };
        Ok(Node { range: self.since(start), syntax })
    }

    /// A variable, a call of a function, or an object's initialiser.
    fn named(&mut self) -> Parsed<Syntax> {
        let root = if self.take(".").is_some() { "." } else { "" };
        if !is_identifier(self.peek(0)) {
            return Err(self.unexpected());
        }
        let (name, name_range) = (self.peek(0), self.advance());
        let mut ahead = 0;
        while self.peek(ahead) == "." && is_identifier(self.peek(ahead + 1)) {
            ahead += 2;
        }
        if self.peek(ahead) == "{" {
            let type_name = (0..ahead).fold(name.to_owned(), |name, steps| name + self.peek(steps));
            self.next += ahead + 1;
            return Ok(Syntax::Object { type_name, fields: self.items_until("}", Self::field)? });
        }
        if RESERVED.contains(&name) {
            return Err(Error::Invalid(name_range, format!("`{name}` is a reserved word in CEL")));
        }
        if self.peek(0) == "(" {
            return Ok(call(None, name, name_range, self.arguments()?));
        }
        Ok(Syntax::Name(format!("{root}{name}")))
    }

    fn literal(&mut self) -> Parsed<Literal> {
        let sign = if self.take("-").is_some() { "-" } else { "" };
        if !sign.is_empty() && !literal::takes_sign(self.peek(0)) {
            return Err(self.unexpected());
        }
        let (text, range) = (self.peek(0), self.advance());
        literal::read(sign, text).map_err(|flaw| match flaw {
            Flaw::Malformed => Error::Unexpected(range),
            Flaw::Valueless(kind) => Error::Invalid(range, format!("invalid {kind} literal")),
        })
    }

    fn arguments(&mut self) -> Parsed<Vec<Node>> {
        self.expect("(")?;
        let mut args = Vec::new();
        while self.take(")").is_none() {
            if !args.is_empty() {
                self.expect(",")?;
            }
            args.push(self.expression()?);
        }
        Ok(args)
    }

    /// A comma may come last, even with no item before it.
    fn items_until<T>(&mut self, end: &str, read: fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        if self.take(",").is_none() {
            while self.peek(0) != end {
                items.push(read(self)?);
                if self.take(",").is_none() {
                    break;
                }
            }
        }
        self.expect(end)?;
        Ok(items)
    }

    fn item(&mut self) -> Parsed<Item<Node>> {
        let optional = self.take("?").is_some();
        Ok(Item { value: self.expression()?, optional })
    }

    fn entry(&mut self) -> Parsed<(Node, Item<Node>)> {
        let Item { value: key, optional } = self.item()?;
        self.expect(":")?;
        Ok((key, Item { value: self.expression()?, optional }))
    }

    fn field(&mut self) -> Parsed<Field> {
        let optional = self.take("?").is_some();
        let (name_range, name) = (self.place(), self.field_name()?);
        self.expect(":")?;
        Ok(Field { name, name_range, item: Item { value: self.expression()?, optional } })
    }

    fn field_name(&mut self) -> Parsed<String> {
        let is_allowed = |it: char| it.is_ascii_alphanumeric() || "_.-/ ".contains(it);
        let text = self.peek(0);
        let name = match text.strip_prefix('`').and_then(|rest| rest.strip_suffix('`')) {
            Some(name) if !name.is_empty() && name.chars().all(is_allowed) => name,
            _ if is_identifier(text) => text,
            _ => return Err(self.unexpected()),
        };
        self.advance();
        Ok(name.to_owned())
    }

    /// Reads one chain, which is given the byte at which it starts. The links of its neighbours are not its own.
    fn chain(&mut self, read: impl FnOnce(&mut Self, usize) -> Parsed<Node>) -> Parsed<Node> {
        let (neighbours, start) = (std::mem::take(&mut self.links), self.place().start);
        let node = read(self, start)?;
        self.links = self.links.max(neighbours);
        Ok(node)
    }

    /// Makes a node that holds all that the chain has read so far.
    fn link(&mut self, start: usize, syntax: Syntax) -> Parsed<Node> {
        self.links += 1;
        if self.links > EXPRESSION_NESTING + 1 {
            return Err(Error::TooDeep);
        }
        Ok(Node { range: self.since(start), syntax })
    }

    fn is_at_negative_number(&self) -> bool {
        self.peek(0) == "-" && literal::takes_sign(self.peek(1))
    }

    fn place(&self) -> Range<usize> {
        self.tokens.at(self.next)
    }

    fn since(&self, start: usize) -> Range<usize> {
        start..self.tokens.at(self.next.saturating_sub(1)).end
    }

    fn peek(&self, steps: usize) -> &'a str {
        self.tokens.text(&self.tokens.at(self.next + steps))
    }

    fn advance(&mut self) -> Range<usize> {
        let place = self.place();
        self.next += 1;
        place
    }

    fn take(&mut self, text: &str) -> Option<Range<usize>> {
        (self.peek(0) == text).then(|| self.advance())
    }

    fn expect(&mut self, text: &str) -> Parsed<Range<usize>> {
        self.take(text).ok_or_else(|| self.unexpected())
    }

    fn unexpected(&self) -> Error {
        Error::Unexpected(self.place())
    }
}

fn is_identifier(text: &str) -> bool {
    let is_word = text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    is_word && text.starts_with(|first: char| !first.is_ascii_digit()) && !KEYWORDS.contains(&text)
}

fn call(target: Option<Node>, name: &str, name_range: Range<usize>, args: Vec<Node>) -> Syntax {
    Syntax::FunctionCall(WrittenCall { target: target.map(Box::new), name: name.to_owned(), name_range, args })
}

/// Joins the terms of `&&` or `||` in a shallow tree, as cel-go does. Each comes with its bytes, brackets included.
fn balanced(operator: &str, mut terms: Vec<(Range<usize>, Node)>, signs: &[Range<usize>]) -> Option<Node> {
    let (before, rest) = signs.split_at_checked(signs.len() / 2)?;
    let Some((sign, after)) = rest.split_first() else { return terms.pop().map(|(_, term)| term) };
    let range = terms.first()?.0.start..terms.last()?.0.end;
    let right = terms.split_off(before.len() + 1);
    let args = vec![balanced(operator, terms, before)?, balanced(operator, right, after)?];
    Some(Node { range, syntax: call(None, &format!("_{operator}_"), sign.clone(), args) })
}
