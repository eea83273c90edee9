//! Follows `pkg/apis/admissionregistration/validation/validation.go` of Kubernetes 1.34.
//!
//! Reports what the API server refuses in policies and bindings, beyond their shape and their expressions.

use mutalab_dialect::cel_policy::{Constraints, ResourceRule};
use mutalab_kube::schema::names::is_path_segment;
use mutalab_model::report::Diagnostics;
use mutalab_yaml::Node;

const RESERVED_WORDS: [&str; 21] = [
    "as",
    "break",
    "const",
    "continue",
    "else",
    "false",
    "for",
    "function",
    "if",
    "import",
    "in",
    "let",
    "loop",
    "namespace",
    "null",
    "package",
    "return",
    "true",
    "var",
    "void",
    "while",
];

pub fn check_variable_name(variable: Node<'_>, diagnostics: &mut Diagnostics) {
    let name = variable.str("name");
    let is_word =
        name.starts_with(|c: char| !c.is_ascii_digit()) && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    let problem = if !is_word {
        "may hold only letters, digits and `_`, and cannot begin with a digit"
    } else if RESERVED_WORDS.contains(&name) {
        "cannot be a word that CEL reserves"
    } else {
        return;
    };
    diagnostics.invalid(variable.get("name").unwrap_or(variable).span(), format!("a variable's name {problem}"));
}

pub fn check_constraints(constraints: &Constraints, diagnostics: &mut Diagnostics) {
    for rule in constraints.rules.iter().chain(&constraints.exclusions) {
        for clause in [&rule.groups, &rule.versions, &rule.operations, &rule.resources] {
            let (field, values) = (clause.field, &clause.values);
            if values.is_empty() {
                diagnostics.invalid(clause.span, format!("a rule needs `{field}`, with at least one entry"));
            } else if field != "apiGroups" && values.iter().any(String::is_empty) {
                diagnostics.invalid(clause.span, format!("an entry of `{field}` cannot be empty"));
            } else if field != "resources" && values.len() > 1 && values.iter().any(|value| value == "*") {
                diagnostics.invalid(clause.span, format!("`*` must be the only entry of `{field}`"));
            }
        }
        if let Some((wildcard, other)) = overlap(rule) {
            diagnostics
                .invalid(rule.resources.span, format!("`{wildcard}` covers `{other}`, so they cannot both be listed"));
        }
        let mut seen = std::collections::HashSet::new();
        for name in &rule.names.values {
            if !is_path_segment(name) {
                diagnostics.invalid(rule.names.span, format!("`{name}` cannot be the name of an object"));
            } else if !seen.insert(name) {
                diagnostics.invalid(rule.names.span, format!("`{name}` is listed twice"));
            }
        }
    }
    for rule in constraints.rules.iter().filter(|rule| rule.operations.values.iter().any(|it| it == "DELETE")) {
        diagnostics.invalid(
            rule.operations.span,
            "a mutating policy cannot match `DELETE`; use `CREATE`, `UPDATE`, `CONNECT` or `*`",
        );
    }
}

/// A wildcard among `resources`, and an entry that the wildcard covers. The server reads the entries in order, so it
/// accepts some covered entries that precede their wildcard.
fn overlap(rule: &ResourceRule) -> Option<(&str, &str)> {
    let entries = || rule.resources.values.iter().map(String::as_str);
    let with_any = entries().find(|it| *it == "*/*").zip(entries().find(|it| *it != "*/*"));
    let last_plain = entries().rfind(|it| !it.contains('/')).filter(|it| *it != "*");
    let mut wildcards: Vec<&str> = Vec::new();
    let after_its_wildcard = entries().find_map(|entry| {
        let (main, sub) = entry.split_once('/')?;
        let covers = |it: &&str| it.strip_suffix("/*") == Some(main) || it.strip_prefix("*/") == Some(sub);
        let found = wildcards.iter().copied().find(covers);
        wildcards.extend((main == "*" || sub == "*").then_some(entry));
        Some((found?, entry))
    });
    with_any.or(entries().find(|it| *it == "*").zip(last_plain)).or(after_its_wildcard)
}
