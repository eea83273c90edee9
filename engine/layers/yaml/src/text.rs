//! A string that knows where each of its characters stands in the YAML.

use std::{
    ops::Range,
    sync::{Arc, OnceLock},
};

use mutalab_model::{report::Edit, span::Span};

use super::{Source, Style};

/// A decoded scalar, such as an expression, in any of YAML's styles.
#[derive(Clone, Debug)]
pub struct Text {
    value: String,
    source: Arc<Source>,
    bytes: Range<usize>,
    style: Style,
    /// For each byte of `value`, the bytes of the source that its character came from.
    origins: OnceLock<Vec<Range<u32>>>,
}

impl Text {
    pub(super) fn new(value: &str, source: &Arc<Source>, bytes: Range<usize>, style: Style) -> Self {
        Self { value: value.to_owned(), source: Arc::clone(source), bytes, style, origins: OnceLock::new() }
    }

    /// A string that stands in no document, such as a scratch expression. Its spans are into itself.
    pub fn detached(value: &str) -> Self {
        Self::new(value, &Arc::new(Source::new(value)), 0..value.len(), Style::Plain)
    }

    pub fn as_str(&self) -> &str {
        &self.value
    }

    pub fn span(&self) -> Span {
        self.source.span(self.bytes.clone())
    }

    /// Where these bytes of the decoded string stand.
    pub fn span_of(&self, part: Range<usize>) -> Span {
        let origins = self.origins.get_or_init(|| self.align());
        let text_end = origins.last().map_or(self.bytes.end, |origin| origin.end as usize);
        let start = origins.get(part.start).map_or(text_end, |origin| origin.start as usize);
        let last = part.end.checked_sub(1).and_then(|index| origins.get(index));
        self.source.span(start..last.map_or(text_end, |origin| origin.end as usize).max(start))
    }

    /// This string with parts replaced, as autogen does. What is kept still points at the original, and
    /// what is new points at what it replaced. The parts must be in order, and must not overlap.
    pub fn rewritten(&self, replacements: &[(Range<usize>, &str)]) -> Self {
        let old = self.origins.get_or_init(|| self.align());
        let (mut value, mut origins, mut done) = (String::new(), Vec::new(), 0);
        let tail = (self.value.len()..self.value.len(), "");
        for (part, replacement) in replacements.iter().chain([&tail]) {
            value.push_str(self.value.get(done..part.start).unwrap_or_default());
            origins.extend_from_slice(old.get(done..part.start).unwrap_or_default());
            let replaced = self.source.range(self.span_of(part.clone()));
            value.push_str(replacement);
            origins.resize(value.len(), replaced.start as u32..replaced.end as u32);
            done = part.end;
        }
        Self {
            value,
            source: Arc::clone(&self.source),
            bytes: self.bytes.clone(),
            style: self.style,
            origins: origins.into(),
        }
    }

    /// [`Self::replace`] for several parts.
    pub fn replace_all(&self, replacements: &[(Range<usize>, &str)]) -> Vec<Edit> {
        if matches!(self.style, Style::Plain | Style::Flow | Style::Computed) {
            return vec![self.replace(0..self.value.len(), self.rewritten(replacements).as_str())];
        }
        replacements.iter().map(|(part, replacement)| self.replace(part.clone(), replacement)).collect()
    }

    /// The edit that puts `replacement` in place of these bytes, quoted and indented as the scalar needs.
    pub fn replace(&self, part: Range<usize>, replacement: &str) -> Edit {
        let span = self.span_of(part.clone());
        let escaped = match self.style {
            Style::DoubleQuoted => replacement.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n"),
            Style::SingleQuoted => replacement.replace('\'', "''").replace('\n', " "),
            Style::Block => {
                let first = self.value.len() - self.value.trim_start().len();
                let indent = " ".repeat(self.span_of(first..first).column as usize - 1);
                replacement.replace('\n', &format!("\n{indent}"))
            }
            // A plain scalar cannot hold every text, so the whole of it is written anew.
            Style::Plain | Style::Flow | Style::Computed => {
                let (before, after) = (self.value.get(..part.start), self.value.get(part.end..));
                let whole = [before.unwrap_or_default(), replacement, after.unwrap_or_default()].concat();
                return Edit::in_policy(self.span(), super::to_inline(&whole.into()));
            }
        };
        Edit::in_policy(span, escaped)
    }

    /// Decoding only adds and drops white space, and resolves escapes. So the other characters of the
    /// value pair up, in order, with those of the source.
    fn align(&self) -> Vec<Range<u32>> {
        if self.style == Style::Computed {
            return vec![self.bytes.start as u32..self.bytes.end as u32; self.value.len()];
        }
        let quote = usize::from(matches!(self.style, Style::SingleQuoted | Style::DoubleQuoted));
        let mut at = self.bytes.start + quote;
        let mut origins = Vec::with_capacity(self.value.len());
        for decoded in self.value.chars() {
            let mut next = self.written_at(at);
            while let Some((length, true)) = next.filter(|_| !decoded.is_whitespace()) {
                at += length;
                next = self.written_at(at);
            }
            let length = match next {
                Some((length, is_space)) if is_space == decoded.is_whitespace() => length,
                _ => 0,
            };
            origins.resize(origins.len() + decoded.len_utf8(), at as u32..(at + length) as u32);
            at += length;
        }
        origins
    }

    /// The length of the character or escape written at `at`, and whether it stands for white space.
    fn written_at(&self, at: usize) -> Option<(usize, bool)> {
        let mut chars = self.source.slice(at..self.bytes.end).chars();
        let first = chars.next()?;
        Some(match (self.style, first, chars.next()) {
            (Style::SingleQuoted, '\'', Some('\'')) => (2, false),
            (Style::DoubleQuoted, '\\', Some(code @ ('x' | 'u' | 'U'))) => {
                let digits = if code == 'x' {
                    2
                } else if code == 'u' {
                    4
                } else {
                    8
                };
                let point = u32::from_str_radix(self.source.slice(at + 2..at + 2 + digits), 16).unwrap_or(0);
                let low_surrogate = if (0xD800..0xDC00).contains(&point) { 6 } else { 0 };
                (2 + digits + low_surrogate, char::from_u32(point).is_some_and(char::is_whitespace))
            }
            (Style::DoubleQuoted, '\\', Some(code)) => {
                (1 + code.len_utf8(), code.is_whitespace() || "nrtvfN_LP".contains(code))
            }
            _ => (first.len_utf8(), first.is_whitespace()),
        })
    }
}
