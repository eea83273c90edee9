//! Follows `pkg/kubeapiserver/options/plugins.go` of Kubernetes 1.34, which orders validating admission.
//!
//! A valid object goes to Pod Security, to the ValidatingAdmissionPolicies, and then to all validating webhooks at
//! once. The first of the three that denies it ends the request.

use mutalab_admission::{Judgement, Order, Recorder, Run, Validator};
use mutalab_kube::{AdmissionRequest, Outside, server};
use mutalab_model::{
    report::{Status, StepKind},
    sort::SharedSort,
};
use serde_json::Value;

use super::{Chain, pod_security::PodSecurity, webhooks};

/// The creation time of a new object, where the Scenario has no clock.
const EPOCH: &str = "1970-01-01T00:00:00Z";

impl Chain<'_> {
    /// The objections of every validator to another version of a request's object, even those that an earlier denial
    /// would have spared.
    pub fn objections_to(&self, request: &AdmissionRequest, object: &Value) -> Vec<Judgement> {
        let outside = Outside::within(self.fuel.clone(), self.cluster, self.mocks).for_request(request);
        let stored = |object| server::as_stored(object, &self.cluster.schemas);
        let sent = &request.object;
        let request = request.with_objects(&Value::Null, request.old_object.as_ref().map(stored).as_ref());
        let mut run = Run::new(&request, &outside, Recorder::off(), Order::default());
        self.validate(self.as_judged(&request, object, &stored(object)), Some(sent), true, &mut run);
        run.facts.judgements.into_iter().map(|(judgement, _)| judgement).filter(Judgement::objects).collect()
    }

    /// Whether anything might judge this request. Most have no validator, and their object then need not be prepared.
    pub(super) fn has_validators_for(&self, request: &AdmissionRequest) -> bool {
        PodSecurity::may_judge(request, self.cluster)
            || self.dialects.iter().any(|compiled| !compiled.policies.validators().is_empty())
    }

    /// The form of an object that is judged. A custom resource keeps the unknown fields that a policy wrote until it is
    /// encoded for storage.
    pub(super) fn as_judged<'v>(&self, request: &AdmissionRequest, mutated: &'v Value, stored: &'v Value) -> &'v Value {
        let is_custom = self.cluster.schemas.of(stored).is_some_and(|schema| schema.is_custom());
        if is_custom && request.sub_resource.is_empty() { mutated } else { stored }
    }

    /// Judges the object of the run's request, as mutation has left it. The judgements go into the run's facts.
    /// `untouched` is the object as it was sent, if no policy has changed it.
    pub(super) fn validate(&self, object: &Value, untouched: Option<&Value>, is_exhaustive: bool, run: &mut Run<'_>) {
        let request = self.for_validation(run.request, object, untouched);
        run.follow_up(&request, |run| run_stages(self, is_exhaustive, run));
    }

    /// The request with this object, and with what the server gives that before validating admission.
    pub(super) fn for_validation(
        &self,
        request: &AdmissionRequest,
        object: &Value,
        untouched: Option<&Value>,
    ) -> AdmissionRequest {
        let mut request = request.with_objects(object, request.old_object.as_ref());
        if self.cluster.profile.is_installed {
            let now = self.mocks.now.as_deref().unwrap_or(EPOCH);
            server::prepare_for_validation(&mut request, &self.cluster.schemas, now);
            if request.defaults.are_made() {
                server::template_generation::count(&mut request.object, request.old_object.as_mut());
                if let Some(sent) = untouched.filter(|_| request.old_object.is_none()) {
                    server::controllers::share_job_labels(&mut request.object, sent);
                }
            }
        }
        request
    }
}

fn run_stages(chain: &Chain<'_>, is_exhaustive: bool, run: &mut Run<'_>) {
    let object = &run.request.object;
    let mut validators: Vec<_> = chain.dialects.iter().flat_map(|compiled| compiled.policies.validators()).collect();
    validators.shared_sort_by_key(|validator| validator.engine());
    let (native, webhooks) = validators.split_at(validators.partition_point(|validator| validator.engine().is_none()));

    let earlier = run.facts.judgements.len();
    let is_denied = |run: &Run<'_>| run.facts.judgements.iter().skip(earlier).any(|(it, _)| it.denies());
    run.trace.open(StepKind::Validation, "Validating admission", None);
    for stage in [&[&PodSecurity as &dyn Validator], native, webhooks] {
        if (is_exhaustive || !is_denied(run)) && run.excess().is_ok() {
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
