//! The parser's events for one document, with their places in the whole text.

use std::ops::Range;

use granit_parser::{ErrorKind, Event, Parser, ScanError, StrInput};

use super::{
    Source,
    error::{Limit, Problem, ReadError},
    lenient,
    strict::Strict,
    syntax_error,
};

pub type Located<'a> = (Event<'a>, Range<usize>);

/// Whether the text defines an anchor, as far as the text can be parsed.
pub fn has_anchor(text: &str) -> bool {
    parser_of(text).map_while(Result::ok).any(|(event, _)| matches!(event, Event::Anchor { .. }))
}

fn parser_of(text: &str) -> Parser<'_, StrInput<'_>> {
    Parser::new_from_str_with_options(text, granit_parser::options! { emit_anchor_events: true })
}

pub struct Events<'a> {
    parser: Parser<'a, StrInput<'a>>,
    source: &'a Source,
    part: Range<usize>,
    /// The text of `part`, perhaps with masks.
    text: &'a str,
    is_masked: bool,
    /// Whether the text is JSON, which kubectl reads with another parser.
    is_json: bool,
    strict: Option<Strict<'a>>,
    /// The masked text to parse instead, after an error that kubectl would not have.
    pub retry: Option<String>,
}

impl<'a> Events<'a> {
    pub fn new(source: &'a Source, part: Range<usize>, text: &'a str, is_json: bool, is_strict: bool) -> Self {
        let parser = parser_of(text);
        let is_masked = text != source.slice(part.clone());
        Self {
            parser,
            source,
            part,
            text,
            is_masked,
            is_json,
            strict: is_strict.then(|| Strict::new(text)),
            retry: None,
        }
    }

    pub fn next(&mut self) -> Result<Located<'a>, ReadError> {
        let (mut event, bytes) = match self.parser.next_event() {
            Some(Ok((event, span))) => (event, span.byte_range().unwrap_or_default()),
            Some(Err(error)) => return Err(self.scan_error(&error)),
            None => return Err(ReadError::new(self.part.end..self.part.end, Problem::EarlyEnd)),
        };
        let shifted = |bytes: &Range<usize>| self.part.start + bytes.start..self.part.start + bytes.end;
        if let Some(Err(error)) = self.strict.as_mut().map(|strict| strict.check(&event, bytes.clone())) {
            return Err(error.shifted(self.part.start));
        }
        let written = self.source.slice(shifted(&bytes));
        match &mut event {
            Event::Anchor { .. } => return self.next(),
            Event::Scalar { value, .. } if self.is_masked && self.text.get(bytes.clone()) != Some(written) => {
                *value = lenient::unmasked(written, self.is_json).map_or(value.clone(), Into::into);
            }
            _ => {}
        }
        Ok((event, shifted(&bytes)))
    }

    fn scan_error(&mut self, error: &ScanError) -> ReadError {
        self.retry = lenient::masked(self.text, error, self.is_json);
        let document = self.source.slice(self.part.clone());
        let offset = error.marker().byte_offset().unwrap_or(0).min(document.trim_end().len());
        let line = self.line_around(self.part.start + offset);
        let bytes = (self.part.start + offset).min(line.end)..line.end;
        if matches!(error.kind(), ErrorKind::RecursionLimitExceeded) {
            return ReadError::new(bytes, Limit::Nesting);
        }
        let (cause, at_line) = syntax_error::explain(error, document);
        let start = at_line.map(|index| document.split_inclusive('\n').take(index).map(str::len).sum::<usize>());
        let other_line = start.map(|start| self.line_around(self.part.start + start)).filter(|other| *other != line);
        ReadError::new(other_line.unwrap_or(bytes), cause)
    }

    /// The bytes of the line at `offset`, as far as they are in this document.
    pub fn line_around(&self, offset: usize) -> Range<usize> {
        let start = self.part.start + self.source.slice(self.part.start..offset).rfind('\n').map_or(0, |at| at + 1);
        start..start + self.source.slice(start..self.part.end).lines().next().map_or(0, str::len)
    }
}
