//! Follows `pkg/engine/variables/vars.go` of Kyverno 1.19.0.
//!
//! A `$(./../x)` reference points into the policy's own text, so Mutalab resolves it when the policy is compiled.

use std::ops::Range;

use mutalab_yaml::Text;
use serde_json::Value;

use crate::classic::anchors::{Anchor, Comparison};

/// A reference that leads to no string.
#[derive(Debug, thiserror::Error)]
#[error(
    "Kyverno reads `{reference}` as a reference to a string elsewhere in the rule, and finds none; write `\\{reference}` to keep the text"
)]
pub struct DanglingReference {
    reference: String,
}

/// Replaces the references in `text`, and unescapes each `\$(…)`. `path` leads from `root` to the string.
pub fn resolve(text: Text, root: &Value, path: &[String]) -> Result<Text, DanglingReference> {
    let written = text.as_str();
    let mut replacements: Vec<(Range<usize>, String)> = Vec::new();
    for (start, _) in written.match_indices("$(") {
        let free = replacements.last().map_or(0, |(range, _)| range.end);
        let rest = written.get(start..).unwrap_or_default();
        let word = rest.char_indices().skip(3).find(|(_, c)| *c == ' ').and_then(|(end, _)| rest.get(..end));
        let Some(close) = word.unwrap_or(rest).rfind(')').filter(|close| *close > 2 && start >= free) else { continue };
        if written.get(..start).is_some_and(|before| before.ends_with('\\')) {
            replacements.push((start - 1..start, String::new()));
        } else {
            let reference = rest.get(..=close).unwrap_or_default();
            replacements.push((start..start + close + 1, follow(reference, root, path)?));
        }
    }
    let replacements: Vec<_> = replacements.iter().map(|(range, new)| (range.clone(), new.as_str())).collect();
    Ok(if replacements.is_empty() { text } else { text.rewritten(&replacements) })
}

fn follow(reference: &str, root: &Value, from: &[String]) -> Result<String, DanglingReference> {
    let body = reference.trim_matches(['$', '(', ')']);
    let relative = Comparison::split(body).1;
    let sign = body.strip_suffix(relative).unwrap_or_default();
    let mut path: Vec<&str> =
        if relative.starts_with('/') { Vec::new() } else { from.iter().map(String::as_str).collect() };
    for segment in relative.split('/') {
        match segment {
            "" | "." => {}
            ".." => _ = path.pop(),
            name => path.push(name),
        }
    }
    match path.into_iter().try_fold(root, child) {
        Some(Value::String(text)) => Ok(format!("{sign}{text}")),
        Some(Value::Number(number)) if !sign.is_empty() => {
            Ok(format!("{sign}{:.6}", number.as_f64().unwrap_or_default()))
        }
        _ => Err(DanglingReference { reference: reference.to_owned() }),
    }
}

fn child<'a>(parent: &'a Value, segment: &str) -> Option<&'a Value> {
    match parent {
        Value::Array(items) => items.get(segment.parse::<usize>().ok()?),
        _ => parent.as_object()?.iter().find(|(key, _)| Anchor::parse(key).1 == segment).map(|(_, value)| value),
    }
}
