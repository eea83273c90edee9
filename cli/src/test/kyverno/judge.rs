//! Whether a Report gives what a Kyverno test's result expects of a mutation.

use mutalab_engine::{
    Report,
    case::Strictness,
    report::{Input, ResourceResult, Severity, Status, Step, StepKind, walk_steps},
};
use mutalab_kube::Manifest;
use mutalab_model::json::Lookup;
use serde_json::Value;

use super::{
    fixture::Fixture,
    manifest::{self, Expected},
};
use crate::{
    BrokenTest, Fallible,
    test::{
        State,
        case::{self, TestRun},
        failure::{Compared, Failure},
    },
};

pub fn resource(expected: &Expected, resource: &Value, fixture: &Fixture<'_>) -> Fallible<State> {
    let sourced = fixture.scenario(expected, resource)?;
    judge(expected, fixture, &TestRun::of(&sourced, fixture.options), None)
}

/// A target is judged in the run of the first resource that selects it.
pub fn target(expected: &Expected, target: &Value, fixture: &Fixture<'_>) -> Fallible<State> {
    for trigger in &fixture.resources {
        let sourced = fixture.scenario(expected, trigger)?;
        let run = TestRun::of(&sourced, fixture.options);
        let targets = run.report.results.first().map_or(&[][..], |result| &result.targets);
        let index = targets.iter().position(|selected| manifest::is_same_object(&selected.original, target));
        if index.is_some() || run.report.has_errors() {
            return judge(expected, fixture, &run, index);
        }
    }
    if expected.result == "skip" { Ok(State::PASSED) } else { Err(BrokenTest::UnselectedTarget.into()) }
}

/// The policy that a result is about, with what was `found` for its resource; or why the result can check nothing.
pub fn subject<'f, T>(
    expected: &Expected,
    fixture: &'f Fixture<'_>,
    report: &Report,
    found: Option<T>,
) -> Result<(&'f Value, T), String> {
    let mut errors = report.diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error);
    let (Some(found), None) = (found, errors.clone().next()) else {
        let what = if errors.any(|error| error.input == Input::Policies) { "a policy" } else { "an input" };
        return Err(format!("{what} has an error"));
    };
    let Some(policy) = fixture.policies.iter().flat_map(|text| &text.values).find(|it| expected.is_policy(it)) else {
        return Err(format!("this test has no policy named `{}`", expected.policy_name()));
    };
    let rules = policy.list_at(&["spec", "rules"]);
    if manifest::has_rules(policy) && !rules.iter().any(|rule| expected.is_rule(rule.str_at(&["name"]))) {
        let names: Vec<&str> = rules.iter().map(|rule| rule.str_at(&["name"])).collect();
        let (policy, rule, names) = (policy.name(), &expected.rule, names.join("`, `"));
        return Err(format!("`{policy}` has no rule named `{rule}`, so this checks nothing; it has `{names}`"));
    }
    Ok((policy, found))
}

fn judge(expected: &Expected, fixture: &Fixture<'_>, run: &TestRun<'_>, target: Option<usize>) -> Fallible<State> {
    let (is_classic, result) = match subject(expected, fixture, &run.report, run.report.results.first()) {
        Ok((policy, result)) => (manifest::has_rules(policy), result),
        Err(fault) => return Ok(State::Failed(Failure::plain(run, fault))),
    };

    let mut faults = case::gaps(result);
    let step = deciding_step(expected, result, is_classic);
    let actual = word(step.map_or(Status::Unmatched, |step| step.status), is_classic);
    if actual != expected.result && (actual, expected.result.as_str()) != ("error", "fail") {
        let why = step.and_then(reason).unwrap_or_else(|| result.verdict.text.clone());
        faults.push(format!("the result is `{actual}`, expected `{}`: {why}", expected.result));
    }

    let object = target.and_then(|index| result.targets.get(index)).map_or(&result.object, |target| &target.object);
    let mut compared = Vec::new();
    if let Some(path) = &expected.patched_resources {
        // Tests of a skipped rule often name a file that is not there.
        let patched =
            fixture.patched(expected).or_else(|error| if actual == "skip" { Ok(Vec::new()) } else { Err(error) })?;
        let holds = |object: &Value| patched.iter().find(|it| manifest::is_same_object(it, object));
        // A trigger's result may hold only its targets.
        let targets = result.targets.iter().filter(|_| target.is_none()).map(|target| &target.object);
        let pairs: Vec<_> = std::iter::once(object).chain(targets).filter_map(|it| Some((holds(it)?, it))).collect();
        if pairs.is_empty() && actual == "pass" {
            faults.push(format!("{} does not hold {}, so its change is not checked", path.display(), object.title()));
        }
        compared.extend(pairs.into_iter().map(|(wanted, object)| Compared {
            name: "object".to_owned(),
            expected: placed(wanted, object),
            actual: object.clone(),
            strictness: Strictness::Tidy,
        }));
    }
    faults.extend(compared.iter().flat_map(Compared::differences));
    Ok(if faults.is_empty() { State::PASSED } else { State::Failed(Failure::of(run, faults, &compared)) })
}

/// Finds the step that got furthest among those of the named rule, or of a policy that has no rules.
fn deciding_step<'a>(expected: &Expected, result: &'a ResourceResult, is_classic: bool) -> Option<&'a Step> {
    let mut steps = Vec::new();
    walk_steps(&result.steps, &mut |path| {
        let is_within = path.iter().any(|step| step.kind == StepKind::Policy && step.name == expected.policy_name());
        let is_meant = |step: &&&Step| match is_classic {
            true => step.kind == StepKind::Rule && expected.is_rule(&step.name),
            false => step.kind == StepKind::Policy,
        };
        steps.extend(path.last().filter(is_meant).filter(|_| is_within).copied());
    });
    let order = [Status::Failed, Status::Applied, Status::Unchanged, Status::Skipped];
    steps.into_iter().min_by_key(|step| order.iter().position(|status| *status == step.status).unwrap_or(order.len()))
}

/// Kyverno calls a classic rule that changes nothing skipped, while a CEL policy that has run passes.
fn word(status: Status, is_classic: bool) -> &'static str {
    match status {
        Status::Applied => "pass",
        Status::Unchanged if !is_classic => "pass",
        Status::Failed => "error",
        _ => "skip",
    }
}

pub fn reason(step: &Step) -> Option<String> {
    let own = step.reason.as_ref().map(|reason| format!("`{}` {reason}", step.name));
    own.or_else(|| step.steps.iter().find_map(reason))
}

/// An expected object that names no namespace is in the default one, like the resource.
fn placed(wanted: &Value, actual: &Value) -> Value {
    let mut wanted = wanted.clone();
    if let Some(metadata) = wanted.get_mut("metadata").and_then(Value::as_object_mut) {
        match actual.namespace() {
            "" => metadata.shift_remove("namespace"),
            namespace => metadata.insert("namespace".to_owned(), namespace.into()),
        };
    }
    wanted
}
