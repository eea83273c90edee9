//! Follows `pkg/kubeapiserver/options/plugins.go` of Kubernetes 1.34, which orders validating admission.
//!
//! A valid object goes to Pod Security, to the ValidatingAdmissionPolicies, and then to all validating webhooks at
//! once. The first of the three that denies it ends the request.

use mutalab_admission::{Run, Validator};
use mutalab_dialect::Compiled;
use mutalab_model::{
    report::{Status, StepKind},
    sort::SharedSort,
};
use serde_json::Value;

use super::{pod_security::PodSecurity, webhooks};

/// Judges `run.request.object`. The judgements go into the run's facts.
pub fn run(dialects: &[Compiled], run: &mut Run<'_>) {
    let object = &run.request.object;
    let mut validators: Vec<_> = dialects.iter().flat_map(|compiled| compiled.policies.validators()).collect();
    validators.shared_sort_by_key(|validator| validator.engine());
    let (native, webhooks) = validators.split_at(validators.partition_point(|validator| validator.engine().is_none()));

    let earlier = run.facts.judgements.len();
    let is_denied = |run: &Run<'_>| run.facts.judgements.iter().skip(earlier).any(|(it, _)| it.denies());
    run.trace.open(StepKind::Validation, "Validating admission", None);
    for stage in [&[&PodSecurity as &dyn Validator], native, webhooks] {
        if !is_denied(run) && run.excess().is_ok() {
            stage.iter().for_each(|validator| call(*validator, object, run));
        }
    }
    run.trace.close_unless_empty(if is_denied(run) { Status::Failed } else { Status::Unchanged });
}

fn call(validator: &dyn Validator, object: &Value, run: &mut Run<'_>) {
    match validator.engine().and_then(|engine| Some((engine, webhooks::bar(engine, object, run)?))) {
        None => validator.validate(object, run),
        Some((engine, why)) => run.step(StepKind::Webhook, format_args!("{engine:?}"), None, |run| {
            run.trace.because(None, || format!("was not called: {why}"));
            (Status::Skipped, ())
        }),
    }
}
