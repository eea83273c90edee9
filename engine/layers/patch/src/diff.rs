//! The RFC 6902 patch between two values. An item inserted into a list is one `add`, and a moved item is one `move`.

use json_patch::{AddOperation, MoveOperation, PatchOperation, RemoveOperation, ReplaceOperation, jsonptr::PointerBuf};
use mutalab_model::{json::same, sort::SharedSort};
use serde_json::{Map, Value};

use super::{Origin, align};

/// Each removal, move or insertion shifts the items after it. A list or map that needs more shifts than this is
/// replaced whole.
const SHIFTS: usize = 4_000_000;
/// Every operation repeats its path, so a value whose path is longer than this is replaced whole.
const PATH_BYTES: usize = 1000;

pub fn diff(before: &Value, after: &Value) -> Vec<PatchOperation> {
    diff_within(before, after, &Value::Null)
}

/// The diff of two values that differ only within an outline, such as the patch that was merged. Where the outline is a
/// map, only its keys are compared. Any other outline stands for the whole value.
pub fn diff_within(before: &Value, after: &Value, outline: &Value) -> Vec<PatchOperation> {
    let mut patch = Vec::new();
    changed(before, after, outline, &PointerBuf::new(), &mut patch);
    patch
}

fn changed(before: &Value, after: &Value, outline: &Value, path: &PointerBuf, patch: &mut Vec<PatchOperation>) {
    let is_itemised = match (before, after) {
        _ if path.as_str().len() > PATH_BYTES => false,
        (Value::Object(before), Value::Object(after)) => changed_map(before, after, outline, path, patch),
        (Value::Array(before), Value::Array(after)) => changed_list(before, after, path, patch),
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
    let removed: Vec<&String> = before.keys().filter(|key| !after.contains_key(*key)).collect();
    if removed.len().saturating_mul(before.len()) > SHIFTS {
        return false;
    }
    for key in removed {
        patch.push(PatchOperation::Remove(RemoveOperation { path: path.with_trailing_token(key) }));
    }
    for (key, new) in after {
        let Some(outline) = outline.as_object().map_or(Some(outline), |keys| keys.get(key)) else { continue };
        let old = before.get(key);
        // A nested map is entered without comparing it first, or its contents would be compared once for each level.
        if new.is_object() || !old.is_some_and(|old| same(old, new)) {
            changed_part(old, new, outline, path.with_trailing_token(key), patch);
        }
    }
    true
}

/// Adds the operations for a list: removals, then moves, then additions and edits at their final indices. Returns
/// false, and adds nothing, if the list needs too many shifts.
fn changed_list(before: &[Value], after: &[Value], path: &PointerBuf, patch: &mut Vec<PatchOperation>) -> bool {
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
