//! Carries a change over from one version of an object to another, as a three-way merge does.

use mutalab_model::json::{entry, entry_mut, same};
use serde_json::{Map, Value};

use super::{Origin, align};

/// Makes in `onto` the change that led from `from` to `to`. Parts that only `onto` has stay. Parts that `onto` lacks
/// are copied only where the change touches them: a map's entry is copied by itself, and a list's item is copied whole.
pub fn carry(onto: &mut Value, from: &Value, to: &Value) {
    match (&mut *onto, from, to) {
        (Value::Object(onto), Value::Object(from), Value::Object(to)) => carry_map(onto, from, to),
        _ if same(from, to) => {}
        (Value::Array(onto), Value::Array(from), Value::Array(to)) => {
            *onto = carry_list(std::mem::take(onto), from, to)
        }
        _ => onto.clone_from(to),
    }
}

fn carry_map(onto: &mut Map<String, Value>, from: &Map<String, Value>, to: &Map<String, Value>) {
    onto.retain(|key, _| entry(to, key).is_some() || entry(from, key).is_none());
    for (key, new) in to {
        match (entry_mut(onto, key).filter(|own| !own.is_null()), entry(from, key)) {
            (Some(own), Some(old)) => carry(own, old, new),
            (None, Some(old)) => onto.extend(changed_part(old, new).map(|part| (key.clone(), part))),
            (_, None) => _ = onto.insert(key.clone(), new.clone()),
        }
    }
}

/// The changed part of a value that `onto` lacks, or `None` if the change leaves nothing to show.
fn changed_part(old: &Value, new: &Value) -> Option<Value> {
    let empty = match (old, new) {
        _ if same(old, new) => return None,
        (Value::Object(_), Value::Object(_)) => Value::Object(Map::new()),
        (Value::Array(_), Value::Array(_)) => Value::Array(Vec::new()),
        _ => return Some(new.clone()),
    };
    let mut part = empty.clone();
    carry(&mut part, old, new);
    (part != empty).then_some(part)
}

fn carry_list(onto: Vec<Value>, from: &[Value], to: &[Value]) -> Vec<Value> {
    let twins = align(&onto, from);
    let mut own: Vec<Option<Value>> = onto.into_iter().map(Some).collect();
    let mut twins: Vec<Option<Value>> = twins.iter().map(|twin| own.get_mut(twin.index()?)?.take()).collect();
    let carried = sources(from, to).into_iter().zip(to).filter_map(|(source, new)| {
        match source.and_then(|index| Some((twins.get_mut(index)?.take(), from.get(index)?))) {
            Some((Some(mut twin), old)) => {
                carry(&mut twin, old, new);
                Some(twin)
            }
            Some((None, old)) if same(old, new) => None,
            _ => Some(new.clone()),
        }
    });
    carried.chain(own.into_iter().flatten()).collect()
}

/// For each item of `to`, its index in `from`. A new item in the position of a lost item counts as that item, renamed.
fn sources(from: &[Value], to: &[Value]) -> Vec<Option<usize>> {
    let origins = align(from, to);
    let mut is_lost = vec![true; from.len()];
    for index in origins.iter().filter_map(|origin| origin.index()) {
        is_lost.get_mut(index).into_iter().for_each(|lost| *lost = false);
    }
    let source =
        |(place, origin): (usize, &Origin)| origin.index().or((is_lost.get(place) == Some(&true)).then_some(place));
    origins.iter().enumerate().map(source).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn carried(mut onto: Value, from: Value, to: Value) -> Value {
        carry(&mut onto, &from, &to);
        onto
    }

    #[test]
    fn what_the_change_does_not_touch_is_not_carried() {
        let from = json!({"a": 1, "extra": {"x": 1, "y": 2}, "list": [{"key": "k"}]});
        let to = json!({"a": 2, "extra": {"x": 1, "y": 3}, "list": [{"key": "k"}, {"key": "new"}]});
        let expected = json!({"a": 2, "own": 0, "extra": {"y": 3}, "list": [{"key": "new"}]});
        assert_eq!(carried(json!({"a": 1, "own": 0}), from, to), expected);
    }

    #[test]
    fn removing_what_only_the_other_version_has_shows_nothing() {
        assert_eq!(carried(json!({}), json!({"list": [1, 2], "a": 1}), json!({"list": [1]})), json!({}));
    }

    #[test]
    fn an_item_keeps_its_own_fields_when_it_is_moved_or_renamed() {
        let onto = json!([{"name": "a"}, {"name": "b"}]);
        let item = |name| json!({"name": name, "filled": true});
        let from = json!([item("a"), item("b")]);
        assert_eq!(
            carried(onto.clone(), from.clone(), json!([item("b"), item("a")])),
            json!([{"name": "b"}, {"name": "a"}])
        );
        assert_eq!(carried(onto, from, json!([item("c"), item("b")])), json!([{"name": "c"}, {"name": "b"}]));
    }

    #[test]
    fn a_changed_item_of_the_other_version_comes_whole() {
        let (from, to) = (json!([{"key": "k", "seconds": 300}]), json!([{"key": "k", "seconds": 30}]));
        assert_eq!(carried(json!([]), from, to.clone()), to);
    }
}
