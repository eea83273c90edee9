//! An edit as changes that find a list's items by what they hold, since another object has them at other indices.

use mutalab_kube::schema::{Merge, Schema, Type};
use mutalab_model::json;
use mutalab_patch::{Origin, align};
use serde_json::{Value, json};

/// The words that are added to one of these lists belong together, as a flag and its value do.
const COMMAND_LINES: [&str; 2] = ["args", "command"];

/// What an item is known by: pointers into it, each with its value there. Null stands for an absent field.
pub type Identity = Vec<(String, Value)>;

#[derive(Clone, PartialEq)]
pub enum Step {
    Key(String),
    Item(Identity),
}

pub enum Action {
    Set(Value),
    /// Removes what holds this value in the edited object.
    Remove(Value),
    /// Adds to a list that has no item of this identity. A copy of an item that is there has no identity of its own.
    Add {
        items: Vec<Value>,
        identity: Option<Identity>,
        is_keyed: bool,
        at_front: bool,
    },
}

pub struct Change {
    pub path: Vec<Step>,
    /// This many steps of the path must exist. The others are created.
    pub needed: usize,
    pub action: Action,
}

/// What a change does to an object that lacks a struct which the edited object has.
#[derive(Clone, Copy, PartialEq)]
pub enum AbsentStructs {
    Created,
    /// The object is left alone. A part of a struct may be invalid by itself, as a probe's timeout is.
    Skipped,
}

impl Change {
    /// Whether the two do the same, wherever in its list an item lands.
    pub fn is_like(&self, other: &Self) -> bool {
        self.path == other.path
            && match (&self.action, &other.action) {
                (Action::Set(own), Action::Set(its)) => json::same(own, its),
                (Action::Remove(_), Action::Remove(_)) => true,
                (Action::Add { identity: own, .. }, Action::Add { identity: its, .. }) => own.is_some() && own == its,
                _ => false,
            }
    }
}

/// The changes between two objects. A move within a list is none.
pub fn changes(old: &Value, new: &Value, schema: Option<Schema<'_>>, structs: AbsentStructs) -> Vec<Change> {
    Place { path: Vec::new(), needed: 0, schema, structs }.compare(Some(old), Some(new))
}

pub fn has_identity(item: &Value, identity: &Identity) -> bool {
    identity.iter().all(|(pointer, value)| item.pointer(pointer).unwrap_or(&Value::Null) == value)
}

struct Place<'a> {
    path: Vec<Step>,
    needed: usize,
    schema: Option<Schema<'a>>,
    structs: AbsentStructs,
}

impl Place<'_> {
    fn compare(&self, old: Option<&Value>, new: Option<&Value>) -> Vec<Change> {
        // Another object's list or map may hold more, so even one that comes or goes whole is changed entry by entry.
        let is_collection = self.schema.is_some_and(|it| matches!(it.ty(), Type::List | Type::Map) && it.omits_empty());
        match (old, new) {
            (Some(old), Some(new)) if json::same(old, new) => Vec::new(),
            (Some(old @ Value::Object(_)), Some(new @ Value::Object(_))) => self.compare_maps(old, new),
            (Some(Value::Array(old)), Some(Value::Array(new))) => self.compare_lists(old, new),
            (None, Some(new @ Value::Object(map))) if is_collection || !map.is_empty() => {
                self.compare_maps(&Value::Null, new)
            }
            (None, Some(Value::Array(new))) if is_collection || !new.is_empty() => self.compare_lists(&[], new),
            (Some(old @ Value::Object(_)), None) if is_collection => self.compare_maps(old, &Value::Null),
            (Some(Value::Array(old)), None) if is_collection => self.compare_lists(old, &[]),
            (_, Some(new)) => vec![self.change(Action::Set(new.clone()))],
            (old, None) => Vec::from_iter(old.map(|old| self.change(Action::Remove(old.clone())))),
        }
    }

    fn compare_maps(&self, old: &Value, new: &Value) -> Vec<Change> {
        let keys = |map| Value::as_object(map).into_iter().flat_map(|map| map.keys());
        let removed = keys(old).filter(|key| new.get(key).is_none());
        let compare = |key: &String| {
            let schema = self.schema.and_then(|schema| schema.child(key));
            let is_struct =
                old.get(key).is_some_and(Value::is_object) && schema.is_some_and(|it| it.ty() == Type::Struct);
            let is_needed = is_struct && self.structs == AbsentStructs::Skipped;
            self.below(Step::Key(key.clone()), schema, is_needed).compare(old.get(key), new.get(key))
        };
        removed.chain(keys(new)).flat_map(compare).collect()
    }

    fn compare_lists(&self, old: &[Value], new: &[Value]) -> Vec<Change> {
        let keys = self.keys(old, new);
        let element = self.schema.and_then(Schema::element);
        let identity = |item: &Value| identity_of(item, &keys, element);
        let place = |item| self.below(Step::Item(identity(item)), element, true);
        let origins = align(old, new);
        let is_gone = |index| origins.iter().all(|origin| origin.index() != Some(index));
        let gone = old.iter().enumerate().filter(|(index, _)| is_gone(*index));
        let mut changes: Vec<Change> = gone.flat_map(|(_, item)| place(item).compare(Some(item), None)).collect();
        let (mut first, mut last) = (Vec::new(), Vec::new());
        let first_kept = origins.iter().position(|origin| *origin != Origin::New).unwrap_or(0);
        for (index, (origin, item)) in origins.iter().zip(new).enumerate() {
            match origin.index().and_then(|index| old.get(index)) {
                Some(was) if json::same(was, item) => {}
                Some(was) if !keys.is_empty() && identity(was) == identity(item) => {
                    changes.extend(place(was).compare(Some(was), Some(item)))
                }
                Some(was) => changes.push(place(was).change(Action::Set(item.clone()))),
                None if index < first_kept => first.push(item.clone()),
                None => last.push(item.clone()),
            }
        }
        let is_command_line = matches!(self.path.last(), Some(Step::Key(key)) if COMMAND_LINES.contains(&key.as_str()));
        let run = if is_command_line { usize::MAX } else { 1 };
        let runs =
            first.chunks(run).rev().map(|items| (items, true)).chain(last.chunks(run).map(|items| (items, false)));
        changes.extend(runs.map(|(items, at_front)| {
            let identity = items.iter().map(identity).find(|own| !old.iter().any(|item| has_identity(item, own)));
            self.change(Action::Add { items: items.to_vec(), identity, is_keyed: !keys.is_empty(), at_front })
        }));
        changes
    }

    /// The fields that tell this list's items apart, if there are any.
    fn keys(&self, old: &[Value], new: &[Value]) -> Vec<String> {
        match self.schema.map(Schema::merge) {
            Some(Merge::Keyed(keys)) => keys.to_vec(),
            _ if old.iter().chain(new).all(|item| item.get("name").is_some()) => vec!["name".to_owned()],
            _ => Vec::new(),
        }
    }

    fn below<'a>(&self, step: Step, schema: Option<Schema<'a>>, is_needed: bool) -> Place<'a> {
        let path = [self.path.as_slice(), &[step]].concat();
        Place { needed: if is_needed { path.len() } else { self.needed }, path, schema, structs: self.structs }
    }

    fn change(&self, action: Action) -> Change {
        Change { path: self.path.clone(), needed: self.needed, action }
    }
}

/// An item is known by its keys. Without keys it is known by all that it holds, and by the fields that it lacks.
fn identity_of(item: &Value, keys: &[String], schema: Option<Schema<'_>>) -> Identity {
    let held = |key: &String| Some((json::child_pointer("", key), item.get(key)?.clone()));
    if !keys.is_empty() {
        return keys.iter().filter_map(held).collect();
    }
    let fields = schema.into_iter().flat_map(Schema::fields);
    let absent = fields.filter(|(name, field)| item.get(name).is_none() && field.default().is_none());
    leaves("", item).into_iter().chain(absent.map(|(name, _)| (json::child_pointer("", name), json!(null)))).collect()
}

fn leaves(pointer: &str, value: &Value) -> Identity {
    let below = |key: &str, part| leaves(&json::child_pointer(pointer, key), part);
    match value {
        Value::Object(map) => map.iter().flat_map(|(key, part)| below(key, part)).collect(),
        Value::Array(items) => items.iter().enumerate().flat_map(|(index, it)| below(&index.to_string(), it)).collect(),
        _ => vec![(pointer.to_owned(), value.clone())],
    }
}
