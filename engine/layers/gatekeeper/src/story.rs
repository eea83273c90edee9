//! Explains a walk's events in the trace: why a mutator changed nothing, and which mutator won a field that several
//! write.

use std::collections::BTreeMap;

use mutalab_admission::Run;
use mutalab_model::report::{Finding, Status};

use super::{mutator::Mutator, walk::Event};

#[derive(Default)]
pub struct Story<'p> {
    /// The last mutator to write each path.
    authors: BTreeMap<String, &'p Mutator>,
    /// The overwrites of this pass. Each has a path, the mutator whose value was lost there, and the mutator that
    /// overwrote the value.
    contests: Vec<(String, &'p Mutator, &'p Mutator)>,
}

impl<'p> Story<'p> {
    pub fn wrote(&mut self, mutator: &'p Mutator, events: Vec<(String, Event)>, run: &mut Run<'_>) {
        run.trace.writes_at(mutator.location_span);
        for (path, _) in events.into_iter().filter(|(_, event)| matches!(event, Event::Wrote)) {
            let inside = self
                .authors
                .range(path.clone()..)
                .map_while(|(other, author)| Some((other, other.strip_prefix(&path)?, *author)));
            let mut overwritten = inside.filter(|(_, rest, _)| rest.is_empty() || rest.starts_with(['.', '[']));
            if let Some((lost, _, loser)) =
                overwritten.find(|(.., author)| author.order() < mutator.order() && mutator.setter.overwrites())
            {
                run.trace.because(Some(mutator.location_span), || {
                    format!("won `{lost}`: it runs after `{}`, and overwrites it", loser.name)
                });
                self.contests.push((lost.clone(), loser, mutator));
            }
            self.authors.insert(path, mutator);
        }
    }

    /// Says in the trace why a mutator changed nothing, and returns its status.
    pub fn idle(&self, mutator: &Mutator, events: &[(String, Event)], run: &mut Run<'_>) -> Status {
        let stopped = events.iter().find(|(_, event)| matches!(event, Event::Stopped(..)));
        let Some((path, event)) = stopped.or(events.first()) else { return Status::Unchanged };
        let author = self.authors.get(path).map(|author| match author.order() == mutator.order() {
            true => ", as it set it earlier".to_owned(),
            false => format!(", set by `{}`", author.name),
        });
        let author = author.unwrap_or_default();
        let (status, cause, reason) = match event {
            Event::Stopped(test, _) if test.span.is_none() => (
                Status::Unchanged,
                None,
                format!("changed nothing: `{path}` exists{author}, and AssignMetadata never overwrites"),
            ),
            Event::Stopped(test, exists) => {
                let why = match (test.must_exist, exists) {
                    (None, _) => format!("the test of `{path}` has no `condition`, so it never holds"),
                    (_, true) => format!("`{path}` must not exist, and it does{author}"),
                    (_, false) => format!("`{path}` must exist, and it does not"),
                };
                (Status::Skipped, test.span, format!("was stopped by a path test: {why}"))
            }
            Event::NoItems => {
                (Status::Unchanged, None, format!("changed nothing: `{path}` has no items for `*` to visit"))
            }
            Event::Kept(value) if !value.is_empty() => {
                (Status::Unchanged, None, format!("changed nothing: `{path}` is already `{value}`{author}"))
            }
            Event::Kept(_) | Event::Wrote => {
                (Status::Unchanged, None, format!("changed nothing: there is no `{path}` to prune"))
            }
        };
        run.trace.because(cause.or(Some(mutator.location_span)), || reason);
        status
    }

    /// Forgets the contests of a pass. Only those of the last pass decide the result, so only they give a hint.
    pub fn end_pass(&mut self, is_last: bool, run: &mut Run<'_>) {
        let contests = std::mem::take(&mut self.contests);
        if let Some((path, loser, winner)) = contests.last().filter(|_| is_last) {
            let message = format!(
                "`{}` wins `{path}` over `{}`: mutators run in the order of their kinds and names, and the last one wins",
                winner.name, loser.name
            );
            run.trace.because(None, || format!("changed nothing in the end: {message}"));
            // Only a traced run knows of contests, and tracing must change no answer, so the hint is not counted as
            // work.
            run.outside.fuel.uncounted(|| run.report(Finding::hint(message).at(loser.location_span)));
        }
    }
}
