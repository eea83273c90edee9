//! Refusing, before any is compiled, policies that together would take too much memory or time.

use mutalab_model::{json, limits, report::Diagnostics};
use mutalab_yaml::{Document, Source, Survey};
use serde_json::Value;

use crate::dialects::dialect_of;

/// False, with a `limit`, if a survey shows that the text is not worth parsing.
pub fn may_be_within_limits(text: &str, diagnostics: &mut Diagnostics) -> bool {
    let mut memory = 0;
    for survey in Survey::all(text) {
        let footprint = survey.footprint();
        memory += dialect_of(&survey.envelope.into()).map_or(0, |_| footprint);
        if let Some(message) = excess(memory, 0) {
            diagnostics.limit(Source::new(text).span(survey.start), message);
            return false;
        }
    }
    true
}

pub fn is_within_limits<'a>(documents: impl Iterator<Item = &'a Document>, diagnostics: &mut Diagnostics) -> bool {
    let (mut memory, mut cel) = (0, 0);
    for document in documents {
        memory += json::footprint(&document.value);
        cel += cel_bytes(&document.value);
        if let Some(message) = excess(memory, cel) {
            diagnostics.limit(document.root().key_span(), message);
            return false;
        }
    }
    true
}

fn excess(memory: usize, cel: usize) -> Option<String> {
    let excess = if memory > limits::POLICY_BYTES {
        format!("take more than the limit of {} MiB in memory", limits::POLICY_BYTES >> 20)
    } else if cel > limits::CEL_BYTES {
        format!("hold more than the limit of {} MiB of CEL", limits::CEL_BYTES >> 20)
    } else {
        return None;
    };
    Some(format!("by here, the policies {excess}"))
}

fn cel_bytes(value: &Value) -> usize {
    match value {
        Value::Array(items) => items.iter().map(cel_bytes).sum(),
        Value::Object(map) => {
            map.get("expression").and_then(Value::as_str).map_or(0, str::len)
                + map.values().map(cel_bytes).sum::<usize>()
        }
        _ => 0,
    }
}
