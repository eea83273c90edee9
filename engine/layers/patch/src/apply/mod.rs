//! Follows `typed` of structured-merge-diff 6.
//!
//! An apply configuration changes an object by the merge of server-side apply, without field ownership.

mod check;
mod merge;

use std::sync::LazyLock;

pub use check::has_no_atomic;
use mutalab_kube::schema::{Schema, Schemas};
use mutalab_yaml::shape;
use serde_json::{Value, json};

#[derive(Clone, Debug, PartialEq)]
pub struct Error {
    pub pointer: String,
    pub problem: Problem,
}

/// What is wrong with the value at an error's pointer. The words follow the path in a message.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Problem {
    #[error("must be {expected}, and is {found}")]
    WrongType { expected: &'static str, found: &'static str },
    #[error("is not in the schema")]
    UnknownField,
    #[error("is not in the schema; did you mean `{meant}`?")]
    MisspeltField { meant: String },
    #[error("is in a set, so cannot be {found}")]
    UnfitForSet { found: &'static str },
    #[error("needs {}, its key", shape::either(keys))]
    NoKey { keys: Vec<String> },
    #[error("has `{key}` twice")]
    Duplicate { key: String },
    #[error("is an atomic {container}")]
    Atomic { container: &'static str },
}

/// Finds the first place where a patch does not fit the schema.
pub fn check_patch(patch: &Value, schema: Schema<'_>) -> Result<(), Error> {
    check::fits(patch, schema, false)
}

/// Merges a patch that has passed `check_patch`, and returns whether the object changed. An error means that the object
/// does not fit the schema, and the object is then left unchanged. With `allow_duplicates`, the object may hold two
/// items with one key.
pub fn merge(object: &mut Value, patch: &Value, schema: Schema<'_>, allow_duplicates: bool) -> Result<bool, Error> {
    check::fits(object, schema, allow_duplicates)?;
    Ok(merge::value(object, patch, schema))
}

/// The schema for an unknown kind. `metadata` merges as in every kind, other maps merge, and other lists are replaced.
pub fn open_schema<'a>() -> Schema<'a> {
    static SCHEMAS: LazyLock<Schemas> = LazyLock::new(|| {
        let root = json!({"type": "object", "x-kubernetes-preserve-unknown-fields": true});
        let versions = json!([{"name": "v1", "served": true, "schema": {"openAPIV3Schema": root}}]);
        let spec = json!({"group": "open", "names": {"kind": "Open"}, "versions": versions});
        Schemas::new(&[json!({"kind": "CustomResourceDefinition", "spec": spec})])
    });
    SCHEMAS.find("open/v1", "Open").unwrap_or(Schema::ANY)
}

/// The key of an item in a keyed list or a set, as messages show it, or `None` if the item has no key.
fn identity(item: &Value, keys: &[String], element: Schema<'_>) -> Option<String> {
    if keys.is_empty() {
        return matches!(item, Value::Bool(_) | Value::Number(_) | Value::String(_)).then(|| item.to_string());
    }
    let item = item.as_object()?;
    let part = |key: &String| Some(format!("{key}: {}", item.get(key).or_else(|| element.field(key)?.default())?));
    let parts: Vec<String> = keys.iter().filter_map(part).collect();
    (!parts.is_empty()).then(|| parts.join(", "))
}

#[cfg(test)]
mod tests {
    use super::*;
    use mutalab_kube::schema::built_in;

    fn merged(spec: Value, patch: Value, allow_duplicates: bool) -> Result<Value, Error> {
        let mut pod = json!({"spec": spec});
        merge(&mut pod, &json!({"spec": patch}), built_in("v1", "Pod").unwrap(), allow_duplicates)?;
        Ok(pod["spec"].take())
    }

    fn containers(names: &str) -> Value {
        json!({"containers": names.chars().map(|name| json!({"name": name})).collect::<Value>()})
    }

    #[test]
    fn a_new_item_goes_before_the_next_one_that_exists() {
        let orders = [("x", "abcdex"), ("xa", "xabcde"), ("ca", "bcdea"), ("db", "acdeb"), ("xdyb", "acxdeyb")];
        for (patch, expected) in orders {
            assert_eq!(merged(containers("abcde"), containers(patch), false), Ok(containers(expected)));
        }
    }

    #[test]
    fn duplicates_stay_unless_the_patch_names_them() {
        assert_eq!(merged(containers("aba"), containers("b"), true), Ok(containers("aba")));
        assert_eq!(merged(containers("aba"), containers("a"), true), Ok(containers("ab")));
        let duplicate = Problem::Duplicate { key: r#"name: "a""#.to_owned() };
        assert_eq!(merged(containers("aba"), containers("b"), false).unwrap_err().problem, duplicate);
    }

    #[test]
    fn an_atomic_list_is_found_and_replaced_whole() {
        let with_args = |args: Value| json!({"containers": [{"name": "a", "args": args}]});
        let error = has_no_atomic(&json!({"spec": with_args(json!(["y"]))}), built_in("v1", "Pod").unwrap());
        assert_eq!(error.unwrap_err().pointer, "/spec/containers/0/args");
        assert_eq!(merged(with_args(json!(["x"])), with_args(json!(["y"])), false), Ok(with_args(json!(["y"]))));
    }
}
