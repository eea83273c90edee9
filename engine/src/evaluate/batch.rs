//! Admitting all the requests of a Scenario, within the limits of one Report.

use mutalab_model::{
    limits,
    report::{Diagnostics, Input, Report, Tone},
    scenario::Scenario,
};

use super::{Answer, Depth, Prepared, admission::drop_traces, result_size};

/// Once the results take this much memory, later ones lose their traces, which leaves room for the answers.
const TRACED_BYTES: usize = limits::REPORT_BYTES / 4;
/// Once the requests have taken this much fuel, later ones are not run again, which leaves fuel for their answers.
const CHECKED_FUEL: u64 = limits::REPORT_FUEL / 2;
/// The number of results of an overview that are checked. The checks take several times as long as the admission.
const CHECKED_IN_OVERVIEW: usize = 200;

impl Prepared {
    /// Admits every request. `scenario` is the one that was prepared.
    pub fn evaluate(&self, scenario: &Scenario) -> Report {
        self.report_with_offers(scenario, self.admit_all(|_| self.depth))
    }

    /// A Report for a viewer that shows one result at a time, and calls [`Self::admit`] for that one. Only the first
    /// result has a trace. In a long list the later results get only the checks that are never off, and say so.
    pub fn overview(&self, scenario: &Scenario) -> Report {
        let mut answers = self.admit_all(|index| Depth {
            trace: self.depth.trace && index == 0,
            checks: self.depth.checks && index < CHECKED_IN_OVERVIEW,
            ..self.depth
        });
        for verdict in answers.iter_mut().skip(CHECKED_IN_OVERVIEW).map(|answer| &mut answer.result.verdict) {
            if matches!(verdict.tone, Tone::Success | Tone::Neutral) {
                verdict.text += " (open it for the remaining checks)";
            }
        }
        self.report_with_offers(scenario, answers)
    }

    /// Admits the requests in order, until the Report is past a limit. `depth_at` takes a request's index.
    fn admit_all(&self, depth_at: impl Fn(usize) -> Depth) -> Vec<Answer> {
        let (mut answers, mut cuts) = (Vec::<Answer>::new(), Diagnostics::new(Input::Resources));
        let (mut fuel, mut bytes, mut first_untraced) = (0, 0, None);
        for (request, &span) in self.requests().iter().zip(self.resource_spans()) {
            // Policies that are too much for one resource are likely to be so for the next, which would take as long.
            let excess = if fuel > limits::REPORT_FUEL || answers.last().is_some_and(|last| last.is_stopped) {
                Some("take more than the limit of work for one Report".to_owned())
            } else if bytes > limits::REPORT_BYTES {
                Some(format!("give more than the limit of {} MiB of results", limits::REPORT_BYTES >> 20))
            } else {
                None
            };
            if let Some(excess) = excess {
                let message = format!(
                    "the resources {excess}, so this one and those after it have no result; \
                     `mutalab apply` takes them one by one"
                );
                cuts.limit(span, message);
                break;
            }
            let depth = Depth { lacks_fuel: fuel > CHECKED_FUEL, ..depth_at(answers.len()) };
            let mut answer = self.admit_to(depth, request);
            if depth.trace && bytes > TRACED_BYTES {
                drop_traces(&mut answer.result);
                first_untraced.get_or_insert(span);
            }
            fuel += answer.fuel as u64;
            bytes += result_size::of(&answer.result);
            answers.push(answer);
        }
        if let Some(span) = first_untraced {
            cuts.note(span, "the traces have grown too large, so this resource and those after it have none");
        }
        answers.last_mut().into_iter().for_each(|last| last.diagnostics.extend_from_slice(cuts.list()));
        answers
    }
}
