//! The Scenario's `request`, `mocks` and `setup`, in either of their forms.

use mutalab_go::time::Time;
use mutalab_kube::profile::Kubernetes;
use mutalab_model::{
    report::Diagnostics,
    scenario::{Mocks, Request, Section, ServerChanges, Setup},
    span::Span,
};
use mutalab_yaml::{
    self as yaml,
    shape::{self, STRINGS, Shape, optional, required},
};
use serde::de::DeserializeOwned;

pub static REQUEST_SHAPE: Shape = Shape::Struct(&[
    optional("operation", &Shape::OneOf(&["CREATE", "UPDATE", "DELETE", "CONNECT"])),
    optional("oldObject", &Shape::String),
    optional("namespace", &Shape::String),
    optional("subResource", &Shape::String),
    optional("dryRun", &Shape::Bool),
    optional(
        "userInfo",
        &Shape::Struct(&[
            optional("username", &Shape::String),
            optional("uid", &Shape::String),
            optional("groups", &STRINGS),
            optional("extra", &Shape::Map(&STRINGS)),
        ]),
    ),
    optional("roles", &STRINGS),
    optional("clusterRoles", &STRINGS),
    optional("defaults", &SERVER_CHANGES),
    optional("plugins", &SERVER_CHANGES),
]);

static SERVER_CHANGES: Shape = Shape::BoolOr(ServerChanges::HIDDEN);

pub static SETUP_SHAPE: Shape = Shape::Struct(&[
    optional("kubernetes", &Shape::Any),
    optional("compareKubernetes", &Shape::Any),
    optional(
        "kyverno",
        &Shape::Struct(&[
            optional("exceptions", &Shape::Bool),
            optional("permissions", &Shape::OneOf(&["chart", "all"])),
        ]),
    ),
    optional("engineOnly", &Shape::Bool),
]);

pub static MOCKS_SHAPE: Shape = Shape::Struct(&[
    optional("now", &Shape::String),
    optional("variables", &Shape::Map(&Shape::Any)),
    optional(
        "http",
        &Shape::List(&Shape::Struct(&[
            optional("method", &Shape::String),
            required("url", &Shape::String),
            optional("status", &Shape::Between(100, 599)),
            optional("body", &Shape::Any),
        ])),
    ),
    optional("images", &Shape::Map(&Shape::Any)),
]);

pub fn read_request(section: &Section<Request>, diagnostics: &mut Diagnostics) -> Request {
    read(section, &REQUEST_SHAPE, diagnostics).0
}

pub fn read_mocks(section: &Section<Mocks>, diagnostics: &mut Diagnostics) -> Mocks {
    let (mocks, document) = read(section, &MOCKS_SHAPE, diagnostics);
    if let Some(now) = mocks.now.as_ref().filter(|now| Time::parse_rfc3339(now).is_err()) {
        let span = document.and_then(|document| Some(document.root().get("now")?.span()));
        diagnostics.invalid(
            span.unwrap_or(Span::TOP),
            format!("`now` must be a time such as `2026-01-01T00:00:00Z`, not `{now}`"),
        );
    }
    mocks
}

pub fn read_setup(section: &Section<Setup>, diagnostics: &mut Diagnostics) -> Setup {
    let (setup, document) = read(section, &SETUP_SHAPE, diagnostics);
    for (key, version) in [("kubernetes", &setup.kubernetes), ("compareKubernetes", &setup.compare_kubernetes)] {
        if let Err(error) = version.parse::<Kubernetes>() {
            let span = document.as_ref().and_then(|document| Some(document.root().get(key)?.span()));
            diagnostics.invalid(span.unwrap_or(Span::TOP), error.to_string());
        }
    }
    setup
}

/// A text that is in error reads as the defaults.
fn read<T: DeserializeOwned + Default + Clone>(
    section: &Section<T>,
    shape: &Shape,
    diagnostics: &mut Diagnostics,
) -> (T, Option<yaml::Document>) {
    let text = match section {
        Section::Fields(fields) => return (fields.clone(), None),
        Section::Text(text) => text,
    };
    let mut documents = yaml::load_as(yaml::Reader::Mutalab, text, diagnostics).into_iter();
    let Some(document) = documents.next() else { return (T::default(), None) };
    if let Some(second) = documents.next() {
        diagnostics.invalid(second.root().key_span(), "only one document is expected here");
    }
    let is_sound = diagnostics.accept(|diagnostics| shape::check(document.root(), shape, diagnostics)).is_some();
    let fields = serde_json::from_value(document.value.clone()).unwrap_or_else(|error| {
        if is_sound {
            diagnostics.invalid(document.root().key_span(), error.to_string());
        }
        T::default()
    });
    (fields, Some(document))
}
