//! Follows `yamlencode` of Terraform 1.11.
//!
//! The output must match to the character, because Kyverno substitutes its variables in that text.

use mutalab_model::sort::SharedSort;
use serde_json::Value;

/// A quoted string is folded at the first space past this column.
const WIDTH: usize = 80;

pub fn yaml(value: &Value) -> String {
    let mut text = String::new();
    write(value, 0, &mut text);
    if !text.ends_with('\n') {
        text.push('\n');
    }
    text
}

/// Appends a value to the last line of `text`. The further lines of a map or list are indented by `indent`.
fn write(value: &Value, indent: usize, text: &mut String) {
    match value {
        Value::Array(items) if !items.is_empty() => {
            for (index, item) in items.iter().enumerate() {
                if index > 0 {
                    new_line(indent, text);
                }
                text.push_str("- ");
                write(item, indent + 2, text);
            }
        }
        Value::Object(map) if !map.is_empty() => {
            let mut entries = Vec::from_iter(map);
            entries.shared_sort_by_key(|(key, _)| *key);
            for (index, (key, item)) in entries.into_iter().enumerate() {
                if index > 0 {
                    new_line(indent, text);
                }
                text.push_str(&format!("{}:", Value::from(key.as_str())));
                let inner = if item.is_array() { indent } else { indent + 2 };
                match item {
                    Value::Array(items) if !items.is_empty() => new_line(inner, text),
                    Value::Object(map) if !map.is_empty() => new_line(inner, text),
                    _ => text.push(' '),
                }
                write(item, inner, text);
            }
        }
        Value::String(lines) if suits_block(lines) => block(lines, indent.max(2), text),
        Value::String(_) => folded(&value.to_string(), indent.max(2), text),
        _ => text.push_str(&value.to_string()),
    }
}

fn new_line(indent: usize, text: &mut String) {
    if !text.ends_with('\n') {
        text.push('\n');
    }
    text.push_str(&" ".repeat(indent));
}

fn suits_block(lines: &str) -> bool {
    let has_control = lines.contains(|c: char| c.is_control() && c != '\n');
    lines.contains('\n') && !has_control && !lines.contains(" \n") && !lines.ends_with(' ')
}

fn block(lines: &str, indent: usize, text: &mut String) {
    let depth = if lines.starts_with([' ', '\n']) { "2" } else { "" };
    let ending = match lines.strip_suffix('\n') {
        None => "-",
        Some(rest) if rest.is_empty() || rest.ends_with('\n') => "+",
        Some(_) => "",
    };
    text.push_str(&format!("|{depth}{ending}\n"));
    for line in lines.split_inclusive('\n') {
        text.push_str(&" ".repeat(if line == "\n" { 0 } else { indent }));
        text.push_str(line);
    }
}

fn folded(quoted: &str, indent: usize, text: &mut String) {
    let mut column = text.chars().rev().take_while(|c| *c != '\n').count();
    let chars: Vec<char> = quoted.chars().collect();
    for (index, c) in chars.iter().enumerate() {
        let is_inside = index > 1 && index + 2 < chars.len();
        if *c == ' ' && column > WIDTH && is_inside && chars.get(index - 1) != Some(&' ') {
            new_line(indent, text);
            let keeps_space = chars.get(index + 1) == Some(&' ');
            text.extend(keeps_space.then_some('\\'));
            column = indent + usize::from(keeps_space);
        } else {
            text.push(*c);
            column += 1;
        }
    }
}
