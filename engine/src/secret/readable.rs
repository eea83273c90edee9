//! Finds the Secrets of a document that has been parsed. An alias has the position of its anchor's value, so that value
//! is emptied.

use std::ops::Range;

use mutalab_hcl as hcl;
use mutalab_model::{
    json::Lookup,
    report::{Diagnostics, Input},
};
use mutalab_yaml::{self as yaml, Document, Node, Style};
use serde_json::Value;

use super::{Cut, EMPTY, Search, is_secret_url, unreadable};

const DATA: [&str; 2] = ["data", "stringData"];
const ENVELOPE: [&str; 5] = ["apiVersion", "kind", "metadata", "type", "immutable"];

pub fn cuts(search: &mut Search, document: &Document) -> Vec<Cut> {
    let mut walk = Walk { search, document, cuts: Vec::new() };
    walk.any(document.root());
    walk.cuts
}

/// The names of the context entries that fetch a Secret. In policies that cannot be read, any name may be one.
pub fn fetched(policies: &str) -> Vec<String> {
    fn collect(node: Node<'_>, names: &mut Vec<String>) {
        if is_secret_url(node.value.str_at(&["apiCall", "urlPath"])) && !node.str("name").is_empty() {
            names.push(node.str("name").to_owned());
        }
        node.children().for_each(|child| collect(child, names));
    }
    let mut names = Vec::new();
    if is_secret_url(policies) && policies.contains("/api/") {
        let read = |diagnostics: &mut Diagnostics| yaml::load_as(yaml::Reader::Mutalab, policies, diagnostics);
        match Diagnostics::new(Input::Policies).accept(read).filter(|_| !hcl::is_terraform(policies)) {
            Some(documents) => documents.iter().for_each(|document| collect(document.root(), &mut names)),
            None => names.push(String::new()),
        }
    }
    names
}

struct Walk<'a> {
    search: &'a mut Search,
    document: &'a Document,
    cuts: Vec<Cut>,
}

impl Walk<'_> {
    fn any(&mut self, node: Node<'_>) {
        let kind = node.str("kind").trim_matches(|c: char| !c.is_alphanumeric());
        if kind == "SecretList" || (kind == "Secret" && node.value.get("metadata").is_some()) {
            return self.secret(node);
        }
        // Of the core kinds only these two have `data`, so any other name may be `Secret` half typed.
        let is_mistyped = node.str("apiVersion") == "v1" && node.value.get("metadata").is_some() && kind != "ConfigMap";
        let is_review = node.value.str_at(&["kind", "kind"]) == "Secret"
            || node.value.str_at(&["resource", "resource"]) == "secrets";
        let is_answer = is_secret_url(node.str("url"));
        for (key, child) in node.entries() {
            match key {
                "data" | "stringData" if kind == "Secret" || is_mistyped => self.empty(child),
                "object" | "oldObject" if is_review => self.secret(child),
                "body" if is_answer && child.str("kind") != "Status" => self.secret(child),
                "variables" if child.value.is_object() => self.pinned(child),
                // A CEL expression may look like a broken Secret document, so it is not searched.
                "expression" if child.value.is_string() => {}
                _ => self.any(child),
            }
        }
        node.items().for_each(|item| self.any(item));
        self.nested(node);
    }

    /// Empties a Secret or a list of Secrets. An unknown key is emptied too, since it may be misspelt or misplaced
    /// data.
    fn secret(&mut self, node: Node<'_>) {
        match node.value {
            Value::Array(_) => node.items().for_each(|item| self.secret(item)),
            Value::Object(_) => node.entries().for_each(|(key, child)| match key {
                "items" => self.secret(child),
                "metadata" => self.metadata(child),
                _ if ENVELOPE.contains(&key) => {}
                _ => self.empty(child),
            }),
            _ => self.empty(node),
        }
    }

    /// kubectl and other tools keep a copy of the whole object in an annotation.
    fn metadata(&mut self, node: Node<'_>) {
        DATA.iter().filter_map(|key| node.get(key)).for_each(|misplaced| self.empty(misplaced));
        let deeper = node.children().flat_map(|part| DATA.iter().filter_map(move |key| part.get(key)));
        deeper.filter(|misplaced| misplaced.value.is_object()).for_each(|misplaced| self.empty(misplaced));
        let annotations = node.get("annotations").into_iter().flat_map(Node::children);
        let is_copy = |annotation: &Node<'_>| annotation.as_str().and_then(unreadable::data_key).is_some();
        annotations.filter(is_copy).for_each(|copy| self.empty(copy));
    }

    fn pinned(&mut self, variables: Node<'_>) {
        for (name, value) in variables.entries() {
            let below = self.search.variables.iter().find_map(|secret| {
                name.strip_prefix(secret)
                    .filter(|below| secret.is_empty() || below.is_empty() || below.starts_with(['.', '[']))
            });
            match below {
                Some(below) if below.starts_with(".metadata") => self.any(value),
                Some(_) if value.get("metadata").is_some() => self.secret(value),
                Some(_) => self.empty(value),
                None => self.any(value),
            }
        }
    }

    fn nested(&mut self, node: Node<'_>) {
        let cuts = node.as_str().map(|text| self.search.nested_cuts(text)).unwrap_or_default();
        let Some(text) = node.text().filter(|_| !cuts.is_empty()) else { return };
        if node.style() == Style::Plain {
            return self.empty(node);
        }
        for (bytes, instead) in cuts {
            let instead = if node.style() == Style::DoubleQuoted {
                instead.replace('\\', "\\\\").replace('"', "\\\"")
            } else {
                instead
            };
            self.cuts.push((self.document.source.range(text.span_of(bytes)), instead));
        }
    }

    /// Braces make a key of a value: of all of it in `{key:value}`, and of its end in `{key: one,two}`.
    fn value_in_key(&self, key: Range<usize>) -> Option<Cut> {
        let source = &self.document.source;
        match source.slice(key.clone()).find(':') {
            Some(colon) if colon + 1 < key.len() => Some((key.start + colon..key.end, format!(": {EMPTY}"))),
            Some(_) => None,
            None => {
                let rest = source.slice(key.end..self.document.layout.bytes.end);
                (!rest.trim_start().starts_with(':')).then(|| (key, format!("{EMPTY}: {EMPTY}")))
            }
        }
    }

    fn empty(&mut self, node: Node<'_>) {
        match node.value {
            Value::Null => self.cuts.extend(node.key_bytes().and_then(|key| self.value_in_key(key))),
            Value::String(text) if text.trim().is_empty() => {}
            Value::Array(_) | Value::Object(_) => node.children().for_each(|child| self.empty(child)),
            _ => self.cuts.push((node.bytes(), if node.style() == Style::Block { "" } else { EMPTY }.to_owned())),
        }
    }
}
