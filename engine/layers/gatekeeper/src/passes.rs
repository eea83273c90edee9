//! Follows `pkg/mutation/system.go` of Gatekeeper 3.23.
//!
//! Gatekeeper runs all mutators in order, and repeats that pass until one leaves the object as it was.

use std::collections::HashSet;

use mutalab_admission::{Denial, Quirk, Run};
use mutalab_kube::Manifest;
use mutalab_model::{
    json::{self, Lookup},
    report::{Status, StepKind},
};
use mutalab_yaml::shape::both;
use serde_json::Value;

use super::{
    error::{Cause, MutatorError},
    external::Pending,
    installation::Installation,
    matching::{Miss, Subject},
    mutator::Mutator,
    numbers,
    setter::{Setter, SetterContext},
    story::Story,
    walk::Walk,
};

struct Passes<'p> {
    mutators: &'p [Mutator],
    pending: Pending<'p>,
    nil_lists: HashSet<String>,
    story: Story<'p>,
    /// Whether the object may hold assigned numbers, which the `numbers` module keeps as floats.
    has_floats: bool,
}

pub fn run(
    mutators: &[Mutator],
    installation: &Installation,
    object: &mut Value,
    run: &mut Run<'_>,
) -> Result<(), Denial> {
    let mut passes = Passes {
        mutators,
        pending: Pending::default(),
        nil_lists: HashSet::new(),
        story: Story::default(),
        has_floats: false,
    };
    let limit = mutators.len() + 1;
    for number in 1..=limit {
        run.trace.open(StepKind::Pass, format_args!("Gatekeeper pass {number}"), None);
        let writers = passes.pass(object, run).and_then(|writers| match writers.first() {
            Some(first) if number == limit => {
                let why = format!("after {limit} passes the object is still changed by {}", names(&writers));
                run.trace.because(Some(first.location_span), || format!("failed: {why}"));
                Err(Denial {
                    message: format!("Gatekeeper's mutators do not converge: {why}"),
                    span: Some(first.location_span),
                })
            }
            _ => Ok(writers),
        });
        run.close(
            writers
                .as_ref()
                .map_or(Status::Failed, |writers| if writers.is_empty() { Status::Unchanged } else { Status::Applied }),
        );
        if writers?.is_empty() {
            break;
        }
    }
    if passes.has_floats {
        numbers::to_encoded(object);
    }
    passes.pending.resolve(installation, object, run)
}

impl<'p> Passes<'p> {
    /// Runs each mutator once, and returns those that wrote. The list is empty if the pass as a whole changed nothing.
    fn pass(&mut self, object: &mut Value, run: &mut Run<'_>) -> Result<Vec<&'p Mutator>, Denial> {
        // Writes can cancel out only if there are two mutators, so a single mutator needs no copy of the object.
        let before = (self.mutators.len() > 1).then(|| run.copy(object));
        let mut writers = Vec::new();
        for mutator in self.mutators {
            run.count_step();
            run.trace.open(StepKind::Policy, &mutator.name, Some(mutator.span));
            let status = self.turn(mutator, object, run).map_err(|MutatorError { span, cause }| {
                run.trace.because(Some(span), || format!("failed: {cause}"));
                Denial { message: format!("`{}` failed: {cause}", mutator.name), span: Some(span) }
            });
            run.close(*status.as_ref().unwrap_or(&Status::Failed));
            writers.extend((status? == Status::Applied).then_some(mutator));
        }
        if writers.len() > 1 && before.is_some_and(|before| json::same(&before, object)) {
            run.trace.because(None, || format!("changed nothing: the writes of {} cancel out", names(&writers)));
            writers.clear();
        }
        self.story.end_pass(writers.is_empty(), run);
        Ok(writers)
    }

    fn turn(&mut self, mutator: &'p Mutator, object: &mut Value, run: &mut Run<'_>) -> Result<Status, MutatorError> {
        run.excess().map_err(|limit| stop(mutator, Cause::Limit(limit), run))?;
        if let Some(conflict) = &mutator.conflict {
            run.trace
                .because(Some(mutator.location_span), || format!("is switched off by a schema conflict: {conflict}"));
            return Ok(Status::Skipped);
        }
        // Gatekeeper reads the labels as a map of strings, so one value of another type hides all of them.
        let is_text = |value: &Value| (value.is_string() || value.is_null()) && !self.pending.holds(value);
        let subject = Subject { object, labels: object.labels().filter(|labels| labels.values().all(is_text)) };
        if let Some(miss) = mutator.matcher.miss(subject, run)? {
            unmatched(mutator, miss, subject, run);
            run.trace.classify_reason(miss.reason_code());
            return Ok(Status::Unmatched);
        }

        let metadata = if let Setter::Metadata(field) = &mutator.setter {
            object.str_at(&["metadata", field]).to_owned()
        } else {
            String::new()
        };
        let context = SetterContext {
            metadata: &metadata,
            username: &run.request.user_info.username,
            pending: &mut self.pending,
            nil_lists: &mut self.nil_lists,
        };
        let mut walk = Walk::new(mutator, context, &run.outside.fuel, run.trace.is_on());
        let walked = walk.visit(object, 0);
        run.count_written(walk.written, object);
        run.excess().map_err(Cause::Limit).and(walked).map_err(|cause| stop(mutator, cause, run))?;
        let (changed, events) = (walk.changed, walk.events);
        if !changed {
            return Ok(self.story.idle(mutator, &events.unwrap_or_default(), run));
        }
        self.has_floats |= mutator.assigns_floats;
        if self.has_floats {
            run.count_walks(4);
            if run.trace.is_on() {
                let mut encoded = object.clone();
                numbers::to_encoded(&mut encoded);
                run.trace.sync(&encoded);
            }
        } else {
            run.record_within(object, &mutator.outline);
        }
        if let Some(events) = events {
            self.story.wrote(mutator, events, run);
        }
        Ok(Status::Applied)
    }
}

/// Places an error at the mutator's location, and reports the limit if the run has met one.
fn stop(mutator: &Mutator, cause: Cause, run: &mut Run<'_>) -> MutatorError {
    run.report_excess(mutator.location_span);
    MutatorError { span: mutator.location_span, cause }
}

fn names(mutators: &[&Mutator]) -> String {
    both(&mutators.iter().map(|mutator| &mutator.name).collect::<Vec<_>>())
}

fn unmatched(mutator: &Mutator, miss: Miss<'_>, subject: Subject<'_>, run: &mut Run<'_>) {
    if run.trace.is_on() {
        let reason = run.outside.fuel.uncounted(|| miss.explain(subject, run));
        run.trace.because(Some(miss.span()), || reason);
    }
    if matches!(miss, Miss::Operation(..)) && matches!(mutator.matcher.unmet_criterion(subject, run), Ok(None)) {
        let detail = format!(
            "only `applyTo.operations` keeps `{}` from running on this {}",
            mutator.name, run.request.operation
        );
        run.sight(Quirk::ApplyToOperations, Some(miss.span()), detail, None);
    }
}
