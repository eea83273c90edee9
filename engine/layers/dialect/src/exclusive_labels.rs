//! Finds two requirements of label selectors that no labels can meet together.

use mutalab_kube::selector::{Operator, Requirement, Selector};
use mutalab_model::{report::Diagnostics, span::Span};

/// Each pair is compared, so only this many requirements of a selector, and values of each, are looked at.
const MOST: usize = 16;

/// Words the first such pair, with one requirement from each selector.
pub fn between(one: &Selector, other: &Selector) -> Option<String> {
    let [ones, others] = [one, other].map(|it| it.requirements.iter().take(MOST).filter(|it| it.values.len() <= MOST));
    let mut pairs = ones.flat_map(|one| others.clone().map(move |other| (one, other)));
    let (one, other) = pairs.find(|(one, other)| excludes(one, other) || excludes(other, one))?;
    Some(format!("both `{one}` and `{other}`"))
}

/// Warns of a selector that contradicts itself.
pub fn check(selector: &Selector, span: Span, diagnostics: &mut Diagnostics) {
    if let Some(both) = between(selector, selector) {
        diagnostics.warn(span, format!("no labels meet {both}, so this selects nothing"));
    }
}

fn excludes(one: &Requirement, other: &Requirement) -> bool {
    let is_shared = |value| other.values.contains(value);
    one.key == other.key
        && match (one.operator, other.operator) {
            (Operator::In, Operator::In) => !one.values.iter().any(is_shared),
            (Operator::In, Operator::NotIn) => one.values.iter().all(is_shared),
            (Operator::In | Operator::Exists, Operator::DoesNotExist) => true,
            _ => false,
        }
}
