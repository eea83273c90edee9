//! Builds the trace while the policies run. When tracing is off, no method formats, copies or compares anything.

use std::{collections::HashMap, fmt::Display};

use mutalab_model::{
    json, limits,
    report::{Observed, PatchOperation, ReasonCode, Status, Step, StepKind},
    span::Span,
};
use mutalab_patch as patch;
use serde_json::Value;

/// The most bytes in a step's name or reason. Without a limit, each of many steps could quote a long part of a policy.
const WORDING_BYTES: usize = 2000;
/// The size, by `json::work`, of all the copies that are made only to say that changes cancel out.
const MOST_COPIED: usize = 16 << 20;
/// The size of one such copy. An admission holds about ten copies of its object at once, and has no room for another large one.
const LARGEST_COPY: usize = 2 << 20;

/// A scratch expression, to be evaluated in the scope of one step.
#[derive(Clone, Debug, PartialEq)]
pub struct Probe {
    pub step: usize,
    pub expression: String,
}

pub type ProbeAnswer = Result<Value, ProbeError>;

/// The words of an error in the step's language, which this crate does not know. A boxed error would bring the `Debug`
/// code of all its causes into the download.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct ProbeError(String);

#[derive(Debug, Default)]
pub struct Recorder {
    /// The resource, then each open target, as the recorded patches leave them. It is empty when tracing is off.
    shadows: Vec<Value>,
    open: Vec<Step>,
    done: Vec<Step>,
    next_id: usize,
    /// For each open step, where in its `values` each span stands.
    observed_at: Vec<HashMap<Span, usize>>,
    observed: usize,
    is_terse: bool,
    copied: usize,
    probe: Option<Probe>,
    probe_answer: Option<ProbeAnswer>,
}

impl Recorder {
    pub fn off() -> Self {
        Self::default()
    }

    pub fn on(object: &Value, probe: Option<Probe>) -> Self {
        Self { shadows: vec![object.clone()], probe, ..Self::default() }
    }

    /// Keeps no values of expressions, and no details. Only a reader of the trace needs them, and printing them is slow.
    pub fn terse(self) -> Self {
        Self { is_terse: true, ..self }
    }

    pub fn is_on(&self) -> bool {
        !self.shadows.is_empty()
    }

    /// Begins a step. `Run::close` ends it.
    pub fn open(&mut self, kind: StepKind, name: impl Display, span: Option<Span>) {
        if self.is_on() {
            let target = self.open.last().and_then(|parent| parent.target);
            let name = clipped(name.to_string());
            self.open.push(Step { id: self.next_id, kind, name, span, target, ..Step::default() });
            self.observed_at.push(HashMap::new());
            self.next_id += 1;
        }
    }

    /// Begins a step that works on a target. `object` is the target as earlier steps left it.
    pub fn open_on_target(
        &mut self,
        kind: StepKind,
        name: impl Display,
        span: Option<Span>,
        index: usize,
        object: &Value,
    ) {
        if self.is_on() {
            self.open(kind, name, span);
            self.edit(|step| step.target = Some(index));
            self.shadows.push(object.clone());
        }
    }

    pub(super) fn close(&mut self, status: Status) {
        self.close_if(status, |_| true);
    }

    /// Ends the open step, and forgets it if nothing ran within it.
    pub fn close_unless_empty(&mut self, status: Status) {
        self.close_if(status, |step| !step.steps.is_empty());
    }

    /// Ends the open step, and forgets it if nothing within it wrote or failed.
    pub fn close_unless_idle(&mut self, status: Status) {
        fn acts(step: &Step) -> bool {
            !step.patch.is_empty() || step.status == Status::Failed || step.steps.iter().any(acts)
        }
        self.close_if(status, acts);
    }

    fn close_if(&mut self, status: Status, is_kept: fn(&Step) -> bool) {
        let Some(mut step) = self.open.pop() else { return };
        step.status = status;
        self.observed_at.pop();
        if step.target != self.open.last().and_then(|parent| parent.target) {
            self.shadows.pop();
        }
        if is_kept(&step) {
            self.open.last_mut().map_or(&mut self.done, |parent| &mut parent.steps).push(step);
        } else if step.steps.is_empty() {
            self.next_id = step.id;
        }
    }

    pub fn open_step(&self) -> Option<usize> {
        self.open.last().map(|step| step.id)
    }

    pub fn open_span(&self) -> Option<Span> {
        self.open.iter().rev().find_map(|step| step.span)
    }

    /// Says why the open step did nothing, or failed. The reason reads after the step's name:
    /// "did not match: `namespaces` allows `prod-*`, and this Pod is in `dev`".
    pub fn because(&mut self, cause: Option<Span>, reason: impl FnOnce() -> String) {
        self.edit(|step| (step.cause, step.reason) = (cause, Some(clipped(reason()))));
    }

    /// Adds a remark in brackets to the open step's reason.
    pub fn add_to_reason(&mut self, remark: &str) {
        self.edit(|step| step.reason = step.reason.take().map(|reason| clipped(format!("{reason} ({remark})"))));
    }

    pub fn classify_reason(&mut self, code: Option<ReasonCode>) {
        self.edit(|step| step.reason_code = code);
    }

    /// Names the part of the open step's policy that does its writing, for findings to point at.
    pub fn writes_at(&mut self, cause: Span) {
        self.edit(|step| step.cause = Some(cause));
    }

    pub fn detail(&mut self, yaml: impl FnOnce() -> String) {
        if !self.is_terse {
            self.edit(|step| step.detail = Some(yaml()));
        }
    }

    /// Credits the open step with whatever differs between the object and the last recorded state.
    /// A step's own patch is replayed after its children, so open no child that writes after this.
    pub fn sync(&mut self, object: &Value) {
        self.sync_within(object, &Value::Null);
    }

    /// Like `sync`, where nothing has changed outside an outline; see `patch::diff_within`.
    pub fn sync_within(&mut self, object: &Value, outline: &Value) {
        if let Some(shadow) = self.shadows.last() {
            let patch = patch::diff_within(shadow, object, outline);
            debug_assert!(outline.is_null() || patch == patch::diff(shadow, object), "a change outside {outline}");
            self.wrote(patch);
        }
    }

    /// Like `sync` for a change that is known already, at a cost that does not grow with the object.
    pub fn wrote(&mut self, patch: Vec<PatchOperation>) {
        if let (Some(shadow), Some(step)) = (self.shadows.last_mut(), self.open.last_mut()) {
            patch::json::replay(shadow, &patch);
            step.patch.extend(patch);
        }
    }

    /// Records what the API server did to the object, as a step, and says whether there was anything to record.
    pub fn server_step(&mut self, name: impl Display, object: &Value, is_hidden: bool) -> bool {
        let has_changed = self.shadows.last().is_some_and(|shadow| !json::same(shadow, object));
        if has_changed {
            self.open(StepKind::Server, name, None);
            self.end_server_step(object, is_hidden);
        }
        has_changed
    }

    /// Records a hidden change of the API server to a target that no step is working on.
    pub fn hidden_step_on_target(&mut self, name: &str, index: usize, before: &Value, after: &Value) {
        if self.is_on() && !json::same(before, after) {
            self.open_on_target(StepKind::Server, name, None, index, before);
            self.end_server_step(after, true);
        }
    }

    fn end_server_step(&mut self, object: &Value, is_hidden: bool) {
        self.edit(|step| step.hidden = is_hidden);
        self.sync(object);
        self.close(Status::Applied);
    }

    /// The steps at the top of the trace that have ended.
    pub fn finished_steps(&mut self) -> &mut Vec<Step> {
        &mut self.done
    }

    pub(super) fn affords_copy(&mut self, size: usize) -> bool {
        self.copied = self.copied.saturating_add(size);
        self.is_on() && size <= LARGEST_COPY && self.copied <= MOST_COPIED
    }

    /// Whether `observe` would keep a value; ask before preparing one.
    pub fn wants_values(&self) -> bool {
        self.is_on() && !self.is_terse && self.observed < limits::OBSERVED_VALUES
    }

    /// Keeps what a part of the policy came to in the open step. A later value for a span replaces an earlier one.
    pub fn observe(&mut self, observed: Observed) {
        let has_room = self.wants_values();
        let (Some(step), Some(places)) = (self.open.last_mut(), self.observed_at.last_mut()) else { return };
        if let Some(earlier) = places.get(&observed.span).and_then(|&place| step.values.get_mut(place)) {
            *earlier = observed;
        } else if has_room {
            places.insert(observed.span, step.values.len());
            step.values.push(observed);
            self.observed += 1;
        }
    }

    /// Offers the open step's scope to the scratch line. Call it once the step's variables are bound;
    /// `evaluate` runs only if the user has selected this step.
    pub fn offer_scope<E: Display>(&mut self, evaluate: impl FnOnce(&str) -> Result<Value, E>) {
        let open = self.open_step();
        if let Some(probe) = self.probe.as_ref().filter(|probe| Some(probe.step) == open) {
            self.probe_answer = Some(evaluate(&probe.expression).map_err(|error| ProbeError(error.to_string())));
        }
    }

    pub fn finish(self) -> (Vec<Step>, Option<ProbeAnswer>) {
        (self.done, self.probe_answer)
    }

    fn edit(&mut self, change: impl FnOnce(&mut Step)) {
        if let Some(step) = self.open.last_mut() {
            change(step);
        }
    }
}

fn clipped(text: String) -> String {
    match text.get(..text.floor_char_boundary(WORDING_BYTES)) {
        Some(start) if start.len() < text.len() => format!("{start}…"),
        _ => text,
    }
}
