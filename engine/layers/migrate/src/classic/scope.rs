//! What the expressions of one rule can see while it is translated.

use std::collections::BTreeSet;

use mutalab_kyverno::classic::model::ContextEntry;
use mutalab_model::{scenario::Operation, span::Span};

use crate::{
    Job,
    cel::Expr,
    draft::identifier,
    edit::Loop,
    notes::{Notes, Translated, refuse},
    subject::Subject,
    term::{Missing, Term, unused},
};

/// The most nodes that one expression of a rewrite may have. A default or a context entry repeats its parts, so a
/// small rule could otherwise grow without bound.
const MOST_NODES: usize = 4_000;
/// The most nodes that may be built for one rule and one kind.
const MOST_WORK: usize = 400_000;
const MOST_DEPTH: usize = 48;
/// The fields in which, or below which, real objects have wildcards, quotes and backslashes.
const FREE_TEXT: [&str; 13] = [
    "annotations",
    "args",
    "command",
    "data",
    "dnsNames",
    "host",
    "hostnames",
    "hosts",
    "nonResourceURLs",
    "path",
    "schedule",
    "stringData",
    "value",
];

/// What the earlier rules of a policy have left for the next.
#[derive(Clone, Default)]
pub struct Earlier {
    pub variables: Vec<String>,
    pub keys_written: BTreeSet<String>,
}

pub struct Scope<'a> {
    pub job: Job<'a>,
    pub subject: &'a Subject,
    pub operations: Vec<Operation>,
    /// The namespace of a Policy, or "".
    pub home: &'a str,
    /// Kyverno's `request.object`.
    pub object: Term,
    /// Kyverno's `target`, with its kind.
    pub target: Option<(Term, Subject)>,
    /// The part of the policy that is being translated.
    pub span: Span,
    pub entries: Vec<&'a ContextEntry>,
    /// The loop of each enclosing `foreach`, outermost first.
    pub loops: Vec<Loop>,
    /// The names that enclosing macros have bound.
    pub bound: Vec<String>,
    /// The values that the placeholders in a text stand for.
    pub holes: Vec<Term>,
    pub variables: Vec<(String, Expr)>,
    /// The entries that have been translated, by their spans.
    pub loaded: Vec<(Span, Term)>,
    /// The paths that are there, and the risks that have been run, once the conditions so far have held.
    pub known: Vec<Expr>,
    pub earlier: Earlier,
    /// Whether some rule of the policy picks list items by position, so that the order of every list matters.
    pub minds_positions: bool,
    /// Whether merged items go first in every list, as Kyverno puts them.
    pub copies_order: bool,
    /// Whether this rule does so.
    pub reads_positions: bool,
    pub notes: Notes,
    work: usize,
    depth: usize,
}

impl<'a> Scope<'a> {
    pub fn new(job: Job<'a>, subject: &'a Subject, home: &'a str, span: Span) -> Self {
        let object = Term::named("object", subject.object_type());
        let has_namespace = subject.kind.namespaced && !subject.is_any_kind();
        Self {
            job,
            subject,
            operations: Vec::new(),
            home,
            known: Vec::from_iter(has_namespace.then(|| object.at(&["metadata", "namespace"]).expr)),
            object,
            target: None,
            span,
            entries: Vec::new(),
            loops: Vec::new(),
            bound: Vec::new(),
            holes: Vec::new(),
            variables: Vec::new(),
            loaded: Vec::new(),
            earlier: Earlier::default(),
            minds_positions: false,
            copies_order: job.form == crate::Form::Exact,
            reads_positions: false,
            notes: Notes::default(),
            work: 0,
            depth: 0,
        }
    }

    pub fn refuse<T>(&self, reason: impl Into<String>) -> Translated<T> {
        refuse(self.span, reason)
    }

    pub fn differs(&mut self, how: impl AsRef<str>) {
        self.notes.differs(self.span, how);
    }

    /// Runs `work` with `span` as the place of what it reports.
    pub fn at<T>(&mut self, span: Span, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.span, span);
        let answer = work(self);
        self.span = outer;
        answer
    }

    /// Builds one term, within the limits of size and depth.
    pub fn bounded(&mut self, build: impl FnOnce(&mut Self) -> Translated<Term>) -> Translated<Term> {
        if self.depth == MOST_DEPTH {
            return self.refuse(format!("this is nested past the limit of {MOST_DEPTH} levels"));
        }
        self.depth += 1;
        let term = build(self);
        self.depth -= 1;
        let nodes = term.as_ref().map_or(0, |term| term.expr.parts().len());
        self.work += nodes;
        if nodes > MOST_NODES || self.work > MOST_WORK {
            return self.refuse("its CEL would be past the limit of size");
        }
        term
    }

    /// The object that the rule patches.
    pub fn patched(&self) -> Term {
        self.target.as_ref().map_or(&self.object, |(target, _)| target).clone()
    }

    /// Whether Kyverno may hold the object's whole numbers as integers, which JMESPath does not take for numbers.
    pub fn has_int64(&self) -> bool {
        self.target.is_some() || !self.earlier.keys_written.is_empty()
    }

    /// A key of a map. The key is read plainly if a condition has shown that it is there.
    pub fn child(&self, map: &Term, key: Expr, missing: Missing) -> Term {
        let optional = map.child(key.clone(), Missing::IsAbsent);
        if self.is_known(&optional.expr) { optional.known() } else { map.child(key, missing) }
    }

    pub fn is_known(&self, expr: &Expr) -> bool {
        let leads_to =
            |known: &Expr| known.as_path().zip(expr.as_path()).is_some_and(|(all, own)| all.starts_with(&own));
        self.known.iter().any(|known| known == expr || leads_to(known))
    }

    /// Takes in what follows from a condition that holds, and that was evaluated whole.
    pub fn learn(&mut self, condition: &Expr) {
        self.known.extend(condition.implied_paths().into_iter().cloned());
    }

    /// A loop over `list`, whose variables are free here.
    pub fn loop_over(&self, list: &Term) -> Loop {
        let taken = self.loops.iter().flat_map(Loop::variables).chain(self.bound.iter().cloned());
        Loop::over(list, &taken.collect::<Vec<_>>())
    }

    /// Runs `work` inside a macro that binds the variables of `each`.
    pub fn inside<T>(&mut self, each: &Loop, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.bound.len();
        self.bound.extend(each.variables());
        let answer = work(self);
        self.bound.truncate(outer);
        answer
    }

    pub fn reads_element(&self, expr: &Expr) -> bool {
        self.loops.iter().any(|each| each.is_read_by(expr))
    }

    /// Gives a value a variable of the policy, unless it is a literal, may be absent, or belongs to one element.
    pub fn declare(&mut self, name: &str, term: Term) -> Term {
        let is_plain = term.expr.constant().is_some() || term.expr == Expr::name("namespaceObject");
        if is_plain || term.expr.is_optional() || self.reads_element(&term.expr) {
            return term;
        }
        let taken = self.earlier.variables.iter().chain(self.variables.iter().map(|(name, _)| name));
        let name = unused(&identifier(name), &taken.cloned().collect::<Vec<_>>());
        let variable = Expr::variable(&name, &term.expr);
        self.variables.push((name, term.expr));
        Term::new(variable, term.ty)
    }

    /// The expression, and the definitions of the variables that it depends on.
    pub fn unfolded<'e>(&'e self, expr: &'e Expr) -> Vec<&'e Expr> {
        let mut all = vec![expr];
        for (name, definition) in self.variables.iter().rev() {
            if all.iter().any(|it| it.reads_variable(name)) {
                all.push(definition);
            }
        }
        all
    }

    /// Whether a string may hold any characters at all, as an annotation may and a name may not.
    pub fn is_free_text(&self, expr: &Expr) -> bool {
        !self.unfolded(expr).iter().any(|it| it.kyverno_call() == Some("image.GetMetadata"))
            && self.reads_any(expr, &FREE_TEXT)
    }

    /// Whether a string may hold a quote or a backslash, as the user `CORP\tom` does.
    pub fn is_prose(&self, expr: &Expr) -> bool {
        self.is_free_text(expr) || self.reads_any(expr, &["username"])
    }

    /// Whether a string may be a lone `*`, by which RBAC and capabilities mean everything.
    pub fn may_be_star(&self, expr: &Expr) -> bool {
        self.reads_any(expr, &["apiGroups", "capabilities", "resourceNames", "verbs"])
            || ["rules", "resources"].iter().all(|key| self.reads_any(expr, &[key]))
    }

    pub fn reads_any(&self, expr: &Expr, keys: &[&str]) -> bool {
        self.unfolded(expr).iter().flat_map(|it| it.keys_read()).any(|key| keys.contains(&key.as_str()))
    }
}
