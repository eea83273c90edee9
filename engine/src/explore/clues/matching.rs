//! The clues in the ways that the dialects choose requests: kinds, names, selectors and users.

use mutalab_go::wildcard;
use mutalab_kube::{KindInfo, KindSelector, join_api_version};
use mutalab_yaml::Node;
use serde_json::Value;

use super::{Place, Reader, Root};

/// These kinds stand for all where a policy matches many by a wildcard.
const COMMON_KINDS: [&str; 7] = ["Pod", "Deployment", "CronJob", "ConfigMap", "Service", "Namespace", "ClusterRole"];

impl Reader<'_> {
    pub(super) fn matched(&mut self, kind: KindInfo, sub_resource: &str) {
        let entry = (kind, sub_resource.replace('*', ""));
        // A resource rule names only a plural, so its guess at an unknown kind may miss the capitals that a policy gave.
        let is_same = |(kind, sub_resource): &(KindInfo, String)| {
            (kind.api_version(), &kind.plural, sub_resource) == (entry.0.api_version(), &entry.0.plural, &entry.1)
        };
        if !self.clues.kinds.iter().any(is_same) {
            self.clues.kinds.push(entry);
        }
    }

    /// The kinds that a selector names. A kind that is not known is made up from the selector.
    pub(super) fn kinds_of(&self, selector: &KindSelector) -> Vec<KindInfo> {
        let kinds = &self.cluster.kinds;
        let known: Vec<&KindInfo> = kinds.known().filter(|it| selector.names(&it.group, &it.kind)).collect();
        if known.is_empty() {
            let or = |part: &str, other: &str| if wildcard::has_wildcard(part) { other } else { part }.to_owned();
            let version = join_api_version(&or(&selector.group, "example.com"), &or(&selector.version, "v1"));
            return vec![kinds.describe(&version, &selector.kind.replace(['*', '?'], "X"))];
        }
        some_of(known)
    }

    /// Reads `matchConstraints` or the like, and gives the kinds that it names, each with its subresource.
    pub(super) fn constraints(&mut self, constraints: Node<'_>, root: Root) -> Vec<(KindInfo, String)> {
        self.selector(constraints.get("objectSelector"), root);
        self.selector(constraints.get("namespaceSelector"), Root::Namespace);
        let mut found = Vec::new();
        for rule in constraints.list("resourceRules").chain(constraints.list("excludeResourceRules")) {
            self.metadata(root, "name", rule.get("resourceNames"));
            self.request(&["operation"], rule.get("operations"));
            let groups = rule.strings("apiGroups");
            for resource in rule.strings("resources") {
                let (plural, sub_resource) = resource.split_once('/').unwrap_or((&resource, ""));
                let is_named = |kind: &&KindInfo| {
                    (plural == "*" || plural == kind.plural) && groups.iter().any(|it| it == "*" || *it == kind.group)
                };
                let mut kinds = some_of(self.cluster.kinds.known().filter(is_named).collect());
                if kinds.is_empty() {
                    kinds.extend(self.unknown_kind(rule, plural));
                }
                found.extend(kinds.into_iter().map(|kind| (kind, sub_resource.to_owned())));
            }
        }
        found
    }

    /// A custom kind with no CRD. Only a policy that names the kind itself can tell how it is spelt.
    fn unknown_kind(&self, rule: Node<'_>, plural: &str) -> Option<KindInfo> {
        let first = |key, other: &str| rule.strings(key).into_iter().find(|it| it != "*").unwrap_or(other.to_owned());
        let version = join_api_version(&first("apiGroups", "example.com"), &first("apiVersions", "v1"));
        let named = self.clues.kinds.iter().map(|(kind, _)| kind.kind.clone());
        let stems = [("ies", "y"), ("s", ""), ("es", "")].into_iter().filter_map(|(end, singular)| {
            let (initial, rest) = plural.strip_suffix(end)?.split_at_checked(1)?;
            Some(format!("{}{rest}{singular}", initial.to_uppercase()))
        });
        named.chain(stems).map(|kind| self.cluster.kinds.describe(&version, &kind)).find(|kind| kind.plural == plural)
    }

    pub(super) fn selector(&mut self, selector: Option<Node<'_>>, root: Root) {
        let Some(selector) = selector else { return };
        // A Namespace is selected by its own labels.
        let roots = if root == Root::Namespace { vec![root, Root::Resource] } else { vec![root] };
        for root in roots {
            self.metadata(root, "labels", selector.get("matchLabels"));
            for expression in selector.list("matchExpressions") {
                let place = Place::new(root, &["metadata", "labels", expression.str("key")]);
                self.clues.mention(&place, expression.get("values").map_or(&Value::Null, |values| values.value));
            }
        }
    }

    pub(super) fn metadata(&mut self, root: Root, key: &str, literal: Option<Node<'_>>) {
        literal
            .into_iter()
            .for_each(|literal| self.clues.mention(&Place::new(root, &["metadata", key]), literal.value));
    }

    pub(super) fn namespaces(&mut self, names: Option<Node<'_>>) {
        self.metadata(Root::Namespace, "name", names);
    }

    /// A namespaced policy acts only in its own namespace.
    pub(super) fn own_namespace(&mut self, document: Node<'_>) {
        self.namespaces(document.at(&["metadata", "namespace"]));
    }

    pub(super) fn request(&mut self, keys: &[&str], literal: Option<Node<'_>>) {
        literal.into_iter().for_each(|literal| self.clues.mention(&Place::new(Root::Request, keys), literal.value));
    }
}

fn some_of(kinds: Vec<&KindInfo>) -> Vec<KindInfo> {
    let is_common = |kind: &KindInfo| COMMON_KINDS.contains(&kind.kind.as_str());
    let are_many = kinds.len() > COMMON_KINDS.len() && kinds.iter().any(|kind| is_common(kind));
    kinds.into_iter().filter(|kind| !are_many || is_common(kind)).take(COMMON_KINDS.len()).cloned().collect()
}
