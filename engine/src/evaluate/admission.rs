//! One request under one set of policies: its admission, those of what its controllers create, and their checks.

use std::{borrow::Cow, collections::HashSet};

use mutalab_chain::{Chain, Settings, Trace};
use mutalab_kube::{AdmissionRequest, Manifest, server::controllers};
use mutalab_model::{
    fuel::Fuel,
    json,
    report::{DiagnosticCode, Diagnostics, Finding, FindingCode, Outcome, ResourceResult, Severity},
    sort::SharedSort,
};
use mutalab_patch as patch;
use serde_json::Value;

use super::{Answer, Depth, PolicySet, Prepared, policy_set::withdraw_yaml_edits, sameness::Fate, written_value};
use crate::{
    checks::{self, Stage},
    verdict,
};

impl Prepared {
    /// The fate is empty unless there is a second set of policies to compare it with.
    pub(super) fn admit_by(&self, set: &PolicySet, depth: Depth, request: &AdmissionRequest) -> (Answer, Fate) {
        let fuel = Fuel::default();
        let chain = self.chain(set, Some(request), &fuel);
        let trace = match depth {
            Depth { trace: true, .. } => Trace::Whole,
            Depth { checks: true, .. } => Trace::Steps,
            _ => Trace::Off,
        };
        let (mut stages, unsent_pod) = follow(&chain, request, trace);
        // These checks get the fuel that the admissions have left, so they cannot cut a result short.
        if depth.checks {
            for (index, Stage { request, admitted, findings }) in stages.iter_mut().enumerate() {
                match depth.lacks_fuel {
                    true => findings.extend((index == 0).then(checks::without_optional)),
                    false => findings.extend(checks::optional(&chain, request, admitted, findings)),
                }
            }
            checks::report_applied_twice(&chain, &mut stages);
            checks::report_broken_updates(&chain, &mut stages);
            stages.first_mut().into_iter().for_each(|stage| stage.findings.extend(set.echoes()));
        }
        let mut diagnostics = Diagnostics::new(set.input);
        for (code, span, message) in stages.iter().flat_map(|stage| &stage.admitted.facts.gaps) {
            let severity = if *code == DiagnosticCode::Limit { Severity::Error } else { Severity::Warning };
            diagnostics.add(severity, *code, *span, message);
        }
        let is_stopped = stages.iter().any(|stage| stage.admitted.is_stopped);
        let fate = if self.second_set.is_some() { Fate::of(&mut stages) } else { Fate::default() };

        let mut results = stages.into_iter().map(|stage| self.result_of(stage, set, depth, &chain));
        let mut result = results.next().unwrap_or_default();
        result.via = results.collect();
        let unsent_pod = unsent_pod.zip(result.via.last()).map(|(pod, obstacle)| unsent(pod, obstacle));
        result.pod = unsent_pod.or_else(|| result.via.pop()).map(Box::new);
        let clock = result.family().find_map(|member| member.clock.clone());
        result.clock = clock;
        if let Some(reason) = result.pod.as_ref().and_then(|_| controllers::idleness(&result.object)) {
            result.findings.push(Finding::hint(format!("{reason}, so the Pod is created only once that changes")));
        }
        verdict::extend_to_pod(&mut result);
        if !depth.trace {
            drop_traces(&mut result);
        }
        let is_complete = !is_stopped && !result.family().any(|member| member.has(FindingCode::Incomplete));
        let answer = Answer { result, diagnostics: diagnostics.into_list(), fuel: fuel.used(), is_stopped };
        (answer, Fate { is_complete, ..fate })
    }

    fn result_of(&self, stage: Stage<'_>, set: &PolicySet, depth: Depth, chain: &Chain<'_>) -> ResourceResult {
        let Stage { request, admitted, findings } = stage;
        let findings = self.in_order(set, admitted.facts.remarks.iter().cloned().chain(findings));
        let is_traced = depth.trace && !admitted.is_stopped;
        ResourceResult {
            outcome: admitted.outcome,
            verdict: verdict::of(chain, &request, &admitted, &findings),
            operation: request.operation,
            patch: patch::diff(&admitted.original, &admitted.object),
            object: admitted.object,
            intended: admitted.intended,
            targets: admitted.targets,
            calls: admitted.calls,
            findings,
            submitted: is_traced.then(|| request.object.clone()),
            original: Some(admitted.original).filter(|original| is_traced && !json::same(original, &request.object)),
            steps: admitted.steps,
            clock: self.world.mocks.now.clone().filter(|_| admitted.read_clock),
            ..ResourceResult::default()
        }
    }

    /// An admission's findings and those of the inputs, with the gravest first and each only once.
    fn in_order(&self, set: &PolicySet, own: impl Iterator<Item = Finding>) -> Vec<Finding> {
        let mut findings: Vec<Finding> = set.gap().into_iter().chain(own).collect();
        if self.world.is_damaged {
            findings.push(Finding::incomplete(
                "the request, the mocks, the setup or a cluster object has an error, and is left out",
            ));
        }
        findings.iter_mut().for_each(|finding| _ = written_value::narrow(finding, &set.documents));
        let mut seen = HashSet::new();
        findings.retain(|finding| {
            seen.insert((finding.message.clone(), finding.span, finding.path.clone(), finding.target))
        });
        if set.is_terraform {
            findings.iter_mut().for_each(|finding| withdraw_yaml_edits(&mut finding.fixes));
        }
        findings.shared_sort_by_key(|finding| (finding.severity, finding.code));
        findings
    }
}

/// Admits a request, and then what the controllers create for it, until the Pod is admitted or something is refused.
/// If that keeps the controllers from sending the Pod at all, the Pod is given too.
pub(super) fn follow<'a>(
    chain: &Chain<'_>,
    request: &'a AdmissionRequest,
    trace: Trace,
) -> (Vec<Stage<'a>>, Option<Value>) {
    let (mut stages, mut queue) = (Vec::new(), vec![Cow::Borrowed(request)].into_iter());
    while let Some(request) = queue.next() {
        let mut admitted = chain.admit(&request, Settings { trace, ..Settings::default() });
        let findings = checks::always(chain, &request, &mut admitted, &stages);
        let stage = Stage { request, admitted, findings };
        if !stage.is_stored() {
            let next = queue.last();
            let unsent_pod = match (stages.is_empty(), next) {
                (true, _) => None,
                (false, Some(pod)) => Some(pod.into_owned().object),
                (false, None) => controllers::creation(&stage.request.object).map(|creation| creation.main),
            };
            stages.push(stage);
            return (stages, unsent_pod);
        }
        if queue.as_slice().is_empty() {
            let created = chain.creations(&stage.request, &stage.admitted);
            queue = Vec::from_iter(created.into_iter().map(Cow::Owned)).into_iter();
        }
        stages.push(stage);
    }
    (stages, None)
}

/// The result for a Pod that is never sent, because something that it needs is not admitted.
fn unsent(object: Value, obstacle: &ResourceResult) -> ResourceResult {
    let mut verdict = obstacle.verdict.clone();
    verdict.text = format!("{} is never created, since {} is not admitted", object.title(), obstacle.object.title());
    verdict.quoted = Default::default();
    let outcome = if obstacle.is_refused() { Outcome::Failed } else { Outcome::Unchanged };
    ResourceResult { outcome, verdict, object, ..ResourceResult::default() }
}

/// Leaves a result as it would be with the trace off.
pub fn drop_traces(result: &mut ResourceResult) {
    (result.steps, result.submitted, result.original) = (Vec::new(), None, None);
    result.via.iter_mut().chain(result.pod.as_deref_mut()).for_each(drop_traces);
}
