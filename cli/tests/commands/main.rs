//! The commands, run as a user runs them.
#![cfg(test)]

mod apply;
mod eval;
mod explain;
mod explore;
mod files;
mod kyverno;
mod link;
mod secrets;
mod setup;
mod support;
mod test;
mod workloads;
