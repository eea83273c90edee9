//! Follows `pkg/util/yaml/decoder.go` of k8s.io/apimachinery 0.34.
//!
//! kubectl cuts a stream into documents before it parses them. So anchors do not cross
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
    // Directives, such as `%YAML 1.1`, stand before the `---` of the document that they are about.
    let (mut parts, mut offset, mut directives) = (Vec::new(), 0, None);
    for line in text.split_inclusive('\n') {
        let content = line.trim_start_matches(BOM);
        let after_dashes = content.strip_prefix("---").map(str::trim);
        if after_dashes.is_some_and(|rest| rest.is_empty() || rest.starts_with('#')) {
            parts.push(start..directives.take().unwrap_or(offset).max(start));
            // A comment on the separator's line goes with the document below it.
            start = offset + line.find('#').unwrap_or(line.len());
        } else if content.starts_with("%YAML ") || content.starts_with("%TAG ") {
            directives.get_or_insert(offset);
        } else if directives.is_some() && content.trim_start().starts_with(|c| c != '#') {
            directives = None;
        }
        offset += line.len();
    }
    parts.push(start..text.len());
    parts
}
