//! Values as text and as JSON, for people to read.

use std::fmt::{self, Write};

use base64::{Engine, prelude::BASE64_STANDARD};
use mutalab_go as go;
use mutalab_model::json;
use serde_json::Value as Json;

use super::Value;

/// The most bytes in a preview.
const PREVIEW_BYTES: usize = 240;

impl Value<'_> {
    /// What `string()` gives, for the types that it takes.
    pub(crate) fn to_text(&self) -> Option<String> {
        Some(match self {
            Self::Bool(value) => value.to_string(),
            Self::Int(number) => number.to_string(),
            Self::Uint(number) => number.to_string(),
            Self::Double(number) => go::float::format(*number),
            Self::String(text) | Self::Type(text) => (**text).to_owned(),
            Self::Bytes(bytes) => str::from_utf8(bytes).ok()?.to_owned(),
            Self::Duration(nanos) => format!("{}s", go::duration::seconds(*nanos)),
            Self::Timestamp(time) => time.rfc3339_nano(),
            Self::Opaque(opaque) => opaque.to_string(),
            _ => return None,
        })
    }

    /// The nearest JSON to the value. A type that JSON lacks becomes a string, and an empty optional becomes null.
    pub fn to_json(&self) -> Json {
        let text = |value: &Self| value.to_text().unwrap_or_default();
        match self {
            Self::Null | Self::Optional(None) => Json::Null,
            Self::Bool(value) => (*value).into(),
            Self::Int(number) => (*number).into(),
            Self::Uint(number) => (*number).into(),
            Self::Double(number) => json::number(*number).unwrap_or_else(|| text(self).into()),
            Self::Bytes(bytes) => BASE64_STANDARD.encode(bytes).into(),
            Self::List(list) => list.iter().map(|item| item.to_json()).collect(),
            Self::Map(map) => Json::Object(map.iter().map(|(key, item)| (text(&key), item.to_json())).collect()),
            Self::Object(object) => {
                Json::Object(object.fields.iter().map(|(name, item)| ((**name).to_owned(), item.to_json())).collect())
            }
            Self::Optional(Some(content)) => content.to_json(),
            _ => text(self).into(),
        }
    }

    /// The value as CEL writes it, cut to a length that suits a message or a tooltip.
    pub fn preview(&self) -> String {
        let mut preview = Preview(String::new());
        if self.write(&mut preview).is_err() {
            preview.0.push('…');
        }
        preview.0
    }

    fn write(&self, out: &mut Preview) -> fmt::Result {
        let text = || self.to_text().unwrap_or_default();
        match self {
            Self::Null => out.write_str("null"),
            Self::Uint(number) => write!(out, "{number}u"),
            Self::Double(number) => write!(out, "{number:?}"),
            Self::String(text) => {
                write!(out, "{:?}", text.get(..text.floor_char_boundary(PREVIEW_BYTES)).unwrap_or(""))
            }
            Self::Bytes(bytes) => write!(out, "b\"{}\"", bytes.escape_ascii()),
            Self::Duration(nanos) => write!(out, "duration(\"{}\")", go::duration::format(*nanos)),
            Self::Timestamp(_) => write!(out, "timestamp(\"{}\")", text()),
            Self::Opaque(opaque) => write!(out, "{}(\"{opaque}\")", opaque.name().to_lowercase()),
            Self::Optional(None) => out.write_str("optional.none()"),
            Self::Optional(Some(content)) => {
                out.items("optional.of(", &mut [(None, (**content).clone())].into_iter(), ")")
            }
            Self::List(list) => out.items("[", &mut list.iter().map(|item| (None, item)), "]"),
            Self::Map(map) => out.items("{", &mut map.iter().map(|(key, item)| (Some(key), item)), "}"),
            Self::Object(object) => {
                out.write_str(&object.type_name)?;
                // A field's name is passed as a type value, because types are printed without quotes.
                let mut fields =
                    object.fields.iter().map(|(name, item)| (Some(Self::Type(name.clone())), item.clone()));
                out.items("{", &mut fields, "}")
            }
            Self::Bool(_) | Self::Int(_) | Self::Type(_) => out.write_str(&text()),
        }
    }
}

/// A buffer whose writes fail once it is full, which ends the walk over a large value.
struct Preview(String);

impl Preview {
    fn items(
        &mut self,
        open: &str,
        items: &mut dyn Iterator<Item = (Option<Value<'_>>, Value<'_>)>,
        close: &str,
    ) -> fmt::Result {
        self.write_str(open)?;
        for (index, (key, item)) in items.enumerate() {
            self.write_str(if index == 0 { "" } else { ", " })?;
            if let Some(key) = key {
                key.write(self)?;
                self.write_str(": ")?;
            }
            item.write(self)?;
        }
        self.write_str(close)
    }
}

impl Write for Preview {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let room = text.floor_char_boundary(PREVIEW_BYTES - self.0.len());
        self.0.push_str(text.get(..room).unwrap_or_default());
        if room == text.len() { Ok(()) } else { Err(fmt::Error) }
    }
}
