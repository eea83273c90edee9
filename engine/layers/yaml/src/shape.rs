//! The fields that a document may have. One table serves both strict decoding and completion.

use mutalab_model::{
    json,
    report::{Diagnostics, Edit, Fix},
};
use serde_json::Value;

use super::Node;

#[derive(Debug)]
pub enum Shape {
    Any,
    String,
    Bool,
    Integer,
    /// A whole number from the first to the second.
    Between(i64, i64),
    OneOf(&'static [&'static str]),
    /// `true`, `false`, or this word.
    BoolOr(&'static str),
    List(&'static Shape),
    /// Any keys, with values of one shape.
    Map(&'static Shape),
    Struct(&'static [Field]),
}

#[derive(Debug)]
pub struct Field {
    pub name: &'static str,
    pub shape: &'static Shape,
    pub required: bool,
}

pub const fn optional(name: &'static str, shape: &'static Shape) -> Field {
    Field { name, shape, required: false }
}

pub const fn required(name: &'static str, shape: &'static Shape) -> Field {
    Field { name, shape, required: true }
}

pub static STRINGS: Shape = Shape::List(&Shape::String);
pub static STRING_MAP: Shape = Shape::Map(&Shape::String);

/// Reports what a server's strict decoding would refuse. Null counts as absent.
pub fn check(node: Node<'_>, shape: &Shape, diagnostics: &mut Diagnostics) {
    check_named(node, shape, "this document", diagnostics);
}

/// [`check`] for a part of a document that messages call `name`.
pub fn check_named(node: Node<'_>, shape: &Shape, name: &str, diagnostics: &mut Diagnostics) {
    check_part(node, shape, name, UnknownFields::Refused, diagnostics);
}

/// What the reader of a document does with a field that its shape lacks.
#[derive(Clone, Copy)]
pub enum UnknownFields {
    Refused,
    /// The named program passes over the field, so the user only gets a warning.
    IgnoredBy(&'static str),
}

/// Checks a part of a document as `check_named` does, with a choice of what an unknown field means.
pub fn check_part(node: Node<'_>, shape: &Shape, name: &str, unknown: UnknownFields, diagnostics: &mut Diagnostics) {
    match (shape, node.value) {
        (Shape::Any, _) | (_, Value::Null) | (Shape::String, Value::String(_)) | (Shape::Bool, Value::Bool(_)) => {}
        (Shape::Integer, value) if value.is_i64() => {}
        (Shape::Between(least, most), value) => {
            if !value.as_i64().is_some_and(|number| (*least..=*most).contains(&number)) {
                diagnostics.invalid(node.span(), format!("{name} must be a whole number from {least} to {most}"));
            }
        }
        (Shape::BoolOr(word), value) => {
            if !value.is_boolean() && value != word {
                diagnostics.invalid(node.span(), format!("{name} must be {}", either(&[word, "true", "false"])));
            }
        }
        (Shape::OneOf(words), Value::String(word)) => {
            if !words.contains(&word.as_str()) {
                diagnostics.invalid(node.span(), format!("{name} cannot be `{word}`; use {}", either(words)));
            }
        }
        (Shape::List(item), Value::Array(_)) => {
            let name = format!("an item of {name}");
            node.items().for_each(|child| check_part(child, item, &name, unknown, diagnostics));
        }
        (Shape::Map(item), Value::Object(_)) => {
            node.entries().for_each(|(key, child)| check_part(child, item, &format!("`{key}`"), unknown, diagnostics));
        }
        (Shape::Struct(fields), Value::Object(_)) => check_fields(node, fields, name, unknown, diagnostics),
        (Shape::String, Value::Bool(_) | Value::Number(_)) => {
            let (written, kind) = (node.written(), json::describe(node.value));
            diagnostics.invalid(
                node.span(),
                format!("{name} must be a string, and YAML reads `{written}` as {kind}; quote it"),
            );
        }
        (_, value) => {
            let span = if value.is_object() || value.is_array() { node.key_span() } else { node.span() };
            diagnostics.invalid(span, format!("{name} must be {}, not {}", shape.describe(), json::describe(value)));
        }
    }
}

fn check_fields(node: Node<'_>, fields: &[Field], name: &str, unknown: UnknownFields, diagnostics: &mut Diagnostics) {
    let report = |diagnostics: &mut Diagnostics, span, message: String| match unknown {
        UnknownFields::Refused => _ = diagnostics.invalid(span, message),
        UnknownFields::IgnoredBy(reader) => {
            _ = diagnostics.warn(span, format!("{reader} silently ignores this {message}"))
        }
    };
    let mut misspelt = Vec::new();
    for (key, child) in node.entries() {
        if let Some(field) = fields.iter().find(|field| field.name == key) {
            check_part(child, field.shape, &format!("`{key}`"), unknown, diagnostics);
        } else if let Some(meant) = nearest(key, fields.iter().map(|field| field.name)) {
            misspelt.push(meant);
            let (input, span) = (diagnostics.input(), child.key_span());
            report(diagnostics, span, format!("unknown field `{key}`; did you mean `{meant}`?"));
            diagnostics.offer(Fix::new(
                format!("Rename to `{meant}`"),
                [Edit::Replace { input, span, text: meant.to_owned() }],
            ));
        } else {
            let names: Vec<&str> = fields.iter().map(|field| field.name).collect();
            report(diagnostics, child.key_span(), format!("unknown field `{key}`; {name} takes {}", either(&names)));
        }
    }
    for field in fields {
        if field.required && node.get(field.name).is_none() && !misspelt.contains(&field.name) {
            diagnostics.invalid(node.key_span(), format!("{name} needs `{}`", field.name));
        }
    }
}

impl Shape {
    pub fn describe(&self) -> &'static str {
        match self {
            Self::Any => "a value",
            Self::String | Self::OneOf(_) => "a string",
            Self::Bool => "true or false",
            Self::BoolOr(_) => "true, false or a word",
            Self::Integer | Self::Between(..) => "a whole number",
            Self::List(_) => "a list",
            Self::Map(_) | Self::Struct(_) => "a map",
        }
    }
}

/// The candidate that `word` is most likely a misspelling of.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    // Comparing takes time, and `word` may be as long as the input.
    let candidates = candidates.into_iter().filter(|name| word.len() <= 4 * name.len());
    let distances = candidates.map(|name| (strsim::osa_distance(&word, &name.to_lowercase()), name));
    let close = distances.filter(|(distance, name)| *distance <= name.len().div_ceil(3));
    close.min_by_key(|(distance, _)| *distance).map(|(_, name)| name)
}

/// "`a`, `b` or `c`".
pub fn either(words: &[impl AsRef<str>]) -> String {
    joined(words, "or")
}

/// "`a`, `b` and `c`".
pub fn both(words: &[impl AsRef<str>]) -> String {
    joined(words, "and")
}

fn joined(words: &[impl AsRef<str>], conjunction: &str) -> String {
    const MOST: usize = 50;
    let mut quoted: Vec<String> = words.iter().take(MOST).map(|word| format!("`{}`", word.as_ref())).collect();
    quoted.extend((words.len() > MOST).then(|| format!("{} more", words.len() - MOST)));
    let last = quoted.pop().unwrap_or_default();
    if quoted.is_empty() { last } else { format!("{} {conjunction} {last}", quoted.join(", ")) }
}
