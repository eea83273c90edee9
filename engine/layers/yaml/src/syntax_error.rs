//! Naming the cause of a syntax error, where the parser names only the symptom.

use std::ops::Range;

use granit_parser::{ErrorKind, ScanError};
use serde_json::Value;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SyntaxError {
    #[error("YAML reads an unquoted `{{{{` as a map inside a map. Put the whole value in quotes: \"{{{{ … }}}}\"")]
    UnquotedBraces,
    #[error("this is a Helm template that has not been rendered. Paste the output of `helm template` instead")]
    HelmTemplate,
    #[error("this line is indented with a tab, and YAML allows only spaces")]
    Tab,
    #[error("this line needs a colon after its key")]
    MissingColon,
    #[error("this text still has the backticks of its Markdown code fence; remove those lines")]
    CodeFence,
    #[error("this line or one above it has a no-break space, as web pages use them, where YAML needs a plain one")]
    NoBreakSpace,
    #[error("this line or one above it is a `//` comment, which neither JSON nor YAML has; remove it")]
    SlashComment,
    /// No likely cause was found, so the parser's own words are shown.
    #[error("{}{}", .0.info(), advice(.0.kind()))]
    Parser(Box<ScanError>),
}

/// Words that open an action of a Go template, and that no Kyverno variable begins with.
const HELM_WORDS: [&str; 9] = ["if ", "range ", "with ", "include ", "template ", "define ", "toYaml ", "tpl ", "end"];

/// The likely cause of an error on a line that holds `{{`.
pub fn explain_braces(line: &str) -> SyntaxError {
    let is_helm = line.split("{{").skip(1).any(|inside| {
        let inside = inside.trim_start_matches(['-', ' ']);
        inside.starts_with(['.', '$']) || HELM_WORDS.iter().any(|word| inside.starts_with(word))
    });
    if is_helm { SyntaxError::HelmTemplate } else { SyntaxError::UnquotedBraces }
}

/// The likely cause of an error, and the index of the line that holds the cause if that is not where the parser stopped.
pub fn explain(error: &ScanError, document: &str) -> (SyntaxError, Option<usize>) {
    let stop = error.marker().line().saturating_sub(1);
    let content =
        || document.lines().enumerate().filter(|(_, line)| !line.trim().is_empty() && !line.trim().starts_with('#'));
    let has_tab = |line: &str| line.chars().take_while(|c| c.is_whitespace()).any(|c| c == '\t');
    if let Some((index, _)) = content().skip_while(|(index, _)| *index < stop).take(2).find(|(_, line)| has_tab(line)) {
        return (SyntaxError::Tab, Some(index));
    }
    let upto_error = || document.lines().take(error.marker().line());
    if upto_error().any(|line| line.starts_with("```")) {
        return (SyntaxError::CodeFence, None);
    }
    if upto_error().any(|line| line.contains(":\u{a0}") || line.trim_start_matches([' ', '-']).starts_with('\u{a0}')) {
        return (SyntaxError::NoBreakSpace, None);
    }
    if upto_error().any(|line| line.trim_start().starts_with("//")) && document.trim_end().ends_with('}') {
        return (SyntaxError::SlashComment, None);
    }
    if let Some((index, line)) = upto_error().enumerate().filter(|(_, line)| opens_with_braces(line)).last() {
        return (explain_braces(line), Some(index));
    }
    let is_about_colon = !document.trim_start().starts_with(['{', '[']) && upto_error().any(|line| line.contains(':'));
    let mut pairs = content().zip(content().skip(1)).filter(|((index, _), (next, _))| *index == stop || *next == stop);
    match pairs.find(|((_, line), (_, next))| is_about_colon && lacks_colon(line, next)) {
        Some(((index, _), _)) => (SyntaxError::MissingColon, Some(index)),
        None => (SyntaxError::Parser(Box::new(error.clone())), None),
    }
}

/// Whether the line begins like a key and has no colon, while the next line goes on as if it had.
fn lacks_colon(line: &str, next: &str) -> bool {
    let margin = |line: &str| line.len() - line.trim_start_matches([' ', '-']).len();
    let (key, _) = key_of(line);
    let is_key = key.starts_with(|c: char| c.is_ascii_alphabetic())
        && key.chars().all(|c| c.is_ascii_alphanumeric() || "./-_".contains(c));
    let is_sibling_item =
        line.trim_start().starts_with('-') && next.trim_start().starts_with('-') && margin(next) == margin(line);
    let goes_on = next.contains(':') || next.trim_start().starts_with("- ");
    is_key && !line.contains(": ") && goes_on && margin(next) >= margin(line) && !is_sibling_item
}

/// The first word of a line, and the offset of its end.
fn key_of(line: &str) -> (&str, usize) {
    let content = line.trim_start_matches([' ', '-']);
    let key = content.split([' ', '\r']).next().unwrap_or_default();
    (key, line.len() - content.len() + key.len())
}

impl SyntaxError {
    /// The label of the fix for the line at fault, the bytes of the line that it replaces, and their replacement.
    pub fn remedy(&self, line: &str) -> Option<(&'static str, Range<usize>, String)> {
        match self {
            Self::MissingColon => Some(("Add the colon", key_of(line).1..key_of(line).1, ":".to_owned())),
            Self::UnquotedBraces if opens_with_braces(line) => {
                let start = line.find("{{")?;
                let after_braces = line.rfind("}}")?;
                let comment = line.get(after_braces..)?.find(" #").map_or(line.len(), |at| after_braces + at);
                let value = line.get(start..comment)?.trim_end();
                let is_key = value.ends_with(':') || line.get(after_braces..comment)?.contains(": ");
                (!is_key).then(|| ("Put it in quotes", start..start + value.len(), Value::from(value).to_string()))
            }
            _ => None,
        }
    }
}

fn advice(kind: &ErrorKind) -> &'static str {
    match kind {
        ErrorKind::MappingValueNotAllowed | ErrorKind::InvalidColonPlacement => {
            ". Check this line's indentation, and quote any value that holds `: `"
        }
        ErrorKind::ExpectedBlockMappingKey | ErrorKind::ExpectedBlockSequenceEntry | ErrorKind::InvalidIndentation => {
            ". This line's indentation does not fit the lines above it"
        }
        ErrorKind::UnknownAnchor | ErrorKind::MissingAnchorOrAliasName => ". Quote a value that begins with `*` or `&`",
        _ => "",
    }
}

/// Whether the line, or its value, begins with `{{`.
fn opens_with_braces(line: &str) -> bool {
    let content = line.trim_start_matches([' ', '-']);
    content.starts_with("{{") || content.split_once(": ").is_some_and(|(_, value)| value.trim_start().starts_with("{{"))
}
