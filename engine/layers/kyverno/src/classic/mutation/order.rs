//! The lists of a Pod whose order matters, which a strategic merge can change unasked.

use std::{
    cell::LazyCell,
    collections::{HashMap, HashSet},
};

use mutalab_admission::{Quirk, Run};
use mutalab_kube::{env_references, pod_spec};
use mutalab_model::{json::Lookup, report::Fix, span::Span};
use serde_json::Value;

#[derive(Default)]
pub struct Orders {
    init_containers: Vec<String>,
    /// For each container, the pairs of an environment variable and an earlier variable that it refers to.
    env_references: Vec<(String, Vec<[String; 2]>)>,
}

fn name(item: &Value) -> &str {
    item.str_at(&["name"])
}

/// The first index and item for each name.
fn places<'a>(items: impl Iterator<Item = &'a Value>) -> HashMap<&'a str, (usize, &'a Value)> {
    let mut places = HashMap::new();
    items.enumerate().for_each(|(place, item)| _ = places.entry(name(item)).or_insert((place, item)));
    places
}

fn containers(spec: &Value) -> impl Iterator<Item = &Value> {
    spec.list_at(&["containers"]).iter().chain(spec.list_at(&["initContainers"]))
}

fn references(env: &[Value]) -> Vec<[String; 2]> {
    let places = LazyCell::new(|| places(env.iter()));
    let mut references = Vec::new();
    for (index, variable) in env.iter().enumerate() {
        let earlier =
            env_references(variable).filter(|referred| places.get(referred).is_some_and(|(place, _)| *place < index));
        references.extend(earlier.map(|referred| [name(variable), referred].map(str::to_owned)));
    }
    references
}

impl Orders {
    pub fn of(object: &Value) -> Self {
        let Some((spec, _)) = pod_spec(object) else { return Self::default() };
        let referring = |container: &Value| {
            let references = references(container.list_at(&["env"]));
            (!references.is_empty()).then(|| (name(container).to_owned(), references))
        };
        let init_containers = spec.list_at(&["initContainers"]).iter().map(|it| name(it).to_owned()).collect();
        Self { init_containers, env_references: containers(spec).filter_map(referring).collect() }
    }

    /// Reports each recorded order that `object` no longer has.
    pub fn sight_changes(mut self, object: &Value, span: Span, fix: Option<Fix>, run: &mut Run<'_>) {
        let Some((spec, _)) = pod_spec(object) else { return };
        let mut sight = |detail| run.sight(Quirk::MergeReordersList, Some(span), detail, fix.clone());
        let init_containers = spec.list_at(&["initContainers"]);
        let left = places(init_containers.iter());
        self.init_containers.retain(|name| left.contains_key(name.as_str()));
        let earlier: HashSet<&str> = self.init_containers.iter().map(String::as_str).collect();
        let now: Vec<&str> = init_containers.iter().map(name).filter(|name| earlier.contains(name)).collect();
        if self.init_containers.len() == now.len() && self.init_containers != now {
            let (before, after) = (self.init_containers.join(", "), now.join(", "));
            sight(format!("the init containers ran as `{before}`, and now run as `{after}`"));
        }
        let mut containers = if self.env_references.is_empty() { HashMap::new() } else { places(containers(spec)) };
        for (container, references) in &self.env_references {
            let Some((_, found)) = containers.remove(container.as_str()) else { continue };
            let env = places(found.list_at(&["env"]).iter());
            let place = |wanted: &str| env.get(wanted).map(|(place, _)| *place);
            for [variable, referred] in references {
                if place(variable).zip(place(referred)).is_some_and(|(user, definition)| user < definition) {
                    sight(format!(
                        "`{variable}` of `{container}` now comes before `{referred}`, so `$({referred})` is no longer expanded"
                    ));
                }
            }
        }
    }
}
