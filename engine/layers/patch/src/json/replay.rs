//! Applies the patches that the engine makes, which are plain RFC 6902.

use json_patch::{
    PatchOperation,
    jsonptr::{Pointer, Token},
};
use mutalab_model::json::entry_mut;
use serde_json::Value;

/// Applies a patch, and keeps the order of keys. Returns `None` if the patch does not fit the object.
pub fn replay(object: &mut Value, patch: &[PatchOperation]) -> Option<()> {
    patch.iter().try_for_each(|operation| match operation {
        PatchOperation::Add(add) => insert(object, &add.path, add.value.clone()),
        PatchOperation::Replace(replace) => locate(object, &replace.path).map(|slot| slot.clone_from(&replace.value)),
        PatchOperation::Remove(remove) => take(object, &remove.path).map(drop),
        PatchOperation::Move(moved) => take(object, &moved.from).and_then(|value| insert(object, &moved.path, value)),
        PatchOperation::Copy(_) | PatchOperation::Test(_) => None,
    })
}

fn locate<'a>(object: &'a mut Value, path: &Pointer) -> Option<&'a mut Value> {
    path.tokens().try_fold(object, |value, token| match value {
        Value::Object(map) => entry_mut(map, &token.decoded()),
        _ => value.as_array_mut()?.get_mut(index(&token)?),
    })
}

fn index(token: &Token<'_>) -> Option<usize> {
    token.encoded().parse().ok()
}

fn insert(object: &mut Value, path: &Pointer, value: Value) -> Option<()> {
    let Some((parent, last)) = path.split_back() else {
        *object = value;
        return Some(());
    };
    match locate(object, parent)? {
        Value::Object(map) => drop(map.insert(last.decoded().into_owned(), value)),
        Value::Array(items) => items.insert(index(&last).filter(|at| *at <= items.len())?, value),
        _ => return None,
    }
    Some(())
}

fn take(object: &mut Value, path: &Pointer) -> Option<Value> {
    let (parent, last) = path.split_back()?;
    match locate(object, parent)? {
        Value::Object(map) => map.shift_remove(&*last.decoded()),
        Value::Array(items) => index(&last).filter(|at| *at < items.len()).map(|at| items.remove(at)),
        _ => None,
    }
}
