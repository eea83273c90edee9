//! `{{ }}` variables: finding them, what they can see, and putting their values in.

mod builtins;
mod context;
mod reference;
mod root;
pub mod scan;
mod scope;
mod sources;
mod template;

pub use builtins::{overlay, pod_spec};
pub use context::Entry;
pub use scope::{Found, Query, Scope};
pub use template::{Interpolation, Resolver, Site, Template};
