//! Just enough lexing to find where a sub-expression begins and ends.

use std::ops::Range;

pub struct Tokens<'a> {
    source: &'a str,
    /// Words, strings and single other characters. Comments and white space are left out.
    tokens: Vec<Token>,
    /// The innermost bracket that is still open at the end.
    pub unclosed: Option<Range<usize>>,
    pub deepest: usize,
}

struct Token {
    range: Range<usize>,
    /// For a bracket, the other one of its pair.
    partner: Option<Range<usize>>,
}

impl<'a> Tokens<'a> {
    pub fn new(source: &'a str) -> Self {
        let (mut tokens, mut open, mut deepest) = (Vec::<Token>::new(), Vec::new(), 0);
        let mut rest = source.trim_start();
        while let Some(first) = rest.chars().next() {
            let (start, length) = (source.len() - rest.len(), token_length(rest, first));
            let mut token = Token { range: start..start + length, partner: None };
            if "([{".contains(first) {
                open.push(tokens.len());
                deepest = deepest.max(open.len());
            } else if ")]}".contains(first)
                && let Some(opening) = open.pop().and_then(|index| tokens.get_mut(index))
            {
                opening.partner = Some(token.range.clone());
                token.partner = Some(opening.range.clone());
            }
            if !rest.starts_with("//") {
                tokens.push(token);
            }
            rest = rest.get(length..).unwrap_or_default().trim_start();
        }
        let unclosed = open.last().and_then(|&index| tokens.get(index)).map(|token| token.range.clone());
        Self { source, tokens, unclosed, deepest }
    }

    pub fn count(&self) -> usize {
        self.tokens.len()
    }

    /// The bytes of the token that is `steps` tokens away from the one at `byte`. The range is empty past the last
    /// token.
    pub fn near(&self, byte: usize, steps: isize) -> Range<usize> {
        let index = self.tokens.partition_point(|token| token.range.end <= byte).saturating_add_signed(steps);
        let end = self.source.trim_end().len();
        self.tokens.get(index).map_or(end..end, |token| token.range.clone())
    }

    pub fn text(&self, range: &Range<usize>) -> &'a str {
        self.source.get(range.clone()).unwrap_or_default()
    }

    /// These bytes, widened until every bracket in them has its partner.
    pub fn balanced(&self, range: Range<usize>) -> Range<usize> {
        let first = self.tokens.partition_point(|token| token.range.end <= range.start);
        let inside = self.tokens.iter().skip(first).take_while(|token| token.range.start < range.end);
        inside.filter_map(|token| token.partner.as_ref()).fold(range.clone(), |whole, partner| cover(&whole, partner))
    }

    pub fn first_in_backticks(&self) -> Option<Range<usize>> {
        self.tokens.iter().map(|token| token.range.clone()).find(|range| self.text(range).starts_with('`'))
    }
}

pub fn cover(one: &Range<usize>, other: &Range<usize>) -> Range<usize> {
    one.start.min(other.start)..one.end.max(other.end)
}

fn token_length(rest: &str, first: char) -> usize {
    if rest.starts_with("//") {
        return rest.find('\n').unwrap_or(rest.len());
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
