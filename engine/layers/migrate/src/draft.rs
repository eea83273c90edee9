//! The rules of one new policy, put together.

use std::collections::BTreeSet;

use mutalab_kube::selector::Selector;
use mutalab_model::{scenario::Operation, span::Span};

use crate::{
    Form, Target,
    cel::Expr,
    edit::Patch,
    notes::Notes,
    subject::{self, Subject},
    term::unused,
};

/// One rule or mutator, translated for one subject.
#[derive(Clone, Debug)]
pub struct Step {
    pub name: String,
    pub span: Span,
    pub operations: Vec<Operation>,
    /// The conditions, in the order in which the original tests them.
    pub conditions: Vec<Condition>,
    pub variables: Vec<(String, Expr)>,
    pub patches: Vec<Patch>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Condition {
    pub name: String,
    pub expr: Expr,
    /// The `namespaceSelector` that says the same, if there is one.
    pub selector: Option<Selector>,
}

/// What a policy does with the requests that it matches. Subjects with equal bodies share a policy.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Body {
    pub operations: Vec<Operation>,
    pub namespaces: Selector,
    pub conditions: Vec<Condition>,
    pub variables: Vec<(String, Expr)>,
    /// Each mutation, with the name of the rule that it comes from.
    pub mutations: Vec<(String, Patch)>,
    pub existing: Option<Existing>,
    pub exemptions: Vec<Exemption>,
}

/// The existing objects that a policy changes.
#[derive(Clone, Debug, PartialEq)]
pub struct Existing {
    pub subjects: Vec<Subject>,
    pub names: Vec<String>,
    pub namespaces: Selector,
    pub labels: Selector,
    pub conditions: Vec<Condition>,
    pub skips_background_requests: bool,
}

/// A PolicyException for the new policy.
#[derive(Clone, Debug, PartialEq)]
pub struct Exemption {
    /// The position of the original exception among the source's documents.
    pub document: usize,
    pub conditions: Vec<Condition>,
    /// The rules that it exempts from. None stands for the whole policy.
    pub rules: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    pub subjects: Vec<Subject>,
    /// The subjects that a wildcard among `subjects` must leave to other policies.
    pub excluded: Vec<Subject>,
    /// The plurals of the controllers that Kyverno's own autogen is to cover.
    pub autogen: Vec<String>,
    pub body: Body,
}

impl Condition {
    pub fn new(name: &str, expr: Expr) -> Self {
        Self { name: name.to_owned(), expr, selector: None }
    }

    /// One condition for each operand of `&&`.
    pub fn each(name: &str, expr: &Expr) -> Vec<Self> {
        expr.operands("&&").iter().filter(|it| **it != Expr::TRUE).map(|it| Self::new(name, it.clone())).collect()
    }

    /// Whether the condition can be one of the policy's `matchConditions`. The API server tests those before Kyverno
    /// applies its filters, so one that may fail would deny requests that Kyverno never looks at.
    fn can_lead(&self, target: Target) -> bool {
        let unbound: &[&str] =
            if target == Target::MutatingPolicy { &["exceptions"] } else { &["variables", "namespaceObject"] };
        self.selector.is_some() || (!self.expr.may_fail() && !unbound.iter().any(|name| self.expr.mentions(name)))
    }
}

impl Step {
    pub fn new(name: &str, span: Span, operations: Vec<Operation>) -> Self {
        let (conditions, variables, patches) = Default::default();
        Self { name: name.to_owned(), span, operations, conditions, variables, patches }
    }

    /// Adds conditions. One that only tests the operation narrows the step's operations, unless the original would
    /// have tested something before it that may fail.
    pub fn require(&mut self, conditions: impl IntoIterator<Item = Condition>) {
        for condition in conditions.into_iter().filter(|it| it.expr != Expr::TRUE) {
            let holds = |it: &Operation| condition.expr.holds_where(&subject::operation(), &Expr::text(it.as_str()));
            if self.conditions.iter().any(|it| it.expr.may_fail()) {
                self.conditions.push(condition);
            } else if condition.expr == Expr::FALSE || holds(&Operation::Create).is_some() {
                self.operations.retain(|it| holds(it) == Some(true));
            } else if !self.conditions.iter().any(|it| it.expr == condition.expr) {
                self.conditions.push(condition);
            }
        }
    }

    pub fn never_runs(&self) -> bool {
        self.operations.is_empty()
    }

    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        let variables = self.variables.iter().map(|(_, expr)| expr);
        self.conditions.iter().map(|it| &it.expr).chain(variables).chain(self.patches.iter().map(Patch::expr))
    }

    pub fn keys_written(&self) -> BTreeSet<String> {
        self.patches.iter().flat_map(|patch| patch.expr().keys_written()).collect()
    }

    /// The conditions that the original tests before any that may fail.
    fn leading(&self) -> impl Iterator<Item = &Condition> {
        self.conditions.iter().take_while(|condition| !condition.expr.may_fail())
    }
}

impl Body {
    /// Puts steps in one policy. A condition that all of them share, and that none of them disturbs for a later one,
    /// becomes the policy's own. So do the original's `matchConditions`, which it too tests only once.
    pub fn of(steps: &[Step], target: Target, notes: &mut Notes) -> Self {
        let runs_on = |operation: &Operation| steps.iter().any(|step| step.operations.contains(operation));
        let mut body = Self { operations: Operation::ALL.into_iter().filter(runs_on).collect(), ..Self::default() };
        let written: BTreeSet<String> = steps.iter().rev().skip(1).flat_map(Step::keys_written).collect();
        let is_shared = |condition: &&Condition| {
            condition.can_lead(target)
                && (matches!(condition.expr, Expr::Written(_)) || !condition.expr.is_disturbed_by(&written))
                && steps.iter().all(|step| step.leading().any(|own| own.expr == condition.expr))
        };
        let shared: Vec<&Condition> = steps.iter().take(1).flat_map(Step::leading).filter(is_shared).collect();
        for condition in &shared {
            match &condition.selector {
                Some(selector) => body.namespaces.requirements.extend_from_slice(&selector.requirements),
                None => body.conditions.push((*condition).clone()),
            }
        }
        for step in steps {
            let has_all = body.operations.iter().all(|operation| step.operations.contains(operation));
            let operations = (!has_all).then(|| subject::is_one_of(&step.operations));
            let own = step.conditions.iter().filter(|it| !shared.iter().any(|other| other.expr == it.expr));
            body.add(step, Expr::all(operations.into_iter().chain(own.map(|it| it.expr.clone()))), target, notes);
        }
        body
    }

    /// Adds a step's mutations. The original tests `guard` once for all of them, and so does Kyverno with a variable.
    /// The API server computes its variables anew for each mutation.
    pub fn add(&mut self, step: &Step, mut guard: Expr, target: Target, notes: &mut Notes) {
        let first_own = self.variables.len();
        self.variables.extend_from_slice(&step.variables);
        if guard == Expr::FALSE {
            return;
        }
        if step.patches.len() > 1 && guard != Expr::TRUE {
            let taken: Vec<String> = self.variables.iter().map(|(name, _)| name.clone()).collect();
            let name = unused(&identifier(&format!("{}-applies", step.name)), &taken);
            let variable = Expr::variable(&name, &guard);
            self.variables.push((name, std::mem::replace(&mut guard, variable)));
        }
        let written = step.patches.iter().rev().skip(1).flat_map(|patch| patch.expr().keys_written()).collect();
        let mut own = self.variables.iter().skip(first_own);
        if target == Target::AdmissionPolicy && own.any(|(_, expr)| expr.is_disturbed_by(&written)) {
            let how = "the rule's conditions and variables read what it changes, and a MutatingAdmissionPolicy computes them anew for each mutation";
            notes.differs(step.span, how);
        }
        self.mutations.extend(step.patches.iter().map(|it| (step.name.clone(), it.clone().only_if(guard.clone()))));
    }

    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        let conditions = self.conditions.iter().map(|it| &it.expr).chain(self.variables.iter().map(|(_, expr)| expr));
        conditions.chain(self.mutations.iter().map(|(_, patch)| patch.expr()))
    }
}

impl Draft {
    /// One draft for each distinct body. `all` holds every subject of the original, with or without a body.
    pub fn gather(bodies: Vec<(Subject, Body)>, all: &[Subject], form: Form) -> Vec<Self> {
        let mut drafts: Vec<Self> = Vec::new();
        for (subject, body) in bodies.into_iter().filter(|(_, body)| !body.mutations.is_empty()) {
            let excluded: Vec<Subject> = all.iter().filter(|other| subject.covers(other)).cloned().collect();
            let is_alike = |draft: &&mut Self| draft.body == body && draft.excluded.is_empty() && excluded.is_empty();
            // A request for ephemeral containers stores nothing else, so any other write to it is in vain. An error
            // still denies it, which the exact form keeps.
            let writes_ephemeral = |expr: &Expr| expr.keys_written().contains("ephemeralContainers");
            let has_ephemeral = body.existing.is_none()
                && body.expressions().any(|it| writes_ephemeral(it) || (form == Form::Exact && it.may_fail()));
            let ephemeral = subject.ephemeral_containers().filter(|it| has_ephemeral && !all.contains(it));
            let subjects = [subject].into_iter().chain(ephemeral);
            match drafts.iter_mut().find(is_alike) {
                Some(draft) => draft.subjects.extend(subjects),
                None => drafts.push(Self { subjects: subjects.collect(), excluded, autogen: Vec::new(), body }),
            }
        }
        drafts
    }
}

/// A name as a CEL identifier in camel case.
pub fn identifier(name: &str) -> String {
    let mut words = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut joined = words.next().unwrap_or("value").to_owned();
    for word in words {
        joined.extend(word.chars().enumerate().map(|(at, c)| if at == 0 { c.to_ascii_uppercase() } else { c }));
    }
    let is_reserved =
        "as break const continue else for function if import let loop namespace package return var void while"
            .split(' ')
            .any(|word| word == joined);
    if crate::cel::is_identifier(&joined) && !is_reserved { joined } else { format!("the_{joined}") }
}
