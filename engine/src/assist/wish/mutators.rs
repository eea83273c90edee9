//! Writes a change as the kind, location and parameters of a Gatekeeper mutator.

use serde_json::{Value, json};

use super::changes::{Action, Change, Step};

/// Gatekeeper can remove no field, and can enter an item only by a key.
pub fn mutator(change: &Change) -> Option<(&'static str, String, Value)> {
    let mut place = location(&change.path);
    let mut needed = change.path.get(..change.needed)?;
    let mut tests = Vec::new();
    let (kind, mut parameters) = match (&change.action, change.path.as_slice()) {
        (Action::Set(value), [Step::Key(root), ..]) if root == "metadata" => {
            return Some(("AssignMetadata", place?, json!({"assign": {"value": value}})));
        }
        (Action::Set(value), [.., Step::Key(_)]) => ("Assign", json!({"assign": {"value": value}})),
        (Action::Add { items, identity, is_keyed: true, .. }, path) => {
            // A location cannot end in a numeric key, so a port is found by its name.
            let name = || Some(("/name".to_owned(), items.first()?.get("name")?.clone()));
            let key = identity.as_ref()?.first().filter(|(_, value)| value.is_string()).cloned().or_else(name)?;
            place = location(&[path, &[Step::Item(vec![key])]].concat());
            tests.push(json!({"subPath": place, "condition": "MustNotExist"}));
            ("Assign", json!({"assign": {"value": items.first()}}))
        }
        (Action::Add { items, .. }, _) => ("ModifySet", json!({"operation": "merge", "values": {"fromList": items}})),
        (Action::Remove(item), [list @ .., Step::Item(_)]) => {
            (place, needed) = (location(list), list);
            ("ModifySet", json!({"operation": "prune", "values": {"fromList": [item]}}))
        }
        _ => return None,
    };
    if !needed.is_empty() {
        tests.insert(0, json!({"subPath": location(needed)?, "condition": "MustExist"}));
    }
    if !tests.is_empty() {
        parameters.as_object_mut()?.shift_insert(0, "pathTests".to_owned(), tests.into());
    }
    Some((kind, place?, parameters))
}

fn location(path: &[Step]) -> Option<String> {
    let quoted = |word: &str| {
        if word.chars().all(|c| c.is_ascii_alphabetic()) { word.to_owned() } else { json!(word).to_string() }
    };
    let part = |step: &Step| match step {
        Step::Key(key) => Some(format!(".{}", quoted(key))),
        Step::Item(identity) => {
            let (pointer, value) = identity.first()?;
            let value = value.as_str().map_or_else(|| value.to_string(), quoted);
            Some(format!("[{}:{value}]", quoted(pointer.strip_prefix('/')?)))
        }
    };
    Some(path.iter().map(part).collect::<Option<String>>()?.strip_prefix('.')?.to_owned())
}
