//! Follows `pkg/engine/anchor/anchor.go` of Kyverno 1.19.0.
//!
//! The anchors of `patchStrategicMerge` are resolved against the object before the merge. Those of a
//! validate rule's pattern decide which parts of the pattern apply.

mod clean;
mod miss;
pub mod pattern;
mod resolve;
pub mod scalar;

pub use miss::{Effect, Miss};
pub use resolve::{NoPatch, Omission, Outcomes, resolve};
pub use scalar::Comparison;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    /// A plain key.
    None,
    /// `(key)`
    Condition,
    /// `<(key)`
    Global,
    /// `+(key)`
    Add,
    /// `=(key)`
    Equality,
    /// `X(key)`
    Negation,
    /// `^(key)`
    Existence,
}

impl Anchor {
    /// Splits a key into its anchor and the plain key inside.
    pub fn parse(key: &str) -> (Self, &str) {
        let parts = key.trim().strip_suffix(')').and_then(|rest| rest.split_once('('));
        match parts.filter(|(_, name)| !name.is_empty() && !name.contains('\n')) {
            Some(("", name)) => (Self::Condition, name),
            Some(("<", name)) => (Self::Global, name),
            Some(("+", name)) => (Self::Add, name),
            Some(("=", name)) => (Self::Equality, name),
            Some(("X", name)) => (Self::Negation, name),
            Some(("^", name)) => (Self::Existence, name),
            _ => (Self::None, key),
        }
    }

    fn of(key: &str) -> Self {
        Self::parse(key).0
    }

    fn is_test(self) -> bool {
        matches!(self, Self::Condition | Self::Global)
    }

    /// Whether the anchor has an effect in a patch. The other anchors mean something only inside a test.
    fn acts_in_patch(self) -> bool {
        self.is_test() || self == Self::Add
    }
}
