//! kubectl takes a few things that our parser refuses. Each is masked, byte for byte so that every offset holds,
//! and the document is parsed again. A scalar that holds a mask then gets its value from the text as written.

use granit_parser::{ErrorKind, Event, Parser, ScanError};

/// `text` with the place of this error masked. `None` if kubectl refuses it too.
pub fn masked(text: &str, error: &ScanError, is_json: bool) -> Option<String> {
    let (before, rest) = text.split_at_checked(error.marker().byte_offset()?)?;
    let (old, mask) = match error.kind() {
        // JSON needs escapes only for the first 32 control characters, while YAML refuses later ones too.
        ErrorKind::UnexpectedCharacter { character } if is_json => {
            let mask = "_".repeat(character.len_utf8());
            return text.contains(*character).then(|| text.replace(*character, &mask));
        }
        ErrorKind::CommentNotSeparated => (rest.lines().next().filter(|line| line.starts_with('#'))?, " "),
        ErrorKind::PlainScalarStartsWithDashFlowIndicator => (rest.get(..1).filter(|dash| *dash == "-")?, "_"),
        ErrorKind::UnknownQuotedScalarEscape => {
            let quoted = with_apostrophes(rest, "__");
            return (!rest.starts_with(&quoted))
                .then(|| [before, &quoted, rest.get(quoted.len()..).unwrap_or("")].concat());
        }
        _ => return None,
    };
    Some([before, &mask.repeat(old.len()), rest.get(old.len()..)?].concat())
}

/// The value of a scalar that was parsed with a mask in it.
pub fn unmasked(written: &str, is_json: bool) -> Option<String> {
    if is_json {
        return serde_json::from_str(written).ok();
    } else if !written.starts_with('"') {
        return (written == "-").then(|| written.to_owned());
    }
    Parser::new_from_str(&with_apostrophes(written, "'")).map_while(Result::ok).find_map(|(event, _)| match event {
        Event::Scalar { value, .. } => Some(value.into_owned()),
        _ => None,
    })
}

/// The double-quoted scalar that `text` begins with, with `instead` for each `\'`.
fn with_apostrophes(text: &str, instead: &str) -> String {
    let (mut quoted, mut chars) = (String::new(), text.chars());
    quoted.extend(chars.next());
    while let Some(c) = chars.next() {
        match (c, (c == '\\').then(|| chars.next()).flatten()) {
            ('"', _) => return quoted + "\"",
            (_, Some('\'')) => quoted += instead,
            (_, escaped) => quoted.extend([c].into_iter().chain(escaped)),
        }
    }
    quoted
}
