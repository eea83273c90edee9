//! Shows what a Kubernetes mutation policy does, and why, without a cluster.
//!
//! [`evaluate`] takes a [`Scenario`] and gives a [`Report`]. It touches no file, network, clock or
//! entropy, so the same Scenario always gives the same Report.
//!
//! Modules that are hidden from these docs are open only for the project's own crates and tests, and may change.

#[doc(hidden)]
pub mod admission;
pub mod assist;
#[doc(hidden)]
pub mod budget;
pub mod case;
#[doc(hidden)]
pub mod cel;
mod chain;
mod checks;
#[doc(hidden)]
pub mod dialect;
mod evaluate;
#[doc(hidden)]
pub mod go;
#[doc(hidden)]
pub mod hcl;
#[doc(hidden)]
pub mod inputs;
#[doc(hidden)]
pub mod jmespath;
#[doc(hidden)]
pub mod json;
#[doc(hidden)]
pub mod kube;
pub mod limits;
pub mod link;
#[doc(hidden)]
pub mod patch;
pub mod report;
pub mod scenario;
pub mod secret;
pub mod span;
mod verdict;
pub mod view;
#[cfg(feature = "wasm")]
pub mod wasm;
#[doc(hidden)]
pub mod yaml;

pub use evaluate::{Answer, Options, Prepared, evaluate, evaluate_with};
pub use report::Report;
pub use scenario::Scenario;
