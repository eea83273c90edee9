//! Builds a sample request that a `match` accepts.

use mutalab_dialect::Wanted;
use mutalab_go::wildcard;
use mutalab_kube::{KindSelector, Kinds, join_api_version, selector::Selector};
use mutalab_model::{fuel::Fuel, json::Lookup, scenario::Operation};
use serde_json::{Map, Value};

use super::{
    Match,
    clause::{Test, WildSelector, any_matches},
};

impl Match {
    pub fn sample(&self, exclusion: Option<&Self>) -> Wanted {
        let mut wanted = Wanted::default();
        let filters = self.filters.iter().take(if self.needs_all { usize::MAX } else { 1 });
        for clause in filters.flat_map(|filter| &filter.clauses) {
            let request = &mut wanted.request;
            let first = |patterns: &[String]| patterns.first().map(|pattern| filled(pattern));
            match &clause.test {
                Test::Kinds(kinds) => kinds.iter().take(1).for_each(|selector| fill_kind(selector, &mut wanted)),
                Test::Operations(operations) if operations.contains(&Operation::Create) => {}
                Test::Operations(operations) => request.operation = operations.first().copied().unwrap_or_default(),
                Test::Names(names) => wanted.object_name = first(names).unwrap_or_default(),
                Test::Namespaces(names) if wanted.kind == "Namespace" => {
                    wanted.object_name = first(names).unwrap_or_default()
                }
                Test::Namespaces(names) => request.namespace = first(names).unwrap_or_default(),
                Test::Annotations(pairs) => wanted.annotations.extend(filled_pairs(pairs)),
                Test::Labels(selector) => wanted.labels.extend(labels(selector)),
                Test::NamespaceLabels(selector) => wanted.namespace_labels.extend(labels(selector)),
                Test::Roles(roles) => request.roles.extend(roles.first().cloned()),
                Test::ClusterRoles(roles) => request.cluster_roles.extend(roles.first().cloned()),
                Test::Subjects { users, groups } => {
                    request.user_info.username = first(users).unwrap_or_else(|| "example".to_owned());
                    request.user_info.groups.extend(first(groups));
                }
            }
        }
        let mut excluded = exclusion.into_iter().flat_map(|it| &it.filters).flat_map(|filter| &filter.clauses);
        if wanted.request.namespace.is_empty()
            && excluded.any(
                |it| matches!(&it.test, Test::Namespaces(names) if any_matches(names, "default", &Fuel::default())),
            )
        {
            wanted.request.namespace = filled("*");
        }
        wanted
    }
}

fn fill_kind(selector: &KindSelector, wanted: &mut Wanted) {
    let kinds = Kinds::default();
    let fitting = || kinds.known().filter(|known| selector.names(&known.group, &known.kind));
    let known = fitting().find(|known| known.kind == "Pod").or_else(|| fitting().next());
    let part = |pattern: &str, known: Option<&String>, otherwise: &str| match (wildcard::has_wildcard(pattern), known) {
        (false, _) => pattern.to_owned(),
        (true, Some(known)) => known.clone(),
        (true, None) => pattern.replace('*', otherwise).replace('?', "x"),
    };
    let group = part(&selector.group, known.map(|known| &known.group), "example.com");
    wanted.api_version = join_api_version(&group, &part(&selector.version, known.map(|known| &known.version), "v1"));
    wanted.kind = part(&selector.kind, known.map(|known| &known.kind), "Example");
    wanted.request.sub_resource = selector.subresource.replace('*', "");
}

fn filled(pattern: &str) -> String {
    pattern.replace('*', "example").replace('?', "x")
}

fn filled_pairs(pairs: &Map<String, Value>) -> impl Iterator<Item = (String, Value)> {
    pairs.iter().map(|(key, value)| (filled(key), filled(value.str_at(&[])).into()))
}

fn labels(selector: &WildSelector) -> impl Iterator<Item = (String, Value)> {
    selector.exact.iter().flat_map(Selector::sample_labels).chain(filled_pairs(&selector.wild))
}
