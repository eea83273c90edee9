//! Narrows a finding from a whole strategic merge patch to the entry that wrote the value at fault.

use mutalab_model::{report::Finding, span::Span};
use mutalab_yaml::{Document, Node};

pub fn narrow(finding: &mut Finding, policies: &[Document]) -> Option<()> {
    let (span, path) = finding.span.zip(finding.path.as_deref())?;
    let patch = policies.iter().find_map(|document| patch_at(document.root(), span))?;
    // Autogen nests the patch in a workload's template.
    let within = path.rsplit_once("template.").map(|(_, within)| within);
    let (_, entry) = [Some(path), within].into_iter().flatten().filter_map(|path| deepest(patch, path)).min()?;
    finding.span = Some(entry);
    Some(())
}

fn patch_at(node: Node<'_>, key: Span) -> Option<Node<'_>> {
    let patch = node.get("patchStrategicMerge").filter(|patch| patch.key_span() == key);
    let children = node.items().chain(node.entries().map(|(_, child)| child));
    patch.or_else(|| children.filter(|child| child.entry_span().contains(key)).find_map(|child| patch_at(child, key)))
}

/// The entry that follows a path such as `spec.containers[0].image` furthest, with the length of what it leaves.
fn deepest(node: Node<'_>, path: &str) -> Option<(usize, Span)> {
    let after_index = path.strip_prefix('[').and_then(|rest| rest.split_once(']')).map(|(_, rest)| rest);
    let in_items = node.items().filter_map(|item| deepest(item, after_index?));
    let in_entries = node.entries().filter_map(|(key, child)| {
        let key = key.strip_prefix("+(").and_then(|rest| rest.strip_suffix(')')).unwrap_or(key);
        let rest = path.trim_start_matches('.').strip_prefix(key).or(path.strip_prefix(&format!("[\"{key}\"]")))?;
        (rest.is_empty() || rest.starts_with(['.', '[']))
            .then(|| deepest(child, rest).unwrap_or((rest.len(), child.key_span())))
    });
    in_items.chain(in_entries).min()
}
