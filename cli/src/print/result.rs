//! One result: the verdict, findings, diffs, calls and reasons.

use mutalab_engine::{
    report::{Call, Comparison, Finding, Input, Relation, ResourceResult, Severity, Step, Tone, Verdict},
    view::{self, Chunk, Line, Mark},
};
use mutalab_kube::Manifest;

use super::{BOLD, CYAN, DIM, GREEN, PLAIN, RED, Repeats, YELLOW, counted, indented, messages, paint, trace};
use crate::sourced::Sourced;

const CONTEXT_LINES: usize = 2;
/// The column where the name of a line's author begins, unless the line is longer.
const BLAME_COLUMN: usize = 44;

/// Each level shows more than the one before.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Verbosity {
    Findings,
    Changes,
    Reasons,
    Trace,
}

/// One result as text, with its findings apart, so that repeats among them can be left out.
pub struct ResultText {
    pub head: String,
    findings: Vec<(Severity, String)>,
    pub body: String,
}

impl ResultText {
    pub fn of(result: &ResourceResult, sourced: &Sourced, detail: Verbosity) -> Self {
        let mut body = String::new();
        if detail >= Verbosity::Changes {
            body += &changes(result);
            body.extend(result.calls.iter().map(call));
        }
        match detail {
            Verbosity::Reasons if result.pod.as_ref().is_some_and(|pod| view::is_notable(pod)) => {}
            Verbosity::Reasons => body += &trace::reasons(result),
            Verbosity::Trace => body += &trace::tree(&result.steps, sourced),
            Verbosity::Findings | Verbosity::Changes => {}
        }
        let created = result.family().skip(1).filter(|it| detail == Verbosity::Trace || view::is_notable(it));
        for text in created.filter(|_| detail >= Verbosity::Changes).map(|it| Self::of(it, sourced, detail)) {
            body += &(text.head + &text.body);
        }
        body.extend(result.comparison.as_ref().map(|other| comparison(result, other)));
        let findings = view::family_findings(result).into_iter().map(|(whose, finding)| {
            let message =
                whose.map_or_else(String::new, |it| format!("for its {}, ", it.object.kind())) + &finding.message;
            (
                finding.severity,
                indented(&messages::finding(&Finding { message, ..finding.clone() }, Input::Policies, sourced)),
            )
        });
        let head = verdict(&result.verdict);
        Self { head, findings: findings.collect(), body: indented(&body) }
    }

    pub fn text(self, repeats: &mut Repeats) -> String {
        let new = self.findings.into_iter().filter(|(severity, text)| repeats.is_new(*severity, text));
        let findings: String = new.map(|(_, text)| text).collect();
        self.head + &findings + &self.body
    }
}

fn verdict(verdict: &Verdict) -> String {
    headline(verdict.tone, &verdict.text)
}

pub fn headline(tone: Tone, text: &str) -> String {
    let (sign, style) = match tone {
        Tone::Success => ("✔", GREEN),
        Tone::Neutral => ("○", PLAIN),
        Tone::Caution => ("!", YELLOW),
        Tone::Failure => ("✖", RED),
    };
    format!("{} {}\n", paint(style.bold(), sign), paint(BOLD, text))
}

pub fn changes(result: &ResourceResult) -> String {
    let mut text = String::new();
    if result.intended.is_some() && result.submitted.is_some() {
        text += &heading("If nothing stopped it, the policy would give:");
    }
    // A large Report keeps no trace for its later results, and the diff needs one.
    if result.submitted.is_none() {
        text.extend(result.patch.iter().map(|operation| paint(PLAIN, operation) + "\n"));
    } else if result.intended.is_some() || !result.patch.is_empty() {
        text += &diff(&view::result_diff(result, None), &result.steps);
    }
    for (index, target) in result.targets.iter().enumerate() {
        let state = if target.patch.is_empty() { " is unchanged" } else { ":" };
        text += &heading(&format!("The existing {}{state}", target.object.title()));
        if !target.patch.is_empty() {
            text += &diff(&view::result_diff(result, Some(index)), &result.steps);
        }
    }
    text
}

fn heading(text: &str) -> String {
    paint(BOLD, text) + "\n"
}

/// The changed lines in their context. The first line that a step wrote names it.
pub fn diff(lines: &[Line], steps: &[Step]) -> String {
    let (mut text, mut author) = (String::new(), None);
    for chunk in view::fold(lines, CONTEXT_LINES) {
        let (count, what) = match chunk {
            Chunk::Unchanged(lines) => (lines.len(), "unchanged"),
            Chunk::Server(lines) => (lines.len(), "from the API server"),
            Chunk::Shown(lines) => {
                for line in lines {
                    let new_author = line.step.filter(|step| line.mark != Mark::Same && author != Some(*step));
                    text += &diff_line(line, new_author.map(|step| view::step_label(steps, step)));
                    author = line.step.filter(|_| line.mark != Mark::Same);
                }
                continue;
            }
        };
        text += &(paint(DIM, format!("  … {} {what}", counted(count, "line"))) + "\n");
    }
    text
}

fn diff_line(line: &Line, author: Option<String>) -> String {
    let (sign, style) = match line.mark {
        Mark::Same => (' ', PLAIN),
        Mark::Added => ('+', GREEN),
        Mark::Removed => ('-', RED),
        Mark::Moved => ('~', CYAN),
    };
    let gap = " ".repeat(BLAME_COLUMN.saturating_sub(line.text.chars().count()));
    let blame = author.map(|author| paint(DIM, format!("{gap}  ← {author}"))).unwrap_or_default();
    format!("{}{blame}\n", paint(style, format!("{sign} {}", line.text)))
}

fn call(call: &Call) -> String {
    let answer = call.status.map_or_else(|| "no answer".to_owned(), |status| status.to_string());
    let line = heading(&format!("Call: {} {} → {answer}", call.method, call.url));
    if call.body.is_null() { line } else { line + &indented(&paint(PLAIN, &call.body)) }
}

fn comparison(result: &ResourceResult, other: &Comparison) -> String {
    let warnings = other.findings.iter().filter(|it| it.severity == Severity::Warning);
    let warnings = warnings.filter(|it| !other.verdict.text.contains(&it.message));
    let place = other.kubernetes.as_ref().map_or_else(|| "In the second set".to_owned(), |it| format!("On {it}"));
    let warnings: String = warnings.map(|it| paint(YELLOW, format!("{place}: {}", it.message)) + "\n").collect();
    if other.same {
        let note = if other.note.is_empty() { String::new() } else { paint(DIM, format!(" {}.", other.note)) };
        return paint(GREEN, format!("{}.", other.text)) + &note + "\n" + &indented(&warnings);
    }
    let mut body = verdict(&other.verdict) + &warnings;
    if other.relation == Relation::Changed && !other.patch.is_empty() {
        body += &diff(&view::diff(&result.object, &other.object), &[]);
    }
    if let Some((ours, theirs)) = result.pod.as_ref().zip(other.pod.as_ref())
        && other.relation == Relation::Changed
        && ours.object != theirs.object
    {
        body += &format!("Its {}:\n", theirs.object.title());
        body += &diff(&view::diff(&ours.object, &theirs.object), &[]);
    }
    for theirs in &other.targets {
        let ours = result.targets.iter().find(|ours| ours.original == theirs.original);
        let ours = ours.map_or(&theirs.original, |ours| &ours.object);
        if *ours != theirs.object {
            body += &heading(&format!("The existing {}:", ours.title()));
            body += &diff(&view::diff(ours, &theirs.object), &[]);
        }
    }
    let style = if other.relation == Relation::Unknown { YELLOW } else { RED };
    paint(style.bold(), format!("{}.", other.text)) + "\n" + &indented(&body)
}
