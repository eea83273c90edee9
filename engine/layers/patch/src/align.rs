//! Pairs the items of a list with those of the list's earlier version.

use std::collections::{HashMap, HashSet, VecDeque};

use mutalab_model::json::{member, same};
use serde_json::Value;

/// Fields that name an item of a Kubernetes list, the most telling first.
const IDENTITY_FIELDS: [&str; 8] = ["mountPath", "name", "containerPort", "port", "key", "ip", "topologyKey", "type"];

/// Where an item of the later list comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    New,
    /// The item at this index of the earlier list, perhaps edited, in the same order as the other kept items.
    Kept(usize),
    /// The item at this index of the earlier list, perhaps edited, and now out of order.
    Moved(usize),
}

impl Origin {
    pub fn index(self) -> Option<usize> {
        match self {
            Self::New => None,
            Self::Kept(index) | Self::Moved(index) => Some(index),
        }
    }
}

/// The origin of each item of `after`. Equal items are paired first, then items with the same name or port, and last nameless
/// items that stand between the same neighbours.
pub fn align(before: &[Value], after: &[Value]) -> Vec<Origin> {
    let mut pairs = Pairs { sources: vec![None; after.len()], taken: vec![false; before.len()] };
    let head = before.iter().zip(after).take_while(|(old, new)| same(old, new)).count();
    (0..head).for_each(|index| pairs.join(index, index));
    let from_end = before.iter().enumerate().skip(head).rev().zip(after.iter().enumerate().skip(head).rev());
    from_end.take_while(|((_, old), (_, new))| same(old, new)).for_each(|((old, _), (new, _))| pairs.join(old, new));
    // Hashing whole items is slow, and finds no extra pair when the names are all distinct.
    let old = before.iter().zip(&pairs.taken).filter(|(_, taken)| !**taken).map(|(item, _)| item);
    let new = after.iter().zip(&pairs.sources).filter(|(_, source)| source.is_none()).map(|(item, _)| item);
    if !have_distinct_names(old.collect()) || !have_distinct_names(new.collect()) {
        pairs.join_by(before, after, Some);
    }
    pairs.join_by(before, after, identity);
    pairs.join_by(before, after, |item| item.get("containerPort").or(item.get("port")));

    let mut origins = in_longest_order(&pairs.sources);
    let mut next_old = 0;
    for (origin, new) in origins.iter_mut().zip(after) {
        if let Origin::Kept(old) = *origin {
            next_old = old + 1;
        } else if *origin == Origin::New
            && pairs.taken.get(next_old) == Some(&false)
            && before.get(next_old).is_some_and(|old| is_same_unnamed(old, new))
        {
            *origin = Origin::Kept(next_old);
            next_old += 1;
        }
    }
    origins
}

pub fn identity(item: &Value) -> Option<&Value> {
    IDENTITY_FIELDS.iter().find_map(|name| member(item, name))
}

/// Whether neither item has a name, or one is the other with more fields.
fn is_same_unnamed(old: &Value, new: &Value) -> bool {
    let is_part_of = |part: &Value, whole: &Value| {
        part.as_object().is_some_and(|map| !map.is_empty() && map.iter().all(|(key, it)| whole.get(key) == Some(it)))
    };
    (identity(old).is_none() && identity(new).is_none()) || is_part_of(old, new) || is_part_of(new, old)
}

fn have_distinct_names(items: Vec<&Value>) -> bool {
    let mut names = HashSet::with_capacity(items.len());
    items.into_iter().all(|item| identity(item).and_then(Value::as_str).is_some_and(|name| names.insert(name)))
}

struct Pairs {
    sources: Vec<Option<usize>>,
    taken: Vec<bool>,
}

impl Pairs {
    fn join(&mut self, old: usize, new: usize) {
        if let (Some(taken), Some(source)) = (self.taken.get_mut(old), self.sources.get_mut(new)) {
            (*taken, *source) = (true, Some(old));
        }
    }

    fn join_by<'a>(&mut self, before: &'a [Value], after: &'a [Value], key: fn(&'a Value) -> Option<&'a Value>) {
        let mut waiting: HashMap<&Value, VecDeque<usize>> = HashMap::new();
        for (old, item) in before.iter().enumerate().filter(|(old, _)| self.taken.get(*old) == Some(&false)) {
            if let Some(key) = key(item) {
                waiting.entry(key).or_default().push_back(old);
            }
        }
        for (new, item) in after.iter().enumerate() {
            if self.sources.get(new) == Some(&None)
                && let Some(old) = key(item).and_then(|key| waiting.get_mut(key)?.pop_front())
            {
                self.join(old, new);
            }
        }
    }
}

/// Keeps a longest increasing run of sources, so that as few items as possible count as moved. The search starts from
/// the end, so that of two swapped items the one now in front counts as moved.
fn in_longest_order(sources: &[Option<usize>]) -> Vec<Origin> {
    let mut origins: Vec<Origin> = sources.iter().map(|source| source.map_or(Origin::New, Origin::Moved)).collect();
    let mut heads: Vec<(usize, usize)> = Vec::new();
    let mut follower = HashMap::new();
    let mut longest = None;
    for (new, old) in sources.iter().enumerate().rev().filter_map(|(new, old)| Some((new, (*old)?))) {
        let length = heads.partition_point(|&(_, head)| head > old);
        follower.insert(new, length.checked_sub(1).and_then(|shorter| heads.get(shorter)).copied());
        match heads.get_mut(length) {
            Some(head) => *head = (new, old),
            None => {
                heads.push((new, old));
                longest = Some((new, old));
            }
        }
    }
    while let Some((new, old)) = longest {
        if let Some(origin) = origins.get_mut(new) {
            *origin = Origin::Kept(old);
        }
        longest = follower.get(&new).copied().flatten();
    }
    origins
}
