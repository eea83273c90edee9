//! Following the path of an operation, and saying where it leads nowhere.

use json_patch::jsonptr::PointerBuf;
use mutalab_model::json;
use serde_json::Value;

use super::ErrorKind;

pub type Failure = (ErrorKind, String);

pub fn invalid(why: String) -> Failure {
    (ErrorKind::Invalid, why)
}

pub fn segments(path: &str) -> Result<Vec<String>, Failure> {
    if !path.is_empty() && !path.contains('/') {
        return Err(invalid("a path begins with `/`".to_owned()));
    }
    Ok(json::pointer_keys(path).collect())
}

/// The index that a segment names among `slots` positions.
pub fn index(segment: &str, slots: usize) -> Option<usize> {
    let index: i64 = segment.parse().ok()?;
    usize::try_from(if index < 0 { index + slots as i64 } else { index }).ok().filter(|&index| index < slots)
}

pub fn bad_index(list: &PointerBuf, segment: &str, length: usize) -> Failure {
    invalid(format!("`{list}` is a list of {length}, and has no item `{segment}`"))
}

pub fn missing(parent: &PointerBuf, key: &str) -> Failure {
    invalid(format!("`{}` does not exist", parent.with_trailing_token(key)))
}

pub fn not_a_container(path: &PointerBuf, value: &Value) -> Failure {
    invalid(format!("`{path}` is {}, so nothing is below it", json::describe(value)))
}

/// The value at a path, and that path with its indices made plain.
pub fn locate<'a>(mut value: &'a mut Value, path: &[String]) -> Result<(&'a mut Value, PointerBuf), Failure> {
    let mut pointer = PointerBuf::new();
    for segment in path {
        value = match value {
            Value::Object(map) => {
                let child = map.get_mut(segment).ok_or_else(|| missing(&pointer, segment))?;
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
