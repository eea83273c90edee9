//! The counts of a run.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use super::class::Class;
use crate::print::counted;

/// The classes of a summary in its order, each with whether it is named when it is empty.
const ALONE: [(Class, bool); 5] = [
    (Class::Mutated, true),
    (Class::Unchanged, true),
    (Class::Denied, true),
    (Class::Refused, false),
    (Class::Incomplete, false),
];
const COMPARED: [(Class, bool); 5] = [
    (Class::NewlyRefused, true),
    (Class::NewlyAdmitted, true),
    (Class::Changed, true),
    (Class::Same, true),
    (Class::Incomplete, false),
];

#[derive(Default)]
pub struct Tally {
    counts: BTreeMap<Class, usize>,
    pub total: usize,
    pub failing: usize,
}

impl Tally {
    pub fn add(&mut self, class: Class, fails: bool) {
        *self.counts.entry(class).or_default() += 1;
        self.total += 1;
        self.failing += usize::from(fails);
    }

    pub fn exactly(&self, class: Class) -> usize {
        self.counts.get(&class).copied().unwrap_or(0)
    }

    fn count(&self, class: Class) -> usize {
        self.exactly(class) + if class == Class::Same { self.exactly(Class::StillRefused) } else { 0 }
    }

    /// The total, and the counts that add up to it.
    pub fn sentence(&self, is_compared: bool) -> String {
        let classes = if is_compared { COMPARED } else { ALONE };
        let named = classes.into_iter().filter(|(class, is_always_named)| *is_always_named || self.count(*class) > 0);
        let part = |(class, _): (Class, bool)| match (class, self.exactly(Class::StillRefused)) {
            (Class::Same, refused @ 1..) => format!("{} same (both sets refuse {refused} of them)", self.count(class)),
            _ => format!("{} {}", self.count(class), class.words()),
        };
        format!("{}: {}", counted(self.total, "resource"), Vec::from_iter(named.map(part)).join(", "))
    }

    pub fn json(&self, is_compared: bool) -> Map<String, Value> {
        let classes = if is_compared { COMPARED } else { ALONE };
        classes.into_iter().map(|(class, _)| (class.id().to_owned(), self.count(class).into())).collect()
    }
}
