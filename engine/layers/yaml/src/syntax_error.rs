//! Naming the cause of a syntax error, where the parser names only the symptom.

use granit_parser::{ErrorKind, ScanError};

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SyntaxError {
    #[error("YAML reads an unquoted `{{{{` as a map inside a map. Put the whole value in quotes: \"{{{{ … }}}}\"")]
    UnquotedBraces,
    #[error("this is a Helm template that has not been rendered. Paste the output of `helm template` instead")]
    HelmTemplate,
    #[error("this line is indented with a tab, and YAML allows only spaces")]
    Tab,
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

/// `document` is the text that was parsed, and `line` is the line of it that the parser stopped at.
pub fn explain(error: &ScanError, document: &str, line: &str) -> SyntaxError {
    let indentation = line.get(..line.len() - line.trim_start().len()).unwrap_or_default();
    if indentation.contains('\t') {
        return SyntaxError::Tab;
    }
    let upto_error = || document.lines().take(error.marker().line());
    if upto_error().any(|line| line.starts_with("```")) {
        return SyntaxError::CodeFence;
    }
    if upto_error().any(|line| line.contains(":\u{a0}") || line.trim_start_matches([' ', '-']).starts_with('\u{a0}')) {
        return SyntaxError::NoBreakSpace;
    }
    if upto_error().any(|line| line.trim_start().starts_with("//")) && document.trim_end().ends_with('}') {
        return SyntaxError::SlashComment;
    }
    if let Some(line) = upto_error().filter(|line| opens_with_braces(line)).last() {
        return explain_braces(line);
    }
    SyntaxError::Parser(Box::new(error.clone()))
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
