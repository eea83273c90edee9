//! What a trace says in one clause: who changed the object, or why nobody did.

use std::cmp::Reverse;

use indexmap::IndexSet;
use mutalab_model::{
    report::{ReasonCode, Status, Step, StepKind, walk_steps},
    span::Span,
};

/// A clause that says why the policies did nothing or failed, with the part of a policy that it is about.
pub struct Telling {
    pub status: Status,
    /// How far the step got. A greater number tells more.
    pub progress: u8,
    pub text: String,
    pub cause: Option<Span>,
    pub step: Option<usize>,
}

/// Names the policies that changed the resource, as in " by `a` and `b`".
pub fn authors(steps: &[Step]) -> String {
    let mut names = IndexSet::new();
    walk_steps(steps, &mut |path| {
        let wrote = path.last().is_some_and(|step| !step.patch.is_empty() && step.target.is_none());
        let policy = path.iter().find(|step| step.kind == StepKind::Policy && step.status == Status::Applied);
        names.extend(policy.map(|step| step.name.as_str()).filter(|_| wrote));
    });
    match Vec::from_iter(names).as_slice() {
        [] => String::new(),
        [only] => format!(" by `{only}`"),
        [first, second] => format!(" by `{first}` and `{second}`"),
        several => format!(" by {} policies", several.len()),
    }
}

/// Why the resource is unchanged although policies wrote to it, if they did.
pub fn undoing(steps: &[Step]) -> Option<Telling> {
    let authors = Some(authors(steps)).filter(|authors| !authors.is_empty())?;
    let mut is_by_server = false;
    walk_steps(steps, &mut |path| {
        is_by_server |=
            path.last().is_some_and(|it| it.kind == StepKind::Server && it.reason_code == Some(ReasonCode::Undone));
    });
    let plain = |text| Telling { status: Status::Unchanged, progress: 0, text, cause: None, step: None };
    if is_by_server {
        return Some(plain(format!("the API server undoes the changes{authors}")));
    }
    let undone = most_telling(&[steps], |step| step.reason_code == Some(ReasonCode::Undone));
    Some(undone.unwrap_or_else(|| plain(format!("the changes{authors} cancel out"))))
}

/// The reason of the step that got furthest, with the name of its rule or policy.
pub fn most_telling(parts: &[&[Step]], wanted: impl Fn(&Step) -> bool) -> Option<Telling> {
    let mut best: Option<(_, Telling)> = None;
    let mut consider = |path: &[&Step]| {
        let Some((step, reason)) =
            path.last().filter(|step| wanted(step)).and_then(|step| Some((step, step.reason.as_ref()?)))
        else {
            return;
        };
        // These reasons say why the step ran, and not why it did nothing.
        if step.kind == StepKind::Round || (step.kind == StepKind::Webhook && !step.steps.is_empty()) {
            return;
        }
        let progress = match step.status {
            Status::Failed => 5,
            Status::Unsupported => 4,
            Status::Unchanged | Status::Applied => 3,
            Status::Skipped if step.kind != StepKind::Pass => 2,
            // A policy for another kind explains the least, so any other reason ranks above it.
            Status::Unmatched if step.reason_code == Some(ReasonCode::OtherKind) => 0,
            Status::Skipped | Status::Unmatched => 1,
        };
        let depth = path.iter().filter(|step| !matches!(step.kind, StepKind::Round | StepKind::Webhook)).count();
        let rank = (progress, depth, Reverse(step.id));
        if best.as_ref().is_none_or(|(best, ..)| rank > *best) {
            let owner =
                path.iter().rfind(|step| matches!(step.kind, StepKind::Rule | StepKind::Policy)).unwrap_or(step);
            let is_named = owner.id == step.id || step.kind == StepKind::Target;
            let part = if is_named { String::new() } else { format!(" ({})", step.name) };
            let target = path.iter().find(|step| step.kind == StepKind::Target);
            let place = target.map(|target| format!("on the existing {}, ", target.name)).unwrap_or_default();
            let text = format!("{place}`{}`{part} {reason}", owner.name);
            best =
                Some((rank, Telling { status: step.status, progress, text, cause: step.cause, step: Some(step.id) }));
        }
    };
    parts.iter().for_each(|steps| walk_steps(steps, &mut consider));
    best.map(|(_, telling)| telling)
}
