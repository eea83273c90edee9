//! Finds the Secrets of a document that cannot be parsed. Its indentation and brackets cannot be trusted, so everything
//! after the key of the data is removed, up to a `metadata:` at the margin.

use std::ops::Range;

use super::{Cut, Search, is_secret_url};

const PADDING: [char; 7] = [' ', '\t', '\r', '\u{a0}', '"', '\'', '\\'];

pub fn cuts(search: &Search, text: &str, part: Range<usize>) -> Vec<Cut> {
    let document = text.get(part.clone()).unwrap_or_default();
    let has_variable = search.pins_variable(document);
    let is_core_object = document.lines().any(|line| line.trim_end() == "apiVersion: v1");
    let is_named = names_kind(document)
        || (is_core_object && !document.contains("ConfigMap"))
        || has_secret_block(document)
        || (search.may_be_mocks && is_secret_url(document));
    if !has_variable && (!is_named || data_key(document).is_none()) {
        return Vec::new();
    }
    let (mut cuts, mut offset, mut is_data) = (Vec::new(), part.start, false);
    for line in document.split_inclusive('\n') {
        is_data &= line.trim_end() != "metadata:";
        let variable = search.variables.iter().filter(|_| has_variable).filter_map(|name| line.find(name));
        let first = if is_data { Some(0) } else { variable.chain(data_key(line)).chain(anchor(line)).min() };
        if let Some(first) = first.filter(|_| !is_harmless(line)) {
            is_data = true;
            let is_whole = line.get(..first).is_some_and(|before| before.trim().is_empty());
            let bytes = if is_whole { 0..line.len() } else { first..line.trim_end().len() };
            cuts.push((offset + bytes.start..offset + bytes.end, String::new()));
        }
        offset += line.len();
    }
    cuts
}

/// An indented `#` may be a line of a file within the data.
fn is_harmless(line: &str) -> bool {
    line.starts_with('#') || matches!(line.trim(), "" | "apiVersion: v1" | "kind: Secret" | "type: Opaque")
}

/// Whether the text has `kind: Secret` in YAML, JSON or Terraform, even if the colon is missing.
pub fn names_kind(text: &str) -> bool {
    text.match_indices("Secret").any(|(at, word)| {
        let (before, after) = (text.get(..at).unwrap_or_default(), text.get(at + word.len()..).unwrap_or_default());
        let is_gap = |c: char| PADDING.contains(&c) || matches!(c, ':' | '\n');
        let before = before.trim_end_matches(is_gap);
        before.strip_suffix('=').unwrap_or(before).trim_end_matches(is_gap).ends_with("kind")
            && !after.strip_prefix("List").unwrap_or(after).starts_with(char::is_alphanumeric)
    })
}

/// Whether the text names a Terraform provider's resource type for a Secret.
pub fn has_secret_block(text: &str) -> bool {
    text.contains("\"kubernetes_secret") || text.contains("\"k8s_secret")
}

/// Where the first key of a Secret's data begins. A key that is alone on its line may have lost its colon.
pub fn data_key(text: &str) -> Option<usize> {
    let first = |key: &str| {
        text.match_indices(key).map(|(at, _)| at).find(|at| {
            let (before, after) = (text.get(..*at).unwrap_or_default(), text.get(at + key.len()..).unwrap_or_default());
            let after = after.trim_start_matches(PADDING);
            let is_word = before.ends_with("\\n") || !before.ends_with(|c: char| c.is_alphanumeric() || c == '.');
            let begins_line = || before.trim_end_matches(PADDING).chars().next_back().is_none_or(|c| c == '\n');
            is_word
                && (after.starts_with([':', '=', '{'])
                    || (after.chars().next().is_none_or(|c| c == '\n') && begins_line()))
        })
    };
    ["data", "stringData"].into_iter().filter_map(first).min()
}

/// Finds a YAML anchor. Its value is removed too, because the Secret's data may be an alias of it.
fn anchor(line: &str) -> Option<usize> {
    line.find(": &").or_else(|| line.find("- &")).map(|at| at + 2)
}
