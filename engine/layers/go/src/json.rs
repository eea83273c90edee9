//! Follows `encoding/json/encode.go` and `fmt/print.go` of Go 1.26.
//!
//! JSON values as Go prints them.

use mutalab_model::sort::SharedSort;
use serde_json::{Map, Value};

use super::float;

/// The value as `json.Marshal` writes it: compact, with sorted keys, and with `<`, `>` and `&` escaped.
pub fn to_string(value: &Value) -> String {
    match value {
        Value::String(text) => quote(text),
        Value::Number(number) if number.is_f64() => float::format_json(number.as_f64().unwrap_or_default()),
        Value::Array(items) => format!("[{}]", items.iter().map(to_string).collect::<Vec<_>>().join(",")),
        Value::Object(map) => {
            format!("{{{}}}", sorted(map, |key, item| format!("{}:{}", quote(key), to_string(item))).join(","))
        }
        _ => value.to_string(),
    }
}

/// The value as `fmt.Sprint` writes decoded JSON, in which every number is a float: `map[a:[1e+06 <nil>]]`.
pub fn sprint(value: &Value) -> String {
    match value {
        Value::Null => "<nil>".to_owned(),
        Value::Bool(flag) => flag.to_string(),
        Value::Number(number) => float::format(number.as_f64().unwrap_or_default()),
        Value::String(text) => text.clone(),
        Value::Array(items) => format!("[{}]", items.iter().map(sprint).collect::<Vec<_>>().join(" ")),
        Value::Object(map) => format!("map[{}]", sorted(map, |key, item| format!("{key}:{}", sprint(item))).join(" ")),
    }
}

fn sorted(map: &Map<String, Value>, print: fn(&str, &Value) -> String) -> Vec<String> {
    let mut entries = Vec::from_iter(map);
    entries.shared_sort_by_key(|(key, _)| *key);
    entries.into_iter().map(|(key, item)| print(key, item)).collect()
}

fn quote(text: &str) -> String {
    let mut quoted = String::with_capacity(text.len() + 2);
    for c in Value::from(text).to_string().chars() {
        match c {
            '<' | '>' | '&' | '\u{2028}' | '\u{2029}' => quoted.push_str(&format!("\\u{:04x}", u32::from(c))),
            _ => quoted.push(c),
        }
    }
    quoted
}
