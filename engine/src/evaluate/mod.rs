//! The entry point: read, compile, run the chain, check.

mod comparison;
mod forecast;
mod quota;

use mutalab_admission::Probe;
use mutalab_chain::{Admitted, Chain, Settings};
use mutalab_dialect::Compiled;
use mutalab_hcl as hcl;
use mutalab_inputs::{self as inputs, World};
use mutalab_kube::{AdmissionRequest, Cluster};
use mutalab_model::{
    budget::Budget,
    json, limits,
    report::{Diagnostic, DiagnosticCode, Diagnostics, Edit, Finding, Fix, Input, Report, ResourceResult, Severity},
    scenario::Scenario,
    span::Span,
};
use mutalab_patch as patch;
use serde_json::Value;

use self::{
    comparison::{aim_at_compare, compare},
    quota::{Cost, Quota},
};
use crate::{assist, checks, dialects, verdict};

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
    /// That of one walk over the cluster objects.
    cluster_work: usize,
    policies: PolicySet,
    rival: Option<PolicySet>,
    options: Options,
}

/// One request's result, and what its run found wrong in the policies.
pub struct Answer {
    pub result: ResourceResult,
    pub diagnostics: Vec<Diagnostic>,
    /// What the admission itself took of its budget, without the checks.
    pub work: usize,
}

struct PolicySet {
    dialects: Vec<Compiled>,
    input: Input,
    is_terraform: bool,
    diagnostics: Vec<Diagnostic>,
}

impl PolicySet {
    fn compile(text: &str, input: Input, world: &World) -> Self {
        let mut diagnostics = Diagnostics::new(input);
        let is_readable = dialects::may_be_within_limits(text, &mut diagnostics);
        let documents = if is_readable { inputs::read_manifests(text, &mut diagnostics) } else { Vec::new() };
        let dialects = dialects::compile(&documents, &world.cluster, &mut diagnostics);
        let mut diagnostics = diagnostics.into_list();
        let is_terraform = hcl::is_terraform(text);
        if is_terraform {
            diagnostics.iter_mut().for_each(|diagnostic| withdraw_yaml_edits(&mut diagnostic.fixes));
        }
        if input == Input::Compare {
            aim_at_compare(&mut diagnostics);
        }
        Self { dialects, input, is_terraform, diagnostics }
    }

    /// Why no result of these policies is complete, if that is so.
    fn gap(&self) -> Option<Finding> {
        self.diagnostics.iter().find_map(|diagnostic| {
            let message = match (diagnostic.severity, diagnostic.code) {
                (Severity::Error, _) => format!("a policy was refused and is left out: {}", diagnostic.message),
                (Severity::Warning, DiagnosticCode::Unsupported) => diagnostic.message.clone(),
                _ => return None,
            };
            Some(Finding::incomplete(message).at(diagnostic.span))
        })
    }
}

impl Prepared {
    pub fn new(scenario: &Scenario, options: &Options) -> Self {
        let mut world = World::read(scenario);
        world.mocks.now = world.mocks.now.or_else(|| options.now.clone());
        let policies = PolicySet::compile(&scenario.policies, Input::Policies, &world);
        let rival = (!scenario.compare.trim().is_empty())
            .then(|| PolicySet::compile(&scenario.compare, Input::Compare, &world));
        let cluster_work = world.cluster.objects().iter().map(json::work).sum();
        Self { world, cluster_work, policies, rival, options: options.clone() }
    }

    /// Admits every request. `scenario` is the one that was prepared.
    pub fn evaluate(&self, scenario: &Scenario) -> Report {
        let mut report = self.report(self.admit_all());
        if self.options.checks && !has_limit(&report.diagnostics) {
            let budget = Budget::default();
            report.offers = assist::offers(scenario, &self.world, &self.chain(&self.policies, &budget), &report);
            assist::shape_mocks(&scenario.policies, &mut report);
        }
        report
    }

    pub fn requests(&self) -> &[AdmissionRequest] {
        &self.world.requests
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

    pub fn admit(&self, request: &AdmissionRequest) -> Answer {
        self.admit_counting(request, &mut 0)
    }

    /// As many requests as the limits of one Report allow.
    fn admit_all(&self) -> Vec<Answer> {
        let is_cut = has_limit(&self.world.diagnostics) || has_limit(&self.policies.diagnostics);
        let (mut answers, mut quota) = (Vec::<Answer>::new(), Quota::new(is_cut));
        let (mut cuts, mut untraced) = (Diagnostics::new(Input::Resources), None);
        for (request, &span) in self.requests().iter().zip(self.resource_spans()) {
            let remaining = self.requests().get(answers.len()..).unwrap_or_default();
            if let Some(message) = quota.excess(remaining.len(), &|index| self.cost_of(remaining.get(index)?)) {
                cuts.limit(span, message);
                break;
            }
            let mut work = 0;
            let mut answer = self.admit_counting(request, &mut work);
            if !quota.has_room_for_trace() {
                (answer.result.steps, answer.result.submitted, answer.result.original) = (Vec::new(), None, None);
                untraced.get_or_insert(span);
            }
            quota.count(&answer.result, work, has_limit(&answer.diagnostics));
            answers.push(answer);
        }
        if let Some(span) = untraced {
            cuts.note(span, "the traces have grown too large, so this resource and those after it have none");
        }
        answers.last_mut().into_iter().for_each(|last| last.diagnostics.extend_from_slice(cuts.list()));
        answers
    }

    fn cost_of(&self, request: &AdmissionRequest) -> Option<Cost> {
        let mut work = 0;
        let answer = self.admit_counting(request, &mut work);
        (!has_limit(&answer.diagnostics)).then(|| Cost::of(&answer.result, work))
    }

    fn admit_counting(&self, request: &AdmissionRequest, work: &mut u64) -> Answer {
        let mut answer = self.admit_by(&self.policies, request, work);
        if let Some(rival) = &self.rival {
            let other = self.admit_by(rival, request, work);
            answer.result.comparison = Some(compare(&answer.result, other.result));
            answer.diagnostics.extend(other.diagnostics);
        }
        answer
    }

    pub fn report(&self, answers: impl IntoIterator<Item = Answer>) -> Report {
        let compiled =
            [Some(&self.policies), self.rival.as_ref()].into_iter().flatten().flat_map(|set| &set.diagnostics);
        let mut diagnostics: Vec<Diagnostic> = compiled.chain(&self.world.diagnostics).cloned().collect();
        let mut results = Vec::new();
        for answer in answers {
            diagnostics.extend(answer.diagnostics);
            results.push(answer.result);
        }
        diagnostics.sort_by(|a, b| (a.input, a.span, &a.message).cmp(&(b.input, b.span, &b.message)));
        diagnostics.dedup();
        let dialects = self.policies.dialects.iter().map(|compiled| compiled.dialect.name.to_owned()).collect();
        Report {
            diagnostics,
            dialects,
            engine_only: !self.world.cluster.profile.is_installed,
            offers: Vec::new(),
            results,
        }
    }

    /// Evaluates a scratch expression in the scope of a step, in that step's language.
    /// `None` if the step has no scope of its own.
    pub fn probe(&self, request: &AdmissionRequest, step: usize, expression: &str) -> Option<Result<Value, String>> {
        let probe = Some(Probe { step, expression: expression.to_owned(), answer: None });
        let settings = Settings { trace: true, probe, ..Settings::default() };
        let [budget, _] = self.budgets_for(request);
        self.chain(&self.policies, &budget).admit(request, settings).probe?.answer
    }

    /// For the result, and for its checks. Those have their own, so that they cannot cut the result.
    fn budgets_for(&self, request: &AdmissionRequest) -> [Budget; 2] {
        // The server's defaults about double an object.
        let object = json::work(&request.object) * if request.defaults.are_made() { 2 } else { 1 };
        let most = limits::MOST_WORK_BYTES.saturating_add(object.saturating_mul(Chain::handling_walks(request)));
        [(limits::OBJECT_WALKS, most), (limits::CHECK_WALKS, limits::MOST_CHECK_BYTES)].map(|(walks, ceiling)| {
            let budget = Budget::growing_to(ceiling);
            budget.grow((object + self.cluster_work).saturating_mul(walks));
            budget
        })
    }

    fn chain<'a>(&'a self, set: &'a PolicySet, budget: &'a Budget) -> Chain<'a> {
        Chain { dialects: &set.dialects, cluster: &self.world.cluster, mocks: &self.world.mocks, budget }
    }

    fn admit_by(&self, set: &PolicySet, request: &AdmissionRequest, work: &mut u64) -> Answer {
        let [budget, for_checks] = self.budgets_for(request);
        let chain = self.chain(set, &budget);
        // The checks blame steps, so they need the trace too.
        let mut admitted =
            chain.admit(request, Settings { trace: self.options.trace || self.options.checks, ..Settings::default() });
        let findings = self.findings(set, request, &mut admitted, &for_checks);
        *work += budget.used() as u64 + for_checks.used() as u64;
        let verdict = verdict::of(&chain, request, &admitted, &findings);

        let mut diagnostics = Diagnostics::new(set.input);
        for (code, span, message) in &admitted.facts.gaps {
            let severity = if *code == DiagnosticCode::Limit { Severity::Error } else { Severity::Warning };
            diagnostics.add(severity, *code, *span, message);
        }
        let is_traced = self.options.trace && !admitted.is_stopped;
        let result = ResourceResult {
            outcome: admitted.outcome,
            verdict,
            operation: request.operation,
            patch: patch::diff(&admitted.original, &admitted.object),
            object: admitted.object,
            intended: admitted.intended,
            targets: admitted.targets,
            calls: admitted.calls,
            findings,
            submitted: is_traced.then(|| request.object.clone()),
            original: Some(admitted.original).filter(|original| is_traced && !json::same(original, &request.object)),
            steps: if self.options.trace { admitted.steps } else { Vec::new() },
            clock: self.world.mocks.now.clone().filter(|_| admitted.read_clock),
            comparison: None,
        };
        Answer { result, diagnostics: diagnostics.into_list(), work: budget.used() }
    }

    /// The gravest first, and each only once.
    fn findings(
        &self,
        set: &PolicySet,
        request: &AdmissionRequest,
        admitted: &mut Admitted,
        budget: &Budget,
    ) -> Vec<Finding> {
        let mut findings: Vec<Finding> = set.gap().into_iter().chain(admitted.facts.remarks.iter().cloned()).collect();
        if self.world.is_damaged {
            findings.push(Finding::incomplete(
                "the request, the mocks, the setup or a cluster object has an error, and is left out",
            ));
        }
        findings.extend(checks::always(&self.chain(set, budget), request, admitted));
        if self.options.checks {
            findings.extend(checks::reruns(&self.chain(set, budget), request, admitted, &findings));
        }
        let mut seen = std::collections::HashSet::new();
        findings.retain(|finding| {
            seen.insert((finding.message.clone(), finding.span, finding.path.clone(), finding.target))
        });
        if set.is_terraform {
            findings.iter_mut().for_each(|finding| withdraw_yaml_edits(&mut finding.fixes));
        }
        findings.sort_by_key(|finding| (finding.severity, finding.code));
        findings
    }
}

fn has_limit(diagnostics: &[Diagnostic]) -> bool {
    diagnostics.iter().any(|diagnostic| diagnostic.code == DiagnosticCode::Limit)
}

/// Dialects write their fixes in YAML, which would spoil a text of Terraform.
fn withdraw_yaml_edits(fixes: &mut Vec<Fix>) {
    let writes_yaml = |edit: &Edit| {
        matches!(edit, Edit::Replace { input: Input::Policies, .. } | Edit::Append { input: Input::Policies, .. })
    };
    fixes.retain(|fix| !fix.edits.iter().any(writes_yaml));
}
