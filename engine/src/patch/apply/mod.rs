//! The merge of server-side apply, without field ownership: what an apply configuration does to an object.

mod check;
mod merge;

use std::sync::LazyLock;

use serde_json::{Value, json};

use crate::kube::schema::{Schema, Schemas};

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// The patch may replace an atomic list, map or struct.
    pub allow_atomic: bool,
    /// The object may hold two items with one key.
    pub allow_duplicates: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Error {
    pub kind: ErrorKind,
    /// Into the object for `ErrorKind::Object`, else into the patch.
    pub pointer: String,
    /// Reads after the path: "must be a string, and is a number".
    pub problem: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// The patch does not fit the schema.
    Patch,
    /// The patch mentions an atomic list, map or struct.
    Atomic,
    /// The object does not fit the schema.
    Object,
}

/// Merges in place, and says whether that changed anything. An error leaves the object as it was.
pub fn merge(object: &mut Value, patch: &Value, schema: Schema<'_>, options: Options) -> Result<bool, Error> {
    check::fits(patch, schema, ErrorKind::Patch, false)?;
    if !options.allow_atomic {
        check::has_no_atomic(patch, schema)?;
    }
    check::fits(object, schema, ErrorKind::Object, options.allow_duplicates)?;
    Ok(merge::value(object, patch, schema))
}

/// For a kind with no known schema: `metadata` is as everywhere, other maps merge, and other lists are replaced.
pub fn open_schema() -> Schema<'static> {
    static SCHEMAS: LazyLock<Schemas> = LazyLock::new(|| {
        let root = json!({"type": "object", "x-kubernetes-preserve-unknown-fields": true});
        let versions = json!([{"name": "v1", "served": true, "schema": {"openAPIV3Schema": root}}]);
        let spec = json!({"group": "open", "names": {"kind": "Open"}, "versions": versions});
        Schemas::new(&[json!({"kind": "CustomResourceDefinition", "spec": spec})])
    });
    SCHEMAS.find("open/v1", "Open").unwrap_or(Schema::ANY)
}

/// What tells an item of a keyed list or set from the others, as messages show it. `None` if nothing does.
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
    use crate::kube::schema::built_in;

    fn merged(spec: Value, patch: Value, options: Options) -> Result<Value, Error> {
        let mut pod = json!({"spec": spec});
        merge(&mut pod, &json!({"spec": patch}), built_in("v1", "Pod").unwrap(), options)?;
        Ok(pod["spec"].take())
    }

    fn containers(names: &str) -> Value {
        json!({"containers": names.chars().map(|name| json!({"name": name})).collect::<Value>()})
    }

    #[test]
    fn a_new_item_goes_before_the_next_one_that_exists() {
        let orders = [("x", "abcdex"), ("xa", "xabcde"), ("ca", "bcdea"), ("db", "acdeb"), ("xdyb", "acxdeyb")];
        for (patch, expected) in orders {
            assert_eq!(merged(containers("abcde"), containers(patch), Options::default()), Ok(containers(expected)));
        }
    }

    #[test]
    fn duplicates_stay_unless_the_patch_names_them() {
        let options = Options { allow_duplicates: true, ..Options::default() };
        assert_eq!(merged(containers("aba"), containers("b"), options), Ok(containers("aba")));
        assert_eq!(merged(containers("aba"), containers("a"), options), Ok(containers("ab")));
        assert_eq!(merged(containers("aba"), containers("b"), Options::default()).unwrap_err().kind, ErrorKind::Object);
    }

    #[test]
    fn an_atomic_list_is_refused_or_replaced_whole() {
        let with_args = |args: Value| json!({"containers": [{"name": "a", "args": args}]});
        let error = merged(with_args(json!(["x"])), with_args(json!(["y"])), Options::default()).unwrap_err();
        assert_eq!((error.kind, error.pointer.as_str()), (ErrorKind::Atomic, "/spec/containers/0/args"));
        let options = Options { allow_atomic: true, ..Options::default() };
        assert_eq!(merged(with_args(json!(["x"])), with_args(json!(["y"])), options), Ok(with_args(json!(["y"]))));
    }
}
