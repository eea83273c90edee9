//! Follows `pkg/wildcard/wildcard.go` of Gatekeeper 3.23.
//!
//! A pattern of Gatekeeper is a text with an optional `*` at either end.

use mutalab_model::report::Diagnostics;
use mutalab_yaml::Node;

fn parts(glob: &str) -> (bool, &str, bool) {
    let (open_start, rest) = glob.strip_prefix('*').map_or((false, glob), |rest| (true, rest));
    (open_start, rest.strip_suffix('*').unwrap_or(rest), glob.ends_with('*'))
}

pub fn check(node: Node<'_>, diagnostics: &mut Diagnostics) {
    let (_, text, _) = parts(node.as_str().unwrap_or_default());
    if !text.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-' || c == ':') {
        diagnostics.invalid(
            node.span(),
            "a pattern may hold only lower-case letters, digits, `-` and `:`, with a `*` at either end",
        );
    }
}

pub fn matches(glob: &str, name: &str) -> bool {
    match parts(glob) {
        (true, text, true) => name.contains(text),
        (true, text, false) => name.ends_with(text),
        (false, text, true) => name.starts_with(text),
        (false, text, false) => name == text,
    }
}

/// The end of a generated name is not known yet, so only a pattern that ends in `*` can match a `generateName`.
pub fn matches_prefix(glob: &str, generate_name: &str) -> bool {
    glob.ends_with('*') && matches(glob, generate_name)
}

pub fn sample(glob: &str) -> String {
    glob.replace('*', "app")
}
