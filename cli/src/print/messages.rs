//! Diagnostics, findings and offers, with the source line that each is about.

use anstyle::Style;
use mutalab_engine::{
    report::{Diagnostic, Edit, Finding, FindingCode, Fix, Input, Offer, Severity},
    secret,
    span::Span,
};
use serde_json::json;

use super::{BOLD, CYAN, DIM, PLAIN, RED, Repeats, YELLOW, counted, indented, paint, plain, trace};
use crate::{
    Error,
    files::File,
    sourced::{FilePlace, Sourced},
};

/// Characters of a source line that are shown on either side of the place.
const REACH: usize = 100;
const MOST_OF_A_SEVERITY: usize = 100;
/// The changes that are shown of what another version of Kubernetes gives.
const DIFFERENCES: usize = 5;
/// A longer fix is only named.
const FIX_LINES: usize = 12;
const FIX_BYTES: usize = 1000;

pub fn error(text: &str) -> String {
    message(Severity::Error, text)
}

pub fn message(severity: Severity, text: &str) -> String {
    let (word, style) = heading(severity);
    format!("{}: {}\n", paint(style, word), paint(PLAIN, text))
}

fn heading(severity: Severity) -> (&'static str, Style) {
    match severity {
        Severity::Error => ("error", RED.bold()),
        Severity::Warning => ("warning", YELLOW.bold()),
        Severity::Note => ("note", CYAN.bold()),
    }
}

pub fn diagnostics(diagnostics: &[Diagnostic], sourced: &Sourced) -> String {
    // Locating a diagnostic reads its whole text, so the number shown is limited. The limit is for each severity, so
    // that notes cannot crowd out an error.
    let mut counts = [0; 3];
    let has_room = |it: &&Diagnostic| {
        counts
            .get_mut(it.severity as usize)
            .is_none_or(|count| std::mem::replace(count, *count + 1) < MOST_OF_A_SEVERITY)
    };
    let mut repeats = Repeats::default();
    let shown: Vec<_> =
        diagnostics.iter().filter(|it| repeats.is_new(it.severity, &it.message)).filter(has_room).collect();
    let mut text: String = shown.iter().map(|it| diagnostic(it, &sourced.locate(it.input, it.span))).collect();
    if shown.len() < diagnostics.len() {
        text += &format!("… and {} more, which `--output json` lists\n", diagnostics.len() - shown.len());
    }
    text
}

pub fn diagnostic(diagnostic: &Diagnostic, place: &FilePlace<'_>) -> String {
    let shown = if diagnostic.severity == Severity::Note { location(place) } else { excerpt(place) };
    message(diagnostic.severity, &diagnostic.message) + &shown + &fixes(&diagnostic.fixes)
}

/// Makes the error for a malformed file. If the file holds a Secret, the error shows neither the line nor anything from
/// the first `"` of the reader's message, where serde quotes the value.
pub fn misread(message: &str, file: &File, span: Span) -> Error {
    let place = FilePlace::new(&file.name, &file.text, span);
    let (message, shown) = match secret::is_in_text(&file.text) {
        true => (message.split('"').next().unwrap_or_default(), location(&place)),
        false => (message, excerpt(&place)),
    };
    Error::Malformed { message: message.to_owned(), excerpt: plain(&shown).trim_end().to_owned() }
}

/// `input` is the set of policies that the finding is about.
pub fn finding(finding: &Finding, input: Input, sourced: &Sourced) -> String {
    let (word, style) = heading(finding.severity);
    let title = format!("{word}[{}]", json!(finding.code).as_str().unwrap_or_default());
    let mut text = format!("{}: {}\n", paint(style, title), paint(PLAIN, &finding.message));
    if let Some(place) = finding.span.map(|span| sourced.locate(input, span)) {
        text += &if finding.severity == Severity::Note { location(&place) } else { excerpt(&place) };
    }
    for (label, value) in [("versions", &finding.versions), ("workaround", &finding.workaround), ("see", &finding.link)]
    {
        text.extend(value.as_ref().map(|value| remark(label, value)));
    }
    if finding.code == FindingCode::VersionNote {
        text.extend(finding.patch.iter().take(DIFFERENCES).map(|it| remark("there", &trace::operation(it))));
        let more = finding.patch.len().saturating_sub(DIFFERENCES);
        text.extend((more > 0).then(|| remark("there", &counted(more, "more change"))));
    }
    text + &fixes(&finding.fixes)
}

pub fn offers(offers: &[Offer]) -> String {
    let hint = |offer: &Offer| format!("{}: {}\n", paint(CYAN.bold(), "hint"), paint(PLAIN, &offer.message));
    offers.iter().map(|offer| hint(offer) + &fixes(&offer.fixes)).collect()
}

fn fixes(fixes: &[Fix]) -> String {
    let written = |edit: &Edit| match edit {
        // An entry that is added between brackets comes with the comma that parts it from its neighbour.
        Edit::Replace { text, span, .. } => {
            at_margin(&(" ".repeat(span.column as usize - 1) + text.trim_start_matches(", ")))
        }
        Edit::Append { text, .. } => text.clone(),
        Edit::Merge { fields, .. } => mutalab_yaml::to_yaml(fields),
        _ => String::new(),
    };
    let mut text = String::new();
    for fix in fixes {
        text += &remark("fix", &fix.title);
        let lines: String = fix.edits.iter().map(|edit| indented(&indented(&indented(&written(edit))))).collect();
        if lines.lines().count() <= FIX_LINES && lines.len() <= FIX_BYTES {
            text.extend(lines.lines().map(|line| paint(DIM, line) + "\n"));
        }
    }
    text
}

/// Drops the blank lines, and the indentation that all the other lines share.
fn at_margin(text: &str) -> String {
    let lines = || text.lines().filter(|line| !line.trim().is_empty());
    let margin = lines().map(|line| line.len() - line.trim_start_matches(' ').len()).min().unwrap_or(0);
    lines().flat_map(|line| [line.get(margin..).unwrap_or(line), "\n"]).collect()
}

fn remark(label: &str, text: &str) -> String {
    format!("  = {}: {}\n", paint(BOLD, label), paint(PLAIN, text))
}

fn location(place: &FilePlace<'_>) -> String {
    format!("  --> {}\n", paint(PLAIN, place))
}

/// The file and line, then the line itself with the place marked.
pub fn excerpt(place: &FilePlace<'_>) -> String {
    let (span, length) = (place.span, place.line.chars().count());
    if length == 0 {
        return location(place);
    }
    let start = (span.column as usize).saturating_sub(1).min(length);
    let end = if span.end_line == span.line { (span.end_column as usize).saturating_sub(1) } else { length };
    let (from, to) = (start.saturating_sub(REACH), length.min(start + REACH));
    let shown: String = place.line.chars().take(to).skip(from).collect();
    let blank = |c| if c == '\t' { c } else { ' ' };
    let padding: String = shown.chars().take(start - from).map(blank).collect();
    let marks = "^".repeat(end.min(to).saturating_sub(start).max(1));
    let number = span.line.to_string();
    format!(
        "{}{} {}\n{} {padding}{}\n",
        location(place),
        paint(DIM, format!("  {number} |")),
        paint(PLAIN, shown),
        paint(DIM, format!("  {} |", " ".repeat(number.len()))),
        paint(RED, marks),
    )
}
