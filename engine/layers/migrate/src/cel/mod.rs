//! The CEL that a rewrite is made of.
//!
//! The constructors in `logic`, `access` and `literal` simplify as they build, so a translator states the general rule
//! and gets what a person would write for the case at hand.

mod access;
mod analysis;
mod layout;
mod literal;
mod logic;

pub use access::is_identifier;
use serde_json::Value;

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Scalar(Value),
    Name(String),
    /// An expression that the policy's author wrote in CEL.
    Written(String),
    /// `from.key` if the key `is_field`, and otherwise `from[key]`.
    Select {
        from: Box<Expr>,
        key: Box<Expr>,
        is_field: bool,
        access: Access,
    },
    /// A function, or with a receiver a method or a macro.
    Call {
        receiver: Option<Box<Expr>>,
        name: &'static str,
        arguments: Vec<Expr>,
    },
    Not(Box<Expr>),
    /// Operands with one sign between them.
    Chain(&'static str, Vec<Expr>),
    /// A condition, the value if it holds, and the value if it does not.
    Choice(Box<[Expr; 3]>),
    List(Vec<Expr>),
    /// A map if the type's name is empty, and otherwise an initialiser.
    Fields(String, Vec<Field>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// The key is known to be there.
    Sure,
    /// A missing key is an error.
    Risky,
    Optional,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub key: Expr,
    /// An optional leaves the field out when it is empty.
    pub value: Expr,
}

impl Expr {
    pub const TRUE: Self = Self::Scalar(Value::Bool(true));
    pub const FALSE: Self = Self::Scalar(Value::Bool(false));

    pub fn name(name: &str) -> Self {
        Self::Name(name.to_owned())
    }

    pub fn text(text: &str) -> Self {
        Self::Scalar(text.into())
    }

    pub fn int(number: i64) -> Self {
        Self::Scalar(number.into())
    }

    pub fn call(name: &'static str, arguments: impl Into<Vec<Self>>) -> Self {
        Self::Call { receiver: None, name, arguments: arguments.into() }
    }

    pub fn method(self, name: &'static str, arguments: impl Into<Vec<Self>>) -> Self {
        Self::Call { receiver: Some(Box::new(self)), name, arguments: arguments.into() }
    }

    pub fn as_text(&self) -> Option<&str> {
        if let Self::Scalar(value) = self { value.as_str() } else { None }
    }

    /// The receiver and the arguments, if this is a call of the method `wanted`.
    pub fn as_method(&self, wanted: &str) -> Option<(&Self, &[Self])> {
        match self {
            Self::Call { receiver: Some(receiver), name, arguments } if *name == wanted => Some((receiver, arguments)),
            _ => None,
        }
    }

    /// The operands of `sign`, or the expression itself if it has another shape.
    pub fn operands(&self, sign: &str) -> &[Self] {
        match self {
            Self::Chain(own, operands) if *own == sign => operands,
            _ => std::slice::from_ref(self),
        }
    }

    fn children(&self) -> Vec<&Self> {
        match self {
            Self::Scalar(_) | Self::Name(_) | Self::Written(_) => Vec::new(),
            Self::Select { from, key, .. } => vec![from, key],
            Self::Call { receiver, arguments, .. } => receiver.as_deref().into_iter().chain(arguments).collect(),
            Self::Not(inner) => vec![inner],
            Self::Chain(_, items) | Self::List(items) => items.iter().collect(),
            Self::Choice(parts) => parts.iter().collect(),
            Self::Fields(_, fields) => fields.iter().flat_map(|field| [&field.key, &field.value]).collect(),
        }
    }

    fn children_mut(&mut self) -> Vec<&mut Self> {
        match self {
            Self::Scalar(_) | Self::Name(_) | Self::Written(_) => Vec::new(),
            Self::Select { from, key, .. } => vec![from, key],
            Self::Call { receiver, arguments, .. } => receiver.as_deref_mut().into_iter().chain(arguments).collect(),
            Self::Not(inner) => vec![inner],
            Self::Chain(_, items) | Self::List(items) => items.iter_mut().collect(),
            Self::Choice(parts) => parts.iter_mut().collect(),
            Self::Fields(_, fields) => fields.iter_mut().flat_map(|it| [&mut it.key, &mut it.value]).collect(),
        }
    }

    /// The expression and everything inside it.
    pub fn parts(&self) -> Vec<&Self> {
        let (mut found, mut waiting) = (Vec::new(), vec![self]);
        while let Some(next) = waiting.pop() {
            waiting.extend(next.children());
            found.push(next);
        }
        found
    }

    /// The expression with `value` in place of `name`, except inside a macro that binds the name anew.
    pub fn with(mut self, name: &str, value: &Self) -> Self {
        self.replace(&Self::name(name), value);
        self
    }

    pub fn replace(&mut self, name: &Self, value: &Self) {
        match self {
            _ if self == name => *self = value.clone(),
            Self::Call { receiver: Some(receiver), arguments, .. }
                if arguments.len() > 1 && arguments.first() == Some(name) =>
            {
                receiver.replace(name, value);
            }
            _ => self.children_mut().into_iter().for_each(|child| child.replace(name, value)),
        }
    }
}
