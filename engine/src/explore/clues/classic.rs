//! The clues in a ClusterPolicy, a Policy, and their exceptions.

use mutalab_kube::{KindSelector, Manifest};
use mutalab_kyverno::classic::Anchor;
use mutalab_model::{
    exploration::CoverageKind,
    json::{self, Lookup},
    report::Diagnostics,
};
use mutalab_yaml::{self as yaml, Node};
use serde_json::Value;

use super::{
    ANY_KEY, Neighbour, Place, Reader, Root,
    guess::Guess,
    jmespath::{Names, has_mark},
};

impl Reader<'_> {
    pub(super) fn classic(&mut self, document: Node<'_>) {
        let Some(spec) = document.get("spec") else { return };
        self.own_namespace(document);
        if document.value.kind() == "PolicyException" {
            self.filters(spec);
            self.conditions(spec.get("conditions"), &mut Names::default());
        }
        for (rule, mutate) in spec.list("rules").filter_map(|rule| Some((rule, rule.get("mutate")?))) {
            self.part(CoverageKind::Rule, &format!("{}/{}", document.value.name(), rule.str("name")), rule.span());
            self.filters(rule);
            let names = &mut Names::default();
            self.preamble(rule, names);
            mutate.list("targets").for_each(|target| self.target(target, names));
            self.mutation(mutate, names, 0);
        }
    }

    fn filters(&mut self, rule: Node<'_>) {
        for block in ["match", "exclude"].into_iter().filter_map(|key| rule.get(key)) {
            for filter in [block].into_iter().chain(block.list("any")).chain(block.list("all")) {
                self.request(&["roles"], filter.get("roles"));
                self.request(&["clusterRoles"], filter.get("clusterRoles"));
                filter.list("subjects").for_each(|subject| self.subject(subject));
                let Some(resources) = filter.get("resources") else { continue };
                for selector in resources.strings("kinds").iter().map(|kind| KindSelector::parse(kind)) {
                    self.kinds_of(&selector).into_iter().for_each(|kind| self.matched(kind, &selector.subresource));
                }
                self.request(&["operation"], resources.get("operations"));
                self.metadata(Root::Resource, "name", resources.get("name"));
                self.metadata(Root::Resource, "name", resources.get("names"));
                self.metadata(Root::Resource, "annotations", resources.get("annotations"));
                self.namespaces(resources.get("namespaces"));
                self.selector(resources.get("selector"), Root::Resource);
                self.selector(resources.get("namespaceSelector"), Root::Namespace);
            }
        }
    }

    fn subject(&mut self, subject: Node<'_>) {
        let name = subject.str("name");
        let (key, name) = match subject.str("kind") {
            "Group" => ("groups", name.to_owned()),
            "ServiceAccount" => ("username", format!("system:serviceaccount:{}:{name}", subject.str("namespace"))),
            _ => ("username", name.to_owned()),
        };
        self.clues.mention(&Place::new(Root::Request, &["userInfo", key]), &name.into());
    }

    /// Reads the context and the preconditions of a rule, a target or a `foreach` entry.
    fn preamble(&mut self, holder: Node<'_>, names: &mut Names) {
        for entry in holder.list("context") {
            let value = self.context_entry(entry, names);
            names.define(entry.str("name"), value);
        }
        self.conditions(holder.get("preconditions"), names);
    }

    fn context_entry(&mut self, entry: Node<'_>, names: &mut Names) -> Guess {
        let Some((key, source)) = entry.entries().find(|(key, _)| *key != "name") else { return Guess::default() };
        let [name, namespace, value, default, url, _] =
            ["name", "namespace", "value", "default", "urlPath", "reference"]
                .map(|key| source.get(key).map(|field| names.template(field.value, self.clues)));
        let whole = match key {
            "variable" => value,
            "imageRegistry" => Some(Guess::at(Root::Image, &[])),
            _ => Some(Guess::at(Root::Fetched, &[])),
        };
        if key == "configMap" {
            let [name, namespace] = [name, namespace].map(|part| part?.only_text());
            self.clues.add_neighbour(Neighbour {
                kind: self.cluster.kinds.describe("v1", "ConfigMap"),
                name,
                namespace,
            });
        }
        for segment in url.iter().flat_map(Guess::texts).filter_map(|url| url.split('?').next()?.rsplit('/').next()) {
            let listed = self.cluster.kinds.known().find(|kind| kind.plural == segment).cloned();
            listed
                .into_iter()
                .for_each(|kind| self.clues.add_neighbour(Neighbour { kind, name: None, namespace: None }));
        }
        let narrowed = match names.mark(source.str("jmesPath"), self.clues) {
            query if query.is_empty() => whole.unwrap_or_default(),
            query => names.query(&query, whole.as_ref(), self.clues),
        };
        narrowed.or(default.unwrap_or_default())
    }

    fn conditions(&mut self, block: Option<Node<'_>>, names: &mut Names) {
        for condition in block.into_iter().flat_map(|it| it.items().chain(it.list("any")).chain(it.list("all"))) {
            let [key, value] = ["key", "value"].map(|side| condition.get(side).map_or(&Value::Null, |it| it.value));
            let shown = |side: &Value| side.as_str().map_or_else(|| json::preview(side), str::to_owned);
            let name = format!("{} {} {}", shown(key), condition.str("operator"), json::preview(value));
            self.part(CoverageKind::Condition, &name, condition.span());
            let sides = vec![names.template(key, self.clues), names.template(value, self.clues)];
            self.clues.call(sides);
        }
    }

    fn target(&mut self, target: Node<'_>, names: &mut Names) {
        self.clues.has_targets = true;
        let [name, namespace] = ["name", "namespace"].map(|key| {
            let value = names.template(target.get(key)?.value, self.clues);
            self.clues.compare(&Guess::at(Root::Fetched, &["metadata", key]), &value);
            value.only_text().filter(|text| !text.contains(['*', '?']))
        });
        let kind = target.str("kind").split('/').next().unwrap_or_default();
        let kind = self.cluster.kinds.describe(target.str("apiVersion"), kind);
        self.clues.add_neighbour(Neighbour { kind, name, namespace });
        self.selector(target.get("selector"), Root::Fetched);
        self.preamble(target, names);
    }

    /// `depth` is the number of `foreach` entries around the mutation.
    fn mutation(&mut self, holder: Node<'_>, names: &mut Names, depth: usize) {
        if let Some(patch) = holder.get("patchStrategicMerge") {
            self.anchors(patch);
            self.patch(patch.value, &Place::new(Root::Resource, &[]), names);
        }
        let text = names.mark(holder.str("patchesJson6902"), self.clues);
        for document in yaml::load(&text, &mut Diagnostics::new(self.input)) {
            for operation in document.value.list_at(&[]) {
                self.clues.pointed_at(operation.str_at(&["from"]));
                let segments = operation.str_at(&["path"]).split('/').map(|it| if has_mark(it) { ANY_KEY } else { it });
                let place = self.clues.pointed_at(&segments.collect::<Vec<_>>().join("/"));
                self.patch(operation.get("value").unwrap_or(&Value::Null), &place, names);
            }
        }
        for entry in holder.list("foreach") {
            self.part(CoverageKind::Loop, entry.str("list"), entry.span());
            let names = &mut names.clone();
            let query = entry.str("list").trim();
            let query = query.strip_prefix("{{").and_then(|rest| rest.strip_suffix("}}")).unwrap_or(query);
            let query = names.mark(query, self.clues);
            let list = names.query(&query, None, self.clues);
            let element = self.clues.item(&list);
            names.define(&format!("element{depth}"), element.clone());
            names.define("element", element);
            self.preamble(entry, names);
            self.mutation(entry, names, depth + 1);
        }
    }

    /// The anchors inside a test belong to that test, so they are no parts of their own.
    fn anchors(&mut self, patch: Node<'_>) {
        patch.items().for_each(|item| self.anchors(item));
        for (key, value) in patch.entries().filter(|(key, _)| !key.contains("{{")) {
            match Anchor::parse(key).0 {
                Anchor::None => self.anchors(value),
                Anchor::Add | Anchor::Condition | Anchor::Global => {
                    self.part(CoverageKind::Anchor, key, value.key_span())
                }
                _ => {}
            }
        }
    }

    fn patch(&mut self, patch: &Value, place: &Place, names: &mut Names) {
        match patch {
            Value::Array(items) => {
                self.clues.mark_list(place);
                items.iter().for_each(|item| self.patch(item, place, names));
            }
            Value::Object(map) => {
                self.clues.note(place);
                for (key, value) in map.iter().filter(|(key, _)| !key.starts_with('$')) {
                    let key = names.mark(Anchor::parse(key).1, self.clues);
                    self.patch(value, &place.child(if has_mark(&key) { ANY_KEY } else { &key }), names);
                }
            }
            scalar => {
                let value = names.template(scalar, self.clues);
                self.clues.compare(&Guess::of_place(place.clone()), &value);
            }
        }
    }
}
