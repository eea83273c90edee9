//! A Terraform value, together with where each of its parts is written.

use std::ops::Range;

use mutalab_model::{json, sort::SharedSort};
use mutalab_yaml::{Layout, Style};
use serde_json::Value;

use super::{Problem, TerraformError};

#[derive(Clone)]
pub struct Term {
    pub kind: Kind,
    pub bytes: Range<usize>,
    pub style: Style,
    /// The value that `jsonencode` or `yamlencode` encoded, if one of them made this string.
    pub encoded: Option<Box<Term>>,
    /// Whether this list is a set, in which each item is its own key.
    pub is_set: bool,
}

#[derive(Clone)]
pub enum Kind {
    Scalar(Value),
    List(Vec<Term>),
    Map(Vec<Entry>),
}

#[derive(Clone)]
pub struct Entry {
    pub key: String,
    pub key_bytes: Range<usize>,
    pub term: Term,
}

impl Entry {
    /// An entry whose key is not written anywhere.
    pub fn new(key: &str, term: Term) -> Self {
        Self { key: key.to_owned(), key_bytes: term.bytes.clone(), term }
    }
}

impl Term {
    pub fn new(kind: Kind, bytes: Range<usize>) -> Self {
        Self { kind, bytes, style: Style::Computed, encoded: None, is_set: false }
    }

    pub fn scalar(value: impl Into<Value>, bytes: Range<usize>) -> Self {
        Self::new(Kind::Scalar(value.into()), bytes)
    }

    /// A map. Of several entries with one key, the last value wins and takes the place of the first.
    pub fn map(entries: impl IntoIterator<Item = Entry>, bytes: Range<usize>) -> Self {
        let unique: indexmap::IndexMap<String, Entry> = entries.into_iter().map(|it| (it.key.clone(), it)).collect();
        Self::new(Kind::Map(unique.into_values().collect()), bytes)
    }

    /// A set, which holds each item once and in Terraform's order.
    pub fn set(items: Vec<Self>, bytes: Range<usize>) -> Self {
        let key = |item: &Self| {
            (item.value().as_f64().unwrap_or_default(), item.string().unwrap_or(item.value().to_string()))
        };
        let mut keyed: Vec<_> = items.into_iter().map(|item| (key(&item), item)).collect();
        keyed.shared_sort_by(|(a, _), (b, _)| a.0.total_cmp(&b.0).then_with(|| a.1.cmp(&b.1)));
        keyed.dedup_by(|(a, _), (b, _)| a == b);
        Self { is_set: true, ..Self::new(Kind::List(keyed.into_iter().map(|(_, item)| item).collect()), bytes) }
    }

    /// A decoded value. `layout` places its parts, counting from the start of `bytes`. Without a layout, every part is
    /// placed at `bytes`.
    pub fn decoded(value: &Value, layout: Option<&Layout>, bytes: &Range<usize>) -> Self {
        let shifted = |part: &Range<usize>| bytes.start + part.start..bytes.start + part.end;
        let child = |index: usize| layout.and_then(|layout| layout.children.get(index));
        let entry = |(index, (key, value)): (usize, (&String, &Value))| {
            let key_bytes = child(index).and_then(|child| child.key.as_ref()).map(|(_, part)| shifted(part));
            let term = Self::decoded(value, child(index), bytes);
            Entry { key: key.clone(), key_bytes: key_bytes.unwrap_or(bytes.clone()), term }
        };
        let kind = match value {
            Value::Array(items) => Kind::List(
                items.iter().enumerate().map(|(index, item)| Self::decoded(item, child(index), bytes)).collect(),
            ),
            Value::Object(map) => Kind::Map(map.iter().enumerate().map(entry).collect()),
            scalar => Kind::Scalar(scalar.clone()),
        };
        match layout {
            Some(layout) => Self { style: layout.style, ..Self::new(kind, shifted(&layout.bytes)) },
            None => Self::new(kind, bytes.clone()),
        }
    }

    pub fn value(&self) -> Value {
        match &self.kind {
            Kind::Scalar(value) => value.clone(),
            Kind::List(items) => items.iter().map(Self::value).collect(),
            Kind::Map(entries) => entries.iter().map(|entry| (entry.key.clone(), entry.term.value())).collect(),
        }
    }

    pub fn layout(&self) -> Layout {
        let keyed =
            |it: &Entry| Layout { key: Some((it.key.as_str().into(), it.key_bytes.clone())), ..it.term.layout() };
        let children = match &self.kind {
            Kind::Scalar(_) => Vec::new(),
            Kind::List(items) => items.iter().map(Self::layout).collect(),
            Kind::Map(entries) => entries.iter().map(keyed).collect(),
        };
        Layout { bytes: self.bytes.clone(), style: self.style, key: None, children }
    }

    /// Roughly the bytes that the term takes in memory.
    pub fn weight(&self) -> usize {
        let own = match &self.kind {
            Kind::Scalar(value) => value.as_str().map_or(0, str::len),
            Kind::List(items) => items.iter().map(Self::weight).sum(),
            Kind::Map(entries) => entries.iter().map(|entry| entry.key.len() + entry.term.weight()).sum(),
        };
        size_of::<Self>() + own + self.encoded.as_ref().map_or(0, |encoded| encoded.weight())
    }

    /// How deeply maps and lists nest in the term. The value that a string encodes counts as a level below that string.
    pub fn depth(&self) -> usize {
        match &self.kind {
            Kind::Scalar(_) => self.encoded.as_ref().map_or(0, |encoded| 1 + encoded.depth()),
            Kind::List(items) => 1 + items.iter().map(Self::depth).max().unwrap_or(0),
            Kind::Map(entries) => 1 + entries.iter().map(|entry| entry.term.depth()).max().unwrap_or(0),
        }
    }

    pub fn is_null(&self) -> bool {
        matches!(self.kind, Kind::Scalar(Value::Null))
    }

    pub fn is_string(&self) -> bool {
        matches!(self.kind, Kind::Scalar(Value::String(_)))
    }

    pub fn describe(&self) -> &'static str {
        match &self.kind {
            Kind::Scalar(value) => json::describe(value),
            Kind::List(_) => "a list",
            Kind::Map(_) => "a map",
        }
    }

    fn needed(&self, wanted: &'static str) -> TerraformError {
        TerraformError::new(self.bytes.clone(), Problem::WrongType { wanted, found: self.describe() })
    }

    /// The term as a string. Terraform converts a number or a bool where it needs a string.
    pub fn string(&self) -> Result<String, TerraformError> {
        match &self.kind {
            Kind::Scalar(Value::String(text)) => Ok(text.clone()),
            Kind::Scalar(value @ (Value::Bool(_) | Value::Number(_))) => Ok(value.to_string()),
            _ => Err(self.needed("a string")),
        }
    }

    pub fn bool(&self) -> Result<bool, TerraformError> {
        self.string().ok().and_then(|text| text.parse().ok()).ok_or_else(|| self.needed("a boolean"))
    }

    pub fn number(&self) -> Result<f64, TerraformError> {
        let number = self.string().ok().and_then(|text| text.parse().ok());
        number.filter(|number: &f64| number.is_finite()).ok_or_else(|| self.needed("a number"))
    }

    /// The term converted to `string`, `number` or `bool`. Any other type name leaves the term as it is.
    pub fn converted(self, type_name: &str) -> Result<Self, TerraformError> {
        let value = match (type_name, &self.kind) {
            (_, Kind::Scalar(Value::Null)) | ("number", Kind::Scalar(Value::Number(_))) => return Ok(self),
            ("string", _) => self.string()?.into(),
            ("bool", _) => self.bool()?.into(),
            ("number", _) => json::number(self.number()?).unwrap_or_default(),
            _ => return Ok(self),
        };
        Ok(Self { kind: Kind::Scalar(value), ..self })
    }

    pub fn into_list(self) -> Result<Vec<Self>, TerraformError> {
        match self.kind {
            Kind::List(items) => Ok(items),
            _ => Err(self.needed("a list")),
        }
    }

    pub fn into_map(self) -> Result<Vec<Entry>, TerraformError> {
        match self.kind {
            Kind::Map(entries) => Ok(entries),
            _ => Err(self.needed("a map")),
        }
    }

    /// The keys and values in the order in which Terraform visits them, which for a map is by key.
    pub fn into_pairs(self) -> Result<Vec<(Self, Self)>, TerraformError> {
        match self.kind {
            Kind::List(items) if self.is_set => Ok(items.into_iter().map(|item| (item.clone(), item)).collect()),
            Kind::List(items) => Ok(items
                .into_iter()
                .enumerate()
                .map(|(index, it)| (Self::scalar(index, it.bytes.clone()), it))
                .collect()),
            Kind::Map(mut entries) => {
                entries.shared_sort_by(|a, b| a.key.cmp(&b.key));
                Ok(entries.into_iter().map(|entry| (Self::scalar(entry.key, entry.key_bytes), entry.term)).collect())
            }
            Kind::Scalar(_) => Err(self.needed("a list or a map")),
        }
    }

    pub fn into_element(self, key: &str) -> Option<Self> {
        match self.kind {
            Kind::List(items) => items.into_iter().nth(key.parse().ok()?),
            Kind::Map(entries) => entries.into_iter().find(|entry| entry.key == key).map(|entry| entry.term),
            Kind::Scalar(_) => None,
        }
    }
}
