//! An expression's text as tokens. The grammar judges whether each is valid.

use std::ops::Range;

use super::literal;

pub struct Tokens<'a> {
    source: &'a str,
    /// Words, numbers, strings and signs. Comments and white space are left out.
    tokens: Vec<Range<usize>>,
    /// The innermost bracket that is still open at the end.
    pub unclosed: Option<Range<usize>>,
    pub deepest: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(source: &'a str) -> Self {
        let (mut tokens, mut open, mut deepest) = (Vec::new(), Vec::new(), 0);
        let mut rest = source.trim_ascii_start();
        while let Some(first) = rest.chars().next() {
            let (start, length) = (source.len() - rest.len(), token_length(rest, first));
            if "([{".contains(first) {
                open.push(start..start + length);
                deepest = deepest.max(open.len());
            } else if ")]}".contains(first) {
                open.pop();
            }
            if !rest.starts_with("//") {
                tokens.push(start..start + length);
            }
            rest = rest.get(length..).unwrap_or_default().trim_ascii_start();
        }
        Self { source, tokens, unclosed: open.pop(), deepest }
    }

    pub fn count(&self) -> usize {
        self.tokens.len()
    }

    /// Past the last token, the range is empty.
    pub fn at(&self, index: usize) -> Range<usize> {
        let end = || self.tokens.last().map_or(0, |last| last.end);
        self.tokens.get(index).cloned().unwrap_or_else(|| end()..end())
    }

    pub fn before(&self, token: &Range<usize>) -> Range<usize> {
        self.at(self.tokens.partition_point(|earlier| earlier.end <= token.start).saturating_sub(1))
    }

    pub fn text(&self, range: &Range<usize>) -> &'a str {
        self.source.get(range.clone()).unwrap_or_default()
    }

    pub fn first_in_backticks(&self) -> Option<Range<usize>> {
        self.tokens.iter().find(|range| self.text(range).starts_with('`')).cloned()
    }
}

fn token_length(rest: &str, first: char) -> usize {
    if rest.starts_with("//") {
        return rest.find('\n').unwrap_or(rest.len());
    }
    if ["==", "!=", "<=", ">=", "&&", "||"].iter().any(|sign| rest.starts_with(sign)) {
        return 2;
    }
    if literal::is_number(rest) {
        return number_length(rest);
    }
    let word = rest.find(|it: char| !it.is_ascii_alphanumeric() && it != '_').unwrap_or(rest.len());
    let (prefix, after) = rest.split_at_checked(word).unwrap_or_default();
    let quote = ["\"\"\"", "'''", "\"", "'", "`"].into_iter().find(|quote| after.starts_with(quote));
    match quote {
        Some(quote) if ["", "r", "b", "br", "rb"].iter().any(|it| it.eq_ignore_ascii_case(prefix)) => {
            word + quoted_length(after.as_bytes(), quote.as_bytes(), prefix.contains(['r', 'R']))
        }
        _ => word.max(first.len_utf8()),
    }
}

fn number_length(text: &str) -> usize {
    // Each part is taken only if digits follow what leads it.
    let part = |at: usize, leads: &[&str], radix: u32| {
        let rest = text.get(at..)?;
        let digits = leads.iter().find_map(|lead| rest.strip_prefix(lead))?;
        let after = digits.trim_start_matches(|it: char| it.is_digit(radix));
        (after.len() < digits.len()).then(|| text.len() - after.len())
    };
    let unsigned = |at: usize| at + usize::from(text.get(at..).is_some_and(|rest| rest.starts_with(['u', 'U'])));
    if let Some(end) = part(0, &["0x"], 16) {
        return unsigned(end);
    }
    let whole = part(0, &[""], 10).unwrap_or(0);
    let fraction = part(whole, &["."], 10).unwrap_or(whole);
    let end = part(fraction, &["e+", "e-", "E+", "E-", "e", "E"], 10).unwrap_or(fraction);
    if end == whole { unsigned(end) } else { end }
}

fn quoted_length(text: &[u8], quote: &[u8], raw: bool) -> usize {
    let mut at = quote.len();
    while let Some(rest @ [first, ..]) = text.get(at..) {
        if rest.starts_with(quote) {
            return at + quote.len();
        }
        at += if *first == b'\\' && !raw { 2 } else { 1 };
    }
    text.len()
}
