//! The steps of one result, as rows and as the selected step.

use mutalab_engine::{
    report::{PatchOperation, ResourceResult, Status, Step, StepKind, walk_steps},
    span::Span,
    view,
};
use mutalab_model::sort::SharedSort;
use mutalab_web::{Reason, StepLink, StepRow, StepView};
use mutalab_yaml::{Source, to_yaml};

use super::{detail::object_view, values};

/// At most this many reasons are listed. The Trace tab has all of them.
const LISTED_REASONS: usize = 12;

pub struct Trace<'a> {
    /// The path from the root to each step, sorted so that parents come before their children.
    paths: Vec<Vec<&'a Step>>,
    steps: &'a [Step],
}

impl<'a> Trace<'a> {
    pub fn new(steps: &'a [Step]) -> Self {
        let mut paths = Vec::new();
        walk_steps(steps, &mut |path| paths.push(path.to_vec()));
        paths.shared_sort_by_key(|path| path.last().map(|step| step.id));
        Self { paths, steps }
    }

    fn steps(&self) -> impl Iterator<Item = (&'a Step, &[&'a Step])> {
        self.paths.iter().filter_map(|path| path.split_last().map(|(step, ancestors)| (*step, ancestors)))
    }

    pub fn link(&self, id: usize) -> Option<StepLink> {
        let path = view::step_path(self.steps, id);
        let step = path.last()?;
        let short = match path.iter().rfind(|step| matches!(step.kind, StepKind::Rule | StepKind::Policy)) {
            Some(owner) if owner.id != id => format!("{} › {}", owner.name, step.name),
            _ => step.name.clone(),
        };
        // A rule that runs twice writes lines that would otherwise carry the same name.
        let round = path.iter().find(|round| round.kind == StepKind::Round && round.id != id);
        let short = if round.is_some() { format!("{short}, again") } else { short };
        Some(StepLink { id, label: view::step_label(self.steps, id), short })
    }

    /// Namesakes in one place are told apart by their order.
    fn key(&self, id: usize) -> String {
        let names = |path: &[&Step]| Vec::from_iter(path.iter().map(|step| step.name.as_str())).join("\n");
        let own = view::step_path(self.steps, id);
        let earlier = self.paths.iter().take_while(|path| path.last().is_some_and(|step| step.id < id));
        format!(
            "{}\n{}",
            earlier.filter(|path| has_names(path, own.iter().map(|it| it.name.as_str()))).count(),
            names(&own)
        )
    }

    pub fn find(&self, key: &str) -> Option<usize> {
        let (earlier, names) = key.split_once('\n')?;
        let mut namesakes = self.paths.iter().filter(|path| has_names(path, names.split('\n')));
        Some(namesakes.nth(earlier.parse().ok()?)?.last()?.id)
    }

    /// The selected step, then the steps below it, then those above it, and then all others.
    pub fn by_nearness(&self, selected: Option<usize>) -> Vec<&'a Step> {
        let path = selected.map(|id| view::step_path(self.steps, id)).unwrap_or_default();
        let is_below = |ancestors: &[&Step]| ancestors.iter().any(|ancestor| Some(ancestor.id) == selected);
        let below = self.steps().filter(|(_, ancestors)| is_below(ancestors));
        let others =
            self.steps().filter(|(step, ancestors)| !is_below(ancestors) && path.iter().all(|it| it.id != step.id));
        let mut upwards = path.iter().rev().copied();
        let own = upwards.next().into_iter().chain(below.map(|(step, _)| step));
        own.chain(upwards).chain(others.map(|(step, _)| step)).collect()
    }

    pub fn rows(&self) -> Vec<StepRow> {
        let row = |(step, ancestors): (&Step, &[&Step])| StepRow {
            id: step.id,
            depth: ancestors.len(),
            kind: step.kind,
            name: step.name.clone(),
            status: step.status,
            summary: own_reason(step).unwrap_or_else(|| written(&step.patch)),
            has_children: !step.steps.is_empty(),
            is_hidden: step.hidden,
        };
        self.steps().map(row).collect()
    }

    pub fn reasons(&self) -> Vec<Reason> {
        let idle = self.steps().filter(|(step, _)| match step.kind {
            StepKind::Server | StepKind::Round | StepKind::Validation => false,
            // The reason of a webhook that was called says why it ran.
            StepKind::Webhook if !step.steps.is_empty() => false,
            _ => step.status != Status::Applied,
        });
        idle.filter_map(|(step, _)| {
            Some(Reason { text: own_reason(step)?, step: self.link(step.id)?, status: step.status })
        })
        .take(LISTED_REASONS)
        .collect()
    }

    pub fn is_cause(&self, span: Span) -> bool {
        self.steps().any(|(step, _)| step.cause == Some(span) && step.reason.is_some())
    }

    pub fn step(&self, id: usize, result: &ResourceResult, policies: &Source) -> Option<StepView> {
        let path = view::step_path(self.steps, id);
        let step = *path.last()?;
        // The heading of a created object stands for all its steps.
        let whole = || {
            Some((
                result.original.as_ref().or(result.submitted.as_ref()).unwrap_or(&result.object).clone(),
                result.object.clone(),
            ))
        };
        let (before, after) = view::around_step(result, id).or_else(whole)?;
        let mut patch = Vec::new();
        walk_steps(std::slice::from_ref(step), &mut |path| {
            let on_same_object = path.last().filter(|inner| inner.target == step.target);
            patch.extend(on_same_object.into_iter().flat_map(|inner| inner.patch.clone()));
        });
        let caption = if step.target.is_some() { "existing object" } else { "" };
        Some(StepView {
            key: self.key(id),
            link: self.link(id)?,
            reason: step.reason.clone(),
            span: path.iter().rev().find_map(|step| step.span),
            cause: step.cause,
            generated: step.detail.as_deref().map(Into::into),
            object: object_view(&after, caption, &patch, &view::diff(&before, &after), self),
            before: to_yaml(&before).into(),
            values: values::of_step(step, policies),
        })
    }
}

fn has_names<'a>(path: &[&'a Step], names: impl Iterator<Item = &'a str>) -> bool {
    path.iter().map(|step| step.name.as_str()).eq(names)
}

/// Returns a step's reason, unless the step only passes on the reason of a step below it.
fn own_reason(step: &Step) -> Option<String> {
    let reason = step.reason.as_ref()?;
    if step.kind == StepKind::Round {
        return Some(reason.clone());
    }
    // A step that ends as its child does, for the same part of the policy, has taken the child's reason.
    let is_source = |inner: &Step| {
        inner.kind != StepKind::Server
            && inner.reason.is_some()
            && (inner.status, inner.cause) == (step.status, step.cause)
    };
    (!step.steps.iter().any(is_source)).then(|| reason.clone())
}

fn written(patch: &[PatchOperation]) -> String {
    let Some(first) = patch.first() else { return String::new() };
    let verb = match first {
        PatchOperation::Add(_) | PatchOperation::Copy(_) => "added",
        PatchOperation::Remove(_) => "removed",
        PatchOperation::Replace(_) => "replaced",
        PatchOperation::Move(_) => "moved an item to",
        PatchOperation::Test(_) => "tested",
    };
    match patch.len() - 1 {
        0 => format!("{verb} `{}`", first.path()),
        more => format!("{verb} `{}`, and {more} more", first.path()),
    }
}
