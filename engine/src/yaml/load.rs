//! From a text to its documents.

use std::{borrow::Cow, ops::Range, sync::Arc};

use serde::de::IgnoredAny;
use serde_json::Value;

use super::{
    Document, Fault, Source,
    build::{Loader, Spent},
    events::Events,
    split, strict,
};
use crate::{
    limits,
    report::{Diagnostics, Input, Severity},
    span::Span,
};

/// Bytes of one text that are parsed again, once for each place that has to be masked.
const REREAD_BYTES: usize = 8 << 20;

/// The documents of a stream, without the empty ones. One that cannot be read is reported and left out.
pub fn load(text: &str, diagnostics: &mut Diagnostics) -> Vec<Document> {
    load_checking(text, strict::separators, diagnostics)
}

/// The first document of a text that a policy made, such as a patch; null if it has none.
pub fn load_value(text: &str) -> Result<Value, String> {
    let mut diagnostics = Diagnostics::new(Input::Policies);
    // Such a text goes to the parser uncut, so kubectl's rules for separators do not hold.
    let first = load_checking(text, |_| Ok(()), &mut diagnostics).into_iter().next();
    match diagnostics.list().iter().find(|diagnostic| diagnostic.severity == Severity::Error) {
        Some(error) => Err(format!("line {}: {}", error.span.line, error.message)),
        None => Ok(first.map(|document| document.value).unwrap_or_default()),
    }
}

fn load_checking(text: &str, check: fn(&str) -> Result<(), Fault>, diagnostics: &mut Diagnostics) -> Vec<Document> {
    if text.len() > limits::TEXT_BYTES {
        diagnostics.limit(Span::TOP, format!("this text is larger than the limit of {} MiB", limits::TEXT_BYTES >> 20));
        return Vec::new();
    }
    let source = Arc::new(Source::new(text));
    let (mut documents, mut spent) = (Vec::new(), Spent::default());
    for part in split::documents(text) {
        let checked = check(source.slice(part.clone()))
            .map_err(|fault| Fault { bytes: part.start + fault.bytes.start..part.start + fault.bytes.end, ..fault });
        match checked.and_then(|()| load_part(&source, part, &mut spent, diagnostics)) {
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

fn load_part(
    source: &Arc<Source>,
    part: Range<usize>,
    spent: &mut Spent,
    diagnostics: &mut Diagnostics,
) -> Result<Vec<Document>, Fault> {
    let mut text = Cow::Borrowed(source.slice(part.clone()));
    let is_json = text.trim_start().starts_with('{') && serde_json::from_str::<IgnoredAny>(&text).is_ok();
    loop {
        let events = Events::new(source, part.clone(), &text, is_json);
        let mut loader = Loader::new(events, source, *spent);
        let loaded = loader.documents();
        let (Some(masked), Err(fault)) = (loader.events.retry.take(), &loaded) else {
            *spent = loader.spent;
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
