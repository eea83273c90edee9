//! Kyverno's two dialects, and what they share.

pub mod cel;
pub mod classic;
mod filter;
mod global_context;
mod pod_paths;
