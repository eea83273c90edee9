//! The entry point: read, compile, run the chain, check.

use serde_json::Value;

use crate::{
    admission::Probe,
    assist,
    chain::{Admitted, Chain, Settings},
    checks,
    dialect::{self, Compiled},
    hcl,
    inputs::{self, World},
    kube::{AdmissionRequest, Cluster},
    patch,
    report::{
        Comparison, Diagnostic, DiagnosticCode, Diagnostics, Edit, Finding, FindingCode, Input, Report, ResourceResult,
        Severity,
    },
    scenario::Scenario,
    span::Span,
    verdict,
};

#[derive(Clone, Debug)]
pub struct Options {
    /// Fill in each result's `steps`.
    pub trace: bool,
    /// Look for what the API server would do next. Some checks run the policies again.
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
    rival: Option<PolicySet>,
    options: Options,
}

/// One request's result, and what its run found wrong in the policies.
pub struct Answer {
    pub result: ResourceResult,
    pub diagnostics: Vec<Diagnostic>,
}

struct PolicySet {
    dialects: Vec<Compiled>,
    input: Input,
    diagnostics: Vec<Diagnostic>,
}

impl PolicySet {
    fn compile(text: &str, input: Input, world: &World) -> Self {
        let mut diagnostics = Diagnostics::new(input);
        let documents = inputs::read_manifests(text, &mut diagnostics);
        let dialects = dialect::compile(&documents, &world.cluster, &mut diagnostics);
        let mut diagnostics = diagnostics.into_list();
        if input == Input::Compare {
            aim_at_compare(&mut diagnostics, hcl::is_terraform(text));
        }
        Self { dialects, input, diagnostics }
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
        Self { world, policies, rival, options: options.clone() }
    }

    /// Admits every request. `scenario` is the one that was prepared.
    pub fn evaluate(&self, scenario: &Scenario) -> Report {
        let mut report = self.report(self.requests().iter().map(|request| self.admit(request)));
        if self.options.checks {
            report.offers = assist::offers(scenario, &self.world, &self.chain(&self.policies), &report);
            assist::shape_mocks(&scenario.policies, &mut report);
        }
        if hcl::is_terraform(&scenario.policies) {
            report.withdraw_yaml_edits();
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
        let mut answer = self.admit_by(&self.policies, request);
        if let Some(rival) = &self.rival {
            let other = self.admit_by(rival, request);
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
        Report { diagnostics, dialects, offers: Vec::new(), results }
    }

    /// Evaluates a scratch expression in the scope of a step, in that step's language.
    /// `None` if the step has no scope of its own.
    pub fn probe(&self, request: &AdmissionRequest, step: usize, expression: &str) -> Option<Result<Value, String>> {
        let probe = Some(Probe { step, expression: expression.to_owned(), answer: None });
        self.chain(&self.policies).admit(request, Settings { trace: true, probe, ..Settings::default() }).probe?.answer
    }

    fn chain<'a>(&'a self, set: &'a PolicySet) -> Chain<'a> {
        Chain { dialects: &set.dialects, cluster: &self.world.cluster, mocks: &self.world.mocks }
    }

    fn admit_by(&self, set: &PolicySet, request: &AdmissionRequest) -> Answer {
        let chain = self.chain(set);
        // The checks blame steps, so they need the trace too.
        let admitted =
            chain.admit(request, Settings { trace: self.options.trace || self.options.checks, ..Settings::default() });
        let findings = self.findings(set, request, &admitted);
        let verdict = verdict::of(request, &admitted, &findings, !set.dialects.is_empty());

        let mut diagnostics = Diagnostics::new(set.input);
        for (code, span, message) in &admitted.refusals {
            let severity = if *code == DiagnosticCode::Limit { Severity::Error } else { Severity::Warning };
            diagnostics.add(severity, *code, *span, message);
        }
        let result = ResourceResult {
            outcome: admitted.outcome(),
            verdict,
            operation: request.operation,
            patch: patch::diff(&admitted.seen, &admitted.object),
            object: admitted.object,
            intended: admitted.intended,
            targets: admitted.targets,
            calls: admitted.calls,
            findings,
            submitted: self.options.trace.then(|| request.object.clone()),
            steps: if self.options.trace { admitted.steps } else { Vec::new() },
            clock: self.world.mocks.now.clone().filter(|_| admitted.read_clock),
            comparison: None,
        };
        Answer { result, diagnostics: diagnostics.into_list() }
    }

    /// The gravest first, and each only once.
    fn findings(&self, set: &PolicySet, request: &AdmissionRequest, admitted: &Admitted) -> Vec<Finding> {
        let mut findings: Vec<Finding> = set.gap().into_iter().chain(admitted.findings.iter().cloned()).collect();
        if self.world.is_damaged {
            findings
                .push(Finding::incomplete("the request, the mocks or a cluster object has an error, and is left out"));
        }
        findings.extend(checks::always(&self.chain(set), request, admitted));
        if self.options.checks {
            findings.extend(checks::run(&self.chain(set), request, admitted));
        }
        let mut seen = std::collections::HashSet::new();
        findings.retain(|finding| {
            seen.insert((finding.message.clone(), finding.span, finding.path.clone(), finding.target))
        });
        findings.sort_by_key(|finding| (finding.severity, finding.code));
        findings
    }
}

/// Dialects write their fixes for the Policy pane, and in YAML.
fn aim_at_compare(diagnostics: &mut [Diagnostic], is_terraform: bool) {
    for diagnostic in diagnostics {
        diagnostic.fixes.retain(|_| !is_terraform);
        for edit in diagnostic.fixes.iter_mut().flat_map(|fix| &mut fix.edits) {
            if let Edit::Replace { input, .. } | Edit::Append { input, .. } = edit
                && *input == Input::Policies
            {
                *input = Input::Compare;
            }
        }
    }
}

fn compare(first: &ResourceResult, second: ResourceResult) -> Comparison {
    let changed = |result: &'_ ResourceResult| -> Vec<Value> {
        result.targets.iter().filter(|target| !target.patch.is_empty()).map(|target| target.object.clone()).collect()
    };
    let (ours, theirs) = (changed(first), changed(&second));
    let same_targets = ours.len() == theirs.len() && ours.iter().all(|target| theirs.contains(target));
    let is_complete = !first.has(FindingCode::Incomplete) && !second.has(FindingCode::Incomplete);
    Comparison {
        same: is_complete && same_targets && first.outcome == second.outcome && first.object == second.object,
        patch: patch::diff(&first.object, &second.object),
        outcome: second.outcome,
        verdict: second.verdict,
        object: second.object,
        targets: second.targets,
    }
}
