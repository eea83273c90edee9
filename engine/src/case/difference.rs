//! How closely an object must match the one that a case expects.

use mutalab_model::json;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Strictness {
    #[default]
    Exact,
    /// Nulls, empty maps and empty lists are dropped from both sides first.
    Tidy,
    /// Extra map keys are allowed.
    Subset,
}

impl Strictness {
    /// Each place where `actual` is not as expected. `name` begins each path.
    pub fn differences(self, expected: &Value, actual: &Value, name: &str) -> Vec<String> {
        let mut found = Vec::new();
        match self {
            Self::Tidy => self.walk(&tidy(expected), &tidy(actual), name, &mut found),
            Self::Exact | Self::Subset => self.walk(expected, actual, name, &mut found),
        }
        found
    }

    fn walk(self, expected: &Value, actual: &Value, path: &str, found: &mut Vec<String>) {
        match (expected, actual) {
            (Value::Object(expected), Value::Object(actual)) => {
                for (key, item) in expected {
                    match actual.get(key) {
                        Some(actual) => self.walk(item, actual, &json::child_pointer(path, key), found),
                        None if self == Self::Subset && item.is_null() => {}
                        None => found.push(format!("{} is missing", json::child_pointer(path, key))),
                    }
                }
                let extra = actual.keys().filter(|key| self != Self::Subset && !expected.contains_key(*key));
                found.extend(extra.map(|key| format!("{} is unexpected", json::child_pointer(path, key))));
            }
            (Value::Array(expected), Value::Array(actual)) if expected.len() == actual.len() => {
                for (index, (expected, actual)) in expected.iter().zip(actual).enumerate() {
                    self.walk(expected, actual, &format!("{path}/{index}"), found);
                }
            }
            (Value::Number(a), Value::Number(b)) if (a.is_f64() || b.is_f64()) && a.as_f64() == b.as_f64() => {}
            _ if expected == actual => {}
            _ => found.push(format!("{path} is {}, expected {}", json::preview(actual), json::preview(expected))),
        }
    }
}

fn tidy(value: &Value) -> Value {
    let is_kept = |item: &Value| !(item.is_null() || *item == json!({}) || *item == json!([]));
    match value {
        Value::Object(map) => {
            map.iter().map(|(key, item)| (key.clone(), tidy(item))).filter(|(_, item)| is_kept(item)).collect()
        }
        Value::Array(items) => items.iter().map(tidy).filter(is_kept).collect(),
        _ => value.clone(),
    }
}
