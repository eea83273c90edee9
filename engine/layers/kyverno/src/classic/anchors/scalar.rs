//! Follows `pkg/engine/pattern/pattern.go` of Kyverno 1.19.0.
//!
//! Matches one value against a pattern such as `>=2 & <8 | 16`.

use std::cmp::Ordering;

use mutalab_go::{self as go, duration, wildcard};
use mutalab_kube::quantity::Quantity;
use serde_json::Value;

/// The work of trying one term as a duration, a quantity and a text.
const TERM_BYTES: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Comparison {
    /// Splits a pattern into the comparison that it begins with and the operand.
    pub fn split(pattern: &str) -> (Self, &str) {
        let signs = [
            (">=", Self::AtLeast),
            ("<=", Self::AtMost),
            (">", Self::Greater),
            ("<", Self::Less),
            ("!", Self::NotEqual),
        ];
        let found = signs.into_iter().find_map(|(sign, comparison)| Some((comparison, pattern.strip_prefix(sign)?)));
        found.filter(|_| pattern.len() > 1).unwrap_or((Self::Equal, pattern))
    }

    pub fn accepts(self, ordering: Ordering) -> bool {
        match self {
            Self::Equal => ordering.is_eq(),
            Self::NotEqual => ordering.is_ne(),
            Self::Less => ordering.is_lt(),
            Self::AtMost => ordering.is_le(),
            Self::Greater => ordering.is_gt(),
            Self::AtLeast => ordering.is_ge(),
        }
    }
}

/// `has_int64` says that Kyverno holds a whole number as an integer, which it prints differently from a float.
pub fn matches(value: &Value, pattern: &Value, has_int64: bool) -> bool {
    match pattern {
        Value::Null => value.is_null() || value == "" || value == false || value.as_f64() == Some(0.0),
        Value::Number(number) => value.as_f64().or_else(|| go::float::parse(value.as_str()?)) == number.as_f64(),
        Value::String(_) if has_int64 && value.is_i64() => matches(&value.to_string().into(), pattern, false),
        Value::String(text) => {
            value == pattern
                || text
                    .split('|')
                    .any(|choice| choice.split('&').all(|term| matches_term(value, term.trim_matches(' '))))
        }
        _ => value == pattern,
    }
}

/// The work of `matches`, which reads the value anew for each term.
pub fn work(value: &Value, pattern: &Value) -> usize {
    let length = value.as_str().map_or(0, str::len);
    let term = |term: &str| (1 + wildcard::looks(term)).saturating_mul(length).saturating_add(TERM_BYTES + term.len());
    pattern.as_str().unwrap_or_default().split(['|', '&']).map(term).fold(0, usize::saturating_add)
}

pub fn is_range(pattern: &str) -> bool {
    bounds(pattern, "-").is_some()
}

fn bounds<'a>(pattern: &'a str, separator: &str) -> Option<(&'a str, &'a str)> {
    let is_bound = |text: &str| {
        let number =
            text.strip_prefix(['-', '+', '|']).unwrap_or(text).trim_end_matches(|c: char| c.is_ascii_alphabetic());
        number.splitn(2, '.').all(|digits| !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()))
    };
    let at = pattern.get(1..)?.find(separator)? + 1;
    let (low, high) = (pattern.get(..at)?, pattern.get(at + separator.len()..)?);
    (is_bound(low) && is_bound(high)).then_some((low, high))
}

fn matches_term(value: &Value, term: &str) -> bool {
    if let Some((low, high)) = bounds(term, "!-") {
        return compare(value, Comparison::Less, low) || compare(value, Comparison::Greater, high);
    }
    if let Some((low, high)) = bounds(term, "-") {
        return compare(value, Comparison::AtLeast, low) && compare(value, Comparison::AtMost, high);
    }
    let (comparison, operand) = Comparison::split(term);
    compare(value, comparison, operand.trim())
}

/// Compares the two sides as durations if both parse, else as quantities, and else as text with wildcards.
fn compare(value: &Value, comparison: Comparison, operand: &str) -> bool {
    let amount = match value {
        Value::Null => "0".to_owned(),
        Value::Number(number) => format!("{:.6}", number.as_f64().unwrap_or_default()),
        _ => value.as_str().unwrap_or_default().to_owned(),
    };
    let durations = || Some(duration::parse(operand).ok()?.cmp(&duration::parse(&amount).ok()?));
    let quantities = || Some(Quantity::parse(operand).ok()?.cmp(&Quantity::parse(&amount).ok()?));
    if let Some(ordering) = durations().or_else(quantities) {
        return comparison.accepts(ordering.reverse());
    }
    let text = match value {
        Value::String(_) => amount,
        Value::Bool(flag) => flag.to_string(),
        // Kyverno prints a number in scientific notation here, so a wildcard sees 8080 as `8.08E+03`.
        Value::Number(number) => go::float::scientific(number.as_f64().unwrap_or_default(), 2).to_uppercase(),
        _ => return false,
    };
    match comparison {
        Comparison::Equal => wildcard::matches(operand, &text),
        Comparison::NotEqual => !wildcard::matches(operand, &text),
        _ => false,
    }
}
