//! The compiled form of a mutator, for code that reads mutators and does not run them.

pub use super::{
    image::ImageParts, installation::Installation, location::Part, matching::Criterion, mutator::Mutator,
    setter::Setter,
};
