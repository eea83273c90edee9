//! Values at run time. What comes from JSON is borrowed, and everything else is shared, so a clone is cheap.

mod collections;
mod compare;
mod object;
mod opaque;
mod show;
mod typed;

use std::{ops::Deref, rc::Rc};

pub use collections::{Entries, List, Map, Origin};
use mutalab_go::time::Time;
use mutalab_kube::Outside;
pub use object::{JSON_PATCH, Object, Site};
pub use opaque::{Opaque, OpaqueType};
use serde_json::Value as Json;
pub use typed::RESERVED_WORDS;

use super::{error::EvalError, meter::Meter, syntax::Literal};

#[derive(Clone, Debug)]
pub enum Value<'a> {
    Null,
    Bool(bool),
    Int(i64),
    Uint(u64),
    Double(f64),
    String(Str<'a>),
    Bytes(Rc<[u8]>),
    /// A duration in nanoseconds.
    Duration(i64),
    Timestamp(Time),
    List(List<'a>),
    Map(Map<'a>),
    Object(Rc<Object<'a>>),
    Optional(Option<Rc<Value<'a>>>),
    Type(Str<'a>),
    Opaque(Rc<dyn Opaque>),
}

#[derive(Clone, Debug)]
pub enum Str<'a> {
    Borrowed(&'a str),
    Shared(Rc<str>),
}

impl Deref for Str<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        match self {
            Self::Borrowed(text) => text,
            Self::Shared(text) => text,
        }
    }
}

impl Str<'_> {
    fn to_static(&self) -> Str<'static> {
        Str::Shared(match self {
            Self::Borrowed(text) => (*text).into(),
            Self::Shared(text) => Rc::clone(text),
        })
    }
}

impl<'a> Value<'a> {
    /// JSON as Kubernetes decodes it: whole numbers are integers.
    pub(super) fn borrowed(json: &'a Json) -> Self {
        match json {
            Json::Null => Self::Null,
            Json::Bool(value) => Self::Bool(*value),
            Json::Number(number) => number.as_i64().map_or(Self::Double(number.as_f64().unwrap_or(0.0)), Self::Int),
            Json::String(text) => Self::String(Str::Borrowed(text)),
            Json::Array(items) => Self::List(List::borrowed(items)),
            Json::Object(map) => Self::Map(Map::borrowed(map)),
        }
    }

    /// JSON as Go's own decoder gives it: every number is a double.
    pub(super) fn decoded(json: &Json) -> Self {
        match json {
            Json::Number(number) => Self::Double(number.as_f64().unwrap_or(0.0)),
            Json::Array(items) => Self::list(Origin::Data, items.iter().map(Self::decoded).collect()),
            Json::Object(map) => Self::record(map.iter().map(|(key, item)| (key.as_str(), Self::decoded(item)))),
            scalar => Value::borrowed(scalar).to_static(),
        }
    }

    pub(super) fn literal(literal: &'a Literal) -> Self {
        match literal {
            Literal::Null => Self::Null,
            Literal::Bool(value) => Self::Bool(*value),
            Literal::Int(value) => Self::Int(*value),
            Literal::Uint(value) => Self::Uint(*value),
            Literal::Double(value) => Self::Double(*value),
            Literal::String(text) => Self::String(Str::Borrowed(text)),
            Literal::Bytes(bytes) => Self::Bytes(bytes.as_slice().into()),
        }
    }

    pub(super) fn list(origin: Origin, items: Vec<Self>) -> Self {
        Self::List(List::new(origin, items))
    }

    /// A map of native data.
    pub(super) fn record<'k>(fields: impl IntoIterator<Item = (&'k str, Self)>) -> Self {
        let mut entries = Entries::default();
        for (name, value) in fields {
            entries.set(Str::Shared(name.into()), value);
        }
        entries.into_value(Origin::Data)
    }

    pub(super) fn optional(content: Option<Self>) -> Self {
        Self::Optional(content.map(Rc::new))
    }

    pub(super) fn opaque(value: impl OpaqueType) -> Self {
        Self::Opaque(Rc::new(value))
    }

    pub fn type_name(&self) -> &str {
        match self {
            Self::Null => "null_type",
            Self::Bool(_) => "bool",
            Self::Int(_) => "int",
            Self::Uint(_) => "uint",
            Self::Double(_) => "double",
            Self::String(_) => "string",
            Self::Bytes(_) => "bytes",
            Self::Duration(_) => "google.protobuf.Duration",
            Self::Timestamp(_) => "google.protobuf.Timestamp",
            Self::List(_) => "list",
            Self::Map(_) => "map",
            Self::Object(object) => &object.type_name,
            Self::Optional(_) => "optional_type",
            Self::Type(_) => "type",
            Self::Opaque(opaque) => opaque.type_name(),
        }
    }

    pub(super) fn as_str(&self) -> Option<&str> {
        if let Self::String(text) = self { Some(text) } else { None }
    }

    /// Notes that an expression goes through all of this value, if it is a map of data.
    pub(super) fn note_whole_read(&self, outside: &Outside<'_>) {
        if let Self::Map(map) = self
            && map.origin() == Origin::Data
        {
            outside
                .note_whole_map(map.len(), &|key| Some(map.get(&key.into())?.as_str().unwrap_or_default().to_owned()));
        }
    }

    /// What `size()` gives.
    pub(super) fn size(&self) -> Option<usize> {
        match self {
            Self::String(text) => Some(text.chars().count()),
            Self::Bytes(bytes) => Some(bytes.len()),
            Self::List(list) => Some(list.len()),
            Self::Map(map) => Some(map.len()),
            _ => None,
        }
    }

    /// The length in bytes of a `string` or `bytes` value, and 0 for any other value.
    pub(super) fn text_bytes(&self) -> usize {
        match self {
            Self::String(text) => text.len(),
            Self::Bytes(bytes) => bytes.len(),
            _ => 0,
        }
    }

    /// How deeply the parts that expressions built are nested. Borrowed JSON counts as 0, because its depth was bounded
    /// when it was read.
    pub(super) fn depth(&self) -> usize {
        match self {
            Self::List(list) => list.depth(),
            Self::Map(map) => map.depth(),
            Self::Object(object) => object.depth,
            Self::Optional(Some(content)) => 1 + content.depth(),
            _ => 0,
        }
    }

    /// Pays for a walk over the whole value. Shared parts can make a value far larger than the work of building it.
    pub(super) fn weigh(&self, meter: &Meter) -> Result<(), EvalError> {
        meter.work(mutalab_model::json::VALUE_BYTES * 2 + self.text_bytes() * 2)?;
        match self {
            Self::List(list) => list.iter().try_for_each(|item| item.weigh(meter)),
            Self::Map(map) => {
                map.iter().try_for_each(|(key, item)| meter.work(key.text_bytes()).and(item.weigh(meter)))
            }
            Self::Object(object) => object.fields.iter().try_for_each(|(_, item)| item.weigh(meter)),
            Self::Optional(Some(content)) => content.weigh(meter),
            _ => Ok(()),
        }
    }

    /// A copy that borrows nothing.
    pub(super) fn to_static(&self) -> Value<'static> {
        match self {
            Self::Null => Value::Null,
            Self::Bool(value) => Value::Bool(*value),
            Self::Int(value) => Value::Int(*value),
            Self::Uint(value) => Value::Uint(*value),
            Self::Double(value) => Value::Double(*value),
            Self::String(text) => Value::String(text.to_static()),
            Self::Bytes(bytes) => Value::Bytes(Rc::clone(bytes)),
            Self::Duration(nanos) => Value::Duration(*nanos),
            Self::Timestamp(time) => Value::Timestamp(*time),
            Self::List(list) => Value::list(list.origin(), list.iter().map(|item| item.to_static()).collect()),
            Self::Map(map) => {
                let entries = map.iter().map(|(key, item)| (key.to_static(), item.to_static()));
                Entries::from_valid(entries).into_value(map.origin())
            }
            Self::Object(object) => {
                let fields = object.fields.iter().map(|(name, item)| (name.to_static(), item.to_static()));
                Object::value(object.type_name.to_static(), fields.collect(), &object.site)
            }
            Self::Optional(content) => Value::optional(content.as_ref().map(|content| content.to_static())),
            Self::Type(name) => Value::Type(name.to_static()),
            Self::Opaque(opaque) => Value::Opaque(Rc::clone(opaque)),
        }
    }
}

impl From<bool> for Value<'_> {
    fn from(value: bool) -> Self {
        Self::Bool(value)
    }
}

impl From<i64> for Value<'_> {
    fn from(value: i64) -> Self {
        Self::Int(value)
    }
}

impl From<usize> for Value<'_> {
    fn from(count: usize) -> Self {
        Self::Int(count as i64)
    }
}

impl From<f64> for Value<'_> {
    fn from(value: f64) -> Self {
        Self::Double(value)
    }
}

impl From<&str> for Value<'_> {
    fn from(text: &str) -> Self {
        Self::String(Str::Shared(text.into()))
    }
}

impl From<String> for Value<'_> {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}
