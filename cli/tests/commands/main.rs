//! The commands, run as a user runs them.
#![cfg(test)]

mod apply;
mod eval;
mod kyverno;
mod link;
mod support;
mod test;
