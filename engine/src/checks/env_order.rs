//! A `hint`: the policies leave an environment variable before one that it refers to.

use std::collections::{HashMap, HashSet};

use mutalab_admission::Quirk;
use mutalab_chain::{Admitted, Chain};
use mutalab_kube::{AdmissionRequest, env_references, pod_spec, server::field_path};
use mutalab_model::{
    json::Lookup,
    report::{Finding, Outcome},
};
use serde_json::Value;

use crate::view::author_of;

/// A reference that the kubelet leaves as text, because its variable is defined further down.
struct Forward<'a> {
    container: &'a str,
    user: &'a str,
    used: &'a str,
    /// The pointers to the two entries.
    places: [String; 2],
}

pub fn check(_: &Chain<'_>, _: &AdmissionRequest, admitted: &Admitted) -> Option<Finding> {
    if admitted.outcome != Outcome::Mutated {
        return None;
    }
    let is_told = |it: &Forward<'_>| {
        let is_reordered = admitted.facts.sightings.iter().any(|sighting| sighting.quirk == Quirk::MergeReordersList);
        is_reordered && has_both(&admitted.original, it)
    };
    let earlier: HashSet<_> = forwards(&admitted.original).iter().map(|it| (it.container, it.user, it.used)).collect();
    let mut found = forwards(&admitted.object).into_iter();
    let Forward { container, user, used, places } =
        found.find(|it| !earlier.contains(&(it.container, it.user, it.used))).filter(|it| !is_told(it))?;
    let author = places.iter().find_map(|pointer| author_of(&admitted.steps, None, pointer));
    let message = format!(
        "`{user}` of `{container}` comes before `{used}`, so `$({used})` stays text: Kubernetes expands only earlier \
         variables. A JSON patch can put the entry in its place"
    );
    let [pointer, _] = places;
    Some(Finding {
        path: Some(field_path(&admitted.object, &pointer)),
        step: author.map(|step| step.id),
        ..Finding::hint(message).at(author.and_then(|step| step.span))
    })
}

fn name(item: &Value) -> &str {
    item.str_at(&["name"])
}

/// Each container, with the pointer to it.
fn containers(object: &Value) -> impl Iterator<Item = (String, &Value)> {
    pod_spec(object).into_iter().flat_map(|(spec, path)| {
        ["initContainers", "containers"].into_iter().flat_map(move |list| {
            let items = spec.list_at(&[list]).iter().enumerate();
            items.map(move |(index, container)| (format!("/{}/{list}/{index}", path.join("/")), container))
        })
    })
}

fn forwards(object: &Value) -> Vec<Forward<'_>> {
    let mut forwards = Vec::new();
    for (pointer, container) in containers(object) {
        let env = container.list_at(&["env"]);
        let mut uses = env
            .iter()
            .enumerate()
            .flat_map(|(at, entry)| env_references(entry).map(move |used| (at, entry, used)))
            .peekable();
        if uses.peek().is_none() {
            continue;
        }
        let first_places: HashMap<&str, usize> = env.iter().map(name).zip(0..env.len()).rev().collect();
        forwards.extend(uses.filter_map(|(at, entry, used)| {
            let defined = *first_places.get(used).filter(|defined| **defined > at)?;
            let places = [at, defined].map(|index| format!("{pointer}/env/{index}"));
            Some(Forward { container: name(container), user: name(entry), used, places })
        }));
    }
    forwards
}

fn has_both(object: &Value, forward: &Forward<'_>) -> bool {
    containers(object).filter(|(_, container)| name(container) == forward.container).any(|(_, container)| {
        [forward.user, forward.used]
            .iter()
            .all(|wanted| container.list_at(&["env"]).iter().any(|it| name(it) == *wanted))
    })
}
