//! How an admission pays for its work, and notices that it is past a limit.

use mutalab_model::{
    json,
    limits::{self, Exceeded},
    report::DiagnosticCode,
    span::Span,
};
use serde_json::Value;

use super::Run;

/// The fuel of a step, however little it does. This price also bounds the number of steps in a trace.
const STEP_FUEL: usize = 8 << 10;
/// A written value is kept in the object, the trace and the patch, and is then printed.
const COPIES_OF_WRITTEN: usize = 4;

#[derive(Debug, Default)]
pub(super) struct Overrun {
    /// The server's defaults or plugins have taken the object past `limits::OBJECT_BYTES`.
    is_oversized: bool,
    is_reported: bool,
}

/// The size of the object that is being worked on, which is the resource or a target.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Extent {
    /// The fuel of a walk over the object, when it was last measured.
    measured: usize,
    /// The fuel of a walk over the values written since then, some of which may only have replaced others.
    unmeasured: usize,
    /// The weight of all that policies have written to the object.
    pub(super) written: usize,
}

impl Extent {
    pub fn of(object: &Value) -> Self {
        Self { measured: json::work(object), unmeasured: 0, written: 0 }
    }

    /// The most fuel that a walk over the object takes now.
    fn walk(self) -> usize {
        self.measured.saturating_add(self.unmeasured)
    }
}

impl Run<'_> {
    /// Fails once this admission is past a limit. No further step should do its work then.
    pub fn excess(&self) -> Result<(), Exceeded> {
        if self.extent.written > limits::GROWTH_BYTES {
            Err(Exceeded::Growth)
        } else if self.overrun.is_oversized {
            Err(Exceeded::DefaultedObject)
        } else if self.targets.bytes > limits::TARGET_BYTES {
            Err(Exceeded::Targets)
        } else {
            self.outside.fuel.spend(0)
        }
    }

    pub fn note_size(&mut self, is_oversized: bool) {
        self.overrun.is_oversized |= is_oversized;
    }

    pub fn count_step(&mut self) {
        self.outside.fuel.affords(STEP_FUEL);
    }

    /// Pays for this many walks over the whole object.
    pub fn count_walks(&self, walks: usize) {
        self.outside.fuel.affords(self.extent.walk().saturating_mul(walks));
    }

    /// Pays for a change that kept within an outline, and credits the open step with the change.
    pub fn record_within(&mut self, object: &Value, outline: &Value) {
        self.outside.fuel.affords(json::work_within(object, outline));
        self.trace.sync_within(object, outline);
    }

    /// Pays for writing values of this weight. `object` already holds them.
    pub fn count_written(&mut self, weight: usize, object: &Value) {
        let extent = &mut self.extent;
        extent.written = extent.written.saturating_add(weight);
        extent.unmeasured = extent.unmeasured.saturating_add(weight / json::WALKED_PER_FUEL);
        // Measuring takes a walk itself, so it waits until the estimate could be an eighth too high.
        if extent.unmeasured > extent.measured / 8 {
            (extent.measured, extent.unmeasured) = (json::work(object), 0);
        }
        self.outside.fuel.affords(weight.saturating_mul(COPIES_OF_WRITTEN));
    }

    /// Copies the object, and pays for the copy.
    pub fn copy(&self, object: &Value) -> Value {
        self.count_walks(2);
        object.clone()
    }

    /// A copy that only the trace needs. It costs no fuel, so the trace allows only so many and then gives `None`.
    pub fn copy_for_trace(&mut self, object: &Value) -> Option<Value> {
        self.trace.affords_copy(self.extent.walk()).then(|| object.clone())
    }

    /// Reports that this request is past one of Mutalab's own limits, which makes its result incomplete.
    pub fn limit(&mut self, span: Span, message: impl Into<String>) {
        self.outside.fuel.note_limit();
        match self.excess() {
            Ok(()) => self.give_up(DiagnosticCode::Limit, span, message.into()),
            Err(_) => self.report_excess(span),
        }
    }

    /// Only the first step to meet an excess reports it, since every later step meets it too.
    pub fn report_excess(&mut self, span: Span) {
        if let Err(limit) = self.excess()
            && !std::mem::replace(&mut self.overrun.is_reported, true)
        {
            self.outside.fuel.note_limit();
            self.give_up(DiagnosticCode::Limit, span, limit.to_string());
        }
    }
}
