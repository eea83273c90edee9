//! Follows `pkg/background/mpol/processor.go` of Kyverno 1.19.0.
//!
//! Mutate-existing is the work that a request queues for Kyverno's background controller.

use std::{cell::LazyCell, sync::Arc};

use mutalab_admission::{Run, Trigger};
use mutalab_cel::{self as cel, Declarations, Expected, Program};
use mutalab_dialect::cel_policy::{Conditions, Constraints, Ending, Evaluator, ResourceRule, Stop, step, weightier};
use mutalab_kube::{Cluster, Manifest, profile::Controller, rbac::Access};
use mutalab_model::{
    json,
    report::{Diagnostics, Fix, Status, StepKind},
    scenario::Operation,
    span::Span,
};
use mutalab_yaml::Node;
use serde_json::Value;

use super::{
    autogen,
    evaluate::{ObjectSource, Review},
    policy::Policy,
    reach,
};
use crate::filter;

/// The work of considering one object as a target, however small it is.
const LISTING_BYTES: usize = 1024;

pub struct Targets {
    pub span: Option<Span>,
    constraints: Constraints,
    expression: Option<Program>,
    pub conditions: Conditions,
    /// The fix that tests the targets by the policy's `matchConditions` too.
    pub copying_conditions: Option<Fix>,
}

impl Targets {
    pub fn read(spec: Node<'_>, declarations: Declarations<'_>, diagnostics: &mut Diagnostics) -> Self {
        let node = spec.get("targetMatchConstraints");
        let text = node.and_then(|it| it.get("expression")?.text()).filter(|text| !text.as_str().is_empty());
        let copy = |it: Node<'_>| Fix::new("Test the targets too", [spec.set_entry("targetMatchConditions", it.value)]);
        Self {
            copying_conditions: spec.get("matchConditions").map(copy),
            span: node.map(Node::entry_span),
            constraints: Constraints::read(node, diagnostics),
            expression: text.and_then(|text| cel::compile(text, declarations, Expected::Resource, diagnostics)),
            conditions: Conditions::compile(
                Conditions::written(spec.get("targetMatchConditions")),
                declarations,
                diagnostics,
            ),
        }
    }

    pub fn is_expression(&self) -> bool {
        self.expression.is_some()
    }

    /// The constraints by which targets are listed. Without rules of their own, they are the policy's.
    pub fn constraints_of<'a>(&'a self, policy: &'a Policy) -> &'a Constraints {
        if self.constraints.rules.is_empty() { &policy.written.constraints } else { &self.constraints }
    }

    /// Whether the policy names targets, in which case it does not mutate the request's own object.
    pub fn replace_trigger(&self) -> bool {
        self.expression.is_some() || !self.constraints.rules.is_empty()
    }
}

/// Kyverno queues this work from its mutating webhook, so a cluster does the work even if the request is denied.
pub fn mutate_existing(policies: &[Arc<Policy>], trigger: Trigger<'_>, run: &mut Run<'_>) {
    let queued = run.memory.queued.take();
    if !trigger.is_admitted && (queued.is_none() || !run.cluster.profile.is_installed) {
        return;
    }
    let review = Review::new(queued.unwrap_or_else(|| run.copy(trigger.object)));
    let mut policies: Vec<&Policy> = policies.iter().map(Arc::as_ref).filter(|it| it.mutates_existing).collect();
    run.arrange(&mut policies);
    for policy in policies {
        // A policy without targets already has a step at admission, which says why the policy is not set off.
        if policy.targets.replace_trigger() || run.rehearse(|run| is_set_off(policy, &review, run).is_ok()) {
            _ = step(run, StepKind::Policy, &policy.name, policy.span, &mut |run| {
                mutate_targets(policy, &review, trigger, run)
            });
        }
    }
}

fn is_set_off(policy: &Policy, review: &Review, run: &mut Run<'_>) -> Result<(), Stop> {
    let (variant, object) = (policy.variant(run), review.object(run));
    policy.select(variant, &review.received, run)?;
    if let Some(why) = filter::why_not_queued(&review.received, run) {
        return Err(Stop::skipped(policy.span.start(), run, &|| why.clone()));
    }
    variant.pass_gate(&review.received, run)?;
    run.outside.act_as(&[Controller::Admission]);
    let conditions = review.evaluating(policy, ObjectSource::Request, &Value::Null, run, |evaluator, run| {
        variant.conditions.check(object, evaluator, run)
    });
    run.outside.act_as(&[Controller::Background]);
    conditions?;
    if run.request.dry_run {
        return Err(Stop::skipped(policy.span.start(), run, &|| "a dry run mutates no existing object".to_owned()));
    }
    Ok(())
}

fn mutate_targets(policy: &Policy, review: &Review, trigger: Trigger<'_>, run: &mut Run<'_>) -> Ending {
    let Targets { span, constraints, expression, .. } = &policy.targets;
    let set_off = is_set_off(policy, review, run).and_then(|()| {
        // Kyverno checks the conditions again, against the stored object, before it evaluates a target expression.
        let check = |evaluator: &mut Evaluator<'_>, run: &mut Run<'_>| {
            policy.written.conditions.check(trigger.object, evaluator, run)
        };
        if expression.is_some() {
            review.evaluating(policy, ObjectSource::Existing, &Value::Null, run, check)
        } else {
            Ok(())
        }
    });
    if set_off.is_err() && trigger.is_reported && policy.variant(run).constraints.names_resource(run.request) {
        // The result also lists the targets that the policy leaves alone.
        let spared = run.rehearse(|run| find(policy, review, trigger, run)).unwrap_or_default();
        spared.iter().for_each(|target| _ = run.select_target(target));
    }
    set_off?;
    let targets = find(policy, review, trigger, run)?;
    if targets.is_empty() {
        let why = "changed nothing: none of the cluster objects is a target of it";
        run.trace.because(*span, || why.to_owned());
    }
    let (mut status, mut changed) = (Status::Unchanged, Vec::new());
    for target in &targets {
        let kind = run.cluster.kinds.of(target);
        let mut routes = constraints.rules.iter().flat_map(ResourceRule::split_resources);
        let sub_resource = routes.find(|(main, _)| *main == kind.plural).map_or("", |(_, sub_resource)| sub_resource);
        if !sub_resource.is_empty() {
            run.select_target_through(target, sub_resource);
        }
        let own = run.with_target(target, *span, |run, object| {
            let place = [sub_resource, target.namespace(), target.name()];
            let filters = run.cluster.profile.kyverno.resource_filters(&kind, place, &run.outside.fuel);
            match filter::first_standing(filters, run) {
                Some(why) => Stop::skipped(span.unwrap_or(policy.span), run, &|| why.clone()).status(),
                None => mutate_target(policy, review, object, run),
            }
        });
        changed.extend((own == Status::Applied).then_some(target));
        status = weightier(status, own);
    }
    reach::hint(policy, review, &targets, &changed, run);
    Ok(status)
}

/// The background controller does no matching, so autogen's copies run on each target too. Most copies fail there, and
/// the trace leaves those out.
fn mutate_target(policy: &Policy, review: &Review, object: &mut Value, run: &mut Run<'_>) -> Status {
    let attempt = |variant, object: &mut Value, run: &mut Run<'_>| match policy.evaluate(
        variant,
        ObjectSource::Existing,
        review,
        object,
        run,
    ) {
        (_, Some(_crash)) => Status::Failed,
        (ending, None) => ending.unwrap_or_else(|stop| stop.status()),
    };
    let mut status = attempt(&policy.written, object, run);
    if !matches!(status, Status::Applied | Status::Unchanged) {
        return status;
    }
    for variant in &policy.generated {
        if run.rehearse(|run| attempt(variant, &mut run.copy(object), run) == Status::Applied) {
            status = run.step(StepKind::Rule, "autogen", Some(policy.span), |run| {
                run.trace.detail(|| autogen::describe(variant));
                let status = attempt(variant, object, run);
                (status, status)
            });
        }
    }
    status
}

fn find(policy: &Policy, review: &Review, trigger: Trigger<'_>, run: &mut Run<'_>) -> Result<Vec<Value>, Stop> {
    let Some(expression) = &policy.targets.expression else {
        let constraints = policy.targets.constraints_of(policy);
        return permitted(listed(constraints, policy, trigger, run), constraints, policy, run);
    };
    let work = |evaluator: &mut Evaluator<'_>, run: &mut Run<'_>| evaluator.value(expression, trigger.object, run);
    let mut found = review.evaluating(policy, ObjectSource::Existing, &Value::Null, run, work)?;
    let targets =
        found.get_mut("items").and_then(Value::as_array_mut).map(std::mem::take).unwrap_or_else(|| vec![found]);
    if let Some(unfit) = targets.iter().find(|target| target.kind().is_empty()) {
        let message = format!("a target must be an object with a `kind`, and this is `{}`", json::preview(unfit));
        return Err(Stop::failed(expression.span(), message, run));
    }
    Ok(targets)
}

/// Keeps the targets that the controller may list. The controller lists by namespace only if the policy is limited to
/// some namespaces.
fn permitted(
    mut found: Vec<Value>,
    constraints: &Constraints,
    policy: &Policy,
    run: &mut Run<'_>,
) -> Result<Vec<Value>, Stop> {
    let is_by_namespace = policy.namespace.is_some() || constraints.namespaces.is_some();
    let mut refusal = None;
    found.retain(|target| {
        let kind = run.cluster.kinds.of(target);
        let listing = Access::to("list", &kind, "", if is_by_namespace { target.namespace() } else { "" }, "");
        run.outside.authorize_call(&listing).map_err(|obstacle| refusal = Some(obstacle)).is_ok()
    });
    match refusal.filter(|_| found.is_empty()) {
        Some(obstacle) => Err(Stop::failed(policy.targets.span.unwrap_or(policy.span), obstacle.to_string(), run)),
        None => Ok(found),
    }
}

/// The objects that the controller finds by listing each resource that a rule names. The controller ignores operations
/// and exclusions, and does not expand wildcards.
fn listed(constraints: &Constraints, policy: &Policy, trigger: Trigger<'_>, run: &Run<'_>) -> Vec<Value> {
    let (cluster, request, admitted) = (run.cluster, run.request, trigger.object);
    let is_trigger = |it: &Value| {
        trigger.is_admitted
            && (it.kind(), it.name(), it.namespace(), it.group())
                == (admitted.kind(), admitted.name(), admitted.namespace(), admitted.group())
    };
    let is_stored = trigger.is_admitted
        && request.kind == request.resource
        && matches!(request.operation, Operation::Create | Operation::Update);
    let for_namespaces = |rule: &&ResourceRule| rule.split_resources().any(|(plural, _)| plural == "namespaces");
    let rules: Vec<&ResourceRule> = constraints.rules.iter().filter(for_namespaces).collect();
    let names = rules.iter().flat_map(|rule| &rule.names.values).map(String::as_str);
    let implied = if rules.is_empty() { Vec::new() } else { run.outside.implied_targets(names) };
    let objects = cluster.current().chain(&implied).filter(|it| !is_trigger(it)).chain(is_stored.then_some(admitted));

    let namespace = |name: &str| {
        if admitted.is_namespace() && admitted.name() == name {
            Cluster::with_name_label(admitted)
        } else {
            run.outside.namespace(name)
        }
    };
    let selects_a_namespace = LazyCell::new(|| {
        let mut namespaces = objects.clone().filter(|it| it.is_namespace()).map(Cluster::with_name_label);
        namespaces.any(|it| constraints.namespaces.iter().all(|(selector, _)| selector.matches(it.labels())))
    });
    let is_in_reach = |object: &Value| match (&policy.namespace, &constraints.namespaces) {
        (Some(home), _) => object.namespace() == home,
        (None, None) => true,
        // Kyverno lists all Namespaces, without the selector, as soon as the selector matches any one.
        (None, Some(_)) if object.is_namespace() => *selects_a_namespace,
        (None, Some((selector, _))) => {
            !object.namespace().is_empty() && selector.matches(namespace(object.namespace()).labels())
        }
    };
    let is_named = |object: &Value| {
        let kind = cluster.kinds.of(object);
        let names = |rule: &ResourceRule| {
            rule.groups.values.iter().any(|group| group.is_empty() || *group == kind.group)
                && rule.versions.values.contains(&kind.version)
                && rule.split_resources().any(|(plural, _)| plural == kind.plural)
                && (rule.names.values.is_empty() || rule.names.values.iter().any(|name| name == object.name()))
        };
        constraints.rules.iter().any(names)
    };
    let has_labels = |object: &Value| {
        constraints.objects.iter().all(|(selector, _)| selector.matches(run.outside.copy(object).labels()))
    };
    let is_affordable = |object: &&Value| run.outside.fuel.affords(LISTING_BYTES + json::work(object));
    let found = objects.clone().filter(|it| is_named(it)).take_while(is_affordable);
    run.outside.count_scan();
    // A Namespace gets the label with its name only where the API server's defaults are simulated.
    let served = |it: &Value| if cluster.profile.defaults.are_made() { run.outside.copy(it) } else { it.clone() };
    found.filter(|it| has_labels(it) && is_in_reach(it)).map(served).collect()
}
