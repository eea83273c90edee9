//! Finds the value that the path of an operation leads to.

use json_patch::jsonptr::PointerBuf;
use mutalab_model::json;
use serde_json::Value;

use super::Problem;

pub fn segments(path: &str) -> Result<Vec<String>, Problem> {
    if !path.is_empty() && !path.contains('/') {
        return Err(Problem::NoLeadingSlash);
    }
    Ok(json::pointer_keys(path).collect())
}

/// The index that a segment names among `slots` positions.
pub fn index(segment: &str, slots: usize) -> Option<usize> {
    let index: i64 = segment.parse().ok()?;
    usize::try_from(if index < 0 { index + slots as i64 } else { index }).ok().filter(|&index| index < slots)
}

pub fn bad_index(list: &PointerBuf, segment: &str, length: usize) -> Problem {
    Problem::NoSuchItem { list: list.clone(), length, segment: segment.to_owned() }
}

pub fn missing(parent: &PointerBuf, key: &str) -> Problem {
    Problem::Missing(parent.with_trailing_token(key))
}

pub fn not_a_container(path: &PointerBuf, value: &Value) -> Problem {
    Problem::BelowScalar { path: path.clone(), found: json::describe(value) }
}

/// The value at a path, and a pointer to it in which negative indices are resolved.
pub fn locate<'a>(mut value: &'a mut Value, path: &[String]) -> Result<(&'a mut Value, PointerBuf), Problem> {
    let mut pointer = PointerBuf::new();
    for segment in path {
        value = match value {
            Value::Object(map) => {
                let child = json::entry_mut(map, segment).ok_or_else(|| missing(&pointer, segment))?;
                pointer.push_back(segment);
                child
            }
            Value::Array(items) => {
                let length = items.len();
                let found = index(segment, length).and_then(|index| Some((index, items.get_mut(index)?)));
                let (index, child) = found.ok_or_else(|| bad_index(&pointer, segment, length))?;
                pointer.push_back(index);
                child
            }
            scalar => return Err(not_a_container(&pointer, scalar)),
        };
    }
    Ok((value, pointer))
}
