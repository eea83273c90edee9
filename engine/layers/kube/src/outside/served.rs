//! Follows `pkg/endpoints/handlers/get.go` of k8s.io/apiserver 0.34.
//!
//! Answers a GET from the cluster objects, as the API server would.

use mutalab_model::{json::Lookup, report::Finding, sort::SharedSort};
use percent_encoding::percent_decode_str;
use serde_json::{Value, json};

use super::{
    Outside, Reply, SCAN_BYTES, STOCK_NAMESPACES,
    field_selector::{FieldSelector, FieldSelectorError},
    placeholder,
};
use crate::{KindInfo, Manifest, join_api_version, selector::Selector};

/// A kind at one of the API's paths.
pub(super) struct Endpoint<'a> {
    pub kind: KindInfo,
    /// The entry in the `versions` of the kind's CRD, if the cluster objects have that CRD.
    pub definition: Option<&'a Value>,
    /// The kind is neither built in nor defined by a CRD, so its scope, versions and fields are not known.
    pub is_guessed: bool,
}

impl Outside<'_> {
    /// The answer is `None` for a URL that the cluster objects cannot answer as a cluster would.
    pub(super) fn served(&self, url: &str) -> Option<Reply> {
        let (path, query) = url.split_once('?').unwrap_or((url, ""));
        let segments: Vec<&str> = path.split('/').filter(|segment| !segment.is_empty()).collect();
        let (api_version, rest) = match segments.as_slice() {
            ["api", version, rest @ ..] => (join_api_version("", version), rest),
            ["apis", group, version, rest @ ..] => (join_api_version(group, version), rest),
            _ => return None,
        };
        let (namespace, rest) = match rest {
            ["namespaces", namespace, rest @ ..] if !matches!(rest, [] | ["status"]) => (*namespace, rest),
            _ => ("", rest),
        };
        let endpoint = self.endpoint(&api_version, rest.first()?)?;
        let KindInfo { kind, plural, namespaced, .. } = &endpoint.kind;
        if !self.serves_version(&endpoint) {
            let why = format!("`{plural}` are not served in `{api_version}`");
            return (!endpoint.is_guessed).then(|| self.refusal(404, "NotFound", url, &why));
        }
        if !namespaced && !namespace.is_empty() {
            return Some(self.refusal(404, "NotFound", url, &format!("a {kind} is in no namespace")));
        }
        match rest {
            [_] => self.listed(&endpoint, namespace, url, query),
            [_, name] | [_, name, "status"] => Some(match self.object(&endpoint.kind, namespace, name) {
                Ok(body) => Reply { status: 200, body },
                Err(error) => failure(404, "NotFound", &error.to_string()),
            }),
            _ => None,
        }
    }

    fn endpoint(&self, api_version: &str, plural: &str) -> Option<Endpoint<'_>> {
        let kind = self.cluster.kind_of_plural(api_version, plural)?;
        let name = format!("{plural}.{}", kind.group);
        let crd = self.cluster.get("apiextensions.k8s.io/v1", "CustomResourceDefinition", "", &name);
        let versions = crd.map_or(&[][..], |crd| crd.list_at(&["spec", "versions"]));
        Some(Endpoint {
            definition: versions.iter().find(|version| version.str_at(&["name"]) == kind.version),
            is_guessed: !self.cluster.kinds.known().any(|known| known.kind == kind.kind && known.group == kind.group),
            kind,
        })
    }

    /// A kind that is only guessed is known to be served in the versions that its objects have.
    fn serves_version(&self, Endpoint { kind, definition, is_guessed }: &Endpoint<'_>) -> bool {
        if *is_guessed {
            return self.cluster.list(&kind.api_version(), &kind.kind).any(|object| object.version() == kind.version);
        }
        let is_same = |it: &KindInfo| it.kind == kind.kind && it.group == kind.group && it.version == kind.version;
        self.cluster.kinds.known().any(is_same)
            && definition.is_none_or(|version| version.get("served").is_none_or(|it| *it != false))
    }

    fn listed(&self, endpoint: &Endpoint<'_>, namespace: &str, url: &str, query: &str) -> Option<Reply> {
        let (kind, api_version) = (&endpoint.kind.kind, endpoint.kind.api_version());
        let [labels, fields, limit] = ["labelSelector", "fieldSelector", "limit"].map(|name| parameter(query, name));
        let field_selector = match FieldSelector::parse(&fields, endpoint) {
            Ok(selector) => selector,
            Err(FieldSelectorError::Unsupported(_)) if endpoint.is_guessed => return None,
            Err(error) => return Some(self.refusal(400, "BadRequest", url, &error.to_string())),
        };
        let label_selector = Selector::parse_query(&labels).ok()?;

        self.count_scan();
        let in_scope =
            self.cluster.list(&api_version, kind).filter(|it| namespace.is_empty() || it.namespace() == namespace);
        let mut items: Vec<Value> = in_scope.map(|it| self.copy(it)).collect();
        if (kind.as_str(), api_version.as_str()) == ("Namespace", "v1") {
            items.extend(self.unlisted_namespaces().into_iter().map(|name| self.namespace(name)));
        }
        self.fuel.spend(items.len().saturating_mul(SCAN_BYTES + 8 * (labels.len() + fields.len()))).ok()?;
        items.retain(|item| label_selector.matches(item.labels()) && field_selector.matches(item));
        items.shared_sort_by(|one, other| storage_key(one).cmp(storage_key(other)));
        items.truncate(limit.parse().ok().filter(|&limit| limit > 0).unwrap_or(usize::MAX));
        items.iter().for_each(|item| self.expect_filled(item, &|| item.title()));
        if items.is_empty() {
            self.lacks_items(&endpoint.kind, namespace, url, labels.is_empty() && fields.is_empty());
        }
        let body = json!({"apiVersion": api_version, "kind": format!("{kind}List"), "metadata": {}, "items": items});
        Some(Reply { status: 200, body })
    }

    /// Reports an empty list, which a real cluster may give too. An object is offered only if the call takes any, since
    /// a selector would pass it over.
    fn lacks_items(&self, kind: &KindInfo, namespace: &str, url: &str, takes_any: bool) {
        let message =
            format!("`GET {url}` finds no {}; if your cluster has any, add them to the cluster objects", kind.kind);
        let namespace = if kind.namespaced && namespace.is_empty() { "default" } else { namespace };
        self.report(
            Finding::hint(message).offering(takes_any.then(|| placeholder::addition(kind, namespace, "example"))),
        );
    }

    /// The Namespaces that the cluster has although its objects do not list them. The engines alone have none.
    fn unlisted_namespaces(&self) -> Vec<&str> {
        let in_use = self.cluster.objects().iter().map(Manifest::namespace).chain([self.request_namespace()]);
        let mut names: Vec<&str> =
            in_use.chain(STOCK_NAMESPACES).filter(|_| self.cluster.profile.is_installed).collect();
        names.shared_sort();
        names.dedup();
        names.retain(|name| !name.is_empty() && self.cluster.get("v1", "Namespace", "", name).is_none());
        names
    }

    /// Refuses a request that no cluster would answer. A hint gives the reason, since a policy may hide the error.
    fn refusal(&self, status: u16, reason: &str, url: &str, why: &str) -> Reply {
        self.report(Finding::hint(format!("the API server answers `GET {url}` with {status}: {why}")));
        failure(status, reason, why)
    }
}

fn failure(status: u16, reason: &str, message: &str) -> Reply {
    Reply { status, body: json!({"kind": "Status", "reason": reason, "message": message}) }
}

/// The first value of a query's parameter, else "".
fn parameter(query: &str, name: &str) -> String {
    let value = query.split('&').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('=')).unwrap_or_default();
    percent_decode_str(&value.replace('+', " ")).decode_utf8_lossy().into_owned()
}

/// The server lists objects in the order of these bytes.
fn storage_key(object: &Value) -> impl Iterator<Item = u8> {
    [object.namespace(), "/", object.name()].into_iter().flat_map(str::bytes)
}
