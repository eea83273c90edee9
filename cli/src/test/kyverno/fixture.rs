//! The files of a Kyverno test, and the Scenario that they make for one result and resource.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use mutalab_engine::{
    report::{Diagnostics, Input, Severity},
    scenario::{HttpMock, Mocks, Request, Section},
};
use mutalab_inputs::read_manifests;
use mutalab_kube::Manifest;
use mutalab_model::json::Lookup;
use mutalab_yaml as yaml;
use serde_json::{Value, json};

use super::{
    manifest::{self, Expected, TestFile, Topic},
    values::Values,
};
use crate::{
    BrokenTest, Fallible,
    files::{self, File},
    print,
    sourced::Sourced,
    test::TestOptions,
};

/// One document of a policy file.
pub struct PolicyText {
    file: Arc<File>,
    line: u32,
    text: String,
    pub values: Vec<Value>,
}

pub struct Fixture<'a> {
    folder: &'a Path,
    pub options: &'a TestOptions,
    pub policies: Vec<PolicyText>,
    pub resources: Vec<Value>,
    pub targets: Vec<Value>,
    cluster: Vec<Value>,
    values: Values,
    request: Request,
    mocks: Mocks,
}

fn read_files(folder: &Path, paths: &[PathBuf]) -> Fallible<Vec<Arc<File>>> {
    let paths: Vec<PathBuf> = paths.iter().map(|path| folder.join(path)).collect();
    files::find(&paths, files::MANIFESTS)?.iter().map(|path| files::read(path)).collect()
}

pub fn read_policies(test: &TestFile, folder: &Path) -> Fallible<Vec<PolicyText>> {
    let mut policies = Vec::new();
    for file in read_files(folder, &[test.policies.as_slice(), &test.exceptions].concat())? {
        let mut line_of = files::line_counter(&file.text);
        for bytes in yaml::split_documents(&file.text) {
            let (line, text) = (line_of(bytes.start), file.text.get(bytes).unwrap_or_default().to_owned());
            // The engine reports a policy's errors, once it is in a Scenario.
            let documents = read_manifests(&text, &mut Diagnostics::new(Input::Policies));
            let values = documents.into_iter().map(|document| document.value).collect();
            policies.push(PolicyText { file: Arc::clone(&file), line, text, values });
        }
    }
    Ok(policies)
}

/// The documents of these files. With `read_manifests` as the reader, each must be an object.
fn read_with(
    reader: fn(&str, &mut Diagnostics) -> Vec<yaml::Document>,
    folder: &Path,
    paths: &[PathBuf],
) -> Fallible<Vec<Value>> {
    let mut values = Vec::new();
    for file in read_files(folder, paths)? {
        let mut diagnostics = Diagnostics::new(Input::Resources);
        values.extend(reader(&file.text, &mut diagnostics).into_iter().map(|document| document.value));
        if let Some(error) = diagnostics.list().iter().find(|diagnostic| diagnostic.severity == Severity::Error) {
            return Err(print::misread(&error.message, &file, error.span));
        }
    }
    Ok(values)
}

impl<'a> Fixture<'a> {
    pub fn read(
        test: &TestFile,
        folder: &'a Path,
        policies: Vec<PolicyText>,
        options: &'a TestOptions,
    ) -> Fallible<Self> {
        let objects = |paths: &[PathBuf]| read_with(read_manifests, folder, paths);
        let document = |path: &Option<PathBuf>| -> Fallible<Value> {
            Ok(read_with(yaml::load, folder, path.as_slice())?.pop().unwrap_or_default())
        };
        let values = Values(if test.values.is_null() { document(&test.variables)? } else { test.values.clone() });
        let (user, context) = (document(&test.userinfo)?, document(&test.context)?);
        let (resources, targets) = (objects(&test.resources)?, objects(&test.target_resources)?);

        let mut cluster = values.namespaces();
        cluster.extend(targets.iter().cloned().chain(objects(&test.param_resources)?));
        cluster.extend(context.list_at(&["spec", "resources"]).iter().cloned());
        for object in objects(&test.cluster_resources)? {
            match object.kind() {
                "ClusterResource" => {
                    cluster.extend(object.list_at(&["spec", "resources"]).iter().cloned());
                    let crds = object.list_at(&["spec", "crds"]).iter().filter_map(Value::as_str);
                    cluster.extend(objects(&crds.map(PathBuf::from).collect::<Vec<_>>())?);
                }
                _ => cluster.push(object),
            }
        }
        let request = json!({"userInfo": user.get("userInfo"), "roles": user.get("roles"), "clusterRoles": user.get("clusterRoles")});
        let request = serde_json::from_value(request).map_err(BrokenTest::UserInfo)?;
        let mut mocks = Mocks {
            http: test.api_call_responses.iter().flat_map(http_mocks).collect(),
            images: context.list_at(&["spec", "images"]).iter().map(image_mock).collect(),
            ..Mocks::default()
        };
        for entry in &test.global_context_entries {
            let listed: Vec<PathBuf> =
                entry.list_at(&["resourceFiles"]).iter().filter_map(Value::as_str).map(PathBuf::from).collect();
            let (object, mock) = global_context_entry(entry, objects(&listed)?);
            cluster.push(object);
            mocks.http.push(mock);
        }
        Ok(Self { folder, options, policies, resources, targets, cluster, values, request, mocks })
    }

    pub fn patched(&self, expected: &Expected) -> Fallible<Vec<Value>> {
        read_with(read_manifests, self.folder, expected.patched_resources.as_slice())
    }

    /// A result is about the object as the named policy leaves it, so later policies are left out. Validation comes
    /// after all mutations, and needs none of the other validating policies.
    pub fn scenario(&self, expected: &Expected, resource: &Value) -> Fallible<Sourced> {
        let mut sourced = Sourced::default();
        let (mut is_past, validates) = (false, expected.topic(&self.policies) == Some(Topic::Validation));
        let only_validates = |it: &Value| Expected::default().topic_in(it) == Some(Topic::Validation);
        for PolicyText { file, line, text, values } in &self.policies {
            let is_beside = !values.is_empty() && values.iter().all(|it| only_validates(it) && !expected.is_policy(it));
            if !(is_beside || (is_past && values.iter().any(manifest::is_mutating_kind))) {
                sourced.add(Input::Policies, file, *line, text);
            }
            is_past |= !validates && values.iter().any(|policy| expected.is_policy(policy));
        }
        let (mut resource, mut request, mut mocks) = (resource.clone(), self.request.clone(), self.mocks.clone());
        let old_object = self.values.apply(expected, &mut resource, &mut request, &mut mocks)?;

        let scenario = &mut sourced.scenario;
        scenario.title = expected.label();
        scenario.resources = yaml::to_yaml(&resource);
        scenario.old_object = old_object.as_ref().map(yaml::to_yaml).unwrap_or_default();
        scenario.cluster = self.cluster.iter().map(yaml::to_yaml).collect::<Vec<_>>().join("---\n");
        (scenario.request, scenario.mocks) = (Section::Fields(request), Section::Fields(mocks));
        self.options.setup.for_engines_alone().apply(&mut sourced);
        Ok(sourced)
    }
}

/// A response that names no method answers both.
fn http_mocks(entry: &Value) -> Vec<HttpMock> {
    let methods = match entry.str_at(&["method"]) {
        "" => vec!["GET", "POST"],
        method => vec![method],
    };
    let status = entry.at(&["response", "statusCode"]).and_then(Value::as_u64).and_then(|it| it.try_into().ok());
    let mock = |method: &str| HttpMock {
        method: method.to_uppercase(),
        url: [entry.str_at(&["url"]), entry.str_at(&["urlPath"])].concat(),
        status: status.filter(|status| *status != 0).unwrap_or(200),
        body: entry.at(&["response", "body"]).cloned().unwrap_or_default(),
    };
    methods.into_iter().map(mock).collect()
}

fn image_mock(image: &Value) -> (String, Value) {
    let rename =
        |(key, value): (&String, &Value)| (if key == "config" { "configData" } else { key }.to_owned(), value.clone());
    (image.str_at(&["image"]).to_owned(), image.as_object().into_iter().flatten().map(rename).collect())
}

/// Makes a GlobalContextEntry that gets its data from a call, and the mock that answers the call.
fn global_context_entry(entry: &Value, mut listed: Vec<Value>) -> (Value, HttpMock) {
    listed.extend(entry.list_at(&["resources"]).iter().cloned());
    let url = format!("https://global-context.invalid/{}", entry.str_at(&["name"]));
    let projection = |it: &Value| {
        let path = [entry.str_at(&["fieldPath"]), it.str_at(&["path"])].join(" | ");
        json!({"name": it.get("name"), "jmesPath": path.trim_start_matches(" | ")})
    };
    let projections: Vec<Value> = entry.list_at(&["projections"]).iter().map(projection).collect();
    let object = json!({
        "apiVersion": "kyverno.io/v2",
        "kind": "GlobalContextEntry",
        "metadata": {"name": entry.get("name")},
        "spec": {"apiCall": {"service": {"url": url}}, "projections": projections},
    });
    (object, HttpMock { url, body: entry.get("data").cloned().unwrap_or(listed.into()), ..HttpMock::default() })
}
