//! An expression as it is written. Operators and macros are plain calls here.

use std::ops::Range;

#[derive(Debug)]
pub struct Node {
    /// The bytes of the whole sub-expression, without brackets around it.
    pub range: Range<usize>,
    pub syntax: Syntax,
}

#[derive(Debug)]
pub enum Syntax {
    Literal(Literal),
    Name(String),
    Select { operand: Box<Node>, field: String, optional: bool },
    FunctionCall(WrittenCall),
    List(Vec<Item<Node>>),
    Map(Vec<(Node, Item<Node>)>),
    Object { type_name: String, fields: Vec<Field> },
}

#[derive(Clone, Debug)]
pub enum Literal {
    Null,
    Bool(bool),
    Int(i64),
    Uint(u64),
    Double(f64),
    String(String),
    Bytes(Vec<u8>),
}

#[derive(Debug)]
pub struct WrittenCall {
    pub target: Option<Box<Node>>,
    /// Operators are named by their pattern, such as `_+_`.
    pub name: String,
    pub name_range: Range<usize>,
    pub args: Vec<Node>,
}

/// A value in a literal. One marked with `?` is an optional, and is left out if it is empty.
#[derive(Debug)]
pub struct Item<T> {
    pub value: T,
    pub optional: bool,
}

#[derive(Debug)]
pub struct Field {
    pub name: String,
    pub name_range: Range<usize>,
    pub item: Item<Node>,
}

/// Where the parts of an `Object…{}` or `JSONPatch{}` are written.
#[derive(Clone, Debug)]
pub struct Initialiser {
    pub type_name: String,
    pub range: Range<usize>,
    pub fields: Vec<InitialiserField>,
}

#[derive(Clone, Debug)]
pub struct InitialiserField {
    pub name: String,
    pub name_range: Range<usize>,
    pub value: Range<usize>,
}

impl Node {
    /// Parses an expression without checking it. Returns `None` if its syntax is wrong.
    pub fn parse(source: &str) -> Option<Self> {
        Some(crate::parse::parse(source).ok()?.root)
    }

    /// The name `a.b.c`, if the node is nothing but a name and plain field selections.
    pub fn dotted_name(&self) -> Option<String> {
        match &self.syntax {
            Syntax::Name(name) => Some(name.trim_start_matches('.').to_owned()),
            Syntax::Select { operand, field, optional: false } => Some(operand.dotted_name()? + "." + field),
            _ => None,
        }
    }

    pub fn as_initialiser(&self) -> Option<Initialiser> {
        let Syntax::Object { type_name, fields } = &self.syntax else { return None };
        let fields = fields.iter().map(|field| InitialiserField {
            name: field.name.clone(),
            name_range: field.name_range.clone(),
            value: field.item.value.range.clone(),
        });
        Some(Initialiser { type_name: type_name.clone(), range: self.range.clone(), fields: fields.collect() })
    }

    /// Visits this node, and then those inside it, in written order.
    pub fn walk(&self, visit: &mut dyn FnMut(&Node)) {
        visit(self);
        self.syntax.for_each_child(&mut |child| child.walk(visit));
    }
}

impl Syntax {
    pub fn for_each_child(&self, visit: &mut dyn FnMut(&Node)) {
        match self {
            Self::Literal(_) | Self::Name(_) => {}
            Self::Select { operand, .. } => visit(operand),
            Self::FunctionCall(call) => call.target.as_deref().into_iter().chain(&call.args).for_each(visit),
            Self::List(items) => items.iter().for_each(|item| visit(&item.value)),
            Self::Map(entries) => entries.iter().flat_map(|(key, item)| [key, &item.value]).for_each(visit),
            Self::Object { fields, .. } => fields.iter().for_each(|field| visit(&field.item.value)),
        }
    }
}
