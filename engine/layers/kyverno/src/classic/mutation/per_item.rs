//! The fix that turns a strategic merge into a `foreach`, so that each item of a list decides its own `+(key)`.

use mutalab_model::report::Fix;
use mutalab_yaml::Node;
use serde_json::{Map, Value, json};

use crate::classic::anchors::Anchor;

/// These lists merge by `name`. A patch for one item of another list would drop the other items.
const NAMED_LISTS: [&str; 4] = ["containers", "initContainers", "ephemeralContainers", "volumes"];

/// `None` unless all that the patch does is to select items of such lists by anchors.
pub fn as_foreach(patch: Node<'_>) -> Option<Fix> {
    let entries = entries(patch.value, &[])?.into();
    Some(Fix::new("Decide for each item, with `foreach`", [patch.replace_entry_with_block("foreach", &entries)]))
}

fn entries(part: &Value, path: &[&str]) -> Option<Vec<Value>> {
    let Some(map) = part.as_object() else { return Some(vec![entry(part, path)?]) };
    let mut all = Vec::new();
    for (key, inner) in map {
        all.extend(entries(inner, &[path, &[identifier(key)?]].concat())?);
    }
    Some(all)
}

fn identifier(key: &str) -> Option<&str> {
    key.chars().all(|it| it.is_ascii_alphabetic()).then_some(key)
}

/// An anchor on the name makes nested additions wait for their own item. Kyverno settles an addition that stands
/// beside that anchor before it tests the name, so such an addition becomes a default instead.
fn entry(list: &Value, path: &[&str]) -> Option<Value> {
    let [Value::Object(written)] = list.as_array()?.as_slice() else { return None };
    if !NAMED_LISTS.contains(path.last()?) || !written.keys().any(|key| Anchor::parse(key).0 == Anchor::Condition) {
        return None;
    }
    // A merge moves its item to the front. The plain name has every item merged, which keeps the list's order.
    let mut item = Map::from_iter(["(name)", "name"].map(|key| (key.to_owned(), "{{ element.name }}".into())));
    let mut context = Vec::new();
    for (key, value) in written {
        let (key, value) = match (Anchor::parse(key), value) {
            ((Anchor::Condition, "name"), _) if value == "*" || value == "?*" => continue,
            // A default merges an item's own value again, and Kyverno would act on any `{{ }}` in its `env` or `args`.
            ((_, "name"), _) | ((Anchor::Add, _), Value::Array(_)) => return None,
            ((Anchor::Add, name), Value::String(text)) if !text.contains(['\'', '\\', '{', '}']) => {
                (name, format!("{{{{ element.{} || '{text}' }}}}", identifier(name)?).into())
            }
            // Unlike `||`, a variable's default leaves an item's own `false` alone.
            ((Anchor::Add, name), _) => {
                let variable = json!({"jmesPath": format!("element.{}", identifier(name)?), "default": value});
                context.push(json!({"name": format!("{name}OrDefault"), "variable": variable}));
                (name, format!("{{{{ {name}OrDefault }}}}").into())
            }
            _ => (key.as_str(), value.clone()),
        };
        item.insert(key.to_owned(), value);
    }
    let merge = path.iter().rev().fold(json!([item]), |inner, key| json!({*key: inner}));
    let list = format!("request.object.{}[]", path.join("."));
    let mut entry = json!({"list": list, "context": context, "patchStrategicMerge": merge});
    entry.as_object_mut()?.retain(|_, value| value.as_array().is_none_or(|items| !items.is_empty()));
    Some(entry)
}
