//! The values of a search. They borrow from the JSON that is searched, and are cheap to clone.

use std::rc::Rc;

use indexmap::IndexMap;
use mutalab_model::json;
use serde_json::Value;

use super::parse::Node;
pub use super::string::Str;

/// A map whose entries are made on demand.
pub trait LazyMap {
    fn get(&self, name: &str) -> Option<Data<'_>>;

    /// The names of all entries. A search asks for them only when it reads the whole map, as `keys(@)` does.
    fn names(&self) -> Vec<&str>;
}

#[derive(Clone)]
pub enum Data<'a> {
    Null,
    Bool(bool),
    Float(f64),
    /// Go's int64, which equals no float and which no function takes for a number.
    Int(i64),
    Text(Str<'a>),
    List(List<'a>),
    Map(Map<'a>),
    /// `&expression`, the argument of `sort_by` and its like.
    Reference(Reference<'a>),
}

#[derive(Clone, Copy)]
pub struct Reference<'a>(pub(super) &'a Node);

/// How Kyverno holds the whole numbers of some JSON.
#[derive(Clone, Copy, PartialEq)]
pub enum Numbers {
    Float,
    Int,
}

#[derive(Clone)]
pub enum List<'a> {
    Json(&'a [Value], Numbers),
    Made(Rc<[Data<'a>]>),
    /// The list that `items()` returns. Go gives that list a type of its own, which some functions cannot take.
    Items(Rc<[Data<'a>]>),
}

#[derive(Clone)]
pub enum Map<'a> {
    Json(&'a serde_json::Map<String, Value>, Numbers),
    Made(Rc<IndexMap<Str<'a>, Data<'a>>>),
    Lazy(&'a dyn LazyMap),
}

/// Whether every number in a value comes out of a float64 as it went in.
fn has_only_small_integers(value: &Value) -> bool {
    match value {
        Value::Number(number) => number.as_i64().is_some_and(|whole| whole.unsigned_abs() <= 1 << f64::MANTISSA_DIGITS),
        Value::Array(items) => items.iter().all(has_only_small_integers),
        Value::Object(map) => map.values().all(has_only_small_integers),
        _ => true,
    }
}

impl<'a> Data<'a> {
    /// JSON in which every number is a float64.
    pub fn json(value: &'a Value) -> Self {
        Self::borrow(value, Numbers::Float)
    }

    /// JSON in which whole numbers are int64, as in an object that Kyverno has decoded.
    pub fn unstructured(value: &'a Value) -> Self {
        Self::borrow(value, Numbers::Int)
    }

    pub fn text(text: &'a str) -> Self {
        Self::Text(Str::Borrowed(text))
    }

    pub fn lazy_map(map: &'a dyn LazyMap) -> Self {
        Self::Map(Map::Lazy(map))
    }

    fn borrow(value: &'a Value, numbers: Numbers) -> Self {
        match value {
            Value::Null => Self::Null,
            Value::Bool(flag) => Self::Bool(*flag),
            Value::Number(number) => match number.as_i64().filter(|_| numbers == Numbers::Int) {
                Some(whole) => Self::Int(whole),
                None => Self::Float(number.as_f64().unwrap_or_default()),
            },
            Value::String(text) => Self::text(text),
            Value::Array(items) => Self::List(List::Json(items, numbers)),
            Value::Object(map) => Self::Map(Map::Json(map, numbers)),
        }
    }

    /// A copy of JSON that a function has decoded.
    pub(super) fn owning(value: Value) -> Self {
        match value {
            Value::Null => Self::Null,
            Value::Bool(flag) => Self::Bool(flag),
            Value::Number(number) => Self::Float(number.as_f64().unwrap_or_default()),
            Value::String(text) => text.into(),
            Value::Array(items) => items.into_iter().map(Self::owning).collect(),
            Value::Object(map) => map
                .into_iter()
                .map(|(key, item)| (Str::Made(key.into()), Self::owning(item)))
                .collect::<Vec<_>>()
                .into(),
        }
    }

    /// The value as JSON, in which whole floats become integers.
    pub fn to_value(&self) -> Value {
        match self {
            Self::Null => Value::Null,
            Self::Bool(flag) => (*flag).into(),
            Self::Float(number) => json::number(*number).unwrap_or_default(),
            Self::Int(number) => (*number).into(),
            Self::Text(text) => (**text).into(),
            Self::List(list) => list.iter().map(|item| item.to_value()).collect(),
            // A copy keeps the map's hash table, which would otherwise be built anew.
            Self::Map(Map::Json(map, _)) if map.values().all(has_only_small_integers) => Value::Object((*map).clone()),
            Self::Map(map) => map.entries().iter().map(|(key, item)| (&**key, item.to_value())).collect(),
            Self::Reference(_) => Value::Object(serde_json::Map::new()),
        }
    }

    /// Whether the value is, or holds, an int64.
    pub fn holds_int64(&self) -> bool {
        match self {
            Self::List(List::Json(_, Numbers::Float)) | Self::Map(Map::Json(_, Numbers::Float)) => false,
            Self::List(list) => list.iter().any(|item| item.holds_int64()),
            Self::Map(Map::Json(map, numbers)) => map.values().any(|item| Self::borrow(item, *numbers).holds_int64()),
            Self::Map(map) => map.entries().iter().any(|(_, item)| item.holds_int64()),
            _ => matches!(self, Self::Int(_)),
        }
    }

    pub(super) fn is_borrowed(&self) -> bool {
        matches!(self, Self::List(List::Json(..)) | Self::Map(Map::Json(..)))
    }

    pub(super) fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    pub(super) fn is_collection(&self) -> bool {
        matches!(self, Self::List(_) | Self::Map(_))
    }

    pub(super) fn is_true(&self) -> bool {
        match self {
            Self::Null | Self::Bool(false) => false,
            Self::Text(text) => !text.is_empty(),
            Self::List(list) => list.count() > 0,
            Self::Map(map) => map.count() > 0,
            _ => true,
        }
    }

    /// Equality as Go's `reflect.DeepEqual` decides it, so values of different Go types are unequal.
    pub(super) fn equals(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Null, Self::Null) => true,
            (Self::Bool(left), Self::Bool(right)) => left == right,
            (Self::Float(left), Self::Float(right)) => left == right,
            (Self::Int(left), Self::Int(right)) => left == right,
            (Self::Text(left), Self::Text(right)) => left == right,
            (Self::List(left), Self::List(right)) => {
                (left.count(), left.is_items()) == (right.count(), right.is_items())
                    && left.iter().zip(right.iter()).all(|(left, right)| left.equals(&right))
            }
            (Self::Map(left), Self::Map(right)) => left.count() == right.count() && left.is_within(right),
            _ => false,
        }
    }

    /// The kind of the value, as messages name it.
    pub(super) fn describe(&self) -> &'static str {
        match self {
            Self::Null => "null",
            Self::Bool(_) => "a boolean",
            Self::Float(_) => "a number",
            Self::Int(_) => "an int64",
            Self::Text(_) => "a string",
            Self::List(_) => "a list",
            Self::Map(_) => "a map",
            Self::Reference(_) => "an `&expression`",
        }
    }
}

impl<'a> List<'a> {
    pub(super) fn count(&self) -> usize {
        match self {
            Self::Json(items, _) => items.len(),
            Self::Made(items) | Self::Items(items) => items.len(),
        }
    }

    pub(super) fn get(&self, index: usize) -> Option<Data<'a>> {
        match self {
            Self::Json(items, numbers) => items.get(index).map(|item| Data::borrow(item, *numbers)),
            Self::Made(items) | Self::Items(items) => items.get(index).cloned(),
        }
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Data<'a>> {
        (0..self.count()).map(|index| self.get(index).unwrap_or(Data::Null))
    }

    pub(super) fn is_items(&self) -> bool {
        matches!(self, Self::Items(_))
    }
}

impl<'a> Map<'a> {
    pub(super) fn count(&self) -> usize {
        match self {
            Self::Json(map, _) => map.len(),
            Self::Made(map) => map.len(),
            Self::Lazy(map) => map.names().len(),
        }
    }

    pub(super) fn get(&self, key: &str) -> Option<Data<'a>> {
        match self {
            Self::Json(map, numbers) => json::entry(map, key).map(|item| Data::borrow(item, *numbers)),
            Self::Made(map) => map.get(key).cloned(),
            Self::Lazy(map) => (*map).get(key),
        }
    }

    /// The entries in their written order. Go's order is random.
    pub(super) fn entries(&self) -> Vec<(Str<'a>, Data<'a>)> {
        match self {
            Self::Json(map, numbers) => {
                map.iter().map(|(key, item)| (Str::Borrowed(key), Data::borrow(item, *numbers))).collect()
            }
            Self::Made(map) => map.iter().map(|(key, item)| (key.clone(), item.clone())).collect(),
            Self::Lazy(map) => {
                (*map).names().into_iter().filter_map(|name| Some((Str::Borrowed(name), self.get(name)?))).collect()
            }
        }
    }

    /// Whether `other` has every entry of this map.
    pub(super) fn is_within(&self, other: &Self) -> bool {
        self.entries().iter().all(|(key, item)| other.get(key).is_some_and(|found| found.equals(item)))
    }
}

impl From<bool> for Data<'_> {
    fn from(flag: bool) -> Self {
        Self::Bool(flag)
    }
}

impl From<f64> for Data<'_> {
    fn from(number: f64) -> Self {
        Self::Float(number)
    }
}

impl From<String> for Data<'_> {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl From<&str> for Data<'_> {
    fn from(text: &str) -> Self {
        Self::Text(Str::Made(text.into()))
    }
}

/// Of two entries with one key, the later wins.
impl<'a> From<Vec<(Str<'a>, Self)>> for Data<'a> {
    fn from(entries: Vec<(Str<'a>, Self)>) -> Self {
        Self::Map(Map::Made(Rc::new(entries.into_iter().collect())))
    }
}

impl FromIterator<Self> for Data<'_> {
    fn from_iter<Items: IntoIterator<Item = Self>>(items: Items) -> Self {
        Self::List(List::Made(items.into_iter().collect::<Vec<_>>().into()))
    }
}
