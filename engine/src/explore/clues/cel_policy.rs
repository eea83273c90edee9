//! The clues in a MutatingPolicy, a MutatingAdmissionPolicy, and their exceptions and bindings.

use mutalab_kube::Manifest;
use mutalab_model::exploration::CoverageKind;
use mutalab_yaml::Node;

use super::{Neighbour, Reader, Root, cel::Variables};

impl Reader<'_> {
    pub(super) fn cel_policy(&mut self, document: Node<'_>) {
        let kind = document.value.kind();
        let Some(spec) = document.get("spec").filter(|_| kind.contains("Mutating") || kind == "PolicyException") else {
            return;
        };
        self.own_namespace(document);
        let mutates_existing = spec.at(&["evaluation", "mutateExisting", "enabled"]).is_some_and(|it| it.value == true);
        let targets = spec.get("targetMatchConstraints");
        self.clues.has_targets |= mutates_existing || targets.is_some();
        for constraints in ["matchConstraints", "matchResources"].into_iter().filter_map(|key| spec.get(key)) {
            for (kind, sub_resource) in self.constraints(constraints, Root::Resource) {
                if mutates_existing && targets.is_none() {
                    self.clues.add_neighbour(Neighbour { kind: kind.clone(), name: None, namespace: None });
                }
                self.matched(kind, &sub_resource);
            }
        }
        for (kind, _) in targets.map(|targets| self.constraints(targets, Root::Fetched)).unwrap_or_default() {
            self.clues.add_neighbour(Neighbour { kind, name: None, namespace: None });
        }
        self.params(spec);

        let mut variables = Variables::new();
        for variable in spec.list("variables") {
            let value = self.cel(variable, &variables, false);
            variables.insert(variable.str("name").to_owned(), value);
        }
        for condition in spec.list("matchConditions").chain(spec.list("targetMatchConditions")) {
            self.cel(condition, &variables, true);
        }
        targets.into_iter().for_each(|targets| _ = self.cel(targets, &variables, false));
        for (index, mutation) in spec.list("mutations").enumerate() {
            let name = format!("{}, mutation {}", document.value.name(), index + 1);
            self.part(CoverageKind::Rule, &name, mutation.span());
            for patch in ["applyConfiguration", "jsonPatch"].into_iter().filter_map(|key| mutation.get(key)) {
                self.cel(patch, &variables, false);
            }
        }
    }

    fn params(&mut self, spec: Node<'_>) {
        if let Some(params) = spec.get("paramKind") {
            let kind = self.cluster.kinds.describe(params.str("apiVersion"), params.str("kind"));
            self.clues.add_neighbour(Neighbour { kind, name: None, namespace: None });
        }
        self.selector(spec.at(&["paramRef", "selector"]), Root::Fetched);
        for key in ["name", "namespace"] {
            self.metadata(Root::Fetched, key, spec.at(&["paramRef", key]));
        }
    }
}
