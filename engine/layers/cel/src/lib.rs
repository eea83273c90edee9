//! The Common Expression Language, as Kubernetes (cel-go 0.26, and 0.29 from 1.37) and Kyverno 1.19 (0.30) offer it.
//! "Upstream" in this crate is cel-go with the libraries that those two add.
//!
//! Text is parsed into a [`syntax`] tree, which the checker resolves into an [`expr`] tree, which the
//! evaluator walks. The tables in [`library`] feed the checker, the evaluator, completion and the manual.

mod check;
mod error;
mod eval;
mod expr;
mod library;
mod meter;
mod parse;
mod program;
mod scope;
pub mod syntax;
mod types;
mod value;

pub use error::{Error, ErrorKind, EvalError, ScratchError};
pub use library::{Signature, function_reference, signatures};
pub use program::{Declarations, Environment, Expected, Program, Variables, compile};
pub use scope::{Bindings, Memory, Scope};
pub use syntax::{Initialiser, InitialiserField};
pub use value::{List, Map, Object, Origin, RESERVED_WORDS, Site, Value};
