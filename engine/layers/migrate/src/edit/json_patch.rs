//! An edit as the operations of a JSON patch. Every condition reads the object as it was before the patch.

use super::{
    Edit, Entry, Item, Loop, Nulls,
    operations::{Op, at_index, below},
};
use crate::{
    cel::{Access, Expr},
    term::Term,
};

pub fn of(edit: &Edit, place: &Term, pointer: &Expr, nulls: Nulls<'_>) -> Vec<Op> {
    // An optional key of a null is absent, so only a list needs a test before it is read.
    let list = &nulls.unless_null(place, pointer);
    let made = |empty| {
        // The server stores no empty map of strings, so none is made for the sake of removing a key from it.
        let only_removes =
            matches!(edit, Edit::Merge(entries) if entries.iter().all(|it| matches!(it.edit, Edit::Remove)));
        let is_missing = if edit.creates() && !(only_removes && place.ty.has_free_keys()) {
            nulls.is_set(place, pointer).negated()
        } else {
            Expr::FALSE
        };
        Op::when(is_missing, vec![Op::write("add", pointer.clone(), empty)])
    };
    let end = below(pointer, &Expr::text("-"));
    match edit {
        Edit::Set(value) => vec![Op::write("add", pointer.clone(), value.clone().unwrapped(Access::Sure))],
        Edit::Overlay(map) => {
            let add = Op::write("add", below(pointer, &Expr::name("key")), Expr::name("value"));
            let each = Loop {
                list: map.clone(),
                index: "key".to_owned(),
                item: Term::text(Expr::name("value")),
                when: Expr::TRUE,
                is_descending: false,
                always_runs: false,
            };
            [made(Expr::map_of([])), vec![Op::Repeat(Box::new(each), vec![add], true)]].concat()
        }
        Edit::Remove => Op::when(place.is_present(), vec![Op::new("remove", pointer.clone(), None)]),
        Edit::Merge(entries) => {
            [made(Expr::map_of([])), entries.iter().flat_map(|it| entry(it, place, pointer, nulls)).collect()].concat()
        }
        Edit::Each(each) => {
            let (each, edit) = &**each;
            let body = of(edit, &each.item, &at_index(pointer, Expr::name(&each.index)), nulls);
            let removes = matches!(edit, Edit::Remove);
            vec![Op::Repeat(Box::new(Loop { is_descending: removes, ..each.clone() }), body, !removes)]
        }
        Edit::Upsert { items, go_first } => {
            let mut operations = made(Expr::List(Vec::new()));
            operations.extend(items.iter().flat_map(|item| existing(item, list, pointer, nulls)));
            if *go_first {
                operations.extend(to_front(items, list, pointer));
            } else {
                operations.extend(items.iter().flat_map(|item| added(item, list, end.clone())));
            }
            operations
        }
        Edit::Union(values) => {
            let add = |value: &Expr| {
                let is_new = value.clone().uniform().is_in(list.expr.clone().or_empty()).negated();
                Op::when(is_new, vec![Op::write("add", end.clone(), value.clone())])
            };
            [made(Expr::List(Vec::new())), values.iter().flat_map(add).collect()].concat()
        }
    }
}

fn entry(entry: &Entry, map: &Term, pointer: &Expr, nulls: Nulls<'_>) -> Vec<Op> {
    let (condition, place) = entry.enter(map);
    let operations = Op::when(condition, of(&entry.edit, &place, &below(pointer, &entry.key), nulls));
    match &entry.repeat {
        Some(each) => vec![Op::Repeat(Box::new(each.clone()), operations, each.has_own_key(&entry.key))],
        None => operations,
    }
}

fn existing(item: &Item, list: &Term, pointer: &Expr, nulls: Nulls<'_>) -> Vec<Op> {
    let Some(edit) = &item.existing else { return Vec::new() };
    let pointer = at_index(pointer, item.index_in(list));
    let operations = match edit {
        Edit::Set(value) => vec![Op::write("replace", pointer, value.clone())],
        _ => of(edit, &item.find_in(list).known(), &pointer, nulls),
    };
    Op::when(item.is_in(list), operations)
}

fn added(item: &Item, list: &Term, pointer: Expr) -> Vec<Op> {
    Op::when(item.is_in(list).negated(), Vec::from_iter(item.new.clone().map(|new| Op::write("add", pointer, new))))
}

/// Puts the items first, beginning with the last. By its turn, an item has been pushed along by each later one that was
/// new or stood behind it.
fn to_front(items: &[Item], list: &Term, pointer: &Expr) -> Vec<Op> {
    let (front, mut operations, mut later) = (at_index(pointer, Expr::int(0)), Vec::new(), Vec::new());
    for item in items.iter().rev() {
        let (index, other) = (item.index_in(list), Expr::name("later"));
        let pushes = Expr::any([other.clone().compared("<", Expr::int(0)), other.compared(">", index.clone())]);
        let now = match later.as_slice() {
            [] => index.clone(),
            _ => index.clone().compared("+", Expr::List(later.clone()).filter("later", pushes).size()),
        };
        let moved = Op::new("move", front.clone(), Some(("from", at_index(pointer, now))));
        operations.extend(Op::when(item.is_in(list), vec![moved]));
        operations.extend(added(item, list, front.clone()));
        later.push(index);
    }
    operations
}
