//! Naming the cause of a syntax error, where the parser names only the symptom.

use granit_parser::{ErrorKind, ScanError};

const UNQUOTED_BRACES: &str =
    "YAML reads an unquoted `{{` as a map inside a map. Put the whole value in quotes: \"{{ … }}\"";

/// Words that open an action of a Go template, and that no Kyverno variable begins with.
const HELM_WORDS: [&str; 9] = ["if ", "range ", "with ", "include ", "template ", "define ", "toYaml ", "tpl ", "end"];

/// The message for a line that holds `{{`.
pub fn explain_braces(line: &str) -> &'static str {
    let is_helm = line.split("{{").skip(1).any(|inside| {
        let inside = inside.trim_start_matches(['-', ' ']);
        inside.starts_with(['.', '$']) || HELM_WORDS.iter().any(|word| inside.starts_with(word))
    });
    if is_helm {
        "this is a Helm template that has not been rendered. Paste the output of `helm template` instead"
    } else {
        UNQUOTED_BRACES
    }
}

/// `document` is the text that was parsed, and `line` is the line of it that the parser stopped at.
pub fn explain(error: &ScanError, document: &str, line: &str) -> String {
    let indentation = line.get(..line.len() - line.trim_start().len()).unwrap_or_default();
    if indentation.contains('\t') {
        return "this line is indented with a tab, and YAML allows only spaces".to_owned();
    }
    let upto_error = || document.lines().take(error.marker().line());
    if upto_error().any(|line| line.starts_with("```")) {
        return "this text still has the backticks of its Markdown code fence; remove those lines".to_owned();
    }
    if upto_error().any(|line| line.contains(":\u{a0}") || line.trim_start_matches([' ', '-']).starts_with('\u{a0}')) {
        return "this line or one above it has a no-break space, as web pages use them, where YAML needs a plain one"
            .to_owned();
    }
    if upto_error().any(|line| line.trim_start().starts_with("//")) && document.trim_end().ends_with('}') {
        return "this line or one above it is a `//` comment, which neither JSON nor YAML has; remove it".to_owned();
    }
    if let Some(line) = upto_error().filter(|line| opens_with_braces(line)).last() {
        return explain_braces(line).to_owned();
    }
    let advice = match error.kind() {
        ErrorKind::MappingValueNotAllowed | ErrorKind::InvalidColonPlacement => {
            ". Check this line's indentation, and quote any value that holds `: `"
        }
        ErrorKind::ExpectedBlockMappingKey | ErrorKind::ExpectedBlockSequenceEntry | ErrorKind::InvalidIndentation => {
            ". This line's indentation does not fit the lines above it"
        }
        ErrorKind::UnknownAnchor | ErrorKind::MissingAnchorOrAliasName => ". Quote a value that begins with `*` or `&`",
        _ => "",
    };
    format!("{}{advice}", error.info())
}

/// Whether the line, or its value, begins with `{{`.
fn opens_with_braces(line: &str) -> bool {
    let content = line.trim_start_matches([' ', '-']);
    content.starts_with("{{") || content.split_once(": ").is_some_and(|(_, value)| value.trim_start().starts_with("{{"))
}
