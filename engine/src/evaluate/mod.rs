//! The entry point: read, compile, run the chain, check.

mod admission;
mod batch;
mod comparison;
mod groundwork;
mod judged;
mod policy_set;
mod result_size;
mod sameness;
mod sides;
mod upgrade;
mod written_value;

use mutalab_admission::{Probe, ProbeAnswer};
use mutalab_chain::{Chain, Settings, Trace};
use mutalab_inputs::{Stream, Turn, World};
use mutalab_kube::{AdmissionRequest, Cluster, Manifest, profile::Releases};
use mutalab_model::{
    fuel::Fuel,
    json::Lookup,
    report::{Diagnostic, DiagnosticCode, Input, Report, ResourceResult},
    scenario::Scenario,
    sort::SharedSort,
    span::Span,
};
use serde_json::Value;

pub use self::{admission::drop_traces, judged::Judged};
use self::{comparison::compare, policy_set::PolicySet, upgrade::OtherReleases};
pub(crate) use self::{sameness::SEQUENCES, sides::Side};
use crate::assist;

#[derive(Clone, Debug)]
pub struct Options {
    /// Fill in each result's `steps`.
    pub trace: bool,
    /// Run the policies again, to see what a second pass, an update or another order would do.
    pub checks: bool,
    /// The present, in RFC 3339, for a Scenario that pins no time. The engine has no clock.
    pub now: Option<String>,
}

impl Default for Options {
    fn default() -> Self {
        Self { trace: true, checks: true, now: None }
    }
}

pub fn evaluate(scenario: &Scenario) -> Report {
    evaluate_with(scenario, &Options::default())
}

pub fn evaluate_with(scenario: &Scenario, options: &Options) -> Report {
    Prepared::new(scenario, options).evaluate(scenario)
}

/// A Scenario that has been read and compiled. Its requests can be admitted in any order, on any thread.
pub struct Prepared {
    world: World,
    policies: PolicySet,
    /// The policies in `compare`.
    second_set: Option<PolicySet>,
    depth: Depth,
    /// The Scenario on the version that `compareKubernetes` names. It runs the second set of policies if there is one.
    second_version: Option<Box<Prepared>>,
    releases: OtherReleases,
}

/// How far a request is looked into. See [`Options`].
#[derive(Clone, Copy)]
struct Depth {
    trace: bool,
    checks: bool,
    /// The Report has no fuel left for the checks that run the policies again.
    lacks_fuel: bool,
}

/// One request's result, and what its run found wrong in the policies.
pub struct Answer {
    pub result: ResourceResult,
    pub diagnostics: Vec<Diagnostic>,
    /// The fuel that the request took, with its checks and under both sets of policies.
    pub fuel: usize,
    /// An admission ran out of fuel or made something too large.
    is_stopped: bool,
}

impl Prepared {
    pub fn new(scenario: &Scenario, options: &Options) -> Self {
        Self::for_stream(scenario, options, Stream::default())
    }

    /// Prepares for resources that are not in the Scenario.
    pub fn for_stream(scenario: &Scenario, options: &Options, stream: Stream) -> Self {
        let mut world = World::with_stream(scenario, stream);
        world.mocks.now = world.mocks.now.or_else(|| options.now.clone());
        let policies = PolicySet::compile(&scenario.policies, Input::Policies, &world);
        let depth = Depth { trace: options.trace, checks: options.checks, lacks_fuel: false };
        let releases = OtherReleases::new(&scenario.policies);
        let mut prepared = Self { world, policies, second_set: None, depth, second_version: None, releases };
        let has_second_set = !scenario.compare.trim().is_empty();
        let (text, input) =
            if has_second_set { (&scenario.compare, Input::Compare) } else { (&scenario.policies, Input::Policies) };
        prepared.second_set = has_second_set.then(|| PolicySet::compile(text, input, &prepared.world));
        prepared.second_version = prepared.world.compared_version().map(|it| Box::new(prepared.on(it, text, input)));
        prepared
    }

    fn report_with_offers(&self, scenario: &Scenario, answers: Vec<Answer>) -> Report {
        let mut report = self.report(answers);
        if self.depth.checks && report.diagnostics.iter().all(|diagnostic| diagnostic.code != DiagnosticCode::Limit) {
            let fuel = Fuel::default();
            report.offers = assist::offers(scenario, &self.world, &self.chain(&self.policies, None, &fuel), &report);
            assist::shape_mocks(&scenario.policies, &mut report);
            assist::withdraw_failing_fixes(scenario, self.world.mocks.now.as_ref(), &mut report);
            assist::tell_fixes_apart(&mut report);
        }
        report
    }

    pub fn requests(&self) -> &[AdmissionRequest] {
        &self.world.requests
    }

    /// Whether a ClusterPolicy or Policy has a mutate rule.
    pub fn has_classic_mutation(&self) -> bool {
        let classic =
            self.policies.documents.iter().map(|document| &document.value).filter(|it| it.group() == "kyverno.io");
        classic.flat_map(|policy| policy.list_at(&["spec", "rules"])).any(|rule| rule.get("mutate").is_some())
    }

    pub fn resource_spans(&self) -> &[Span] {
        &self.world.resource_spans
    }

    pub fn cluster(&self) -> &Cluster {
        &self.world.cluster
    }

    /// The request for a resource that is not in the Scenario, so that many can be read one by one.
    pub fn request(&self, resource: Value, old_object: Option<Value>) -> AdmissionRequest {
        self.world.request(resource, old_object)
    }

    /// Like [`Self::request`], for a resource of a stream.
    pub fn request_at(&self, resource: Value, turn: Turn) -> AdmissionRequest {
        self.world.request_at(resource, turn)
    }

    /// The groundwork of a request, as it is written: the Namespaces among the resources, and the first `preceding` of
    /// those that policies or plugins look up. CRDs are in [`Self::cluster`] instead.
    pub fn groundwork(&self, preceding: usize) -> impl Iterator<Item = &Value> + Clone {
        self.groundwork_requests(preceding).map(|request| &request.object)
    }

    /// The requests that store the objects of [`Self::groundwork`].
    pub fn groundwork_requests(&self, preceding: usize) -> impl Iterator<Item = &AdmissionRequest> + Clone {
        self.world.namespaces.iter().chain(self.world.looked_up.iter().take(preceding))
    }

    /// The groundwork of a request, as the server stores it after the first set of policies.
    pub fn stored_before(&self, request: &AdmissionRequest) -> &[Value] {
        let objects = self.policies.settled.cluster_for(Some(request)).map(Cluster::objects);
        objects.and_then(|objects| objects.get(self.world.cluster.objects().len()..)).unwrap_or_default()
    }

    pub fn admit(&self, request: &AdmissionRequest) -> Answer {
        self.admit_to(self.depth, request)
    }

    /// Like [`Self::admit`], and gives the second set's whole result too, of which a Comparison has only a part.
    pub fn admit_both(&self, request: &AdmissionRequest) -> (Answer, Option<ResourceResult>) {
        let mut second = None;
        (self.admit_showing(self.depth, request, &mut |result| second = Some(result.clone())), second)
    }

    fn admit_to(&self, depth: Depth, request: &AdmissionRequest) -> Answer {
        self.admit_showing(depth, request, &mut |_| {})
    }

    /// `see` is shown the second set's result.
    fn admit_showing(&self, depth: Depth, request: &AdmissionRequest, see: &mut dyn FnMut(&ResourceResult)) -> Answer {
        let ((mut answer, ours), dissent) = Releases::dissenting(|| self.admit_by(&self.policies, depth, request));
        if let Some(other) = &self.second_version {
            return self.compare_version(other, depth, request, answer, see);
        }
        if depth.checks {
            self.note_other_releases(request, dissent.union(self.policies.dissent), &mut answer);
        }
        if let Some(second_set) = &self.second_set {
            let (other, theirs) = self.admit_by(second_set, depth, request);
            see(&other.result);
            answer.fuel += other.fuel;
            answer.is_stopped |= other.is_stopped;
            answer.result.comparison = Some(compare(&answer.result, other.result, &ours, &theirs));
            answer.diagnostics.extend(other.diagnostics);
        }
        answer
    }

    pub fn report(&self, answers: impl IntoIterator<Item = Answer>) -> Report {
        let compiled =
            [Some(&self.policies), self.second_set.as_ref()].into_iter().flatten().flat_map(|set| &set.diagnostics);
        let mut diagnostics: Vec<Diagnostic> = compiled.chain(&self.world.diagnostics).cloned().collect();
        diagnostics.extend(self.diagnostics_of_compared_version());
        let mut results = Vec::new();
        for answer in answers {
            diagnostics.extend(answer.diagnostics);
            results.push(answer.result);
        }
        diagnostics.shared_sort_by(|a, b| (a.input, a.span, &a.message).cmp(&(b.input, b.span, &b.message)));
        diagnostics.dedup();
        diagnostics.shared_sort_by_key(|diagnostic| diagnostic.code == DiagnosticCode::Deprecated);
        let dialects = self.policies.dialects.iter().map(|compiled| compiled.dialect.name.to_owned()).collect();
        Report {
            diagnostics,
            dialects,
            engine_only: !self.world.cluster.profile.is_installed,
            offers: Vec::new(),
            results,
        }
    }

    /// The request of each result in the family of this request's result.
    pub fn family_of(&self, request: &AdmissionRequest) -> Vec<AdmissionRequest> {
        let (stages, _) =
            admission::follow(&self.chain(&self.policies, Some(request), &Fuel::default()), request, Trace::Off);
        stages.into_iter().map(|stage| stage.request.into_owned()).collect()
    }

    /// Evaluates a scratch expression in the scope of a step, in that step's language.
    /// `None` if the step has no scope of its own.
    pub fn probe(&self, request: &AdmissionRequest, step: usize, expression: &str) -> Option<ProbeAnswer> {
        let probe = Some(Probe { step, expression: expression.to_owned() });
        let settings = Settings { trace: Trace::Whole, probe, ..Settings::default() };
        self.chain(&self.policies, Some(request), &Fuel::default()).admit(request, settings).probe_answer
    }

    fn chain<'a>(&'a self, set: &'a PolicySet, request: Option<&AdmissionRequest>, fuel: &'a Fuel) -> Chain<'a> {
        let settled = set.settled.cluster_for(request);
        Chain {
            dialects: &set.dialects,
            cluster: settled.unwrap_or(&self.world.cluster),
            mocks: &self.world.mocks,
            fuel,
        }
    }
}
