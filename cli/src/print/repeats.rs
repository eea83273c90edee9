//! Prints a warning or note once, however many resources draw it.

use std::{collections::HashSet, hash::BuildHasher};

use mutalab_engine::report::Severity;

use super::counted;

#[derive(Default)]
pub struct Repeats {
    /// Only hashes are kept, since a long run may draw a different warning from each resource.
    seen: HashSet<u64>,
    left_out: usize,
}

impl Repeats {
    /// An error is never a repeat, since each has to be mended.
    pub fn is_new(&mut self, severity: Severity, text: &str) -> bool {
        let is_new = severity == Severity::Error || self.seen.insert(self.seen.hasher().hash_one(text));
        self.left_out += usize::from(!is_new);
        is_new
    }

    pub fn summary(&self) -> String {
        match self.left_out {
            0 => String::new(),
            count => format!("… and {} of the above, which `--output json` lists\n", counted(count, "repeat")),
        }
    }
}
