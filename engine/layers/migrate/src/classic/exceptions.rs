//! PolicyExceptions.
//!
//! An exception from a MutatingPolicy is from all of it. One that names only some rules passes their names in
//! `allowedValues`, and each such rule's mutations look for their name there.

use mutalab_go::wildcard;
use mutalab_kyverno::classic::model::{Exception, Purpose, Rule};

use super::{rule::named, scope::Scope};
use crate::{
    cel::Expr,
    draft::{Condition, Exemption, Step},
    notes::{Refusal, Translated, refuse},
    term::Term,
};

pub fn names(exception: &Exception, rule: &Rule) -> bool {
    exception.rules.iter().any(|pattern| wildcard::matches(pattern, &rule.name))
}

impl<'a> Scope<'a> {
    /// The conditions under which an exception applies.
    pub fn exception(&mut self, exception: &Exception) -> Translated<Vec<Condition>> {
        self.at(exception.span.unwrap_or(self.span), |scope| {
            let known = scope.known.len();
            let mut conditions = scope.selection(&exception.selection, Purpose::Exception)?;
            conditions.extend(named(scope.conditions(&exception.conditions)?));
            scope.known.truncate(known);
            let mut risks = conditions.iter().flat_map(|it| scope.unfolded(&it.expr)).flat_map(Expr::risks);
            if let Some(call) = risks.find_map(Expr::kyverno_call) {
                return scope.refuse(format!("its exception needs `{call}`, whose failure Kyverno takes for false and CEL does not"));
            }
            if conditions.iter().any(|it| it.expr.may_fail()) {
                return scope.refuse("a condition of its exception may fail, which Kyverno takes for false and CEL does not; give it a default with `||`");
            }
            if scope.target.is_some() && conditions.iter().any(|it| it.expr.mentions("namespaceObject")) {
                return scope.refuse("its exception selects by the Namespace's labels, which a target's evaluation is not given");
            }
            conditions.retain(|it| it.expr != Expr::TRUE);
            Ok(conditions)
        })
    }

    /// The conditions of an exception, which may read the context of `rule`. A new exception has no variables, so the
    /// entries are written out.
    fn exception_from(&mut self, rule: &'a Rule, exception: &Exception) -> Translated<Vec<Condition>> {
        self.entries = rule.context.iter().collect();
        self.loaded.clear();
        self.variables.clear();
        let mut conditions = self.exception(exception)?;
        for (name, definition) in std::mem::take(&mut self.variables).iter().rev() {
            for Condition { expr, .. } in &mut conditions {
                expr.replace(&Expr::variable(name, definition), definition);
                self.bounded(|_| Ok(Term::flag(expr.clone())))?;
            }
        }
        Ok(conditions)
    }

    /// The exceptions from a policy that is made of `steps`. Each comes with the position of its document, and a
    /// refusal with the rule that it is about.
    pub fn exemptions<'r: 'a>(
        &mut self,
        exceptions: &[(usize, Exception)],
        steps: &mut [(&'r Rule, Step)],
    ) -> Result<Vec<Exemption>, (&'r Rule, Refusal)> {
        let mut exemptions: Vec<Exemption> = Vec::new();
        for (document, exception) in exceptions {
            let earlier = exemptions.iter_mut().find(|earlier| earlier.document == *document);
            let (mut shared, mut covered) = (earlier.as_ref().map(|it| it.conditions.clone()), Vec::new());
            let count = steps.len();
            for (rule, step) in steps.iter_mut().filter(|(rule, _)| names(exception, rule)) {
                let own = self.exception_from(rule, exception).map_err(|refusal| (*rule, refusal))?;
                if own.iter().any(|it| it.expr == Expr::FALSE) {
                    continue;
                }
                if *shared.get_or_insert_with(|| own.clone()) != own {
                    let reason = "its exception reads a variable that an earlier rule defines otherwise; give each rule an exception of its own";
                    return refuse(exception.span.unwrap_or(self.span), reason).map_err(|refusal| (*rule, refusal));
                }
                covered.push(step);
            }
            let Some(conditions) = shared.filter(|_| !covered.is_empty()) else { continue };
            // Kyverno tests a rule's preconditions before its exceptions, so their errors count either way.
            let is_whole = covered.len() == count
                && !covered.iter().flat_map(|step| &step.conditions).any(|it| it.expr.may_fail());
            let mut rules = Vec::new();
            for step in covered.into_iter().filter(|_| !is_whole) {
                let is_allowed = Expr::text(&step.name).is_in(Expr::path("exceptions", &["allowedValues"]));
                step.require([Condition::new("not-excepted", is_allowed.negated())]);
                rules.push(step.name.clone());
            }
            match earlier {
                Some(earlier) if is_whole || earlier.rules.is_empty() => earlier.rules.clear(),
                Some(earlier) => earlier.rules.extend(rules),
                None => exemptions.push(Exemption { document: *document, conditions, rules }),
            }
        }
        Ok(exemptions)
    }
}
