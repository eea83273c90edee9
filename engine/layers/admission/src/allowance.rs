//! What an admission has used of its limits: work, steps and growth.

use mutalab_model::{json, limits, report::DiagnosticCode, span::Span};
use serde_json::Value;

use super::Run;

/// The work of a step, however little it does.
const STEP_BYTES: usize = 1024;
/// What is written is kept in the object, the trace and the patch, and printed each time.
const COPIES_OF_WRITTEN: usize = 4;
/// Finding what changed goes through both versions of it, and pairs the items of lists.
const COMPARING_WALKS: usize = 3;

#[derive(Debug, Default)]
pub(super) struct Allowance {
    steps: usize,
    /// The server's defaults or plugins have taken the object past `limits::OBJECT_BYTES`.
    is_oversized: bool,
    has_reported_excess: bool,
}

/// Of the object that is worked on: the resource, or a target.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Extent {
    /// The work of walking it, when it was last measured.
    walk: usize,
    /// The weight of what has been written since, which may only have taken the place of something else.
    unmeasured: usize,
    /// The weight of what policies have written to it.
    pub(super) written: usize,
}

impl Extent {
    pub fn of(object: &Value) -> Self {
        Self { walk: json::work(object), unmeasured: 0, written: 0 }
    }

    /// About the work of walking it now.
    pub fn bytes(self) -> usize {
        self.walk.saturating_add(self.unmeasured)
    }
}

impl Run<'_> {
    /// The limit that this admission is past, if any. No further step should do its work then.
    pub fn excess(&self) -> Result<(), String> {
        if self.extent.written > limits::GROWTH_BYTES {
            return Err(format!("the policies write more than the limit of {} MiB", limits::GROWTH_BYTES >> 20));
        }
        if self.allowance.is_oversized {
            let most = limits::OBJECT_BYTES >> 20;
            return Err(format!("with what the API server adds, the object takes more than the limit of {most} MiB"));
        }
        if self.targets.bytes > limits::TARGET_BYTES {
            return Err(format!(
                "the targets take more than the limit of {} MiB in memory",
                limits::TARGET_BYTES >> 20
            ));
        }
        if self.allowance.steps > limits::STEPS {
            return Err(format!("the policies take more than the limit of {} steps", limits::STEPS));
        }
        self.outside.budget.spend(0)
    }

    pub fn note_size(&mut self, is_oversized: bool) {
        self.allowance.is_oversized |= is_oversized;
    }

    pub fn count_step(&mut self) {
        self.allowance.steps += 1;
        self.outside.budget.affords(STEP_BYTES);
    }

    /// Counts so many walks over the whole object.
    pub fn count_walks(&self, walks: usize) {
        self.outside.budget.affords(self.extent.bytes().saturating_mul(walks));
    }

    /// Pays for a change that kept within an outline, and credits the open step with it.
    pub fn record_within(&mut self, object: &Value, outline: &Value) {
        self.outside.budget.affords(json::work_within(object, outline).saturating_mul(COMPARING_WALKS));
        self.trace.sync_within(object, outline);
    }

    /// `object` is as the writing left it.
    pub fn count_written(&mut self, weight: usize, object: &Value) {
        let extent = &mut self.extent;
        extent.written = extent.written.saturating_add(weight);
        extent.unmeasured = extent.unmeasured.saturating_add(weight);
        if extent.unmeasured > extent.walk {
            (extent.walk, extent.unmeasured) = (json::work(object), 0);
        }
        self.outside.budget.affords(weight.saturating_mul(COPIES_OF_WRITTEN));
    }

    /// A copy of the object, paid for.
    pub fn copy(&self, object: &Value) -> Value {
        self.count_walks(2);
        object.clone()
    }

    /// A copy that only the trace needs. It comes out of the trace's own room, so there may be none.
    pub fn copy_for_trace(&mut self, object: &Value) -> Option<Value> {
        self.trace.affords_copy(self.extent.bytes()).then(|| object.clone())
    }

    /// This request is past one of Mutalab's own limits, so its result is incomplete.
    pub fn limit(&mut self, span: Span, message: impl Into<String>) {
        self.outside.budget.note_limit();
        match self.excess() {
            Ok(()) => self.give_up(DiagnosticCode::Limit, span, message.into()),
            Err(_) => self.report_excess(span),
        }
    }

    /// Only the first step to meet an excess reports it, since every later one meets it too.
    pub fn report_excess(&mut self, span: Span) {
        if let Err(message) = self.excess()
            && !std::mem::replace(&mut self.allowance.has_reported_excess, true)
        {
            self.outside.budget.note_limit();
            self.give_up(DiagnosticCode::Limit, span, message);
        }
    }
}
