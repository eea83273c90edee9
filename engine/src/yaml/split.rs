//! Cutting a stream into documents before parsing, as kubectl does. So anchors do not cross
//! documents, and a syntax error costs only its own.

use std::ops::Range;

use serde::de::IgnoredAny;

pub const BOM: char = '\u{feff}';

/// The bytes of each document.
pub fn documents(text: &str) -> Vec<Range<usize>> {
    let start = text.len() - text.trim_start_matches(BOM).len();
    json_values(text, start).unwrap_or_else(|| between_separators(text, start))
}

/// JSON objects that follow one another with nothing between them, as `jq` prints them.
fn json_values(text: &str, mut start: usize) -> Option<Vec<Range<usize>>> {
    let (body, base) = (text.get(start..).filter(|body| body.trim_start().starts_with('{'))?, start);
    let mut stream = serde_json::Deserializer::from_str(body).into_iter::<IgnoredAny>();
    let mut parts = Vec::new();
    while let Some(value) = stream.next() {
        value.ok()?;
        let end = base + stream.byte_offset();
        parts.push(end - text.get(start..end)?.trim_start().len()..end);
        start = end;
    }
    Some(parts)
}

fn between_separators(text: &str, mut start: usize) -> Vec<Range<usize>> {
    let (mut parts, mut offset) = (Vec::new(), 0);
    for line in text.split_inclusive('\n') {
        let after_dashes = line.trim_start_matches(BOM).strip_prefix("---").map(str::trim);
        if after_dashes.is_some_and(|rest| rest.is_empty() || rest.starts_with('#')) {
            parts.push(start..offset.max(start));
            start = offset + line.len();
        }
        offset += line.len();
    }
    parts.push(start..text.len());
    parts
}
