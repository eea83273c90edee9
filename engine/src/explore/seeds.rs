//! The user's resources, as the first inputs of a search.

use mutalab_inputs::{World, is_groundwork};
use mutalab_kube::{AdmissionRequest, Manifest};
use mutalab_model::{
    report::{self, Diagnostic},
    scenario::{Operation, Scenario},
};
use serde_json::json;

use super::{
    input::{Input, NAMESPACE, OLD, REQUEST},
    lab::with_documents,
};

pub struct Seeds {
    /// The Scenario without its resources. Their CRDs are among its cluster objects.
    pub scenario: Scenario,
    pub inputs: Vec<Input>,
    /// The messages about the resources and the old objects.
    pub diagnostics: Vec<Diagnostic>,
}

pub fn read(scenario: &Scenario) -> Seeds {
    let world = World::read(scenario);
    let objects = world.cluster.objects();
    let has_definitions = world.requests.iter().any(|it| is_groundwork(&it.object) && !it.object.is_namespace());
    let cluster = with_documents(&scenario.cluster, if has_definitions { objects } else { &[] }, &[]);
    let inputs = world.requests.iter().map(|request| input_of(request, &world)).collect();
    let is_own = |it: &Diagnostic| matches!(it.input, report::Input::Resources | report::Input::OldObject);
    Seeds {
        scenario: Scenario { resources: String::new(), old_object: String::new(), cluster, ..scenario.clone() },
        inputs,
        diagnostics: world.diagnostics.into_iter().filter(is_own).collect(),
    }
}

fn input_of(request: &AdmissionRequest, world: &World) -> Input {
    let mut input = Input::of(request.object.clone());
    if request.operation != Operation::Create {
        input.set(&[REQUEST, "operation"], json!(request.operation));
    }
    if !request.sub_resource.is_empty() {
        input.set(&[REQUEST, "subResource"], json!(request.sub_resource));
    }
    if let Some(old) = request.old_object.as_ref().filter(|old| **old != request.object) {
        input.set(&[OLD], old.clone());
    }
    if let Some(namespace) = world.namespaces.iter().find(|it| it.name == request.object.namespace()) {
        input.set(&[NAMESPACE], namespace.object.clone());
    }
    input
}
