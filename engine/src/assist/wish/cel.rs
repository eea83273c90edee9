//! Writes a change as a CEL expression that gives JSON patches.

use mutalab_model::json;
use serde_json::{Value, json};

use super::changes::{Action, Change, Identity, Step};
use crate::assist::is_bare_name;

pub fn expression(change: &Change) -> Option<String> {
    patches(change, 0, "object", "", 0)
}

/// The patches for the change's path from the step `start` on. `owner` is the expression for the value that the path
/// has reached, `pointer` is its place as the inside of a CEL string, and `depth` counts the loops around it.
fn patches(change: &Change, start: usize, owner: &str, pointer: &str, depth: usize) -> Option<String> {
    let (mut value, mut pointer) = (owner.to_owned(), pointer.to_owned());
    let (mut obstacles, mut parents) = (Vec::new(), Vec::new());
    let is_removal = matches!(change.action, Action::Remove(_));
    for (step, reached) in change.path.iter().zip(1..).skip(start) {
        match step {
            Step::Key(key) => {
                value += &access(key);
                pointer += json!(json::child_pointer("", key)).to_string().strip_prefix('"')?.strip_suffix('"')?;
            }
            Step::Item(identity) => {
                let number = if depth == 0 { String::new() } else { (depth + 1).to_string() };
                let (index, item) = (format!("i{number}"), format!("item{number}"));
                let inner =
                    patches(change, reached, &item, &format!("{pointer}/\" + string({index}) + \""), depth + 1)?;
                let (test, inner) = (test(&item, identity), inner.replace('\n', "\n  "));
                let list = format!("{value}.orValue([])");
                // The first match is taken, since `flatten` needs Kubernetes 1.35.
                return Some(format!(
                    "!{list}.exists({item}, {test}) ? [] :\n{list}.transformList({index}, {item}, {test},\n  {inner}\n)[0]"
                ));
            }
        }
        let is_last = reached == change.path.len();
        let empty = match change.action {
            _ if reached == change.needed || is_removal && is_last => {
                obstacles.push(format!("!{value}.hasValue()"));
                continue;
            }
            _ if reached < change.needed || is_removal => continue,
            Action::Add { .. } if is_last => json!([]),
            _ if is_last => continue,
            _ => json!({}),
        };
        parents.push(format!("({value}.hasValue() ? [] : [{}]) +\n", patch("add", &pointer, Some(&empty))));
    }
    let own = match &change.action {
        Action::Set(new) => patch(if start == change.path.len() { "replace" } else { "add" }, &pointer, Some(new)),
        Action::Remove(_) => patch("remove", &pointer, None),
        Action::Add { items, identity, at_front, .. } => {
            obstacles.push(format!("{value}.orValue([]).exists(it, {})", test("it", identity.as_ref()?)));
            let place = |index: usize| if *at_front { format!("{pointer}/{index}") } else { format!("{pointer}/-") };
            Vec::from_iter(items.iter().enumerate().map(|(index, it)| patch("add", &place(index), Some(it))))
                .join(",\n ")
        }
    };
    let guard = if obstacles.is_empty() { String::new() } else { format!("{} ? [] :\n", obstacles.join(" ||\n")) };
    Some(format!("{guard}{}[{own}]", parents.concat()))
}

fn patch(operation: &str, pointer: &str, value: Option<&Value>) -> String {
    let path = format!("\"{pointer}\"");
    let value = value.map(|value| format!(", value: {}", literal(value))).unwrap_or_default();
    format!("JSONPatch{{op: \"{operation}\", path: {}{value}}}", path.strip_suffix(" + \"\"").unwrap_or(&path))
}

fn access(key: &str) -> String {
    if is_bare_name(key) { format!(".?{key}") } else { format!("[?{}]", json!(key)) }
}

fn test(item: &str, identity: &Identity) -> String {
    let comparison = |(pointer, value): &(String, Value)| {
        let step = |key: String| if key.parse::<usize>().is_ok() { format!("[?{key}]") } else { access(&key) };
        match json::pointer_keys(pointer).map(step).collect::<String>() {
            path if path.is_empty() => format!("{item} == {value}"),
            path if value.is_null() => format!("!{item}{path}.hasValue()"),
            path => format!("{item}{path} == optional.of({value})"),
        }
    };
    Vec::from_iter(identity.iter().map(comparison)).join(" &&\n    ")
}

/// The parts of a CEL literal must have one type, so all but plain strings go through `dyn`.
fn literal(value: &Value) -> String {
    let part = |part: &Value, is_plain| if is_plain { literal(part) } else { format!("dyn({})", literal(part)) };
    match value {
        Value::Array(items) => {
            let is_plain = items.iter().all(Value::is_string);
            format!("[{}]", Vec::from_iter(items.iter().map(|item| part(item, is_plain))).join(", "))
        }
        Value::Object(map) => {
            let is_plain = map.values().all(Value::is_string);
            let entries = map.iter().map(|(key, item)| format!("{}: {}", json!(key), part(item, is_plain)));
            format!("{{{}}}", Vec::from_iter(entries).join(", "))
        }
        _ => value.to_string(),
    }
}
