//! A comment for a pull request.

use super::{
    Ending,
    link::Linker,
    notice::{heading, names, path_of},
};
use crate::{
    apply::ledger::{Cause, Place, Topic},
    print::{self, clipped, counted},
};

/// GitHub takes 65,536 characters. The rest is left for the last lines, and for whoever posts the comment.
const CAUSES_BYTES: usize = 56_000;
const MOST_CAUSES: usize = 50;
const MOST_UNMATCHED: usize = 20;
const MESSAGE_CHARS: usize = 700;
const CODE_CHARS: usize = 200;
const DIFF_LINES: usize = 30;

pub fn comment(causes: &[Cause], ending: &Ending<'_>, linker: &Linker<'_>) -> String {
    let verdict = if ending.passes { "✅ Mutalab passes" } else { "❌ Mutalab fails" };
    let counts = if ending.tally.total == 0 {
        String::new()
    } else {
        format!(". {}", ending.tally.sentence(ending.is_compared))
    };
    let mut text = format!("### {verdict}{counts}\n");
    text.extend(ending.lack.map(|lack| format!("\n**Error:** {}\n", prose(lack))));
    let mut told = 0;
    for section in causes.iter().take(MOST_CAUSES).map(|cause| section(cause, linker)) {
        if text.len() + section.len() > CAUSES_BYTES {
            break;
        }
        text += &section;
        told += 1;
    }
    if told < causes.len() {
        let failing = causes.iter().skip(told).filter(|cause| cause.fails).count();
        let rest = counted(causes.len() - told, "more cause");
        text += &format!("\nThere is no room for {rest}, {failing} of them failing. `mutalab apply` prints all.\n");
    }
    text + &unmatched(ending.unmatched.as_deref().unwrap_or_default())
}

fn section(cause: &Cause, linker: &Linker<'_>) -> String {
    let Some(example) = cause.variants.first().map(|variant| &variant.example) else { return String::new() };
    let (mark, title) = (if cause.fails { "❌ " } else { "" }, heading(cause.topic));
    let places = Vec::from_iter(cause.members.first.iter().map(|member| at(&member.place))).join(", ");
    let whose = if let Topic::Input(_) = cause.topic { places.clone() } else { prose(&names(cause)) };
    let mut text = format!("\n{mark}**{title} ({}):** {whose}\n", cause.members.count);
    let label = if cause.is_uniform() { "Cause" } else { "Cause, as the first shows it" };
    text += &format!("- {label}: {}\n", prose(&clipped(&example.message, MESSAGE_CHARS)));
    let edited =
        Vec::from_iter(example.edited.iter().take(MOST_UNMATCHED).map(|name| code(&clipped(name, CODE_CHARS))));
    text += &match (edited.join(", "), &example.origin) {
        (names, None) if names.is_empty() => String::new(),
        (names, Some(origin)) if names.is_empty() => format!("- Policy: {}\n", at(origin)),
        (names, None) => format!("- Edited policy: {names}\n"),
        (names, Some(origin)) => format!("- Edited policy: {names}, at {}\n", at(origin)),
    };
    if let Some(sample) = &example.sample {
        text += &format!("- Where: {places}\n");
        text += &match linker.link(sample) {
            Some(link) if link.lacks_secret => {
                format!("- [Open in the playground]({}), without the Secret's data\n", link.address)
            }
            Some(link) => format!("- [Open in the playground]({})\n", link.address),
            None => "- The inputs are too large for a link.\n".to_owned(),
        };
    }
    text + &diff(&print::plain(&example.body))
}

fn diff(body: &str) -> String {
    if body.is_empty() {
        return String::new();
    }
    let mut lines: String =
        body.lines().take(DIFF_LINES).map(|line| visible(&clipped(line, CODE_CHARS)) + "\n").collect();
    lines.extend(body.lines().nth(DIFF_LINES).map(|_| "  …\n"));
    let fence = "`".repeat(longest_backticks(&lines).max(2) + 1);
    format!("\n{fence}diff\n{lines}{fence}\n")
}

fn unmatched(policies: &[(String, Place)]) -> String {
    if policies.is_empty() {
        return String::new();
    }
    let (mut named, mut bytes) = (Vec::new(), 0);
    for (name, place) in policies.iter().take(MOST_UNMATCHED) {
        let entry = format!("{} ({})", code(&clipped(name, CODE_CHARS)), at(place));
        bytes += entry.len();
        named.extend((bytes < CAUSES_BYTES / 10).then_some(entry));
    }
    let more = if policies.len() > named.len() {
        format!(" and {} more", policies.len() - named.len())
    } else {
        String::new()
    };
    format!("\n**Policies that matched nothing ({}):** {}{more}\n", policies.len(), named.join(", "))
}

fn at(place: &Place) -> String {
    code(&format!("{}:{}", path_of(place), place.line))
}

/// Writes a message so that none of it is markup. A backslash does not keep GitHub from reading a mention, an issue's
/// number or an address, so all but plain words go into code spans, beside what the message has in backticks.
fn prose(message: &str) -> String {
    let (message, mut text, mut pending) = (visible(message), String::new(), String::new());
    for (index, part) in message.split('`').enumerate() {
        if index % 2 == 1 {
            // The words on either side of an empty pair must not join up to an address.
            pending += &clipped(if part.is_empty() { " " } else { part }, CODE_CHARS);
            continue;
        }
        for word in part.split_inclusive(' ') {
            if is_plain(word) {
                text += &(flushed(&mut pending) + word);
            } else {
                pending += word;
            }
        }
    }
    text + &flushed(&mut pending)
}

fn flushed(pending: &mut String) -> String {
    let text = std::mem::take(pending);
    let space = if text.ends_with(' ') { " " } else { "" };
    if text.trim().is_empty() { text } else { code(text.trim()) + space }
}

fn is_plain(word: &str) -> bool {
    let core = word.trim_start_matches(['(', '"']).trim_end_matches([' ', ',', '.', ';', ':', ')', '"']);
    core.chars().all(|c| c.is_alphabetic() || matches!(c, '-' | '\'')) || core.chars().all(|c| c.is_ascii_digit())
}

fn code(text: &str) -> String {
    let (text, ticks) = (visible(text), "`".repeat(longest_backticks(text) + 1));
    let padding = if ticks.len() > 1 || text.is_empty() { " " } else { "" };
    format!("{ticks}{padding}{text}{padding}{ticks}")
}

fn longest_backticks(text: &str) -> usize {
    text.split(|c| c != '`').map(str::len).max().unwrap_or(0)
}

/// The text on one line, with nothing that turns the direction of writing.
fn visible(text: &str) -> String {
    let is_hidden = |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(char::is_whitespace, " ").replace(is_hidden, "\u{fffd}")
}
