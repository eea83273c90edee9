//! Keys that a map has twice. kubectl keeps the last, so the first would be lost without a word.

use std::ops::Range;

use mutalab_model::report::{DiagnosticCode, Diagnostics, Edit, Fix, Severity};

use super::{Document, Layout, Source, Style};

/// Reports a document that is several objects run together, and says whether it is one.
pub fn report_joined(document: &Document, diagnostics: &mut Diagnostics) -> bool {
    let Document { layout, source, .. } = document;
    if let Some(kind) = second(layout, "kind") {
        let message = "this is a second `kind`: two documents need a line of `---` between them";
        diagnostics.add(Severity::Error, DiagnosticCode::Syntax, source.span(kind), message);
        let input = diagnostics.input();
        let separator = |start| Edit::Replace { input, span: source.span(start..start), text: "---\n".to_owned() };
        if layout.style == Style::Block {
            let starts = later_documents(layout).map(|key| with_its_comments(source, key));
            diagnostics.offer(Fix::new("Separate them with `---`", starts.map(separator)));
        }
        return true;
    }
    let lists = layout.children.iter().filter(|child| child.key.as_ref().is_some_and(|(key, _)| &**key == "items"));
    let in_item = lists.flat_map(|list| &list.children).find_map(|item| second(item, "kind"));
    if let Some(kind) = in_item.clone() {
        let message = "this is a second `kind` in one item: each item of a List begins with `- `";
        diagnostics.add(Severity::Error, DiagnosticCode::Syntax, source.span(kind), message);
    }
    in_item.is_some()
}

/// The keys that are written in a map, and not merged into it from an anchor.
fn own_keys(map: &Layout) -> impl Iterator<Item = (&str, Range<usize>)> {
    let keys = map.children.iter().filter_map(|child| child.key.as_ref());
    keys.filter(|(_, bytes)| map.bytes.contains(&bytes.start)).map(|(key, bytes)| (&**key, bytes.clone()))
}

fn second(map: &Layout, wanted: &str) -> Option<Range<usize>> {
    own_keys(map).filter(|(key, _)| *key == wanted).nth(1).map(|(_, bytes)| bytes)
}

/// The offsets at which further objects begin, which is wherever `apiVersion` or `kind` comes a second time.
fn later_documents(map: &Layout) -> impl Iterator<Item = usize> {
    let mut seen = Vec::new();
    own_keys(map).filter(|(key, _)| matches!(*key, "apiVersion" | "kind")).filter_map(move |(key, bytes)| {
        let begins = seen.contains(&key);
        if begins {
            seen.clear();
        }
        seen.push(key);
        begins.then_some(bytes.start)
    })
}

/// The start of a key's line, or of the comments that stand directly above it.
fn with_its_comments(source: &Source, key: usize) -> usize {
    let line_start = source.slice(0..key).rfind('\n').map_or(0, |at| at + 1);
    let comments = source.slice(0..line_start).split_inclusive('\n').rev().take_while(|line| line.starts_with('#'));
    line_start - comments.map(str::len).sum::<usize>()
}
