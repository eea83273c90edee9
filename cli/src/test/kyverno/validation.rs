//! Whether a validating rule gives what a Kyverno test's result expects.

use mutalab_engine::{
    Judged, Prepared, Ruling,
    report::{FindingCode, StepKind, walk_steps},
    scenario::Section,
};
use mutalab_model::json::Lookup;
use serde_json::Value;

use super::{fixture::Fixture, judge, manifest::Expected};
use crate::{
    Fallible,
    test::{State, case::TestRun, failure::Failure},
};

pub fn resource(expected: &Expected, resource: &Value, fixture: &Fixture<'_>) -> Fallible<State> {
    let mut sourced = fixture.scenario(expected, resource)?;
    let prepared = Prepared::new(&sourced.scenario, &crate::options_now());
    let (policy, request) = match judge::subject(expected, fixture, &prepared.report([]), prepared.requests().first()) {
        Ok(subject) => subject,
        Err(fault) => return Ok(State::Failed(Failure::plain(&TestRun::of(&sourced, fixture.options), fault))),
    };
    let judged = prepared.judge(request);
    let gaps = judged.remarks.iter().filter(|remark| remark.code == FindingCode::Incomplete);
    let mut faults: Vec<String> = gaps.map(|gap| format!("the answer is incomplete: {}", gap.message)).collect();

    let (actual, why) = result(expected, &judged);
    let is_unscored = policy.str_at(&["metadata", "annotations", "policies.kyverno.io/scored"]) == "false";
    let actual = actual.map(|word| if word == "fail" && is_unscored { "warn" } else { word });
    let mut warnings = Vec::new();
    match (actual, expected.result.as_str()) {
        (Some(actual), wanted) if actual == wanted => {}
        (None, "skip") => {}
        // `kyverno test` takes no result for any result. Such a rule does let the resource in.
        (None, "pass") => warnings.push("the rule gives no result for this resource, so it checks nothing".to_owned()),
        (None, wanted) => faults.push(format!("there is no result, expected `{wanted}`: {why}")),
        (Some(actual), wanted) => faults.push(format!("the result is `{actual}`, expected `{wanted}`: {why}")),
    }
    if faults.is_empty() {
        return Ok(State::Passed { warnings });
    }
    // `engineOnly` would show no validation, so the failure's link opens the Scenario in a cluster.
    sourced.scenario.setup = Section::default();
    Ok(State::Failed(Failure::of(&TestRun::of(&sourced, fixture.options), faults, &[])))
}

/// The gravest result of the named rule, or of the policy if none is named, and the trace's reason for it.
fn result(expected: &Expected, judged: &Judged) -> (Option<&'static str>, String) {
    const WORDS: [(Ruling, &str); 4] =
        [(Ruling::Error, "error"), (Ruling::Fail, "fail"), (Ruling::Pass, "pass"), (Ruling::Skip, "skip")];
    let own = judged.judgements.iter().filter(|(judgement, _)| {
        let judge = &judgement.judge;
        judge.policy == expected.policy_name() && (judge.rule.is_empty() || expected.is_rule(&judge.rule))
    });
    let gravest =
        WORDS.iter().find_map(|(ruling, word)| Some((*word, own.clone().find(|it| it.0.ruling == *ruling)?.1)));

    let mut why = None;
    walk_steps(&judged.steps, &mut |path| {
        let is_meant = match (gravest, path) {
            (Some((_, id)), [.., step]) => Some(step.id) == id,
            (None, [stage, .., step]) if stage.kind == StepKind::Validation => match step.kind {
                StepKind::Rule => expected.is_rule(&step.name),
                kind => kind == StepKind::Policy && step.name == expected.policy_name(),
            },
            _ => false,
        };
        why = why.take().or_else(|| judge::reason(path.last().filter(|_| is_meant)?));
    });
    (gravest.map(|(word, _)| word), why.unwrap_or_else(|| "the request does not reach validation".to_owned()))
}
