//! Admits batches of resources on all cores, and hands the results to the printer in order.

use std::collections::BTreeSet;

use mutalab_engine::{
    Options, Prepared, Report, Scenario, evaluate_with,
    report::{Diagnostic, DiagnosticCode, Diagnostics, Input, ResourceResult, Severity, Status, StepKind, walk_steps},
    secret,
};
use mutalab_inputs::{self as inputs, Lookups, Sequence, Turn};
use mutalab_kube::{AdmissionRequest, Manifest};
use rayon::prelude::*;
use serde_json::Value;

use super::{
    Arguments,
    class::{Class, changes_anything},
    influence::Influence,
    ledger::{Member, Place, Remark, Sample},
    output::Output,
    pieces::Piece,
    progress::Progress,
    reading::{self, Read},
    remarks::Subject,
    report::{Ending, Printer},
    roster::Roster,
    secrecy,
    tally::Tally,
};
use crate::{Fallible, sourced::Sourced};

pub struct Stream<'a> {
    arguments: &'a Arguments,
    sourced: &'a Sourced,
    prepared: Prepared,
    sequence: Sequence,
    rosters: [Roster; 2],
    influence: Influence,
    is_traced: bool,
    /// The report is to be posted, and the policies can read a Secret.
    reads_secret: bool,
    /// All of the Report but its results, which are printed and dropped.
    report: Report,
    /// The text of the first resource, to ask the engine for hints about.
    sample: Option<String>,
    tally: Tally,
    /// The policies of the latest set that have matched a resource.
    matched: BTreeSet<usize>,
    changed_anything: bool,
    judged_anything: bool,
    printer: Printer<'a>,
    progress: Progress,
}

/// A resource that waits for its admission.
struct Pending {
    resource: Value,
    turn: Turn,
    ordinal: usize,
    place: Place,
    is_secret: bool,
}

/// All that is kept of one result.
struct Digest {
    member: Member,
    data: String,
    remarks: Vec<Remark>,
    class: Class,
    fails: bool,
    matched: BTreeSet<usize>,
    changed_anything: bool,
    judged_anything: bool,
    diagnostics: Vec<Diagnostic>,
}

impl<'a> Stream<'a> {
    pub fn open(arguments: &'a Arguments, sourced: &'a Sourced, pieces: &[Piece]) -> Fallible<Self> {
        let (scenario, checks) = (&sourced.scenario, !arguments.no_checks);
        let is_traced = match arguments.output {
            _ if arguments.explain || arguments.is_compared(&sourced.scenario) => true,
            Output::Objects | Output::Patch => false,
            // The checks make a trace in any case, and it tells which policies have matched.
            Output::Json => checks,
            _ => true,
        };
        let (lookups, creates_unpaired) = (Lookups::of(scenario), arguments.settings.implies_operation());
        let stream = inputs::Stream { groundwork: reading::groundwork(pieces, &lookups), creates_unpaired };
        let prepared =
            Prepared::for_stream(scenario, &Options { trace: is_traced, checks, ..crate::options_now() }, stream);
        let report = prepared.report([]);
        Ok(Self {
            arguments,
            sourced,
            sequence: Sequence::read(scenario, lookups, creates_unpaired),
            rosters: Roster::both(sourced),
            influence: Influence::default(),
            is_traced,
            reads_secret: arguments.output.is_public() && secrecy::may_be_read(scenario, &prepared),
            printer: Printer::open(arguments, sourced, &report.diagnostics)?,
            prepared,
            report,
            sample: None,
            tally: Tally::default(),
            matched: BTreeSet::new(),
            changed_anything: false,
            judged_anything: false,
            progress: Progress::start("resource"),
        })
    }

    pub fn admit(&mut self, pieces: &[Piece]) -> Fallible<()> {
        let mut pending = Vec::new();
        for (piece, read) in pieces.iter().zip(pieces.par_iter().map(reading::read).collect::<Vec<_>>()) {
            self.take_in(piece, read, &mut pending);
        }
        for digest in pending.into_par_iter().map(|pending| self.admit_one(pending)).collect::<Vec<_>>() {
            self.printer.add(&digest.member, &digest.data, digest.remarks);
            self.tally.add(digest.class, digest.fails);
            self.matched.extend(digest.matched);
            self.changed_anything |= digest.changed_anything;
            self.judged_anything |= digest.judged_anything;
            for diagnostic in digest.diagnostics {
                if !self.report.diagnostics.contains(&diagnostic) {
                    self.printer.add_gap(&diagnostic);
                    self.report.diagnostics.push(diagnostic);
                }
            }
        }
        self.progress.clear();
        self.printer.end_batch()?;
        self.progress.show(self.tally.total);
        Ok(())
    }

    fn take_in(&mut self, piece: &Piece, Read { resources, diagnostics }: Read, pending: &mut Vec<Pending>) {
        if self.sample.is_none() && !resources.is_empty() {
            self.sample = Some(piece.text().into_owned());
        }
        let is_secret = self.arguments.output.is_public() && secret::is_in_text(&piece.text());
        let mut warnings = Diagnostics::new(Input::Resources);
        for (resource, start) in resources {
            let turn = self.sequence.turn_of(&resource, start, &self.prepared.cluster().kinds, &mut warnings);
            let place = Place { file: piece.file.name.clone(), line: piece.moved(start).line };
            pending.push(Pending { resource, turn, ordinal: self.tally.total + pending.len(), place, is_secret });
        }
        for mut diagnostic in diagnostics.into_iter().chain(warnings.into_list()) {
            let text = piece.text();
            let place = piece.locate(&text, diagnostic.span);
            diagnostic.span = place.span;
            self.printer.add_diagnostic(&diagnostic, &place, is_secret);
            self.report.diagnostics.push(diagnostic);
        }
    }

    fn admit_one(&self, Pending { resource, turn, ordinal, place, is_secret }: Pending) -> Digest {
        let Self { arguments, sourced, rosters, .. } = self;
        let written = (arguments.output == Output::Markdown).then(|| resource.clone());
        let request = self.prepared.request_at(resource, turn);
        let (answer, second) = self.prepared.admit_both(&request);
        let member = Member { ordinal, title: title(&request), place };
        let is_touched = || second.iter().chain([&answer.result]).any(secrecy::is_touched_by);
        let is_secret = is_secret || self.reads_secret || (arguments.output.is_public() && is_touched());
        let sample = written.map(|resource| Sample { resource, request: request.clone() });

        let (mut result, second) = (answer.result, second.as_ref());
        let class = Class::of(&result);
        // The second version's object lacks the fields that it drops, so the first must lack its own.
        let is_version_change = class == Class::Changed && result.comparison.iter().any(|it| it.kubernetes.is_some());
        let stored =
            is_version_change.then(|| ResourceResult { object: self.prepared.kept(&result.object), ..result.clone() });
        let (ledger, sample) = (self.printer.ledger(), sample.as_ref());
        let subject = Subject {
            arguments,
            sourced,
            rosters,
            ledger,
            member: &member,
            class,
            first: stored.as_ref().unwrap_or(&result),
            second,
            is_secret,
            sample,
            influence: &|| self.influence.on(&request, &self.prepared, rosters),
        };
        let (fails, remarks) = subject.remarks();
        let matched = self.latest_roster().matched(second.unwrap_or(&result));
        let changed_anything = changes_anything(&result) || second.is_some_and(changes_anything);
        let judged_anything = second.is_some_and(|second| is_judged(&result) || is_judged(second));
        if arguments.output == Output::Json && !arguments.explain {
            mutalab_engine::drop_traces(&mut result);
        }
        let (data, diagnostics) = (arguments.output.data(&result, &member.place), answer.diagnostics);
        Digest { member, data, remarks, class, fails, matched, changed_anything, judged_anything, diagnostics }
    }

    fn latest_roster(&self) -> &Roster {
        let [first, second] = &self.rosters;
        if second.entries.is_empty() { first } else { second }
    }

    fn has_second_set(&self) -> bool {
        self.rosters.last().is_some_and(|second| second.entries.iter().any(|it| it.is_policy))
    }

    /// Whether `--compare` is given without a policy, so that any count would mislead.
    pub fn lacks_second_set(&self) -> bool {
        self.arguments.settings.has_compare() && !self.has_second_set()
    }

    /// Why the run shows nothing, if that is so. It then fails, since the usual cause is a wrong path.
    fn lack(&self) -> Option<&'static str> {
        let is_all_same = self.arguments.settings.has_compare() && self.tally.exactly(Class::Same) == self.tally.total;
        if self.report.dialects.is_empty() && !self.has_second_set() {
            Some("there is no policy in these files")
        } else if self.lacks_second_set() {
            Some("there is no policy in the files of --compare")
        } else if self.tally.total == 0 {
            Some("there is no resource in these files")
        } else if is_all_same && !self.changed_anything && !self.judged_anything {
            Some("neither set of policies changes these resources, so nothing was compared")
        } else {
            None
        }
    }

    /// A part that is not run has no steps, so its policy cannot be said to have matched nothing.
    fn note_unrun_parts(&mut self) {
        let is_unrun = |it: &&Diagnostic| (it.severity, it.code) == (Severity::Note, DiagnosticCode::Unsupported);
        for note in self.report.diagnostics.iter().filter(is_unrun) {
            let roster = self.latest_roster();
            let Some(owner) = roster.owner(note.span).filter(|_| note.input == roster.input) else { continue };
            if note.input == Input::Compare && roster.entries.get(owner).is_some_and(|it| it.edit.is_some()) {
                self.printer.add_unrun_edit(note);
            }
            self.matched.insert(owner);
        }
    }

    /// Prints what is left and the summary, and returns whether the run succeeded.
    pub fn close(mut self) -> Fallible<bool> {
        self.progress.clear();
        let has_errors = self.report.has_errors();
        let is_stopped = self.report.diagnostics.iter().any(|it| self.arguments.gate().stops_diagnostic(it));
        let lack = self.lack().or(is_stopped.then_some("an input has a warning, which fails the run with --strict"));
        let is_unread = self.lacks_second_set()
            || (self.sample.is_none() && self.report.diagnostics.iter().any(|it| it.input == Input::Resources));
        if !self.changed_anything && !self.arguments.no_checks && !is_unread && !self.arguments.output.is_public() {
            let scenario =
                Scenario { resources: self.sample.take().unwrap_or_default(), ..self.sourced.scenario.clone() };
            self.report.offers = evaluate_with(&scenario, &crate::options_now()).offers;
        }
        self.note_unrun_parts();
        // A policy that is refused or cut short has no steps, whatever it would match.
        let knows_matches = self.is_traced && !has_errors && self.tally.total > 0;
        let ending = Ending {
            report: &self.report,
            tally: &self.tally,
            unmatched: knows_matches.then(|| self.latest_roster().unmatched(&self.matched, self.sourced)),
            lack: lack.filter(|_| !has_errors),
            passes: lack.is_none() && self.tally.failing == 0 && !has_errors,
            is_compared: self.arguments.is_compared(&self.sourced.scenario),
        };
        self.printer.close(&ending, &self.prepared, &self.rosters)?;
        Ok(ending.passes)
    }
}

/// Names a resource as in "Deployment `shop/web`".
fn title(request: &AdmissionRequest) -> String {
    let (object, kind) = (&request.object, &request.kind.kind);
    let name =
        if object.name().is_empty() { format!("{}…", object.generate_name()) } else { object.name().to_owned() };
    let slash = if object.namespace().is_empty() { "" } else { "/" };
    format!("{kind} `{}{slash}{name}`", object.namespace())
}

/// Whether a validating policy has matched the resource or its Pod.
fn is_judged(result: &ResourceResult) -> bool {
    let mut is_judged = false;
    for stage in result.family().flat_map(|member| &member.steps).filter(|step| step.kind == StepKind::Validation) {
        walk_steps(&stage.steps, &mut |path| {
            let policy = path.last().filter(|step| step.kind == StepKind::Policy && step.span.is_some());
            is_judged |= policy.is_some_and(|step| step.status != Status::Unmatched);
        });
    }
    is_judged
}
