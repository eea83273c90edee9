//! Follows `resolve.go` of go.yaml.in/yaml/v2, the parser of kubectl 1.34.
//!
//! The types that kubectl gives to plain scalars, which are mostly those of YAML 1.1.

use std::borrow::Cow;

use base64::{Engine, prelude::BASE64_STANDARD};
use mutalab_model::json;
use serde_json::Value;

use super::error::Problem;

/// The value of a scalar. `tag` is the name of a `!!` tag, or "" for any other, which makes it a string.
pub fn resolve(text: &str, plain: bool, tag: Option<&str>) -> Result<Value, Problem> {
    match tag {
        Some("binary") => {
            let digits: String = text.split_whitespace().collect();
            let bytes = BASE64_STANDARD.decode(digits).map_err(|_| Problem::NotBase64)?;
            Ok(String::from_utf8_lossy(&bytes).into())
        }
        Some(tag @ ("bool" | "int" | "float" | "null")) => match (tag, resolve_plain(text)?) {
            ("bool", value @ Value::Bool(_)) | ("float", value @ Value::Number(_)) | ("null", value @ Value::Null) => {
                Ok(value)
            }
            ("int", value) if value.is_i64() => Ok(value),
            _ => Err(Problem::WrongTag { text: text.to_owned(), tag: tag.to_owned() }),
        },
        None if plain => resolve_plain(text),
        _ => Ok(text.into()),
    }
}

fn resolve_plain(text: &str) -> Result<Value, Problem> {
    Ok(match text {
        _ if is_not_finite(text) => return Err(Problem::NotFinite { text: text.to_owned() }),
        _ if text.starts_with(|c: char| c.is_ascii_digit() || matches!(c, '+' | '-' | '.')) => {
            number(text).unwrap_or_else(|| text.into())
        }
        "" | "~" | "null" | "Null" | "NULL" => Value::Null,
        "y" | "Y" | "yes" | "Yes" | "YES" | "on" | "On" | "ON" | "true" | "True" | "TRUE" => true.into(),
        "n" | "N" | "no" | "No" | "NO" | "off" | "Off" | "OFF" | "false" | "False" | "FALSE" => false.into(),
        _ => text.into(),
    })
}

fn is_not_finite(text: &str) -> bool {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    matches!(unsigned, ".inf" | ".Inf" | ".INF") || matches!(text, ".nan" | ".NaN" | ".NAN")
}

fn number(text: &str) -> Option<Value> {
    let has_separators = text.contains('_') && !text.starts_with('.');
    let digits: Cow<'_, str> = if has_separators { text.replace('_', "").into() } else { text.into() };
    match integer(&digits) {
        Some(whole) => i64::try_from(whole).map(Value::from).ok().or_else(|| json::number(whole as f64)),
        // Rust would also read `+inf` and `-nan`.
        None if digits.contains(|c: char| c.is_alphabetic() && !matches!(c, 'e' | 'E')) => None,
        None => json::number(digits.parse().ok()?),
    }
}

/// An integer in Go's syntax that fits 64 bits, signed or not.
fn integer(text: &str) -> Option<i128> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (radix, digits) = match unsigned.split_at_checked(2) {
        Some(("0x" | "0X", digits)) => (16, digits),
        Some(("0o" | "0O", digits)) => (8, digits),
        Some(("0b" | "0B", digits)) => (2, digits),
        _ if unsigned.starts_with('0') => (8, unsigned),
        _ => (10, unsigned),
    };
    let size = i128::from(u64::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+'))?);
    Some(if text.starts_with('-') { -size } else { size })
}
