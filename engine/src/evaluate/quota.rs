//! What the requests of one Report may take together.

use serde_json::Value;

use super::forecast::Forecast;
use crate::{
    json,
    kube::AdmissionRequest,
    limits,
    report::{Finding, PatchOperation, ResourceResult, Step, walk_steps},
};

/// What a step, a finding or a result takes without its texts and values.
const RECORD_BYTES: usize = 512;
/// On its way to JavaScript a Report is printed, copied out, and parsed.
const COPIES_OF_TEXT: usize = 3;
/// The work of a request besides its policies: validating it, and printing its result.
const REQUEST_WORK_BYTES: u64 = 128 << 10;
/// A forecast is trusted once this part of a limit is used up.
const TRIAL_SHARE: u64 = 32;

pub struct Quota<'a> {
    /// An input is past a limit already.
    is_cut: bool,
    work: Meter<'a>,
    /// The part of it that led to no complete result.
    lost_work: u64,
    /// Without their traces.
    result_bytes: Meter<'a>,
    trace_bytes: usize,
}

struct Meter<'a> {
    most: u64,
    used: u64,
    forecast: Forecast<'a>,
}

impl Meter<'_> {
    fn count(&mut self, request: &AdmissionRequest, amount: u64) {
        self.used += amount;
        self.forecast.count(request, amount);
    }

    fn falls_short(&self) -> bool {
        self.used > self.most / TRIAL_SHARE && self.used + self.forecast.rest() > self.most
    }
}

impl<'a> Quota<'a> {
    pub fn new(requests: &'a [AdmissionRequest], is_cut: bool) -> Self {
        let meter = |most| Meter { most, used: 0, forecast: Forecast::new(requests) };
        let (work, result_bytes) = (meter(limits::REPORT_WORK_BYTES), meter(limits::REPORT_BYTES as u64));
        Self { is_cut, work, lost_work: 0, result_bytes, trace_bytes: 0 }
    }

    /// Why no further request is admitted, if that is so.
    pub fn excess(&self) -> Option<String> {
        let why = if self.work.falls_short() || self.lost_work > limits::LOST_WORK_BYTES {
            "take more than the limit of work for one Report".to_owned()
        } else if self.result_bytes.falls_short() {
            format!("give more than the limit of {} MiB of results", limits::REPORT_BYTES >> 20)
        } else {
            return None;
        };
        Some(format!(
            "at this rate the resources {why}, so this one and those after it have no result; \
             `mutalab apply` takes them one by one"
        ))
    }

    pub fn has_room_for_trace(&self) -> bool {
        self.trace_bytes <= limits::TRACED_REPORT_BYTES
    }

    pub fn count(&mut self, request: &AdmissionRequest, result: &ResourceResult, work: u64, was_cut: bool) {
        let work = work + REQUEST_WORK_BYTES;
        self.work.count(request, work);
        self.lost_work += if was_cut || self.is_cut { work } else { 0 };
        self.result_bytes.count(request, footprint(result) as u64);
        self.trace_bytes += result.submitted.as_ref().map_or(0, value_bytes);
        walk_steps(&result.steps, &mut |path| self.trace_bytes += path.last().map_or(0, |step| step_bytes(step)));
    }
}

fn footprint(result: &ResourceResult) -> usize {
    let rival = result.comparison.as_ref();
    let targets = result.targets.iter().chain(rival.into_iter().flat_map(|rival| &rival.targets));
    let values = targets.flat_map(|target| [&target.object, &target.original]).chain([&result.object]);
    let values = values.chain(&result.intended).chain(rival.map(|rival| &rival.object));
    let values = values.chain(result.calls.iter().map(|call| &call.body));
    let remark = |finding: &Finding| RECORD_BYTES + finding.message.len() + patch_bytes(&finding.patch);
    RECORD_BYTES * (1 + result.calls.len())
        + patch_bytes(&result.patch)
        + values.map(value_bytes).sum::<usize>()
        + result.findings.iter().map(remark).sum::<usize>()
}

fn value_bytes(value: &Value) -> usize {
    json::footprint(value) + COPIES_OF_TEXT * json::text_bytes(value)
}

fn step_bytes(step: &Step) -> usize {
    let texts = step.reason.iter().chain(&step.detail).chain(step.values.iter().map(|observed| &observed.value));
    RECORD_BYTES + patch_bytes(&step.patch) + texts.map(|text| json::VALUE_BYTES + text.len()).sum::<usize>()
}

fn patch_bytes(patch: &[PatchOperation]) -> usize {
    let written = |operation: &PatchOperation| match operation {
        PatchOperation::Add(add) => value_bytes(&add.value),
        PatchOperation::Replace(replace) => value_bytes(&replace.value),
        _ => 0,
    };
    patch.iter().map(|operation| 2 * json::VALUE_BYTES + operation.path().as_str().len() + written(operation)).sum()
}
