//! The existing objects that mutate-existing policies work on.

use std::collections::HashMap;

use mutalab_kube::{
    Manifest,
    profile::{Controller, Permission},
    rbac::Access,
};
use mutalab_model::{
    json,
    report::{Status, StepKind},
    span::Span,
};
use serde_json::Value;

use super::{DEFAULTS_STEP, Extent, Run};

#[derive(Debug, Default)]
pub struct Targets {
    list: Vec<Existing>,
    /// The index of each target in `list`, by the target's identity.
    indices: HashMap<[String; 4], usize>,
    /// The size in memory of all targets, with what was written to them.
    pub(super) bytes: usize,
    /// The request's own object without the server's hidden changes, in case a policy selects it as a target.
    pub shown_trigger: Option<Value>,
}

#[derive(Debug)]
pub struct Existing {
    /// The object as the API server gives it to Kyverno.
    pub served: Value,
    /// The form that the result shows in place of `served`, which is usually the one among the cluster objects.
    pub written: Option<Value>,
    /// The object as the policies have left it, or `None` until one has worked on it.
    pub object: Option<Value>,
    /// The subresource through which the object is written, which has update rules of its own.
    pub sub_resource: String,
    /// How many rules have changed it. Kyverno sends an update for each.
    pub changes: usize,
}

impl Targets {
    pub fn take(&mut self) -> Vec<Existing> {
        self.indices.clear();
        std::mem::take(&mut self.list)
    }
}

impl Run<'_> {
    /// Selects an existing object as a target, and returns its index. Selecting it again gives the same one.
    pub fn select_target(&mut self, served: &Value) -> usize {
        let Targets { list, indices, bytes, shown_trigger } = &mut self.targets;
        *indices.entry(served.identity()).or_insert_with(|| {
            let trigger = shown_trigger.as_ref().filter(|trigger| trigger.identity() == served.identity());
            let listed = || self.cluster.get(served.api_version(), served.kind(), served.namespace(), served.name());
            let written = match trigger.or_else(listed) {
                Some(written) if self.request.hides_server_changes() => Some(written.clone()),
                written => without_own_sections(served, written).filter(|_| self.request.defaults.are_made()),
            };
            *bytes += json::footprint(served) + written.as_ref().map_or(0, json::footprint);
            list.push(Existing {
                served: served.clone(),
                written,
                object: None,
                sub_resource: String::new(),
                changes: 0,
            });
            list.len() - 1
        })
    }

    pub fn select_target_through(&mut self, served: &Value, sub_resource: &str) {
        let index = self.select_target(served);
        if let Some(target) = self.targets.list.get_mut(index) {
            sub_resource.clone_into(&mut target.sub_resource);
        }
    }

    /// Works on a target within a step of its own. `work` gets the target as earlier steps left it. The changed target
    /// is kept, unless `work` ends in `Status::Failed` or Kyverno lacks the permission to write it.
    pub fn with_target(
        &mut self,
        served: &Value,
        span: Option<Span>,
        work: impl FnOnce(&mut Self, &mut Value) -> Status,
    ) -> Status {
        if self.excess().is_err() {
            return Status::Unsupported;
        }
        let index = self.select_target(served);
        let Some(target) = self.targets.list.get_mut(index) else { return Status::Unsupported };
        let start = target.object.as_ref().or(target.written.as_ref()).unwrap_or(&target.served);
        self.trace.open_on_target(StepKind::Target, served.full_title().replace('`', ""), span, index, start);
        let before = target.object.take().unwrap_or_else(|| target.served.clone());
        let update = Access::to(
            "update",
            &self.cluster.kinds.of(served),
            &target.sub_resource,
            served.namespace(),
            served.name(),
        );
        self.trace.server_step(DEFAULTS_STEP, &before, true);

        let mut object = before.clone();
        let outer = std::mem::replace(&mut self.extent, Extent::of(&object));
        self.count_step();
        self.count_walks(6);
        let mut status = work(self, &mut object);
        self.targets.bytes += 2 * self.extent.written;
        self.report_excess(span.unwrap_or(Span::TOP));
        self.extent = outer;
        if status != Status::Failed
            && !json::same(&before, &object)
            && let Err(obstacle) =
                self.outside.authorize(Permission { controller: Controller::Background, access: update })
        {
            self.trace.because(span, || format!("was not written: {obstacle}"));
            status = Status::Failed;
        }
        let is_changed = status != Status::Failed && !json::same(&before, &object);
        let kept = if status == Status::Failed { before } else { object };
        self.trace.sync(&kept);
        if let Some(target) = self.targets.list.get_mut(index) {
            target.object = Some(kept);
            target.changes += usize::from(is_changed);
        }
        self.close(status);
        status
    }
}

/// Kyverno sees a `status`, and a Namespace's `spec`, that are the server's own and no part of the answer.
fn without_own_sections(served: &Value, written: Option<&Value>) -> Option<Value> {
    let sections = ["status"].into_iter().chain(served.is_namespace().then_some("spec"));
    let mut unwritten = sections.filter(|section| written.is_none_or(|it| it.get(section).is_none())).peekable();
    let mut fields = unwritten.peek().and(served.as_object())?.clone();
    unwritten.for_each(|section| _ = fields.shift_remove(section));
    Some(fields.into())
}
