//! Follows `pkg/mutation/schema/node.go` of Gatekeeper 3.23.
//!
//! Finds the mutators whose locations disagree about a field's type. Gatekeeper accepts such mutators, and then skips
//! them.

use std::{collections::HashMap, hash::Hash};

use indexmap::{IndexMap, IndexSet};
use mutalab_model::report::Diagnostics;
use mutalab_yaml::shape::both;

use super::{
    location::{Location, Part},
    mutator::Mutator,
    setter::Setter,
};

/// The type that a location expects of a field, judged by the part that follows the field.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum FieldType {
    Map,
    List,
    Set,
    Text,
    Anything,
}

/// A message names at most this many of the types that mutators expect of one field.
const MOST_VIEWS: usize = 10;

/// A mutator and its index.
type Member<'a> = (usize, &'a Mutator);

pub fn switch_off(mutators: &mut [Mutator], diagnostics: &mut Diagnostics) {
    let bound = mutators
        .iter()
        .enumerate()
        .flat_map(|(index, mutator)| mutator.matcher.combinations().map(move |combination| (combination, index)));
    // Mutators disagree only if they share a kind and an operation, but a loser is switched off for all of its kinds
    // and operations.
    let rivalries: IndexSet<Vec<usize>> = grouped(bound).into_values().collect();
    let mut reasons = HashMap::new();
    for mut rivals in rivalries {
        rivals.dedup();
        let members: Vec<Member<'_>> =
            rivals.into_iter().filter_map(|index| Some((index, mutators.get(index)?))).collect();
        examine(&members, 0, &mut reasons);
    }
    for (index, mutator) in mutators.iter_mut().enumerate() {
        if let Some(reason) = reasons.remove(&index) {
            diagnostics.warn(
                mutator.location_span,
                format!("Gatekeeper accepts `{}`, and silently switches it off: {reason}", mutator.name),
            );
            mutator.conflict = Some(reason);
        }
    }
}

fn grouped<K: Eq + Hash, V>(pairs: impl Iterator<Item = (K, V)>) -> IndexMap<K, Vec<V>> {
    let mut groups: IndexMap<K, Vec<V>> = IndexMap::new();
    pairs.for_each(|(key, value)| groups.entry(key).or_default().push(value));
    groups
}

/// The field at `depth`, or the key by which a list step chooses items. Gatekeeper's schema ignores the key's value.
fn name_at(mutator: &Mutator, depth: usize) -> Option<&str> {
    let (Part::Field(name) | Part::Items { key: name, .. }) = mutator.location.0.get(depth)?;
    Some(name)
}

fn type_at(mutator: &Mutator, depth: usize) -> FieldType {
    match (mutator.location.0.get(depth + 1), mutator.kind.as_str()) {
        (Some(Part::Field(_)), _) => FieldType::Map,
        (Some(Part::Items { .. }), _) => FieldType::List,
        (None, "ModifySet") => FieldType::Set,
        (None, "AssignImage") => FieldType::Text,
        (None, _) => FieldType::Anything,
    }
}

/// Records the conflicts at `depth` and below, among mutators whose locations agree on everything before `depth`.
fn examine(members: &[Member<'_>], depth: usize, reasons: &mut HashMap<usize, String>) {
    if members.len() < 2 {
        return;
    }
    for at_field in grouped(members.iter().filter_map(|member| Some((name_at(member.1, depth)?, *member)))).values() {
        let losers = losers(at_field, depth);
        if let Some((_, first)) = losers.first() {
            let field = Location::concrete(first.location.0.get(..=depth).unwrap_or_default(), &[]);
            let reason = format!("`{field}` is {}", views(&losers, depth));
            for (index, _) in losers {
                reasons.entry(index).or_insert_with(|| reason.clone());
            }
        }
        for agreed in grouped(at_field.iter().map(|member| (type_at(member.1, depth), *member))).values() {
            examine(agreed, depth + 1, reasons);
        }
    }
}

/// The mutators that a disagreement about the field at `depth` switches off. An Assign whose location ends at that
/// field expects no type, so it is spared.
fn losers<'a>(members: &[Member<'a>], depth: usize) -> Vec<Member<'a>> {
    let type_of = |mutator: &Mutator| type_at(mutator, depth);
    let goes_on = |mutator: &Mutator| mutator.location.0.len() > depth + 1;
    let needs_text =
        |mutator: &Mutator| !goes_on(mutator) && matches!(mutator.setter, Setter::Image(_) | Setter::External(_));
    let all = || members.iter().map(|(_, mutator)| *mutator);

    let types: IndexSet<FieldType> = all().map(type_of).filter(|ty| *ty != FieldType::Anything).collect();
    let keys: IndexSet<_> =
        all().filter(|it| type_of(it) == FieldType::List).map(|it| name_at(it, depth + 1)).collect();
    let is_below_text = all().any(needs_text) && all().any(goes_on);
    let loses = |mutator: &Mutator| {
        (types.len() > 1 && type_of(mutator) != FieldType::Anything)
            || (keys.len() > 1 && type_of(mutator) == FieldType::List)
            || (is_below_text && (needs_text(mutator) || goes_on(mutator)))
    };
    members.iter().filter(|(_, mutator)| loses(mutator)).copied().collect()
}

/// Says which mutators expect which type, as in "a list keyed by `name` to `a`, but a map to `b`".
fn views(members: &[Member<'_>], depth: usize) -> String {
    let view = |mutator: &Mutator| match type_at(mutator, depth) {
        FieldType::Map => "a map".to_owned(),
        FieldType::List => format!("a list keyed by `{}`", name_at(mutator, depth + 1).unwrap_or_default()),
        FieldType::Set => "a set".to_owned(),
        FieldType::Text | FieldType::Anything => "a string".to_owned(),
    };
    let by_type = grouped(members.iter().map(|(_, mutator)| (view(mutator), mutator.name.as_str())));
    by_type
        .iter()
        .take(MOST_VIEWS)
        .map(|(view, names)| format!("{view} to {}", both(names)))
        .collect::<Vec<_>>()
        .join(", but ")
}
