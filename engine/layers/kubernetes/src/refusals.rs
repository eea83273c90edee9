//! Follows `pkg/apis/admissionregistration/validation/validation.go` of Kubernetes 1.34.
//!
//! Reports what the API server refuses in policies and bindings, beyond their shape and their expressions.

use mutalab_cel::RESERVED_WORDS;
use mutalab_dialect::cel_policy::{Constraints, ResourceRule, Validations};
use mutalab_kube::schema::names::{is_path_segment, is_qualified_name};
use mutalab_model::report::Diagnostics;
use mutalab_yaml::{Node, shape::either};

use super::role::Role;

const REASONS: [&str; 3] = ["Forbidden", "Invalid", "RequestEntityTooLarge"];
const MOST_ANNOTATIONS: usize = 20;
const ANNOTATION_BYTES: usize = 5 << 10;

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

pub fn check_validations(spec: Node<'_>, compiled: &Validations, diagnostics: &mut Diagnostics) {
    if spec.list("validations").chain(spec.list("auditAnnotations")).next().is_none() {
        diagnostics.invalid(spec.key_span(), "`spec` needs at least one entry in `validations` or `auditAnnotations`");
    }
    for validation in spec.list("validations") {
        let text = validation.str("message");
        if let Some(message) = validation.get("message").filter(|_| !text.is_empty())
            && (text.trim().is_empty() || text.trim().contains(['\n', '\r']))
        {
            diagnostics.invalid(message.span(), "`message` must be one line of text");
        }
        if let Some(reason) = validation.get("reason").filter(|_| !REASONS.contains(&validation.str("reason"))) {
            diagnostics.invalid(reason.span(), format!("`reason` must be {}", either(&REASONS)));
        }
    }
    for message in compiled.computed_messages().filter(|message| message.mentions("authorizer") > 0) {
        diagnostics.invalid(message.span(), "`messageExpression` cannot use `authorizer`");
    }
    let mut keys = std::collections::HashSet::new();
    for (annotation, number) in spec.list("auditAnnotations").zip(1..) {
        let key = annotation.str("key");
        let problem = if number == MOST_ANNOTATIONS + 1 {
            format!("there may be at most {MOST_ANNOTATIONS} audit annotations")
        } else if key.contains('/') || !is_qualified_name(key) {
            "`key` may hold at most 63 letters, digits, `-`, `_` and `.`, and begins and ends with a letter or digit"
                .to_owned()
        } else if !keys.insert(key) {
            format!("the key `{key}` is used twice in this list")
        } else if annotation.str("valueExpression").trim().len() > ANNOTATION_BYTES {
            format!("`valueExpression` may have at most {ANNOTATION_BYTES} bytes")
        } else {
            continue;
        };
        diagnostics.invalid(annotation.key_span(), problem);
    }
}

pub fn check_constraints(role: Role, constraints: &Constraints, diagnostics: &mut Diagnostics) {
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
    let deleting = constraints.rules.iter().filter(|rule| rule.operations.values.iter().any(|it| it == "DELETE"));
    for rule in deleting.filter(|_| role == Role::Mutating) {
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
