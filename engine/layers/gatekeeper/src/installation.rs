//! Follows `pkg/webhook/mutation.go` and `pkg/webhook/common.go` of Gatekeeper 3.23.
//!
//! Holds Gatekeeper's Config and Providers, and decides which requests never reach the mutators or the constraints.

use base64::{Engine as _, prelude::BASE64_STANDARD};
use mutalab_admission::Run;
use mutalab_kube::{
    AdmissionRequest, Cluster, Manifest,
    profile::{Engine, Filter, Obstacle},
};
use mutalab_model::{json::Lookup, report::Diagnostics, scenario::Operation};
use mutalab_yaml::{Node, shape::either};
use serde_json::Value;

use super::matching::glob;

const HOME: &str = "gatekeeper-system";
const OWN_USER: &str = "system:serviceaccount:gatekeeper-system:gatekeeper-admin";
const OWN_GROUPS: [&str; 7] =
    ["templates", "constraints", "mutations", "config", "externaldata", "expansion", "status"];
const PROCESSES: [&str; 5] = ["mutation-webhook", "webhook", "audit", "sync", "*"];
pub const PROVIDER_VERSION: &str = "externaldata.gatekeeper.sh/v1beta1";

/// One of Gatekeeper's two webhooks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Process {
    Mutation,
    Validation,
}

#[derive(Clone, Debug, Default)]
pub struct Installation {
    /// The patterns of the namespaces that the Config excludes, each for one process.
    excluded_namespaces: Vec<(Process, String)>,
    /// The name and URL of each Provider. Of two Providers with one name, the later counts.
    providers: Vec<(String, String)>,
}

impl Installation {
    pub fn of(cluster: &Cluster) -> Self {
        let mut installation = Self::default();
        let objects =
            cluster.list("config.gatekeeper.sh/v1alpha1", "Config").chain(cluster.list(PROVIDER_VERSION, "Provider"));
        objects.for_each(|object| installation.install(object));
        installation
    }

    /// Checks and installs a Config or Provider that is written among the policies.
    pub fn add(&mut self, document: Node<'_>, diagnostics: &mut Diagnostics) {
        let check = if document.value.kind() == "Config" { check_config } else { check_provider };
        if diagnostics.accept(|diagnostics| check(document, diagnostics)).is_some() {
            self.install(document.value);
        }
    }

    fn install(&mut self, object: &Value) {
        if object.kind() == "Provider" {
            self.providers.push((object.name().to_owned(), object.str_at(&["spec", "url"]).to_owned()));
        } else if (object.namespace(), object.name()) == (HOME, "config") {
            self.excluded_namespaces.clear();
            for (process, name) in [(Process::Mutation, "mutation-webhook"), (Process::Validation, "webhook")] {
                let names_it = |entry: &&Value| entry.list_at(&["processes"]).iter().any(|it| it == name || it == "*");
                let entries = object.list_at(&["spec", "match"]).iter().filter(names_it);
                let patterns = entries.flat_map(|entry| entry.list_at(&["excludedNamespaces"]));
                self.excluded_namespaces.extend(patterns.filter_map(|it| Some((process, it.as_str()?.to_owned()))));
            }
        }
    }

    /// The patterns of the namespaces in which the Config turns mutation off.
    pub fn unmutated_namespaces(&self) -> Vec<String> {
        let of_mutation = self.excluded_namespaces.iter().filter(|(process, _)| *process == Process::Mutation);
        of_mutation.map(|(_, pattern)| pattern.clone()).collect()
    }

    pub fn provider_url(&self, name: &str) -> Option<&str> {
        self.providers.iter().rfind(|(known, _)| known == name).map(|(_, url)| url.as_str())
    }

    /// The reason for which Gatekeeper answers this request without running a mutator or a constraint, if there is one.
    pub fn skips(&self, process: Process, request: &AdmissionRequest) -> Option<String> {
        let is_mutation = process == Process::Mutation;
        if request.user_info.username == OWN_USER {
            let verb = if is_mutation { "mutates" } else { "judges" };
            return Some(format!("was skipped: it never {verb} the requests of its own user, `{OWN_USER}`"));
        }
        if is_mutation
            && request.kind.group.strip_suffix(".gatekeeper.sh").is_some_and(|group| OWN_GROUPS.contains(&group))
        {
            return Some(format!(
                "was skipped: it never mutates its own kinds, and this is in `{}`",
                request.kind.group
            ));
        }
        let excludes =
            |(of, pattern): &&(Process, String)| *of == process && glob::matches(pattern, &request.namespace);
        let (_, pattern) = self.excluded_namespaces.iter().find(excludes)?;
        Some(format!(
            "was skipped: its Config excludes `{pattern}`, and this {} is in `{}`",
            request.kind.kind, request.namespace
        ))
    }
}

/// Why the rules of one of Gatekeeper's webhooks leave out this request, if they do.
pub fn why_not_sent(process: Process, run: &Run<'_>) -> Option<String> {
    let AdmissionRequest { operation, resource, sub_resource, .. } = run.request;
    if !matches!(operation, Operation::Create | Operation::Update) {
        let name = if process == Process::Mutation { "mutation" } else { "validation" };
        return Some(format!(
            "was skipped: its {name} webhook runs only on CREATE and UPDATE, and this is {operation}"
        ));
    }
    let is_covered = (process == Process::Validation && resource.plural == "pods" && sub_resource == "resize")
        || run.cluster.profile.gatekeeper.covers(&resource.plural, sub_resource);
    let filter = (!is_covered).then(|| Filter::SubResource(format!("{}/{sub_resource}", resource.plural)));
    let obstacle = run.outside.first_standing(filter.map(|filter| Obstacle::Filter(Engine::Gatekeeper, filter)))?;
    Some(format!("was skipped: {obstacle}"))
}

fn check_config(document: Node<'_>, diagnostics: &mut Diagnostics) {
    if let Some(name) = document.at(&["metadata", "name"]).filter(|name| name.value != "config") {
        diagnostics.invalid(name.span(), "Gatekeeper's Config must be named `config`");
    }
    if document.value.namespace() != HOME {
        let place = document.at(&["metadata", "namespace"]).or(document.get("metadata")).unwrap_or(document);
        diagnostics
            .warn(place.key_span(), format!("Gatekeeper ignores a Config that is not in its namespace, `{HOME}`"));
    }
    let entries = document.get("spec").into_iter().flat_map(|spec| spec.list("match"));
    for entry in entries {
        entry.list("excludedNamespaces").for_each(|pattern| glob::check(pattern, diagnostics));
        for process in entry.list("processes").filter(|it| !PROCESSES.contains(&it.as_str().unwrap_or_default())) {
            diagnostics.warn(process.span(), format!("Gatekeeper ignores this process; use {}", either(&PROCESSES)));
        }
    }
}

fn check_provider(document: Node<'_>, diagnostics: &mut Diagnostics) {
    let spec = document.get("spec").unwrap_or(document);
    let bundle = BASE64_STANDARD.decode(spec.str("caBundle").replace(['\r', '\n'], "")).unwrap_or_default();
    let checks = [
        ("url", !spec.str("url").starts_with("https://"), "a Provider's `url` must begin with `https://`"),
        (
            "timeout",
            spec.value.get("timeout").and_then(Value::as_i64).is_some_and(i64::is_negative),
            "`timeout` may not be negative",
        ),
        (
            "caBundle",
            !String::from_utf8_lossy(&bundle).contains("BEGIN CERTIFICATE"),
            "`caBundle` must be a PEM certificate in base64",
        ),
    ];
    for (key, _, message) in checks.into_iter().filter(|(_, is_wrong, _)| *is_wrong) {
        diagnostics.invalid(spec.get(key).map_or_else(|| spec.key_span(), Node::span), message);
    }
}
