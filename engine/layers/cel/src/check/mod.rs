//! Follows `checker/checker.go` of cel-go 0.26 and 0.30.
//!
//! The type checker refuses what a cluster refuses when the policy is applied, and stops at the first error.

mod calls;
mod constants;
mod literals;
mod macros;
mod names;
mod result;
mod unify;

use std::{ops::Range, sync::Arc};

use literals::Siblings;
pub use macros::MACROS;
use mutalab_yaml::Text;
use unify::{Inference, TYPE_PARTS};

use super::{
    error::{Refusal, excerpt},
    expr::{Access, Expr, Op},
    parse::Parsed,
    program::{Declarations, Expected},
    syntax::{Literal, Node, Syntax},
    types::{Kind, Type},
};

/// Each call that a stock cluster refuses and a flag allows, as its bytes and a message.
pub type Warnings = Vec<(Range<usize>, String)>;

pub struct Checked {
    pub root: Expr,
    pub result: Type,
    pub size: usize,
    pub warnings: Warnings,
}

pub fn check(
    parsed: &Parsed,
    text: &Arc<Text>,
    declarations: Declarations<'_>,
    expected: Expected,
) -> Result<Checked, Refusal> {
    if let Some(range) = parsed.backticks.as_ref().filter(|_| !declarations.environment.has_later_cel_go()) {
        let message = "field names in backticks are refused before Kubernetes 1.37; \
                       read the key with `[\"…\"]`, or write it in a plain map";
        return Err(Refusal::new(range, message));
    }
    let mut checker = Checker {
        text,
        declarations,
        inference: Inference::default(),
        locals: Vec::new(),
        sibling_groups: Vec::new(),
        inside_format: false,
        types: Vec::new(),
        warnings: Vec::new(),
    };
    let root = checker.node(&parsed.root)?;
    checker.require_uniform_literals()?;
    let result = checker.inference.settle(&root.of);
    result::require(expected, &result, &parsed.root, text.as_str())?;
    Ok(Checked { root: root.expr, result, size: checker.types.len(), warnings: checker.warnings })
}

struct Typed {
    expr: Expr,
    of: Type,
}

/// The operation that a node resolves to, and its type.
type Resolution = Result<(Op, Type), Refusal>;

struct Checker<'c> {
    text: &'c Arc<Text>,
    declarations: Declarations<'c>,
    inference: Inference,
    /// The variables of the enclosing macros, outermost first.
    locals: Vec<(&'c str, Type)>,
    /// The members of each list or map literal. Their types are compared at the end, when inference has settled them.
    sibling_groups: Vec<Siblings>,
    /// Whether the checker is inside a call of `format`, where upstream lets a literal mix types.
    inside_format: bool,
    /// The type of each node so far, by its id.
    types: Vec<Type>,
    warnings: Warnings,
}

impl<'c> Checker<'c> {
    fn node(&mut self, node: &'c Node) -> Result<Typed, Refusal> {
        let (op, of) = match &node.syntax {
            Syntax::Literal(literal) => Ok((Op::Literal(literal.clone()), type_of(literal))),
            Syntax::Name(name) => self.name(name, node),
            Syntax::Select { optional, .. } => {
                self.select(node, if *optional { Access::Optional } else { Access::Plain })
            }
            Syntax::FunctionCall(call) => self.call(call, node),
            Syntax::List(items) => self.list(items, node),
            Syntax::Map(entries) => self.map(entries, node),
            Syntax::Object { type_name, fields } => self.object(type_name, fields, node),
        }?;
        self.finish(op, of, &node.range)
    }

    fn finish(&mut self, op: Op, of: Type, range: &Range<usize>) -> Result<Typed, Refusal> {
        self.inference.resolve(&of);
        if self.inference.overflowed() {
            return Err(Refusal::limit(range, format!("the type of this value has more than {TYPE_PARTS} parts")));
        }
        let expr = Expr { id: self.types.len(), range: range.clone(), is_constant: constants::is_constant(&op), op };
        self.types.push(of.clone());
        constants::require_valid_conversion(&expr, self.declarations.environment)?;
        Ok(Typed { expr, of })
    }

    fn condition(&mut self, node: &'c Node) -> Result<Expr, Refusal> {
        let found = self.node(node)?;
        self.require(&found, &Type::BOOL, "a bool")?;
        Ok(found.expr)
    }

    fn require(&mut self, found: &Typed, wanted: &Type, described: &str) -> Result<(), Refusal> {
        if self.inference.accepts(&found.of, wanted) {
            return Ok(());
        }
        let (written, of) = (self.written(&found.expr.range), self.inference.settle(&found.of));
        Err(Refusal::new(&found.expr.range, format!("expected {described}, but `{written}` is of type `{of}`")))
    }

    fn written(&self, range: &Range<usize>) -> String {
        excerpt(self.text.as_str(), range)
    }

    fn source(&self, range: &Range<usize>) -> &'c str {
        self.text.as_str().get(range.clone()).unwrap_or_default()
    }
}

fn type_of(literal: &Literal) -> Type {
    Type::plain(match literal {
        Literal::Null => Kind::Null,
        Literal::Bool(_) => Kind::Bool,
        Literal::Int(_) => Kind::Int,
        Literal::Uint(_) => Kind::Uint,
        Literal::Double(_) => Kind::Double,
        Literal::String(_) => Kind::String,
        Literal::Bytes(_) => Kind::Bytes,
    })
}
