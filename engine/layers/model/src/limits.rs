//! The limits that several crates share. `docs/limits.md` lists these and the others.
//!
//! A size in memory is an estimate by `json::footprint`, so that every build meets a limit at the same place.

/// The work that one request may take, with its checks. A unit pays for a byte that is kept in memory, or for up to
/// about four nanoseconds, so the fuel bounds both memory and time.
pub const FUEL: usize = 512 << 20;
/// The work that all the requests of one Report may take.
pub const REPORT_FUEL: u64 = 32 * FUEL as u64;
/// The work that all the inputs of one search may take.
pub const SEARCH_FUEL: u64 = 4 * REPORT_FUEL;
/// The size in memory of the results of one Report.
pub const REPORT_BYTES: usize = 256 << 20;

/// The bytes of one input text.
pub const TEXT_BYTES: usize = 32 << 20;
/// The keys and values in one input text. A map counts twice.
pub const TEXT_VALUES: usize = 1_000_000;
/// The bytes of values that the aliases of one text may repeat.
pub const ALIAS_BYTES: usize = 16 << 20;
/// The bytes of a link's Scenario, once inflated.
pub const LINK_BYTES: usize = 16 << 20;
/// The levels of maps and lists in a value. Kyverno's own CRDs need fewer than half as many.
pub const NESTING: usize = 100;
/// The size in memory of one object, also once it has the server's defaults.
pub const OBJECT_BYTES: usize = 48 << 20;
/// The size in memory of the cluster objects, old objects and resources of one Scenario together.
pub const WORLD_BYTES: usize = 144 << 20;
/// The size in memory of an object whose checks run the policies again. Those checks double the copies of the object.
pub const RERUN_OBJECT_BYTES: usize = 16 << 20;
/// The bytes of values that policies may write to one object.
pub const GROWTH_BYTES: usize = 16 << 20;
/// The size in memory of the targets of one request.
pub const TARGET_BYTES: usize = 80 << 20;
/// The documents that one migration takes.
pub const MIGRATED_DOCUMENTS: usize = 1_000;
/// The values of expressions that one trace keeps.
pub const OBSERVED_VALUES: usize = 20_000;

/// A limit that ends a whole request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Exceeded {
    #[error("the policies take more than the limit of work for one request")]
    Fuel,
    #[error("the policies write more than the limit of {} MiB", GROWTH_BYTES >> 20)]
    Growth,
    #[error("with what the API server adds, the object takes more than the limit of {} MiB", OBJECT_BYTES >> 20)]
    DefaultedObject,
    #[error("the targets take more than the limit of {} MiB in memory", TARGET_BYTES >> 20)]
    Targets,
}
