//! Finds the documents that a `---` at the margin has torn apart, as happens when a file is pasted into a block scalar.
//! What follows the line no longer says that it is a Secret's data.

use std::ops::Range;

const ENVELOPE: [&str; 2] = ["apiVersion", "kind"];

/// The bytes of each torn document, from its first part to its last. `parts` are the text's documents.
pub fn documents(text: &str, parts: &[Range<usize>]) -> Vec<Range<usize>> {
    let mut torn: Vec<Range<usize>> = Vec::new();
    // This is where the latest document of its own starts, with the depth of its margin.
    let mut head = None;
    for part in parts {
        let body = text.get(part.clone()).unwrap_or_default();
        let Some(depth) = margin(body) else { continue };
        match head {
            Some((start, head_depth)) if depth > head_depth || !ENVELOPE.iter().any(|key| has_key(body, key)) => {
                torn.pop_if(|last| last.start == start);
                torn.push(start..part.end);
            }
            _ => head = Some((part.start, depth)),
        }
    }
    torn
}

/// The indentation of the first line with content. An indented `#` may be a line of a file, so it counts unless a whole
/// manifest follows.
fn margin(body: &str) -> Option<usize> {
    let is_whole = ENVELOPE.iter().all(|key| has_key(body, key));
    let is_comment = |line: &str| if is_whole { line.trim_start() } else { line }.starts_with('#');
    let first = body.lines().find(|line| !line.trim().is_empty() && !is_comment(line))?;
    Some(first.len() - first.trim_start().len())
}

fn has_key(body: &str, key: &str) -> bool {
    body.split(['\n', ',', '{']).any(|entry| entry.trim_start_matches([' ', '-', '"', '\'']).starts_with(key))
}
