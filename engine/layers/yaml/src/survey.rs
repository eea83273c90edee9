//! The size of a document, from one pass over its bytes. Parsing takes twenty times as long, so a text that is past
//! a limit is refused on this alone.

use std::ops::Range;

use mutalab_model::{json, limits};
use serde_json::{Map, Value};

use super::split;

/// A shorter text is parsed in a moment, whatever it holds.
const SURVEYED_BYTES: usize = 128 << 10;

/// It leaves out the lengths of strings, omitted values and what aliases repeat, so it errs on the small side.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Survey {
    /// The document's first token.
    pub start: Range<usize>,
    scalars: usize,
    keys: usize,
    lists: usize,
    maps: usize,
    /// It has the key `items`, and so may be a List of many objects.
    pub has_items: bool,
    /// It has an anchor, so its parts cannot be read alone.
    pub has_anchor: bool,
    /// Its `apiVersion` and `kind`, where they are written as simple scalars.
    pub envelope: Map<String, Value>,
}

impl Survey {
    /// Of each document that is not empty; of none, if the text is too short or too long to need it.
    pub fn all(text: &str) -> impl Iterator<Item = Self> {
        let parts = if Self::is_needed(text) { split::documents(text) } else { Vec::new() };
        parts.into_iter().map(|part| Self::of(text, part)).filter(|survey| survey.values() > 0)
    }

    pub(super) fn is_needed(text: &str) -> bool {
        (SURVEYED_BYTES..=limits::TEXT_BYTES).contains(&text.len())
    }

    /// Of the document in these bytes. Counting ends soon after `limits::TEXT_VALUES`.
    pub fn of(text: &str, part: Range<usize>) -> Self {
        let mut scan = Scan { text: text.as_bytes().get(..part.end).unwrap_or_default(), ..Scan::default() };
        (scan.at, scan.line_start) = (part.start, part.start);
        while scan.survey.values() <= limits::TEXT_VALUES && scan.token().is_some() {}
        scan.survey
    }

    /// As `limits::TEXT_VALUES` counts them.
    pub fn values(&self) -> usize {
        self.scalars + self.keys + self.lists + 2 * self.maps
    }

    /// See `json::footprint`.
    pub fn footprint(&self) -> usize {
        (self.scalars + self.lists + self.maps) * json::VALUE_BYTES
            + self.keys * json::KEY_BYTES
            + self.maps * json::MAP_BYTES
    }
}

#[derive(Default)]
struct Scan<'a> {
    /// Up to the document's end.
    text: &'a [u8],
    at: usize,
    line_start: usize,
    /// The brackets that are open.
    brackets: usize,
    /// The column of each indented collection that is open, and whether it is a list.
    blocks: Vec<(usize, bool)>,
    /// The key whose value comes next.
    key: &'a [u8],
    survey: Survey,
}

impl Scan<'_> {
    fn peek(&self, ahead: usize) -> Option<u8> {
        self.text.get(self.at + ahead).copied()
    }

    fn is_blank(&self, ahead: usize) -> bool {
        self.peek(ahead).is_none_or(|byte| byte.is_ascii_whitespace())
    }

    fn skip_while(&mut self, test: impl Fn(u8) -> bool) {
        while self.peek(0).is_some_and(&test) {
            self.at += 1;
        }
    }

    fn skip_blanks(&mut self) {
        while let Some(byte) = self.peek(0).filter(u8::is_ascii_whitespace) {
            self.at += 1;
            if byte == b'\n' {
                self.line_start = self.at;
            }
        }
    }

    /// Passes one token; `None` at the end.
    fn token(&mut self) -> Option<()> {
        self.skip_blanks();
        let (first, start) = (self.peek(0)?, self.at);
        if self.survey.values() == 0 {
            self.survey.start = start..start;
        }
        self.at += 1;
        match first {
            b'#' => self.skip_while(|byte| byte != b'\n'),
            b'&' | b'!' => {
                self.survey.has_anchor |= first == b'&';
                self.skip_while(|byte| !byte.is_ascii_whitespace());
            }
            b'[' => (self.survey.lists, self.brackets) = (self.survey.lists + 1, self.brackets + 1),
            b'{' => (self.survey.maps, self.brackets) = (self.survey.maps + 1, self.brackets + 1),
            b']' | b'}' => self.brackets = self.brackets.saturating_sub(1),
            b',' => {}
            b'-' if self.brackets == 0 && self.is_blank(0) => self.enter_block(start, true),
            b'|' | b'>' => {
                self.survey.scalars += 1;
                self.skip_indented_lines();
            }
            _ => self.scalar(first, start),
        }
        Some(())
    }

    fn scalar(&mut self, first: u8, start: usize) {
        let is_quoted = matches!(first, b'"' | b'\'');
        if is_quoted {
            self.skip_quoted(first);
        } else {
            self.skip_plain();
        }
        let inset = usize::from(is_quoted);
        let written = self.text.get(start + inset..self.at - inset).unwrap_or_default().trim_ascii_end();
        self.skip_while(|byte| byte == b' ');
        if self.peek(0) == Some(b':') {
            self.at += 1;
            self.survey.keys += 1;
            self.survey.has_items |= written == b"items";
            self.key = written;
            if self.brackets == 0 {
                self.enter_block(start, false);
            }
        } else {
            self.survey.scalars += 1;
            if self.brackets + self.blocks.len() == 1 && matches!(self.key, b"apiVersion" | b"kind") {
                let [key, value] = [self.key, written].map(String::from_utf8_lossy);
                self.survey.envelope.insert(key.into_owned(), value.into());
            }
            if self.brackets == 0 && !is_quoted {
                self.skip_indented_lines();
            }
        }
    }

    fn skip_quoted(&mut self, quote: u8) {
        while let Some(byte) = self.peek(0) {
            let escapes = if quote == b'"' { byte == b'\\' } else { byte == quote && self.peek(1) == Some(quote) };
            self.at += 1 + usize::from(escapes);
            if byte == quote && !escapes {
                return;
            }
        }
    }

    fn skip_plain(&mut self) {
        while let Some(byte) = self.peek(0) {
            let ends = match byte {
                b':' => self.is_blank(1),
                b' ' => self.peek(1) == Some(b'#'),
                b'\n' => self.brackets == 0,
                b',' | b'[' | b']' | b'{' | b'}' => self.brackets > 0,
                _ => false,
            };
            if ends {
                return;
            }
            self.at += 1;
        }
    }

    /// The rest of a scalar: this line, and those that are indented further than its collection.
    fn skip_indented_lines(&mut self) {
        loop {
            self.skip_while(|byte| byte != b'\n');
            self.skip_blanks();
            let is_outside = |&(column, _): &(usize, bool)| self.at - self.line_start <= column;
            if self.peek(0).is_none() || self.blocks.last().is_some_and(is_outside) {
                return;
            }
        }
    }

    /// For a key or a dash that begins at `start`. A list may stand in the same column as its key.
    fn enter_block(&mut self, start: usize, is_list: bool) {
        let block = (start.saturating_sub(self.line_start), is_list);
        while self.blocks.pop_if(|open| *open > block).is_some() {}
        if self.blocks.last() != Some(&block) {
            self.blocks.push(block);
            *(if is_list { &mut self.survey.lists } else { &mut self.survey.maps }) += 1;
        }
    }
}
