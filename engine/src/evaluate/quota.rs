//! What the requests of one Report may take together.

use crate::{
    json, limits,
    report::{Finding, PatchOperation, ResourceResult, Step, walk_steps},
};

/// What a step, a finding or a result takes without its texts and values.
const RECORD_BYTES: usize = 512;
/// The work of a request besides its policies: validating it, and printing its result.
const REQUEST_WORK_BYTES: u64 = 128 << 10;

pub struct Quota {
    /// An input is past a limit already.
    is_cut: bool,
    work: u64,
    /// The part of it that led to no complete result.
    lost_work: u64,
    result_bytes: usize,
}

impl Quota {
    pub fn new(is_cut: bool) -> Self {
        Self { is_cut, work: 0, lost_work: 0, result_bytes: 0 }
    }

    /// Why no further request is admitted, if that is so.
    pub fn excess(&self) -> Option<String> {
        let why = if self.work > limits::REPORT_WORK_BYTES || self.lost_work > 2 * limits::WORK_BYTES as u64 {
            "take more than the limit of work for one Report".to_owned()
        } else if self.result_bytes > limits::REPORT_BYTES {
            format!("give more than the limit of {} MiB of results", limits::REPORT_BYTES >> 20)
        } else {
            return None;
        };
        Some(format!(
            "the resources {why}, so this one and those after it have no result; `mutalab apply` takes them one by one"
        ))
    }

    pub fn has_room_for_trace(&self) -> bool {
        self.result_bytes <= limits::TRACED_REPORT_BYTES
    }

    pub fn count(&mut self, result: &ResourceResult, work: u64, was_cut: bool) {
        let work = work + REQUEST_WORK_BYTES;
        self.work += work;
        self.lost_work += if was_cut || self.is_cut { work } else { 0 };
        self.result_bytes = self.result_bytes.saturating_add(footprint(result));
        walk_steps(&result.steps, &mut |path| self.result_bytes += path.last().map_or(0, |step| step_bytes(step)));
    }
}

fn footprint(result: &ResourceResult) -> usize {
    let rival = result.comparison.as_ref();
    let targets = result.targets.iter().chain(rival.into_iter().flat_map(|rival| &rival.targets));
    let values = targets.flat_map(|target| [&target.object, &target.original]).chain([&result.object]);
    let values = values.chain(&result.intended).chain(&result.submitted).chain(rival.map(|rival| &rival.object));
    let values = values.chain(result.calls.iter().map(|call| &call.body));
    let remark = |finding: &Finding| RECORD_BYTES + finding.message.len() + patch_bytes(&finding.patch);
    RECORD_BYTES * (1 + result.calls.len())
        + patch_bytes(&result.patch)
        + values.map(json::footprint).sum::<usize>()
        + result.findings.iter().map(remark).sum::<usize>()
}

fn step_bytes(step: &Step) -> usize {
    let texts = step.reason.iter().chain(&step.detail).chain(step.values.iter().map(|observed| &observed.value));
    RECORD_BYTES + patch_bytes(&step.patch) + texts.map(|text| json::VALUE_BYTES + text.len()).sum::<usize>()
}

fn patch_bytes(patch: &[PatchOperation]) -> usize {
    let value_bytes = |operation: &PatchOperation| match operation {
        PatchOperation::Add(add) => json::footprint(&add.value),
        PatchOperation::Replace(replace) => json::footprint(&replace.value),
        _ => 0,
    };
    patch.iter().map(|operation| 2 * json::VALUE_BYTES + operation.path().as_str().len() + value_bytes(operation)).sum()
}
