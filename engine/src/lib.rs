//! Shows what a Kubernetes mutation policy does, and why, without a cluster.
//!
//! [`evaluate`] takes a [`Scenario`] and gives a [`Report`]. It touches no file, network, clock or
//! entropy, so the same Scenario always gives the same Report.
//!
//! This is the crate to depend on. The `mutalab-*` crates below it are its layers, and may change.

pub mod assist;
pub mod case;
mod checks;
mod dialects;
mod evaluate;
pub mod explore;
pub mod link;
pub mod migrate;
pub mod secret;
mod verdict;
pub mod view;
#[cfg(feature = "wasm")]
pub mod wasm;

pub use checks::needs_checks;
pub use dialects::{compile, is_policy};
pub use evaluate::{Answer, Judged, Options, Prepared, drop_traces, evaluate, evaluate_with};
pub use mutalab_admission::Ruling;
pub use mutalab_kube::profile::{Kubernetes, Releases};
pub use mutalab_model::{limits, report, report::Report, scenario, scenario::Scenario, span};
