//! Follows `pkg/engine/variables/regex/vars.go` of Kyverno 1.19.0.
//!
//! Kyverno finds the `{{ }}` variables of a string by their braces alone, and parses nothing.

use std::ops::Range;

/// The ranges of the innermost variables, braces included. Kyverno's pattern consumes the character before each
/// variable, so the second of two adjacent variables is found only after the first is replaced.
pub fn variables(text: &str) -> Vec<Range<usize>> {
    let (bytes, mut found, mut free) = (text.as_bytes(), Vec::new(), 0);
    for (start, _) in text.match_indices('{') {
        let may_begin = start == 0 || (start > free && bytes.get(start - 1) != Some(&b'\\'));
        if let Some(length) = bytes.get(start..).filter(|_| may_begin).and_then(variable_length) {
            free = start + length;
            found.push(start..free);
        }
    }
    found
}

/// The length of the variable that begins `text`. A variable's body may hold one level of single braces.
fn variable_length(text: &[u8]) -> Option<usize> {
    let body = text.strip_prefix(b"{{")?;
    let mut is_nested = false;
    for (at, byte) in body.iter().enumerate() {
        match (byte, is_nested) {
            (b'{', true) => return None,
            (b'{', false) | (b'}', true) => is_nested = !is_nested,
            (b'}', false) => return (body.get(at + 1) == Some(&b'}')).then_some(at + 4),
            _ => {}
        }
    }
    None
}

/// The expression inside a variable, and whether the variable is shallow (`{{- … }}`).
pub fn expression(variable: &str) -> (String, bool) {
    let body = variable.replace("{{", "").replace("}}", "");
    let shallow = body.trim().strip_prefix('-');
    (shallow.unwrap_or(&body).trim().to_owned(), shallow.is_some())
}

/// The text with a word in place of each variable, as Kyverno checks it when the policy is applied.
pub fn masked(text: &str) -> String {
    let (mut masked, mut done) = (String::new(), 0);
    for range in variables(text) {
        masked.extend([text.get(done..range.start).unwrap_or_default(), "variable"]);
        done = range.end;
    }
    masked + text.get(done..).unwrap_or_default()
}

/// Whether a query holds `name` as a word with no dot before it. Kyverno loads a context entry by this test.
pub fn mentions(query: &str, name: &str) -> bool {
    let bytes = query.as_bytes();
    query.match_indices(name).any(|(start, _)| {
        let (before, after) = (start.checked_sub(1).and_then(|at| bytes.get(at)), bytes.get(start + name.len()));
        !before.is_some_and(|byte| byte.is_ascii_alphanumeric() || *byte == b'.')
            && !after.is_some_and(|byte| byte.is_ascii_alphanumeric() || *byte == b'_')
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(text: &str) -> Vec<&str> {
        variables(text).into_iter().filter_map(|range| text.get(range)).collect()
    }

    #[test]
    fn finds_the_innermost_unescaped_variables() {
        assert_eq!(found("{{a}}-{{ b.{{c}} }} \\{{d}}"), ["{{a}}", "{{c}}"]);
        assert_eq!(found("{{a}}{{b}}"), ["{{a}}"]);
        assert_eq!(found("x{{ {k: v} }}"), ["{{ {k: v} }}"]);
    }

    #[test]
    fn a_name_is_mentioned_as_a_whole_word_only() {
        assert!(mentions("length(team.members)", "team"));
        assert!(!mentions("request.team || teams", "team"));
    }
}
