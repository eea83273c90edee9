//! One run of `kyverno apply`, and what it answered.

use std::{env, fs, path::PathBuf, process};

use mutalab_engine::{
    case::{Expectation, Strictness},
    report::{FindingCode, Outcome},
    scenario::Operation,
};
use mutalab_inputs::World;
use mutalab_kube::Manifest;
use mutalab_model::json::Lookup;
use mutalab_yaml::to_yaml;
use serde_json::{Value, json};

use crate::{Fallible, skip::documents};

pub struct Cli {
    path: PathBuf,
    folder: PathBuf,
}

pub struct Answer {
    pub expect: Expectation,
    /// Why it failed or refused the policy.
    pub message: String,
}

impl Cli {
    pub fn new(path: PathBuf) -> Fallible<Self> {
        let path = fs::canonicalize(&path).unwrap_or(path);
        let output = String::from_utf8(process::Command::new(&path).arg("version").output()?.stdout)?;
        let version =
            output.lines().find_map(|line| line.strip_prefix("Version: ")).ok_or("the CLI gives no version")?;
        // A build from source does not know its version.
        if !version.contains("1.19.") && version != "(devel)" {
            return Err(format!("the CLI is {version}, and Mutalab follows 1.19").into());
        }
        let folder = env::temp_dir().join(format!("mutalab-differential-{}", process::id()));
        fs::create_dir(&folder)?;
        Ok(Self { path, folder })
    }

    pub fn apply(&self, policies: &str, resource: &Value, world: &World) -> Fallible<Answer> {
        let mut command = process::Command::new(&self.path);
        command.current_dir(&self.folder).args(["apply", "policies.yaml"]);
        command.args(["--output", "output.yaml", "--policy-report", "--output-format", "json", "--remove-color"]);
        // The CLI does not run a MutatingPolicy that shares its file with an exception.
        let (exceptions, others): (Vec<_>, Vec<_>) =
            documents(policies).into_iter().partition(|it| it.kind() == "PolicyException");
        fs::write(
            self.folder.join("policies.yaml"),
            if exceptions.is_empty() { policies.to_owned() } else { stream(&others) },
        )?;
        fs::write(self.folder.join("output.yaml"), "")?;
        let mut files = vec![("resource", resource.to_string()), ("values-file", values(resource, world).to_string())];
        files.extend((!exceptions.is_empty()).then(|| ("exception", stream(&exceptions))));
        files.extend(user(world).map(|user| ("userinfo", user.to_string())));
        if policies.contains("targets:") && !world.cluster.objects().is_empty() {
            files.push(("target-resource", stream(world.cluster.objects())));
        }
        for (flag, text) in files {
            fs::write(self.folder.join(format!("{flag}.yaml")), text)?;
            command.arg(format!("--{flag}={flag}.yaml"));
        }
        let output = command.output()?;
        let printed = String::from_utf8([output.stdout, output.stderr].concat())?;
        if let Some(answer) = refusal_or_failure(&printed) {
            return Ok(answer);
        }
        if !output.status.success() {
            return Err(format!("the CLI stopped: {}", printed.trim()).into());
        }
        let written = documents(&fs::read_to_string(self.folder.join("output.yaml"))?);
        Ok(Answer { expect: admitted(resource, written, world.settings.operation), message: String::new() })
    }
}

impl Drop for Cli {
    fn drop(&mut self) {
        fs::remove_dir_all(&self.folder).ok();
    }
}

fn stream(documents: &[Value]) -> String {
    documents.iter().map(to_yaml).collect::<Vec<_>>().join("---\n")
}

fn values(resource: &Value, world: &World) -> Value {
    let namespaces = (!resource.namespace().is_empty()).then(|| world.cluster.namespace(resource.namespace()));
    json!({
        "apiVersion": "cli.kyverno.io/v1alpha1",
        "kind": "Values",
        "globalValues": {"request.operation": world.settings.operation},
        "namespaces": namespaces.as_slice(),
    })
}

fn user(world: &World) -> Option<Value> {
    let request = &world.settings;
    let is_named =
        request.user_info != Default::default() || !request.roles.is_empty() || !request.cluster_roles.is_empty();
    is_named.then(|| {
        json!({
            "apiVersion": "cli.kyverno.io/v1alpha1",
            "kind": "UserInfo",
            "userInfo": request.user_info,
            "roles": request.roles,
            "clusterRoles": request.cluster_roles,
        })
    })
}

fn refusal_or_failure(printed: &str) -> Option<Answer> {
    let line_after = |mark: &str| printed.split_once(mark).and_then(|(_, rest)| rest.lines().next()).map(str::to_owned);
    let failed = |findings| Expectation { outcome: Some(Outcome::Failed), findings, ..Expectation::default() };
    let refusals =
        ["Policies Skipped:\n1. ", "Invalid Policies:\n1. ", "failed to load policies", "failed to compile policy"];
    if let Some(message) = refusals.into_iter().find_map(line_after) {
        return Some(Answer { expect: Expectation { invalid: true, ..Expectation::default() }, message });
    }
    if let Some(message) = line_after("panic: ").filter(|_| printed.contains("goroutine ")) {
        return Some(Answer { expect: failed(vec![FindingCode::UpstreamBug]), message: format!("panic: {message}") });
    }
    let reports = printed.lines().filter_map(|line| serde_json::from_str(line.get(line.find("{\"kind\"")?..)?).ok());
    let message = reports.into_iter().find_map(|report: Value| {
        let error = report.list_at(&["results"]).iter().find(|result| result.str_at(&["result"]) == "error")?;
        Some(error.str_at(&["message"]).to_owned())
    })?;
    Some(Answer { expect: failed(Vec::new()), message })
}

/// The CLI writes the resource  and its targets, some of them several times. The last is the answer.
fn admitted(resource: &Value, written: Vec<Value>, operation: Operation) -> Expectation {
    let identity = |it: &Value| [it.kind(), it.namespace(), it.name()].map(str::to_owned);
    let (mut versions, written): (Vec<_>, Vec<_>) =
        written.into_iter().filter(|it| !it.kind().is_empty()).partition(|it| identity(it) == identity(resource));
    let object = versions.pop().filter(|_| operation != Operation::Delete).unwrap_or_else(|| resource.clone());
    let mut targets: Vec<Value> = Vec::new();
    for target in written {
        targets.retain(|it| identity(it) != identity(&target));
        targets.push(target);
    }
    let is_same = Strictness::Exact.differences(resource, &object, "").is_empty();
    let outcome = Some(if is_same { Outcome::Unchanged } else { Outcome::Mutated });
    Expectation { outcome, object: (!is_same).then_some(object), targets, ..Expectation::default() }
}
