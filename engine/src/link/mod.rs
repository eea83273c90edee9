//! Scenarios as link fragments.

mod v1;

pub use v1::{decode_v1, encode_v1};
