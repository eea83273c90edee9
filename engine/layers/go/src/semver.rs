//! Follows `semver.go` and `range.go` of blang/semver 4.0.0.
//!
//! Semantic versions, and ranges of them.

use std::{cmp::Ordering, fmt, ops::Deref};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum VersionError {
    #[error("`{text}` is not a semantic version, such as `1.2.3`")]
    NotVersion { text: String },
    #[error("`{text}` is not a range of versions, such as `>=1.2.0 <2.0.0`")]
    NotRange { text: String },
}

/// A semantic version. Versions compare by precedence, so build metadata does not count.
#[derive(Clone, Debug)]
pub struct Version(semver::Version);

impl Version {
    pub const ZERO: Self = Self(semver::Version::new(0, 0, 0));

    pub fn parse(text: &str) -> Result<Self, VersionError> {
        text.parse().map(Self).map_err(|_| VersionError::NotVersion { text: text.to_owned() })
    }

    /// Reads a version that may have spaces around it, a leading `v`, leading zeros, or fewer than three numbers.
    pub fn parse_tolerant(text: &str) -> Result<Self, VersionError> {
        let text = text.trim();
        let unpadded = |part: &str| match part.trim_start_matches('0') {
            rest if rest.starts_with(|c: char| c.is_ascii_digit()) || part.len() < 2 && part != "0" => rest.to_owned(),
            rest => format!("0{rest}"),
        };
        let mut parts: Vec<String> = text.strip_prefix('v').unwrap_or(text).splitn(3, '.').map(unpadded).collect();
        parts.resize(3, "0".to_owned());
        Self::parse(&parts.join("."))
    }
}

impl Deref for Version {
    type Target = semver::Version;

    fn deref(&self) -> &semver::Version {
        &self.0
    }
}

impl Ord for Version {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.cmp_precedence(&other.0)
    }
}

impl PartialOrd for Version {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Version {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Version {}

impl fmt::Display for Version {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// A range is comparisons joined by spaces (and) and by ` || ` (or): `>=1.2.0 <2.x || 3.0.0`.
pub fn in_range(version: &Version, range: &str) -> Result<bool, VersionError> {
    let invalid = || VersionError::NotRange { text: range.to_owned() };
    let mut any = false;
    for alternative in words(range).split(|word| word == "||") {
        let held: Option<Vec<bool>> = alternative.iter().map(|comparison| holds(version, comparison)).collect();
        any |= !held.filter(|held| !held.is_empty()).ok_or_else(invalid)?.contains(&false);
    }
    Ok(any)
}

/// Splits a range into words, keeping an operator with the word after it. blang/semver drops words of one character.
fn words(range: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    for word in range.split(' ') {
        match words.last_mut().filter(|last| last.ends_with(['<', '>', '='])) {
            Some(last) => last.push_str(word),
            None => words.push(word.to_owned()),
        }
    }
    words.retain(|word| word.len() > 1);
    words
}

fn holds(version: &Version, comparison: &str) -> Option<bool> {
    let (operator, bound) = comparison.split_at_checked(comparison.find(|c: char| c.is_ascii_digit())?)?;
    if comparison.contains('x') {
        return holds_for_series(version, operator, bound);
    }
    let order = version.cmp(&Version::parse(bound).ok()?);
    Some(match operator {
        "" | "=" | "==" => order.is_eq(),
        "!" | "!=" => order.is_ne(),
        ">" => order.is_gt(),
        ">=" => order.is_ge(),
        "<" => order.is_lt(),
        "<=" => order.is_le(),
        _ => return None,
    })
}

/// Compares with a series, such as `1.x` or `1.2.x`. blang/semver reads `1.x.x` as `1.0.x`, and never finds a version
/// unequal to a series.
fn holds_for_series(version: &Version, operator: &str, series: &str) -> Option<bool> {
    let first = series.replacen(".x.x", ".x", 1).replacen(".x", ".0", 1);
    let first = Version::parse(&if first.split('.').count() == 2 { first + ".0" } else { first }).ok()?;
    let next = || match series.strip_suffix(".x")?.split('.').count() {
        1 => Some(Version(semver::Version::new(first.major.checked_add(1)?, 0, 0))),
        2 => Some(Version(semver::Version::new(first.major, first.minor.checked_add(1)?, 0))),
        _ => None,
    };
    Some(match operator {
        "" | "=" | "==" => (first.clone()..next()?).contains(version),
        "!" | "!=" => next().map(|_| false)?,
        ">" => *version >= next()?,
        ">=" => *version >= first,
        "<" => *version < first,
        "<=" => *version < next()?,
        _ => *version == first,
    })
}
