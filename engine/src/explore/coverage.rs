//! Reads from a trace which way an input took each part of the policies.

use std::{
    collections::{HashMap, HashSet},
    hash::{DefaultHasher, Hash, Hasher},
};

use mutalab_model::{
    exploration::{Coverage, CoverageKind},
    report::{Input, Observed, Status, Step, StepKind, walk_steps},
    span::Span,
};

use super::{faults::outline, trial::Trial};

pub struct Tracker {
    pub parts: Vec<Coverage>,
    by_span: HashMap<(Input, Span), Vec<usize>>,
    /// A hash of each distinct thing that a step or a value has done.
    behaviours: HashSet<u64>,
}

/// What one input showed.
#[derive(Default)]
pub struct Reach {
    /// The policies did something that they had not done for any earlier input.
    pub is_new: bool,
    /// A policy changed something or failed.
    pub has_acted: bool,
    /// A policy matched the request.
    pub has_matched: bool,
    pub has_random: bool,
}

/// The ways that a value shows its part to have gone. Inside a macro it has a line for each of several items.
fn ways(observed: &Observed) -> impl Iterator<Item = bool> {
    observed
        .value
        .lines()
        .flat_map(|line| match line {
            "true" => &[true][..],
            "false" | "optional.none()" => &[false],
            "[true,false]" => &[true, false],
            _ if line.starts_with("optional.of(") => &[true],
            _ => &[],
        })
        .copied()
}

impl Tracker {
    pub fn new(parts: Vec<Coverage>) -> Self {
        let mut by_span = HashMap::<_, Vec<_>>::new();
        for (index, part) in parts.iter().enumerate() {
            by_span.entry((part.input, part.span)).or_default().push(index);
        }
        Self { parts, by_span, behaviours: HashSet::new() }
    }

    pub fn record(&mut self, trial: &Trial) -> Reach {
        let mut reach = Reach::default();
        for side in &trial.sides {
            let mut steps: Vec<&Step> = Vec::new();
            for result in side.result.family() {
                walk_steps(&result.steps, &mut |path| {
                    let is_mutating = path.iter().all(|it| !matches!(it.kind, StepKind::Server | StepKind::Validation));
                    steps.extend(path.last().filter(|_| is_mutating));
                });
            }
            steps.iter().for_each(|step| self.record_step(side.input, step, &mut reach));
            self.record_rules(side.input, &steps);
        }
        reach
    }

    fn is_new(&mut self, behaviour: impl Hash) -> bool {
        let mut hasher = DefaultHasher::new();
        behaviour.hash(&mut hasher);
        self.behaviours.insert(hasher.finish())
    }

    fn record_step(&mut self, input: Input, step: &Step, reach: &mut Reach) {
        reach.has_acted |= !step.patch.is_empty() || step.status == Status::Failed;
        let has_run = !step.values.is_empty() || !matches!(step.status, Status::Unmatched | Status::Skipped);
        reach.has_matched |= step.span.is_some() && step.steps.is_empty() && has_run;
        reach.is_new |= self.is_new((input, step.span, step.status as u8, step.cause, step.target.is_some()));
        for change in &step.patch {
            reach.is_new |= self.is_new((input, step.span, outline(change)));
        }
        for observed in &step.values {
            reach.has_random |= observed.random;
            let is_empty = matches!(observed.value.as_str(), "null" | "\"\"" | "[]" | "{}");
            let [held, missed] = [true, false].map(|way| ways(observed).any(|it| it == way));
            reach.is_new |= self.is_new((input, observed.span, held, missed, is_empty, observed.failed));
            for &index in self.by_span.get(&(input, observed.span)).into_iter().flatten() {
                if let Some(part) = self.parts.get_mut(index) {
                    (part.taken, part.not_taken) = (part.taken || held, part.not_taken || missed);
                }
            }
        }
    }

    /// Rules and loops have steps. A path test of Gatekeeper has no value, and shows only in its mutator's step.
    fn record_rules(&mut self, input: Input, steps: &[&Step]) {
        let is_within = |step: &Step, span: Span| step.span.is_some_and(|own| span.contains(own));
        let mut has_rule_written = false;
        for part in self.parts.iter_mut().filter(|part| part.input == input) {
            if matches!(part.kind, CoverageKind::Rule | CoverageKind::Loop) {
                let mut own = steps.iter().filter(|step| is_within(step, part.span)).peekable();
                let has_run = own.peek().is_some();
                let has_written = own.any(|step| step.status == Status::Applied || !step.patch.is_empty());
                part.taken |= has_written;
                part.not_taken |= !has_written && (has_run || part.kind == CoverageKind::Rule);
                has_rule_written = has_written;
            } else if part.kind == CoverageKind::Test {
                part.taken |= has_rule_written;
                part.not_taken |= steps.iter().any(|step| step.cause == Some(part.span));
            }
        }
    }
}
