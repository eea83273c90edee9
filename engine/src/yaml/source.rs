//! An input's text, and the conversion between byte offsets and lines and columns.

use std::{ops::Range, sync::OnceLock};

use crate::span::Span;

#[derive(Debug)]
pub struct Source {
    text: String,
    line_starts: OnceLock<Vec<usize>>,
}

impl Source {
    pub fn new(text: &str) -> Self {
        Self { text: text.to_owned(), line_starts: OnceLock::new() }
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
        (line as u32, self.slice(start..offset).chars().count() as u32 + 1)
    }

    fn offset(&self, line: u32, column: u32) -> usize {
        let Some(&start) = self.line_starts().get(line.saturating_sub(1) as usize) else {
            return self.text.len();
        };
        let before = self.slice(start..self.text.len()).chars().take(column.saturating_sub(1) as usize);
        start + before.take_while(|&c| c != '\n').map(char::len_utf8).sum::<usize>()
    }
}
