//! Strings, lists and maps. CEL's checker wants one static type for the items of a literal.

use serde_json::Value;

use super::{Expr, Field};

const STRING_CALLS: &str =
    "base64.encode find join lowerAscii md5 regex.replace replace sha1 sha256 substring upperAscii";

impl Expr {
    pub fn from_json(value: &Value) -> Self {
        match value {
            Value::Array(items) => Self::List(items.iter().map(Self::from_json).collect()),
            Value::Object(map) => Self::map_of(map.iter().map(|(key, item)| (Self::text(key), Self::from_json(item)))),
            scalar => Self::Scalar(scalar.clone()),
        }
    }

    pub fn texts(texts: &[impl AsRef<str>]) -> Self {
        Self::List(texts.iter().map(|text| Self::text(text.as_ref())).collect())
    }

    pub fn map_of(entries: impl IntoIterator<Item = (Self, Self)>) -> Self {
        Self::Fields(String::new(), entries.into_iter().map(|(key, value)| Field { key, value }).collect())
    }

    pub fn constant(&self) -> Option<Value> {
        match self {
            Self::Scalar(value) => Some(value.clone()),
            Self::Call { name: "dyn", arguments, .. } => arguments.first()?.constant(),
            Self::List(items) => items.iter().map(Self::constant).collect(),
            Self::Fields(name, fields) if name.is_empty() => {
                fields.iter().map(|field| Some((field.key.as_text()?, field.value.constant()?))).collect()
            }
            _ => None,
        }
    }

    /// Joins strings, or lists. Neighbouring literals become one.
    pub fn concatenated(parts: impl IntoIterator<Item = Self>, empty: Self) -> Self {
        let mut joined: Vec<Self> = Vec::new();
        for part in parts {
            for next in part.operands("+").iter().filter(|it| **it != empty) {
                match (joined.last_mut(), next) {
                    (Some(Self::Scalar(Value::String(text))), Self::Scalar(Value::String(more))) => *text += more,
                    (Some(Self::List(items)), Self::List(more)) => items.extend_from_slice(more),
                    _ => joined.push(next.clone()),
                }
            }
        }
        if joined.len() > 1 { Self::Chain("+", joined) } else { joined.pop().unwrap_or(empty) }
    }

    pub fn joined_text(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::concatenated(parts, Self::text(""))
    }

    pub fn joined_lists(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::concatenated(parts, Self::List(Vec::new()))
    }

    pub fn stringified(self) -> Self {
        match self {
            Self::Scalar(value) if !value.is_string() => Self::text(&value.to_string()),
            _ if self.static_type().as_deref() == Some("string") => self,
            _ => self.map_value(|found| Self::call("string", [found])),
        }
    }

    pub fn into_dyn(self) -> Self {
        if self.static_type().as_deref() == Some("dyn") { self } else { self.map_value(|it| Self::call("dyn", [it])) }
    }

    /// The value with `dyn()` around the items of each literal that would otherwise have several types.
    pub fn uniform(self) -> Self {
        match self {
            Self::List(items) => {
                Self::List(Self::alike(items.into_iter().map(Self::uniform).collect(), Self::into_dyn))
            }
            Self::Fields(name, fields) if name.is_empty() => Self::uniform_map(
                fields.into_iter().map(|field| (field.key, field.value.uniform().typed_as_optional())).collect(),
                Self::into_dyn,
            ),
            other => other,
        }
    }

    /// A map whose values all pass through `convert`, unless they have one type already.
    pub fn uniform_map(entries: Vec<(Self, Self)>, convert: fn(Self) -> Self) -> Self {
        let (keys, values): (Vec<_>, Vec<_>) = entries.into_iter().unzip();
        Self::map_of(Self::alike(keys, Self::stringified).into_iter().zip(Self::alike(values, convert)))
    }

    pub fn alike(items: Vec<Self>, convert: fn(Self) -> Self) -> Vec<Self> {
        if items.len() < 2 || common_type(items.iter()).is_some() {
            items
        } else {
            items.into_iter().map(convert).collect()
        }
    }

    /// The type that the checker gives this value, or the value inside this optional, where that is plain to see.
    fn static_type(&self) -> Option<String> {
        let name = match self {
            Self::Scalar(Value::String(_)) | Self::Call { name: "string", .. } => "string",
            Self::Scalar(Value::Bool(_)) => "bool",
            Self::Scalar(Value::Number(number)) => {
                if number.is_i64() {
                    "int"
                } else {
                    "double"
                }
            }
            Self::Call { name, .. } if STRING_CALLS.split(' ').any(|call| call == *name) => "string",
            Self::Call { name: "dyn", .. } => "dyn",
            Self::Call { name: "optional.of", arguments, .. } => return arguments.first()?.static_type(),
            Self::Call { name: "orValue", receiver: Some(from), .. } if from.is_data() => "dyn",
            Self::Select { is_field: true, .. } if self.is_data() => "dyn",
            Self::Chain("+", parts) => return parts.iter().filter_map(Self::static_type).find(|it| it == "string"),
            Self::Choice(_) if self.as_provided().is_some() => return self.as_provided()?.1.static_type(),
            Self::Choice(parts) => return common_type(parts.iter().skip(1)),
            Self::List(items) => return Some(format!("list({})", common_type(items.iter())?)),
            Self::Fields(name, fields) if name.is_empty() => {
                return Some(format!("map({})", common_type(fields.iter().map(|field| &field.value))?));
            }
            _ => return None,
        };
        Some(name.to_owned())
    }

    /// Whether this is a path into `object`, which is untyped.
    fn is_data(&self) -> bool {
        let root = self.as_path().and_then(|path| path.first().copied());
        root.is_some_and(|root| *root == Self::name("object"))
    }
}

fn common_type<'a>(mut items: impl Iterator<Item = &'a Expr>) -> Option<String> {
    let first = items.next()?.static_type()?;
    items.all(|item| item.static_type().as_ref() == Some(&first)).then_some(first)
}
