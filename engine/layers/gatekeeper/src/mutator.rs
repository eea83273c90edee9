//! Follows `pkg/mutation/mutators` of Gatekeeper 3.23.
//!
//! Compiles a mutator, and refuses what Gatekeeper refuses when the mutator is applied to a cluster.

use mutalab_kube::Manifest;
use mutalab_model::{
    report::{Diagnostics, Fix},
    span::Span,
};
use mutalab_yaml::Node;
use serde_json::{Value, json};

use super::{
    external::ExternalData,
    image::ImageParts,
    location::{Location, Part},
    matching::Matcher,
    numbers,
    path_tests::{self, PathTest},
    setter::Setter,
};

#[derive(Debug)]
pub struct Mutator {
    pub kind: String,
    pub name: String,
    pub span: Span,
    pub location: Location,
    /// The part of an object that the mutator can change, in the form that `patch::diff_within` takes.
    pub outline: Value,
    pub location_span: Span,
    pub matcher: Matcher,
    pub tests: Vec<PathTest>,
    pub setter: Setter,
    /// Whether the assigned value holds a number. The `numbers` module says why that matters.
    pub assigns_floats: bool,
    /// The schema conflict that has switched the mutator off, if there is one.
    pub conflict: Option<String>,
    pub create_only: Option<Fix>,
}

impl Mutator {
    /// The key by which mutators are sorted. Gatekeeper compares bytes, so `m10` runs before `m9`.
    pub fn order(&self) -> (&str, &str) {
        (&self.kind, &self.name)
    }

    pub fn compile(document: Node<'_>, diagnostics: &mut Diagnostics) -> Option<Self> {
        diagnostics.accept(|diagnostics| Self::read(document, diagnostics)).flatten()
    }

    fn read(document: Node<'_>, diagnostics: &mut Diagnostics) -> Option<Self> {
        let (kind, name) = (document.value.kind(), document.value.name());
        if name.len() > 63 {
            diagnostics
                .invalid(document.at(&["metadata", "name"])?.span(), "a mutator's name may have at most 63 characters");
        }
        let Some(spec) = document.get("spec") else {
            diagnostics.invalid(document.key_span(), "this mutator needs `spec`");
            return None;
        };
        let location = Location::compile(spec.get("location"), diagnostics)?;
        let location_span = spec.get("location").map_or_else(|| spec.key_span(), Node::span);
        let parameters = spec.get("parameters");
        let mut setter = match (kind, parameters) {
            ("ModifySet", _) => set_modifier(parameters, diagnostics),
            ("AssignImage", _) => Setter::Image(ImageParts::compile(parameters?, diagnostics)),
            _ => assigner(parameters?.get("assign")?, kind, diagnostics)?,
        };
        let assigns_floats = if let Setter::Value(value) = &mut setter { numbers::to_floats(value) } else { false };
        if let Some(message) = location_refusal(kind, &location, &setter) {
            diagnostics.invalid(location_span, message);
        }
        let tests = match parameters {
            _ if kind == "AssignMetadata" => {
                vec![PathTest { length: location.0.len(), must_exist: Some(false), span: None }]
            }
            Some(parameters) => path_tests::compile(parameters, &location, diagnostics),
            None => Vec::new(),
        };
        let allows_create = spec.list("applyTo").all(|entry| entry.strings("operations") != ["UPDATE"]);
        let edits: Vec<_> =
            spec.list("applyTo").map(|entry| entry.set_entry("operations", &json!(["CREATE"]))).collect();
        Some(Self {
            kind: kind.to_owned(),
            name: name.to_owned(),
            span: document.span(),
            matcher: Matcher::compile(spec, diagnostics),
            outline: location.outline(),
            location,
            location_span,
            tests,
            setter,
            assigns_floats,
            conflict: None,
            create_only: (allows_create && !edits.is_empty())
                .then(|| Fix::new("Add `operations: [CREATE]` to `applyTo`", edits)),
        })
    }
}

fn assigner(assign: Node<'_>, kind: &str, diagnostics: &mut Diagnostics) -> Option<Setter> {
    let setter = match (assign.get("value"), assign.get("fromMetadata"), assign.get("externalData")) {
        (Some(value), None, None) => Setter::Value(value.value.clone()),
        (None, Some(metadata), None) => Setter::Metadata(metadata.str("field").to_owned()),
        (None, None, Some(external)) => Setter::External(ExternalData::compile(external, diagnostics)),
        _ => {
            diagnostics.invalid(
                assign.key_span(),
                "`assign` needs exactly one of `value`, `fromMetadata` and `externalData`; a null counts as none",
            );
            return None;
        }
    };
    match (kind, &setter) {
        ("AssignMetadata", Setter::Value(value)) if !value.is_string() => {
            diagnostics.invalid(assign.get("value")?.span(), "a label or annotation must be a string; quote it");
        }
        ("AssignMetadata", Setter::External(source)) if !source.by_username => {
            diagnostics.invalid(source.span, "AssignMetadata takes external data only with `dataSource: Username`");
        }
        _ => {}
    }
    Some(setter)
}

fn set_modifier(parameters: Option<Node<'_>>, diagnostics: &mut Diagnostics) -> Setter {
    let Some(parameters) = parameters else { return Setter::Unspecified };
    let list = parameters.at(&["values", "fromList"]);
    if let Some(list) = list.filter(|list| !list.value.is_array()) {
        diagnostics.invalid(list.span(), "`fromList` must be a list");
    }
    if list.is_none() {
        let span = parameters.get("values").unwrap_or(parameters).key_span();
        diagnostics.warn(span, "there is no `values.fromList`, so this ModifySet has nothing to add or remove");
    }
    let values = list.and_then(|list| list.value.as_array().cloned());
    if parameters.str("operation") == "prune" {
        Setter::Prune(values.unwrap_or_default())
    } else {
        Setter::Merge(values)
    }
}

fn location_refusal(kind: &str, location: &Location, setter: &Setter) -> Option<String> {
    use Part::{Field, Items};
    let message = match (kind, location.0.as_slice(), setter) {
        ("AssignMetadata", [Field(root), Field(map), Field(_)], _)
            if root == "metadata" && (map == "labels" || map == "annotations") =>
        {
            return None;
        }
        ("AssignMetadata", ..) => {
            "AssignMetadata writes only `metadata.labels.NAME` or `metadata.annotations.NAME`; quote a name that holds `.` or `/`"
        }
        (_, [Field(root), ..], _) if root == "metadata" => {
            "only AssignMetadata may change `metadata`, and only its labels and annotations"
        }
        ("Assign" | "AssignImage", [], _) => "this mutator needs a `location`",
        ("Assign" | "AssignImage", [.., Items { key, .. }, Field(field)], _) if key == field => {
            return Some(format!("the location may not change `{key}`, the field that it chooses the items by"));
        }
        ("Assign", [.., Items { value: None, .. }], _) => "a location may not end in `*`",
        ("Assign", [.., Items { value: Some(Value::Number(_)), .. }], _) => {
            "a location may not end in a numeric key: Gatekeeper reads the value's numbers as floats, so the key never equals it"
        }
        ("Assign", [.., Items { key, value: Some(wanted) }], Setter::Value(value)) => {
            return (value.get(key) != Some(wanted)).then(|| {
                format!("the location ends in a list item, so the value must be a map with `{key}: {wanted}`")
            });
        }
        (_, [.., Items { .. }], _) => "only an Assign with a `value` may end its location in a list item",
        _ => return None,
    };
    Some(message.to_owned())
}
