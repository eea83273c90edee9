//! Follows `pkg/engine/variables/operator` of Kyverno 1.19.0.
//!
//! This module has the operators of a condition, and the ways in which they read one type as another.

use std::cmp::Ordering;

use mutalab_go::{self as go, duration, semver::Version, wildcard};
use mutalab_kube::quantity::Quantity;
use mutalab_model::json;
use serde_json::Value;

use super::sets::{self, Membership};
use crate::classic::{anchors::Comparison, variables::TypedValue};

/// The operators that the CRD lists. Where no schema applies, Kyverno also accepts `Equal` and `NotEqual`.
pub const OPERATORS: &[&str] = &[
    "Equals",
    "NotEquals",
    "AnyIn",
    "AllIn",
    "AnyNotIn",
    "AllNotIn",
    "In",
    "NotIn",
    "GreaterThan",
    "GreaterThanOrEquals",
    "LessThan",
    "LessThanOrEquals",
    "DurationGreaterThan",
    "DurationGreaterThanOrEquals",
    "DurationLessThan",
    "DurationLessThanOrEquals",
];

#[derive(Clone, Copy, Debug)]
pub enum Operator {
    Equals,
    NotEquals,
    Set(Membership),
    In { negated: bool },
    Order(Comparison),
    Duration(Comparison),
}

impl Operator {
    pub fn parse(name: &str) -> Option<Self> {
        let comparison = |name: &str| match name {
            "greaterthan" => Some(Comparison::Greater),
            "greaterthanorequals" => Some(Comparison::AtLeast),
            "lessthan" => Some(Comparison::Less),
            "lessthanorequals" => Some(Comparison::AtMost),
            _ => None,
        };
        let name = name.to_ascii_lowercase();
        Some(match name.as_str() {
            "equals" | "equal" => Self::Equals,
            "notequals" | "notequal" => Self::NotEquals,
            "anyin" | "allin" | "anynotin" | "allnotin" => {
                Self::Set(Membership { of_all: name.starts_with("all"), negated: name.contains("not") })
            }
            "in" | "notin" => Self::In { negated: name == "notin" },
            _ => match name.strip_prefix("duration") {
                Some(rest) => Self::Duration(comparison(rest)?),
                None => Self::Order(comparison(&name)?),
            },
        })
    }

    pub fn panics_on(self, key: &Value) -> bool {
        matches!(self, Self::In { .. }) && key.as_array().is_some_and(|items| !items.iter().all(Value::is_string))
    }

    /// The work of comparing these, in bytes. A set operator tries each item of one side on each of the other.
    pub fn work(self, key: &Value, value: &Value) -> usize {
        let (keys, values) = (Strings::of(key), Strings::of(value));
        let matching = match self {
            Self::Set(_) | Self::In { .. } => keys.work_on(&values).saturating_add(values.work_on(&keys)),
            _ => values.looks.saturating_mul(keys.bytes),
        };
        matching.saturating_add(2 * (json::weight(key) + json::weight(value)))
    }

    /// Why the operator does not hold, where a reader could not tell that from the two values.
    pub fn obstacle(self, key: &TypedValue, value: &TypedValue) -> Option<String> {
        let (left, right) = (&key.value, &value.value);
        let kinds = || format!("{} with {}", json::describe(left), json::describe(right));
        let is_quantity = |side: &Value| side.as_str().map(|text| Quantity::parse(text).is_ok());
        Some(match self {
            _ if left.is_null() => "no operator holds for null".to_owned(),
            Self::Equals if left == right && key.has_int64 != value.has_int64 => {
                "Kyverno holds the numbers of one side as integers and those of the other as floats".to_owned()
            }
            Self::Equals if left.is_string() != right.is_string() && bare(left) == bare(right) => {
                format!("it compares {}", kinds())
            }
            Self::Equals if is_quantity(left) == Some(true) && right.as_str().is_some_and(wildcard::has_wildcard) => {
                "Kyverno reads that as a quantity, and then tries no wildcard".to_owned()
            }
            Self::Set(membership) if membership.holds(key, value).is_none() => {
                format!("neither it nor its opposite holds for {}; write the value as a list", kinds())
            }
            Self::In { negated } if sets::deprecated_in(key, value, negated).is_none() => {
                format!("neither it nor its opposite holds for {}; write the value as a list of strings", kinds())
            }
            Self::Order(_) if order(left, right).is_none() => "Kyverno cannot put these two in order".to_owned(),
            Self::Duration(_) if nanoseconds(left).and(nanoseconds(right)).is_none() => {
                "both must be durations, whose largest unit is `h`".to_owned()
            }
            _ => return None,
        })
    }

    pub fn holds(self, key: &TypedValue, value: &TypedValue) -> bool {
        match self {
            _ if key.value.is_null() => false,
            Self::Equals => equals(key, value),
            Self::NotEquals => !equals(key, value),
            Self::Set(membership) => membership.holds(key, value).unwrap_or(false),
            Self::In { negated } => sets::deprecated_in(key, value, negated).unwrap_or(false),
            Self::Order(comparison) => order(&key.value, &value.value).is_some_and(|it| comparison.accepts(it)),
            Self::Duration(comparison) => {
                let both = nanoseconds(&key.value).zip(nanoseconds(&value.value));
                both.is_some_and(|(key, value)| comparison.accepts(key.cmp(&value)))
            }
        }
    }
}

/// An operand, as the patterns or texts that it stands for.
#[derive(Default)]
struct Strings {
    count: usize,
    bytes: usize,
    looks: usize,
}

impl Strings {
    fn of(operand: &Value) -> Self {
        let items = operand.as_array().map_or(std::slice::from_ref(operand), Vec::as_slice);
        // A text may hold a list, as JSON.
        let listed = operand.as_str().filter(|text| text.trim_start().starts_with('['));
        let mut all = Self { count: items.len() + listed.map_or(0, |it| it.matches(',').count()), ..Self::default() };
        for item in items {
            all.bytes += item.as_str().map_or_else(|| json::weight(item) - json::VALUE_BYTES, str::len);
            all.looks += item.as_str().map_or(0, wildcard::looks);
        }
        all
    }

    /// Of trying each of these as a pattern on each of `texts`.
    fn work_on(&self, texts: &Self) -> usize {
        let reading = self.count.saturating_mul(wildcard::TRY_BYTES / 2).saturating_add(self.bytes / 8);
        reading.saturating_mul(texts.count).saturating_add(self.looks.saturating_mul(texts.bytes))
    }
}

fn bare(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

fn equals(key: &TypedValue, value: &TypedValue) -> bool {
    match (&key.value, &value.value) {
        (Value::Number(number), Value::String(text)) if key.has_int64 => text.parse().ok() == number.as_i64(),
        (Value::Number(number), Value::String(text)) => go::float::parse(text) == number.as_f64(),
        (Value::Number(left), Value::Number(right)) => left.as_f64() == right.as_f64(),
        (Value::String(text), right) => match (as_durations(&key.value, right), Quantity::parse(text), right) {
            (Some(ordering), ..) => ordering.is_eq(),
            (None, Ok(amount), Value::String(other)) => Quantity::parse(other) == Ok(amount),
            (None, Err(_), Value::String(pattern)) => wildcard::matches(pattern, text),
            _ => false,
        },
        (left, right) => left == right && (key.has_int64 == value.has_int64 || !has_whole_number(left)),
    }
}

fn has_whole_number(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().any(has_whole_number),
        Value::Object(map) => map.values().any(has_whole_number),
        _ => value.is_i64(),
    }
}

/// Orders the two sides as the first type that fits both: durations, quantities, numbers or versions.
fn order(key: &Value, value: &Value) -> Option<Ordering> {
    let texts = key.as_str().zip(value.as_str());
    let quantities = || texts.and_then(|(a, b)| Some(Quantity::parse(a).ok()?.cmp(&Quantity::parse(b).ok()?)));
    let versions = || texts.and_then(|(a, b)| Some(Version::parse(a).ok()?.cmp(&Version::parse(b).ok()?)));
    let number = |side: &Value| side.as_f64().or_else(|| go::float::parse(side.as_str()?));
    let numbers = || {
        let key = number(key)?;
        as_durations(&key.into(), value).or_else(|| key.partial_cmp(&number(value)?))
    };
    as_durations(key, value).or_else(quantities).or_else(numbers).or_else(versions)
}

/// Orders the two sides as durations. One side must be written as a duration, and `0` does not count as one.
fn as_durations(key: &Value, value: &Value) -> Option<Ordering> {
    if !(key.is_string() || value.is_string()) || key == "0" || value == "0" {
        return None;
    }
    Some(nanoseconds(key)?.cmp(&nanoseconds(value)?))
}

/// Reads a value as a duration. Kyverno takes a number for whole seconds.
fn nanoseconds(value: &Value) -> Option<i64> {
    match value {
        Value::String(text) => duration::parse(text).ok(),
        _ => Some((value.as_f64()? as i64).wrapping_mul(duration::SECOND)),
    }
}
