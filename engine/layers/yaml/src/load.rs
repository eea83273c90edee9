//! From a text to its documents.

use std::{borrow::Cow, ops::Range, sync::Arc};

use mutalab_model::{
    limits,
    report::{Diagnostics, Input, Severity},
    span::Span,
};
use serde::de::IgnoredAny;
use serde_json::Value;

use super::{
    Document, Fault, Source, Survey,
    build::{Loader, Spent},
    events::Events,
    repeats, split, strict,
};

/// Bytes of one text that are parsed again, once for each place that has to be masked.
const REREAD_BYTES: usize = 8 << 20;

/// Who would read a text outside Mutalab, and so what is refused beyond what YAML refuses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reader {
    Kubectl,
    /// kubectl's parser, given the text uncut: by Kyverno's patches and functions, and by Terraform.
    GoYaml,
    /// Nobody: the request, the mocks, a case file.
    Mutalab,
}

/// The documents of a stream of manifests, without the empty ones. One that cannot be read is reported and left out.
pub fn load(text: &str, diagnostics: &mut Diagnostics) -> Vec<Document> {
    load_as(Reader::Kubectl, text, diagnostics)
}

/// The first document of a text that a policy made, such as a patch; null if it has none.
pub fn load_value(text: &str) -> Result<Value, String> {
    load_value_as(Reader::GoYaml, text)
}

pub fn load_value_as(reader: Reader, text: &str) -> Result<Value, String> {
    let mut diagnostics = Diagnostics::new(Input::Policies);
    let first = load_as(reader, text, &mut diagnostics).into_iter().next();
    match diagnostics.list().iter().find(|diagnostic| diagnostic.severity == Severity::Error) {
        Some(error) => Err(format!("line {}: {}", error.span.line, error.message)),
        None => Ok(first.map(|document| document.value).unwrap_or_default()),
    }
}

pub fn load_as(reader: Reader, text: &str, diagnostics: &mut Diagnostics) -> Vec<Document> {
    if text.len() > limits::TEXT_BYTES {
        diagnostics.limit(Span::TOP, format!("this text is larger than the limit of {} MiB", limits::TEXT_BYTES >> 20));
        return Vec::new();
    }
    let source = Arc::new(Source::new(text));
    let mut parts = split::documents(text);
    if Survey::is_needed(text) {
        parts = within_limits(parts, reader, &source, diagnostics);
    }
    let (mut documents, mut spent) = (Vec::new(), Spent::default());
    for part in parts {
        match load_part(reader, &source, part, &mut spent, diagnostics) {
            Ok(loaded) => documents.extend(loaded),
            Err(fault) => {
                fault.report(&source, diagnostics);
                if fault.is_limit() {
                    break;
                }
            }
        }
    }
    documents
}

/// The parts that are worth parsing: none if they hold too many values, and no manifest that is too large.
fn within_limits(
    parts: Vec<Range<usize>>,
    reader: Reader,
    source: &Source,
    diagnostics: &mut Diagnostics,
) -> Vec<Range<usize>> {
    let (mut kept, mut values) = (Vec::new(), 0);
    for part in parts {
        let survey = Survey::of(source.text(), part.clone());
        values += survey.values();
        if values > limits::TEXT_VALUES {
            Fault::too_many_values(survey.start).report(source, diagnostics);
            return Vec::new();
        }
        if reader == Reader::Kubectl && !survey.has_items && survey.footprint() > limits::OBJECT_BYTES {
            Fault::oversized(survey.start).report(source, diagnostics);
        } else {
            kept.push(part);
        }
    }
    kept
}

fn load_part(
    reader: Reader,
    source: &Arc<Source>,
    part: Range<usize>,
    spent: &mut Spent,
    diagnostics: &mut Diagnostics,
) -> Result<Vec<Document>, Fault> {
    let mut text = Cow::Borrowed(source.slice(part.clone()));
    if reader == Reader::Kubectl {
        strict::separators(&text).map_err(|fault| fault.shifted(part.start))?;
    }
    let is_json = text.trim_start().starts_with('{') && serde_json::from_str::<IgnoredAny>(&text).is_ok();
    loop {
        let events = Events::new(source, part.clone(), &text, is_json, !is_json && reader != Reader::Mutalab);
        let mut loader = Loader::new(events, source, *spent);
        let loaded = loader.documents();
        let (Some(masked), Err(fault)) = (loader.events.retry.take(), &loaded) else {
            *spent = loader.spent;
            let mut documents = loaded.iter().flatten().filter(|_| reader == Reader::Kubectl);
            if documents.any(|document| repeats::report_joined(document, diagnostics)) {
                return Ok(Vec::new());
            }
            loader.warn(diagnostics);
            return loaded;
        };
        drop(loader);
        spent.reread += masked.len();
        if spent.reread > REREAD_BYTES {
            let message =
                format!("{}. kubectl allows that, but Mutalab not this often in so large a text", fault.message);
            return Err(Fault::limit(fault.bytes.clone(), message));
        }
        text = masked.into();
    }
}
