//! The ways to change an object, and to describe what changed.

mod align;
pub mod apply;
mod carry;
mod diff;
pub mod json;
pub mod strategic;

pub use align::{Origin, align};
pub use carry::carry;
pub use diff::{diff, diff_within};
