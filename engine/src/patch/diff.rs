//! The RFC 6902 patch between two values. An item put into a list is one `add`, and a moved one a `move`.

use json_patch::{AddOperation, MoveOperation, PatchOperation, RemoveOperation, ReplaceOperation, jsonptr::PointerBuf};
use serde_json::Value;

use super::{Origin, align};

pub fn diff(before: &Value, after: &Value) -> Vec<PatchOperation> {
    let mut patch = Vec::new();
    if before != after {
        changed(before, after, &PointerBuf::new(), &mut patch);
    }
    patch
}

fn changed(before: &Value, after: &Value, path: &PointerBuf, patch: &mut Vec<PatchOperation>) {
    match (before, after) {
        (Value::Object(before), Value::Object(after)) => {
            for key in before.keys().filter(|key| !after.contains_key(*key)) {
                patch.push(PatchOperation::Remove(RemoveOperation { path: path.with_trailing_token(key) }));
            }
            for (key, new) in after {
                match before.get(key) {
                    Some(old) if old == new => {}
                    Some(old) => changed(old, new, &path.with_trailing_token(key), patch),
                    None => patch.push(PatchOperation::Add(AddOperation {
                        path: path.with_trailing_token(key),
                        value: new.clone(),
                    })),
                }
            }
        }
        (Value::Array(before), Value::Array(after)) => changed_list(before, after, path, patch),
        _ => patch.push(PatchOperation::Replace(ReplaceOperation { path: path.clone(), value: after.clone() })),
    }
}

/// Removals, then moves, then additions and edits at their final indices.
fn changed_list(before: &[Value], after: &[Value], path: &PointerBuf, patch: &mut Vec<PatchOperation>) {
    let origins = align(before, after);
    let mut survivors: Vec<usize> = origins.iter().filter_map(|origin| origin.index()).collect();
    survivors.sort_unstable();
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
        match origin.index().and_then(|old| before.get(old)) {
            Some(old) if old == new => {}
            Some(old) => changed(old, new, &path.with_trailing_token(index), patch),
            None => patch
                .push(PatchOperation::Add(AddOperation { path: path.with_trailing_token(index), value: new.clone() })),
        }
    }
}
