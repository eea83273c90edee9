//! The one place that decides what is secret: the values of a Secret's data, wherever a Scenario has them.
//!
//! A reference to a Secret is not secret. A password elsewhere, such as in an `env` value, is not noticed.

mod readable;
mod terraform;
mod torn;
mod unreadable;

use std::ops::Range;

use mutalab_hcl as hcl;
use mutalab_model::{
    report::{Diagnostics, Input},
    scenario::Scenario,
    sort::SharedSort,
};
use mutalab_yaml::{self as yaml, Reader};
use serde_json::{Map, Value};

/// How many strings are parsed as documents of their own. Later strings count as unreadable, which bounds the work.
const MOST_NESTED_TEXTS: usize = 32;

/// Bytes of a text that are secret, and what takes their place.
type Cut = (Range<usize>, String);

/// An empty string in YAML, JSON and Terraform alike.
const EMPTY: &str = "\"\"";

/// A quick test that is true whenever [`holds_secret`] is. It parses nothing, so the page can call it without its
/// worker.
pub fn may_be_in(scenario: &Scenario) -> bool {
    is_mentioned(&serde_json::to_string(scenario).unwrap_or_default())
}

fn is_mentioned(text: &str) -> bool {
    ["Secret", "secrets", "/secret", "_secret"].iter().any(|word| text.contains(word))
        || unreadable::data_key(text).is_some()
}

/// Whether [`without_secrets`] would leave anything out.
pub fn holds_secret(scenario: &Scenario) -> bool {
    fields(scenario).iter().any(|(name, field)| !Search::for_field(scenario, name).cuts(&as_text(field)).is_empty())
}

/// The Scenario with each value of a Secret's data emptied. The keys and all else stay as they are written, except in
/// a document that cannot be read, which loses every line that may be data.
pub fn without_secrets(scenario: &Scenario) -> Scenario {
    let cleaned = fields(scenario).into_iter().map(|(name, field)| {
        let text = as_text(&field);
        let kept = without(&text, &Search::for_field(scenario, &name).cuts(&text));
        (name, if field.is_string() { kept.into() } else { serde_json::from_str(&kept).unwrap_or(Value::Null) })
    });
    serde_json::from_str(&Value::Object(cleaned.collect()).to_string()).unwrap_or_default()
}

/// Like [`holds_secret`], for a text that is no part of a Scenario, such as a test's expected object.
pub fn is_in_text(text: &str) -> bool {
    !Search { may_be_mocks: true, ..Search::default() }.cuts(text).is_empty()
}

/// The search goes through the serialised Scenario, so that it covers every field, whether given as text or as fields.
fn fields(scenario: &Scenario) -> Map<String, Value> {
    match serde_json::to_value(scenario) {
        Ok(Value::Object(fields)) => fields,
        _ => Map::new(),
    }
}

fn as_text(field: &Value) -> String {
    field.as_str().map_or_else(|| field.to_string(), str::to_owned)
}

fn without(text: &str, cuts: &[Cut]) -> String {
    let (mut kept, mut done) = (String::new(), 0);
    for (bytes, instead) in cuts {
        kept.extend([text.get(done..bytes.start).unwrap_or_default(), instead.as_str()]);
        done = bytes.end;
    }
    kept + text.get(done..).unwrap_or_default()
}

#[derive(Default)]
struct Search {
    /// Outside the mocks, `/secrets` is more likely to be a folder than a URL.
    may_be_mocks: bool,
    /// The Kyverno variables that stand for a Secret's data, should the mocks pin them. An empty name stands for all.
    variables: Vec<String>,
    nested_texts: usize,
}

impl Search {
    fn for_field(scenario: &Scenario, name: &str) -> Self {
        if name != "mocks" {
            return Self::default();
        }
        let mut variables = [readable::fetched(&scenario.policies), readable::fetched(&scenario.compare)].concat();
        for (text, owner) in [
            (&scenario.resources, "request.object"),
            (&scenario.resources, "request.oldObject"),
            (&scenario.policies, "target"),
        ] {
            variables.extend(unreadable::names_kind(text).then(|| format!("{owner}.data")));
        }
        Self { may_be_mocks: true, variables, nested_texts: 0 }
    }

    /// A text for which this is false holds no secret, and is not worth parsing.
    fn may_hold_secret(&self, text: &str) -> bool {
        is_mentioned(text) || self.pins_variable(text)
    }

    fn pins_variable(&self, text: &str) -> bool {
        text.contains("variables") && self.variables.iter().any(|name| text.contains(name))
    }

    /// The cuts are sorted by position, and none overlaps another.
    fn cuts(&mut self, text: &str) -> Vec<Cut> {
        if !self.may_hold_secret(text) {
            return Vec::new();
        }
        let sections = hcl::sections::find(text);
        let mut cuts = terraform::cuts(self, text, &sections);
        cuts.extend(self.yaml_cuts(&hcl::sections::separate(text, &sections).1));
        cuts.shared_sort_by_key(|(bytes, _)| bytes.start);
        cuts.dedup_by(|(later, _), (earlier, _)| {
            let overlaps = later.start < earlier.end;
            earlier.end = earlier.end.max(if overlaps { later.end } else { 0 });
            overlaps
        });
        cuts
    }

    /// A warning makes a document unreadable too, since a repeated key hides its first value from the parser's answer.
    fn yaml_cuts(&mut self, text: &str) -> Vec<Cut> {
        let (source, mut diagnostics) = (yaml::Source::new(text), Diagnostics::new(Input::Resources));
        let mut documents = yaml::load_as(Reader::Mutalab, text, &mut diagnostics).into_iter().peekable();
        let mut doubts: Vec<usize> = diagnostics.list().iter().map(|it| source.range(it.span).start).collect();
        doubts.shared_sort();
        let (parts, mut cuts) = (yaml::split_documents(text), Vec::new());
        for whole in torn::documents(text, &parts) {
            cuts.extend(unreadable::cuts(self, text, whole));
        }
        for part in parts {
            let next_doubt = doubts.get(doubts.partition_point(|doubt| *doubt < part.start));
            let mut is_read = false;
            while let Some(document) = documents.next_if(|document| document.layout.bytes.start < part.end) {
                // A `kind` that is missing beside an `apiVersion` may only be misindented.
                let has = |key: &str| document.value.get(key).is_some();
                is_read =
                    document.value.is_array() || (document.value.is_object() && (has("kind") || !has("apiVersion")));
                cuts.extend(if is_read { readable::cuts(self, &document) } else { Vec::new() });
            }
            if !is_read || next_doubt.is_some_and(|doubt| *doubt <= part.end) {
                cuts.extend(unreadable::cuts(self, text, part));
            }
        }
        cuts
    }

    /// Searches a string that may be a document itself, as the old object in a request is.
    fn nested_cuts(&mut self, text: &str) -> Vec<Cut> {
        let loose = unreadable::cuts(self, text, 0..text.len());
        self.nested_texts += usize::from(!loose.is_empty());
        if loose.is_empty() || self.nested_texts > MOST_NESTED_TEXTS { loose } else { self.cuts(text) }
    }
}

/// Kubernetes serves secrets under `/secrets`, and Vault serves them under `/secret`.
fn is_secret_url(url: &str) -> bool {
    url.split('/').skip(1).any(|segment| {
        matches!(segment.split(|c: char| !hcl::tokens::is_word_char(c)).next(), Some("secret" | "secrets"))
    })
}
