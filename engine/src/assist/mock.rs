//! Gives an offered HTTP mock or ConfigMap the fields that the policy's text reads from it.

use mutalab_inputs::read_manifests;
use mutalab_kube::PLACEHOLDER;
use mutalab_model::{
    json::Lookup,
    report::{Diagnostics, Edit, Input, Report},
};
use mutalab_yaml::{load_value, to_yaml};
use serde_json::{Value, json};

use super::is_name_char;

/// Mocks past this many are offered with no fields.
const MOST_SHAPED: usize = 20;
const MOST_READS: usize = 200;
const LONGEST_PATH: usize = 16;
const URL_BYTES_COMPARED: usize = 500;
/// This path segment stands for any item of a list.
const ITEM: &str = "[]";

pub fn shape_mocks(policies: &str, report: &mut Report) {
    let metadata = report.results.first().and_then(|result| result.object.get("metadata").cloned()).unwrap_or_default();
    let additions = edits(report).filter_map(|edit| match edit {
        Edit::Append { input: Input::Cluster, text } => Some(text),
        _ => None,
    });
    additions.take(MOST_SHAPED).for_each(|text| _ = shape_data(policies, &metadata, text));
    let mocks = edits(report).filter_map(|edit| match edit {
        Edit::Merge { input: Input::Mocks, fields } => fields.pointer_mut("/http/0"),
        _ => None,
    });
    let mut documents = None;
    for mock in mocks.filter(|mock| mock.str_at(&["body"]) == PLACEHOLDER).take(MOST_SHAPED) {
        let documents =
            documents.get_or_insert_with(|| read_manifests(policies, &mut Diagnostics::new(Input::Policies)));
        let mut caller = (0, &Value::Null, &Value::Null);
        for policy in documents.iter().map(|document| &document.value) {
            for_each_caller(policy, &mut |entry| {
                let likeness = likeness(&entry.to_string(), mock.str_at(&["url"]));
                if likeness > caller.0 {
                    caller = (likeness, entry, policy);
                }
            });
        }
        if let Some(body) = mock.get_mut("body") {
            paths_read(caller.1, &caller.2.to_string(), &mut |path| plant(body, path));
        }
    }
}

fn edits(report: &mut Report) -> impl Iterator<Item = &mut Edit> {
    let findings = report
        .results
        .iter_mut()
        .flat_map(|result| result.findings.iter_mut().chain(result.pod.iter_mut().flat_map(|pod| &mut pod.findings)));
    findings.flat_map(|it| &mut it.fixes).flat_map(|fix| &mut fix.edits)
}

/// Gives an offered ConfigMap or Secret each key that the policies read from the `data` of something looked up.
fn shape_data(policies: &str, metadata: &Value, offered: &mut String) -> Option<()> {
    let mut object = load_value(offered).ok()?;
    let key_at = |(start, _)| {
        let (before, after) = policies.split_at(start);
        let owner = before.trim_end_matches(['.', '?']);
        let is_own = ["object", "oldObject", "target"].iter().any(|name| owner.ends_with(name));
        let rest = after.strip_prefix("data")?.strip_prefix(['.', '['])?.trim_start_matches(['?', '\\']);
        let is_quoted = rest.starts_with(['"', '\'']);
        let is_key_char = |c| is_name_char(c) || (is_quoted && "-.".contains(c));
        let rest = rest.trim_start_matches(['"', '\'']);
        let (key, next) = rest.split_at(rest.find(|c| !is_key_char(c)).unwrap_or(rest.len()));
        let expression = rest.strip_prefix("{{").or((after.starts_with("data[") && !is_quoted).then_some(rest));
        let key = expression.map_or(key, |expression| computed_key(expression, metadata).unwrap_or(PLACEHOLDER));
        let is_read = owner.len() < before.len() && !is_own && !key.is_empty() && !next.starts_with('(');
        is_read.then(|| (key.to_owned(), Value::from(PLACEHOLDER)))
    };
    let keys: Value = policies.match_indices("data").filter_map(key_at).take(MOST_READS).collect();
    let data = object.get_mut("data").filter(|_| keys != json!({}))?;
    *data = keys;
    *offered = to_yaml(&object);
    Some(())
}

/// The key that an expression gives, if it only reads the resource's name, its namespace, a label or an annotation.
fn computed_key<'a>(expression: &str, metadata: &'a Value) -> Option<&'a str> {
    let expression = expression.trim_start();
    let starts = ["request.object.metadata", "object.metadata", "request"];
    let (path, rest) = path_at(starts.iter().find_map(|start| expression.strip_prefix(start))?);
    metadata.at(&path).filter(|_| rest.trim_start().starts_with([']', '}']))?.as_str()
}

/// Visits the context entries that have an `apiCall`, and the CEL variables that call a service.
fn for_each_caller<'a>(value: &'a Value, each: &mut dyn FnMut(&'a Value)) {
    match value {
        Value::Object(map) if map.contains_key("apiCall") || value.str_at(&["expression"]).contains("http.") => {
            each(value)
        }
        Value::Object(map) => map.values().for_each(|item| for_each_caller(item, each)),
        Value::Array(items) => items.iter().for_each(|item| for_each_caller(item, each)),
        _ => {}
    }
}

/// Measures how much of the URL's beginning stands in the text. The rest of the URL may come from variables.
fn likeness(text: &str, url: &str) -> usize {
    let beginnings: Vec<&str> = (1..=url.len().min(URL_BYTES_COMPARED)).filter_map(|end| url.get(..end)).collect();
    beginnings.partition_point(|beginning| text.contains(beginning))
}

fn paths_read(entry: &Value, policy: &str, each: &mut dyn FnMut(&[&str])) {
    let name = entry.str_at(&["name"]);
    let (variable, narrowing) = match entry.get("apiCall") {
        Some(call) => (name.to_owned(), format!(".{}", call.str_at(&["jmesPath"]))),
        None => {
            let after_call = entry.str_at(&["expression"]).split_once(").").map_or("", |(_, rest)| rest);
            (format!("variables.{name}"), format!(".{after_call}"))
        }
    };
    let (root, rest) = path_at(narrowing.trim_end().trim_end_matches('.'));
    each(&root);
    // After a function or a pipe, the variable's fields are no longer the answer's.
    if !rest.is_empty() || name.is_empty() {
        return;
    }
    for (start, _) in policy.match_indices(&variable).take(MOST_READS) {
        let (before, after) = policy.split_at(start);
        let (path, rest) = path_at(after.strip_prefix(&variable).unwrap_or_default());
        // The same word may be part of a URL, or of a label's key.
        if !before.ends_with(|c| is_name_char(c) || "./-".contains(c)) && !rest.starts_with('/') {
            each(&[root.as_slice(), &path].concat());
        }
    }
}

/// The fields and indices that `text` begins with, as in `.items[0].name`, and what follows them.
fn path_at(mut text: &str) -> (Vec<&str>, &str) {
    let mut path = Vec::new();
    while path.len() < LONGEST_PATH {
        let field = text.strip_prefix(".?").or(text.strip_prefix('.'));
        let field = field.map(|rest| rest.split_at(rest.find(|c| !is_name_char(c)).unwrap_or(rest.len())));
        let index = text.trim_start_matches('.').strip_prefix('[').and_then(|rest| rest.split_once(']'));
        let (segment, rest) = match (field, index) {
            (_, Some((index, rest))) if !index.starts_with(['\'', '"', '\\']) => (ITEM, rest),
            (Some((name, rest)), _) if !name.is_empty() && !rest.starts_with('(') => (name, rest),
            _ => break,
        };
        path.push(segment);
        text = rest;
    }
    (path, text)
}

fn plant(value: &mut Value, path: &[&str]) {
    let Some((segment, rest)) = path.split_first() else { return };
    if value.is_string() || *value == json!({}) {
        *value = if *segment == ITEM { json!([PLACEHOLDER]) } else { json!({}) };
    }
    let child = match value {
        Value::Array(items) if *segment == ITEM => items.first_mut(),
        Value::Object(map) if *segment != ITEM => Some(map.entry(*segment).or_insert(PLACEHOLDER.into())),
        _ => None,
    };
    child.into_iter().for_each(|child| plant(child, rest));
}
