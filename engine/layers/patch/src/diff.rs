//! The RFC 6902 patch between two values. An item inserted into a list is one `add`, and a moved item is one `move`.

use json_patch::{AddOperation, MoveOperation, PatchOperation, RemoveOperation, ReplaceOperation, jsonptr::PointerBuf};
use mutalab_model::{
    json::{entry, member, same},
    sort::SharedSort,
};
use serde_json::{Map, Value};

use super::{Origin, align, align::identity};

/// Each removal, move or insertion shifts the items after it. A list or map that needs more shifts than this is
/// replaced whole.
const SHIFTS: usize = 4_000_000;
/// Every operation repeats its path, so a value whose path is longer than this is replaced whole.
const PATH_BYTES: usize = 1000;

pub fn diff(before: &Value, after: &Value) -> Vec<PatchOperation> {
    diff_within(before, after, &Value::Null)
}

/// The diff of two values that differ only within an outline, such as the patch that was merged. Where the outline is a
/// map, only its keys are compared, and where it is a list of one named item, items with other names need not be. Any
/// other outline stands for the whole value.
pub fn diff_within(before: &Value, after: &Value, outline: &Value) -> Vec<PatchOperation> {
    let mut patch = Vec::new();
    changed(before, after, outline, &PointerBuf::new(), &mut patch);
    patch
}

fn changed(before: &Value, after: &Value, outline: &Value, path: &PointerBuf, patch: &mut Vec<PatchOperation>) {
    let is_itemised = match (before, after) {
        _ if path.as_str().len() > PATH_BYTES => false,
        (Value::Object(before), Value::Object(after)) => changed_map(before, after, outline, path, patch),
        (Value::Array(before), Value::Array(after)) => changed_list(before, after, outline, path, patch),
        _ => false,
    };
    if !is_itemised && !same(before, after) {
        patch.push(PatchOperation::Replace(ReplaceOperation { path: path.clone(), value: after.clone() }));
    }
}

fn changed_part(old: Option<&Value>, new: &Value, outline: &Value, path: PointerBuf, patch: &mut Vec<PatchOperation>) {
    match old {
        Some(old) => changed(old, new, outline, &path, patch),
        None => patch.push(PatchOperation::Add(AddOperation { path, value: new.clone() })),
    }
}

/// Adds the operations for a map. Returns false, and adds nothing, if the map needs too many shifts.
fn changed_map(
    before: &Map<String, Value>,
    after: &Map<String, Value>,
    outline: &Value,
    path: &PointerBuf,
    patch: &mut Vec<PatchOperation>,
) -> bool {
    let removed: Vec<&String> = before.keys().filter(|key| entry(after, key).is_none()).collect();
    if removed.len().saturating_mul(before.len()) > SHIFTS {
        return false;
    }
    for key in removed {
        patch.push(PatchOperation::Remove(RemoveOperation { path: path.with_trailing_token(key) }));
    }
    for (key, new) in after {
        let Some(outline) = outline.as_object().map_or(Some(outline), |keys| entry(keys, key)) else { continue };
        let old = entry(before, key);
        // A nested map is entered without comparing it first, or its contents would be compared once for each level.
        let is_entered = new.as_object().is_some_and(|map| !map.is_empty()) || outline.is_array();
        if is_entered || !old.is_some_and(|old| same(old, new)) {
            changed_part(old, new, outline, path.with_trailing_token(key), patch);
        }
    }
    true
}

/// Adds the operations for a list: removals, then moves, then additions and edits at their final indices. Returns
/// false, and adds nothing, if the list needs too many shifts.
fn changed_list(
    before: &[Value],
    after: &[Value],
    outline: &Value,
    path: &PointerBuf,
    patch: &mut Vec<PatchOperation>,
) -> bool {
    if let Some((from, old, new)) = brought_to_front(before, after, outline) {
        let path_of = |index: usize| path.with_trailing_token(index);
        patch.extend((from > 0).then(|| PatchOperation::Move(MoveOperation { from: path_of(from), path: path_of(0) })));
        changed(old, new, &Value::Null, &path_of(0), patch);
        return true;
    }
    let origins = align(before, after);
    let is_kept = |origin: &&Origin| matches!(origin, Origin::Kept(_));
    let kept = origins.iter().filter(is_kept).count();
    let appended = origins.iter().rev().take_while(|origin| **origin == Origin::New).count();
    if (before.len() + after.len() - 2 * kept - appended).saturating_mul(before.len()) > SHIFTS {
        return false;
    }
    let mut survivors: Vec<usize> = origins.iter().filter_map(|origin| origin.index()).collect();
    survivors.shared_sort();
    for old in (0..before.len()).rev().filter(|old| survivors.binary_search(old).is_err()) {
        patch.push(PatchOperation::Remove(RemoveOperation { path: path.with_trailing_token(old) }));
    }

    let mut previous = None;
    for origin in &origins {
        if let Origin::Moved(old) = *origin
            && let Some(from) = survivors.iter().position(|&survivor| survivor == old)
        {
            survivors.remove(from);
            let to = survivors.iter().position(|&survivor| Some(survivor) == previous).map_or(0, |index| index + 1);
            survivors.insert(to, old);
            patch.push(PatchOperation::Move(MoveOperation {
                from: path.with_trailing_token(from),
                path: path.with_trailing_token(to),
            }));
        }
        previous = origin.index().or(previous);
    }

    for (index, (origin, new)) in origins.iter().zip(after).enumerate() {
        let old = origin.index().and_then(|old| before.get(old));
        if !old.is_some_and(|old| same(old, new)) {
            changed_part(old, new, &Value::Null, path.with_trailing_token(index), patch);
        }
    }
    true
}

/// If one named item is now in front and the others are as they were, returns its old index and both its versions.
/// Each merge of a `foreach` leaves a list so, and aligning all the items would take several times as long.
fn brought_to_front<'a>(
    before: &'a [Value],
    after: &'a [Value],
    outline: &Value,
) -> Option<(usize, &'a Value, &'a Value)> {
    let (new, rest) = after.split_first().filter(|_| before.len() == after.len())?;
    let name = identity(new)?;
    let from = before.iter().position(|item| identity(item) == Some(name))?;
    let others = before.iter().enumerate().filter(|(index, _)| *index != from);
    let outlined = outline.as_array().filter(|items| items.len() == 1).and_then(|items| member(items.first()?, "name"));
    let is_left_alone = |old: &Value, new: &Value| {
        let name = member(old, "name");
        outlined.is_some() && name.is_some() && name != outlined && name == member(new, "name")
    };
    let is_rest_kept = others.zip(rest).all(|((_, old), new)| is_left_alone(old, new) || same(old, new));
    Some((from, before.get(from).filter(|_| is_rest_kept)?, new))
}
