//! The memory that a result takes, as `limits::REPORT_BYTES` counts it.

use mutalab_model::{
    json,
    report::{Finding, PatchOperation, ResourceResult, Step, walk_steps},
};
use serde_json::Value;

/// The memory of a step, a finding or a result without its texts and values.
const RECORD_BYTES: usize = 512;
/// On its way to JavaScript a Report is printed, copied out, and parsed.
const COPIES_OF_TEXT: usize = 3;

pub fn of(result: &ResourceResult) -> usize {
    result.family().chain(result.comparison.iter().filter_map(|comparison| comparison.pod.as_deref())).map(of_one).sum()
}

fn of_one(result: &ResourceResult) -> usize {
    let comparison = result.comparison.as_ref();
    let targets = result.targets.iter().chain(comparison.into_iter().flat_map(|comparison| &comparison.targets));
    let values = targets
        .flat_map(|target| [&target.object, &target.original])
        .chain([&result.object])
        .chain([&result.intended, &result.submitted, &result.original].into_iter().flatten())
        .chain(comparison.map(|comparison| &comparison.object))
        .chain(result.calls.iter().map(|call| &call.body));
    let mut bytes = RECORD_BYTES * (1 + result.calls.len()) + of_patch(&result.patch);
    let findings = result.findings.iter().chain(comparison.into_iter().flat_map(|comparison| &comparison.findings));
    bytes += values.map(of_value).chain(findings.map(of_finding)).sum::<usize>();
    walk_steps(&result.steps, &mut |path| bytes += path.last().map_or(0, |step| of_step(step)));
    bytes
}

fn of_value(value: &Value) -> usize {
    json::footprint(value) + COPIES_OF_TEXT * json::text_bytes(value)
}

fn of_finding(finding: &Finding) -> usize {
    RECORD_BYTES + finding.message.len() + of_patch(&finding.patch)
}

fn of_step(step: &Step) -> usize {
    let texts = step.reason.iter().chain(&step.detail).chain(step.values.iter().map(|observed| &observed.value));
    RECORD_BYTES + of_patch(&step.patch) + texts.map(|text| json::VALUE_BYTES + text.len()).sum::<usize>()
}

fn of_patch(patch: &[PatchOperation]) -> usize {
    let written = |operation: &PatchOperation| match operation {
        PatchOperation::Add(add) => of_value(&add.value),
        PatchOperation::Replace(replace) => of_value(&replace.value),
        _ => 0,
    };
    patch.iter().map(|operation| 2 * json::VALUE_BYTES + operation.path().as_str().len() + written(operation)).sum()
}
