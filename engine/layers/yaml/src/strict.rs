//! Follows `scannerc.go` of go.yaml.in/yaml/v2, the parser of kubectl 1.34.
//!
//! That parser refuses or misreads some texts that YAML 1.2 and our parser allow, so they are refused here.

use std::ops::Range;

use granit_parser::{Event, ScalarStyle, StructureStyle};

use super::error::{Problem, ReadError};

/// Follows the events of one document. Its offsets count within `text`.
pub struct Strict<'a> {
    text: &'a str,
    has_tabs: bool,
    /// Where the last scalar or bracket ended.
    done: usize,
    /// The column from which the white space after a plain scalar may have tabs, if such a scalar came last.
    tabs_from: Option<usize>,
    /// The column of each block that is open, and whether it is a map.
    blocks: Vec<(usize, bool)>,
    brackets: usize,
}

impl<'a> Strict<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, has_tabs: text.contains('\t'), done: 0, tabs_from: None, blocks: Vec::new(), brackets: 0 }
    }

    pub fn check(&mut self, event: &Event<'_>, bytes: Range<usize>) -> Result<(), ReadError> {
        match event {
            Event::Anchor { name, .. } => anchor(name, bytes),
            Event::Scalar { style, .. } if !bytes.is_empty() => self.scalar(*style, bytes),
            Event::Alias { .. } => self.pass(bytes),
            Event::StreamEnd { .. } => self.pass(self.text.len()..self.text.len()),
            Event::SequenceStart { style, .. } | Event::MappingStart { style, .. } => {
                if *style == StructureStyle::Flow || self.brackets > 0 {
                    self.pass(bytes.start..bytes.start)?;
                    self.brackets += 1;
                } else if self.has_tabs {
                    let is_map = matches!(event, Event::MappingStart { .. });
                    self.blocks.push((self.block_column(is_map, bytes.start), is_map));
                }
                Ok(())
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } if self.brackets > 0 => {
                self.pass(bytes)?;
                self.brackets -= 1;
                Ok(())
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                self.blocks.pop();
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn slice(&self, bytes: Range<usize>) -> &'a str {
        self.text.get(bytes).unwrap_or_default()
    }

    /// A list that is not indented under its key begins after its first dash.
    fn block_column(&self, is_map: bool, start: usize) -> usize {
        let before = self.line_before(start);
        match self.blocks.last() {
            Some(&(outer, true)) if !is_map && before.get(outer..).map(str::trim) == Some("-") => outer,
            _ => before.len(),
        }
    }

    fn line_before(&self, offset: usize) -> &'a str {
        self.slice(0..offset).rsplit('\n').next().unwrap_or_default()
    }

    fn scalar(&mut self, style: ScalarStyle, bytes: Range<usize>) -> Result<(), ReadError> {
        let (written, start) = (self.slice(bytes.clone()), bytes.start);
        let header = self.slice(self.done..start);
        self.pass(bytes.clone())?;
        let refuse =
            |at: usize, length: usize, problem: Problem| Err(ReadError::new(start + at..start + at + length, problem));
        match style {
            ScalarStyle::SingleQuoted { .. } => return Ok(()),
            ScalarStyle::DoubleQuoted { .. } => return escapes(written).map_or(Ok(()), |(at, why)| refuse(at, 2, why)),
            _ if self.has_tabs => {
                self.tabs_within(matches!(style, ScalarStyle::Plain { .. }), header, bytes.clone())?
            }
            _ => {}
        }
        if let Some((at, found)) = written.match_indices(['\u{85}', '\u{2028}', '\u{2029}']).next() {
            return refuse(at, found.len(), Problem::UnicodeLineBreak);
        }
        if self.brackets == 0 {
            return Ok(());
        }
        if let Some(at) = written.find('?').or(written.starts_with(':').then_some(0)) {
            return refuse(at, 1, Problem::IndicatorInBrackets);
        }
        let after = self.slice(bytes.end..self.text.len()).strip_prefix(':');
        if after.is_some_and(|rest| rest.starts_with([',', ']', '}'])) {
            return refuse(written.len(), 1, Problem::ColonInWord);
        }
        Ok(())
    }

    /// The lines of a plain or block scalar, blank ones too, may have tabs only past their indentation.
    fn tabs_within(&mut self, is_plain: bool, header: &str, bytes: Range<usize>) -> Result<(), ReadError> {
        let (written, least) = (self.slice(bytes.clone()), self.blocks.last().map_or(0, |(column, _)| column + 1));
        self.tabs_from = is_plain.then_some(least);
        let from = match is_plain || states_indentation(header) {
            true => least,
            false if written.starts_with('\t') => return Err(tab(bytes.start)),
            false => self.line_before(bytes.start).len(),
        };
        let mut starts = written.match_indices('\n').map(|(at, _)| bytes.start + at + 1);
        starts.try_for_each(|start| {
            let line = self.slice(start..self.text.len());
            let column = line.len() - line.trim_start_matches(' ').len();
            if column < from && line.trim_start_matches(' ').starts_with('\t') {
                Err(tab(start + column))
            } else {
                Ok(())
            }
        })
    }

    /// Moves past these bytes, and refuses a tab in the indentation of the lines before them.
    fn pass(&mut self, bytes: Range<usize>) -> Result<(), ReadError> {
        if !self.has_tabs || bytes.start < self.done {
            return Ok(());
        }
        let (mut offset, mut tabs_from) = (self.done, self.tabs_from.take());
        for line in self.slice(self.done..bytes.start).split_inclusive('\n') {
            let begins_line = offset == 0 || self.slice(0..offset).ends_with('\n');
            let indentation = line.strip_suffix(line.trim_start_matches([' ', '\t', '-'])).unwrap_or_default();
            if let Some(column) = indentation.find('\t').filter(|_| begins_line) {
                let follows_plain = tabs_from.filter(|_| !indentation.trim_end().contains('-'));
                if follows_plain.map_or(self.brackets == 0, |from| column < from) {
                    return Err(tab(offset + column));
                }
            }
            tabs_from = tabs_from.filter(|_| line.trim().is_empty());
            offset += line.len();
        }
        self.done = bytes.end;
        Ok(())
    }
}

fn tab(at: usize) -> ReadError {
    ReadError::new(at..at + 1, Problem::TabInIndentation)
}

/// Whether a block scalar begins as `|2` does.
fn states_indentation(header: &str) -> bool {
    let marks = header.split_once(['|', '>']).map_or("", |(_, marks)| marks);
    marks.trim_start_matches(['+', '-']).starts_with(|c: char| c.is_ascii_digit())
}

fn anchor(name: &str, bytes: Range<usize>) -> Result<(), ReadError> {
    if name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c)) {
        return Ok(());
    }
    Err(ReadError::new(bytes, Problem::AnchorName))
}

/// The first escape that only JSON has.
fn escapes(written: &str) -> Option<(usize, Problem)> {
    let mut rest = written;
    loop {
        let (_, escape) = rest.split_once('\\')?;
        let at = written.len() - escape.len() - 1;
        let point = escape.strip_prefix('u').and_then(|digits| u32::from_str_radix(digits.get(..4)?, 16).ok());
        if escape.starts_with('/') {
            return Some((at, Problem::EscapedSlash));
        } else if point.is_some_and(|point| char::from_u32(point).is_none()) {
            return Some((at, Problem::SurrogatePair));
        }
        rest = escape.strip_prefix('\\').unwrap_or(escape);
    }
}

/// kubectl cuts a stream at lines of `---` alone. `part` is what stands between two of those.
pub fn separators(part: &str) -> Result<(), ReadError> {
    let (mut offset, mut has_ended) = (0, false);
    for line in part.split_inclusive('\n') {
        let bytes = offset..offset + line.trim_end().len();
        if line.starts_with("---") {
            return Err(ReadError::new(bytes, Problem::TextAfterSeparator));
        } else if line.starts_with("...") && line.split_whitespace().next() == Some("...") {
            has_ended = true;
        } else if has_ended && line.trim_start().starts_with(|c| c != '#') {
            return Err(ReadError::new(bytes, Problem::TextAfterEnd));
        }
        offset += line.len();
    }
    Ok(())
}
