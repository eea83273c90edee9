//! The mutate and validate results of a `kyverno-test.yaml`. Where `kyverno test` passes without having checked
//! anything, as for a rule that does not exist, the result fails here.

mod fixture;
mod judge;
mod manifest;
mod validation;
mod values;

use std::{path::Path, sync::Arc};

use mutalab_kube::Manifest;
use mutalab_yaml as yaml;
use serde_json::Value;

pub use self::manifest::is_same_object;
use self::{
    fixture::Fixture,
    manifest::{Expected, TestFile, Topic},
};
use super::{State, Test, TestOptions};
use crate::{
    BrokenTest, Fallible,
    files::{self, File},
    scenario_file,
};

const OTHER_TOPIC: &str = "it is about neither a mutation nor a validation";
const PAYLOAD: &str = "it is about a payload, and not about a request to a cluster";

pub fn is_test(text: &str) -> bool {
    let has_line = |start: &str| text.lines().any(|line| line.trim_end().starts_with(start));
    has_line("apiVersion: cli.kyverno.io/") && has_line("kind: Test")
}

pub fn tests(file: &Arc<File>, folder: &Path, options: &TestOptions) -> Fallible<Vec<Test>> {
    let (mut tests, mut line_of) = (Vec::new(), files::line_counter(&file.text));
    for bytes in yaml::split_documents(&file.text) {
        let (line, text) = (line_of(bytes.start), file.text.get(bytes).unwrap_or_default());
        if let Some(manifest) = scenario_file::parse::<Option<TestFile>>(file, text, line)? {
            tests.extend(run(&manifest, folder, options)?);
        }
    }
    Ok(tests)
}

fn run(manifest: &TestFile, folder: &Path, options: &TestOptions) -> Fallible<Vec<Test>> {
    if manifest.has_only_payloads() {
        let skipped = |expected: &Expected| Test { name: expected.label(), state: State::Skipped(PAYLOAD) };
        return Ok(manifest.results.iter().map(skipped).collect());
    }
    let policies = fixture::read_policies(manifest, folder)?;
    let is_run = policies.iter().flat_map(|text| &text.values).any(|it| Expected::default().topic_in(it).is_some());
    if is_run && manifest.results.is_empty() && manifest.checks.is_empty() {
        return Err(BrokenTest::NoResults.into());
    }
    let (ours, others): (Vec<&Expected>, _) =
        manifest.results.iter().partition(|expected| expected.topic(&policies).is_some());
    let skipped = |expected: &Expected| Test { name: expected.label(), state: State::Skipped(OTHER_TOPIC) };
    let mut tests: Vec<Test> = others.into_iter().map(skipped).collect();
    if !manifest.checks.is_empty() {
        tests.push(Test { name: "checks".to_owned(), state: State::Skipped("assertion trees are not run") });
    }
    if !ours.is_empty() {
        let fixture = Fixture::read(manifest, folder, policies, options)?;
        tests.extend(ours.into_iter().flat_map(|expected| tests_of(expected, &fixture)));
    }
    Ok(tests)
}

/// Makes a test for each resource or target that the result names, or for all of them if it names none.
fn tests_of(expected: &Expected, fixture: &Fixture<'_>) -> Vec<Test> {
    let names = expected.names();
    let test = |what: &str, state: Fallible<State>| Test {
        name: format!("{} on {what}", expected.label()),
        state: state.unwrap_or_else(State::broken),
    };
    let all = || fixture.resources.iter().chain(&fixture.targets);
    let meant = expected.meant(&all().collect::<Vec<_>>());
    let is_wanted = |object: &&Value| meant.contains(object);
    let resources = fixture.resources.iter().filter(is_wanted);
    let is_validation = expected.topic(&fixture.policies) == Some(Topic::Validation);
    let judge = if is_validation { validation::resource } else { judge::resource };
    let mut tests: Vec<Test> = resources.map(|it| test(&it.title(), judge(expected, it, fixture))).collect();
    let targets = fixture.targets.iter().filter(is_wanted).filter(|target| !fixture.resources.contains(target));
    tests.extend(targets.map(|it| test(&it.title(), judge::target(expected, it, fixture))));

    let unknown = names.iter().filter(|name| !all().any(|object| manifest::is_named(object, name)));
    tests.extend(unknown.map(|name| test(&format!("`{name}`"), Err(BrokenTest::UnknownResource.into()))));
    if tests.is_empty() {
        tests.push(test("nothing", Err(BrokenTest::NoResources.into())));
    }
    tests
}
