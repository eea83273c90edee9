//! Follows `yaml/walk/associative_sequence.go` of kyaml 0.21.1.
//!
//! This module merges a list whose items have keys. Items with the same first key form a family, and each family is
//! settled by itself. The surviving items are then put in order. With one key, the patch's items come first and the
//! object's follow. With two keys, new items come first and the object's own follow.

use std::{
    borrow::Cow,
    collections::{BTreeMap, HashSet},
    mem,
};

use foldhash::fast::FixedState;
use indexmap::IndexMap;
use mutalab_model::{json, sort::SharedSort};
use serde_json::Value;

use super::{DIRECTIVE, Error, Fate, LossKind, Merged, Place, is_scalar};

#[derive(Clone, Copy)]
pub struct Patch<'p> {
    pub items: &'p [Value],
    pub keys: &'static [&'static str],
    /// Whether the object lacks the list, so that a copy of the patch stands in for the object's list.
    pub is_new: bool,
}

/// An item of the patch or of the object.
struct Member {
    /// The item's position when the patch's items are counted first, and then the object's.
    rank: usize,
    second_key: Option<String>,
}

struct Survivor {
    rank: usize,
    value: Source,
}

enum Source {
    Object(usize),
    Patch(Value),
}

struct Merge<'m> {
    merged: &'m mut Merged,
    items: &'m mut Vec<Value>,
    patch: Patch<'m>,
    place: Place<'m>,
    /// Whether any item has a second key. If none has, kustomize uses the first key alone.
    has_two_keys: bool,
    /// The rank of the first item with no key. At that item, kustomize takes every keyed item out of the object's list.
    cut: Option<usize>,
}

pub fn merge(merged: &mut Merged, items: &mut Vec<Value>, patch: Patch, place: Place) -> Result<(), Error> {
    if let Some((item, key, name)) = lone_item(patch.items, patch.keys).filter(|_| merged.is_tidy && !patch.is_new) {
        let index = items.iter().position(|own| json::member(own, key).and_then(key_text).is_some_and(|it| it == name));
        return merge_in_front(merged, items, index, item, place);
    }
    if let Some(odd) = items.iter().find(|item| !item.is_object() && !item.is_null()) {
        return Err(Error::UnfitForKeyedList { pointer: place.pointer(), found: json::describe(odd) });
    }
    if patch.items.is_empty() && has_distinct_keys(items, patch.keys) {
        let mut items = items.iter_mut().enumerate();
        return items.try_for_each(|(index, item)| merged.existing(item, None, place.item(index)).map(drop));
    }
    merged.keyed_items += items.len();
    let key =
        |item: &Value, position: usize| Some(key_text(json::member(item, patch.keys.get(position)?)?)?.into_owned());
    let mut families: IndexMap<String, Vec<Member>> = IndexMap::with_capacity(items.len());
    let mut keyless = Vec::new();
    for (rank, item) in patch.items.iter().chain(items.iter()).enumerate() {
        let member = Member { rank, second_key: key(item, 1) };
        match key(item, 0) {
            Some(first_key) => families.entry(first_key).or_default().push(member),
            None => keyless.push(member),
        }
    }
    let members = || families.values().flatten();
    let has_two_keys = members().chain(&keyless).any(|member| member.second_key.is_some());
    let lone = keyless.first();
    // In a list with two keys, an equal second key is enough for kustomize to mistake one item for another.
    let has_twin =
        patch.keys.len() == 2 && lone.is_some_and(|lone| members().any(|it| it.second_key == lone.second_key));
    let cut = lone.filter(|lone| !has_twin && lone.second_key.is_none()).map(|lone| lone.rank);
    if patch.keys.len() == 2 && keyless.iter().any(|member| member.rank > 0 || patch.items.len() != 1) {
        merged.uncertain = Some(place.pointer());
    }

    let mut merge = Merge { merged, items, patch, place, has_two_keys, cut };
    let mut survivors = Vec::new();
    for family in families.values() {
        survivors.extend(merge.settle(family)?);
    }
    if let Some((lone, item)) =
        lone.and_then(|lone| Some((lone, patch.items.get(lone.rank)?))).filter(|_| !patch.is_new)
    {
        if has_twin || cut.is_some() {
            merge.merged.lose(LossKind::PatchIgnored, place);
        } else if let Some(value) = merge.merged.new_value(item, place.item(lone.rank))? {
            survivors.push(Survivor { rank: lone.rank, value: Source::Patch(value) });
        }
        if let Some(twin) = survivors.last_mut().filter(|_| has_twin && !has_two_keys) {
            twin.rank = twin.rank.min(lone.rank);
        }
    }
    survivors.shared_sort_by_key(|survivor| survivor.rank);
    merge.finish(survivors.into_iter().map(|survivor| survivor.value).collect(), &keyless);
    Ok(())
}

/// A patch's only item, with the list's only key and the item's value for it, unless the item has a directive.
pub fn lone_item<'p>(patch: &'p [Value], keys: &[&'static str]) -> Option<(&'p Value, &'static str, Cow<'p, str>)> {
    let ([item], [key]) = (patch, keys) else { return None };
    let name = key_text(json::member(item, key).filter(|_| json::member(item, DIRECTIVE).is_none())?)?;
    Some((item, key, name))
}

/// What `merge` comes to for a `lone_item` and a tidy list, as at each element of a `foreach`. `index` is that of the
/// object's item with the same key.
fn merge_in_front(
    merged: &mut Merged,
    items: &mut Vec<Value>,
    index: Option<usize>,
    patch: &Value,
    place: Place,
) -> Result<(), Error> {
    merged.keyed_items += items.len();
    merged.changed |= index != Some(0);
    let mut item = index.map(|index| items.remove(index));
    match &mut item {
        Some(item) => drop(merged.existing(item, Some(patch), place.item(index.unwrap_or_default()))?),
        None => item = merged.new_value(patch, place.item(0))?,
    }
    items.splice(..0, item);
    Ok(())
}

/// Whether every item has a different first key. Without a patch, such a list stays as it is.
pub fn has_distinct_keys(items: &[Value], keys: &[&str]) -> bool {
    let first_key = |item| json::member(item, keys.first()?).filter(|key| is_scalar(key) && !key.is_null());
    if let [only] = items {
        return first_key(only).is_some();
    }
    let mut found = HashSet::with_capacity_and_hasher(items.len(), FixedState::default());
    items.iter().all(|item| first_key(item).and_then(key_text).is_some_and(|key| found.insert(key)))
}

/// Keys are compared as text, so the port `80` is the port `"80"`.
fn key_text(value: &Value) -> Option<Cow<'_, str>> {
    match value {
        Value::String(text) => Some(text.into()),
        _ => (is_scalar(value) && !value.is_null()).then(|| value.to_string().into()),
    }
}

impl Merge<'_> {
    /// The member's index in the object's list, or `None` for an item of the patch.
    fn index(&self, member: &Member) -> Option<usize> {
        member.rank.checked_sub(self.patch.items.len())
    }

    fn settle(&mut self, family: &[Member]) -> Result<Vec<Survivor>, Error> {
        if let [only] = family
            && self.cut.is_none()
            && self.index(only).is_some()
        {
            return Ok(Vec::from_iter(self.combine(&[only])?.map(|value| Survivor { rank: only.rank, value })));
        }
        let mut by_second_key: IndexMap<&Option<String>, Vec<&Member>> = IndexMap::new();
        family.iter().for_each(|member| by_second_key.entry(&member.second_key).or_default().push(member));
        // Kustomize does not look for a member without a second key when another member has one.
        if by_second_key.len() > 1
            && let Some(unsought) = by_second_key.shift_remove(&None)
            && !self.patch.is_new
            && unsought.iter().any(|member| self.index(member).is_none())
        {
            self.merged.lose(LossKind::PatchIgnored, self.place);
        }
        let (mut survivors, mut deleted) = (BTreeMap::new(), HashSet::new());
        for (second_key, alike) in by_second_key {
            match self.combine(&alike)?.zip(alike.first()) {
                Some((value, first)) => _ = survivors.insert(second_key, Survivor { rank: first.rank, value }),
                None if second_key.is_none() && self.has_two_keys => {}
                None => _ = deleted.insert(second_key),
            }
        }
        // Finally, each item that the object still has replaces any survivor with the same keys.
        for member in family.iter().filter(|member| !deleted.contains(&member.second_key)) {
            let is_cut = self.cut.is_some() && (!self.has_two_keys || member.second_key.is_some());
            let Some(index) = self.index(member).filter(|_| !is_cut) else { continue };
            let mut rank = member.rank;
            let all = if member.second_key.is_none() { mem::take(&mut survivors) } else { BTreeMap::new() };
            for displaced in all.into_values().chain(survivors.remove(&member.second_key)) {
                rank = if self.has_two_keys { rank } else { displaced.rank };
                match displaced.value {
                    Source::Object(other) if other == index => {}
                    Source::Object(_) => self.merged.lose(LossKind::DuplicatesCollapsed, self.place),
                    Source::Patch(_) => self.merged.lose(LossKind::PatchIgnored, self.place),
                }
            }
            survivors.insert(&member.second_key, Survivor { rank, value: Source::Object(index) });
        }
        Ok(survivors.into_values().collect())
    }

    /// Merges the patch's first item with these keys into the object's first. Returns `None` if nothing is left.
    fn combine(&mut self, alike: &[&Member]) -> Result<Option<Source>, Error> {
        let Some(first) = alike.first() else { return Ok(None) };
        let patch = self.patch.items.get(first.rank);
        let is_cut = self.cut.is_some_and(|cut| cut < first.rank) && (!self.has_two_keys || first.second_key.is_some());
        let index = alike.iter().find_map(|member| self.index(member));
        if is_cut && index.is_some() {
            self.merged.lose(LossKind::ItemsDropped, self.place);
        }
        let place = self.place.item(index.unwrap_or(first.rank));
        let item = index.filter(|_| !is_cut).and_then(|index| Some((index, self.items.get_mut(index)?)));
        Ok(match (item, patch) {
            (Some((index, item)), Some(patch)) if self.patch.is_new => {
                self.merged.new_value(patch, place)?.map(|value| {
                    *item = value;
                    Source::Object(index)
                })
            }
            (Some((index, item)), patch) => match self.merged.existing(item, patch, place)? {
                Fate::Kept => Some(Source::Object(index)),
                Fate::Replaced(value) => Some(Source::Patch(value)),
                Fate::Deleted => None,
            },
            (None, Some(patch)) if !self.patch.is_new => self.merged.new_value(patch, place)?.map(Source::Patch),
            (None, _) => None,
        })
    }

    fn finish(self, mut survivors: Vec<Source>, keyless: &[Member]) {
        // An item of the object that has no key at all displaces every other item of the list.
        let is_filled =
            |index: &usize| self.items.get(*index).and_then(Value::as_object).is_some_and(|it| !it.is_empty());
        for member in keyless {
            let Some(index) = self.index(member).filter(is_filled) else { continue };
            if member.second_key.is_none() && !mem::take(&mut survivors).is_empty() {
                self.merged.lose(LossKind::ItemsDropped, self.place);
            }
            survivors.push(Source::Object(index));
        }
        let is_in_place = |(index, source): (usize, &Source)| matches!(source, Source::Object(from) if *from == index);
        if survivors.len() == self.items.len() && survivors.iter().enumerate().all(is_in_place) {
            return;
        }
        self.merged.changed = true;
        let mut old = mem::take(self.items);
        self.items.extend(survivors.into_iter().filter_map(|source| match source {
            Source::Object(index) => old.get_mut(index).map(mem::take),
            Source::Patch(value) => Some(value),
        }));
    }
}
