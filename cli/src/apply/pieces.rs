//! Cuts files into pieces that can be read alone, so that a large dump is never parsed whole.

use std::{borrow::Cow, ops::Range, sync::Arc};

use mutalab_engine::{
    report::{Diagnostics, Input},
    span::Span,
};
use mutalab_hcl as hcl;
use mutalab_kube::Manifest;
use mutalab_yaml as yaml;
use serde::Deserialize;
use serde_json::{json, value::RawValue};

use crate::{
    files::{self, File},
    sourced::{self, FilePlace},
};

/// One document, or one item of a List.
pub struct Piece {
    pub file: Arc<File>,
    pub line: u32,
    pub bytes: Range<usize>,
    /// The line before an item and the text after it, which together make it a List of one.
    frame: Option<Arc<Frame>>,
}

type Frame = (&'static str, String);

impl Piece {
    pub fn text(&self) -> Cow<'_, str> {
        let own = self.file.text.get(self.bytes.clone()).unwrap_or_default();
        let line_end = if own.ends_with('\n') { "" } else { "\n" };
        self.frame.as_deref().map_or(own.into(), |(before, after)| format!("{before}\n{own}{line_end}{after}").into())
    }

    /// Where a span of `text` stands in the file.
    pub fn locate<'a>(&'a self, text: &'a str, span: Span) -> FilePlace<'a> {
        FilePlace { span: self.moved(span), ..FilePlace::new(&self.file.name, text, span) }
    }

    /// Moves a span of the piece's text into its file.
    pub fn moved(&self, span: Span) -> Span {
        sourced::moved(span, 1 + u32::from(self.frame.is_some()), self.line)
    }
}

pub fn of(file: &Arc<File>) -> Vec<Piece> {
    let whole = std::iter::once(0..file.text.len());
    let documents = if hcl::is_terraform(&file.text) { whole.collect() } else { yaml::split_documents(&file.text) };
    let (mut pieces, mut line_of) = (Vec::new(), files::line_counter(&file.text));
    for document in documents {
        let text = file.text.get(document.clone()).unwrap_or_default();
        let (items, frame) = match json_items(text).or_else(|| yaml_items(text)) {
            Some((items, frame)) => (items, Some(Arc::new(frame))),
            None => (std::iter::once(0..text.len()).collect(), None),
        };
        for item in items {
            let bytes = document.start + item.start..document.start + item.end;
            pieces.push(Piece { file: Arc::clone(file), line: line_of(bytes.start), bytes, frame: frame.clone() });
        }
    }
    pieces
}

fn json_items(text: &str) -> Option<(Vec<Range<usize>>, Frame)> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct List<'a> {
        api_version: String,
        kind: String,
        #[serde(borrow)]
        items: Vec<&'a RawValue>,
    }
    let list = serde_json::from_str::<List<'_>>(text).ok().filter(|list| list.kind.ends_with("List"))?;
    let bytes = |item: &&RawValue| {
        let start = item.get().as_ptr().addr() - text.as_ptr().addr();
        start..start + item.get().len()
    };
    let after = format!(r#"], "apiVersion": {}, "kind": {}}}"#, json!(list.api_version), json!(list.kind));
    Some((list.items.iter().map(bytes).collect(), (r#"{"items": ["#, after)))
}

/// Splits a List in the block style that kubectl prints. A List in another style, or with an anchor that its items may
/// share, stays whole.
fn yaml_items(text: &str) -> Option<(Vec<Range<usize>>, Frame)> {
    let mut lines = text.split_inclusive('\n').scan(0, |end, line| {
        *end += line.len();
        Some((*end - line.len(), line))
    });
    let (head_end, _) = lines.find(|(_, line)| line.trim_end() == "items:")?;
    let (mut starts, mut dash_indent, mut tail_start) = (Vec::new(), None, text.len());
    for (offset, line) in lines {
        let content = line.trim_start();
        if content.is_empty() || content.starts_with('#') {
            continue;
        }
        let indent = line.len() - content.len();
        let is_item = content.starts_with("- ") || content.trim_end() == "-";
        if is_item && indent == *dash_indent.get_or_insert(indent) {
            starts.push(offset);
        } else if indent <= dash_indent? {
            tail_start = offset;
            break;
        }
    }
    let (head, tail) = (text.get(..head_end)?, text.get(tail_start..)?);
    // Whatever is amiss around the items is reported when the List is read whole.
    let mut diagnostics = Diagnostics::new(Input::Resources);
    let list = yaml::load(&format!("{head}items: []\n{tail}"), &mut diagnostics).pop()?.value;
    let ends = starts.iter().skip(1).chain([&tail_start]);
    let items: Vec<Range<usize>> = starts.iter().zip(ends).map(|(start, end)| *start..*end).collect();
    let has_anchor =
        |part: &Range<usize>| text.get(part.clone()).is_some_and(|part| part.contains('&') && yaml::has_anchor(part));
    let is_bare = list.kind().ends_with("List") && list.get("items") == Some(&json!([]));
    if !is_bare || !diagnostics.list().is_empty() || has_anchor(&(0..head_end)) || items.iter().any(has_anchor) {
        return None;
    }
    Some((items, ("items:", yaml::to_yaml(&json!({"apiVersion": list.api_version(), "kind": list.kind()})))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_anchor_keeps_a_list_whole() {
        for (value, pieces) in [
            ("|\n    &nbsp;\n    - &a\n    cmd: &", 2),
            ("'a: &b' # c: &d", 2),
            ("a, &b", 2),
            ("[&a b]", 1),
            ("&a b", 1),
        ] {
            let text = format!("apiVersion: v1\nkind: List\nitems:\n- a: b\n- text: {value}\n");
            assert_eq!(of(&Arc::new(File { name: String::new(), text })).len(), pieces, "{value}");
        }
    }
}
