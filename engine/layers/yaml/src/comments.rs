//! Finding a text's comments, and carrying them over when its values are written anew.

use std::{
    collections::{BTreeMap, HashMap},
    ops::Range,
};

use mutalab_model::{
    report::{Diagnostics, Input},
    sort::SharedSort,
};
use serde_json::Value;

use super::{Layout, Node, Reader, Source, Style, load_as, to_yaml};

#[derive(Clone, Debug)]
pub struct Comment {
    /// The offset of the comment in the source.
    pub at: usize,
    /// One line, from its `#` on.
    pub text: String,
}

/// Finds the comments in `bytes`, where each `#` outside a scalar begins one. `values` must be all the values there.
pub fn comments<'a>(source: &str, bytes: Range<usize>, values: impl IntoIterator<Item = &'a Layout>) -> Vec<Comment> {
    let mut scalars = Vec::new();
    values.into_iter().for_each(|layout| collect_scalars(layout, &mut scalars));
    scalars.retain(|scalar| bytes.contains(&scalar.start));
    scalars.shared_sort_by_key(|scalar| scalar.start);
    let (mut found, mut at) = (Vec::new(), bytes.start);
    for scalar in scalars.into_iter().chain(std::iter::once(bytes.end..bytes.end)) {
        for line in source.get(at..scalar.start).unwrap_or_default().split_inclusive('\n') {
            let comment = |(before, text): (&str, &str)| Comment { at: at + before.len(), text: format!("#{text}") };
            found.extend(line.trim_end().split_once('#').map(comment));
            at += line.len();
        }
        at = at.max(scalar.end);
    }
    found
}

fn collect_scalars(layout: &Layout, into: &mut Vec<Range<usize>>) {
    into.extend(layout.key.as_ref().map(|(_, bytes)| bytes.clone()));
    into.extend((layout.children.is_empty() && layout.style != Style::Flow).then(|| layout.bytes.clone()));
    layout.children.iter().for_each(|child| collect_scalars(child, into));
}

/// Writes each value as a document, given the node that it was made from. A comment stays beside its key,
/// or goes above the next key if its own is gone.
pub fn to_yaml_with_comments(documents: &[(&Value, Node<'_>)], comments: &[Comment]) -> String {
    let text = documents.iter().map(|(value, _)| to_yaml(value)).collect::<Vec<_>>().join("---\n");
    if comments.is_empty() {
        return text;
    }
    let mut places = BTreeMap::new();
    let written = load_as(Reader::Mutalab, &text, &mut Diagnostics::new(Input::Resources));
    for ((_, old), new) in documents.iter().zip(&written) {
        pair_up(*old, new.root(), &mut places);
    }
    let source = documents.first().map(|(_, node)| node.source());
    let line_of = |at: usize| source.map(|source: &Source| source.span(at..at).line);
    let (mut above, mut beside) = (HashMap::<_, Vec<&str>>::new(), HashMap::<_, Vec<&str>>::new());
    for Comment { at, text } in comments {
        let on_its_line = places.range(..at).rev().take_while(|(old, _)| line_of(**old) == line_of(*at)).last();
        match on_its_line {
            Some((_, line)) => beside.entry(*line).or_default().push(text),
            None => above.entry(places.range(at..).next().map(|(_, line)| *line)).or_default().push(text),
        }
    }
    let mut commented = String::new();
    for (line, number) in text.split_terminator('\n').zip(1..) {
        let indent = line.len() - line.trim_start_matches(' ').len();
        commented.extend(above.remove(&Some(number)).into_iter().flatten().map(|it| format!("{:indent$}{it}\n", "")));
        commented += line;
        commented.extend(beside.remove(&number).into_iter().flatten().flat_map(|it| [" ", it]).chain(["\n"]));
    }
    commented.extend(above.remove(&None).into_iter().flatten().flat_map(|it| [it, "\n"]));
    commented
}

/// Maps the offset of each key or item in the old text to its line in the new one.
fn pair_up(old: Node<'_>, new: Node<'_>, places: &mut BTreeMap<usize, u32>) {
    let old_entries: HashMap<&str, Node<'_>> = old.entries().collect();
    let entries = new.entries().filter_map(|(key, new)| Some((*old_entries.get(key)?, new)));
    for (old, new) in entries.chain(old.items().zip(new.items())) {
        // An item that is a block scalar begins below its dash, where a `#` would be text.
        if new.key_bytes().is_some() || new.style() != Style::Block {
            places.entry(old.key_bytes().unwrap_or(old.bytes()).start).or_insert(new.key_span().line);
        }
        pair_up(old, new, places);
    }
}
