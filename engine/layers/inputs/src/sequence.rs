//! What a resource's place in its stream decides: its old object, and which earlier resources exist for it.

use mutalab_kube::{Kinds, Manifest};
use mutalab_model::{
    report::{Diagnostics, Input},
    scenario::Scenario,
    span::Span,
};
use serde_json::Value;

use super::{Lookups, OldObjects, read_request, review};

/// What a World must know of resources that are not in its Scenario, and are admitted one by one.
#[derive(Default)]
pub struct Stream {
    /// Their Namespaces and CRDs, and those that [`Lookups`] include, in order.
    pub groundwork: Vec<Value>,
    /// A resource that is not among the old objects is created, as `kubectl apply` would have it.
    pub creates_unpaired: bool,
}

pub struct Sequence {
    pub(super) old_objects: OldObjects,
    pub(super) lookups: Lookups,
    pub(super) creates_unpaired: bool,
    pub(super) preceding: usize,
}

pub struct Turn {
    pub(super) old_object: Option<Value>,
    pub(super) is_created: bool,
    pub(super) preceding: usize,
}

impl Sequence {
    /// Errors in the request and in the old objects are not reported, since the World has them.
    pub fn read(scenario: &Scenario, lookups: Lookups, creates_unpaired: bool) -> Self {
        let settings = read_request(&scenario.request, &mut Diagnostics::new(Input::Request));
        let old_objects = OldObjects::read(scenario, &settings, &mut 0, &mut Vec::new());
        Self { old_objects, lookups, creates_unpaired, preceding: 0 }
    }

    /// Call this for each resource, in order. `start` is where the resource begins.
    pub fn turn_of(&mut self, resource: &Value, start: Span, kinds: &Kinds, diagnostics: &mut Diagnostics) -> Turn {
        let preceding = self.preceding;
        self.preceding += usize::from(self.lookups.include(resource));
        if self.old_objects.is_empty() || review::is_review(resource) {
            return Turn { old_object: None, is_created: false, preceding };
        }
        let old_object = self.old_objects.next_for(resource, kinds);
        if old_object.is_none() && !self.creates_unpaired {
            let message = format!(
                "no old object has the kind, namespace and name of {}, so it is its own old object",
                resource.title()
            );
            diagnostics.warn(start, message);
        }
        Turn { is_created: old_object.is_none() && self.creates_unpaired, old_object, preceding }
    }
}
