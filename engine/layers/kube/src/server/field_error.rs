//! A field error is one reason for which the server refuses an object, or drops a part of it.

use std::{collections::HashMap, fmt::Write, ptr};

use mutalab_model::json::{child_pointer, push_key};
use serde_json::Value;
use thiserror::Error;

/// At most this many errors of one kind are kept for one object.
pub const MOST_ERRORS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldErrorKind {
    /// The object does not fit Go's types, so the server cannot even read it.
    Undecodable,
    /// The schema lacks the field. A strict decoder refuses such a field, and any other decoder drops it.
    Unknown,
    /// The server reads the field, but does not store it.
    Unstored,
    Invalid,
    Immutable,
}

impl FieldErrorKind {
    /// Whether the server drops the field without a word, and accepts the rest of the object.
    pub fn is_dropped(self) -> bool {
        matches!(self, Self::Unknown | Self::Unstored)
    }
}

#[derive(Clone, Debug, PartialEq, Error)]
#[error("{} {problem}", if path.is_empty() { "the object".to_owned() } else { format!("`{path}`") })]
pub struct FieldError {
    pub kind: FieldErrorKind,
    pub pointer: String,
    /// The place as messages show it, such as `spec.containers[0].image`.
    pub path: String,
    /// A clause that reads after the path.
    pub problem: String,
}

impl FieldError {
    /// `pointer` is a place in `object`, which need not exist.
    pub fn new(kind: FieldErrorKind, object: &Value, pointer: &str, problem: impl Into<String>) -> Self {
        Self { kind, pointer: pointer.to_owned(), path: field_path(object, pointer), problem: problem.into() }
    }

    /// Whether two errors are the same, apart from list indices, which change when items move.
    /// Each rule words its own `problem`, so equal problems come from one rule, whatever the wording is.
    pub fn is_like(&self, other: &Self) -> bool {
        let (ours, theirs) = (self.pointer.split('/'), other.pointer.split('/'));
        let is_key = |segment: &&str| segment.parse::<usize>().is_err();
        self.problem == other.problem && ours.filter(is_key).eq(theirs.filter(is_key))
    }
}

/// Writes a JSON Pointer into `object` as messages show a place: `spec.containers[0].image`.
pub fn field_path(object: &Value, pointer: &str) -> String {
    let (mut path, mut parent) = (String::new(), Some(object));
    for key in mutalab_model::json::pointer_keys(pointer) {
        let is_word = !key.is_empty() && key.chars().all(|c| c.is_alphanumeric() || c == '-' || c == '_');
        let index = key.parse::<usize>().ok().filter(|_| parent.is_some_and(Value::is_array));
        let _ = match index {
            Some(index) => write!(path, "[{index}]"),
            None if is_word => write!(path, "{}{key}", if path.is_empty() { "" } else { "." }),
            None => write!(path, "[{}]", Value::from(key.as_str())),
        };
        parent = parent.and_then(|value| index.map_or(value.get(&key), |index| value.get(index)));
    }
    path
}

/// Collects the errors of one object. A place is known by its value's address, so that no path is built for a sound
/// object.
#[derive(Default)]
pub struct FieldErrors(Vec<(FieldErrorKind, *const Value, Option<String>, String)>);

impl FieldErrors {
    /// Adds an error at the field `key` of `value`, whether or not that field is set. With no `key`, the error is at
    /// `value` itself.
    pub fn add(&mut self, kind: FieldErrorKind, value: &Value, key: Option<&str>, problem: &str) {
        if self.has_room_for(kind) {
            self.0.push((kind, ptr::from_ref(value), key.map(str::to_owned), problem.to_owned()));
        }
    }

    pub fn has_room_for(&self, kind: FieldErrorKind) -> bool {
        self.0.iter().filter(|error| error.0 == kind).count() < MOST_ERRORS
    }

    pub fn has_one_at(&self, value: &Value) -> bool {
        self.0.iter().any(|(_, address, key, _)| ptr::eq(*address, value) && key.is_none())
    }

    pub fn at(&mut self, value: &Value, problem: &str) {
        self.add(FieldErrorKind::Invalid, value, None, problem);
    }

    pub fn field(&mut self, parent: &Value, key: &str, problem: &str) {
        self.add(FieldErrorKind::Invalid, parent, Some(key), problem);
    }

    pub fn when(&mut self, is_wrong: bool, parent: &Value, key: &str, problem: &str) {
        if is_wrong {
            self.field(parent, key, problem);
        }
    }

    /// Runs `check`, and keeps what it finds only if its rule applies. `applies` is asked only about a fault, so that
    /// a sound object raises no question of versions.
    pub fn only_if(&mut self, applies: &dyn Fn() -> bool, check: &dyn Fn(&mut Self)) {
        let earlier = self.0.len();
        check(self);
        if self.0.len() > earlier && !applies() {
            self.0.truncate(earlier);
        }
    }

    /// Gives each error its path in `object`. An error at a value outside `object` is left out, because it comes from a
    /// rule that read through a part that is not set.
    pub fn within(self, object: &Value) -> Vec<FieldError> {
        let mut pointers: HashMap<_, _> = self.0.iter().map(|(_, address, ..)| (*address, None)).collect();
        if !pointers.is_empty() {
            locate(object, &mut String::new(), &mut pointers);
        }
        let placed = self.0.into_iter().filter_map(|(kind, address, key, problem)| {
            let parent = pointers.get(&address)?.as_ref()?;
            let pointer = key.map_or_else(|| parent.clone(), |key| child_pointer(parent, &key));
            Some(FieldError::new(kind, object, &pointer, problem))
        });
        placed.collect()
    }
}

fn locate(value: &Value, pointer: &mut String, pointers: &mut HashMap<*const Value, Option<String>>) {
    if let Some(slot) = pointers.get_mut(&ptr::from_ref(value)) {
        *slot = Some(pointer.clone());
    }
    for_each_child(value, pointer, &mut |_, child, pointer| locate(child, pointer, pointers));
}

/// Calls `each` for every entry or item of `value`, with the child's key or index, the child, and the child's pointer.
pub fn for_each_child<'a>(value: &'a Value, pointer: &mut String, each: &mut dyn FnMut(&str, &'a Value, &mut String)) {
    let length = pointer.len();
    let mut enter = |key: &str, child| {
        push_key(pointer, key);
        each(key, child, pointer);
        pointer.truncate(length);
    };
    match value {
        Value::Array(items) => items.iter().enumerate().for_each(|(index, item)| enter(&index.to_string(), item)),
        Value::Object(map) => map.iter().for_each(|(key, item)| enter(key, item)),
        _ => {}
    }
}

/// A value as a message quotes it.
pub fn quoted(value: &Value) -> String {
    match value.as_str().filter(|text| !text.is_empty() && text.len() <= 80 && text.trim() == *text) {
        Some(text) if !text.contains(['\n', '`']) => format!("`{text}`"),
        _ => format!("`{}`", mutalab_model::json::preview(value).replace('`', "'")),
    }
}
