//! An input's text, and the conversion between byte offsets and lines and columns.

use std::{ops::Range, sync::OnceLock};

use mutalab_model::span::Span;

/// A dump in JSON may be one line, so columns are counted from the nearest of these marks.
const MARK_BYTES: usize = 128;

#[derive(Debug)]
pub struct Source {
    text: String,
    line_starts: OnceLock<Vec<usize>>,
    /// The number of characters before each mark.
    marks: OnceLock<Vec<usize>>,
}

impl Source {
    pub fn new(text: &str) -> Self {
        Self { text: text.to_owned(), line_starts: OnceLock::new(), marks: OnceLock::new() }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn slice(&self, bytes: Range<usize>) -> &str {
        self.text.get(bytes).unwrap_or_default()
    }

    pub fn span(&self, bytes: Range<usize>) -> Span {
        let ((line, column), (end_line, end_column)) = (self.position(bytes.start), self.position(bytes.end));
        Span { line, column, end_line, end_column }
    }

    /// The bytes that a span covers.
    pub fn range(&self, span: Span) -> Range<usize> {
        self.offset(span.line, span.column)..self.offset(span.end_line, span.end_column)
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            let later = self.text.match_indices('\n').map(|(offset, _)| offset + 1);
            std::iter::once(0).chain(later).collect()
        })
    }

    fn position(&self, offset: usize) -> (u32, u32) {
        let line = self.line_starts().partition_point(|&start| start <= offset);
        let start = self.line_starts().get(line - 1).copied().unwrap_or(0);
        let column = match offset - start {
            ..MARK_BYTES => self.characters(start..offset),
            _ => self.characters_before(offset) - self.characters_before(start),
        };
        (line as u32, column as u32 + 1)
    }

    /// The number of characters that begin within these bytes.
    fn characters(&self, bytes: Range<usize>) -> usize {
        (bytes.start..bytes.end.min(self.text.len())).filter(|&offset| self.text.is_char_boundary(offset)).count()
    }

    fn marks(&self) -> &[usize] {
        self.marks.get_or_init(|| {
            let totals = (0..=self.text.len()).step_by(MARK_BYTES).scan(0, |total, mark| {
                *total += self.characters(mark.saturating_sub(MARK_BYTES)..mark);
                Some(*total)
            });
            totals.collect()
        })
    }

    fn characters_before(&self, offset: usize) -> usize {
        let offset = offset.min(self.text.len());
        self.marks().get(offset / MARK_BYTES).unwrap_or(&0) + self.characters(offset - offset % MARK_BYTES..offset)
    }

    fn offset(&self, line: u32, column: u32) -> usize {
        let Some(&start) = self.line_starts().get(line.saturating_sub(1) as usize) else {
            return self.text.len();
        };
        let end = self.line_starts().get(line.max(1) as usize).map_or(self.text.len(), |next| next - 1);
        let (mut from, mut skipped) = (start, column.saturating_sub(1) as usize);
        if end - start > MARK_BYTES {
            let wanted = self.characters_before(start).saturating_add(skipped);
            let mark = self.marks().partition_point(|&before| before <= wanted) - 1;
            from = self.text.floor_char_boundary((mark * MARK_BYTES).clamp(start, end));
            skipped = wanted - self.characters_before(from);
        }
        from + self.slice(from..end).chars().take(skipped).map(char::len_utf8).sum::<usize>()
    }
}
