//! What a search asks of prepared policies: many requests, each with other surroundings.

use mutalab_chain::{Chain, Trace};
use mutalab_dialect::Wanted;
use mutalab_kube::AdmissionRequest;
use mutalab_model::{
    fuel::Fuel,
    report::{FindingCode, Input, ResourceResult},
    scenario::Mocks,
};
use serde_json::Value;

use super::{Depth, PolicySet, Prepared, admission::follow, sameness::Fate};
use crate::checks::Stage;

/// What one set of policies makes of a request.
pub struct Side {
    pub input: Input,
    pub result: ResourceResult,
    pub fate: Fate,
    pub fuel: usize,
    pub is_stopped: bool,
}

impl Prepared {
    fn sets(&self) -> impl Iterator<Item = &PolicySet> {
        [&self.policies].into_iter().chain(&self.second_set)
    }

    /// For each policy or rule of both sets, a request that its match accepts.
    pub(crate) fn wanted(&self) -> Vec<Wanted> {
        self.sets().flat_map(|set| &set.dialects).flat_map(|compiled| compiled.policies.wanted()).collect()
    }

    /// Replaces the mocks, and the cluster objects after the first `kept`. The policies are not compiled again.
    pub(crate) fn surround(&mut self, kept: usize, added: Vec<Value>, mocks: Mocks) {
        self.world.mocks = mocks;
        let objects = self.world.cluster.objects();
        if objects.get(kept..) != Some(&added) {
            self.world.cluster = self.world.cluster_of(objects.iter().take(kept).cloned().chain(added).collect());
        }
    }

    /// Whether a cluster with no policies would store the object, and all that its controllers create.
    pub(crate) fn accepts_without_policies(&self, request: &AdmissionRequest) -> bool {
        let cluster = &self.world.cluster;
        let chain = Chain { dialects: &[], cluster, mocks: &self.world.mocks, fuel: &Fuel::default() };
        let is_sure = |stage: &Stage<'_>| stage.findings.iter().all(|it| it.code != FindingCode::Incomplete);
        follow(&chain, request, Trace::Off).0.iter().all(|stage| stage.is_stored() && is_sure(stage))
    }

    /// The traced result of each set of policies.
    pub(crate) fn sides(&self, request: &AdmissionRequest, checks: bool) -> Vec<Side> {
        let side = |set: &PolicySet| {
            let (answer, fate) = self.admit_by(set, Depth { trace: true, checks, ..self.depth }, request);
            Side { input: set.input, result: answer.result, fate, fuel: answer.fuel, is_stopped: answer.is_stopped }
        };
        self.sets().map(side).collect()
    }
}
