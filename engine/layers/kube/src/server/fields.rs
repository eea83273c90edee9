//! Reads and writes an object's fields as Go does those of a struct. A value of the wrong type is left alone, for the
//! checks to find.

use mutalab_model::json::member;
use serde_json::{Map, Value};

pub trait WriteFields {
    /// The map at `path`. Maps that are absent or null on the way are created.
    fn map_at(&mut self, path: &[&str]) -> Option<&mut Map<String, Value>>;

    /// The items of the list at `key`, if there is one.
    fn items_mut(&mut self, key: &str) -> &mut [Value];

    fn set(&mut self, path: &[&str], value: Value) {
        if let Some((key, parents)) = path.split_last()
            && let Some(map) = self.map_at(parents)
        {
            map.insert((*key).to_owned(), value);
        }
    }

    /// Sets the field at `path` if it is absent or null.
    fn fill(&mut self, path: &[&str], value: Value) {
        if let Some((key, parents)) = path.split_last()
            && let Some(map) = self.map_at(parents)
            && map.get(*key).is_none_or(Value::is_null)
        {
            map.insert((*key).to_owned(), value);
        }
    }

    /// Gives the map at `path` the entries that it lacks, and returns their keys.
    fn fill_entries(&mut self, path: &[&str], entries: Option<&Value>) -> Vec<String> {
        let Some(entries) = entries.and_then(Value::as_object).filter(|it| !it.is_empty()) else { return Vec::new() };
        let Some(map) = self.map_at(path) else { return Vec::new() };
        let missing: Vec<_> = entries.iter().filter(|(key, _)| !map.contains_key(*key)).collect();
        map.extend(missing.iter().map(|&(key, value)| (key.clone(), value.clone())));
        missing.into_iter().map(|(key, _)| key.clone()).collect()
    }

    fn append(&mut self, path: &[&str], item: Value) {
        self.fill(path, Value::Array(Vec::new()));
        if let Some((key, parents)) = path.split_last()
            && let Some(Value::Array(items)) = self.map_at(parents).and_then(|map| map.get_mut(*key))
        {
            items.push(item);
        }
    }

    fn unset(&mut self, key: &str) -> Option<Value> {
        self.map_at(&[])?.shift_remove(key)
    }
}

impl WriteFields for Value {
    fn map_at(&mut self, path: &[&str]) -> Option<&mut Map<String, Value>> {
        path.iter().try_fold(self.as_object_mut()?, |map, key| {
            let child = map.entry(*key).or_insert(Value::Null);
            if child.is_null() {
                *child = Value::Object(Map::new());
            }
            child.as_object_mut()
        })
    }

    fn items_mut(&mut self, key: &str) -> &mut [Value] {
        self.get_mut(key).and_then(Value::as_array_mut).map_or(&mut [], Vec::as_mut_slice)
    }
}

pub trait ReadFields {
    /// A field that is neither absent nor null.
    fn field(&self, key: &str) -> Option<&Value>;

    fn has(&self, key: &str) -> bool {
        self.field(key).is_some()
    }

    fn text(&self, key: &str) -> &str {
        self.field(key).and_then(Value::as_str).unwrap_or_default()
    }

    fn int(&self, key: &str) -> Option<i64> {
        self.field(key)?.as_i64()
    }

    fn flag(&self, key: &str) -> Option<bool> {
        self.field(key)?.as_bool()
    }

    fn is(&self, key: &str) -> bool {
        self.flag(key) == Some(true)
    }

    fn items(&self, key: &str) -> &[Value] {
        self.field(key).and_then(Value::as_array).map_or(&[], Vec::as_slice)
    }

    /// The value of a field. An absent field gives null, so that reads can be chained.
    fn part(&self, key: &str) -> &Value {
        self.field(key).unwrap_or(&Value::Null)
    }

    fn entries(&self, key: &str) -> impl Iterator<Item = (&String, &Value)> {
        self.field(key).and_then(Value::as_object).into_iter().flatten()
    }
}

impl ReadFields for Value {
    fn field(&self, key: &str) -> Option<&Value> {
        member(self, key).filter(|value| !value.is_null())
    }
}

/// Parses JSON that is written in this crate. Such text takes less room in the binary than `json!` does.
pub fn literal(json: &str) -> Value {
    serde_json::from_str(json).unwrap_or_default()
}
