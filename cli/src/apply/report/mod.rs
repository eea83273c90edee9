//! Prints a run in the chosen format.

mod github;
mod link;
mod markdown;
mod notice;
mod sarif;
mod terminal;

use std::{collections::HashMap, mem::take};

use mutalab_engine::{
    Prepared, Report,
    report::{Diagnostic, Severity},
    secret,
};
use serde_json::json;

use self::link::Linker;
use super::{
    Arguments,
    ledger::{Example, Key, Ledger, Member, NAMED, Place, Remark, Topic, hash},
    output::Output,
    roster::Roster,
    tally::Tally,
};
use crate::{
    Fallible,
    print::{self, Repeats},
    sourced::{FilePlace, Sourced},
};

/// A terminal's causes are printed once there are this many, so that a run in which all differ holds no more.
const MOST_HELD: usize = 1000;
/// The messages about the inputs that a posted report locates. Locating one reads its whole text.
const MOST_DIAGNOSTICS: usize = 200;

/// How a run ends.
pub struct Ending<'a> {
    pub report: &'a Report,
    pub tally: &'a Tally,
    /// The policies that matched nothing, if that is known.
    pub unmatched: Option<Vec<(String, Place)>>,
    /// Why the run fails, where no result and no error says so.
    pub lack: Option<&'static str>,
    pub passes: bool,
    pub is_compared: bool,
}

pub struct Printer<'a> {
    arguments: &'a Arguments,
    sourced: &'a Sourced,
    ledger: Ledger,
    repeats: Repeats,
    /// What the present batch has for standard output, and for standard error.
    data: String,
    aside: String,
}

impl<'a> Printer<'a> {
    pub fn open(arguments: &'a Arguments, sourced: &'a Sourced, diagnostics: &[Diagnostic]) -> Fallible<Self> {
        let ledger = Ledger::keeping(if arguments.output == Output::Sarif { sarif::MOST_RESULTS } else { NAMED });
        let (data, aside) = (String::new(), String::new());
        let mut printer = Self { arguments, sourced, ledger, repeats: Repeats::default(), data, aside };
        match arguments.output {
            Output::Json => print::data("{\"results\": [")?,
            output if output.is_public() => {
                let (mut gravest, mut secret_inputs) = (Vec::from_iter(diagnostics), HashMap::new());
                gravest.sort_by_key(|diagnostic| diagnostic.severity);
                for diagnostic in gravest.into_iter().take(MOST_DIAGNOSTICS) {
                    let text = sourced.scenario.text(diagnostic.input).unwrap_or_default();
                    let is_secret = *secret_inputs.entry(diagnostic.input).or_insert_with(|| secret::is_in_text(text));
                    printer.add_diagnostic(diagnostic, &sourced.locate(diagnostic.input, diagnostic.span), is_secret);
                }
            }
            _ => print::aside(&print::diagnostics(diagnostics, sourced)),
        }
        Ok(printer)
    }

    pub fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    pub fn add(&mut self, member: &Member, data: &str, remarks: Vec<Remark>) {
        if self.arguments.output == Output::Json {
            self.data += if member.ordinal == 0 { "\n" } else { ",\n" };
        }
        self.data += data;
        remarks.into_iter().for_each(|remark| self.ledger.add(member, remark));
    }

    /// `is_secret` says that the text which the diagnostic is about holds a Secret.
    pub fn add_diagnostic(&mut self, diagnostic: &Diagnostic, place: &FilePlace<'_>, is_secret: bool) {
        let Diagnostic { severity, message, .. } = diagnostic;
        match self.arguments.output {
            Output::Json => {}
            output if !output.is_public() => {
                let is_new = self.repeats.is_new(*severity, message);
                self.aside.extend(is_new.then(|| print::diagnostic(diagnostic, place)));
            }
            _ if *severity == Severity::Note => {}
            _ if is_secret => {
                self.post(diagnostic, "the message is left out, since it may quote a Secret's data", place)
            }
            _ => self.post(diagnostic, message, place),
        }
    }

    /// Tells that an edited policy is not run whole, so that its edit is not taken for one without effect.
    pub fn add_unrun_edit(&mut self, note: &Diagnostic) {
        if self.arguments.output.is_public() {
            let place = self.sourced.locate(note.input, note.span);
            self.post(note, "an edited policy has a part that Mutalab does not run, such as a generate rule", &place);
        }
    }

    fn post(&mut self, diagnostic: &Diagnostic, message: &str, place: &FilePlace<'_>) {
        let key = Key { topic: Topic::Input(diagnostic.severity), cause: hash(message) };
        let example = Some(Example { message: message.to_owned(), ..Example::default() });
        let member = Member { ordinal: 0, title: String::new(), place: Place::of(place) };
        let fails = self.arguments.gate().stops_diagnostic(diagnostic);
        self.ledger.add(&member, Remark { key, details: 0, fails, example });
    }

    /// Tells of a part of a policy that a request met, and that is not simulated. A posted report has it already, as the
    /// cause of an incomplete result.
    pub fn add_gap(&mut self, diagnostic: &Diagnostic) {
        if self.is_for_terminal() {
            self.aside += &print::diagnostics(std::slice::from_ref(diagnostic), self.sourced);
        }
    }

    fn is_for_terminal(&self) -> bool {
        self.arguments.output != Output::Json && !self.arguments.output.is_public()
    }

    pub fn end_batch(&mut self) -> Fallible<()> {
        print::data(&take(&mut self.data))?;
        if self.is_for_terminal() && (self.arguments.tells_each() || self.ledger.count() >= MOST_HELD) {
            self.print_causes()?;
        }
        print::aside(&take(&mut self.aside));
        Ok(())
    }

    fn print_causes(&mut self) -> Fallible<()> {
        let causes = if self.arguments.tells_each() { self.ledger.take() } else { self.ledger.take_ranked() };
        let text = terminal::causes(&causes);
        match self.arguments.output {
            Output::Diff => print::text(&text)?,
            _ => print::aside(&text),
        }
        Ok(())
    }

    pub fn close(&mut self, ending: &Ending<'_>, prepared: &Prepared, rosters: &[Roster; 2]) -> Fallible<()> {
        match self.arguments.output {
            Output::Json => print::data(&json_tail(ending))?,
            Output::Markdown => {
                let linker =
                    Linker { sourced: self.sourced, prepared, rosters, playground: &self.arguments.playground };
                print::data(&markdown::comment(&self.ledger.take_ranked(), ending, &linker))?;
            }
            Output::Sarif => print::json(&sarif::log(&notice::all(&self.ledger.take_ranked(), ending)))?,
            Output::Github => print::data(&github::annotations(&notice::all(&self.ledger.take_ranked(), ending)))?,
            Output::Diff | Output::Objects | Output::Patch => {
                self.print_causes()?;
                print::aside(
                    &(self.repeats.summary() + &print::offers(&ending.report.offers) + &terminal::unmatched(ending)),
                );
            }
        }
        if self.arguments.output != Output::Json {
            print::aside(&terminal::summary(ending));
        }
        print::aside(&ending.lack.map(print::error).unwrap_or_default());
        Ok(())
    }
}

/// Ends the list of results, and gives the Report's other fields with the summary.
fn json_tail(ending: &Ending<'_>) -> String {
    let Ending { tally, unmatched, .. } = ending;
    let policy = |(name, place): &(String, Place)| json!({"name": name, "file": place.file, "line": place.line});
    let summary = json!({
        "passes": ending.passes,
        "resources": tally.total,
        "failing": tally.failing,
        "classes": tally.json(ending.is_compared),
        "unmatched": unmatched.as_ref().map(|policies| Vec::from_iter(policies.iter().map(policy))),
    });
    let rest = json!(ending.report);
    let fields = rest.as_object().into_iter().flatten().filter(|(key, _)| *key != "results");
    let fields: String = fields.map(|(key, value)| format!(", \"{key}\": {value}")).collect();
    format!("\n]{fields}, \"summary\": {summary}}}\n")
}
