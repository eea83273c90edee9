//! A log in SARIF 2.1.0.

use std::collections::BTreeMap;

use mutalab_engine::report::Severity;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::notice::{Notice, path_of};

/// GitHub's code scanning shows this many results of one run.
pub const MOST_RESULTS: usize = 5000;
const NOT_IN_A_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

pub fn log(notices: &[Notice]) -> Value {
    let notices = notices.iter().take(MOST_RESULTS);
    let titles: BTreeMap<_, _> = notices.clone().map(|notice| (&notice.rule, &notice.title)).collect();
    let rules = Vec::from_iter(titles.iter().map(|(id, title)| json!({"id": id, "shortDescription": {"text": title}})));
    let driver = json!({"name": "Mutalab", "version": env!("CARGO_PKG_VERSION"), "rules": rules});
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{"tool": {"driver": driver}, "results": Vec::from_iter(notices.map(result))}],
    })
}

fn result(notice: &Notice) -> Value {
    let level = match notice.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Note => "note",
    };
    // Code scanning refuses a whole log for one result that has no place.
    let (path, line) = notice.place.as_ref().map_or((".".to_owned(), 1), |place| (path_of(place), place.line));
    let artifact = json!({"uri": utf8_percent_encode(&path, NOT_IN_A_PATH).to_string()});
    json!({
        "ruleId": notice.rule,
        "level": level,
        "message": {"text": literal(&notice.message)},
        "locations": [{"physicalLocation": {"artifactLocation": artifact, "region": {"startLine": line}}}],
    })
}

/// In a message, braces mark a placeholder and `[text](target)` is a link.
fn literal(text: &str) -> String {
    let text = text.replace('{', "{{").replace('}', "}}");
    if text.contains("](") { text.replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]") } else { text }
}
