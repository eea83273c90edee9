//! Refusing, before any is compiled, policies that together would take too much memory or time.

use serde_json::Value;

use crate::{json, limits, report::Diagnostics, yaml::Document};

pub fn is_within_limits<'a>(documents: impl Iterator<Item = &'a Document>, diagnostics: &mut Diagnostics) -> bool {
    let (mut memory, mut cel) = (0, 0);
    for document in documents {
        memory += json::footprint(&document.value);
        cel += cel_bytes(&document.value);
        let excess = if memory > limits::POLICY_BYTES {
            format!("take more than the limit of {} MiB in memory", limits::POLICY_BYTES >> 20)
        } else if cel > limits::CEL_BYTES {
            format!("hold more than the limit of {} MiB of CEL", limits::CEL_BYTES >> 20)
        } else {
            continue;
        };
        diagnostics.limit(document.root().key_span(), format!("by here, the policies {excess}"));
        return false;
    }
    true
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
