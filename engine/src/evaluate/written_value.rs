//! Narrows a finding from a whole patch or mutation to the entry that wrote the value at fault.

use std::{cmp::Reverse, ops::Range};

use mutalab_cel::syntax::{self, Literal, Syntax};
use mutalab_model::{
    json,
    report::{Diagnostics, Finding, FindingCode, Input},
    span::Span,
};
use mutalab_yaml::{Document, Node, Reader, Text, load_as};

/// This character stands for a part of a pointer that is computed, and so may be any key.
const COMPUTED: &str = "^";

pub fn narrow(finding: &mut Finding, policies: &[Document]) -> Option<()> {
    let (span, path) = finding.span.zip(finding.path.as_deref())?;
    let (writer, key) = policies.iter().find_map(|document| writer_at(document.root(), span))?;
    let mut search = Search { finding, text: None, best: None };
    // Autogen nests the patch in a workload's template.
    let within = path.rsplit_once("template.").map(|(_, within)| within);
    for path in [Some(path), within].into_iter().flatten() {
        match key {
            "patchStrategicMerge" => search.in_yaml(writer.get(key)?, path),
            "patchesJson6902" => search.in_operations(writer.get(key)?.text()?, path),
            "location" => _ = search.in_mutator(writer, path),
            _ => {
                search.text = writer.at(&[key, "expression"])?.text();
                search.in_cel(&syntax::Node::parse(search.text.as_ref()?.as_str())?, path);
            }
        }
    }
    finding.span = Some(search.best?.2);
    Some(())
}

/// The map that a step blames at `span`, with the key under which it writes.
fn writer_at(node: Node<'_>, span: Span) -> Option<(Node<'_>, &str)> {
    let own = node.entries().find(|(key, child)| match *key {
        "patchStrategicMerge" | "patchesJson6902" => child.key_span() == span,
        "location" => child.span() == span,
        "applyConfiguration" | "jsonPatch" => node.span() == span,
        _ => false,
    });
    let inner =
        || node.children().filter(|child| child.entry_span().contains(span)).find_map(|child| writer_at(child, span));
    own.map(|(key, _)| (node, key)).or_else(inner)
}

/// Looks for the entry that follows a path such as `spec.containers[0].image` furthest.
struct Search<'a> {
    finding: &'a Finding,
    /// The string that is being searched, if the patch is written inside one.
    text: Option<Text>,
    best: Option<(usize, Reverse<Option<usize>>, Span)>,
}

impl Search<'_> {
    /// Several items of a list may follow the path equally far. The one whose value the message quotes last is at fault.
    fn consider(&mut self, rest: &str, value: &str, span: Span) {
        let quoted = self.finding.message.rfind(&format!("`{}`", value.trim_matches(['"', '\''])));
        self.best = self.best.into_iter().chain([(rest.len(), Reverse(quoted), span)]).min();
    }

    fn consider_entry(&mut self, rest: &str, entry: Node<'_>) {
        let in_text = self.text.as_ref().zip(entry.key_bytes()).map(|(text, key)| text.span_of(key));
        self.consider(rest, entry.written(), in_text.unwrap_or_else(|| entry.key_span()));
    }

    fn in_yaml(&mut self, node: Node<'_>, path: &str) {
        node.items().for_each(|item| self.in_yaml(item, path));
        for (key, child) in node.entries() {
            let key = key.strip_prefix("+(").and_then(|rest| rest.strip_suffix(')')).unwrap_or(key);
            if let Some(rest) = after_key(after_index(path), key) {
                self.consider_entry(rest, child);
                self.in_yaml(child, rest);
            }
        }
    }

    /// Only a refused value is the fault of `value`. Any other finding is about the place that is written.
    fn blames_value(&self) -> bool {
        self.finding.code == FindingCode::Schema
    }

    fn in_mutator(&mut self, spec: Node<'_>, path: &str) -> Option<()> {
        let value = spec.at(&["parameters", "assign", "value"]).filter(|_| self.blames_value())?;
        let field = spec.str("location").rsplit('.').next()?.split('[').next()?;
        let (_, rest) = path.rsplit_once(&format!(".{field}"))?;
        self.consider_entry(rest, value);
        self.in_yaml(value, rest);
        Some(())
    }

    fn in_operations(&mut self, text: Text, path: &str) {
        let documents = load_as(Reader::GoYaml, &masked(text.as_str()), &mut Diagnostics::new(Input::Policies));
        self.text = Some(text);
        for operation in documents.iter().flat_map(|it| it.root().items()).filter(|it| it.str("op") != "test") {
            let Some(rest) = after_pointer(path, operation.str("path")) else { continue };
            let value = operation.get("value");
            let blamed = value.filter(|_| self.blames_value()).or(operation.get("path"));
            blamed.into_iter().for_each(|entry| self.consider_entry(rest, entry));
            value.into_iter().for_each(|value| self.in_yaml(value, rest));
        }
    }

    fn in_cel(&mut self, node: &syntax::Node, path: &str) {
        match &node.syntax {
            Syntax::Object { type_name, fields } if type_name == "JSONPatch" => {
                let field = |name: &str| fields.iter().find(|field| field.name == name);
                let is_test = field("op").is_some_and(|op| spelling(&op.item.value) == "test");
                let Some(pointer) = field("path").filter(|_| !is_test) else { return };
                let blamed = field("value").filter(|_| self.blames_value()).unwrap_or(pointer);
                self.in_field(
                    after_pointer(path, &spelling(&pointer.item.value)),
                    &blamed.name_range,
                    &blamed.item.value,
                );
            }
            Syntax::Object { fields, .. } => fields.iter().for_each(|field| {
                self.in_field(after_key(after_index(path), &field.name), &field.name_range, &field.item.value);
            }),
            Syntax::Map(entries) => entries.iter().for_each(|(key, item)| {
                self.in_field(after_key(after_index(path), &spelling(key)), &key.range, &item.value);
            }),
            other => other.for_each_child(&mut |child| self.in_cel(child, path)),
        }
    }

    fn in_field(&mut self, rest: Option<&str>, name: &Range<usize>, value: &syntax::Node) {
        let Some((rest, text)) = rest.zip(self.text.as_ref()) else { return };
        let written = text.as_str().get(value.range.clone()).unwrap_or_default().to_owned();
        self.consider(rest, &written, text.span_of(name.clone()));
        self.in_cel(value, rest);
    }
}

/// The string that an expression gives, as far as its text tells.
fn spelling(node: &syntax::Node) -> String {
    match &node.syntax {
        Syntax::Literal(Literal::String(text)) => text.clone(),
        Syntax::FunctionCall(call) if call.name == "_+_" => call.args.iter().map(spelling).collect(),
        _ => COMPUTED.to_owned(),
    }
}

/// A patch with its variables blanked out byte for byte, since it may not be YAML until they are substituted.
fn masked(patch: &str) -> String {
    let mask = |piece: &str| match piece.split_once("{{").filter(|_| piece.ends_with("}}")) {
        Some((before, _)) => before.to_owned() + &COMPUTED.repeat(piece.len() - before.len()),
        None => piece.to_owned(),
    };
    patch.split_inclusive("}}").map(mask).collect()
}

/// A merge finds an item by its key, so the index in a path says nothing of where the item is written.
fn after_index(path: &str) -> &str {
    let index = path.strip_prefix('[').filter(|rest| !rest.starts_with('"'));
    index.and_then(|rest| rest.split_once(']')).map_or(path, |(_, rest)| rest)
}

fn after_key<'a>(path: &'a str, key: &str) -> Option<&'a str> {
    let (first, rest) = match path.strip_prefix('[') {
        Some(inside) => inside.split_once(']')?,
        None => {
            let path = path.trim_start_matches('.');
            path.split_at(path.find(['.', '[']).unwrap_or(path.len()))
        }
    };
    (!path.is_empty() && (first.trim_matches('"') == key || key == "-" || key.contains(COMPUTED))).then_some(rest)
}

/// An operation that writes below the path has followed all of it.
fn after_pointer<'a>(path: &'a str, pointer: &str) -> Option<&'a str> {
    json::pointer_keys(pointer)
        .try_fold(path, |rest, key| if rest.is_empty() { Some(rest) } else { after_key(rest, &key) })
}
