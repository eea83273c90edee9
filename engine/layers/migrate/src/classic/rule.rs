//! One rule as a step, for one subject.

use mutalab_kyverno::classic::model::{Action, Exception, Mutation, Policy, Purpose, Rule, Target, Test};
use mutalab_model::scenario::Operation;

use super::{exceptions, matching, scope::Scope};
use crate::{
    Target as Kind,
    cel::Expr,
    draft::{Condition, Step},
    notes::Translated,
};

/// The operations on which Kyverno runs a rule, before its conditions narrow them.
pub fn operations(rule: &Rule) -> Vec<Operation> {
    let clauses = rule.selection.filters.iter().flat_map(|filter| &filter.clauses);
    let listed =
        |operation| clauses.clone().any(|it| matches!(&it.test, Test::Operations(all) if all.contains(&operation)));
    let further = [(Operation::Delete, rule.has_targets()), (Operation::Connect, true)];
    let further = further.into_iter().filter(|(operation, counts)| *counts && listed(*operation)).map(|it| it.0);
    [Operation::Create, Operation::Update].into_iter().chain(further).collect()
}

/// A name for a precondition, from the longest path that it reads.
fn name_of(condition: &Expr) -> String {
    let paths = condition.parts().into_iter().filter_map(Expr::as_path);
    let key = paths
        .max_by_key(Vec::len)
        .and_then(|path| path.last()?.as_text()?.rsplit('/').next())
        .unwrap_or("precondition");
    let mut words = String::from("check-");
    for c in key.chars().filter(|c| c.is_ascii_alphanumeric() || *c == '-').take(32) {
        words.extend(c.is_ascii_uppercase().then_some('-').into_iter().chain([c.to_ascii_lowercase()]));
    }
    words.trim_end_matches('-').to_owned()
}

pub fn named(conditions: Vec<Expr>) -> Vec<Condition> {
    conditions.into_iter().map(|expr| Condition::new(&name_of(&expr), expr)).collect()
}

impl<'a> Scope<'a> {
    /// A step with the conditions under which the rule runs. `name` is that of the written rule.
    pub fn trigger(
        &mut self,
        policy: &Policy,
        rule: &'a Rule,
        name: &str,
        exceptions: &[&Exception],
    ) -> Translated<Step> {
        let mut step = Step::new(name, rule.span.start(), operations(rule));
        if !matching::kinds(&rule.selection).any(|(kind, _)| self.subject.is_selected_by(kind)) {
            step.operations.clear();
            return Ok(step);
        }
        step.require(
            policy
                .conditions
                .texts()
                .map(|(name, text)| Condition::new(name, Expr::Written(text.as_str().trim().to_owned()))),
        );
        step.require(self.selection(&rule.selection, Purpose::Match)?);
        if let Some(exclusion) = &rule.exclusion {
            let excluded = Expr::all(self.selection(exclusion, Purpose::Exclude)?.into_iter().map(|it| it.expr));
            step.require([Condition::new("not-excluded", excluded.negated())]);
        }
        if step.never_runs() {
            return Ok(step);
        }
        self.entries.extend(&rule.context);
        self.operations.clone_from(&step.operations);
        step.require(named(self.conditions(&rule.preconditions)?));
        self.operations.clone_from(&step.operations);
        if self.job.target == Kind::AdmissionPolicy {
            for exception in exceptions.iter().filter(|it| exceptions::names(it, rule)) {
                let excepted = Expr::all(self.exception(exception)?.into_iter().map(|it| it.expr));
                step.require([Condition::new("not-excepted", excepted.negated())]);
            }
        }
        Ok(step)
    }

    /// Adds the rule's mutations to its step, and returns the condition that its anchors set.
    pub fn finish(&mut self, rule: &'a Rule, step: &mut Step) -> Translated<Expr> {
        let Action::Mutate { mutation, .. } = &rule.action else { return Ok(Expr::FALSE) };
        let condition;
        (condition, step.patches) = self.mutation(mutation)?;
        if let Mutation::Patch { rest, .. } = mutation {
            let (variables, notes) = (self.variables.clone(), std::mem::take(&mut self.notes));
            let run = variables.iter().map(|(_, expr)| expr).chain(step.patches.iter().map(|it| it.expr()));
            self.known.extend(run.flat_map(Expr::risks).cloned());
            let is_safe = |scope: &mut Self, text| {
                scope.whole_text(text).is_ok_and(|value| value.expr.risks().iter().all(|risk| scope.is_known(risk)))
            };
            let unsafe_text = rest.iter().find(|text| !is_safe(self, text));
            (self.variables, self.notes) = (variables, notes);
            if let Some(text) = unsafe_text {
                let how = "Kyverno fills in every variable of a rule before it patches, and fails if this one is missing; give it a default with `||`";
                self.notes.differs(text.span, how);
            }
        }
        step.variables.clone_from(&self.variables);
        Ok(condition)
    }

    /// Refuses a step that the API server cannot run, and warns of the keys without which it denies a request.
    pub fn review(&mut self, step: &Step) -> Translated<()> {
        if let Some(call) =
            step.expressions().find_map(Expr::kyverno_call).filter(|_| self.job.target == Kind::AdmissionPolicy)
        {
            return self.refuse(format!("it needs `{call}`, which only Kyverno has"));
        }
        let is_key = |risk: &&Expr| risk.as_path().is_some() && !risk.mentions("variables");
        let first =
            step.expressions().flat_map(Expr::risks).find(is_key).and_then(|risk| risk.as_path()?.last()?.as_text());
        if let Some(key) = first.filter(|_| self.target.is_none()) {
            self.notes
                .warn(self.span, format!("like `{}`, the rewrite fails on a request that lacks `{key}`", step.name));
        }
        Ok(())
    }
}

pub fn targets(rule: &Rule) -> &[Target] {
    if let Action::Mutate { targets: Some(targets), .. } = &rule.action { targets } else { &[] }
}
