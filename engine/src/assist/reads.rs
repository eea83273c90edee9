//! Finds where a policy fetches outside data, and which of its fields the policy's text reads.

use mutalab_kube::{Kinds, Manifest};
use mutalab_model::json::Lookup;
use serde_json::Value;

use super::is_name_char;

pub const MOST_READS: usize = 200;
const MOST_ALIASES: usize = 16;
const LONGEST_PATH: usize = 16;
/// This path segment stands for any item of a list.
pub const ITEM: &str = "[]";
const CEL_CALLS: [&str; 3] = ["http.", "resource.Get", "resource.List"];

/// A context entry, a CEL call or a `paramKind`.
pub struct Source<'a> {
    /// The text that holds the URL, or the resource's plural.
    pub address: String,
    variable: String,
    /// The expression that takes the variable's value out of the answer.
    narrowing: &'a str,
    policy: &'a Value,
}

pub fn sources(policy: &Value) -> Vec<Source<'_>> {
    let mut found = Vec::new();
    for_each_map(policy, &mut |entry| {
        let mut add = |address, variable, narrowing| found.push(Source { address, variable, narrowing, policy });
        if let Some(call) = entry.get("apiCall") {
            add(call.to_string(), variable_of(entry), call.str_at(&["jmesPath"]));
        } else if let Some(map) = entry.get("configMap") {
            add(format!("configmaps/{}", map.str_at(&["name"])), variable_of(entry), "");
        } else if let Some(param) = entry.get("paramKind") {
            add(Kinds::default().describe(param.api_version(), param.kind()).plural, "params".to_owned(), "");
        }
        let expression = entry.str_at(&["expression"]);
        for (start, _) in CEL_CALLS.iter().flat_map(|call| expression.match_indices(call).take(MOST_ALIASES)) {
            let (call, rest) = split_after_call(expression.split_at(start).1);
            // A URL is often built in another part of the expression.
            add(if call.starts_with("http") { expression } else { call }.to_owned(), variable_of(entry), rest);
        }
    });
    found
}

impl Source<'_> {
    pub fn paths_read(&self, each: &mut dyn FnMut(&[&str])) {
        // A JMESPath function's first argument is read too.
        let start = self.narrowing.split(['.', '[', ',']).next().and_then(|head| head.rsplit_once('('));
        let argument = self.narrowing.split_at(start.map_or(0, |(function, _)| function.len() + 1)).1;
        let narrowing = format!(".{}", argument.trim().trim_start_matches('.'));
        let (root, rest) = path_at(narrowing.trim_end_matches('.'));
        each(&root);
        // After a function or a pipe, the variable's fields are no longer the answer's.
        if !keeps_fields(rest) || self.variable.is_empty() {
            return;
        }
        let policy = self.policy.to_string();
        for (variable, root) in self.aliases(root) {
            for (start, _) in policy.match_indices(&variable).take(MOST_READS) {
                let (before, after) = policy.split_at(start);
                let (path, rest) = path_at(after.strip_prefix(&variable).unwrap_or_default());
                // The same word may be part of a URL, or of a label's key.
                if !before.ends_with(|c| is_name_char(c) || "./-".contains(c)) && !rest.starts_with('/') {
                    each(&[root.as_slice(), &path].concat());
                }
            }
        }
    }

    /// The variable and those that are taken from it, each with its path in the answer.
    fn aliases<'a>(&'a self, root: Vec<&'a str>) -> Vec<(String, Vec<&'a str>)> {
        let mut known = vec![(self.variable.clone(), root)];
        for_each_map(self.policy, &mut |entry| {
            let places: [&[&str]; 4] = [&["variable", "jmesPath"], &["variable", "value"], &["expression"], &["list"]];
            let text = places.iter().find_map(|place| entry.at(place)?.as_str()).unwrap_or_default();
            let alias = known.iter().take(MOST_ALIASES).find_map(|(variable, root)| {
                let (path, rest) = path_at(text.trim_matches(['{', '}', ' ', '\n']).strip_prefix(variable)?);
                keeps_fields(rest).then(|| [root.as_slice(), &path].concat())
            });
            let Some(mut path) = alias.filter(|_| known.len() < MOST_ALIASES) else { return };
            path.extend(entry.get("list").map(|_| ITEM));
            known.extend(Some((variable_of(entry), path)).filter(|(variable, _)| !variable.is_empty()));
        });
        known
    }
}

/// How expressions refer to the entry's value, or "" if they cannot.
fn variable_of(entry: &Value) -> String {
    match entry.str_at(&["name"]) {
        _ if entry.get("list").is_some() => "element".to_owned(),
        name if entry.get("expression").is_some() && !name.is_empty() => format!("variables.{name}"),
        name => name.to_owned(),
    }
}

/// Whether the text after a path leaves its value as it is, or only gives it a default.
fn keeps_fields(rest: &str) -> bool {
    rest.is_empty() || rest.trim_start().starts_with("||") || rest.starts_with(".orValue(")
}

fn for_each_map<'a>(value: &'a Value, each: &mut dyn FnMut(&'a Value)) {
    match value {
        Value::Object(map) => {
            each(value);
            map.values().for_each(|item| for_each_map(item, each));
        }
        Value::Array(items) => items.iter().for_each(|item| for_each_map(item, each)),
        _ => {}
    }
}

fn split_after_call(text: &str) -> (&str, &str) {
    let mut depth = 0;
    let end = text.find(|c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        c == ')' && depth == 0
    });
    text.split_at(end.map_or(text.len(), |end| end + 1))
}

/// The fields and indices that `text` begins with, as in `.items[0].name`, and what follows them.
pub fn path_at(mut text: &str) -> (Vec<&str>, &str) {
    let mut path = Vec::new();
    while let Some((segment, rest)) = segment_at(text).filter(|_| path.len() < LONGEST_PATH) {
        path.push(segment);
        text = rest;
    }
    (path, text)
}

fn segment_at(text: &str) -> Option<(&str, &str)> {
    const QUOTES: [char; 3] = ['"', '\'', '\\'];
    let is_key = |key: &&str| !key.is_empty() && key.chars().all(|c| is_name_char(c) || "-./".contains(c));
    if let Some((index, rest)) = text.trim_start_matches('.').strip_prefix('[').and_then(|rest| rest.split_once(']')) {
        let index = index.trim_start_matches('?');
        let segment = if index.starts_with(QUOTES) { Some(index.trim_matches(QUOTES)).filter(is_key)? } else { ITEM };
        return Some((segment, rest));
    }
    let field = text.strip_prefix('.')?.trim_start_matches('?');
    if field.starts_with(QUOTES) {
        let (key, rest) = field.trim_start_matches(QUOTES).split_once('"')?;
        return Some((Some(key.trim_end_matches('\\')).filter(is_key)?, rest));
    }
    let (name, rest) = field.split_at(field.find(|c| !is_name_char(c)).unwrap_or(field.len()));
    (!name.is_empty() && !rest.starts_with('(')).then_some((name, rest))
}
