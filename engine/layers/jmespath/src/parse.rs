//! Follows `parser.go` of the kyverno/go-jmespath that Kyverno 1.19.0 pins.
//!
//! The parser builds a tree from tokens by precedence climbing.

use serde_json::Value;

use super::{
    error::{Error, Limit, SyntaxProblem},
    functions::Callee,
    lex::{Token, tokens},
};

/// How deeply brackets, calls and projections may nest.
const NESTING: usize = 64;
/// How much of the expression a syntax error quotes.
const QUOTED_CHARACTERS: usize = 20;

/// How tightly each operator holds what is on its left.
mod power {
    pub const PIPE: u8 = 1;
    pub const OR: u8 = 2;
    pub const AND: u8 = 3;
    pub const COMPARISON: u8 = 4;
    /// `[]` and all weaker operators end a projection.
    pub const FLATTEN: u8 = 5;
    pub const STAR: u8 = 6;
    pub const FILTER: u8 = 7;
    pub const DOT: u8 = 8;
    pub const NOT: u8 = 9;
    pub const BRACKET: u8 = 10;
}

#[derive(Debug)]
pub enum Node {
    Current,
    Literal(Value),
    Field(String),
    Index(i64),
    Slice([Option<i64>; 3]),
    /// `a.b` or `a[0]`. Unlike a pipe, this node passes on the error of a missing key.
    Child(Box<(Node, Node)>),
    Pipe(Box<(Node, Node)>),
    Or(Box<(Node, Node)>),
    And(Box<(Node, Node)>),
    Compare(&'static str, Box<(Node, Node)>),
    Not(Box<Node>),
    /// A projection, with its source and the expression that is applied to each item.
    Project(Projection, Box<(Node, Node)>),
    List(Vec<Node>),
    Map(Vec<(String, Node)>),
    FunctionCall(Callee, Vec<Node>),
    Reference(Box<Node>),
}

#[derive(Debug)]
pub enum Projection {
    Items,
    Flattened,
    Values,
    Filtered(Box<Node>),
}

pub fn parse(text: &str) -> Result<Node, Error> {
    let mut tokens = tokens(text)?;
    tokens.reverse();
    let mut parser = Parser { tokens, text, depth: 0 };
    let tree = parser.expression(0)?;
    if parser.tokens.is_empty() { Ok(tree) } else { Err(parser.expected("an operator")) }
}

type Parsed = Result<Node, Error>;

struct Parser<'t> {
    /// The remaining tokens in reverse, so that the next token is the last.
    tokens: Vec<(Token, usize)>,
    text: &'t str,
    depth: usize,
}

impl Parser<'_> {
    fn peek(&self, ahead: usize) -> &Token {
        self.tokens.iter().rev().nth(ahead).map_or(&Token::End, |(token, _)| token)
    }

    /// The next token if it is a sign, and otherwise "".
    fn sign(&self) -> &'static str {
        if let Token::Sign(sign) = self.peek(0) { sign } else { "" }
    }

    fn next(&mut self) -> Token {
        self.tokens.pop().map_or(Token::End, |(token, _)| token)
    }

    fn eat(&mut self, sign: &str) -> bool {
        self.sign() == sign && self.tokens.pop().is_some()
    }

    fn expect(&mut self, sign: &str) -> Result<(), Error> {
        if self.eat(sign) { Ok(()) } else { Err(self.expected(&format!("`{sign}`"))) }
    }

    fn expected(&self, what: &str) -> Error {
        let offset = self.tokens.last().map_or(self.text.len(), |(_, offset)| *offset);
        let found = self.text.get(offset..).unwrap_or_default().chars().take(QUOTED_CHARACTERS).collect();
        let expected = what.to_owned();
        let problem = match self.peek(0) {
            Token::End => SyntaxProblem::EarlyEnd { expected },
            Token::Number(_) => SyntaxProblem::BareNumber { expected, found },
            _ => SyntaxProblem::Token { expected, found },
        };
        Error::Syntax { problem, offset }
    }

    fn power(&self) -> u8 {
        match self.sign() {
            "|" => power::PIPE,
            "||" => power::OR,
            "&&" => power::AND,
            "==" | "!=" | "<" | "<=" | ">" | ">=" => power::COMPARISON,
            "[]" => power::FLATTEN,
            "*" => power::STAR,
            "[?" => power::FILTER,
            "." => power::DOT,
            "!" => power::NOT,
            "{" | "[" | "(" => power::BRACKET,
            _ => 0,
        }
    }

    fn expression(&mut self, weakest: u8) -> Parsed {
        self.depth += 1;
        if self.depth > NESTING {
            return Err(Error::Limit(Limit::Nesting { most: NESTING }));
        }
        let mut node = self.operand()?;
        while self.power() > weakest {
            node = self.operator(node)?;
        }
        self.depth -= 1;
        Ok(node)
    }

    fn operand(&mut self) -> Parsed {
        let opens_index = matches!(
            (self.peek(1), self.peek(2)),
            (Token::Number(_) | Token::Sign(":"), _) | (Token::Sign("*"), Token::Sign("]"))
        );
        match self.peek(0) {
            Token::Sign("[?" | "[]") => return self.operator(Node::Current),
            Token::Sign("[") if opens_index => return self.operator(Node::Current),
            Token::QuotedName(_) if *self.peek(1) == Token::Sign("(") => return Err(self.expected("a bare name")),
            Token::Name(_) | Token::QuotedName(_) | Token::Literal(_) => {}
            Token::Sign("@" | "*" | "[" | "{" | "&" | "!" | "(") => {}
            _ => return Err(self.expected("a value")),
        }
        Ok(match self.next() {
            Token::Name(name) | Token::QuotedName(name) => Node::Field(name),
            Token::Literal(value) => Node::Literal(value),
            Token::Sign("*") => self.projection(Projection::Values, Node::Current, power::STAR)?,
            Token::Sign("[") => self.list()?,
            Token::Sign("{") => self.map()?,
            Token::Sign("&") => Node::Reference(Box::new(self.expression(0)?)),
            Token::Sign("!") => Node::Not(Box::new(self.expression(power::NOT)?)),
            Token::Sign("(") => self.expression(0).and_then(|inner| self.expect(")").map(|()| inner))?,
            _ => Node::Current,
        })
    }

    fn operator(&mut self, left: Node) -> Parsed {
        let (sign, power) = (self.sign(), self.power());
        if matches!(sign, "*" | "!" | "{") {
            return Err(self.expected("an operator"));
        }
        self.next();
        match sign {
            "." if self.eat("*") => self.projection(Projection::Values, left, power),
            "." => Ok(Node::Child(Box::new((left, self.after_dot(power)?)))),
            "[" => self.subscript(left),
            "[]" => self.projection(Projection::Flattened, left, power),
            "[?" => {
                let condition = Box::new(self.expression(0)?);
                self.expect("]")?;
                self.projection(Projection::Filtered(condition), left, power)
            }
            "(" => self.call(left),
            _ => {
                let operands = Box::new((left, self.expression(power)?));
                Ok(match sign {
                    "|" => Node::Pipe(operands),
                    "||" => Node::Or(operands),
                    "&&" => Node::And(operands),
                    _ => Node::Compare(sign, operands),
                })
            }
        }
    }

    fn after_dot(&mut self, weakest: u8) -> Parsed {
        if matches!(self.peek(0), Token::Name(_) | Token::QuotedName(_) | Token::Sign("*")) {
            self.expression(weakest)
        } else if self.eat("[") {
            self.list()
        } else if self.eat("{") {
            self.map()
        } else {
            Err(self.expected("a name"))
        }
    }

    fn projection(&mut self, kind: Projection, source: Node, weakest: u8) -> Parsed {
        let each = if self.power() <= power::FLATTEN {
            Node::Current
        } else if matches!(self.sign(), "[" | "[?") {
            self.expression(weakest)?
        } else {
            self.expect(".")?;
            self.after_dot(weakest)?
        };
        Ok(Node::Project(kind, Box::new((source, each))))
    }

    /// Reads the star, index or slice that follows a `[`.
    fn subscript(&mut self, left: Node) -> Parsed {
        if self.eat("*") {
            self.expect("]")?;
            return self.projection(Projection::Items, left, power::STAR);
        }
        let start = self.number();
        if self.eat(":") {
            let bounds = [start, self.number(), if self.eat(":") { self.number() } else { None }];
            self.expect("]")?;
            return self.projection(Projection::Items, Node::Child(Box::new((left, Node::Slice(bounds)))), power::STAR);
        }
        let index = start.ok_or_else(|| self.expected("an index, a slice or `*`"))?;
        self.expect("]")?;
        Ok(Node::Child(Box::new((left, Node::Index(index)))))
    }

    fn number(&mut self) -> Option<i64> {
        let &Token::Number(number) = self.peek(0) else { return None };
        self.next();
        Some(number)
    }

    /// The fork does not insist on the commas between arguments.
    fn call(&mut self, callee: Node) -> Parsed {
        let mut arguments = Vec::new();
        while !self.eat(")") {
            if self.tokens.is_empty() {
                return Err(self.expected("`)`"));
            }
            arguments.push(self.expression(0)?);
            self.eat(",");
        }
        let name = if let Node::Field(name) = callee { name } else { String::new() };
        Ok(Node::FunctionCall(Callee::named(name), arguments))
    }

    fn list(&mut self) -> Parsed {
        let mut items = vec![self.expression(0)?];
        while self.eat(",") {
            items.push(self.expression(0)?);
        }
        self.expect("]")?;
        Ok(Node::List(items))
    }

    /// The fork does not insist on the commas between entries.
    fn map(&mut self) -> Parsed {
        let mut entries = Vec::new();
        loop {
            let (Token::Name(key) | Token::QuotedName(key)) = self.peek(0).clone() else {
                return Err(self.expected("a key"));
            };
            self.next();
            self.expect(":")?;
            entries.push((key, self.expression(0)?));
            if !self.eat(",") && self.eat("}") {
                return Ok(Node::Map(entries));
            }
        }
    }
}
