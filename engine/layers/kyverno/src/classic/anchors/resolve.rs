//! Follows `pkg/engine/mutate/patch/strategicPreprocessing.go` of Kyverno 1.19.0.
//!
//! This module turns a patch with anchors into a plain patch for one object.

use std::fmt;

use indexmap::IndexSet;
use mutalab_model::{
    fuel::Fuel,
    json,
    limits::{self, Exceeded},
    sort::SharedSort,
};
use serde_json::{Map, Value};

use super::{
    Anchor,
    clean::{Cleaner, has_anchor, strip_anchors},
    pattern,
};
use crate::classic::ending::quoted;

/// The work of visiting a map, and each of its keys.
const KEY_BYTES: usize = 64;
/// The work of saying why a test failed.
const MISS_BYTES: usize = 1536;

#[derive(Debug, Default)]
pub struct Resolved {
    /// The first anchor that kept a part of the patch out. Only a traced run records this.
    pub omission: Option<Omission>,
    /// The first addition that the first item of a list decided wrongly for another. Only a traced run records this.
    pub misjudged: Option<Omission>,
    /// Whether Kyverno panics as it cleans the patch.
    pub panics: bool,
    /// Whether Kyverno removes the wrong list item as it cleans the patch.
    pub misplaces: bool,
}

#[derive(Debug, Default)]
pub struct Omission {
    /// The anchor, as written.
    pub key: String,
    pub text: String,
}

/// Why resolving the anchors yields no patch.
#[derive(Debug, thiserror::Error)]
pub enum NoPatch {
    /// An anchor's test fails, which skips the rule and is no error to Kyverno.
    #[error("{}", omission.text)]
    Unmet { is_global: bool, omission: Omission },
    #[error("the patch must be a map, not {found}")]
    NotAMap { found: &'static str },
    #[error("the patch has a list at `{path}`, which is {found}")]
    NotAList { path: String, found: &'static str },
    #[error("the patch grows past the limit of {} MiB", limits::GROWTH_BYTES >> 20)]
    TooLarge,
    #[error("{0}")]
    OutOfWork(Exceeded),
}

/// The way to an anchor within the patch, and whether its test held or its key was added. Each pair is there once.
pub type Outcomes = IndexSet<(String, bool)>;

/// Resolves the anchors of `patch` in place. Only a traced run has `outcomes`, and has its omissions put into words.
pub fn resolve(
    patch: &mut Value,
    object: &Value,
    outcomes: Option<&mut Outcomes>,
    fuel: &Fuel,
) -> Result<Resolved, NoPatch> {
    let (fuel, cleaner) = (fuel.clone(), Cleaner::default());
    let mut walk = Walk { fuel, outcomes, trail: String::new(), omission: None, misjudged: None, cleaner, copied: 0 };
    walk.value(patch, Some(object), &Place::Top)?;
    let found = json::describe(patch);
    let map = patch.as_object_mut().ok_or(NoPatch::NotAMap { found })?;
    map.retain(|key, value| !walk.cleaner.is_spent(value, Anchor::of(key).is_test()));
    Ok(Resolved {
        omission: walk.omission,
        misjudged: walk.misjudged,
        panics: walk.cleaner.panics,
        misplaces: walk.cleaner.misplaces,
    })
}

/// A path in the object, which costs nothing until it is printed.
enum Place<'a> {
    Top,
    Key(&'a Place<'a>, &'a str),
    Item(&'a Place<'a>, usize),
}

impl fmt::Display for Place<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Top => Ok(()),
            Self::Key(Self::Top, key) => out.write_str(key),
            Self::Key(parent, key) => write!(out, "{parent}.{key}"),
            Self::Item(parent, index) => write!(out, "{parent}[{index}]"),
        }
    }
}

struct Walk<'a> {
    fuel: Fuel,
    outcomes: Option<&'a mut Outcomes>,
    /// The keys and indices that lead to this part of the patch, each after a `/`.
    trail: String,
    omission: Option<Omission>,
    misjudged: Option<Omission>,
    cleaner: Cleaner,
    copied: usize,
}

impl Walk<'_> {
    fn within<T>(&mut self, step: impl fmt::Display, work: impl FnOnce(&mut Self) -> T) -> T {
        let length = self.trail.len();
        if self.outcomes.is_some() {
            self.trail += &format!("/{step}");
        }
        let answer = work(self);
        self.trail.truncate(length);
        answer
    }

    fn note(&mut self, key: &str, holds: bool) {
        if let Some(outcomes) = &mut self.outcomes {
            outcomes.insert((format!("{}/{key}", self.trail), holds));
        }
    }

    fn value(&mut self, patch: &mut Value, found: Option<&Value>, place: &Place<'_>) -> Result<(), NoPatch> {
        match patch {
            Value::Object(map) => self.map(map, found, place),
            Value::Array(items) if items.first().is_some_and(Value::is_object) => self.list(items, found, place),
            _ => Ok(()),
        }
    }

    fn map(&mut self, map: &mut Map<String, Value>, found: Option<&Value>, place: &Place<'_>) -> Result<(), NoPatch> {
        let work = map.keys().map(|key| KEY_BYTES + key.len()).sum::<usize>();
        self.fuel.spend(KEY_BYTES + work).map_err(NoPatch::OutOfWork)?;
        self.settle_additions(map, found, place);
        // Kyverno visits the keys in sorted order, which decides the additions that are settled before a test fails.
        let mut fields: Vec<(&String, &mut Value)> = map.iter_mut().collect();
        fields.shared_sort_by_key(|(key, _)| {
            let anchor = Anchor::of(key);
            (anchor != Anchor::Global, anchor != Anchor::Condition, *key)
        });
        for (key, patch) in fields {
            match Anchor::parse(key) {
                (anchor, name) if anchor.is_test() => {
                    let (found, place) = (found.and_then(|found| found.get(name)), Place::Key(place, name));
                    let outcome = self.within(name, |walk| walk.test(key, patch, found, &place));
                    self.note(key, outcome.is_ok());
                    outcome?;
                }
                _ => {
                    let found = found.and_then(|found| found.get(key));
                    self.within(key, |walk| walk.value(patch, found, &Place::Key(place, key)))?;
                }
            }
        }
        Ok(())
    }

    /// Makes each `+(key)` plain, or drops it if the object has the key. Returns whether the map had any such key.
    fn settle_additions(&mut self, map: &mut Map<String, Value>, found: Option<&Value>, place: &Place<'_>) -> bool {
        let mut has_additions = false;
        map.retain(|key, _| {
            let (Anchor::Add, name) = Anchor::parse(key) else { return true };
            has_additions = true;
            let present = found.and_then(|found| found.get(name));
            self.note(key, present.is_none());
            let Some(present) = present else { return true };
            let place = Place::Key(place, name);
            self.omit(key, &|| {
                format!("`{place}` is already {}, and `{key}` adds only what is missing", quoted(present))
            });
            false
        });
        strip_anchors(map, |anchor| anchor == Anchor::Add);
        has_additions
    }

    fn test(&mut self, key: &str, wanted: &mut Value, found: Option<&Value>, place: &Place<'_>) -> Result<(), NoPatch> {
        if let Some(value) = found {
            // Kyverno treats a test that contains additions as a patch, and lets the test pass.
            let has_additions = wanted.as_object_mut().is_some_and(|map| self.settle_additions(map, found, place));
            if has_additions || pattern::holds(value, wanted, &self.fuel) {
                return Ok(());
            }
        }
        self.fuel.spend(MISS_BYTES).map_err(NoPatch::OutOfWork)?;
        let omission = self.omission(key, &|| {
            let found = found.map_or_else(|| "missing".to_owned(), quoted);
            format!("the anchor `{key}` needs {}, and `{place}` is {found}", quoted(wanted))
        });
        Err(NoPatch::Unmet { is_global: Anchor::of(key) == Anchor::Global, omission })
    }

    fn list(&mut self, items: &mut Vec<Value>, found: Option<&Value>, place: &Place<'_>) -> Result<(), NoPatch> {
        if let Some(other) = found.filter(|found| !found.is_array() && !found.is_null()) {
            return Err(NoPatch::NotAList { path: place.to_string(), found: json::describe(other) });
        }
        self.fuel.spend(items.iter().map(json::work).sum()).map_err(NoPatch::OutOfWork)?;
        let mut copies = Vec::new();
        for (index, item) in items.iter().enumerate().filter(|(_, item)| has_anchor(item, Anchor::acts_in_patch)) {
            self.within(index, |walk| walk.anchored_item(item, found, place, &mut copies))?;
        }
        items.append(&mut copies);
        Ok(())
    }

    /// Tries an item of the patch on each item of the object's list. Kyverno uses one working copy for all the tries,
    /// so the first item decides the additions for the rest.
    fn anchored_item(
        &mut self,
        item: &Value,
        found: Option<&Value>,
        place: &Place<'_>,
        copies: &mut Vec<Value>,
    ) -> Result<(), NoPatch> {
        let is_only_a_test = has_anchor(item, |anchor| anchor == Anchor::Global);
        let (mut working, mut has_passed, mut first_miss, mut global_miss) = (item.clone(), false, None, None);
        let existing = found.and_then(Value::as_array).map_or(&[][..], Vec::as_slice);
        let candidates = existing.iter().map(Some).chain(found.is_none().then_some(None));
        for (index, candidate) in candidates.enumerate() {
            let place = Place::Item(place, index);
            match self.value(&mut working, candidate, &place) {
                Ok(()) => {
                    has_passed = true;
                    if let Some(candidate) = candidate.filter(|_| !is_only_a_test) {
                        if self.outcomes.is_some() && index > 0 && self.misjudged.is_none() {
                            self.misjudged = misjudged(item, &working, Some(candidate), &place);
                        }
                        copies.extend(self.copy_for(&working, candidate, &place)?);
                    }
                }
                Err(NoPatch::Unmet { is_global: false, omission }) => first_miss = first_miss.or(Some(omission)),
                Err(miss @ NoPatch::Unmet { .. }) => global_miss = global_miss.or(Some(miss)),
                Err(other) => return Err(other),
            }
        }
        match (global_miss, first_miss) {
            (Some(miss), _) if !has_passed => return Err(miss),
            _ if existing.is_empty() => self.omit("", &|| format!("`{place}` has no item for the anchors to select")),
            (_, Some(miss)) if !has_passed => self.omit(&miss.key, &|| format!("no item is selected: {}", miss.text)),
            _ => {}
        }
        Ok(())
    }

    /// The patch for one selected item. The merge finds the item again by its `name`.
    fn copy_for(&mut self, working: &Value, selected: &Value, place: &Place<'_>) -> Result<Option<Value>, NoPatch> {
        let Some(name) = selected.get("name").filter(|name| !name.is_null()) else {
            self.omit("", &|| format!("`{place}` has no `name`, and anchors can patch only items that have one"));
            return Ok(None);
        };
        self.copied += json::weight(working);
        if self.copied > limits::GROWTH_BYTES {
            return Err(NoPatch::TooLarge);
        }
        let mut copy = working.clone();
        if self.cleaner.is_spent(&mut copy, true) {
            return Ok(None);
        }
        if let Some(map) = copy.as_object_mut() {
            map.insert("name".to_owned(), name.clone());
        }
        Ok(Some(copy))
    }

    fn omit(&mut self, key: &str, text: &dyn Fn() -> String) {
        if self.outcomes.is_some() && self.omission.is_none() {
            self.omission = Some(self.omission(key, text));
        }
    }

    fn omission(&self, key: &str, text: &dyn Fn() -> String) -> Omission {
        if self.outcomes.is_some() { Omission { key: key.to_owned(), text: text() } } else { Omission::default() }
    }
}

/// The first `+(key)` in `written` that `settled` drops although the item lacks the key, or keeps although the item has
/// another value.
fn misjudged(written: &Value, settled: &Value, found: Option<&Value>, place: &Place<'_>) -> Option<Omission> {
    written.as_object()?.iter().find_map(|(key, inner)| {
        let (anchor, name) = Anchor::parse(key);
        let (own, place) = (found.and_then(|found| found.get(name)), Place::Key(place, name));
        if anchor != Anchor::Add {
            return misjudged(inner, settled.get(key)?, own, &place);
        }
        let text = match (settled.get(name), own) {
            (None, None) => format!("`{place}` is missing and is not added, since the first item has it"),
            (Some(new), Some(old)) if new != old => format!("`{place}` is overwritten, since the first item lacks it"),
            _ => return None,
        };
        Some(Omission { key: key.clone(), text })
    })
}
