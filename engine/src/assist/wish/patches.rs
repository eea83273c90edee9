//! The strategic merge patches that turn one object into another.

use serde_json::{Value, json};

/// The key of a patch's item that applies only where an item of that name exists.
const IF_NAMED: &str = "(name)";

/// The strategic merge patch between two values. Items are found by their names, and any other list is replaced.
pub fn merge_patch(old: &Value, new: &Value) -> Value {
    let name = |item: &Value| item.get("name").cloned();
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            let removed = old.keys().filter(|key| !new.contains_key(*key)).map(|key| (key, Value::Null));
            let changed = new.iter().filter(|(key, value)| old.get(*key) != Some(value));
            changed
                .map(|(key, new)| (key, old.get(key).map_or_else(|| new.clone(), |old| merge_patch(old, new))))
                .chain(removed)
                .collect()
        }
        (Value::Array(old), Value::Array(new)) if !new.is_empty() && new.iter().all(|item| name(item).is_some()) => {
            let changed = new.iter().filter(|item| !old.contains(item)).map(|item| {
                let part = old
                    .iter()
                    .find(|it| name(it) == name(item))
                    .map_or_else(|| item.clone(), |it| merge_patch(it, item));
                let fields = part.as_object().into_iter().flatten().map(|(key, value)| (key.as_str(), value.clone()));
                name(item).map(|name| ("name", name)).into_iter().chain(fields).collect::<Value>()
            });
            let removed =
                old.iter().filter_map(name).filter(|gone| new.iter().all(|it| name(it).as_ref() != Some(gone)));
            changed.chain(removed.map(|name| json!({"name": name, "$patch": "delete"}))).collect()
        }
        _ => new.clone(),
    }
}

/// Splits a patch so that an edit of an item that `old` has does not create the item where it is absent. Each such edit
/// gets a patch of its own, since Kyverno mishandles several anchored items in one list.
pub fn guarded(mut patch: Value, old: &Value) -> Vec<Value> {
    let mut parts = take_edits(&mut patch, old);
    parts.splice(..0, (patch != json!({})).then_some(patch));
    parts
}

fn take_edits(patch: &mut Value, old: &Value) -> Vec<Value> {
    let mut edits = Vec::new();
    match (patch, old) {
        (Value::Object(map), _) => map.retain(|key, part| {
            let inner = take_edits(part, old.get(key).unwrap_or(&Value::Null));
            let is_used_up = !inner.is_empty() && [json!({}), json!([])].contains(part);
            edits.extend(inner.into_iter().map(|edit| json!({key: edit})));
            !is_used_up
        }),
        (Value::Array(items), Value::Array(old)) => items.retain(|item| {
            let exists = item.get("name").is_some() && old.iter().any(|it| it.get("name") == item.get("name"));
            let fields = item.as_object().filter(|_| exists && item.get("$patch").is_none());
            let anchored = |(key, value): (&String, &Value)| {
                (if key == "name" { IF_NAMED.to_owned() } else { key.clone() }, value.clone())
            };
            edits.extend(fields.map(|fields| json!([fields.iter().map(anchored).collect::<Value>()])));
            fields.is_none()
        }),
        _ => {}
    }
    edits
}

/// Keeps Kyverno from taking the user's text for variables or references.
pub fn escaped(value: Value) -> Value {
    match value {
        Value::String(text) => text.replace("{{", "\\{{").replace("$(", "\\$(").into(),
        Value::Array(items) => items.into_iter().map(escaped).collect(),
        Value::Object(map) => map.into_iter().map(|(key, item)| (key, escaped(item))).collect(),
        other => other,
    }
}
