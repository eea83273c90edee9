//! Follows `patch.go` of evanphx/json-patch 5.9.11 and 4.13.0.
//!
//! Upstream applies JSON Patches with these two libraries, and each departs from RFC 6902 in its own ways.

mod error;
mod path;
mod replay;

use json_patch::{AddOperation, PatchOperation, RemoveOperation, ReplaceOperation};
use mutalab_model::{fuel::Fuel, json, limits};
use serde_json::{Map, Value};

use self::path::{bad_index, index, locate, missing, not_a_container, segments};
pub use self::{
    error::{Error, ErrorKind, Problem},
    replay::replay,
};

/// The work of one operation, however small its value.
const OPERATION_BYTES: usize = 512;
/// A value that is written is built, and then copied into the object, the effects and the trace.
const WALKS_OF_WRITTEN: usize = 12;
/// The work of moving one item or entry along, to close or open a gap.
const SHIFT_BYTES: usize = 16;

/// The ways in which the two libraries differ. Both count negative indices from the end, and ignore what precedes a
/// path's first slash.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// `add` creates missing parents.
    create_parents: bool,
    /// `remove` of something that is not there does nothing.
    ignore_missing_remove: bool,
    /// A missing map key reads as null, so `replace` adds it and `copy` writes null.
    missing_key_is_null: bool,
}

impl Options {
    /// evanphx/json-patch 5, as Kyverno's classic policies configure it.
    pub const KYVERNO: Self = Self { create_parents: true, ignore_missing_remove: true, missing_key_is_null: false };
    /// evanphx/json-patch 4, which both CEL dialects use.
    pub const KUBERNETES: Self =
        Self { create_parents: false, ignore_missing_remove: false, missing_key_is_null: true };
}

/// An operation as a policy wrote it, not yet checked. An absent value is null.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Operation {
    pub op: String,
    pub path: String,
    pub from: String,
    pub value: Value,
}

/// Applies a patch in place, and returns what it changed as plain RFC 6902 operations: none if every
/// write stored what was there. After an error, the operations before it remain applied.
pub fn apply(
    object: &mut Value,
    patch: impl IntoIterator<Item = Operation>,
    options: Options,
    fuel: &Fuel,
) -> Result<Vec<PatchOperation>, Error> {
    let mut applier = Applier { object, options, effects: Vec::new(), written: 0, work: 0 };
    for (index, operation) in patch.into_iter().enumerate() {
        let Operation { op, path, from, value } = operation;
        let done = applier.operation(&op, &path, &from, value);
        let work = std::mem::take(&mut applier.work).saturating_add(OPERATION_BYTES + 8 * (path.len() + from.len()));
        let paid = fuel.spend(work).map_err(Problem::OutOfWork);
        done.and(paid).map_err(|problem| Error { index, op, path, problem })?;
    }
    Ok(applier.effects)
}

/// Roughly the bytes that a patch takes in memory.
pub fn weight(patch: &[PatchOperation]) -> usize {
    let weight = |operation: &PatchOperation| match operation {
        PatchOperation::Add(AddOperation { value, .. }) | PatchOperation::Replace(ReplaceOperation { value, .. }) => {
            json::weight(value)
        }
        _ => json::VALUE_BYTES,
    };
    patch.iter().map(|operation| operation.path().as_str().len() + weight(operation)).sum()
}

struct Applier<'a> {
    object: &'a mut Value,
    options: Options,
    effects: Vec<PatchOperation>,
    written: usize,
    /// That of the current operation.
    work: usize,
}

impl Applier<'_> {
    fn operation(&mut self, op: &str, path: &str, from: &str, value: Value) -> Result<(), Problem> {
        let path = segments(path)?;
        match op {
            "add" if path.is_empty() && !self.options.create_parents => Err(Problem::EmptyPath),
            "add" => {
                self.charge(&path, &value)?;
                if self.options.create_parents {
                    self.create_parents(&path)?;
                }
                self.insert(&path, value)
            }
            "remove" => match self.take(&path) {
                Err(_) if self.options.ignore_missing_remove && !self.ends_in_bad_list_key(&path) => Ok(()),
                taken => taken.map(drop),
            },
            "replace" => {
                self.charge(&path, &value)?;
                if self.options.missing_key_is_null && self.is_missing_key(&path) {
                    return self.insert(&path, value);
                }
                self.overwrite(&path, value)
            }
            "move" => {
                let moved = self.take(&segments(from)?)?;
                self.charge(&path, &moved)?;
                self.insert(&path, moved)
            }
            "copy" => {
                let from = segments(from)?;
                let is_null = self.options.missing_key_is_null && self.is_missing_key(&from);
                let copied = if is_null { Value::Null } else { locate(self.object, &from)?.0.clone() };
                self.charge(&path, &copied)?;
                self.insert(&path, copied)
            }
            "test" => self.test(&path, &value),
            _ => Err(Problem::UnknownOperation),
        }
    }

    fn test(&mut self, path: &[String], expected: &Value) -> Result<(), Problem> {
        let actual = if self.is_missing_key(path) { None } else { Some(&*locate(self.object, path)?.0) };
        if actual.unwrap_or(&Value::Null) == expected {
            return Ok(());
        }
        let expected = json::preview(expected);
        Err(match actual {
            Some(actual) => Problem::TestFoundOther { expected, found: json::preview(actual) },
            None => Problem::TestFoundNothing { expected },
        })
    }

    fn charge(&mut self, path: &[String], value: &Value) -> Result<(), Problem> {
        if path.len() + json::depth(value) > limits::NESTING {
            return Err(Problem::TooDeep);
        }
        self.work = self.work.saturating_add(json::work(value).saturating_mul(WALKS_OF_WRITTEN));
        self.grow(json::weight(value))
    }

    fn grow(&mut self, bytes: usize) -> Result<(), Problem> {
        self.written = self.written.saturating_add(bytes);
        self.work = self.work.saturating_add(bytes);
        if self.written > limits::GROWTH_BYTES {
            return Err(Problem::TooLarge);
        }
        Ok(())
    }

    fn parent<'p>(&mut self, path: &'p [String]) -> Option<(&mut Value, &'p str)> {
        let (last, parents) = path.split_last()?;
        Some((locate(self.object, parents).ok()?.0, last))
    }

    fn is_missing_key(&mut self, path: &[String]) -> bool {
        matches!(self.parent(path), Some((Value::Object(map), key)) if !map.contains_key(key))
    }

    fn ends_in_bad_list_key(&mut self, path: &[String]) -> bool {
        matches!(self.parent(path), Some((Value::Array(_), key)) if key.parse::<i64>().is_err())
    }

    /// Creates the missing or null parents of `path`. A parent becomes a list if the segment after it could be an
    /// index, and otherwise a map.
    fn create_parents(&mut self, path: &[String]) -> Result<(), Problem> {
        for (depth, next) in path.iter().enumerate().skip(1) {
            self.work += depth * OPERATION_BYTES / 8;
            let parent = path.get(..depth).unwrap_or_default();
            if locate(self.object, parent).is_ok_and(|(value, _)| !value.is_null()) {
                continue;
            }
            // The library stores a new parent under its escaped name, and then cannot find the parent.
            if let Some(key) = parent.last().filter(|key| key.contains(['/', '~'])) {
                return Err(Problem::EscapedParent { key: key.clone() });
            }
            let container = match next.parse::<i64>() {
                Ok(..-1) => return Err(Problem::NoItemInNewList { segment: next.clone() }),
                Ok(index) => Value::Array(self.nulls(usize::try_from(index.max(0)).unwrap_or(usize::MAX))?),
                Err(_) if next == "-" => Value::Array(Vec::new()),
                Err(_) => Value::Object(Map::new()),
            };
            self.pad(parent)?;
            self.insert(parent, container)?;
        }
        Ok(())
    }

    fn nulls(&mut self, count: usize) -> Result<Vec<Value>, Problem> {
        self.grow(count.saturating_mul(json::VALUE_BYTES))?;
        Ok(vec![Value::Null; count])
    }

    /// Fills a list with nulls up to the index that ends `path`.
    fn pad(&mut self, path: &[String]) -> Result<(), Problem> {
        let Some((Value::Array(items), segment)) = self.parent(path) else { return Ok(()) };
        let gap = segment.parse::<usize>().unwrap_or(0).saturating_sub(items.len());
        let end: Vec<String> = path.iter().take(path.len() - 1).cloned().chain(["-".to_owned()]).collect();
        self.nulls(gap)?.into_iter().try_for_each(|null| self.insert(&end, null))
    }

    fn insert(&mut self, path: &[String], value: Value) -> Result<(), Problem> {
        let Some((last, parents)) = path.split_last() else { return self.overwrite(path, value) };
        let (parent, mut pointer) = locate(self.object, parents)?;
        match parent {
            Value::Object(map) if map.contains_key(last) => return self.overwrite(path, value),
            Value::Object(map) => {
                pointer.push_back(last);
                map.insert(last.clone(), value.clone());
            }
            Value::Array(items) => {
                let at = if last == "-" { Some(items.len()) } else { index(last, items.len() + 1) };
                let at = at.ok_or_else(|| bad_index(&pointer, last, items.len()))?;
                pointer.push_back(at);
                self.work += (items.len() - at) * SHIFT_BYTES;
                items.insert(at, value.clone());
            }
            scalar => return Err(not_a_container(&pointer, scalar)),
        }
        self.effects.push(PatchOperation::Add(AddOperation { path: pointer, value }));
        Ok(())
    }

    fn overwrite(&mut self, path: &[String], value: Value) -> Result<(), Problem> {
        let (slot, path) = locate(self.object, path)?;
        if *slot != value {
            slot.clone_from(&value);
            self.effects.push(PatchOperation::Replace(ReplaceOperation { path, value }));
        }
        Ok(())
    }

    fn take(&mut self, path: &[String]) -> Result<Value, Problem> {
        let (last, parents) = path.split_last().ok_or(Problem::EmptyPath)?;
        let (parent, mut pointer) = locate(self.object, parents)?;
        let taken = match parent {
            Value::Object(map) => {
                let taken = map.shift_remove(last).ok_or_else(|| missing(&pointer, last))?;
                pointer.push_back(last);
                self.work += map.len() * SHIFT_BYTES;
                taken
            }
            Value::Array(items) => {
                let at = index(last, items.len()).ok_or_else(|| bad_index(&pointer, last, items.len()))?;
                pointer.push_back(at);
                self.work += (items.len() - at) * SHIFT_BYTES;
                items.remove(at)
            }
            scalar => return Err(not_a_container(&pointer, scalar)),
        };
        self.effects.push(PatchOperation::Remove(RemoveOperation { path: pointer }));
        Ok(taken)
    }
}
