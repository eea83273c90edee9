//! A Scenario's texts, read into documents and settings.

mod helm;
mod leftovers;
mod manifests;
mod old_objects;
pub mod review;
mod settings;

pub use manifests::{read_manifests, read_resources};
use mutalab_kube::{AdmissionRequest, Cluster, Manifest};
use mutalab_model::{
    json, limits,
    report::{Diagnostic, Diagnostics, Input, Severity},
    scenario::{Mocks, Operation, Request, Scenario, Setup},
    span::Span,
};
use mutalab_yaml::Document;
pub use old_objects::OldObjects;
use serde_json::Value;
pub use settings::{MOCKS_SHAPE, REQUEST_SHAPE, SETUP_SHAPE, read_mocks, read_request, read_setup};

/// All that a Scenario holds, but for its policies.
pub struct World {
    /// The cluster objects, and the CRDs among the resources.
    pub cluster: Cluster,
    /// The Namespaces among the resources, as they are written.
    pub namespaces: Vec<Value>,
    setup: Setup,
    pub mocks: Mocks,
    pub settings: Request,
    pub requests: Vec<AdmissionRequest>,
    /// Where each request's document begins.
    pub resource_spans: Vec<Span>,
    pub diagnostics: Vec<Diagnostic>,
    /// An input that policies depend on is in error, so no result can be trusted.
    pub is_damaged: bool,
}

impl World {
    pub fn read(scenario: &Scenario) -> Self {
        Self::with_stream(scenario, Vec::new())
    }

    /// `stream` holds further resources that are applied together with the Scenario's.
    pub fn with_stream(scenario: &Scenario, stream: Vec<Value>) -> Self {
        let (mut diagnostics, mut size) = (Vec::new(), 0);
        let settings = collect(Input::Request, &mut diagnostics, |found| read_request(&scenario.request, found));
        let mocks = collect(Input::Mocks, &mut diagnostics, |found| read_mocks(&scenario.mocks, found));
        let setup = collect(Input::Setup, &mut diagnostics, |found| read_setup(&scenario.setup, found));
        let mut objects =
            collect(Input::Cluster, &mut diagnostics, |found| values(&scenario.cluster, &mut size, found));
        let mut old_objects = OldObjects::read(scenario, &settings, &mut size, &mut diagnostics);
        let is_damaged = diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error);

        let resources = collect(Input::Resources, &mut diagnostics, |found| {
            let resources = read_resources(&scenario.resources, found);
            if fit(resources.iter().flatten(), &mut size, found) { resources } else { Vec::new() }
        });
        let resource_spans = resources.iter().flatten().map(|resource| resource.root().start()).collect();
        let is_applied = !setup.engine_only && matches!(settings.operation, Operation::Create | Operation::Update);
        let groundwork = resources.iter().flatten().map(|it| &it.value).chain(&stream);
        let groundwork = groundwork.filter(|object| is_applied && is_groundwork(object)).cloned();
        let (namespaces, definitions): (Vec<_>, Vec<_>) = groundwork.partition(Manifest::is_namespace);
        objects.extend(definitions);
        let cluster = Cluster::set_up(objects, &setup, &settings);
        let requests = Vec::new();
        let mut world =
            Self { cluster, namespaces, setup, mocks, settings, requests, resource_spans, diagnostics, is_damaged };
        for resource in resources {
            let resource = resource.map(|document| document.value);
            let old_object = old_objects.next_for(resource.as_ref());
            let request = resource.map(|resource| world.request(resource, old_object));
            world.requests.extend(request);
        }
        world
    }

    /// The cluster once these objects have been stored in it.
    pub fn cluster_with(&self, stored: Vec<Value>) -> Cluster {
        self.cluster_of(self.cluster.objects().iter().cloned().chain(stored).collect())
    }

    /// A cluster that is set up like this one, and has these objects instead.
    pub fn cluster_of(&self, objects: Vec<Value>) -> Cluster {
        Cluster::set_up(objects, &self.setup, &self.settings)
    }

    /// Makes the request for a resource, which may be an AdmissionReview.
    pub fn request(&self, resource: Value, old_object: Option<Value>) -> AdmissionRequest {
        match review::read(&resource, &self.settings) {
            Some(review) => self.cluster.request(review.object, review.old_object, &review.settings),
            None => self.cluster.request(resource, old_object, &self.settings),
        }
    }
}

/// Whether the other resources of a stream depend on this one, so that clients apply it first.
pub fn is_groundwork(object: &Value) -> bool {
    object.is_namespace() || (object.kind() == "CustomResourceDefinition" && object.group() == "apiextensions.k8s.io")
}

fn collect<T>(input: Input, all: &mut Vec<Diagnostic>, read: impl FnOnce(&mut Diagnostics) -> T) -> T {
    let mut found = Diagnostics::new(input);
    let answer = read(&mut found);
    all.extend(found.into_list());
    answer
}

fn values(text: &str, size: &mut usize, diagnostics: &mut Diagnostics) -> Vec<Value> {
    let documents = read_manifests(text, diagnostics);
    if fit(&documents, size, diagnostics) {
        documents.into_iter().map(|document| document.value).collect()
    } else {
        Vec::new()
    }
}

/// Adds the documents to the `size` of a Scenario's objects, and says whether that is still within its limit.
fn fit<'a>(documents: impl IntoIterator<Item = &'a Document>, size: &mut usize, diagnostics: &mut Diagnostics) -> bool {
    /// The memory that a request takes besides its object.
    const REQUEST_BYTES: usize = 2048;
    for document in documents {
        *size += REQUEST_BYTES + json::footprint(&document.value);
        if *size > limits::WORLD_BYTES {
            let message = format!(
                "by here, the objects take more than the limit of {} MiB in memory; `mutalab apply` reads resources one by one",
                limits::WORLD_BYTES >> 20
            );
            diagnostics.limit(document.root().key_span(), message);
            return false;
        }
    }
    true
}
