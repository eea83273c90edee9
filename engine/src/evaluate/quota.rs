//! What the requests of one Report may take together.

use std::mem;

use mutalab_model::{
    json, limits,
    report::{Finding, PatchOperation, ResourceResult, Step, walk_steps},
};
use serde_json::Value;

use super::forecast;

/// What a step, a finding or a result takes without its texts and values.
const RECORD_BYTES: usize = 512;
/// On its way to JavaScript a Report is printed, copied out, and parsed.
const COPIES_OF_TEXT: usize = 3;
/// The work of a request besides its policies: validating it, and printing its result.
const REQUEST_WORK_BYTES: u64 = 128 << 10;
/// A forecast is made once this part of a limit is used up.
const TRIAL_SHARE: u64 = 32;

/// What one request took.
#[derive(Clone, Copy)]
pub struct Cost {
    work: u64,
    /// Without the trace.
    result_bytes: u64,
}

impl Cost {
    pub fn of(result: &ResourceResult, work: u64) -> Self {
        Self { work: work + REQUEST_WORK_BYTES, result_bytes: footprint(result) as u64 }
    }
}

pub struct Quota {
    /// An input is past a limit already.
    is_cut: bool,
    work: Meter,
    /// The part of it that led to no complete result.
    lost_work: u64,
    result_bytes: Meter,
    trace_bytes: usize,
}

struct Meter {
    most: u64,
    used: u64,
    has_forecast: bool,
}

impl Meter {
    fn falls_short(&mut self, remaining: usize, measure: impl Fn(usize) -> Option<u64>) -> bool {
        let Some(room) = self.most.checked_sub(self.used) else { return true };
        self.used > self.most / TRIAL_SHARE
            && !mem::replace(&mut self.has_forecast, true)
            && forecast::exceeds(remaining, room, measure)
    }
}

impl Quota {
    pub fn new(is_cut: bool) -> Self {
        let meter = |most| Meter { most, used: 0, has_forecast: false };
        let (work, result_bytes) = (meter(limits::REPORT_WORK_BYTES), meter(limits::REPORT_BYTES as u64));
        Self { is_cut, work, lost_work: 0, result_bytes, trace_bytes: 0 }
    }

    /// Why no further request is admitted, if that is so. `try_out` admits one of those that remain, by its index
    /// among them, and gives nothing if that meets a limit.
    pub fn excess(&mut self, remaining: usize, try_out: &dyn Fn(usize) -> Option<Cost>) -> Option<String> {
        let why = if self.lost_work > limits::LOST_WORK_BYTES
            || self.work.falls_short(remaining, |index| Some(try_out(index)?.work))
        {
            "take more than the limit of work for one Report".to_owned()
        } else if self.result_bytes.falls_short(remaining, |index| Some(try_out(index)?.result_bytes)) {
            format!("give more than the limit of {} MiB of results", limits::REPORT_BYTES >> 20)
        } else {
            return None;
        };
        Some(format!(
            "all the resources would {why}, so this one and those after it have no result; \
             `mutalab apply` takes them one by one"
        ))
    }

    pub fn has_room_for_trace(&self) -> bool {
        self.trace_bytes <= limits::TRACED_REPORT_BYTES
    }

    pub fn count(&mut self, result: &ResourceResult, work: u64, was_cut: bool) {
        let cost = Cost::of(result, work);
        self.work.used += cost.work;
        self.lost_work += if was_cut || self.is_cut { cost.work } else { 0 };
        self.result_bytes.used += cost.result_bytes;
        self.trace_bytes += result.submitted.iter().chain(&result.original).map(value_bytes).sum::<usize>();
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
