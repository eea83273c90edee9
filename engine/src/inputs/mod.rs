//! A Scenario's texts, read into documents and settings.

mod manifests;
pub mod review;
mod settings;

pub use manifests::read_manifests;
use serde_json::Value;
pub use settings::{MOCKS_SHAPE, REQUEST_SHAPE, read_mocks, read_request};

use crate::{
    kube::{AdmissionRequest, Cluster, Manifest},
    report::{Diagnostic, Diagnostics, Input, Severity},
    scenario::{Mocks, Request, Scenario},
    span::Span,
    yaml::Document,
};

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
        let mut diagnostics = Vec::new();
        let settings = collect(Input::Request, &mut diagnostics, |found| read_request(&scenario.request, found));
        let mocks = collect(Input::Mocks, &mut diagnostics, |found| read_mocks(&scenario.mocks, found));
        let objects = collect(Input::Cluster, &mut diagnostics, |found| values(&scenario.cluster, found));
        let cluster = Cluster::new(objects, settings.namespace_or_default());
        let mut old_objects = old_objects(scenario, &settings, &mut diagnostics).into_iter();
        let is_damaged = diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error);

        let resources = collect(Input::Resources, &mut diagnostics, |found| resources(&scenario.resources, found));
        let resource_spans = resources.iter().map(|resource| resource.root().start()).collect();
        let mut world =
            Self { cluster, mocks, settings, requests: Vec::new(), resource_spans, diagnostics, is_damaged };
        world.requests =
            resources.into_iter().map(|resource| world.request(resource.value, old_objects.next())).collect();
        world
    }

    /// `resource` may be an AdmissionReview.
    pub fn request(&self, resource: Value, old_object: Option<Value>) -> AdmissionRequest {
        let kinds = &self.cluster.kinds;
        match review::unwrap(resource, &self.settings) {
            Ok(review) => AdmissionRequest::new(review.object, review.old_object, &review.settings, kinds),
            Err(resource) => AdmissionRequest::new(resource, old_object, &self.settings, kinds),
        }
    }
}

fn collect<T>(input: Input, all: &mut Vec<Diagnostic>, read: impl FnOnce(&mut Diagnostics) -> T) -> T {
    let mut found = Diagnostics::new(input);
    let answer = read(&mut found);
    all.extend(found.into_list());
    answer
}

fn resources(text: &str, diagnostics: &mut Diagnostics) -> Vec<Document> {
    let mut documents = read_manifests(text, diagnostics);
    documents.retain(|document| {
        let is_hollow = document.value.kind() == "AdmissionReview" && !review::is_review(&document.value);
        if is_hollow {
            let message = "an AdmissionReview needs a `request` with an `operation`, and an object that has a `kind`";
            diagnostics.invalid(document.root().key_span(), message);
        }
        !is_hollow
    });
    documents
}

fn values(text: &str, diagnostics: &mut Diagnostics) -> Vec<Value> {
    read_manifests(text, diagnostics).into_iter().map(|document| document.value).collect()
}

fn old_objects(scenario: &Scenario, settings: &Request, all: &mut Vec<Diagnostic>) -> Vec<Value> {
    if !scenario.old_object.trim().is_empty() {
        return collect(Input::OldObject, all, |found| values(&scenario.old_object, found));
    }
    let mut inner = Vec::new();
    let objects = collect(Input::Request, &mut inner, |found| values(&settings.old_object, found));
    // These lines count within a string of the request, so they go into the message.
    all.extend(inner.into_iter().map(|diagnostic| Diagnostic {
        message: format!("`oldObject`, line {}: {}", diagnostic.span.line, diagnostic.message),
        span: Span::TOP,
        ..diagnostic
    }));
    objects
}
