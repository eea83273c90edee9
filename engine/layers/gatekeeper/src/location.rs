//! Follows `pkg/mutation/path/token/scanner.go` and `pkg/mutation/path/parser/parser.go` of Gatekeeper 3.23.
//!
//! Reads and prints the language of `location` and `subPath`, such as `spec.containers[name: *].image`.

use std::{fmt, ops::Range};

use mutalab_model::{limits, report::Diagnostics};
use mutalab_yaml::Node;
use serde_json::Value;
use thiserror::Error;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Location(pub Vec<Part>);

#[derive(Clone, Debug, PartialEq)]
pub enum Part {
    Field(String),
    /// The items of a list whose field `key` holds `value`, a string or an integer. A `value` of `None` stands for `*`,
    /// which chooses every item.
    Items {
        key: String,
        value: Option<Value>,
    },
}

#[derive(Debug, PartialEq, Error)]
#[error("{kind}")]
struct SyntaxError {
    bytes: Range<usize>,
    kind: SyntaxErrorKind,
}

#[derive(Debug, PartialEq, Error)]
enum SyntaxErrorKind {
    /// `found` is `None` at the end of the text.
    #[error("expected {expected}, and found {}; {advice}", found.map_or("the end".to_owned(), |c| format!("`{c}`")))]
    Unexpected { expected: Expected, found: Option<char>, advice: &'static str },
    #[error("this quote is never closed")]
    UnclosedQuote,
    #[error("this number does not fit 64 bits")]
    HugeNumber,
}

#[derive(Debug, PartialEq)]
enum Expected {
    Sign(char),
    Name,
    ItemKey,
}

impl fmt::Display for Expected {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sign(sign) => write!(out, "`{sign}`"),
            Self::Name => out.write_str("a name"),
            Self::ItemKey => out.write_str("a field's name"),
        }
    }
}

impl Location {
    /// The approximate length of the location as text.
    pub fn bytes(&self) -> usize {
        self.0.iter().map(|(Part::Field(name) | Part::Items { key: name, .. })| name.len() + 1).sum()
    }

    /// The location's fields up to its first list step, as nested maps.
    pub fn outline(&self) -> Value {
        self.0.iter().rfold(Value::Null, |inner, part| match part {
            Part::Field(name) => Value::from_iter([(name, inner)]),
            Part::Items { .. } => Value::Null,
        })
    }

    /// Reads a location, and reports its errors. An absent node gives the empty location.
    pub fn compile(node: Option<Node<'_>>, diagnostics: &mut Diagnostics) -> Option<Self> {
        let Some(text) = node.and_then(Node::text) else { return Some(Self::default()) };
        match Self::parse(text.as_str()) {
            Ok(location) if location.0.len() <= limits::NESTING => return Some(location),
            Ok(_) => {
                diagnostics.limit(text.span(), format!("this is longer than the limit of {} steps", limits::NESTING))
            }
            Err(error) => diagnostics.invalid(text.span_of(error.bytes.clone()), error.to_string()),
        };
        None
    }

    fn parse(text: &str) -> Result<Self, SyntaxError> {
        let mut reader = Reader { text, at: 0 };
        let mut parts = Vec::new();
        while reader.peek().is_some() {
            if !parts.is_empty() {
                reader.expect('.', "quote a name that holds other characters than letters, digits, `_` and `-`")?;
            }
            parts.push(Part::Field(reader.name()?));
            if reader.take('[') {
                parts.push(reader.items()?);
            }
        }
        Ok(Self(parts))
    }

    /// The path of `parts` in one object, given the index that each list step took.
    pub fn concrete(parts: &[Part], indices: &[usize]) -> String {
        let mut indices = indices.iter();
        let mut path = String::new();
        for part in parts {
            match (part, if matches!(part, Part::Field(_)) { None } else { indices.next() }) {
                (_, Some(index)) => path += &format!("[{index}]"),
                (Part::Field(_), _) if !path.is_empty() => path += &format!(".{part}"),
                _ => path += &part.to_string(),
            }
        }
        path
    }
}

impl fmt::Display for Location {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&Self::concrete(&self.0, &[]))
    }
}

impl fmt::Display for Part {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Field(name) => out.write_str(&quoted(name)),
            Self::Items { key, value: None } => write!(out, "[{}: *]", quoted(key)),
            Self::Items { key, value: Some(Value::String(value)) } => {
                write!(out, "[{}: {}]", quoted(key), quoted(value))
            }
            Self::Items { key, value: Some(number) } => write!(out, "[{}: {number}]", quoted(key)),
        }
    }
}

fn is_word_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '-'
}

fn quoted(name: &str) -> String {
    if name.starts_with(|c: char| !c.is_ascii_digit()) && name.chars().all(is_word_char) {
        name.to_owned()
    } else {
        format!("\"{}\"", name.replace('\\', "\\\\").replace('"', "\\\""))
    }
}

struct Reader<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Reader<'a> {
    fn rest(&self) -> &'a str {
        self.text.get(self.at..).unwrap_or_default()
    }

    fn take_while(&mut self, accepts: impl Fn(char) -> bool) -> &'a str {
        let taken = self.rest().split(|c| !accepts(c)).next().unwrap_or_default();
        self.at += taken.len();
        taken
    }

    fn peek(&mut self) -> Option<char> {
        self.take_while(|c| " \t\r\n".contains(c));
        self.rest().chars().next()
    }

    fn take(&mut self, sign: char) -> bool {
        let is_next = self.peek() == Some(sign);
        self.at += usize::from(is_next);
        is_next
    }

    fn expect(&mut self, sign: char, advice: &'static str) -> Result<(), SyntaxError> {
        if self.take(sign) { Ok(()) } else { Err(self.unexpected(Expected::Sign(sign), advice)) }
    }

    fn unexpected(&mut self, expected: Expected, advice: &'static str) -> SyntaxError {
        let found = self.peek();
        SyntaxError {
            bytes: self.at..self.at + found.map_or(0, char::len_utf8),
            kind: SyntaxErrorKind::Unexpected { expected, found, advice },
        }
    }

    fn name(&mut self) -> Result<String, SyntaxError> {
        match self.peek() {
            Some(quote @ ('"' | '\'')) => self.string(quote),
            Some(c) if is_word_char(c) && !c.is_ascii_digit() => Ok(self.take_while(is_word_char).to_owned()),
            _ => Err(self.unexpected(Expected::Name, "quote one that begins with a digit or holds other signs")),
        }
    }

    /// Reads a quoted name. A backslash makes the next character stand for itself, so `\n` is the letter `n`.
    fn string(&mut self, quote: char) -> Result<String, SyntaxError> {
        let (mut content, mut is_escaped) = (String::new(), false);
        for (offset, c) in self.rest().char_indices().skip(1) {
            if c == quote && !is_escaped {
                self.at += offset + 1;
                return Ok(content);
            }
            is_escaped = c == '\\' && !is_escaped;
            content.extend((!is_escaped).then_some(c));
        }
        Err(SyntaxError { bytes: self.at..self.text.len(), kind: SyntaxErrorKind::UnclosedQuote })
    }

    fn items(&mut self) -> Result<Part, SyntaxError> {
        const FORM: &str = "items are chosen by a field, as in `[name: app]` or `[name: *]`, and never by index";
        if self.peek().is_none_or(|c| c == '*' || c == ']' || c.is_ascii_digit()) {
            return Err(self.unexpected(Expected::ItemKey, FORM));
        }
        let key = self.name()?;
        self.expect(':', FORM)?;
        let value = match self.peek() {
            Some('0'..='9') => Some(self.integer()?.into()),
            _ if self.take('*') => None,
            _ => Some(self.name()?.into()),
        };
        self.expect(']', "`*` stands only alone, and a value with other signs needs quotes")?;
        Ok(Part::Items { key, value })
    }

    fn integer(&mut self) -> Result<i64, SyntaxError> {
        let start = self.at;
        let parsed = self.take_while(|c| c.is_ascii_digit()).parse();
        parsed.map_err(|_| SyntaxError { bytes: start..self.at, kind: SyntaxErrorKind::HugeNumber })
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    fn locations() -> impl Strategy<Value = Location> {
        const NAME: &str = "[a-c0-9_.*:/'\"\\\\é \\[\\]-]{0,4}";
        let value = prop_oneof![
            Just(None),
            NAME.prop_map(|name| Some(name.into())),
            (0..i64::MAX).prop_map(|n| Some(n.into()))
        ];
        let items = prop::option::of((NAME, value).prop_map(|(key, value)| Part::Items { key, value }));
        prop::collection::vec((NAME, items), 0..5).prop_map(|steps| {
            Location(steps.into_iter().flat_map(|(name, items)| [Some(Part::Field(name)), items]).flatten().collect())
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn printing_then_parsing_gives_the_same_location(location in locations()) {
            prop_assert_eq!(Location::parse(&location.to_string()), Ok(location));
        }
    }

    #[test]
    fn an_error_points_at_its_character() {
        for (text, at) in [
            ("a.b[0]", 4),
            ("a.", 2),
            ("a[k: x*]", 6),
            ("a.x/y", 3),
            ("a.'b", 2),
            ("a[k: 1][l: 2]", 7),
            ("a[k: 1x]", 6),
        ] {
            assert_eq!(Location::parse(text).unwrap_err().bytes.start, at, "{text}");
        }
    }
}
