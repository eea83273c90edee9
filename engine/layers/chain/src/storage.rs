//! What the API server stores of an admitted object, and what the result shows of that.

use mutalab_admission::Recorder;
use mutalab_kube::{
    AdmissionRequest, Cluster, Manifest,
    server::{self, Unwritable},
};
use mutalab_model::{
    json,
    report::{PatchOperation, ReasonCode, Step, StepKind, walk_steps},
};
use mutalab_patch as patch;
use serde_json::Value;

/// The name of the last step, which takes the hidden changes out again.
pub const HIDING_STEP: &str = "Hidden from the result";

pub struct Storage<'a> {
    pub cluster: &'a Cluster,
    pub request: &'a AdmissionRequest,
    /// The object as its author gave it.
    pub submitted: &'a Value,
    /// The object as the first policy saw it.
    pub before: &'a Value,
    /// `before` without the server's hidden changes, if there can be any.
    pub shown_before: Option<&'a Value>,
}

/// What admission made of an object.
pub struct Stored {
    pub is_changed: bool,
    /// The object with all that the server added.
    pub whole: Value,
    /// The object without the hidden changes, if there can be any.
    pub shown: Option<Value>,
}

impl Storage<'_> {
    /// The object before the policies, as the result shows it.
    pub fn original(&self) -> Value {
        match self.shown_before {
            Some(shown) => self.without_empty_sections(shown.clone()),
            None => self.prune(self.before.clone()),
        }
    }

    /// What would have been stored without the policies.
    pub fn store_unchanged(&self) -> Stored {
        Stored {
            is_changed: false,
            whole: self.prune(self.before.clone()),
            shown: self.shown_before.map(|_| self.original()),
        }
    }

    /// What the server cannot read is not pruned, so that the result shows it as the policy left it.
    pub fn store(&self, after: &Value, shown_after: Option<Value>, is_readable: bool) -> Stored {
        let keep = |object: Value| if is_readable { self.prune(object) } else { self.without_empty_sections(object) };
        let whole = keep(after.clone());
        let is_untouched = is_readable && json::same(self.before, after);
        let is_changed = !is_untouched && !json::same(&self.prune(self.before.clone()), &whole);
        let shown = self.shown_before.zip(shown_after).map(|(before, after)| {
            // Both sides are pruned, so the manifest keeps what its own author wrote in vain.
            let mut shown = self.original();
            if is_changed {
                patch::carry(&mut shown, &keep(before.clone()), &keep(after));
            }
            shown
        });
        Stored { is_changed, whole, shown }
    }

    fn prune(&self, mut object: Value) -> Value {
        let request = self.request;
        if !request.defaults.are_made() {
            return object;
        }
        Unwritable::of(self.before, &request.sub_resource, request.operation, self.cluster)
            .restore(&mut object, self.before);
        server::drop_unstored(&mut object, &self.cluster.schemas);
        request.old_object.iter().for_each(|old| server::drop_left_overs(&mut object, old));
        self.without_empty_sections(object)
    }

    /// Removes an untouched `status`, or `spec` of a Namespace, that the author did not write. Policies see these as
    /// empty structs, and the server fills them in later, so they are no part of the answer. Nor is the count of a
    /// DaemonSet's templates.
    fn without_empty_sections(&self, mut object: Value) -> Value {
        for section in ["status"].into_iter().chain(self.submitted.is_namespace().then_some("spec")) {
            if self.submitted.get(section).is_none() && object.get(section) == self.before.get(section) {
                object.as_object_mut().into_iter().for_each(|root| _ = root.shift_remove(section));
            }
        }
        server::template_generation::hide(&mut object, self.submitted);
        object
    }

    /// Ends the trace of the resource with the server's last steps, and gives the object as the result shows it. The
    /// whole object comes second, if there can be hidden changes.
    pub fn record(&self, stored: Stored, is_denied: bool, trace: &mut Recorder) -> (Value, Option<Value>) {
        if is_denied {
            trace.server_step("Request denied", self.before, false);
        }
        if self.request.defaults.are_made() {
            trace.server_step("Storage", &stored.whole, false);
            drop_empty_sections(trace.finished_steps());
            if !stored.is_changed && !is_denied {
                explain_undoing(trace.finished_steps());
            }
        }
        let (shown, whole) = match stored.shown {
            Some(shown) => (shown, Some(stored.whole)),
            None => (stored.whole, None),
        };
        trace.server_step(HIDING_STEP, &shown, true);
        (shown, whole)
    }
}

/// Takes out of the trace the sections that the server added, nobody touched, and storage removed.
fn drop_empty_sections(steps: &mut Vec<Step>) {
    for section in ["/status", "/spec"] {
        let mut touches = Vec::new();
        walk_steps(steps, &mut |path| {
            for step in path.last().into_iter().filter(|step| step.target.is_none()) {
                let inside =
                    step.patch.iter().filter(|it| it.path().is_root() || it.path().as_str().starts_with(section));
                touches.extend(
                    inside.map(|it| (step.kind, matches!(it, PatchOperation::Remove(_)), it.path() == section)),
                );
            }
        });
        if touches == [(StepKind::Server, false, true), (StepKind::Server, true, true)] {
            let own = steps.iter_mut().filter(|step| step.target.is_none());
            own.for_each(|step| step.patch.retain(|operation| operation.path() != section));
        }
    }
    steps.retain(|step| step.kind != StepKind::Server || !step.patch.is_empty());
}

/// Explains why a resource is unchanged although a policy wrote to it, by marking the server's step that wrote last.
fn explain_undoing(steps: &mut [Step]) {
    let (mut has_policy_written, mut undoer) = (false, None);
    walk_steps(steps, &mut |path| {
        if let Some(step) = path.last().filter(|step| step.target.is_none() && !step.patch.is_empty()) {
            has_policy_written |= step.kind != StepKind::Server;
            undoer = (has_policy_written && step.kind == StepKind::Server).then_some(step.id);
        }
    });
    let mut level = steps;
    while let Some(step) = level.iter_mut().rfind(|step| Some(step.id) <= undoer) {
        if Some(step.id) == undoer {
            step.reason = Some("undid what the policies had changed".to_owned());
            step.reason_code = Some(ReasonCode::Undone);
        }
        level = &mut step.steps;
    }
}
