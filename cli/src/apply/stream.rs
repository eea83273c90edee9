//! Admits batches of resources on all cores, and prints the results in order.

use mutalab_engine::{
    Options, Prepared, Report, Scenario, evaluate_with,
    report::{Diagnostic, Diagnostics, Input, Outcome, Severity},
};
use mutalab_inputs::{OldObjects, is_groundwork, read_request, read_resources};
use rayon::prelude::*;
use serde_json::{Value, json};

use super::{Arguments, output::Output, pieces::Piece, progress::Progress};
use crate::{
    Fallible,
    print::{self, Repeats, ResultText, counted},
    sourced::Sourced,
};

pub struct Stream<'a> {
    arguments: &'a Arguments,
    sourced: &'a Sourced,
    prepared: Prepared,
    old_objects: OldObjects,
    /// All of the Report but its results, which are printed and dropped.
    report: Report,
    /// The text of the first resource, to ask the engine for hints about.
    sample: Option<String>,
    tally: Tally,
    repeats: Repeats,
    progress: Progress,
}

#[derive(Default)]
struct Tally {
    /// Each result's outcome, and whether it is refused.
    outcomes: Vec<(Outcome, bool)>,
    changed_anything: bool,
    faulty: usize,
}

/// One result, ready to print.
struct Printed {
    data: String,
    text: Option<ResultText>,
    outcome: Outcome,
    is_refused: bool,
    changed_anything: bool,
    is_faulty: bool,
    diagnostics: Vec<Diagnostic>,
}

impl<'a> Stream<'a> {
    pub fn open(arguments: &'a Arguments, sourced: &'a Sourced, pieces: &[Piece]) -> Fallible<Self> {
        let trace = arguments.explain || arguments.output == Output::Diff;
        let options = Options { trace, checks: !arguments.no_checks, ..crate::options_now() };
        let prepared = Prepared::for_stream(&sourced.scenario, &options, groundwork(pieces));
        let report = prepared.report([]);
        match arguments.output {
            Output::Json => print::data("{\"results\": [")?,
            _ => print::aside(&print::diagnostics(&report.diagnostics, sourced)),
        }
        // The errors of the request and of the old objects are in the Report already.
        let request = read_request(&sourced.scenario.request, &mut Diagnostics::new(Input::Request));
        let old_objects = OldObjects::read(&sourced.scenario, &request, &mut 0, &mut Vec::new());
        let (tally, repeats, progress) = (Tally::default(), Repeats::default(), Progress::start("resource"));
        Ok(Self { arguments, sourced, prepared, old_objects, report, sample: None, tally, repeats, progress })
    }

    pub fn admit(&mut self, pieces: &[Piece]) -> Fallible<()> {
        let read: Vec<Read> = pieces.par_iter().map(read).collect();
        let (mut requests, mut errors) = (Vec::new(), String::new());
        for (piece, read) in pieces.iter().zip(read) {
            if self.sample.is_none() && read.resources.iter().any(Option::is_some) {
                self.sample = Some(piece.text().into_owned());
            }
            for (diagnostic, text) in read.diagnostics {
                errors.extend(self.repeats.is_new(diagnostic.severity, &diagnostic.message).then_some(text));
                self.report.diagnostics.push(diagnostic);
            }
            for resource in read.resources {
                let old_object = self.old_objects.next_for(resource.as_ref());
                requests.extend(resource.map(|resource| (piece, resource, old_object)));
            }
        }
        let results: Vec<Printed> =
            requests.into_par_iter().map(|(piece, resource, old)| self.admit_one(piece, resource, old)).collect();

        let (mut data, mut text) = (String::new(), String::new());
        for printed in results {
            if self.arguments.output == Output::Json {
                data += if self.tally.outcomes.is_empty() { "\n" } else { ",\n" };
            }
            data += &printed.data;
            text.extend(printed.text.map(|block| block.text(&mut self.repeats)));
            self.tally.outcomes.push((printed.outcome, printed.is_refused));
            self.tally.changed_anything |= printed.changed_anything;
            self.tally.faulty += usize::from(printed.is_faulty);
            for diagnostic in printed.diagnostics {
                if !self.report.diagnostics.contains(&diagnostic) {
                    errors += &print::diagnostics(std::slice::from_ref(&diagnostic), self.sourced);
                    self.report.diagnostics.push(diagnostic);
                }
            }
        }
        self.progress.clear();
        print::data(&data)?;
        match self.arguments.output {
            Output::Diff => print::text(&text).map(|()| print::aside(&errors))?,
            Output::Objects | Output::Patch => print::aside(&(text + &errors)),
            Output::Json => {}
        }
        self.progress.show(self.tally.outcomes.len());
        Ok(())
    }

    fn admit_one(&self, piece: &Piece, resource: Value, old_object: Option<Value>) -> Printed {
        let answer = self.prepared.admit(&self.prepared.request(resource, old_object));
        let (result, Arguments { output, explain, strict, .. }) = (answer.result, self.arguments);
        let differs = result.comparison.as_ref().is_some_and(|comparison| !comparison.same);
        let mut theirs = result.comparison.iter().flat_map(|other| &other.findings);
        let has_warnings = result.has_warnings() || theirs.any(|finding| finding.severity != Severity::Note);
        Printed {
            data: output.data(&result),
            text: output.text(&result, piece, self.sourced, *explain),
            outcome: result.outcome,
            is_refused: result.is_refused(),
            changed_anything: result.family().any(|it| !it.patch.is_empty())
                || result.targets.iter().any(|target| !target.patch.is_empty()),
            is_faulty: !result.succeeded() || differs || (*strict && has_warnings),
            diagnostics: answer.diagnostics,
        }
    }

    /// Prints the summary, and returns whether the run succeeded. A run with no policy, no resource or nothing to
    /// compare fails, since that usually means a wrong path.
    pub fn close(mut self) -> Fallible<bool> {
        self.progress.clear();
        let is_vain_comparison =
            !self.sourced.scenario.compare.trim().is_empty() && !self.tally.changed_anything && self.tally.faulty == 0;
        let lacking = match (self.report.dialects.is_empty(), self.tally.outcomes.is_empty()) {
            (true, _) => Some("there is no policy in these files"),
            (_, true) => Some("there is no resource in these files"),
            _ if is_vain_comparison => Some("neither set of policies changes these resources, so nothing was compared"),
            _ => None,
        };
        let is_unread = self.sample.is_none() && self.report.diagnostics.iter().any(|it| it.input == Input::Resources);
        if !self.tally.changed_anything && !self.arguments.no_checks && !is_unread {
            let scenario = Scenario { resources: self.sample.unwrap_or_default(), ..self.sourced.scenario.clone() };
            self.report.offers = evaluate_with(&scenario, &crate::options_now()).offers;
        }
        if self.arguments.output == Output::Json {
            let rest = json!(self.report);
            let fields = rest.as_object().into_iter().flatten().filter(|(key, _)| *key != "results");
            let fields: String = fields.map(|(key, value)| format!(", \"{key}\": {value}")).collect();
            print::data(&format!("\n]{fields}}}\n"))?;
        } else {
            print::aside(&(self.repeats.summary() + &print::offers(&self.report.offers) + &self.tally.summary()));
        }
        if let Some(lacking) = lacking.filter(|_| !self.report.has_errors()) {
            print::aside(&print::error(lacking));
        }
        Ok(lacking.is_none() && self.tally.faulty == 0 && !self.report.has_errors())
    }
}

impl Tally {
    fn summary(&self) -> String {
        if self.outcomes.len() < 2 {
            return String::new();
        }
        let count = |wanted: (Outcome, bool)| self.outcomes.iter().filter(|each| **each == wanted).count();
        let (mutated, unchanged) = (count((Outcome::Mutated, false)), count((Outcome::Unchanged, false)));
        let denied = count((Outcome::Failed, true));
        let refused = match self.outcomes.len() - mutated - unchanged - denied {
            0 => String::new(),
            refused => format!(", {refused} refused by the API server"),
        };
        let faulty = if self.faulty == 0 { String::new() } else { format!("; the run fails on {}", self.faulty) };
        let total = counted(self.outcomes.len(), "resource");
        format!("{total}: {mutated} mutated, {unchanged} unchanged, {denied} denied{refused}{faulty}\n")
    }
}

/// The Namespaces and CRDs among the resources, which count for all the others.
fn groundwork(pieces: &[Piece]) -> Vec<Value> {
    let candidates = pieces.par_iter().filter(|piece| {
        let text = piece.text();
        text.contains("Namespace") || text.contains("CustomResourceDefinition")
    });
    candidates.flat_map_iter(|piece| read(piece).resources.into_iter().flatten().filter(is_groundwork)).collect()
}

struct Read {
    /// `None` stands for a resource that cannot be read.
    resources: Vec<Option<Value>>,
    /// Each diagnostic with its span moved to the piece's file, and its printed text.
    diagnostics: Vec<(Diagnostic, String)>,
}

fn read(piece: &Piece) -> Read {
    let (source, mut diagnostics) = (piece.text(), Diagnostics::new(Input::Resources));
    let resources =
        read_resources(&source, &mut diagnostics).into_iter().map(|document| Some(document?.value)).collect();
    let placed = diagnostics.into_list().into_iter().map(|mut diagnostic| {
        let place = piece.locate(&source, diagnostic.span);
        diagnostic.span = place.span;
        let text = print::diagnostic(&diagnostic, &place);
        (diagnostic, text)
    });
    Read { resources, diagnostics: placed.collect() }
}
