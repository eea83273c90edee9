//! The sizes past which an input is refused with a `limit` diagnostic.

/// Bytes in one input text.
pub const TEXT_BYTES: usize = 32 << 20;
/// Keys and values in one input text. A map counts twice.
pub const TEXT_VALUES: usize = 1_000_000;
/// Bytes that one object may take in memory, by `json::footprint`, also once it has the server's defaults.
pub const OBJECT_BYTES: usize = 48 << 20;
/// Likewise, for the checks that run the policies again, which hold twice as many copies of it.
pub const RERUN_OBJECT_BYTES: usize = 16 << 20;
/// Likewise, the cluster objects, old objects and resources of one Scenario together.
pub const WORLD_BYTES: usize = 144 << 20;
/// Likewise, the policies of one text, which take several times as much once they are compiled.
pub const POLICY_BYTES: usize = 32 << 20;
/// Bytes of all the CEL expressions of one text of policies.
pub const CEL_BYTES: usize = 1 << 20;
/// Levels of maps and lists in a value. Kyverno's own CRDs need fewer than half of them.
pub const NESTING: usize = 100;
/// Bytes of values that the aliases of one input may repeat.
pub const ALIAS_BYTES: usize = 16 << 20;
/// Bytes of values that policies may add to one object.
pub const GROWTH_BYTES: usize = 16 << 20;
/// Steps of one admission: each policy, rule, mutation, element and target.
pub const STEPS: usize = 30_000;
/// Bytes that the policies may build or walk for one request.
pub const WORK_BYTES: usize = 256 << 20;
/// Walks over the request's object and the cluster objects that they may take besides.
pub const OBJECT_WALKS: usize = 64;
/// Further walks over the object for each element of an outermost `foreach`.
pub const ELEMENT_WALKS: usize = 8;
/// Bytes that all those may come to, which is what takes about a second in wasm.
pub const MOST_WORK_BYTES: usize = 512 << 20;
/// The same two for the checks, which run the policies several times, and only warn when they run out.
pub const CHECK_WALKS: usize = 128;
pub const MOST_CHECK_BYTES: usize = 2 << 30;
/// Bytes that the policies and the checks may build or walk for all the requests of one Report.
pub const REPORT_WORK_BYTES: u64 = 64 << 30;
/// Those of them that may go to requests that give no complete result.
pub const LOST_WORK_BYTES: u64 = 128 << 20;
/// Bytes that the targets of one request may take in memory.
pub const TARGET_BYTES: usize = 80 << 20;
/// Bytes that the results of one Report may take in memory, without their traces.
pub const REPORT_BYTES: usize = 180 << 20;
/// Past so many bytes of traces, later results have none.
pub const TRACED_REPORT_BYTES: usize = 64 << 20;
/// Bytes of a link's Scenario, once inflated.
pub const LINK_BYTES: usize = 16 << 20;
/// Values of expressions that one trace keeps.
pub const OBSERVED_VALUES: usize = 20_000;
