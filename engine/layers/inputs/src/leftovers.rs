//! Notices what another tool should have replaced before a policy reached the cluster: Helm's escapes around `{{ }}`,
//! and Flux's variables.

use std::ops::Range;

use mutalab_model::report::{Diagnostics, Fix};
use mutalab_yaml::{Node, Text};

use crate::flux;

pub fn warn(policy: Node<'_>, diagnostics: &mut Diagnostics) {
    policy.get("spec").into_iter().for_each(|spec| visit(spec, diagnostics));
    flux::warn(policy, diagnostics);
}

fn visit(node: Node<'_>, diagnostics: &mut Diagnostics) {
    if let Some(text) = node.as_str().filter(|text| text.contains('{')).and_then(|_| node.text()) {
        warn_of_helm(&text, diagnostics);
    }
    node.children().for_each(|child| visit(child, diagnostics));
}

fn warn_of_helm(text: &Text, diagnostics: &mut Diagnostics) {
    let escapes = helm_escapes(text.as_str());
    if let Some((first, _)) = escapes.first() {
        let message =
            "this is Helm's escape for `{{ }}`, and only Helm removes it; paste the output of `helm template`";
        diagnostics
            .warn(text.span_of(first.clone()), message)
            .offer(Fix::new("Remove Helm's escape", text.replace_all(&escapes)));
    }
}

/// Each action of a template that only prints a string with braces, and that string.
fn helm_escapes(text: &str) -> Vec<(Range<usize>, &str)> {
    let (mut escapes, mut from) = (Vec::new(), 0);
    while let Some((before, action)) = text.get(from..).and_then(|rest| rest.split_once("{{")) {
        let start = from + before.len();
        from = start + 2;
        let literal = action.trim_start_matches([' ', '-']);
        let literal = ["printf ", "print "].iter().find_map(|verb| literal.strip_prefix(verb)).unwrap_or(literal);
        let Some(quote) = literal.chars().next().filter(|quote| matches!(quote, '"' | '`')) else { continue };
        let Some((printed, after)) = literal.trim_start_matches(quote).split_once(quote) else { continue };
        let rest = after.trim_start_matches([' ', '-']).strip_prefix("}}");
        if let Some(rest) = rest.filter(|_| printed.starts_with("{{") || printed == "}}" || printed.contains("{{ ")) {
            from = text.len() - rest.len();
            escapes.push((start..from, printed));
        }
    }
    escapes
}
