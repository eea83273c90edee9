//! A Scenario's texts, read into documents and settings.

mod helm;
mod manifests;
mod old_objects;
pub mod review;
mod room;
mod settings;

pub use manifests::{read_manifests, read_resources};
use mutalab_kube::{AdmissionRequest, Cluster};
use mutalab_model::{
    report::{Diagnostic, Diagnostics, Input, Severity},
    scenario::{Mocks, Request, Scenario},
    span::Span,
};
pub use old_objects::OldObjects;
pub use room::Room;
use serde_json::Value;
pub use settings::{MOCKS_SHAPE, REQUEST_SHAPE, SETUP_SHAPE, read_mocks, read_request, read_setup};

/// All that a Scenario holds, but for its policies.
pub struct World {
    pub cluster: Cluster,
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
        let Some(excess) = Room::foreseen_excess(scenario) else { return Self::parse(scenario, Vec::new()) };
        let settings = Scenario {
            request: scenario.request.clone(),
            mocks: scenario.mocks.clone(),
            setup: scenario.setup.clone(),
            ..Scenario::default()
        };
        Self::parse(&settings, vec![excess])
    }

    fn parse(scenario: &Scenario, mut diagnostics: Vec<Diagnostic>) -> Self {
        let mut room = Room::default();
        let settings = collect(Input::Request, &mut diagnostics, |found| read_request(&scenario.request, found));
        let mocks = collect(Input::Mocks, &mut diagnostics, |found| read_mocks(&scenario.mocks, found));
        let setup = collect(Input::Setup, &mut diagnostics, |found| read_setup(&scenario.setup, found));
        let objects = collect(Input::Cluster, &mut diagnostics, |found| values(&scenario.cluster, &mut room, found));
        let cluster = Cluster::set_up(objects, &setup, &settings);
        let mut old_objects = OldObjects::read(scenario, &settings, &mut room, &mut diagnostics);
        let is_damaged = diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error);

        let resources = collect(Input::Resources, &mut diagnostics, |found| {
            let mut resources = read_resources(&scenario.resources, found);
            let fits = |resource: &&Option<_>| resource.as_ref().is_none_or(|document| room.takes(document, found));
            resources.truncate(resources.iter().take_while(fits).count());
            resources
        });
        let resource_spans = resources.iter().flatten().map(|resource| resource.root().start()).collect();
        let mut world =
            Self { cluster, mocks, settings, requests: Vec::new(), resource_spans, diagnostics, is_damaged };
        for resource in resources {
            let resource = resource.map(|document| document.value);
            let old_object = old_objects.next_for(resource.as_ref());
            let request = resource.map(|resource| world.request(resource, old_object));
            world.requests.extend(request);
        }
        world
    }

    /// `resource` may be an AdmissionReview.
    pub fn request(&self, resource: Value, old_object: Option<Value>) -> AdmissionRequest {
        match review::unwrap(resource, &self.settings) {
            Ok(review) => self.cluster.request(review.object, review.old_object, &review.settings),
            Err(resource) => self.cluster.request(resource, old_object, &self.settings),
        }
    }
}

fn collect<T>(input: Input, all: &mut Vec<Diagnostic>, read: impl FnOnce(&mut Diagnostics) -> T) -> T {
    let mut found = Diagnostics::new(input);
    let answer = read(&mut found);
    all.extend(found.into_list());
    answer
}

fn values(text: &str, room: &mut Room, diagnostics: &mut Diagnostics) -> Vec<Value> {
    let documents = read_manifests(text, diagnostics).into_iter();
    documents.take_while(|document| room.takes(document, diagnostics)).map(|document| document.value).collect()
}
