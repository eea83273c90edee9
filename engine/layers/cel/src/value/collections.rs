//! Lists and maps. Maps keep their written order.

use std::{
    hash::{Hash, Hasher},
    mem::discriminant,
    ptr,
    rc::Rc,
};

use indexmap::IndexMap;
use serde_json::Value as Json;

use super::{Str, Value};
use crate::error::EvalError;

/// What Go holds behind a list or map. Upstream's conversion into a patch depends on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// Native data: read from JSON, or selected out of an `Object`.
    Data,
    /// A native list of strings, as `split` returns.
    Strings,
    /// CEL values: a literal, or what a macro or a list function made.
    Literal,
    /// Two lists, neither empty, joined by `+`.
    Concat,
    /// A list that a CRD declares to be a set or a map, so that its order does not count in `==`.
    Unordered,
}

#[derive(Debug)]
struct Built<T> {
    origin: Origin,
    depth: usize,
    content: T,
}

impl Value<'_> {
    /// The address of the first item of a list or map that was read from JSON, which tells where it was read.
    pub fn address(&self) -> Option<usize> {
        match self {
            Self::List(List(Items::Borrowed(items))) => items.first().map(|first| ptr::from_ref(first).addr()),
            Self::Map(Map(Pairs::Borrowed(map))) => map.values().next().map(|first| ptr::from_ref(first).addr()),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct List<'a>(Items<'a>);

#[derive(Clone, Debug)]
enum Items<'a> {
    Borrowed(&'a [Json]),
    Built(Rc<Built<Vec<Value<'a>>>>),
}

impl<'a> List<'a> {
    pub(crate) const fn borrowed(items: &'a [Json]) -> Self {
        Self(Items::Borrowed(items))
    }

    pub(super) fn new(origin: Origin, content: Vec<Value<'a>>) -> Self {
        let depth = 1 + content.iter().map(Value::depth).max().unwrap_or(0);
        Self(Items::Built(Rc::new(Built { origin, depth, content })))
    }

    pub fn origin(&self) -> Origin {
        if let Items::Built(built) = &self.0 { built.origin } else { Origin::Data }
    }

    pub(super) fn depth(&self) -> usize {
        if let Items::Built(built) = &self.0 { built.depth } else { 0 }
    }

    pub(super) fn is_same(&self, other: &Self) -> bool {
        matches!((&self.0, &other.0), (Items::Built(one), Items::Built(other)) if Rc::ptr_eq(one, other))
    }

    pub fn len(&self) -> usize {
        match &self.0 {
            Items::Borrowed(items) => items.len(),
            Items::Built(built) => built.content.len(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn get(&self, index: usize) -> Option<Value<'a>> {
        match &self.0 {
            Items::Borrowed(items) => items.get(index).map(Value::borrowed),
            Items::Built(built) => built.content.get(index).cloned(),
        }
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Value<'a>> + ExactSizeIterator {
        (0..self.len()).map(|index| self.get(index).unwrap_or(Value::Null))
    }
}

#[derive(Clone, Debug)]
pub struct Map<'a>(Pairs<'a>);

#[derive(Clone, Debug)]
enum Pairs<'a> {
    Borrowed(&'a serde_json::Map<String, Json>),
    Built(Rc<Built<Entries<'a>>>),
}

impl<'a> Map<'a> {
    pub(super) fn borrowed(map: &'a serde_json::Map<String, Json>) -> Self {
        Self(Pairs::Borrowed(map))
    }

    fn built(&self) -> Option<&Built<Entries<'a>>> {
        if let Pairs::Built(built) = &self.0 { Some(built) } else { None }
    }

    pub fn origin(&self) -> Origin {
        self.built().map_or(Origin::Data, |built| built.origin)
    }

    pub(super) fn depth(&self) -> usize {
        self.built().map_or(0, |built| built.depth)
    }

    fn as_json(&self) -> Option<&'a serde_json::Map<String, Json>> {
        if let Pairs::Borrowed(map) = self.0 { Some(map) } else { None }
    }

    pub fn len(&self) -> usize {
        match &self.0 {
            Pairs::Borrowed(map) => map.len(),
            Pairs::Built(built) => built.content.0.len(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Looks up a key. A number also finds an equal key of another numeric type.
    pub(crate) fn get(&self, key: &Value<'a>) -> Option<Value<'a>> {
        match &self.0 {
            Pairs::Borrowed(map) => map.get(key.as_str()?).map(Value::borrowed),
            Pairs::Built(built) => built.content.get(key).cloned(),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (Value<'a>, Value<'a>)> {
        let borrowed = self.as_json().into_iter().flatten();
        let built = self.built().into_iter().flat_map(|built| &built.content.0);
        let borrowed = borrowed.map(|(key, item)| (Value::String(Str::Borrowed(key)), Value::borrowed(item)));
        borrowed.chain(built.map(|(key, item)| (key.0.clone(), item.clone())))
    }
}

/// A map that is being built.
#[derive(Debug, Default)]
pub struct Entries<'a>(IndexMap<Key<'a>, Value<'a>>);

impl<'a> Entries<'a> {
    /// Collects entries whose keys are known to be valid, such as those of another map.
    pub fn from_valid(entries: impl Iterator<Item = (Value<'a>, Value<'a>)>) -> Self {
        let mut all = Self::default();
        for (key, value) in entries {
            all.0.insert(Key(key), value);
        }
        all
    }

    pub fn set(&mut self, key: Str<'a>, value: Value<'a>) {
        self.0.insert(Key(Value::String(key)), value);
    }

    pub fn insert(&mut self, key: Value<'a>, value: Value<'a>) -> Result<(), EvalError> {
        let key = Key(key);
        if key.identity().is_none() {
            return Err(EvalError::unsupported(format!("a map key of type `{}` is not simulated", key.0.type_name())));
        }
        self.0.insert(key, value);
        Ok(())
    }

    pub fn remove(&mut self, key: Value<'a>) {
        self.0.shift_remove(&Key(key));
    }

    pub fn get(&self, key: &Value<'a>) -> Option<&Value<'a>> {
        let find = |key| self.0.get(&Key(key));
        find(key.clone()).or_else(|| {
            let whole = key.as_whole()?;
            let as_int = i64::try_from(whole).ok().and_then(|number| find(Value::Int(number)));
            as_int.or_else(|| find(Value::Uint(whole.try_into().ok()?)))
        })
    }

    pub fn into_value(self, origin: Origin) -> Value<'a> {
        let depth = 1 + self.0.values().map(Value::depth).max().unwrap_or(0);
        Value::Map(Map(Pairs::Built(Rc::new(Built { origin, depth, content: self }))))
    }
}

#[derive(Debug)]
struct Key<'a>(Value<'a>);

impl Key<'_> {
    /// The data that tells this key from other keys of its type, or `None` if the key is no scalar.
    fn identity(&self) -> Option<(u64, &str)> {
        Some(match &self.0 {
            Value::Null => (0, ""),
            Value::Bool(value) => (u64::from(*value), ""),
            Value::Int(value) | Value::Duration(value) => (value.cast_unsigned(), ""),
            Value::Uint(value) => (*value, ""),
            Value::Double(value) => (value.to_bits(), ""),
            Value::String(text) | Value::Type(text) => (0, text),
            _ => return None,
        })
    }
}

impl PartialEq for Key<'_> {
    fn eq(&self, other: &Self) -> bool {
        discriminant(&self.0) == discriminant(&other.0) && self.identity() == other.identity()
    }
}

impl Eq for Key<'_> {}

impl Hash for Key<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}
