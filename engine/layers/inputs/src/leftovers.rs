//! Notices what another tool should have replaced before a policy reached the cluster: Helm's escapes around `{{ }}`,
//! and Flux's variables.

use std::ops::Range;

use mutalab_model::{
    json::Lookup,
    report::{Diagnostics, Fix},
};
use mutalab_yaml::{Node, Text};

/// Other programs expand `${NAME}` in the values of these keys, or only people read them.
const NOT_FOR_FLUX: [&str; 10] =
    ["command", "args", "env", "data", "stringData", "validate", "validations", "message", "messageExpression", "rego"];

pub fn warn(policy: Node<'_>, diagnostics: &mut Diagnostics) {
    let switch = policy.value.str_at(&["metadata", "annotations", "kustomize.toolkit.fluxcd.io/substitute"]);
    policy.get("spec").into_iter().for_each(|spec| visit(spec, switch != "disabled", diagnostics));
}

fn visit(node: Node<'_>, is_for_flux: bool, diagnostics: &mut Diagnostics) {
    if let Some(text) = node.as_str().filter(|text| text.contains('{')).and_then(|_| node.text()) {
        warn_of_helm(&text, diagnostics);
        if is_for_flux {
            warn_of_flux(&text, diagnostics);
        }
    }
    let places = [node.str("location"), node.str("path")];
    let is_for_flux = is_for_flux && !places.iter().any(|place| names_other_program(place));
    node.items().for_each(|item| visit(item, is_for_flux, diagnostics));
    for (key, child) in node.entries() {
        let is_script = child.as_str().is_some_and(|text| text.trim_end().contains('\n'))
            && !matches!(key, "patchesJson6902" | "expression");
        visit(child, is_for_flux && !is_script && !NOT_FOR_FLUX.contains(&key), diagnostics);
    }
}

/// Whether a path or an expression names a field whose value another program reads.
fn names_other_program(text: &str) -> bool {
    text.split(|c: char| !c.is_ascii_alphabetic()).any(|word| NOT_FOR_FLUX.contains(&word))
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

fn warn_of_flux(text: &Text, diagnostics: &mut Diagnostics) -> Option<()> {
    let (before, rest) = text.as_str().split_once("${")?;
    let (inside, _) = rest.split_once('}')?;
    let bytes = before.len()..before.len() + inside.len() + "${}".len();
    let (name, default) =
        inside.split_once(":=").or(inside.split_once(":-")).map_or((inside, None), |(name, it)| (name, Some(it)));
    let is_group = text.as_str().contains("regex_replace");
    if names_other_program(before) || name.is_empty() || !name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_')
    {
        return None;
    }
    if before.ends_with('$') {
        let dollar = bytes.start - 1..bytes.start;
        let message =
            format!("`$${{{inside}}}` is Flux's escape for `${{{inside}}}`, and only Flux removes the first `$`");
        diagnostics
            .warn(text.span_of(dollar.start..bytes.end), message)
            .offer(Fix::new("Remove Flux's escape", [text.replace(dollar, "")]));
    } else if !is_group && !name.starts_with(|it: char| it.is_ascii_digit()) {
        let message = format!(
            "`${{{inside}}}` is taken as it stands; if it is Flux's variable, paste the policy as Flux applies it"
        );
        diagnostics.warn(text.span_of(bytes.clone()), message);
        if let Some(default) = default {
            diagnostics.offer(Fix::new(format!("Use the default of `{name}`"), [text.replace(bytes, default)]));
        }
    }
    Some(())
}
