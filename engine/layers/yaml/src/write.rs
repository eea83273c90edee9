//! Values to YAML that kubectl reads back the same, with keys in their order.

use serde_json::Value;

/// A block-style document that ends in a newline.
pub fn to_yaml(value: &Value) -> String {
    let options = serde_saphyr::ser_options! { compact_list_indent: true, folded_wrap_chars: usize::MAX };
    // JSON is YAML too, so a value that the writer refuses is still written truly.
    serde_saphyr::to_string_with_options(value, options).unwrap_or_else(|_| format!("{value}\n"))
}

/// A value on one line, safe both in a block and between brackets.
pub fn to_inline(value: &Value) -> String {
    match value {
        Value::Array(items) => format!("[{}]", items.iter().map(to_inline).collect::<Vec<_>>().join(", ")),
        Value::Object(map) => {
            let entry = |(key, item): (&String, &Value)| to_inline_entry(key, item);
            format!("{{{}}}", map.iter().map(entry).collect::<Vec<_>>().join(", "))
        }
        Value::String(text) if is_bare_word(text) => text.clone(),
        _ => value.to_string().chars().map(escape_unprintable).collect(),
    }
}

pub(super) fn to_inline_entry(key: &str, value: &Value) -> String {
    let key = to_inline(&key.into());
    // A parser looks only 1,024 characters ahead for the colon, unless it is told that a key begins.
    format!("{}{key}: {}", if key.len() < 1000 { "" } else { "? " }, to_inline(value))
}

fn is_bare_word(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "-_./".contains(c))
        && super::scalar::resolve(text, true, None).is_ok_and(|value| value.is_string())
}

/// JSON leaves these raw, while YAML refuses them or takes them for line breaks.
fn escape_unprintable(c: char) -> String {
    match c {
        '\u{7f}'..='\u{9f}' | '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}' => {
            format!("\\u{:04x}", c as u32)
        }
        _ => c.to_string(),
    }
}
