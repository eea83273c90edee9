//! Shows what a Kubernetes mutation policy does, and why, without a cluster.
//!
//! [`evaluate`] takes a [`Scenario`] and gives a [`Report`]. It touches no file, network, clock or
//! entropy, so the same Scenario always gives the same Report.

pub mod admission;
pub mod assist;
pub mod case;
pub mod cel;
mod chain;
mod checks;
pub mod dialect;
mod evaluate;
pub mod go;
pub mod hcl;
pub mod inputs;
pub mod jmespath;
pub mod json;
pub mod kube;
pub mod limits;
pub mod link;
pub mod patch;
pub mod report;
pub mod scenario;
pub mod span;
mod verdict;
pub mod view;
#[cfg(feature = "wasm")]
pub mod wasm;
pub mod yaml;

pub use evaluate::{Answer, Options, Prepared, evaluate, evaluate_with};
pub use report::Report;
pub use scenario::Scenario;
