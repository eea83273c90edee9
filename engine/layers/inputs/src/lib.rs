//! A Scenario's texts, read into documents and settings.

mod flux;
mod helm;
mod leftovers;
mod lookups;
mod manifests;
mod old_objects;
pub mod review;
mod sequence;
mod settings;

pub use lookups::Lookups;
pub use manifests::read_manifests;
use mutalab_kube::{AdmissionRequest, Cluster, Manifest, profile::Kubernetes};
use mutalab_model::{
    json, limits,
    report::{Diagnostic, Diagnostics, Input, Severity},
    scenario::{Mocks, Operation, Request, Scenario, Setup},
    span::Span,
};
use mutalab_yaml::Document;
use old_objects::OldObjects;
pub use sequence::{Sequence, Stream, Turn};
use serde_json::Value;
pub use settings::{MOCKS_SHAPE, REQUEST_SHAPE, SETUP_SHAPE, read_mocks, read_request, read_setup};

/// All that a Scenario holds, but for its policies.
pub struct World {
    /// The cluster objects, and the CRDs among the resources.
    pub cluster: Cluster,
    /// The requests for the Namespaces among the resources.
    pub namespaces: Vec<AdmissionRequest>,
    /// The requests for the resources that [`Lookups`] include.
    pub looked_up: Vec<AdmissionRequest>,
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
        Self::with_stream(scenario, Stream::default())
    }

    pub fn with_stream(scenario: &Scenario, stream: Stream) -> Self {
        let (mut diagnostics, mut size) = (Vec::new(), 0);
        let settings = collect(Input::Request, &mut diagnostics, |found| read_request(&scenario.request, found));
        let mocks = collect(Input::Mocks, &mut diagnostics, |found| read_mocks(&scenario.mocks, found));
        let setup = collect(Input::Setup, &mut diagnostics, |found| read_setup(&scenario.setup, found));
        let mut objects =
            collect(Input::Cluster, &mut diagnostics, |found| values(&scenario.cluster, &mut size, found));
        let old_objects = OldObjects::read(scenario, &settings, &mut size, &mut diagnostics);
        let is_damaged = diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error);

        let mut found = Diagnostics::new(Input::Resources);
        let mut documents = read_manifests(&scenario.resources, &mut found);
        if !fit(&documents, &mut size, &mut found) {
            documents.clear();
        }
        let resource_spans: Vec<Span> = documents.iter().map(|resource| resource.root().start()).collect();
        let mut resources: Vec<Value> = documents.into_iter().map(|document| document.value).collect();
        let is_shared = resources.len() > 1 || !stream.groundwork.is_empty();
        resources.extend(stream.groundwork);
        let is_applied = !setup.engine_only && matches!(settings.operation, Operation::Create | Operation::Update);
        objects.extend(resources.iter().filter(|it| is_applied && is_groundwork(it) && !it.is_namespace()).cloned());
        let cluster = Cluster::set_up(objects, &setup, &settings);
        let lookups = if is_applied && is_shared { Lookups::of(scenario) } else { Lookups::default() };
        let sequence = Sequence { old_objects, lookups, creates_unpaired: stream.creates_unpaired, preceding: 0 };
        let [namespaces, looked_up, requests] = [Vec::new(), Vec::new(), Vec::new()];
        let mut world = Self {
            cluster,
            namespaces,
            looked_up,
            setup,
            mocks,
            settings,
            requests,
            resource_spans,
            diagnostics,
            is_damaged,
        };
        world.add_requests(resources, sequence, is_applied, &mut found);
        world.diagnostics.extend(found.into_list());
        world
    }

    /// The Scenario's own resources come first. Those after them are a stream's, and are kept only as groundwork.
    fn add_requests(
        &mut self,
        resources: Vec<Value>,
        mut sequence: Sequence,
        is_applied: bool,
        found: &mut Diagnostics,
    ) {
        let mut unreported = Diagnostics::new(Input::Resources);
        for (place, resource) in resources.into_iter().enumerate() {
            let start = self.resource_spans.get(place).copied();
            let diagnostics = if start.is_some() { &mut *found } else { &mut unreported };
            let turn = sequence.turn_of(&resource, start.unwrap_or(Span::TOP), &self.cluster.kinds, diagnostics);
            let (is_namespace, is_looked_up) = (resource.is_namespace(), sequence.lookups.include(&resource));
            let request = self.request_at(resource, turn);
            self.namespaces.extend((is_applied && is_namespace).then(|| request.clone()));
            self.looked_up.extend(is_looked_up.then(|| request.clone()));
            self.requests.extend(start.map(|_| request));
        }
    }

    /// The same surroundings on another version of Kubernetes, without the requests and the diagnostics.
    pub fn on(&self, version: Kubernetes) -> Self {
        let setup = Setup { kubernetes: version.to_string(), ..self.setup.clone() };
        Self {
            cluster: Cluster::set_up(self.cluster.objects().to_vec(), &setup, &self.settings),
            namespaces: self.namespaces.clone(),
            looked_up: self.looked_up.clone(),
            setup,
            mocks: self.mocks.clone(),
            settings: self.settings.clone(),
            requests: Vec::new(),
            resource_spans: Vec::new(),
            diagnostics: Vec::new(),
            is_damaged: self.is_damaged,
        }
    }

    /// The version that the setup asks to compare with, if it names one that Mutalab knows.
    pub fn compared_version(&self) -> Option<Kubernetes> {
        Some(&self.setup.compare_kubernetes).filter(|text| !text.trim().is_empty())?.parse().ok()
    }

    /// A cluster that is set up like this one, and has these objects instead.
    pub fn cluster_of(&self, objects: Vec<Value>) -> Cluster {
        Cluster::set_up(objects, &self.setup, &self.settings)
    }

    /// Makes the request for a resource at its turn in a stream.
    pub fn request_at(&self, resource: Value, Turn { old_object, is_created, preceding }: Turn) -> AdmissionRequest {
        let request = AdmissionRequest { preceding, ..self.request(resource, old_object) };
        if is_created {
            AdmissionRequest { operation: Operation::Create, old_object: None, ..request }
        } else {
            request
        }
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
    let mut documents = read_manifests(text, diagnostics);
    documents.retain(|document| manifests::could_exist(document.root(), diagnostics));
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
