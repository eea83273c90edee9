//! JMESPath, as Kyverno's fork runs it.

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

pub use self::{
    data::{Data, LazyMap},
    error::{Crash, Error, Failure, Limit, SyntaxProblem},
    functions::signatures,
};
use self::{evaluate::Search, parse::Node};

#[derive(Clone, Debug)]
pub struct Expression(Arc<Node>);

/// How a search goes about it, and what it took.
#[derive(Default)]
pub struct MapOrder {
    /// Asks for `keys`, `values` and `*` to go against the written order.
    pub is_backwards: bool,
    /// Whether one of those had several entries to put in order.
    pub has_walked_map: bool,
}

impl Expression {
    /// As upstream, an unknown function or a wrong argument fails only when it is reached.
    pub fn parse(text: &str) -> Result<Self, Error> {
        parse::parse(text).map(|tree| Self(Arc::new(tree)))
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
        outside.budget.spend(0).map_err(|exceeded| Error::Limit(Limit::Request(exceeded)))?;
        let search = Search::new(outside, order.is_backwards);
        let found = search.evaluate(&self.0, &root).and_then(|found| match found.is_borrowed() {
            true => Ok(found),
            false => search.charge_whole(&found).map(|()| found),
        });
        search.finish(order).and(found)
    }
}
