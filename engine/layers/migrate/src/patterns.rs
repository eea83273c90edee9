//! Wildcards and label selectors, as conditions.

use mutalab_go::wildcard::has_wildcard;
use mutalab_kube::selector::{Operator, Requirement, Selector};
use serde_json::{Map, Value, json};

use crate::{
    cel::Expr,
    manifest::without_blanks,
    term::{Missing, Term},
};

/// Whether a string matches a pattern with `*` and `?`.
pub fn wildcard(text: Expr, pattern: &str) -> Expr {
    let inner = pattern.trim_matches('*');
    if let Some(known) = text.as_text() {
        return Expr::flag(mutalab_go::wildcard::matches(pattern, known));
    }
    match (pattern.starts_with('*'), pattern.ends_with('*')) {
        _ if inner == "?" && pattern.len() > 1 => text.equals(Expr::text("")).negated(),
        (true, _) if inner.is_empty() && !text.may_fail() => Expr::TRUE,
        _ if has_wildcard(inner) => {
            let piece = |c| match c {
                '*' => ".*".to_owned(),
                '?' => ".".to_owned(),
                other => escaped_for_regex(&other.to_string()),
            };
            text.method("matches", [Expr::text(&format!("(?s)^{}$", pattern.chars().map(piece).collect::<String>()))])
        }
        (true, true) => text.text_test("contains", Expr::text(inner)),
        (true, false) => text.text_test("endsWith", Expr::text(inner)),
        (false, true) => text.text_test("startsWith", Expr::text(inner)),
        (false, false) => text.equals(Expr::text(pattern)),
    }
}

pub fn any_wildcard(text: &Expr, patterns: &[String]) -> Expr {
    let (wild, exact): (Vec<_>, Vec<_>) = patterns.iter().partition(|pattern| has_wildcard(pattern));
    let listed = text.is_in(Expr::texts(&exact));
    Expr::any([listed].into_iter().chain(wild.iter().map(|pattern| wildcard(text.clone(), pattern))))
}

pub fn escaped_for_regex(text: &str) -> String {
    text.chars().flat_map(|c| r"\.+*?()|[]{}^$".contains(c).then_some('\\').into_iter().chain([c])).collect()
}

/// Whether a map of strings has an entry for each pair of patterns.
pub fn has_pairs(map: &Term, pairs: &Map<String, Value>) -> Expr {
    Expr::all(pairs.iter().map(|(key, value)| {
        let fits = |text| wildcard(text, value.as_str().unwrap_or_default());
        if !has_wildcard(key) {
            return map.child(Expr::text(key), Missing::IsAbsent).passes(&fits);
        }
        let entry = Expr::all([wildcard(Expr::name("key"), key), fits(Expr::name("value"))]);
        map.expr.clone().or_value(Expr::map_of([])).method("exists", [Expr::name("key"), Expr::name("value"), entry])
    }))
}

pub fn selects(selector: &Selector, labels: &Term) -> Expr {
    Expr::all(selector.requirements.iter().map(|Requirement { key, operator, values }| {
        let label = labels.child(Expr::text(key), Missing::IsAbsent);
        let holds = match operator {
            Operator::In | Operator::NotIn => label.passes(&|text| text.is_in(Expr::texts(values))),
            Operator::Exists | Operator::DoesNotExist => label.is_present(),
        };
        holds.negated_if(matches!(operator, Operator::NotIn | Operator::DoesNotExist))
    }))
}

/// A selector as a policy writes it.
pub fn selector_fields(selector: &Selector) -> Value {
    let (mut labels, mut expressions) = (Map::new(), Vec::new());
    for Requirement { key, operator, values } in &selector.requirements {
        match (operator, values.as_slice()) {
            (Operator::In, [only]) if !labels.contains_key(key) => _ = labels.insert(key.clone(), only.as_str().into()),
            _ => expressions
                .push(without_blanks(json!({"key": key, "operator": format!("{operator:?}"), "values": values}))),
        }
    }
    without_blanks(json!({"matchLabels": labels, "matchExpressions": expressions}))
}
