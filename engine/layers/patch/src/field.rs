//! Reads a field of a list's item.

use serde_json::Value;

/// Up to this many keys, comparing them all is quicker than hashing the one that is sought.
const FEW_KEYS: usize = 16;

/// The same as `item.get(name)`, for code that reads a field of every item.
pub fn field<'a>(item: &'a Value, name: &str) -> Option<&'a Value> {
    let map = item.as_object()?;
    if map.len() > FEW_KEYS { map.get(name) } else { map.iter().find(|(key, _)| *key == name).map(|(_, value)| value) }
}
