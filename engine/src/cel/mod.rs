//! The Common Expression Language.
