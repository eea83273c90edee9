//! `{{ }}` variables: finding them, what they can see, and putting their values in.

mod builtins;
mod context;
mod interpolation;
mod reference;
mod root;
pub mod scan;
mod scope;
mod sources;
mod template;

pub use builtins::{overlay, pod_spec};
pub use context::ContextEntry;
pub use interpolation::Interpolation;
pub use scope::{Query, Scope, TypedValue};
pub use template::{Location, Resolver, Template};
