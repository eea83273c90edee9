//! The sizes past which an input is refused with a `limit` diagnostic.

/// Bytes in one input text.
pub const TEXT_BYTES: usize = 128 << 20;
/// Keys and values in one input text.
pub const TEXT_VALUES: usize = 2_000_000;
/// Levels of maps and lists in a value. Kyverno's own CRDs need fewer than half of them.
pub const NESTING: usize = 100;
/// Bytes of values that the aliases of one input may repeat.
pub const ALIAS_BYTES: usize = 16 << 20;
/// Bytes of values that policies may add to one object.
pub const GROWTH_BYTES: usize = 16 << 20;
/// Bytes of a link's Scenario, once inflated.
pub const LINK_BYTES: usize = 16 << 20;
/// Values of expressions that one trace keeps.
pub const OBSERVED_VALUES: usize = 20_000;
