//! Converts the tree of the `cel` crate into ours. That tree gives one token for each node, and ours gives all the
//! bytes of the node.

use std::ops::Range;

use cel::{
    Env,
    common::ast::{CallExpr, EntryExpr, Expr, IdedEntryExpr, IdedExpr, LiteralValue, SourceInfo, operators},
};

use super::{
    EXPRESSION_NESTING,
    error::GrammarError,
    tokens::{Tokens, cover},
};
use crate::syntax::{Field, Item, Literal, Node, Syntax, WrittenCall};

thread_local! {
    /// An environment with no macros, so that the parser hands them to us as plain calls.
    static BARE: Env = Env::default();
}

pub fn parse(source: &str, tokens: &Tokens<'_>) -> Result<Node, GrammarError> {
    let parser = BARE.with(Env::parser).enable_ident_escape_syntax(true).max_recursion_depth(EXPRESSION_NESTING);
    match parser.error_recovery_limit(1).parse_with_source_info(source) {
        Ok((tree, offsets)) => Ok(Lowering { tokens, offsets }.node(tree)),
        Err(errors) => Err(GrammarError::first_of(&errors.errors, source)),
    }
}

struct Lowering<'a> {
    tokens: &'a Tokens<'a>,
    offsets: SourceInfo,
}

impl Lowering<'_> {
    fn node(&self, node: IdedExpr) -> Node {
        let token = self.token(node.id);
        // `reach` widens the range to a neighbouring token that is neither the node's own token nor in a child.
        let mut range = token.clone();
        let mut reach = |steps: isize| range = cover(&range, &self.tokens.near(token.start, steps));
        let syntax = match node.expr {
            Expr::Literal(value) => {
                let literal = literal(value);
                if is_negative(&literal) {
                    reach(-1);
                }
                Syntax::Literal(literal)
            }
            Expr::Ident(name) => {
                reach(-isize::from(name.starts_with('.')));
                Syntax::Name(name)
            }
            Expr::Select(select) => {
                reach(1);
                Syntax::Select { operand: Box::new(self.node(*select.operand)), field: select.field, optional: false }
            }
            Expr::Call(call) => {
                let syntax = self.call(call, &token);
                match &syntax {
                    Syntax::FunctionCall(call) => range = cover(&range, &call.name_range),
                    _ => reach(2),
                }
                syntax
            }
            Expr::List(list) => {
                let items = list.elements.into_iter().enumerate();
                let is_optional = |index| list.optional_indices.binary_search(&index).is_ok();
                Syntax::List(items.map(|(index, value)| self.item(value, is_optional(index))).collect())
            }
            Expr::Map(map) => Syntax::Map(map.entries.into_iter().filter_map(|entry| self.entry(entry)).collect()),
            Expr::Struct(object) => {
                let dots = object.type_name.matches('.').count().cast_signed();
                reach(-2 * dots - isize::from(!object.type_name.starts_with('.')));
                let fields = object.entries.into_iter().filter_map(|entry| self.field(entry)).collect();
                Syntax::Object { type_name: object.type_name.trim_start_matches('.').to_owned(), fields }
            }
            // A successful parse without macros gives neither of these nodes.
            Expr::Unspecified | Expr::Comprehension(_) => Syntax::Name(String::new()),
        };
        syntax.for_each_child(&mut |child| range = cover(&range, &child.range));
        Node { range: self.tokens.balanced(range), syntax }
    }

    fn call(&self, call: CallExpr, token: &Range<usize>) -> Syntax {
        let mut args: Vec<Node> = call.args.into_iter().map(|arg| self.node(arg)).collect();
        if call.func_name == operators::OPT_SELECT
            && let (Some(Node { syntax: Syntax::Literal(Literal::String(field)), .. }), Some(operand)) =
                (args.pop(), args.pop())
        {
            return Syntax::Select { operand: Box::new(operand), field, optional: true };
        }
        let name_range = if self.tokens.text(token) == "(" { self.tokens.near(token.start, -1) } else { token.clone() };
        let name = if call.func_name == operators::IN { "_ in _" } else { call.func_name.trim_start_matches('.') };
        let target = call.target.map(|target| Box::new(self.node(*target)));
        Syntax::FunctionCall(WrittenCall { target, name: name.to_owned(), name_range, args })
    }

    fn item(&self, value: IdedExpr, optional: bool) -> Item<Node> {
        Item { value: self.node(value), optional }
    }

    fn entry(&self, entry: IdedEntryExpr) -> Option<(Node, Item<Node>)> {
        let EntryExpr::MapEntry(entry) = entry.expr else { return None };
        Some((self.node(entry.key), self.item(entry.value, entry.optional)))
    }

    fn field(&self, entry: IdedEntryExpr) -> Option<Field> {
        let EntryExpr::StructField(field) = entry.expr else { return None };
        let name_range = self.tokens.near(self.token(entry.id).start, -1);
        Some(Field { name: field.field, name_range, item: self.item(field.value, field.optional) })
    }

    fn token(&self, id: u64) -> Range<usize> {
        let (first, last) = self.offsets.offset_for(id).unwrap_or_default();
        first as usize..last as usize + 1
    }
}

fn literal(value: LiteralValue) -> Literal {
    match value {
        LiteralValue::Null => Literal::Null,
        LiteralValue::Boolean(value) => Literal::Bool(*value.inner()),
        LiteralValue::Int(value) => Literal::Int(*value.inner()),
        LiteralValue::UInt(value) => Literal::Uint(*value.inner()),
        LiteralValue::Double(value) => Literal::Double(*value.inner()),
        LiteralValue::String(value) => Literal::String(value.inner().to_owned()),
        LiteralValue::Bytes(value) => Literal::Bytes(value.inner().to_vec()),
    }
}

fn is_negative(literal: &Literal) -> bool {
    match literal {
        Literal::Int(number) => *number < 0,
        Literal::Double(number) => number.is_sign_negative(),
        _ => false,
    }
}
