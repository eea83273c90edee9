//! Finds a step in the trace, the object before and after it, and the text of its expressions.

use mutalab_model::{
    report::{ResourceResult, Step, StepKind, walk_steps},
    span::Span,
};
use mutalab_patch::json::replay;
use mutalab_yaml::Source;
use serde_json::Value;

/// The step's ancestors, then the step. Empty if there is no such step.
pub fn step_path(steps: &[Step], id: usize) -> Vec<&Step> {
    let (mut path, mut level) = (Vec::new(), steps);
    while let Some(step) = level.partition_point(|step| step.id <= id).checked_sub(1).and_then(|index| level.get(index))
    {
        path.push(step);
        if step.id == id {
            return path;
        }
        level = &step.steps;
    }
    Vec::new()
}

/// Names a step after its ancestors, as in "add-team › set-label".
pub fn step_label(steps: &[Step], id: usize) -> String {
    let named = step_path(steps, id)
        .into_iter()
        .filter(|step| step.id == id || !matches!(step.kind, StepKind::Webhook | StepKind::Pass | StepKind::Foreach));
    named.map(|step| step.name.as_str()).collect::<Vec<_>>().join(" › ")
}

/// Returns the resource, or the step's target, before and after a step. The result must have its trace.
pub fn around_step(result: &ResourceResult, id: usize) -> Option<(Value, Value)> {
    let target = step_path(&result.steps, id).last()?.target;
    let mut after = start(result, target)?.clone();
    let (mut before, mut is_past) = (None, false);
    walk_steps(&result.steps, &mut |path| {
        let Some(step) = path.last().filter(|_| !is_past) else { return };
        if before.is_none() && path.iter().any(|step| step.id == id) {
            before = Some(after.clone());
        }
        if step.target == target {
            replay(&mut after, &step.patch);
        }
        is_past = step.id == id;
    });
    Some((before?, after))
}

/// The text of a span on one line, cut after so many characters.
pub fn quote(source: &Source, span: Span, longest: usize) -> String {
    let lines = source.slice(source.range(span)).lines().map(str::trim).filter(|line| !line.is_empty());
    let mut rest = lines.flat_map(|line| " ".chars().chain(line.chars())).skip(1);
    let mut text: String = rest.by_ref().take(longest).collect();
    text.extend(rest.next().map(|_| '…'));
    text
}

/// The object that the first step starts from.
pub(super) fn start(result: &ResourceResult, target: Option<usize>) -> Option<&Value> {
    match target {
        Some(index) => result.targets.get(index).map(|target| &target.original),
        None => result.submitted.as_ref(),
    }
}
