//! Follows `pkg/cel/policies/vpol` and `pkg/webhooks/resource/vpol/handler.go` of Kyverno 1.19.0.
//!
//! A ValidatingPolicy gives one result for a request, by its first validation that does not hold. An
//! ImageValidatingPolicy is matched in the same way, and then makes the result incomplete.

use std::sync::Arc;

use mutalab_admission::{Action, Judge, Judgement, Ruling, Run, Validator};
use mutalab_dialect::cel_policy::{Decision, Ending, Failure, Stop, Validations, checked_spec, step};
use mutalab_kube::{Cluster, Manifest, profile::Engine};
use mutalab_model::{
    report::{Diagnostics, Finding, Input, Status, StepKind},
    span::Span,
};
use mutalab_yaml::{self as yaml, Node, Text};
use serde_json::{Value, json};

use super::{
    Family, autogen,
    evaluate::{Allowance, ObjectSource, Review},
    exception::Exception,
    policy::Policy,
    spec, versions_of,
};
use crate::{filter, pod_paths};

pub struct ValidatingPolicies(Vec<ValidatingPolicy>);

struct ValidatingPolicy {
    kind: String,
    written: Edition,
    /// Autogen's copies for Pod controllers.
    generated: Vec<Edition>,
    autogen_obstacle: Option<&'static str>,
    action: Action,
    /// Where `evaluation.mode` is `JSON`.
    for_payloads: Option<Span>,
    /// Where the policy has a ValidatingAdmissionPolicy generated from it.
    generates_native: Option<Span>,
}

/// The policy as written, or one of autogen's copies. Unlike a MutatingPolicy's copy, this has every expression rewritten.
struct Edition {
    policy: Policy,
    /// An ImageValidatingPolicy has none that can be evaluated.
    validations: Option<Validations>,
    /// A copy's rewritten parts as YAML, for the trace.
    description: Option<String>,
}

impl ValidatingPolicies {
    pub fn compile(
        documents: &[Node<'_>],
        exceptions: &[Arc<Exception>],
        cluster: &Cluster,
        diagnostics: &mut Diagnostics,
    ) -> Self {
        let compile = |&document: &Node<'_>| {
            let (kind, span) = (document.value.kind(), document.get("kind")?.span());
            let is_installed = cluster.profile.is_installed;
            if Family::of(kind) == Some(Family::ImageValidating) {
                if !is_installed {
                    diagnostics.unsupported(span, format!("{kind} can change an object, and is not simulated"));
                }
                // A condition that needs the functions for images is left out, so the policy matches no less than it would.
                let mut unheeded = Diagnostics::new(Input::Policies);
                return Some(ValidatingPolicy::read(document, document.get("spec")?, &[], cluster, &mut unheeded));
            }
            if !is_installed {
                diagnostics.out_of_scope(span, format!("{kind} is not run, since `engineOnly` leaves validation out"));
            }
            let spec = checked_spec(document, versions_of(kind), &spec::VALIDATING_POLICY, diagnostics)?;
            diagnostics.accept(|it| ValidatingPolicy::read(document, spec, exceptions, cluster, it))
        };
        Self(documents.iter().filter_map(compile).collect())
    }

    /// The policies as written.
    pub fn policies(&self) -> impl Iterator<Item = &Policy> {
        self.0.iter().map(|it| &it.written.policy)
    }
}

impl Validator for ValidatingPolicies {
    fn engine(&self) -> Option<Engine> {
        Some(Engine::Kyverno)
    }

    fn validate(&self, object: &Value, run: &mut Run<'_>) {
        let review = Review::new(run.copy(object));
        for policy in &self.0 {
            let Policy { name, span, .. } = &policy.written.policy;
            // Each failure is a judgement by the time the step ends.
            step(run, StepKind::Policy, name, *span, &mut |run| policy.turn(&review, run)).ok();
        }
    }
}

impl ValidatingPolicy {
    fn read(
        document: Node<'_>,
        spec: Node<'_>,
        exceptions: &[Arc<Exception>],
        cluster: &Cluster,
        diagnostics: &mut Diagnostics,
    ) -> Self {
        let kind = document.value.kind();
        let edition = |path: &[&str], diagnostics: &mut Diagnostics| {
            let rewrite = |text| pod_paths::into_template(text, path, &["namespace"]);
            let mut policy = Policy::read(document, spec, &rewrite, cluster, diagnostics);
            policy.exceptions = exceptions.iter().filter(|it| it.names(document)).cloned().collect();
            policy.admission_off = policy.admission_off.filter(|_| cluster.profile.is_installed);
            let validations = (Family::of(kind) == Some(Family::Validating)).then(|| {
                Validations::rewritten(spec.get("validations"), None, &rewrite, policy.declarations(), diagnostics)
            });
            Edition { policy, validations, description: (!path.is_empty()).then(|| describe(spec, &rewrite)) }
        };
        let written = edition(&[], diagnostics);
        let (groups, autogen_obstacle) = autogen::controllers(&written.policy.written.constraints, spec, diagnostics);
        let copy = |(constraints, path)| {
            // A copy's faults are those of the written policy, so they are not reported again.
            let mut copy = edition(path, &mut Diagnostics::new(Input::Policies));
            copy.policy.written.constraints = constraints;
            copy
        };
        let generated: Vec<Edition> = groups.into_iter().map(copy).collect();

        let actions = spec.strings("validationActions");
        let has = |action: &str| actions.iter().any(|it| it == action);
        let setting = |path: &[&str], value: Value| spec.at(path).filter(|it| *it.value == value).map(Node::entry_span);
        Self {
            kind: kind.to_owned(),
            action: match (actions.is_empty() || has("Deny"), has("Warn")) {
                (true, _) => Action::Deny,
                (_, true) => Action::Warn,
                _ => Action::Audit,
            },
            for_payloads: setting(&["evaluation", "mode"], "JSON".into()),
            generates_native: setting(&["autogen", "validatingAdmissionPolicy", "enabled"], true.into())
                .filter(|_| generated.is_empty() && written.policy.namespace.is_none()),
            written,
            generated,
            autogen_obstacle,
        }
    }

    fn edition(&self, run: &Run<'_>) -> &Edition {
        let copy = self.generated.iter().find(|it| it.policy.written.constraints.names_resource(run.request));
        copy.unwrap_or(&self.written)
    }

    fn turn(&self, review: &Review, run: &mut Run<'_>) -> Ending {
        let (Edition { policy, validations, description }, object) = (self.edition(run), &review.received);
        if let Some(description) = description {
            run.trace.detail(|| description.clone());
        }
        let is_sent = policy.is_registered_for(object, run);
        if is_sent {
            match policy.written.pass_gate(object, run) {
                Ok(()) => {}
                // This error is the API server's, which knows nothing of `validationActions`.
                Err(Stop::Failed(failure)) => {
                    let action = if policy.ignores_errors { Action::Audit } else { Action::Refuse };
                    return Ok(self.judge(Ruling::Error, action, failure.message, Some(failure.span), run));
                }
                Err(stop) => return self.conclude(Err(stop), run),
            }
        }
        self.select(policy, is_sent, object, run)?;
        let Some(validations) = validations else {
            let message = format!("the {} `{}` matches, and may pin a digest or deny", self.kind, policy.name);
            run.report(Finding::incomplete(message).at(policy.span.start()));
            run.trace.because(None, || "is not simulated: it verifies images".to_owned());
            return Err(Stop::GaveUp);
        };
        let decision = decide(policy, validations, review, run);
        self.conclude(decision, run)
    }

    /// Stops the open step unless Kyverno evaluates the policy for the request.
    fn select(&self, policy: &Policy, is_sent: bool, object: &Value, run: &mut Run<'_>) -> Result<(), Stop> {
        policy.select(&policy.written, object, run).inspect_err(|_| {
            let is_left_out = autogen::is_controller(&run.request.resource)
                && !policy.written.constraints.names_resource(run.request);
            if let Some(obstacle) = self.autogen_obstacle.filter(|_| is_left_out && run.trace.is_on()) {
                run.trace.add_to_reason(&format!("autogen makes no copy, because {obstacle}"));
            }
        })?;
        if let Some(span) = self.for_payloads {
            return Err(Stop::skipped(span, run, &|| "the mode `JSON` is for payloads, not for requests".to_owned()));
        }
        let start = policy.span.start();
        if !is_sent {
            return Err(Stop::skipped(start, run, &|| "its webhook is not registered for this request".to_owned()));
        }
        match (filter::why_skipped(run), self.generates_native) {
            (None, _) => Ok(()),
            (Some(_), Some(span)) => Err(Stop::unsupported(span, filter::GENERATED_POLICY.to_owned(), run)),
            (Some(why), None) => Err(Stop::skipped(start, run, &|| why.clone())),
        }
    }

    /// An error counts as a failure does, by `validationActions` and whatever the `failurePolicy` is.
    fn conclude(&self, decision: Result<Decision, Stop>, run: &mut Run<'_>) -> Ending {
        let name = &self.written.policy.name;
        let objection =
            |ruling, word, Failure { message, span }| (ruling, format!("Policy {name} {word} {message}"), Some(span));
        let (ruling, message, span) = match decision {
            Ok(Decision::Holds) => (Ruling::Pass, String::new(), None),
            Ok(Decision::Violated(failure)) => objection(Ruling::Fail, "failed:", failure),
            Ok(Decision::Failed(failure)) => objection(Ruling::Error, "error: error:", failure),
            Err(Stop::Failed(failure)) => objection(Ruling::Error, "error: failed to load context:", failure),
            Err(Stop::Skipped) => (Ruling::Skip, String::new(), None),
            Err(stop) => return Err(stop),
        };
        Ok(self.judge(ruling, self.action, message, span, run))
    }

    fn judge(&self, ruling: Ruling, action: Action, message: String, span: Option<Span>, run: &mut Run<'_>) -> Status {
        let judge = Judge {
            kind: self.kind.clone(),
            policy: self.written.policy.name.clone(),
            rule: String::new(),
            is_generated: self.edition(run).description.is_some(),
        };
        run.judge(Judgement { judge, ruling, action, message, span })
    }
}

/// Evaluates exceptions, conditions, validations and audit annotations, in that order.
fn decide(policy: &Policy, validations: &Validations, review: &Review, run: &mut Run<'_>) -> Result<Decision, Stop> {
    let object = review.object(run);
    let allowed = match policy.allowed(ObjectSource::Request, review, object, run)? {
        Allowance::Listed(allowed) => allowed,
        Allowance::Whole(exception) if exception.reports_pass => return Ok(Decision::Holds),
        Allowance::Whole(_) => return Err(Stop::Skipped),
    };
    review.evaluating(policy, ObjectSource::Request, &allowed, run, |evaluator, run| {
        match policy.written.conditions.check(object, evaluator, run) {
            Err(Stop::Failed(_)) if policy.ignores_errors => return Err(Stop::Skipped),
            ending => ending?,
        }
        let decision = validations.first_objection(object, evaluator, run)?;
        if !matches!(decision, Decision::Failed(_)) {
            policy.annotate(object, evaluator, run)?;
        }
        Ok(decision)
    })
}

/// The expressions of one of autogen's copies, as YAML.
fn describe(spec: Node<'_>, rewrite: &dyn Fn(Text) -> Text) -> String {
    let item = |item: Node<'_>| -> Value {
        let field = |(key, node): (&str, Node<'_>)| Some((key.to_owned(), json!(rewrite(node.text()?).as_str())));
        item.entries().filter_map(field).collect()
    };
    let list = |name| Some((name, spec.get(name)?.items().map(item).collect::<Value>()));
    let lists: Value = ["matchConditions", "variables", "validations"].into_iter().filter_map(list).collect();
    format!("# Generated by autogen\n{}", yaml::to_yaml(&lists))
}
