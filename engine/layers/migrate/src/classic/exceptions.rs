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
    notes::Translated,
};

pub fn names(exception: &Exception, rule: &Rule) -> bool {
    exception.rules.iter().any(|pattern| wildcard::matches(pattern, &rule.name))
}

impl Scope<'_> {
    /// The conditions under which an exception applies.
    pub fn exception(&mut self, exception: &Exception) -> Translated<Vec<Condition>> {
        self.at(exception.span.unwrap_or(self.span), |scope| {
            let known = scope.known.len();
            let mut conditions = scope.selection(&exception.selection, Purpose::Exception)?;
            conditions.extend(named(scope.conditions(&exception.conditions)?));
            scope.known.truncate(known);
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

    /// The exceptions from a policy that is made of `steps`. Each comes with the position of its document.
    pub fn exemptions(
        &mut self,
        exceptions: &[(usize, Exception)],
        steps: &mut [(&Rule, Step)],
    ) -> Translated<Vec<Exemption>> {
        let mut exemptions: Vec<Exemption> = Vec::new();
        for (document, exception) in
            exceptions.iter().filter(|(_, it)| steps.iter().any(|(rule, _)| names(it, rule))).collect::<Vec<_>>()
        {
            let conditions = self.exception(exception)?;
            if conditions.iter().any(|it| it.expr == Expr::FALSE) {
                continue;
            }
            // Kyverno tests a rule's preconditions before its exceptions, so their errors count either way.
            let is_whole = steps
                .iter()
                .all(|(rule, step)| names(exception, rule) && !step.conditions.iter().any(|it| it.expr.may_fail()));
            let mut rules = Vec::new();
            for (_, step) in steps.iter_mut().filter(|(rule, _)| !is_whole && names(exception, rule)) {
                let is_allowed = Expr::text(&step.name).is_in(Expr::path("exceptions", &["allowedValues"]));
                step.require([Condition::new("not-excepted", is_allowed.negated())]);
                rules.push(step.name.clone());
            }
            match exemptions.iter_mut().find(|earlier| earlier.document == *document) {
                Some(earlier) if is_whole || earlier.rules.is_empty() => earlier.rules.clear(),
                Some(earlier) => earlier.rules.extend(rules),
                None => exemptions.push(Exemption { document: *document, conditions, rules }),
            }
        }
        Ok(exemptions)
    }
}
