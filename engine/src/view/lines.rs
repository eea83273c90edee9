//! Two versions of an object as one listing of YAML lines.

use mutalab_model::{json::child_pointer, sort::SharedSort};
use mutalab_patch::{Origin, align};
use mutalab_yaml::to_yaml;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mark {
    Same,
    Added,
    Removed,
    /// The line is unchanged, but is part of a list item that has moved.
    Moved,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub mark: Mark,
    /// The line with its indentation, and without its mark.
    pub text: String,
    /// A JSON pointer into the earlier object for a removed line, and into the later object for any other.
    pub pointer: String,
    /// The id of the step that wrote the line.
    pub step: Option<usize>,
    /// The API server wrote the line, and no policy did.
    pub by_server: bool,
}

/// Lists both objects in full, and blames no step for any line.
pub fn diff(before: &Value, after: &Value) -> Vec<Line> {
    let mut lines = Vec::new();
    let root = |value| Some(Side { value, pointer: String::new() });
    write(Slot::Root, root(before), root(after), &mut lines);
    lines
}

#[derive(Clone)]
struct Side<'a> {
    value: &'a Value,
    pointer: String,
}

impl<'a> Side<'a> {
    fn field(&self, key: &str) -> Option<Self> {
        Some(Self { value: self.value.get(key)?, pointer: child_pointer(&self.pointer, key) })
    }

    fn item(&self, index: usize) -> Option<Self> {
        Some(Self { value: self.value.get(index)?, pointer: format!("{}/{index}", self.pointer) })
    }

    fn map(&self) -> Option<&'a Map<String, Value>> {
        self.value.as_object().filter(|map| !map.is_empty())
    }

    fn list(&self) -> Option<&'a [Value]> {
        self.value.as_array().map(Vec::as_slice).filter(|items| !items.is_empty())
    }

    fn has_members(&self) -> bool {
        self.map().is_some() || self.list().is_some()
    }
}

/// Where a value stands, and how far its first line is indented.
#[derive(Clone, Copy)]
enum Slot<'a> {
    Root,
    Field(&'a str, usize),
    Item(usize),
}

impl Slot<'_> {
    fn print(self, value: &Value) -> Vec<String> {
        let (yaml, indent) = match self {
            Self::Root => (to_yaml(value), 0),
            Self::Field(key, indent) => (to_yaml(&json!({key: value})), indent),
            Self::Item(indent) => (to_yaml(&json!([value])), indent),
        };
        yaml.lines().map(|line| format!("{:indent$}{line}", "")).collect()
    }
}

fn line(mark: Mark, text: String, side: &Side<'_>) -> Line {
    Line { mark, text, pointer: side.pointer.clone(), step: None, by_server: false }
}

fn write(slot: Slot<'_>, before: Option<Side<'_>>, after: Option<Side<'_>>, out: &mut Vec<Line>) {
    let form = |side: &Side<'_>| (side.value.is_object(), side.value.is_array());
    let (mark, side) = match (&before, &after) {
        (Some(old), Some(new)) if form(old) != form(new) => {
            write(slot, before, None, out);
            return write(slot, None, after, out);
        }
        (Some(_), Some(new)) => (Mark::Same, new),
        (None, Some(new)) => (Mark::Added, new),
        (Some(old), None) => (Mark::Removed, old),
        (None, None) => return,
    };
    let is_map = side.value.is_object();
    if !before.iter().chain(&after).any(Side::has_members) {
        return write_scalar(slot, before, after, out);
    }
    if !side.has_members() {
        // The map or list was emptied, and a bare key would read as null.
        out.extend(slot.print(side.value).into_iter().map(|text| line(mark, text, side)));
    } else if let Slot::Field(..) = slot {
        let heading = slot.print(&0.into()).join("\n");
        out.push(line(mark, heading.trim_end_matches('0').trim_end().to_owned(), side));
    }
    let indent = match slot {
        Slot::Root => 0,
        Slot::Field(_, indent) if !is_map => indent,
        Slot::Field(_, indent) | Slot::Item(indent) => indent + 2,
    };
    let first = out.len();
    if is_map {
        write_map(indent, before.as_ref(), after.as_ref(), out);
    } else {
        write_list(indent, before.as_ref(), after.as_ref(), out);
    }
    if let (Slot::Item(indent), Some(lines)) = (slot, out.get_mut(first..)) {
        add_dash(indent, lines);
    }
}

/// In a text of several lines, only the lines from its first change to its last are marked.
fn write_scalar(slot: Slot<'_>, before: Option<Side<'_>>, after: Option<Side<'_>>, out: &mut Vec<Line>) {
    let print = |side: &Option<Side<'_>>, mark| -> Vec<Line> {
        side.iter()
            .flat_map(|side| slot.print(side.value).into_iter().map(move |text| line(mark, text, side)))
            .collect()
    };
    if before.as_ref().map(|side| side.value) == after.as_ref().map(|side| side.value) {
        return out.extend(print(&after, Mark::Same));
    }
    let (old, mut new) = (print(&before, Mark::Removed), print(&after, Mark::Added));
    let same = |(a, b): &(&Line, &Line)| a.text == b.text;
    let head = old.iter().zip(&new).take_while(same).count();
    let tail = old.iter().skip(head).rev().zip(new.iter().skip(head).rev()).take_while(same).count();
    new.iter_mut().take(head).for_each(|line| line.mark = Mark::Same);
    new.iter_mut().rev().take(tail).for_each(|line| line.mark = Mark::Same);
    let removed = old.len() - head - tail;
    new.splice(head..head, old.into_iter().skip(head).take(removed));
    out.extend(new);
}

/// Keys keep their earlier order, so that a removed key stands where it stood. New keys come last.
fn write_map(indent: usize, before: Option<&Side<'_>>, after: Option<&Side<'_>>, out: &mut Vec<Line>) {
    let (old, new) = (before.and_then(Side::map), after.and_then(Side::map));
    let added = new.into_iter().flat_map(Map::keys).filter(|key| old.is_none_or(|old| !old.contains_key(*key)));
    for key in old.into_iter().flat_map(Map::keys).chain(added) {
        write(
            Slot::Field(key, indent),
            before.and_then(|side| side.field(key)),
            after.and_then(|side| side.field(key)),
            out,
        );
    }
}

fn write_list(indent: usize, before: Option<&Side<'_>>, after: Option<&Side<'_>>, out: &mut Vec<Line>) {
    let old = before.and_then(Side::list).unwrap_or_default();
    let origins = align(old, after.and_then(Side::list).unwrap_or_default());
    let mut survivors: Vec<usize> = origins.iter().filter_map(|origin| origin.index()).collect();
    survivors.shared_sort();
    let mut removed = (0..old.len()).filter(|index| survivors.binary_search(index).is_err()).peekable();
    let old_item = |index: usize| before.and_then(|side| side.item(index));

    for (index, origin) in origins.iter().enumerate() {
        while let Some(gone) = removed.next_if(|gone| matches!(origin, Origin::Kept(kept) if gone < kept)) {
            write(Slot::Item(indent), old_item(gone), None, out);
        }
        let first = out.len();
        write(Slot::Item(indent), origin.index().and_then(old_item), after.and_then(|side| side.item(index)), out);
        if matches!(origin, Origin::Moved(_)) {
            out.iter_mut().skip(first).filter(|line| line.mark == Mark::Same).for_each(|line| line.mark = Mark::Moved);
        }
    }
    removed.for_each(|gone| write(Slot::Item(indent), old_item(gone), None, out));
}

/// The dash goes on an item's first line, and on the line that replaces that one.
fn add_dash(indent: usize, lines: &mut [Line]) {
    let replacement = lines.iter().position(|line| line.mark != Mark::Removed);
    for (index, line) in lines.iter_mut().enumerate() {
        if index == 0 || (Some(index) == replacement && line.mark == Mark::Added) {
            line.text = format!("{:indent$}- {}", "", line.text.get(indent + 2..).unwrap_or_default());
        }
    }
}
