//! Follows `pkg/engine/mutate/patch/strategicPreprocessing.go` of Kyverno 1.19.0.
//!
//! Once the anchors are tested, Kyverno removes them from the patch, along with whatever is then left empty.

use std::collections::HashSet;

use serde_json::{Map, Value};

use super::Anchor;

#[derive(Default)]
pub struct Cleaner {
    pub panics: bool,
    pub misplaces: bool,
}

impl Cleaner {
    /// Cleans a value, and returns whether nothing is left. A scalar counts as spent if it is the value of a test.
    pub fn is_spent(&mut self, value: &mut Value, is_tested: bool) -> bool {
        match value {
            Value::Object(map) => {
                // What remains of a test's map or list is merged, like any other part of the patch.
                map.retain(|key, value| !self.is_spent(value, Anchor::of(key).is_test()));
                strip_anchors(map, Anchor::is_test);
                map.is_empty()
            }
            Value::Array(items) if items.is_empty() => false,
            Value::Array(items) => {
                self.clean_list(items);
                items.is_empty()
            }
            _ => is_tested,
        }
    }

    /// Kyverno removes items by their original indices, although each removal shifts the later items.
    fn clean_list(&mut self, items: &mut Vec<Value>) {
        let mut is_spent = |item: &mut Value| has_anchor(item, Anchor::acts_in_patch) || self.is_spent(item, false);
        let spent: Vec<usize> =
            items.iter_mut().enumerate().filter_map(|(at, item)| is_spent(item).then_some(at)).collect();
        let overruns = spent.last().is_some_and(|last| last + spent.len() > items.len());
        self.panics |= overruns;
        self.misplaces |= !overruns && spent.len() > 1;
        // Where Kyverno would panic, the right items are removed, so that the result shows what was intended.
        let hit = |(removed, index)| if overruns { index } else { index + removed };
        let (mut removed, mut indices) = (spent.into_iter().enumerate().map(hit).peekable(), 0..);
        items.retain(|_| indices.next().is_some_and(|index| removed.next_if_eq(&index).is_none()));
    }
}

/// Whether a value holds a wanted anchor. Kyverno also takes a string value in parentheses for an anchor, whichever
/// kind it is looking for.
pub fn has_anchor(value: &Value, is_wanted: fn(Anchor) -> bool) -> bool {
    match value {
        Value::Object(map) => map.iter().any(|(key, item)| is_wanted(Anchor::of(key)) || has_anchor(item, is_wanted)),
        Value::Array(items) => items.iter().any(|item| has_anchor(item, is_wanted)),
        Value::String(text) => Anchor::of(text).is_test(),
        _ => false,
    }
}

/// Renames the wanted anchored keys to their plain form, and keeps their positions. A renamed key replaces a plain key
/// of the same name.
pub fn strip_anchors(map: &mut Map<String, Value>, is_wanted: fn(Anchor) -> bool) {
    let plain = |key: &str| Some(Anchor::parse(key)).filter(|it| is_wanted(it.0)).map(|it| it.1.to_owned());
    let names: HashSet<String> = map.keys().filter_map(|key| plain(key)).collect();
    if names.is_empty() {
        return;
    }
    for (key, value) in std::mem::take(map) {
        if let Some(key) = plain(&key).or_else(|| (!names.contains(&key)).then_some(key)) {
            map.insert(key, value);
        }
    }
}
