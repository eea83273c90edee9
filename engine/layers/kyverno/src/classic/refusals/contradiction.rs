//! Finds two filters under `all` that no request can meet together. Kyverno accepts them, and never matches.

use mutalab_dialect::exclusive_labels;
use mutalab_go::wildcard;
use mutalab_kube::KindSelector;
use mutalab_model::report::{Diagnostics, Edit, Fix};
use mutalab_yaml::{Node, shape::either};

use crate::classic::matching::WildSelector;

/// Each pair of filters is compared, so only this many filters, and names in each, are looked at.
const MOST: usize = 16;

pub fn check(block: Node<'_>, diagnostics: &mut Diagnostics) -> Option<()> {
    let all = block.get("all")?;
    let filters: Vec<Node<'_>> = all.items().filter_map(|filter| filter.get("resources")).take(MOST).collect();
    let mut pairs =
        filters.iter().enumerate().flat_map(|(at, later)| filters.iter().take(at).map(move |it| (it, later)));
    let fields = ["kinds", "namespaces", "names", "operations", "selector", "namespaceSelector", "annotations"];
    let (field, later, both) = pairs.find_map(|(earlier, later)| {
        fields.into_iter().find_map(|field| Some((field, later, conflict(field, *earlier, *later)?)))
    })?;
    let message =
        format!("`all` needs every filter to hold, and no request meets `{field}` for {both}, so this selects nothing");
    let fix = Fix::new("Change `all` to `any`", [Edit::in_policy(all.key_span(), "any")]);
    diagnostics.warn(later.get(field)?.entry_span(), message).offer(fix);
    Some(())
}

/// Words what two filters ask of a field, if no request can give both.
fn conflict(field: &str, one: Node<'_>, other: Node<'_>) -> Option<String> {
    let (first, second) = one.get(field).zip(other.get(field))?;
    match field {
        "selector" | "namespaceSelector" => {
            let exact = |selector: Node<'_>| WildSelector::parse(selector.value).exact.ok();
            exclusive_labels::between(&exact(first)?, &exact(second)?)
        }
        "annotations" => first.entries().take(MOST).find_map(|(key, value)| {
            let (one, other) = value.as_str().zip(second.get(key)?.as_str())?;
            let is_conflict = !wildcard::has_wildcard(key) && !may_overlap(one, other);
            is_conflict.then(|| format!("both `{key}={one}` and `{key}={other}`"))
        }),
        _ => {
            let (ones, others) = (one.strings(field), other.strings(field));
            are_disjoint(field, &ones, &others).then(|| format!("both {} and {}", either(&ones), either(&others)))
        }
    }
}

fn are_disjoint(field: &str, ones: &[String], others: &[String]) -> bool {
    let overlap = |one: &String, other: &String| match field {
        "kinds" => may_overlap(&KindSelector::parse(one).kind, &KindSelector::parse(other).kind),
        _ => may_overlap(one, other),
    };
    let is_compared = [ones, others].iter().all(|names| (1..=MOST).contains(&names.len()));
    is_compared && !ones.iter().any(|one| others.iter().any(|other| overlap(one, other)))
}

/// Two patterns with wildcards are taken to overlap unless they begin differently.
fn may_overlap(one: &str, other: &str) -> bool {
    /// No name of an object is longer, and matching a longer pattern could take long.
    const LONGEST: usize = 253;
    let start = |pattern: &'_ str| pattern.split(['*', '?']).next().unwrap_or_default().to_owned();
    match (wildcard::has_wildcard(one), wildcard::has_wildcard(other)) {
        _ if one.len().max(other.len()) > LONGEST => true,
        (true, true) => start(one).starts_with(&start(other)) || start(other).starts_with(&start(one)),
        (true, false) => wildcard::matches(one, other),
        (false, _) => wildcard::matches(other, one),
    }
}
