//! Static types.

use std::{fmt, sync::Arc};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Type {
    pub kind: Kind,
    /// The item of a list, the key and value of a map, the content of an optional, or the type that a type names.
    pub parameters: Vec<Type>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    Dyn,
    /// A type like `dyn`, except that macros do not iterate over it.
    Any,
    Null,
    Bool,
    Int,
    Uint,
    Double,
    String,
    Bytes,
    Duration,
    Timestamp,
    List,
    Map,
    Optional,
    Type,
    /// A library's own type, with methods but no fields.
    Opaque(&'static str),
    Struct(Arc<str>),
    /// A type variable, which inference has yet to resolve.
    Variable(usize),
}

const NAMED_KINDS: [(&str, Kind); 15] = [
    ("dyn", Kind::Dyn),
    ("any", Kind::Any),
    ("null", Kind::Null),
    ("bool", Kind::Bool),
    ("int", Kind::Int),
    ("uint", Kind::Uint),
    ("double", Kind::Double),
    ("string", Kind::String),
    ("bytes", Kind::Bytes),
    ("duration", Kind::Duration),
    ("timestamp", Kind::Timestamp),
    ("list", Kind::List),
    ("map", Kind::Map),
    ("optional", Kind::Optional),
    ("type", Kind::Type),
];

/// The type variables of a signature.
const VARIABLES: [&str; 3] = ["T", "K", "V"];

impl Type {
    pub const DYN: Self = Self::plain(Kind::Dyn);
    pub const BOOL: Self = Self::plain(Kind::Bool);
    pub const INT: Self = Self::plain(Kind::Int);

    pub const fn plain(kind: Kind) -> Self {
        Self { kind, parameters: Vec::new() }
    }

    pub fn list(item: Self) -> Self {
        Self { kind: Kind::List, parameters: vec![item] }
    }

    pub fn map(key: Self, value: Self) -> Self {
        Self { kind: Kind::Map, parameters: vec![key, value] }
    }

    pub fn optional(content: Self) -> Self {
        Self { kind: Kind::Optional, parameters: vec![content] }
    }

    /// Reads a type as our tables write it: `map(string, list(T))`. A name that begins with `@` is a struct,
    /// `regex` is a string, and any other unknown name is opaque.
    pub fn parse(text: &'static str) -> Self {
        let (name, inside) = text.strip_suffix(')').and_then(|text| text.split_once('(')).unwrap_or((text, ""));
        let kind = if let Some((_, kind)) = NAMED_KINDS.iter().find(|(known, _)| *known == name) {
            kind.clone()
        } else if let Some(index) = VARIABLES.iter().position(|known| *known == name) {
            Kind::Variable(index)
        } else if let Some(name) = name.strip_prefix('@') {
            Kind::Struct(name.into())
        } else if name == "regex" {
            Kind::String
        } else {
            Kind::Opaque(name)
        };
        Self { kind, parameters: split_types(inside).map(Self::parse).collect() }
    }

    pub fn is_dynamic(&self) -> bool {
        matches!(self.kind, Kind::Dyn | Kind::Any)
    }

    pub fn parameter(&self, index: usize) -> Self {
        self.parameters.get(index).cloned().unwrap_or(Self::DYN)
    }

    /// This type with each parameter changed.
    pub fn map_parameters(&self, change: &mut dyn FnMut(&Self) -> Self) -> Self {
        Self { kind: self.kind.clone(), parameters: self.parameters.iter().map(change).collect() }
    }
}

/// The parts of a list of types, split at the commas outside brackets.
pub fn split_types(text: &'static str) -> impl Iterator<Item = &'static str> {
    let mut depth = 0;
    let at_comma = move |character| {
        depth += i32::from(character == '(') - i32::from(character == ')');
        character == ',' && depth == 0
    };
    text.split(at_comma).map(str::trim).filter(|part| !part.is_empty())
}

pub fn join_types(types: &[Type]) -> String {
    types.iter().map(Type::to_string).collect::<Vec<_>>().join(", ")
}

impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match &self.kind {
            Kind::Opaque(name) => name,
            Kind::Struct(name) => name,
            kind => NAMED_KINDS.iter().find(|(_, known)| known == kind).map_or("dyn", |(name, _)| name),
        })?;
        if self.parameters.is_empty() { Ok(()) } else { write!(out, "({})", join_types(&self.parameters)) }
    }
}
