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
use mutalab_kube::Outside;
use mutalab_model::json::Lookup;
pub use resolve::{NoPatch, Omission, Outcomes, resolve};
pub use scalar::Comparison;
use serde_json::Value;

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

/// Notes which keys of the object's metadata a pattern or a patch names, with or without an anchor.
pub fn note_metadata_keys(pattern: &Value, object: &Value, outside: &Outside<'_>) {
    fn entries(map: &Value) -> impl Iterator<Item = (&str, &Value)> {
        map.as_object().into_iter().flatten().map(|(key, value)| (Anchor::parse(key).1, value))
    }
    for (_, metadata) in entries(pattern).filter(|(key, _)| *key == "metadata") {
        for (key, _) in entries(metadata) {
            outside.note_key(key, object.at(&["metadata", key]).and_then(Value::as_str));
        }
    }
}
