//! From a text to its documents.

use std::{borrow::Cow, ops::Range, sync::Arc};

use mutalab_model::{
    limits,
    report::{Diagnostics, Input},
    span::Span,
};
use serde::de::IgnoredAny;
use serde_json::Value;

use super::{
    Document, Source,
    build::{Loader, Spent},
    error::{Limit, Problem, ReadError, ValueError},
    events::Events,
    repeats, split, strict,
};

/// The most bytes of one text that are parsed again, once for each place that has to be masked.
const REREAD_BYTES: usize = 8 << 20;

/// Who would read a text outside Mutalab, and so what is refused beyond what YAML refuses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reader {
    Kubectl,
    /// Kyverno's patches and functions, and Terraform, which use kubectl's parser without splitting the text first.
    GoYaml,
    /// Only Mutalab reads the text, as with the request, the mocks and case files.
    Mutalab,
}

/// The documents of a stream of manifests, without the empty ones. One that cannot be read is reported and left out.
pub fn load(text: &str, diagnostics: &mut Diagnostics) -> Vec<Document> {
    load_as(Reader::Kubectl, text, diagnostics)
}

/// The first document of a text that a policy made, such as a patch; null if it has none.
pub fn load_value(text: &str) -> Result<Value, ValueError> {
    load_value_as(Reader::GoYaml, text)
}

pub fn load_value_as(reader: Reader, text: &str) -> Result<Value, ValueError> {
    if text.len() > limits::TEXT_BYTES {
        return Err(ReadError::new(0..0, Limit::Bytes).in_value(&Source::new("")));
    }
    let source = Arc::new(Source::new(text));
    let (mut first, mut spent, mut warnings) = (None, Spent::default(), Diagnostics::new(Input::Policies));
    for part in split::documents(text) {
        let documents =
            load_part(reader, &source, part, &mut spent, &mut warnings).map_err(|error| error.in_value(&source))?;
        first = first.or(documents.into_iter().next());
    }
    Ok(first.map(|document| document.value).unwrap_or_default())
}

pub fn load_as(reader: Reader, text: &str, diagnostics: &mut Diagnostics) -> Vec<Document> {
    if text.len() > limits::TEXT_BYTES {
        diagnostics.limit(Span::TOP, Limit::Bytes.to_string());
        return Vec::new();
    }
    let source = Arc::new(Source::new(text));
    let (mut documents, mut spent) = (Vec::new(), Spent::default());
    for part in split::documents(text) {
        match load_part(reader, &source, part, &mut spent, diagnostics) {
            Ok(loaded) => documents.extend(loaded),
            Err(error) => {
                error.report(&source, diagnostics);
                match error.problem {
                    // Evaluating the many documents before this one would only delay the refusal.
                    Problem::Limit(Limit::Values) => return Vec::new(),
                    Problem::Limit(_) => break,
                    _ => {}
                }
            }
        }
    }
    documents
}

fn load_part(
    reader: Reader,
    source: &Arc<Source>,
    part: Range<usize>,
    spent: &mut Spent,
    diagnostics: &mut Diagnostics,
) -> Result<Vec<Document>, ReadError> {
    let mut text = Cow::Borrowed(source.slice(part.clone()));
    if reader == Reader::Kubectl {
        strict::separators(&text).map_err(|error| error.shifted(part.start))?;
    }
    let is_json = text.trim_start().starts_with('{') && serde_json::from_str::<IgnoredAny>(&text).is_ok();
    loop {
        let events = Events::new(source, part.clone(), &text, is_json, !is_json && reader != Reader::Mutalab);
        let mut loader = Loader::new(events, source, *spent);
        let loaded = loader.documents();
        let (Some(masked), Err(error)) = (loader.events.retry.take(), &loaded) else {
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
            return Err(ReadError::new(error.bytes.clone(), Limit::Rereading(Box::new(error.problem.clone()))));
        }
        text = masked.into();
    }
}
