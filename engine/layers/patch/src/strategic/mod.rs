//! Follows `yaml/merge2/merge2.go` and `yaml/walk` of kyaml 0.21.1.
//!
//! Kyverno's `patchStrategicMerge` ends with kustomize's strategic merge, which differs from the API server's.

mod keyed;
mod merge_rules;
#[cfg(test)]
mod tests;
mod tidy;

use std::{borrow::Cow, collections::HashSet, mem};

use indexmap::IndexMap;
use mutalab_go as go;
use mutalab_model::json;
use serde_json::{Map, Value};

pub use self::merge_rules::MergeRule;

const DIRECTIVE: &str = "$patch";

#[derive(Debug, Default)]
pub struct Merged {
    pub changed: bool,
    /// Whether the merge changed a part that the patch does not name, such as a list with duplicates.
    pub has_strayed: bool,
    /// Of the lists that were merged by key, which takes longer than a walk.
    pub keyed_items: usize,
    pub losses: Vec<Loss>,
    /// The pointer of a list with two merge keys in which items lack the first key. Kustomize repeats or drops such
    /// items in ways that Mutalab does not reproduce.
    pub uncertain: Option<String>,
    /// Whether the object is known to have nothing that a merge changes unasked; see `tidy`.
    pub is_tidy: bool,
}

/// Something that the merge discarded, and that kustomize does not report.
#[derive(Debug, PartialEq)]
pub struct Loss {
    /// The list, as a JSON Pointer into the object before the merge.
    pub pointer: String,
    pub kind: LossKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LossKind {
    /// An item lacks its merge key, which made kustomize drop other items.
    ItemsDropped,
    /// An item of the patch had no effect, such as a port with no `protocol` for one that has it.
    PatchIgnored,
    /// Items had the same merge key, and only the last is left.
    DuplicatesCollapsed,
    /// The list has no merge key, so the patch took the place of its items.
    ListReplaced,
}

/// Why a patch cannot be merged. Each pointer leads into the object as it was before the merge.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Error {
    #[error("a patch cannot delete the whole object")]
    DeletesObject,
    #[error("`{pointer}` is {in_object} in the object, and {in_patch} in the patch")]
    TypesDiffer { pointer: String, in_object: &'static str, in_patch: &'static str },
    #[error("`{pointer}` holds only maps, and meets {found}")]
    UnfitForKeyedList { pointer: String, found: &'static str },
    #[error("`{pointer}` holds only scalars, and meets {found}")]
    UnfitForSet { pointer: String, found: &'static str },
    #[error("`$patch` at `{pointer}` is {json}, not `merge`, `replace` or `delete`")]
    UnknownDirective { pointer: String, json: String },
}

/// Merges `patch` into `object`. After an error, the object may be half merged. `is_tidy` is what the merge that last
/// changed this object said of it, or false. It changes no answer, and spares a walk over the whole object.
pub fn merge(object: &mut Value, patch: &Value, is_tidy: bool) -> Result<Merged, Error> {
    let is_tidy = !tidy::names_kind(patch) && (is_tidy || tidy::is_tidy(object, None));
    let merged = merge_into(Merged { is_tidy, ..Merged::default() }, object, patch)?;
    Ok(Merged { is_tidy: is_tidy && tidy::is_still_tidy(object, patch, None), ..merged })
}

fn merge_into(mut merged: Merged, object: &mut Value, patch: &Value) -> Result<Merged, Error> {
    match merged.existing(object, Some(patch), Place::default())? {
        Fate::Kept => {}
        Fate::Replaced(replacement) => merged.replace(object, replacement),
        Fate::Deleted => return Err(Error::DeletesObject),
    }
    Ok(merged)
}

/// How the list that `path` leads to in an object of this kind is merged, or `None` if a patch replaces it. The path
/// holds keys alone, and passes through lists.
pub fn rule_for_list(api_version: &str, kind: &str, path: &[String]) -> Option<MergeRule> {
    let root = merge_rules::of_object(&serde_json::json!({"apiVersion": api_version, "kind": kind}))?;
    path.iter().try_fold(MergeRule::Map(root), |rule, key| match rule {
        MergeRule::Map(fields) | MergeRule::Keyed(_, fields) => Some(fields.iter().find(|(name, _)| name == key)?.1),
        MergeRule::Set => None,
    })
}

/// What becomes of a value that the object has.
enum Fate {
    /// The value stays, with whatever was merged into it.
    Kept,
    Replaced(Value),
    Deleted,
}

#[derive(Clone, Copy, Default)]
struct Place<'p> {
    parent: Option<(&'p Place<'p>, Step<'p>)>,
    rule: Option<MergeRule>,
    /// Whether the place lies inside a value that the patch adds.
    in_new: bool,
    /// Whether the place lies inside a value that is known not to be tidy, so that asking again would be a waste.
    in_untidy: bool,
}

#[derive(Clone, Copy)]
enum Step<'p> {
    Key(&'p str),
    Index(usize),
}

impl<'p> Place<'p> {
    fn field(&'p self, key: &'p str) -> Self {
        let rule = self.rule.and_then(|rule| rule.of_field(key));
        Self { parent: Some((self, Step::Key(key))), rule, ..*self }
    }

    fn item(&'p self, index: usize) -> Self {
        let rule = if let Some(MergeRule::Keyed(_, fields)) = self.rule { Some(MergeRule::Map(fields)) } else { None };
        Self { parent: Some((self, Step::Index(index))), rule, ..*self }
    }

    fn or_kind_of(self, object: Option<&Value>) -> Self {
        Self { rule: self.rule.or_else(|| merge_rules::of_object(object?).map(MergeRule::Map)), ..self }
    }

    fn merges_items(self) -> bool {
        matches!(self.rule, Some(MergeRule::Keyed(..) | MergeRule::Set))
    }

    fn pointer(self) -> String {
        match self.parent {
            Some((parent, Step::Key(key))) => json::child_pointer(&parent.pointer(), key),
            Some((parent, Step::Index(index))) => format!("{}/{index}", parent.pointer()),
            None => String::new(),
        }
    }
}

impl Merged {
    /// Merges into a value that the object has. Kustomize walks the whole object, including the parts that have no
    /// patch.
    fn existing(&mut self, value: &mut Value, patch: Option<&Value>, place: Place) -> Result<Fate, Error> {
        if patch.is_none() && (self.is_tidy || (!place.in_untidy && tidy::is_tidy(value, place.rule))) {
            return Ok(Fate::Kept);
        }
        let place = Place { in_untidy: patch.is_none(), ..place };
        let place = if value.is_object() { place.or_kind_of(Some(value)).or_kind_of(patch) } else { place };
        match (value, patch) {
            (_, Some(Value::Null)) => Ok(Fate::Deleted),
            (Value::Null, Some(patch)) => Ok(self.new_value(patch, place)?.map_or(Fate::Deleted, Fate::Replaced)),
            (Value::Object(map), None) => self.map(map, &Map::new(), place),
            (Value::Object(map), Some(whole @ Value::Object(patch))) => match directive(whole, place)? {
                Some("delete" | "replace") => Ok(self.new_value(whole, place)?.map_or(Fate::Deleted, Fate::Replaced)),
                _ => self.map(map, patch, place),
            },
            (Value::Array(items), None) if place.merges_items() => self.items(items, &[], place, false),
            (Value::Array(items), Some(Value::Array(patch))) if place.merges_items() => self.list(items, patch, place),
            (Value::Array(items), Some(Value::Array(patch))) => {
                let kept: HashSet<&Value> = patch.iter().collect();
                if !items.iter().all(|item| kept.contains(item)) {
                    self.lose(LossKind::ListReplaced, place);
                }
                Ok(Fate::Replaced(patch.clone().into()))
            }
            (_, None) => Ok(Fate::Kept),
            // Kustomize keeps the old value's quotes, so a number or boolean that replaces a string becomes a string.
            (Value::String(_), Some(patch @ (Value::Bool(_) | Value::Number(_)))) => {
                Ok(Fate::Replaced(go::json::to_string(patch).into()))
            }
            (value, Some(patch)) if is_scalar(value) && is_scalar(patch) => Ok(Fate::Replaced(patch.clone())),
            (value, Some(patch)) => Err(Error::TypesDiffer {
                pointer: place.pointer(),
                in_object: json::describe(value),
                in_patch: json::describe(patch),
            }),
        }
    }

    /// A part of the patch that has no counterpart in the object, without its nulls and directives.
    fn new_value(&mut self, patch: &Value, place: Place) -> Result<Option<Value>, Error> {
        // Only the caller knows whether putting the value in its place is a change.
        let changed = self.changed;
        let value = match patch {
            Value::Null => None,
            Value::Object(_) if directive(patch, place)? == Some("delete") => None,
            Value::Object(patch_map) => {
                let mut map = Map::new();
                self.map(&mut map, patch_map, Place { in_new: true, ..place.or_kind_of(Some(patch)) })?;
                Some(map.into())
            }
            Value::Array(patch) if place.merges_items() => {
                // Where only the list is missing from the object, kustomize takes the list's directive for an ordinary
                // item.
                let (directive, patch) =
                    if place.in_new { list_directive(patch, place)? } else { (None, patch.into()) };
                let mut items = patch.to_vec();
                self.items(&mut items, &patch, place, true)?;
                (directive != Some("delete")).then(|| items.into())
            }
            _ => Some(patch.clone()),
        };
        self.changed = changed;
        Ok(value)
    }

    fn map(&mut self, map: &mut Map<String, Value>, patch: &Map<String, Value>, place: Place) -> Result<Fate, Error> {
        let mut added = Vec::new();
        for (key, patch) in patch.iter().filter(|(key, _)| *key != DIRECTIVE && json::entry(map, key).is_none()) {
            added.extend(self.new_value(patch, place.field(key))?.map(|value| (key.clone(), value)));
        }
        let mut deleted = HashSet::new();
        for (key, value) in map.iter_mut() {
            let (patch, had_changed) = (json::entry(patch, key), mem::take(&mut self.changed));
            match self.existing(value, patch, place.field(key))? {
                Fate::Kept => {}
                Fate::Replaced(replacement) => self.replace(value, replacement),
                Fate::Deleted => drop(deleted.insert(key.clone())),
            }
            self.has_strayed |= self.changed && patch.is_none();
            self.changed |= had_changed;
        }
        if !added.is_empty() || !deleted.is_empty() {
            self.changed = true;
            map.retain(|key, _| deleted.is_empty() || !deleted.contains(key));
            map.extend(added);
        }
        Ok(Fate::Kept)
    }

    fn list(&mut self, items: &mut Vec<Value>, patch: &[Value], place: Place) -> Result<Fate, Error> {
        match list_directive(patch, place)? {
            (Some("delete"), _) => Ok(Fate::Deleted),
            (Some("replace"), others) => {
                Ok(self.new_value(&others.into_owned().into(), place)?.map_or(Fate::Deleted, Fate::Replaced))
            }
            (_, others) => self.items(items, &others, place, false),
        }
    }

    /// Merges a keyed list or a set. If the list `is_new`, `items` is a copy of `patch`.
    fn items(&mut self, items: &mut Vec<Value>, patch: &[Value], place: Place, is_new: bool) -> Result<Fate, Error> {
        if let Some(MergeRule::Keyed(keys, _)) = place.rule {
            return keyed::merge(self, items, keyed::Patch { items: patch, keys, is_new }, place).map(|()| Fate::Kept);
        }
        let mut set = IndexMap::new();
        for item in patch.iter().chain(items.iter()).filter(|item| !item.is_null() && item.get(DIRECTIVE).is_none()) {
            if !is_scalar(item) {
                return Err(Error::UnfitForSet { pointer: place.pointer(), found: json::describe(item) });
            }
            set.insert(go::json::sprint(item), item);
        }
        let merged: Vec<Value> = set.into_values().cloned().collect();
        self.changed |= *items != merged;
        *items = merged;
        Ok(Fate::Kept)
    }

    fn replace(&mut self, value: &mut Value, replacement: Value) {
        if *value != replacement {
            (*value, self.changed) = (replacement, true);
        }
    }

    fn lose(&mut self, kind: LossKind, place: Place) {
        let loss = Loss { pointer: place.pointer(), kind };
        if self.losses.last() != Some(&loss) {
            self.losses.push(loss);
        }
    }
}

/// Splits a list into its directive and its other items. An item that holds only a directive applies to the whole list.
fn list_directive<'v>(patch: &'v [Value], place: Place) -> Result<(Option<&'v str>, Cow<'v, [Value]>), Error> {
    let marker = patch.iter().find(|item| json::member(item, DIRECTIVE).is_some());
    let Some(marker) = marker.filter(|marker| marker.as_object().is_some_and(|map| map.len() == 1)) else {
        return Ok((None, patch.into()));
    };
    let is_blank = |item: &Value| item.is_null() || item.as_object().is_some_and(Map::is_empty);
    let others = patch.iter().filter(|item| !is_blank(item) && item.get(DIRECTIVE) != marker.get(DIRECTIVE));
    Ok((directive(marker, place)?, others.cloned().collect()))
}

fn is_scalar(value: &Value) -> bool {
    !value.is_object() && !value.is_array()
}

fn directive<'v>(patch: &'v Value, place: Place) -> Result<Option<&'v str>, Error> {
    match json::member(patch, DIRECTIVE) {
        None => Ok(None),
        Some(Value::String(word)) if matches!(word.as_str(), "delete" | "merge" | "replace") => Ok(Some(word)),
        Some(other) => Err(Error::UnknownDirective { pointer: place.pointer(), json: other.to_string() }),
    }
}
