//! Pairing old objects with resources, by group, kind, namespace and name.

use std::collections::HashMap;

use mutalab_kube::{Kinds, Manifest};
use mutalab_model::{
    report::{Diagnostic, Input},
    scenario::{Operation, Request, Scenario},
    span::Span,
};
use serde_json::Value;

use super::{collect, values};

pub struct OldObjects {
    objects: Vec<Value>,
    /// The indices of the objects of each identity, with the next to be paired last.
    places: HashMap<[String; 4], Vec<usize>>,
    default_namespace: String,
}

impl OldObjects {
    /// `size` is that of the Scenario's objects so far, and grows by that of the old objects.
    pub fn read(scenario: &Scenario, settings: &Request, size: &mut usize, diagnostics: &mut Vec<Diagnostic>) -> Self {
        let mut objects = if scenario.old_object.trim().is_empty() {
            let mut inner = Vec::new();
            let objects = collect(Input::Request, &mut inner, |found| values(&settings.old_object, size, found));
            // These lines count within a string of the request, so they go into the message.
            diagnostics.extend(inner.into_iter().map(|diagnostic| Diagnostic {
                message: format!("`oldObject`, line {}: {}", diagnostic.span.line, diagnostic.message),
                span: Span::TOP,
                fixes: Vec::new(),
                ..diagnostic
            }));
            objects
        } else {
            collect(Input::OldObject, diagnostics, |found| values(&scenario.old_object, size, found))
        };
        objects.retain(|_| settings.operation == Operation::Update);
        Self { objects, places: HashMap::new(), default_namespace: settings.namespace_or_default().to_owned() }
    }

    pub fn is_empty(&self) -> bool {
        self.objects.is_empty()
    }

    /// The old object that is this resource. One that names no namespace fits in any. Several of one identity are
    /// handed out in their order, and the last of them from then on.
    pub fn next_for(&mut self, resource: &Value, kinds: &Kinds) -> Option<Value> {
        if self.places.is_empty() {
            for (place, object) in self.objects.iter().enumerate().rev() {
                self.places.entry(identity(object, "", kinds)).or_default().push(place);
            }
        }
        let mut wanted = identity(resource, &self.default_namespace, kinds);
        if !self.places.contains_key(&wanted) {
            let [_, _, namespace, _] = &mut wanted;
            namespace.clear();
        }
        let places = self.places.get_mut(&wanted)?;
        let place = if places.len() > 1 { places.pop() } else { places.last().copied() };
        self.objects.get(place?).cloned()
    }
}

/// The identity that the server would give an object, where `namespace` is that of one that names none.
fn identity(object: &Value, namespace: &str, kinds: &Kinds) -> [String; 4] {
    let namespace = match object.namespace() {
        _ if !kinds.of(object).namespaced => "",
        "" => namespace,
        named => named,
    };
    let name = if object.name().is_empty() { object.generate_name() } else { object.name() };
    [object.group(), object.kind(), namespace, name].map(str::to_owned)
}
