//! Follows `extensions/cel/libs/resource` of the kyverno/sdk that Kyverno 1.19.0 pins.
//!
//! `resource.…`: calls to the Kubernetes API.

use std::fmt;

use mutalab_model::{json::Lookup, report::Finding, sort::SharedSort};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::Value as Json;

use super::{as_protobuf, unstructured};
use crate::{
    error::EvalError,
    eval::Answer,
    library::{Arguments, Offered, Topic},
    value::{OpaqueType, Value},
};

pub const RESOURCE: Topic = Topic {
    title: "Resources",
    offered: Offered::KyvernoClusterWide,
    functions: &[
        ("<resource>.Get|get(string, string, string, string) -> map(string, any)", |call| get(call, named(call)?)),
        ("<resource>.Get|get(GVR, string, string) -> map(string, any)", |call| get(call, named(call)?)),
        ("<resource>.List|list(string, string, string) -> map(string, any)", |call| list(call, named(call)?)),
        ("<resource>.List|list(string, string, string, map(string, string)) -> map(string, any)", |call| {
            list(call, named(call)?)
        }),
        ("<resource>.List|list(GVR, string) -> map(string, any)", |call| list(call, named(call)?)),
        ("<resource>.List|list(GVR, string, map(string, string)) -> map(string, any)", |call| list(call, named(call)?)),
        ("<resource>.Post|post(string, string, string, map(string, any)) -> map(string, any)", |call| {
            post(call, named(call)?)
        }),
        ("<resource>.Post|post(string, string, map(string, any)) -> map(string, any)", |call| post(call, named(call)?)),
        ("<resource>.ToGVR|toGVR(string, string) -> GVR", to_gvr),
    ],
};

pub const NAMESPACED_RESOURCE: Topic = Topic {
    title: "Resources",
    offered: Offered::KyvernoNamespaced,
    functions: &[
        ("<resource>.Get|get(string, string, string) -> map(string, any)", |call| get(call, own(call)?)),
        ("<resource>.Get|get(GVR, string) -> map(string, any)", |call| get(call, own(call)?)),
        ("<resource>.List|list(string, string) -> map(string, any)", |call| list(call, own(call)?)),
        ("<resource>.List|list(string, string, map(string, string)) -> map(string, any)", |call| {
            list(call, own(call)?)
        }),
        ("<resource>.List|list(GVR) -> map(string, any)", |call| list(call, own(call)?)),
        ("<resource>.List|list(GVR, map(string, string)) -> map(string, any)", |call| list(call, own(call)?)),
        ("<resource>.Post|post(string, string, map(string, any)) -> map(string, any)", |call| post(call, own(call)?)),
        ("<resource>.ToGVR|toGVR(string, string) -> GVR", to_gvr),
    ],
};

#[derive(Clone, Debug, PartialEq)]
struct Gvr {
    api_version: String,
    /// The resource's plural name, perhaps followed by `/subresource`.
    resource: String,
}

/// The resources that a call is about.
struct Collection<'c> {
    gvr: Gvr,
    namespace: &'c str,
}

/// The resource that a call names, and the index of the next argument.
fn gvr(call: &Arguments<'_, '_>) -> Result<(Gvr, usize), EvalError> {
    Ok(match call.value(1) {
        Value::Opaque(_) => (call.opaque::<Gvr>(1)?.clone(), 2),
        _ => (Gvr { api_version: call.str(1).to_owned(), resource: call.str(2).to_owned() }, 3),
    })
}

/// The collection in the namespace that the call names.
fn named<'c>(call: &Arguments<'c, '_>) -> Result<Collection<'c>, EvalError> {
    gvr(call).map(|(gvr, next)| Collection { gvr, namespace: call.str(next) })
}

/// The collection in the policy's own namespace.
fn own<'c>(call: &Arguments<'c, '_>) -> Result<Collection<'c>, EvalError> {
    Ok(Collection { gvr: gvr(call)?.0, namespace: call.bindings()?.namespace })
}

impl Collection<'_> {
    fn path(&self, name: &str) -> String {
        let Gvr { api_version, resource } = &self.gvr;
        let root = if api_version.contains('/') { "/apis" } else { "/api" };
        let (plural, subresource) = resource.split_once('/').unwrap_or((resource, ""));
        let scope = if self.namespace.is_empty() { "" } else { "namespaces" };
        let segments = [root, api_version, scope, self.namespace, plural, name, subresource];
        segments.into_iter().filter(|segment| !segment.is_empty()).collect::<Vec<_>>().join("/")
    }
}

/// Calls the API, and returns `None` for the status 404.
fn ask<'a>(call: &Arguments<'_, 'a>, method: &str, path: &str, body: Json) -> Result<Option<Value<'a>>, EvalError> {
    call.meter.work(super::http::CALL_BYTES)?;
    let reply = call.outside()?.api(method, path, body).map_err(EvalError::failed)?;
    match reply.status {
        _ if reply.is_success() => unstructured(call, &reply.body).map(Some),
        404 => Ok(None),
        status => Err(format!("`{method} {path}` was answered with {status} {}", reply.body.str_at(&["message"]))
            .trim_end()
            .into()),
    }
}

fn not_found(path: &str) -> EvalError {
    format!("the API has nothing at `{path}`").into()
}

fn last<'c, 'a>(call: &Arguments<'c, 'a>) -> &'c Value<'a> {
    call.value(call.all().len() - 1)
}

/// Gets one object, or null if the object does not exist.
fn get<'a>(call: &Arguments<'_, 'a>, collection: Collection<'_>) -> Answer<'a> {
    let name = last(call).as_str().filter(|name| !name.is_empty() && !name.contains(['/', '%']));
    let name = name.ok_or_else(|| format!("`{}` cannot be the name of an object", last(call).preview()))?;
    let (path, outside) = (collection.path(name), call.outside()?);
    // A policy that asks for a Namespace may be testing whether it exists, so the user is told of our assumption.
    if path == format!("/api/v1/namespaces/{name}")
        && outside.cluster.get("v1", "Namespace", "", name).is_none()
        && outside.implies_namespace(name)
        && outside.mocks.http.iter().all(|mock| mock.url != path)
    {
        outside.report(Finding::hint(format!(
            "the Namespace `{name}` is not among the cluster objects, so it is taken to exist with no labels of its \
             own; add it, or mock `{path}` with the status 404"
        )));
    }
    Ok(ask(call, "GET", &path, Json::Null)?.unwrap_or(Value::Null))
}

fn list<'a>(call: &Arguments<'_, 'a>, collection: Collection<'_>) -> Answer<'a> {
    let mut path = collection.path("");
    if let Value::Map(labels) = last(call)
        && !labels.is_empty()
    {
        let terms = labels.iter().map(|(key, value)| Some(format!("{}={}", key.as_str()?, value.as_str()?)));
        let mut terms = terms.collect::<Option<Vec<_>>>().ok_or_else(|| call.mismatch())?;
        terms.shared_sort();
        const ESCAPED: &percent_encoding::AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');
        path = format!("{path}?labelSelector={}", utf8_percent_encode(&terms.join(","), ESCAPED));
    }
    ask(call, "GET", &path, Json::Null)?.ok_or_else(|| not_found(&path))
}

fn post<'a>(call: &Arguments<'_, 'a>, collection: Collection<'_>) -> Answer<'a> {
    let body = as_protobuf(call, call.all().len() - 1)?;
    let name = if collection.gvr.resource.contains('/') { body.str_at(&["metadata", "name"]) } else { "" };
    let path = collection.path(name);
    ask(call, "POST", &path, body)?.ok_or_else(|| not_found(&path))
}

fn to_gvr<'a>(call: &Arguments<'_, 'a>) -> Answer<'a> {
    let (api_version, kind, cluster) = (call.str(1), call.str(2), call.outside()?.cluster);
    let resource = cluster.kinds.describe(api_version, kind).plural;
    if cluster.kind_of_plural(api_version, &resource).is_none_or(|known| known.kind != kind) {
        let message =
            format!("the plural of `{kind}` in `{api_version}` is not known; add its CRD to the cluster objects");
        return Err(EvalError::unsupported(message));
    }
    Ok(Value::opaque(Gvr { api_version: api_version.to_owned(), resource }))
}

impl fmt::Display for Gvr {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}/{}", self.api_version, self.resource)
    }
}

impl OpaqueType for Gvr {
    const NAME: &str = "GVR";
    const FULL_NAME: &str = "schema.GroupVersionResource";
}
