//! Kyverno's two dialects, and what they share.

pub mod cel;
pub mod classic;
mod far_target;
mod filter;
mod global_context;
mod pod_paths;
