//! The clues in a Gatekeeper mutator.

use mutalab_gatekeeper::{Location, Part};
use mutalab_kube::{KindSelector, Manifest};
use mutalab_model::{exploration::CoverageKind, report::Diagnostics};
use mutalab_yaml::Node;

use super::{Place, Reader, Root};

impl Reader<'_> {
    pub(super) fn mutator(&mut self, document: Node<'_>) {
        let Some(spec) = document.get("spec") else { return };
        self.part(CoverageKind::Rule, document.value.name(), document.span());
        let criteria = spec.get("match");
        let mut names_kinds = false;
        for entry in spec.list("applyTo").chain(criteria.into_iter().flat_map(|it| it.list("kinds"))) {
            self.request(&["operation"], entry.get("operations"));
            let version = entry.strings("versions").into_iter().next().unwrap_or_else(|| "*".to_owned());
            for group in entry.strings("groups").into_iter().chain(entry.strings("apiGroups")) {
                for kind in entry.strings("kinds") {
                    let (group, version) = (group.clone(), version.clone());
                    let kinds = self.kinds_of(&KindSelector { group, version, kind, ..KindSelector::default() });
                    kinds.into_iter().for_each(|kind| self.matched(kind, ""));
                    names_kinds = true;
                }
            }
        }
        if !names_kinds {
            self.kinds_of(&KindSelector::parse("*")).into_iter().for_each(|kind| self.matched(kind, ""));
        }
        if let Some(criteria) = criteria {
            self.metadata(Root::Resource, "name", criteria.get("name"));
            self.namespaces(criteria.get("namespaces"));
            self.namespaces(criteria.get("excludedNamespaces"));
            self.selector(criteria.get("labelSelector"), Root::Resource);
            self.selector(criteria.get("namespaceSelector"), Root::Namespace);
        }

        let place = self.location(spec.get("location"));
        let Some(parameters) = spec.get("parameters") else { return };
        let paths: [&[&str]; 5] =
            [&["assign", "value"], &["values", "fromList"], &["assignDomain"], &["assignPath"], &["assignTag"]];
        for literal in paths.into_iter().filter_map(|path| parameters.at(path)) {
            self.clues.mention(&place, literal.value);
            if literal.value.is_array() {
                self.clues.mark_list(&place);
            }
        }
        for test in parameters.list("pathTests") {
            let name = format!("{} {}", test.str("subPath"), test.str("condition"));
            self.part(CoverageKind::Test, &name, test.span());
        }
    }

    fn location(&mut self, node: Option<Node<'_>>) -> Place {
        let mut place = Place::new(Root::Resource, &[]);
        for part in Location::compile(node, &mut Diagnostics::new(self.input)).unwrap_or_default().0 {
            match part {
                Part::Field(name) => place = place.child(&name),
                Part::Items { key, value } => {
                    self.clues.mark_list(&place);
                    self.clues.mention(&place.child(&key), &value.unwrap_or_default());
                }
            }
        }
        self.clues.note(&place);
        place
    }
}
