//! `match` and `exclude`, for one subject.

use mutalab_go::wildcard::has_wildcard;
use mutalab_kube::KindSelector;
use mutalab_kyverno::classic::model::{Clause, Filter, Match, Purpose, Test, WildSelector};
use mutalab_model::span::Span;

use super::scope::Scope;
use crate::{
    cel::Expr,
    draft::Condition,
    installation::is_user,
    notes::{Translated, refuse},
    patterns::{any_wildcard, has_pairs, selects},
    subject,
    term::Term,
};

/// The kinds that a block lists, with the span of their list.
pub fn kinds(block: &Match) -> impl Iterator<Item = (&KindSelector, Span)> {
    let clauses = block.filters.iter().flat_map(|filter| &filter.clauses);
    let listed = clauses.filter_map(|it| if let Test::Kinds(kinds) = &it.test { Some((kinds, it.span)) } else { None });
    listed.flat_map(|(kinds, span)| kinds.iter().map(move |kind| (kind, span)))
}

impl Scope<'_> {
    /// The conditions under which a block selects the request.
    pub fn selection(&self, block: &Match, purpose: Purpose) -> Translated<Vec<Condition>> {
        let mut filters = block.filters.iter().map(|it| self.filter(it, purpose)).collect::<Translated<Vec<_>>>()?;
        if block.needs_all {
            return Ok(filters.concat());
        }
        filters.retain(|conditions| conditions.iter().all(|it| it.expr != Expr::FALSE));
        filters.dedup();
        if let [only] = filters.as_slice() {
            return Ok(only.clone());
        }
        let each = filters.into_iter().map(|conditions| Expr::all(conditions.into_iter().map(|it| it.expr)));
        Ok(vec![Condition::new("matched", Expr::any(each))])
    }

    fn filter(&self, filter: &Filter, purpose: Purpose) -> Translated<Vec<Condition>> {
        let mut conditions = Vec::new();
        for clause in &filter.clauses {
            conditions.push(self.clause(clause, purpose)?);
            if conditions.last().is_some_and(|it| it.expr == Expr::FALSE) {
                break;
            }
        }
        Ok(if conditions.is_empty() { vec![Condition::new("matched", Expr::FALSE)] } else { conditions })
    }

    fn clause(&self, clause: &Clause, purpose: Purpose) -> Translated<Condition> {
        let (metadata, subject) = (self.object.field("metadata"), self.subject);
        let (name, expr) = match &clause.test {
            Test::Kinds(kinds) => ("kinds", Expr::flag(kinds.iter().any(|kind| subject.is_selected_by(kind)))),
            Test::Operations(_) if purpose == Purpose::Exception => ("operations", Expr::TRUE),
            Test::Operations(operations) => ("operations", subject::is_one_of(operations)),
            Test::Names(names) => {
                let name = metadata.field("name").expr.or_value(metadata.field("generateName").or_blank());
                ("names", any_wildcard(&name, names))
            }
            Test::Namespaces(names) if subject.is_core("Namespace") => {
                ("namespaces", any_wildcard(&metadata.field("name").or_blank(), names))
            }
            Test::Namespaces(names) => ("namespaces", any_wildcard(&subject.namespace().or_blank(), names)),
            Test::Annotations(wanted) => ("annotations", has_pairs(&metadata.field("annotations"), wanted)),
            Test::Labels(selector) => ("labels", labelled(selector, &metadata.field("labels"))),
            Test::NamespaceLabels(selector) => {
                let (is_namespace, holds) = (subject.is_namespace(), labelled(selector, &subject.namespace_labels()));
                let expr = match purpose {
                    Purpose::Exception => Expr::any([is_namespace, holds]),
                    _ => Expr::all([is_namespace.negated(), holds]),
                };
                let is_plain = subject.kind.namespaced && !subject.is_any_kind() && selector.wild.is_empty();
                let selector = selector.exact.clone().ok().filter(|_| is_plain);
                return Ok(Condition { selector, ..Condition::new("namespace-labels", expr) });
            }
            Test::Roles(_) | Test::ClusterRoles(_) => {
                return refuse(clause.span, "CEL is not told a user's roles; list the `subjects` that hold them");
            }
            Test::Subjects { users, groups } => ("subjects", is_user(users, groups)),
        };
        Ok(Condition::new(name, expr))
    }
}

fn labelled(selector: &WildSelector, labels: &Term) -> Expr {
    let exact = selector.exact.as_ref().map_or(Expr::FALSE, |exact| selects(exact, labels));
    Expr::all([exact, has_pairs(labels, &selector.wild)])
}

pub fn is_literal(pattern: &str) -> bool {
    !pattern.is_empty() && !has_wildcard(pattern)
}
