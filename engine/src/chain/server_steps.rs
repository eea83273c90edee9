//! What the API server does around the policies.

use std::borrow::Cow;

use serde_json::Value;

use crate::{
    admission::{DEFAULTS_STEP, Recorder},
    json,
    kube::{
        AdmissionRequest, Cluster, Manifest,
        server::{self, Objection},
    },
    report::{PatchOperation, Step, StepKind, walk_steps},
};

/// The request as the first policy gets it; `None` if the server makes its object too large.
pub fn receive<'a>(
    submitted: &'a AdmissionRequest,
    cluster: &Cluster,
    trace: &mut Recorder,
    objections: &mut Vec<Objection>,
) -> Option<Cow<'a, AdmissionRequest>> {
    if !submitted.defaults && !submitted.plugins {
        return Some(Cow::Borrowed(submitted));
    }
    let mut request = submitted.clone();
    if request.defaults {
        for object in request.old_object.iter_mut().chain([&mut request.object]) {
            server::drop_unknown(object, &cluster.schemas);
            server::apply_defaults(object, &cluster.schemas);
            if json::is_oversized(object) {
                return None;
            }
        }
        trace.server_step(DEFAULTS_STEP, &request.object);
    }
    run_plugins(&mut request.object, submitted, cluster, trace, objections).then_some(Cow::Owned(request))
}

/// False if one of them makes the object too large.
pub fn run_plugins(
    object: &mut Value,
    request: &AdmissionRequest,
    cluster: &Cluster,
    trace: &mut Recorder,
    objections: &mut Vec<Objection>,
) -> bool {
    for plugin in server::plugins_for(request) {
        objections.extend((plugin.admit)(object, request, cluster).err());
        if json::is_oversized(object) {
            return false;
        }
        trace.server_step(&format!("{} plugin", plugin.name), object);
    }
    true
}

/// Leaves what the server would store of a defaulted object. `received` is `submitted` as the policies got it.
pub fn store(
    object: &mut Value,
    prunes: bool,
    submitted: &AdmissionRequest,
    received: &AdmissionRequest,
    cluster: &Cluster,
) {
    if prunes {
        server::drop_unstored(object, &cluster.schemas);
        received.old_object.iter().for_each(|old| server::drop_left_overs(object, old));
    }
    let Some(root) = object.as_object_mut() else { return };
    if let Some(section) =
        server::ignored_section(&received.kind, &received.sub_resource, received.operation).filter(|_| prunes)
    {
        match received.object.get(section) {
            Some(original) => root.insert(section.to_owned(), original.clone()),
            None => root.shift_remove(section),
        };
    }
    // Policies see these as empty structs. The server fills them in later, so they are no part of the answer.
    for section in ["status"].into_iter().chain(submitted.object.is_namespace().then_some("spec")) {
        if submitted.object.get(section).is_none() && root.get(section) == received.object.get(section) {
            root.shift_remove(section);
        }
    }
}

/// Takes out of the trace the sections that the server added, nobody touched, and `store` removed.
pub fn tidy(steps: &mut Vec<Step>, is_unchanged: bool) {
    let mut policy_wrote = false;
    for section in ["/status", "/spec"] {
        let mut touches = Vec::new();
        walk_steps(steps, &mut |path| {
            for step in path.last().into_iter().filter(|step| step.target.is_none()) {
                policy_wrote |= step.kind != StepKind::Server && !step.patch.is_empty();
                let inside =
                    step.patch.iter().filter(|it| it.path().is_root() || it.path().as_str().starts_with(section));
                touches.extend(
                    inside.map(|it| (step.kind, matches!(it, PatchOperation::Remove(_)), it.path() == section)),
                );
            }
        });
        if touches == [(StepKind::Server, false, true), (StepKind::Server, true, true)] {
            steps.iter_mut().for_each(|step| step.patch.retain(|operation| operation.path() != section));
        }
    }
    steps.retain(|step| step.kind != StepKind::Server || !step.patch.is_empty());
    if is_unchanged && policy_wrote {
        explain_undoing(steps);
    }
}

/// Gives the reason to the last step in which the server wrote.
fn explain_undoing(steps: &mut [Step]) -> bool {
    steps.iter_mut().rev().any(|step| {
        let is_it = step.kind == StepKind::Server;
        if is_it {
            step.reason = Some("undid what the policies had changed".to_owned());
        }
        is_it || explain_undoing(&mut step.steps)
    })
}
