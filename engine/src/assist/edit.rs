//! Applies a fix to a Scenario's texts, and leaves their comments in place.

use std::{cmp::Reverse, ops::Range};

use mutalab_inputs::read_setup;
use mutalab_kube::profile::Kubernetes;
use mutalab_model::{
    report::{Diagnostics, Edit, Fix, Input, Report},
    scenario::{Scenario, Section, Setup},
    sort::SharedSort,
};
use mutalab_yaml::{self as yaml, Node, Source, Style};
use serde_json::{Value, json};

/// A `request` or `mocks` that is edited comes back as text.
pub fn apply_fix(scenario: &Scenario, fix: &Fix) -> Scenario {
    let mut fixed = scenario.clone();
    let mut edits: Vec<&Edit> = fix.edits.iter().collect();
    // Edits are made from the bottom up, so that no edit shifts the span of a later one.
    edits.shared_sort_by_key(|edit| Reverse(if let Edit::Replace { span, .. } = edit { Some(*span) } else { None }));
    for edit in edits {
        let (Edit::Replace { input, .. }
        | Edit::Rewrite { input, .. }
        | Edit::Append { input, .. }
        | Edit::Merge { input, .. }) = edit;
        fixed.set_text(*input, edited(text_of(&fixed, *input), edit));
    }
    fixed
}

/// Pins the time that the run read, so that the Scenario gives the same result tomorrow. Returns `None` if no policy
/// read the clock.
pub fn with_time_pinned(scenario: &Scenario, report: &Report) -> Option<Scenario> {
    let now = report.results.iter().find_map(|result| result.clock.as_ref())?;
    Some(apply_fix(scenario, &Fix::new("", [Edit::Merge { input: Input::Mocks, fields: json!({"now": now}) }])))
}

/// Pins the version of Kubernetes if the setup leaves it open, so that a later Mutalab gives the same result.
pub fn with_version_pinned(scenario: &Scenario) -> Scenario {
    let mut diagnostics = Diagnostics::new(Input::Setup);
    let setup = diagnostics.accept(|found| read_setup(&scenario.setup, found));
    // A setup that cannot be read is handed on as it is, with its error.
    let Some(setup) = setup.filter(|setup| setup.kubernetes.trim().is_empty()) else { return scenario.clone() };
    let kubernetes = Kubernetes::NEWEST.to_string();
    match scenario.setup {
        Section::Fields(_) => Scenario { setup: Section::Fields(Setup { kubernetes, ..setup }), ..scenario.clone() },
        Section::Text(_) => {
            let edit = Edit::Merge { input: Input::Setup, fields: json!({"kubernetes": kubernetes}) };
            apply_fix(scenario, &Fix::new("", [edit]))
        }
    }
}

/// One input as text. A `request` or `mocks` that is given as fields is written out.
pub fn text_of(scenario: &Scenario, input: Input) -> String {
    scenario.text(input).map_or_else(
        || {
            let fields = match input {
                Input::Request => json!(scenario.request),
                Input::Setup => json!(scenario.setup),
                _ => json!(scenario.mocks),
            };
            if fields == json!({}) { String::new() } else { yaml::to_yaml(&fields) }
        },
        str::to_owned,
    )
}

fn edited(text: String, edit: &Edit) -> String {
    match edit {
        Edit::Replace { span, text: new, .. } => spliced(&text, Source::new(&text).range(*span), new),
        Edit::Rewrite { text, .. } => text.clone(),
        Edit::Append { text: document, .. } => append_document(&text, document),
        Edit::Merge { fields, .. } => merged(text, &mut Vec::new(), fields),
    }
}

fn spliced(text: &str, bytes: Range<usize>, new: &str) -> String {
    [text.get(..bytes.start).unwrap_or(text), new, text.get(bytes.end.max(bytes.start)..).unwrap_or_default()].concat()
}

pub(super) fn append_document(text: &str, document: &str) -> String {
    match (text.trim_end(), document.trim().is_empty()) {
        (_, true) => text.to_owned(),
        ("", _) => document.to_owned(),
        (text, _) => format!("{text}\n---\n{document}"),
    }
}

/// Merges one leaf at a time, reading the text again after each.
fn merged<'a>(text: String, path: &mut Vec<&'a str>, fields: &'a Value) -> String {
    fields.as_object().into_iter().flatten().fold(text, |text, (key, value)| {
        let mut diagnostics = Diagnostics::new(Input::Request);
        let documents = yaml::load_as(yaml::Reader::Mutalab, &text, &mut diagnostics);
        let Some(map) =
            documents.first().and_then(|document| document.root().at(path)).filter(|node| node.value.is_object())
        else {
            return set_line(&text, key, value);
        };
        match (map.get(key), value) {
            (Some(existing), Value::Object(_)) if existing.value.is_object() => {
                path.push(key);
                let text = merged(text, path, value);
                path.pop();
                text
            }
            (Some(existing), Value::Array(items)) if existing.value.is_array() => extended(text, existing, items),
            (None, Value::Object(_) | Value::Array(_))
                if map.style() == Style::Block && map.value.get(key).is_none() =>
            {
                edited(text, &map.add_lines(&yaml::to_yaml(&json!({key: value}))))
            }
            _ => edited(text, &map.set_entry(key, value)),
        }
    })
}

fn extended(text: String, list: Node<'_>, items: &[Value]) -> String {
    let old = list.value.as_array().map_or(&[][..], Vec::as_slice);
    let new: Vec<&Value> = items.iter().filter(|item| !old.contains(item)).collect();
    let inline = || new.iter().map(|item| yaml::to_inline(item)).collect::<Vec<_>>().join(", ");
    match list.style() {
        _ if new.is_empty() => text,
        Style::Block => edited(text, &list.add_lines(&yaml::to_yaml(&json!(new)))),
        _ => edited(text, &list.add_between_brackets(&inline())),
    }
}

/// Sets a key in a text that is empty or half typed. The key's old line is removed except for its comment, and a new
/// line is appended.
fn set_line(text: &str, key: &str, value: &Value) -> String {
    let is_own = |line: &str| !value.is_object() && !value.is_array() && line.starts_with(&format!("{key}:"));
    let kept = text.lines().filter_map(|line| if is_own(line) { line.get(line.find(" #")? + 1..) } else { Some(line) });
    kept.flat_map(|line| [line, "\n"]).collect::<String>() + &yaml::to_yaml(&json!({key: value}))
}
