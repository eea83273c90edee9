//! Small helpers on JSON values.

use std::io;

use serde_json::{Map, Value};

use crate::limits;

/// A number as it leaves Go's JSON encoder: whole floats become integers. `None` for NaN and infinities.
pub fn number(float: f64) -> Option<Value> {
    const EXACT_END: f64 = 9_007_199_254_740_992.0;
    if float.fract() == 0.0 && float.abs() <= EXACT_END {
        return Some(Value::from(float as i64));
    }
    // A larger one is printed with its shortest digits, and then zeros.
    let printed = (float.fract() == 0.0).then(|| float.to_string().parse::<i64>().ok()).flatten();
    printed.map(Value::from).or_else(|| serde_json::Number::from_f64(float).map(Value::Number))
}

/// The kind of a value, as messages name it: "a list", "null".
pub fn describe(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "a boolean",
        Value::Number(_) => "a number",
        Value::String(_) => "a string",
        Value::Array(_) => "a list",
        Value::Object(_) => "a map",
    }
}

/// Compact JSON, cut to a length that suits a message or a tooltip. Only what is kept is printed.
pub fn preview(value: &Value) -> String {
    let mut buffer = [0; 600];
    let mut cursor = io::Cursor::new(buffer.as_mut_slice());
    let whole = serde_json::to_writer(&mut cursor, value).is_ok();
    let written = cursor.position() as usize;
    let text = buffer.get(..written).and_then(|bytes| bytes.utf8_chunks().next());
    let text = text.map_or("", |chunk| chunk.valid());
    if whole { text.to_owned() } else { format!("{text}…") }
}

/// What a `Value` takes in a 64-bit build. It is fixed, so that every build meets a limit at the same place.
pub const VALUE_BYTES: usize = 72;
/// The bytes that a map takes besides its entries.
const MAP_BYTES: usize = 256;
/// The bytes that a key takes besides its text.
pub const KEY_BYTES: usize = 64;

/// The size of a value, as limits count it: its text, and a fixed amount for each part.
pub fn weight(value: &Value) -> usize {
    let (values, text) = census(value);
    values * VALUE_BYTES + text
}

/// About the bytes that a copy takes in memory, where a map costs far more than its weight.
pub fn footprint(value: &Value) -> usize {
    VALUE_BYTES
        + match value {
            Value::String(text) => text.len(),
            Value::Array(items) => items.iter().map(footprint).sum(),
            Value::Object(map) => {
                MAP_BYTES + map.iter().map(|(key, item)| KEY_BYTES + key.len() + footprint(item)).sum::<usize>()
            }
            _ => 0,
        }
}

/// The bytes of a value's keys and strings.
pub fn text_bytes(value: &Value) -> usize {
    census(value).1
}

/// Whether an object is past the limit for one object.
pub fn is_oversized(object: &Value) -> bool {
    footprint(object) > limits::OBJECT_BYTES
}

/// A walk keeps nothing in memory, so one unit of fuel pays for this many bytes of a value's weight.
pub const WALKED_PER_FUEL: usize = 4;

/// The fuel that one walk over a value takes. Long text is passed quickly.
pub fn work(value: &Value) -> usize {
    let (values, text) = census(value);
    (values * VALUE_BYTES + text / 8) / WALKED_PER_FUEL
}

/// The fuel that a walk takes when it keeps within an outline; see `patch::diff_within`.
pub fn work_within(value: &Value, outline: &Value) -> usize {
    let (Value::Object(map), Value::Object(outline)) = (value, outline) else { return work(value) };
    let entered = outline.iter().filter_map(|(key, outline)| Some(work_within(map.get(key)?, outline)));
    (1 + map.len()) * VALUE_BYTES / WALKED_PER_FUEL + entered.sum::<usize>()
}

/// How many values a value holds, itself included, and the bytes of their keys and strings.
fn census(value: &Value) -> (usize, usize) {
    let add = |(values, text): (usize, usize), (key, item): (usize, &Value)| {
        let inner = census(item);
        (values + inner.0, text + key + inner.1)
    };
    match value {
        Value::String(text) => (1, text.len()),
        Value::Array(items) => items.iter().map(|item| (0, item)).fold((1, 0), add),
        Value::Object(map) => map.iter().map(|(key, item)| (key.len(), item)).fold((1, 0), add),
        _ => (1, 0),
    }
}

/// The same test as `==`, but quick where the keys of maps stand in the same order, as they do in a copy.
pub fn same(one: &Value, other: &Value) -> bool {
    match (one, other) {
        (Value::Array(one), Value::Array(other)) => {
            one.len() == other.len() && one.iter().zip(other).all(|(one, other)| same(one, other))
        }
        (Value::Object(one), Value::Object(other)) => {
            let has_twin = |((key, item), (other_key, other_item)): ((&String, _), _)| {
                let twin = if key == other_key { Some(other_item) } else { entry(other, key) };
                twin.is_some_and(|twin| same(item, twin))
            };
            one.len() == other.len() && one.iter().zip(other).all(has_twin)
        }
        _ => one == other,
    }
}

/// The levels of maps and lists in a value; 0 for a scalar.
pub fn depth(value: &Value) -> usize {
    match value {
        Value::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        Value::Object(map) => 1 + map.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}

/// A JSON Pointer with one more segment.
pub fn child_pointer(parent: &str, segment: &str) -> String {
    let mut pointer = parent.to_owned();
    push_key(&mut pointer, segment);
    pointer
}

/// Extends a JSON pointer by one key.
pub fn push_key(pointer: &mut String, key: &str) {
    pointer.push('/');
    if key.bytes().any(|byte| matches!(byte, b'~' | b'/')) {
        pointer.push_str(&key.replace('~', "~0").replace('/', "~1"));
    } else {
        pointer.push_str(key);
    }
}

/// The segments of a JSON Pointer, unescaped. What precedes its first slash is ignored.
pub fn pointer_keys(pointer: &str) -> impl Iterator<Item = String> {
    pointer.split('/').skip(1).map(|segment| match segment.contains('~') {
        true => segment.replace("~1", "/").replace("~0", "~"),
        false => segment.to_owned(),
    })
}

/// Reading through maps, where a missing or ill-typed step reads as nothing.
pub trait Lookup {
    fn at(&self, path: &[&str]) -> Option<&Value>;

    /// The string at `path`, else "".
    fn str_at(&self, path: &[&str]) -> &str {
        self.at(path).and_then(Value::as_str).unwrap_or_default()
    }

    /// The list at `path`, else an empty one.
    fn list_at(&self, path: &[&str]) -> &[Value] {
        self.at(path).and_then(Value::as_array).map_or(&[], Vec::as_slice)
    }
}

impl Lookup for Value {
    fn at(&self, path: &[&str]) -> Option<&Value> {
        path.iter().try_fold(self, |value, key| member(value, key))
    }
}

/// The same as `value.get(key)`, but quicker; see [`entry`].
pub fn member<'a>(value: &'a Value, key: &str) -> Option<&'a Value> {
    entry(value.as_object()?, key)
}

/// A map's value for a key. Most maps are so small that comparing their keys is quicker than hashing one.
pub fn entry<'a>(map: &'a Map<String, Value>, key: &str) -> Option<&'a Value> {
    if map.len() > MOST_COMPARED { map.get(key) } else { map.iter().find(|(own, _)| *own == key).map(|(_, it)| it) }
}

pub fn entry_mut<'a>(map: &'a mut Map<String, Value>, key: &str) -> Option<&'a mut Value> {
    if map.len() > MOST_COMPARED {
        return map.get_mut(key);
    }
    map.iter_mut().find(|(own, _)| *own == key).map(|(_, it)| it)
}

/// The most keys in a map that is searched without its hash table.
const MOST_COMPARED: usize = 24;

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn whole_floats_become_integers() {
        assert_eq!(number(2.0), Some(json!(2)));
        assert_eq!(number(2.5), Some(json!(2.5)));
        assert_eq!(number(1_234_567_890_123_456_768.0), Some(json!(1_234_567_890_123_456_800_i64)));
        assert_eq!(number(1e19), Some(json!(1e19)));
        assert_eq!(number(f64::NAN), None);
    }

    #[test]
    fn a_long_preview_is_cut_between_characters() {
        assert_eq!(preview(&json!({"a": [1]})), r#"{"a":[1]}"#);
        assert_eq!(preview(&json!("é".repeat(400))), format!("\"{}…", "é".repeat(299)));
    }
}
