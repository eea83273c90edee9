//! What all the policies of one text share: their exceptions, and the installation's match conditions.

use mutalab_admission::Run;
use mutalab_dialect::cel_policy::{Conditions, Stop};
use mutalab_kube::{
    Cluster,
    profile::{Filter, Obstacle},
};
use mutalab_model::{
    report::{Diagnostics, Input},
    span::Span,
};
use mutalab_yaml::{self as yaml, Document};
use serde_json::Value;

use super::{exception::Exception, policy::Policy};
use crate::filter;

pub struct Shared {
    exceptions: Vec<Exception>,
    /// The match conditions of Kyverno's ConfigMap. Their spans do not point into the policies, so they are never
    /// traced.
    conditions: Conditions,
}

impl Shared {
    pub fn new(exceptions: Vec<Exception>, cluster: &Cluster, diagnostics: &mut Diagnostics) -> Self {
        let conditions = Diagnostics::new(Input::Cluster).accept(|errors| {
            let documents = yaml::load(cluster.profile.kyverno.match_conditions(), errors);
            Conditions::for_webhook(documents.first().map(Document::root), cluster, errors)
        });
        if conditions.is_none() {
            diagnostics.unsupported(
                Span::TOP,
                "the `matchConditions` in Kyverno's ConfigMap cannot be read, and are left out",
            );
        }
        Self { exceptions, conditions: conditions.unwrap_or_default() }
    }

    /// The exceptions that name the policy and that this installation honours.
    pub fn exceptions_for(&self, policy: &Policy, run: &Run<'_>) -> Vec<&Exception> {
        let counts = |exception: &&Exception| {
            let obstacle = || Obstacle::Exception { name: exception.name.clone(), span: exception.span };
            run.outside.first_standing(run.cluster.profile.kyverno.ignores_exceptions.then(obstacle)).is_none()
        };
        self.exceptions.iter().filter(|exception| exception.policy == policy.key).filter(counts).collect()
    }

    /// Checks the installation's match conditions. Kyverno puts them on the webhooks of policies that have no
    /// conditions of their own.
    pub fn check_conditions(&self, object: &Value, run: &mut Run<'_>) -> Result<(), Stop> {
        const PLACE: &str = "Kyverno's ConfigMap";
        let span = run.trace.open_span().unwrap_or(Span::TOP);
        match run.rehearse(|run| self.conditions.check_for_webhook(object, run)) {
            Ok(()) => Ok(()),
            Err(Stop::Failed(failure)) => Err(Stop::failed(span, format!("{} ({PLACE})", failure.message), run)),
            Err(Stop::GaveUp) => Err(Stop::unsupported(span, format!("a condition in {PLACE} is not simulated"), run)),
            Err(Stop::Skipped | Stop::Unmatched) => match filter::first_standing([Filter::Conditions], run) {
                Some(why) => Err(Stop::skipped(span, run, &|| why.clone())),
                None => Ok(()),
            },
        }
    }
}
