//! Kyverno's `{{ }}` variables: how they are found, what they can read, and how their values are filled in.

mod builtins;
mod context;
mod interpolation;
mod reference;
mod root;
pub mod scan;
mod scope;
mod sources;
mod template;

pub use builtins::overlay;
pub use context::ContextEntry;
pub use interpolation::Interpolation;
pub use scope::{Query, Scope, TypedValue};
pub use sources::{ApiCall, Path, Source};
pub use template::{Location, Resolver, Template};
