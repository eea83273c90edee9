//! Pairing old objects with resources, by position.

use std::collections::VecDeque;

use mutalab_kube::Manifest;
use mutalab_model::{
    report::{Diagnostic, Input},
    scenario::{Request, Scenario},
    span::Span,
};
use serde_json::Value;

use super::{collect, values};

pub struct OldObjects {
    remaining: VecDeque<Value>,
    /// The last resource could not be read. It may have been a List, and have stood for several.
    has_lost_count: bool,
}

impl OldObjects {
    /// `size` is that of the Scenario's objects so far, and grows by that of the old objects.
    pub fn read(scenario: &Scenario, settings: &Request, size: &mut usize, diagnostics: &mut Vec<Diagnostic>) -> Self {
        let objects = if scenario.old_object.trim().is_empty() {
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
        Self { remaining: objects.into(), has_lost_count: false }
    }

    /// The old object for the next resource. Call it for each item of [`super::read_resources`], in order.
    pub fn next_for(&mut self, resource: Option<&Value>) -> Option<Value> {
        if let Some(resource) = resource.filter(|_| self.has_lost_count) {
            let is_same = |old: &Value| (old.kind(), old.name()) == (resource.kind(), resource.name());
            self.remaining.drain(..self.remaining.iter().position(is_same).unwrap_or(0));
        }
        self.has_lost_count = resource.is_none();
        self.remaining.pop_front()
    }
}
