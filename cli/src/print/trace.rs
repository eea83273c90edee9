//! The steps of a result: all of them, or only why some did nothing.

use mutalab_engine::{
    report::{Input, Observed, PatchOperation, ResourceResult, Status, Step, StepKind, walk_steps},
    view,
};
use mutalab_model::json;
use mutalab_yaml::Source;
use serde_json::json;

use super::{BOLD, DIM, GREEN, PLAIN, RED, YELLOW, counted, indented, paint};
use crate::sourced::Sourced;

const MOST_REASONS: usize = 10;
/// Characters of an expression that are shown beside its value.
const EXPRESSION_CHARS: usize = 60;

/// The reasons that the verdict does not give already.
pub fn reasons(result: &ResourceResult) -> String {
    let (mut reasons, quoted) = (Vec::new(), result.verdict.quoted);
    let is_quoted =
        |step: &Step| quoted.step == Some(step.id) || (quoted.cause.is_some() && quoted.cause == step.cause);
    walk_steps(&result.steps, &mut |path| {
        // The reason of a round, or of a webhook that is called, says why it did run.
        let has_run = |step: &Step| matches!(step.kind, StepKind::Round | StepKind::Webhook) && !step.steps.is_empty();
        let reason = path.last().filter(|step| !has_run(step) && !is_quoted(step));
        reasons.extend(reason.and_then(|step| Some((step.id, step.reason.as_ref()?))));
    });
    let line = |(id, reason): &(usize, &String)| format!("`{}` {reason}", view::step_label(&result.steps, *id));
    let mut lines: Vec<String> = reasons.iter().take(MOST_REASONS).map(line).collect();
    if reasons.len() > MOST_REASONS {
        lines.push(format!("and {} more; --explain shows all", reasons.len() - MOST_REASONS));
    }
    lines.iter().map(|line| format!("○ {}\n", paint(PLAIN, line))).collect()
}

pub fn tree(steps: &[Step], sourced: &Sourced) -> String {
    let policies = Source::new(&sourced.scenario.policies);
    let body: String = steps.iter().map(|step| branch(step, sourced, &policies)).collect();
    if body.is_empty() { body } else { paint(BOLD, "Trace:") + "\n" + &indented(&body) }
}

fn branch(step: &Step, sourced: &Sourced, policies: &Source) -> String {
    if step.hidden {
        return paint(DIM, format!("· {}: {}", step.name, counted(step.patch.len(), "change"))) + "\n";
    }
    let (sign, style) = match step.status {
        Status::Applied => ("✔", GREEN),
        Status::Failed => ("✖", RED),
        Status::Unsupported => ("!", YELLOW),
        _ => ("○", PLAIN),
    };
    let sign = if step.kind == StepKind::Round { "↻" } else { sign };
    let noun = if step.kind == StepKind::Webhook { "webhook " } else { "" };
    let mut head = format!("{} {noun}{}", paint(style, sign), paint(BOLD, &step.name));
    head.extend(step.reason.as_ref().map(|reason| paint(PLAIN, format!(" {reason}"))));
    if let Some(place) = step.cause.or(step.span).map(|span| sourced.locate(Input::Policies, span)) {
        head += &paint(DIM, format!("  {}:{}", place.name, place.span.line));
    }

    let mut body: String = outermost(&step.values).map(|observed| value(observed, policies)).collect();
    body.extend(step.steps.iter().map(|child| branch(child, sourced, policies)));
    body.extend(step.patch.iter().map(|it| paint(GREEN, operation(it)) + "\n"));
    head + "\n" + &indented(&body)
}

/// An operation in a few words, as in `add /spec/hostname "web"`.
pub fn operation(operation: &PatchOperation) -> String {
    let operation = json!(operation);
    let text = |key| operation.get(key).and_then(|word| word.as_str()).map(str::to_owned);
    let words = [text("op"), text("from"), text("path"), operation.get("value").map(json::preview)];
    words.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

/// A value is recorded after those of its parts, so a part is followed, in time, by a whole that contains it.
fn outermost(values: &[Observed]) -> impl Iterator<Item = &Observed> {
    let mut kept: Vec<&Observed> = Vec::new();
    for observed in values {
        while kept.pop_if(|last| observed.span.contains(last.span)).is_some() {}
        kept.push(observed);
    }
    kept.into_iter()
}

fn value(observed: &Observed, policies: &Source) -> String {
    let expression = view::quote(policies, observed.span, EXPRESSION_CHARS);
    let style = if observed.failed { RED } else { PLAIN };
    let remark = if observed.random { " (random)" } else { "" };
    format!("{} {}{remark}\n", paint(DIM, format!("{expression} =")), paint(style, &observed.value))
}
