//! What a policy dialect is to the rest of the engine, and what several dialects share.

pub mod cel_policy;
pub mod envelope;
pub mod exclusive_labels;
mod interface;
pub mod misnamed;
pub mod pod_security;

pub use interface::{Compiled, Dialect, Policies, Wanted};
