//! Follows `api.go` of the kyverno/go-jmespath that Kyverno 1.19.0 pins.
//!
//! JMESPath as Kyverno runs it. "The fork" in this crate is kyverno/go-jmespath, which departs from the standard.

mod data;
mod error;
mod evaluate;
mod functions;
mod lex;
mod parse;
mod string;

use std::sync::Arc;

use mutalab_kube::Outside;
use serde_json::Value;

use self::evaluate::Search;
pub use self::{
    data::{Data, LazyMap},
    error::{Crash, Error, Failure, Limit, SyntaxProblem},
    functions::{Callee, signatures},
    parse::{Node, Projection},
};

#[derive(Clone, Debug)]
pub struct Expression(Arc<Node>);

/// The order in which a search walks maps, and whether that order could have mattered. Go's order is random.
#[derive(Default)]
pub struct MapOrder {
    /// Whether `keys`, `values` and `*` go against the written order.
    pub is_backwards: bool,
    /// Set by the search if `keys`, `values` or `*` met a map with several entries.
    pub has_walked_map: bool,
}

impl Expression {
    /// An unknown function or a wrong argument is no error here, because the fork fails only when it reaches the call.
    pub fn parse(text: &str) -> Result<Self, Error> {
        parse::parse(text).map(|tree| Self(Arc::new(tree)))
    }

    pub fn tree(&self) -> &Node {
        &self.0
    }

    pub fn search(&self, root: Data<'_>, outside: &Outside) -> Result<Value, Error> {
        self.search_data(root, outside, &mut MapOrder::default()).map(|found| found.to_value())
    }

    /// The result borrows from the data, so nothing is copied.
    pub fn search_data<'a>(
        &'a self,
        root: Data<'a>,
        outside: &Outside,
        order: &mut MapOrder,
    ) -> Result<Data<'a>, Error> {
        outside.fuel.spend(0).map_err(|exceeded| Error::Limit(Limit::Request(exceeded)))?;
        let search = Search::new(outside, order.is_backwards);
        let found = search.evaluate(&self.0, &root).and_then(|found| match found.is_borrowed() {
            true => Ok(found),
            false => search.charge_whole(&found).map(|()| found),
        });
        search.finish(order).and(found)
    }
}
