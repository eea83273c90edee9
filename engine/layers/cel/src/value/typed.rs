//! Follows `pkg/cel/common/values.go` and `pkg/cel/escaping.go` of k8s.io/apiserver 0.34.
//!
//! A part of a custom resource, as its CRD's rules see it.

use mutalab_go::{base64, time::Time};
use mutalab_kube::schema::{Merge, Schema, Type, formats};
use serde_json::Value as Json;

use super::{Entries, Origin, Str, Value};

/// The words that Kubernetes takes CEL to reserve.
pub const RESERVED_WORDS: [&str; 21] = [
    "as",
    "break",
    "const",
    "continue",
    "else",
    "false",
    "for",
    "function",
    "if",
    "import",
    "in",
    "let",
    "loop",
    "namespace",
    "null",
    "package",
    "return",
    "true",
    "var",
    "void",
    "while",
];

impl<'a> Value<'a> {
    /// JSON with the types that its schema gives. A string that lacks its format stays a string.
    pub(crate) fn typed(json: &'a Json, schema: Schema<'_>) -> Self {
        let format = schema.constraints().and_then(|keywords| keywords.get("format")?.as_str());
        let converted = match (json, schema.ty()) {
            (Json::Number(number), Type::Number) => number.as_f64().map(Self::Double),
            (Json::String(text), Type::String) => format.and_then(|format| Self::formatted(text, format)),
            (Json::Array(items), Type::List) => {
                let origin = if schema.merge() == Merge::Atomic { Origin::Data } else { Origin::Unordered };
                let element = schema.element().unwrap_or(Schema::ANY);
                Some(Self::list(origin, items.iter().map(|item| Self::typed(item, element)).collect()))
            }
            (Json::Object(map), Type::Map | Type::Struct) => {
                let mut entries = Entries::default();
                for (key, item) in map {
                    let value = Self::typed(item, schema.child(key).unwrap_or(Schema::ANY));
                    if schema.ty() == Type::Map {
                        entries.set(Str::Borrowed(key), value);
                    } else if !item.is_null() {
                        // A field that is named like a reserved word can be read with or without its escape.
                        if RESERVED_WORDS.contains(&key.as_str()) {
                            entries.set(Str::Shared(format!("__{key}__").into()), value.clone());
                        }
                        entries.set(Str::Shared(escaped(key).into()), value);
                    }
                }
                Some(entries.into_value(Origin::Data))
            }
            _ => None,
        };
        converted.unwrap_or_else(|| Self::borrowed(json))
    }

    fn formatted(text: &str, format: &str) -> Option<Self> {
        match format {
            "byte" => base64::decode(text).map(|bytes| Self::Bytes(bytes.into())),
            "date" => formats::parse_date(text).map(Self::Timestamp),
            "date-time" => Time::parse_rfc3339(text).ok().map(Self::Timestamp),
            "duration" => formats::parse_duration(text).map(Self::Duration),
            _ => None,
        }
    }
}

fn escaped(name: &str) -> String {
    let escapes = [("__", "__underscores__"), (".", "__dot__"), ("-", "__dash__"), ("/", "__slash__")];
    escapes.iter().fold(name.to_owned(), |name, (plain, escape)| name.replace(plain, escape))
}
