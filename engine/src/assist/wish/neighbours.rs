//! Objects that resemble the edited one, on which a mutation that fits only that one shows its harm.

use serde_json::Value;

use super::changes::{Action, Change, Identity, Step, has_identity};

/// Each neighbour is admitted once for each candidate.
const MOST_NEIGHBOURS: usize = 100;

/// The edited object, and copies of it before and after the edit that lack a changed place or have other items there.
pub fn neighbours(present: &Value, wanted: &Value, changes: &[Change]) -> Vec<Value> {
    let mut found = vec![wanted.clone()];
    for change in changes {
        let mut path = change.path.clone();
        if let Action::Add { identity: Some(identity), .. } = &change.action {
            path.push(Step::Item(identity.clone()));
        }
        for variant in [present, wanted].into_iter().flat_map(|object| variants(object, &path)) {
            if !found.contains(&variant) {
                found.push(variant);
            }
        }
        if found.len() >= MOST_NEIGHBOURS {
            break;
        }
    }
    found
}

/// Copies of a value that each differ from it at one step of the path.
fn variants(value: &Value, path: &[Step]) -> Vec<Value> {
    match (value, path) {
        (Value::Object(map), [Step::Key(key), rest @ ..]) => {
            let Some(part) = map.get(key) else { return Vec::new() };
            let with = |key: &str, part| {
                let mut map = map.clone();
                map.insert(key.to_owned(), part);
                Value::Object(map)
            };
            let without = map.clone().into_iter().filter(|(own, _)| own != key).collect();
            let with_another = rest.is_empty().then(|| with("other", part.clone()));
            variants(part, rest).into_iter().map(|part| with(key, part)).chain([without]).chain(with_another).collect()
        }
        (Value::Array(items), [Step::Item(identity), rest @ ..]) => {
            let Some(at) = items.iter().position(|item| has_identity(item, identity)) else { return Vec::new() };
            let Some((before, [item, after @ ..])) = items.split_at_checked(at) else { return Vec::new() };
            let with = |middle: &[Value]| Value::from([before, middle, after].concat());
            let others = strangers(item, identity).flat_map(|it| [with(&[it.clone(), item.clone()]), with(&[it])]);
            variants(item, rest).into_iter().map(|item| with(&[item])).chain([with(&[])]).chain(others).collect()
        }
        _ => Vec::new(),
    }
}

/// Copies of an item under other identities. There are several, since the server accepts only some of them.
fn strangers(item: &Value, identity: &Identity) -> impl Iterator<Item = Value> {
    identity.iter().filter(|(_, value)| !value.is_null()).take(3).map(|(pointer, _)| {
        let mut stranger = item.clone();
        // A name must be unique even in a list that has other keys.
        for pointer in [pointer, "/name"] {
            match stranger.pointer_mut(pointer) {
                Some(Value::String(text)) => text.push('x'),
                Some(number) if number.is_i64() => *number = number.as_i64().map(|it| it.saturating_add(1)).into(),
                _ => {}
            }
        }
        stranger
    })
}
