//! Help with the inputs: offers, fixes and completion.

mod edit;

pub use edit::apply_fix;
