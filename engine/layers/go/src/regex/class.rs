//! Follows the character classes of `regexp/syntax/parse.go` of Go 1.26.
//!
//! Sets of characters: `[a-z]`, `\d`, `[:alpha:]`, `\pL`.

use std::{collections::BTreeMap, sync::LazyLock};

use mutalab_model::sort::SharedSort;

const LAST: u32 = char::MAX as u32;
/// Go's Unicode classes, as `scripts/unicode_classes.go` prints them.
const UNICODE: &str = include_str!("unicode.txt");

/// Inclusive ranges of code points.
#[derive(Clone, Debug, Default)]
pub struct Class(pub Vec<(u32, u32)>);

impl Class {
    /// `bounds` holds the first and last character of each range.
    fn ascii(bounds: &[u8]) -> Self {
        Self(bounds.as_chunks().0.iter().map(|&[low, high]| (low.into(), high.into())).collect())
    }

    pub fn any(with_newline: bool) -> Self {
        Self::ascii(if with_newline { b"" } else { b"\n\n" }).negated()
    }

    /// The class of `\d`, `\s` or `\w`.
    pub fn perl(letter: char) -> Option<Self> {
        match letter {
            'd' => Self::posix("digit"),
            's' => Some(Self::ascii(b"\t\n\x0c\r  ")),
            'w' => Self::posix("word"),
            _ => None,
        }
    }

    pub fn posix(name: &str) -> Option<Self> {
        Some(Self::ascii(match name {
            "alnum" => b"09AZaz",
            "alpha" => b"AZaz",
            "ascii" => b"\0\x7f",
            "blank" => b"\t\t  ",
            "cntrl" => b"\0\x1f\x7f\x7f",
            "digit" => b"09",
            "graph" => b"!~",
            "lower" => b"az",
            "print" => b" ~",
            "punct" => b"!/:@[`{~",
            "space" => b"\t\r  ",
            "upper" => b"AZ",
            "word" => b"09AZ__az",
            "xdigit" => b"09AFaf",
            _ => return None,
        }))
    }

    /// A category or a script. Case, spaces, hyphens and underscores in the name do not count.
    pub fn unicode(name: &str) -> Option<Self> {
        let name = name.replace([' ', '-', '_'], "").to_ascii_lowercase();
        match name.as_str() {
            "any" => return Some(Self::any(true)),
            "ascii" => return Self::posix("ascii"),
            "assigned" => return Self::unicode("cn").map(Self::negated),
            _ => {}
        }
        let mut classes = UNICODE.lines().filter_map(|line| line.split_once(' '));
        let (_, steps) = classes.find(|(names, _)| names.split(',').any(|known| known == name))?;
        let edges = steps.split(' ').scan(0, |edge: &mut u32, step| {
            *edge += step.parse::<u32>().ok()?;
            Some(*edge)
        });
        Some(Self(edges.collect::<Vec<_>>().as_chunks().0.iter().map(|&[start, end]| (start, end - 1)).collect()))
    }

    /// The same class with its ranges sorted, and with those that touch joined.
    pub fn tidied(mut self) -> Self {
        self.0.shared_sort();
        self.0.dedup_by(|next, kept| {
            let touches = next.0 <= kept.1 + 1;
            if touches {
                kept.1 = kept.1.max(next.1);
            }
            touches
        });
        self
    }

    pub fn negated(self) -> Self {
        let mut gaps = Vec::new();
        let mut start = 0;
        for (low, high) in self.tidied().0.into_iter().chain([(LAST + 1, LAST + 1)]) {
            if start < low {
                gaps.push((start, low - 1));
            }
            start = high + 1;
        }
        Self(gaps)
    }

    /// The class with the other cases of its letters added.
    pub fn folded(self) -> Self {
        let mut class = self.tidied();
        let cases = class.0.iter().flat_map(|&(low, high)| CASES.range(low..=high)).flat_map(|(_, cases)| cases);
        let cases: Vec<_> = cases.map(|&case| (case, case)).collect();
        class.0.extend(cases);
        class.tidied()
    }
}

/// All the cases of each letter that has any. For example, `k` has `K` and the Kelvin sign.
static CASES: LazyLock<BTreeMap<u32, Vec<u32>>> = LazyLock::new(|| {
    const CASED_SYMBOLS: [(u32, u32); 3] = [(0x345, 0x345), (0x2160, 0x217f), (0x24b6, 0x24e9)];
    let ranges = Class::unicode("lc").unwrap_or_default().0.into_iter().chain(CASED_SYMBOLS);
    let mut families: BTreeMap<u32, Vec<u32>> = BTreeMap::new();
    for letter in ranges.flat_map(|(low, high)| low..=high).filter_map(char::from_u32) {
        families.entry(crate::case::fold(letter).into()).or_default().push(letter.into());
    }
    // `collect` would bring a sort of its own into the download.
    let mut cases = BTreeMap::new();
    cases.extend(families.values().flat_map(|family| family.iter().map(|&letter| (letter, family.clone()))));
    cases
});
