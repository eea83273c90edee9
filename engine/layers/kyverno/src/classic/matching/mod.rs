//! Follows `pkg/engine/utils/match.go` of Kyverno 1.19.0.
//!
//! This module evaluates `match` and `exclude`.

mod clause;
mod sample;

pub use clause::{Clause, Test, WildSelector};
use mutalab_admission::Run;
use mutalab_kube::{AdmissionRequest, KindSelector, Outside};
use mutalab_model::{
    json::Lookup,
    report::{Finding, ReasonCode},
    scenario::Operation,
    span::Span,
};
use mutalab_yaml::Node;
use serde_json::Value;

use super::ending::Reason;

/// The object and the request that a filter is tested on.
#[derive(Clone, Copy)]
pub struct Candidate<'a> {
    /// The object as earlier rules left it. For DELETE, this is the deleted object.
    pub object: &'a Value,
    pub request: &'a AdmissionRequest,
    outside: &'a Outside<'a>,
}

impl<'a> Candidate<'a> {
    pub fn new<'r: 'a>(object: &'a Value, run: &Run<'r>) -> Self {
        Self { object, request: run.request, outside: run.outside }
    }
}

#[derive(Debug)]
pub struct Match {
    pub span: Span,
    pub needs_all: bool,
    pub filters: Vec<Filter>,
}

/// A filter selects a request if all its clauses hold. A filter without clauses selects nothing.
#[derive(Debug)]
pub struct Filter {
    pub clauses: Vec<Clause>,
}

/// What a filter is used for, which decides the clauses that count.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Match,
    Exclude,
    Exception,
}

/// The clause that fails, or `None` if the filter is empty.
pub struct Mismatch<'a>(Option<&'a Clause>);

/// The filters of a block: those of `any`, else those of `all`, else the block itself.
pub fn filter_nodes(block: Node<'_>) -> Vec<Node<'_>> {
    list_key(block.value).map_or_else(|| vec![block], |key| block.list(key).collect())
}

pub fn list_key(block: &Value) -> Option<&'static str> {
    ["any", "all"].into_iter().find(|key| !block.list_at(&[key]).is_empty())
}

/// The kinds that a filter lists.
pub fn kinds_in(filter: &Value) -> impl Iterator<Item = KindSelector> {
    filter.list_at(&["resources", "kinds"]).iter().filter_map(Value::as_str).map(KindSelector::parse)
}

impl Match {
    /// Compiles a block. `effective` is the block as Kyverno runs it, which differs from `block` where autogen has
    /// changed the kinds.
    pub fn compile(block: Node<'_>, effective: &Value) -> Self {
        let key = list_key(effective);
        let values = key.map_or(std::slice::from_ref(effective), |key| effective.list_at(&[key]));
        let compile = |(node, value)| Filter { clauses: Clause::all_of(node, kinds_in(value).collect()) };
        let filters = filter_nodes(block).into_iter().zip(values).map(compile).collect();
        Self { span: block.key_span(), needs_all: key == Some("all"), filters }
    }

    /// Why the block does not select the candidate. Of several filters that fail, the one that got furthest is
    /// reported, because the author most likely meant that one.
    pub fn mismatch(&self, candidate: Candidate<'_>, purpose: Purpose) -> Option<Mismatch<'_>> {
        let mut misses = self.filters.iter().map(|filter| filter.mismatch(candidate, purpose));
        if self.needs_all {
            return misses.find_map(|miss| Some(miss?.1));
        }
        let first = misses.next()??;
        let furthest = misses.try_fold(first, |best, miss| miss.map(|miss| if miss.0 > best.0 { miss } else { best }));
        Some(furthest?.1)
    }

    /// A hint for a `match` that selects the candidate only because the request names no user.
    pub fn untested_user(&self, candidate: Candidate<'_>) -> Option<Finding> {
        let clause = self.filters.iter().flat_map(|filter| &filter.clauses).find(|clause| clause.is_about_user())?;
        // `Purpose::Exclude` tests every clause, including the clauses about the user.
        (candidate.is_anonymous() && self.mismatch(candidate, Purpose::Exclude).is_some()).then(|| {
            let message = format!(
                "`{}` is not tested, since the request names no user; a real one does, so give it `userInfo`, `roles` or `clusterRoles`",
                clause.field
            );
            Finding::hint(message).at(clause.span)
        })
    }

    pub fn explain(&self, mismatch: &Mismatch<'_>, candidate: Candidate<'_>) -> Reason {
        match mismatch.0 {
            Some(clause) => Reason {
                code: matches!(clause.test, Test::Kinds(_)).then_some(ReasonCode::OtherKind),
                ..Reason::new(clause.span, clause.explain(candidate, "allows"))
            },
            None => Reason::new(self.span, "`match` is empty"),
        }
    }

    /// Explains an `exclude` that selects the candidate, by the most specific clause of the filter.
    pub fn explain_exclusion(&self, candidate: Candidate<'_>) -> Reason {
        let filter = self.filters.iter().find(|filter| filter.mismatch(candidate, Purpose::Exclude).is_none());
        match filter.and_then(|filter| filter.clauses.last()) {
            Some(clause) => {
                Reason::new(clause.span, format!("under `exclude`, {}", clause.explain(candidate, "lists")))
            }
            None => Reason::new(self.span, "`exclude` selects it"),
        }
    }

    pub fn lists_kind_of(&self, request: &AdmissionRequest) -> bool {
        self.filters.iter().any(|filter| filter.lists_kind_of(request))
    }

    /// Whether this block registers the mutating webhook for the request. A filter without `operations` registers
    /// CREATE and UPDATE.
    pub fn registers_for(&self, request: &AdmissionRequest) -> bool {
        self.registers_by_default_for(&[Operation::Create, Operation::Update], request)
    }

    /// Whether this block registers a webhook for the request, where a filter without `operations` has the `usual` ones.
    pub fn registers_by_default_for(&self, usual: &[Operation], request: &AdmissionRequest) -> bool {
        let registers = |filter: &Filter| filter.operations().unwrap_or(usual).contains(&request.operation);
        self.filters.iter().any(|filter| filter.lists_kind_of(request) && registers(filter))
    }

    pub fn allows_create(&self) -> bool {
        self.filters.iter().filter_map(Filter::operations).all(|operations| operations.contains(&Operation::Create))
    }

    pub fn lists_operation(&self, operation: Operation) -> bool {
        self.filters.iter().filter_map(Filter::operations).any(|operations| operations.contains(&operation))
    }

    pub fn span(&self) -> Span {
        self.span
    }
}

impl Filter {
    /// The number of clauses that pass before one fails, and the clause that fails.
    fn mismatch(&self, candidate: Candidate<'_>, purpose: Purpose) -> Option<(usize, Mismatch<'_>)> {
        if self.clauses.is_empty() {
            return Some((0, Mismatch(None)));
        }
        let mut clauses = self.clauses.iter().enumerate();
        let (held, clause) =
            clauses.find(|(_, clause)| clause.counts(candidate, purpose) && !clause.holds(candidate))?;
        Some((held, Mismatch(Some(clause))))
    }

    fn lists_kind_of(&self, request: &AdmissionRequest) -> bool {
        self.clauses
            .iter()
            .any(|clause| matches!(&clause.test, Test::Kinds(kinds) if clause::any_selects(kinds, request)))
    }

    fn operations(&self) -> Option<&[Operation]> {
        self.clauses.iter().find_map(|clause| match &clause.test {
            Test::Operations(operations) => Some(operations.as_slice()),
            _ => None,
        })
    }
}
