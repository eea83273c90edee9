//! Tests a request against the installation's selectors, filters and permissions, and remembers what stood in its way.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use serde_json::Value;

use super::Outside;
use crate::{
    AdmissionRequest, Cluster, Manifest,
    profile::{Controller, Filter, Obstacle, ObstacleKind, Permission, Selectors},
    rbac::Access,
};

/// At most this many obstacles of each kind are kept for findings and fixes.
const MOST_OBSTACLES: usize = 50;

/// The obstacles that a request has met. A clone writes to the same list, since what `Outside::spare` meets decides the
/// request too.
#[derive(Clone, Debug)]
pub struct Obstacles {
    met: Rc<RefCell<Vec<Obstacle>>>,
    lifted: Vec<ObstacleKind>,
    /// The controllers that make a policy's calls. A call needs the permission of every one of them.
    callers: Cell<&'static [Controller]>,
}

impl Default for Obstacles {
    fn default() -> Self {
        Self { met: Rc::default(), lifted: Vec::new(), callers: Cell::new(&[Controller::Admission]) }
    }
}

impl Outside<'_> {
    /// Lifts these kinds of obstacle, which are then still noted but stop nothing.
    pub fn lifting(mut self, kinds: Vec<ObstacleKind>) -> Self {
        self.obstacles.lifted = kinds;
        self
    }

    /// The obstacles met so far, each listed once.
    pub fn obstacles(&self) -> Vec<Obstacle> {
        self.obstacles.met.borrow().clone()
    }

    /// Notes the obstacles, and gives the first that is not lifted.
    pub fn first_standing(&self, obstacles: impl IntoIterator<Item = Obstacle>) -> Option<Obstacle> {
        let (mut met, mut first) = (self.obstacles.met.borrow_mut(), None);
        for obstacle in obstacles {
            let alike = met.iter().filter(|other| other.kind() == obstacle.kind());
            if alike.count() < MOST_OBSTACLES && !met.contains(&obstacle) {
                met.push(obstacle.clone());
            }
            first = first.or((!self.obstacles.lifted.contains(&obstacle.kind())).then_some(obstacle));
        }
        first
    }

    /// Says which of Kyverno's controllers make the calls from here on.
    pub fn act_as(&self, controllers: &'static [Controller]) {
        self.obstacles.callers.set(controllers);
    }

    pub fn authorize_call(&self, access: &Access) -> Result<(), Obstacle> {
        let mut callers = self.obstacles.callers.get().iter();
        callers.try_for_each(|&controller| self.authorize(Permission { controller, access: access.clone() }))
    }

    pub fn authorize(&self, permission: Permission) -> Result<(), Obstacle> {
        let is_allowed = self.cluster.profile.kyverno.allows(&permission, self.cluster, &self.fuel);
        self.first_standing((!is_allowed).then_some(Obstacle::Permission(permission))).map_or(Ok(()), Err)
    }

    /// The parts of a webhook's selectors that a request does not meet. The object selector is also met if the old
    /// object meets it.
    pub fn unmet_selectors(&self, selectors: &Selectors, request: &AdmissionRequest, object: &Value) -> Vec<Filter> {
        let mut filters = Vec::new();
        if !selectors.namespaces.requirements.is_empty() && !request.namespace.is_empty() {
            let namespace = self.namespace_of(request, object);
            let unmet = selectors.namespaces.unmet(namespace.labels());
            filters.extend(unmet.map(|it| Filter::Namespace { name: request.namespace.clone(), unmet: it.clone() }));
        }
        if !request.old_object.as_ref().is_some_and(|old| selectors.objects.matches(old.labels())) {
            filters.extend(selectors.objects.unmet(object.labels()).cloned().map(Filter::Object));
        }
        filters
    }

    /// The Namespace that selectors test. A Namespace that is itself being written is tested with the labels that it
    /// has so far.
    pub fn namespace_of(&self, request: &AdmissionRequest, object: &Value) -> Value {
        let is_itself = object.is_namespace() && request.sub_resource.is_empty();
        if is_itself { Cluster::with_name_label(object) } else { self.namespace(&request.namespace) }
    }
}
