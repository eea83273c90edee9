//! What each validating rule makes of a request, for tests that are written rule by rule.

use mutalab_admission::Judgement;
use mutalab_chain::{Settings, Trace};
use mutalab_kube::AdmissionRequest;
use mutalab_model::{
    fuel::Fuel,
    report::{Finding, Step},
};

use super::Prepared;

/// One admission's judgements.
pub struct Judged {
    /// The judgements, each with the id of its step.
    pub judgements: Vec<(Judgement, Option<usize>)>,
    pub steps: Vec<Step>,
    /// What the policies remarked on, which includes all that makes the judgements incomplete.
    pub remarks: Vec<Finding>,
}

impl Prepared {
    /// Admits a request with every validating policy, even under `engineOnly`, as `kyverno test` does.
    pub fn judge(&self, request: &AdmissionRequest) -> Judged {
        let settings = Settings { trace: Trace::Whole, validates_alone: true, ..Settings::default() };
        let admitted = self.chain(&self.policies, Some(request), &Fuel::default()).admit(request, settings);
        Judged { judgements: admitted.facts.judgements, steps: admitted.steps, remarks: admitted.facts.remarks }
    }
}
