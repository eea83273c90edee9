//! Hints for a mutate-existing policy that changes more targets than its author is likely to expect.

use mutalab_admission::Run;
use mutalab_dialect::cel_policy::Evaluator;
use mutalab_kube::Manifest;
use mutalab_model::report::Finding;
use serde_json::Value;

use super::{
    evaluate::{ObjectSource, Review},
    policy::Policy,
};
use crate::far_target;

/// `changed` are those of the `targets` that the policy has changed, as they were before.
pub fn hint(policy: &Policy, review: &Review, targets: &[Value], changed: &[&Value], run: &mut Run<'_>) {
    let own = &policy.targets;
    if own.is_expression() || !own.conditions.is_empty() {
        return;
    }
    let constraints = own.constraints_of(policy);
    let span = own.span.or(constraints.rules.first().map(|rule| rule.span));
    let is_bounded = policy.namespace.is_some() || constraints.namespaces.is_some() || !own.replace_trigger();
    if let Some(far) =
        changed.iter().find_map(|target| far_target::describe(&review.received, target)).filter(|_| !is_bounded)
    {
        let message = format!("`targetMatchConstraints` has no `namespaceSelector`, so {far}");
        run.report(Finding::hint(message).at(span));
    }

    let is_narrowed = constraints.objects.is_some() || constraints.rules.iter().any(|it| !it.names.values.is_empty());
    let conditions = &policy.written.conditions;
    let Some((_, first)) = conditions.texts().next().filter(|_| !is_narrowed || !own.replace_trigger()) else { return };
    let passes = |target: &Value| {
        let check = |evaluator: &mut Evaluator<'_>, run: &mut Run<'_>| conditions.check(target, evaluator, run);
        run.rehearse(|run| review.evaluating(policy, ObjectSource::Request, &Value::Null, run, check).is_ok())
    };
    // Conditions that no target of another kind can meet are plainly meant for the trigger.
    let are_for_targets = |it: &Value| it.kind() == review.received.kind() || targets.iter().any(passes);
    if let Some(target) = changed.iter().find(|target| !passes(target)).filter(|target| are_for_targets(target)) {
        let message = format!(
            "`matchConditions` test only the request, so {} is changed although it does not meet them; \
             `targetMatchConditions` filter the targets",
            target.full_title()
        );
        run.report(Finding::hint(message).at(first.span()).offering(own.copying_conditions.clone()));
    }
}
