//! Follows `pkg/globalcontext` of Kyverno 1.19.1.
//!
//! Both of Kyverno's dialects can read a GlobalContextEntry.

use mutalab_jmespath::{self as jmespath, Data, Expression};
use mutalab_kube::{Outside, OutsideError, join_api_version};
use mutalab_model::{
    json::{self, Lookup},
    limits::Exceeded,
    report::Finding,
};
use serde_json::Value;

const API_VERSION: &str = "kyverno.io/v2";
pub const CLUSTER_WIDE_ONLY: &str = "since Kyverno 1.19.1, a namespaced policy may not read the global context";
const KIND: &str = "GlobalContextEntry";

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum EntryError {
    /// The entry itself cannot be read from the cluster.
    #[error(transparent)]
    Lookup(#[from] OutsideError),
    #[error("the {KIND} `{name}` {problem}")]
    Unusable { name: String, problem: Box<Problem> },
    #[error("{0}")]
    OutOfWork(Exceeded),
}

/// What is wrong with an entry that exists. The words follow the entry's name in a message.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Problem {
    #[error("needs `spec.kubernetesResource` or `spec.apiCall`")]
    NoSource,
    #[error("cannot load its data: {0}")]
    NoReply(#[from] OutsideError),
    #[error("cannot load its data: `{method} {url}` answers {status}")]
    BadStatus { method: String, url: String, status: u16 },
    #[error("fails in its projection `{projection}`: {cause}")]
    ProjectionFails { projection: String, cause: jmespath::Error },
    #[error("has no projection `{projection}`")]
    UnknownProjection { projection: String },
    #[error("has no data")]
    NoData,
}

/// The entry's data, or the named projection if `projection` is not "". An unknown entry is an error.
///
/// In `mocks.variables`, `name` pins the data and `name.projection` pins a projection.
pub fn resolve(name: &str, projection: &str, outside: &Outside) -> Result<Value, EntryError> {
    let pinned = &outside.mocks.variables;
    if let Some(value) =
        pinned.get(&if projection.is_empty() { name.to_owned() } else { format!("{name}.{projection}") })
    {
        return Ok(value.clone());
    }
    let entry = outside.object(&outside.cluster.kinds.describe(API_VERSION, KIND), "", name)?;
    let failure = |problem| EntryError::Unusable { name: name.to_owned(), problem: Box::new(problem) };
    let data = pinned.get(name).cloned().map_or_else(|| fetch(&entry, outside), Ok).map_err(failure)?;
    outside.fuel.spend(2 * json::work(&data)).map_err(EntryError::OutOfWork)?;
    let is_list = entry.at(&["spec", "kubernetesResource"]).is_some();
    let root = if is_list { Data::unstructured(&data) } else { Data::json(&data) };

    let mut found = projection.is_empty().then(|| data.clone());
    for declared in entry.list_at(&["spec", "projections"]) {
        let declared_name = declared.str_at(&["name"]);
        // In an `apiCall` entry, one projection that fails makes the whole entry fail.
        if declared_name == projection || !is_list {
            let value = project(declared.str_at(&["jmesPath"]), &root, outside)
                .map_err(|cause| failure(Problem::ProjectionFails { projection: declared_name.to_owned(), cause }))?;
            found = if declared_name == projection { Some(value) } else { found };
        }
    }
    let found = found.ok_or_else(|| failure(Problem::UnknownProjection { projection: projection.to_owned() }))?;
    if found.is_null() && !is_list { Err(failure(Problem::NoData)) } else { Ok(found) }
}

/// Whether the cluster has the entry, or the mocks pin it. Kyverno's CEL reads an unknown entry as null.
pub fn is_known(name: &str, outside: &Outside) -> bool {
    outside.cluster.get(API_VERSION, KIND, "", name).is_some()
        || outside.mocks.variables.keys().any(|pinned| pinned.split('.').next() == Some(name))
}

fn project(query: &str, root: &Data, outside: &Outside) -> Result<Value, jmespath::Error> {
    Expression::parse(query).and_then(|expression| expression.search(root.clone(), outside)).inspect_err(|error| {
        if let jmespath::Error::Limit(limit) = error {
            outside.report(Finding::incomplete(limit.to_string()));
        }
    })
}

/// Kyverno fetches the data ahead of time, so the call is not one of the admission's.
fn fetch(entry: &Value, outside: &Outside) -> Result<Value, Problem> {
    let earlier = outside.spare();
    let data = match (entry.at(&["spec", "kubernetesResource"]), entry.at(&["spec", "apiCall"])) {
        (Some(resource), _) => list(resource, &earlier),
        (None, Some(api_call)) => call(api_call, &earlier),
        (None, None) => return Err(Problem::NoSource),
    };
    earlier.take_findings().into_iter().for_each(|finding| outside.report(finding));
    data
}

fn list(resource: &Value, outside: &Outside) -> Result<Value, Problem> {
    let [group, version, plural, namespace] =
        ["group", "version", "resource", "namespace"].map(|key| resource.str_at(&[key]));
    let root = if group.is_empty() { "api" } else { "apis" };
    let scope = if namespace.is_empty() { String::new() } else { format!("namespaces/{namespace}/") };
    let path = format!("/{root}/{}/{scope}{plural}", join_api_version(group, version));
    Ok(request("GET", &path, true, outside)?.list_at(&["items"]).into())
}

fn call(api_call: &Value, outside: &Outside) -> Result<Value, Problem> {
    let method = api_call.get("method").and_then(Value::as_str).unwrap_or("GET");
    match api_call.str_at(&["urlPath"]) {
        "" => request(method, api_call.str_at(&["service", "url"]), false, outside),
        path => request(method, path, true, outside),
    }
}

fn request(method: &str, url: &str, to_cluster: bool, outside: &Outside) -> Result<Value, Problem> {
    let reply =
        if to_cluster { outside.api(method, url, Value::Null) } else { outside.http(method, url, Value::Null) }?;
    if reply.is_success() {
        Ok(reply.body)
    } else {
        Err(Problem::BadStatus { method: method.to_owned(), url: url.to_owned(), status: reply.status })
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use mutalab_kube::Cluster;
    use mutalab_model::{report::FindingCode, scenario::Mocks};

    fn resolved(spec: Value, mocks: Value, projection: &str) -> (Result<Value, EntryError>, Vec<FindingCode>) {
        let map = |name, namespace| json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": name, "namespace": namespace}});
        let entry = json!({"apiVersion": API_VERSION, "kind": KIND, "metadata": {"name": "entry"}, "spec": spec});
        let cluster = Cluster::new(vec![entry, map("a", "one"), map("b", "two")], "default");
        let mocks: Mocks = serde_json::from_value(mocks).unwrap();
        let outside = Outside::new(&cluster, &mocks);
        let found = resolve("entry", projection, &outside);
        assert_eq!(outside.take_calls(), []);
        (found, outside.take_findings().iter().map(|finding| finding.code).collect())
    }

    #[test]
    fn a_resource_entry_is_a_list_of_objects() {
        let spec = json!({
            "kubernetesResource": {"version": "v1", "resource": "configmaps", "namespace": "two"},
            "projections": [{"name": "names", "jmesPath": "[].metadata.name"}, {"name": "bad", "jmesPath": "abs(@)"}],
        });
        assert_eq!(resolved(spec.clone(), json!({}), "names"), (Ok(json!(["b"])), vec![]));
        let problem = Box::new(Problem::UnknownProjection { projection: "other".to_owned() });
        assert_eq!(
            resolved(spec, json!({}), "other").0,
            Err(EntryError::Unusable { name: "entry".to_owned(), problem })
        );
    }

    #[test]
    fn a_call_needs_a_mock_or_a_pin() {
        let url = "https://example.com/data";
        let spec = json!({"apiCall": {"service": {"url": url}}, "projections": [{"name": "a", "jmesPath": "a"}]});
        assert_eq!(resolved(spec.clone(), json!({}), "").1, [FindingCode::Incomplete]);
        for mocks in [
            json!({"http": [{"url": url, "body": {"a": 1}}]}),
            json!({"variables": {"entry": {"a": 1}}}),
            json!({"variables": {"entry.a": 1}}),
        ] {
            assert_eq!(resolved(spec.clone(), mocks, "a"), (Ok(json!(1)), vec![]));
        }
        assert!(resolved(spec, json!({"http": [{"url": url, "body": {"b": 1}}]}), "").0.is_err());
    }
}
