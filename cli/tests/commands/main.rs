//! The commands, run as a user runs them.
#![cfg(test)]

mod apply;
mod eval;
mod explain;
mod explore;
mod files;
mod gate;
mod install;
mod kyverno;
mod link;
mod migrate;
mod sample;
mod secrets;
mod setup;
mod support;
mod test;
mod workloads;
