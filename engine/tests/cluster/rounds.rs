//! Second runs, and refusals.

use super::*;

fn sidecar() -> Value {
    patching(json!({"op": "add", "path": "/spec/containers/-", "value": {"name": "logs", "image": "fluent-bit:3"}}))
}

#[test]
fn an_appended_sidecar_is_refused_for_its_second_run_and_the_precondition_cures_it() {
    let always = json!({"key": "a", "operator": "Equals", "value": "a"});
    for preconditions in [Value::Null, json!([always]), json!({"all": [always]}), json!({"any": [always]})] {
        let mut policy = sidecar();
        if !preconditions.is_null() {
            policy["spec"]["rules"][0]["preconditions"] = preconditions;
        }
        for policies in [stream(std::slice::from_ref(&policy)), policy.to_string()] {
            let scenario = Scenario { policies, ..scenario(&[], &pod()) };
            let refused = result(&scenario);
            assert_eq!(refused.verdict.tone, Tone::Failure);
            let reason = "`p` had a second run, since the `ServiceAccount` plugin changed the object after its first";
            assert!(refused.verdict.text.ends_with(reason), "{}", refused.verdict.text);

            let cured = result(&apply_fix(&scenario, &finding(&refused, FindingCode::Schema).fixes[0]));
            assert_eq!(cured.verdict.tone, Tone::Success, "{}", cured.verdict.text);
            assert_eq!(cured.object["spec"]["containers"].as_array().unwrap().len(), 2);
        }
    }
}

#[test]
fn the_trace_has_each_round_and_what_caused_the_second() {
    let result = result(&scenario(&[sidecar()], &pod()));
    let [round] = steps(&result, StepKind::Round)[..] else { panic!("{:?}", result.steps) };
    assert_eq!(round.reason.as_deref(), Some("runs because the webhook `mutate.kyverno.svc-fail` changed the Pod"));
    let reasons: Vec<_> = steps(&result, StepKind::Webhook).iter().map(|step| step.reason.as_deref()).collect();
    assert_eq!(reasons, [None, Some("is called again because the `ServiceAccount` plugin changed the Pod")]);
}

#[test]
fn a_round_in_which_nothing_happens_is_not_traced() {
    assert!(steps(&result(&scenario(&[labelling()], &pod())), StepKind::Round).is_empty());
}

#[test]
fn a_prefix_that_is_written_twice_is_no_clean_result() {
    let image = "mirror/{{ request.object.spec.containers[0].image }}";
    let mirror = merging(json!({"spec": {"containers": [{"name": "app", "image": image}]}}));
    let mut other = labelling();
    (other["metadata"]["name"], other["spec"]["failurePolicy"]) = ("q".into(), "Ignore".into());
    let result = result(&scenario(&[mirror, other], &pod()));
    assert_eq!(result.object["spec"]["containers"][0]["image"], "mirror/mirror/nginx:1.27");
    assert_eq!(result.verdict.tone, Tone::Caution);
    assert!(result.verdict.text.ends_with("a policy had a second run, and changed it twice"));
    assert!(finding(&result, FindingCode::NotIdempotent).message.contains("the webhook `mutate.kyverno.svc-ignore`"));
}

#[test]
fn mutating_policies_of_mixed_failure_policies_run_in_both_webhooks() {
    let appending = |name: &str, failure_policy: &str| {
        let rule = json!({"apiGroups": [""], "apiVersions": ["v1"], "operations": ["CREATE"], "resources": ["pods"]});
        let patch =
            format!("[JSONPatch{{op: 'add', path: '/spec/containers/-', value: {{'name': '{name}', 'image': 'a'}}}}]");
        let mutation = json!({"patchType": "JSONPatch", "jsonPatch": {"expression": patch}});
        let spec = json!({"failurePolicy": failure_policy, "matchConstraints": {"resourceRules": [rule]}, "mutations": [mutation]});
        object("policies.kyverno.io/v1", "MutatingPolicy", json!({"name": name}), json!({"spec": spec}))
    };
    let verdict = result(&scenario(&[appending("a", "Fail"), appending("b", "Ignore")], &pod())).verdict;
    assert!(verdict.text.contains("both `mpol.validate.kyverno.svc-fail` and `mpol.validate.kyverno.svc-ignore`"));
}

#[test]
fn the_engines_alone_make_one_pass_and_the_verdict_says_so() {
    let result = result(&Scenario { setup: text("engineOnly: true"), ..scenario(&[sidecar()], &pod()) });
    assert_eq!(result.object["spec"]["containers"].as_array().unwrap().len(), 2);
    assert!(result.verdict.text.ends_with("(engines only, with no cluster around them)"));
}

#[test]
fn a_refusal_is_found_with_the_checks_off() {
    let report = evaluate_with(&scenario(&[sidecar()], &pod()), &Options { trace: false, checks: false, now: None });
    assert!(report.results[0].is_refused() && !report.succeeded());
}

#[test]
fn a_refusal_fails_a_case_unless_the_case_expects_it() {
    let report = evaluate(&scenario(&[sidecar()], &pod()));
    let mutated = Expectation { outcome: Some(Outcome::Mutated), ..Expectation::default() };
    assert!(mutated.faults(&report)[0].starts_with("the case expects no refusal"));
    assert!(Expectation { findings: vec![FindingCode::Schema], ..mutated }.faults(&report).is_empty());
    assert!(Expectation::of(&report.results[0]).faults(&report).is_empty());
}

#[test]
fn a_case_of_version_1_may_name_a_finding_that_is_gone() {
    let expect: Expectation =
        serde_yaml::from_str("{findings: [defaults-matter, hint], noFindings: [defaults-matter]}").unwrap();
    assert_eq!((expect.findings, expect.no_findings), (vec![FindingCode::Hint], vec![]));
}

#[test]
fn a_refused_request_sets_off_no_classic_targets() {
    let target = json!({"apiVersion": "v1", "kind": "ConfigMap", "name": "log", "namespace": "shop"});
    let existing = classic("q", json!({"mutate": {"targets": [target], "patchStrategicMerge": {"data": {"a": "b"}}}}));
    let cluster = stream(&[object("v1", "ConfigMap", json!({"name": "log", "namespace": "shop"}), json!({}))]);
    let changed = |first| {
        result(&Scenario { cluster: cluster.clone(), ..scenario(&[first, existing.clone()], &pod()) }).targets.len()
    };
    assert_eq!([labelling(), sidecar()].map(changed), [1, 0]);
}

#[test]
fn a_classic_rule_that_names_delete_lets_it_through() {
    let mut policy = patching(json!({"op": "replace", "path": "/missing", "value": 1}));
    policy["spec"]["rules"][0]["match"]["any"][0]["resources"]["operations"] = json!(["DELETE"]);
    let result = result(&Scenario { request: text("operation: DELETE"), ..scenario(&[policy], &pod()) });
    assert_eq!((result.outcome, result.verdict.tone), (Outcome::Unchanged, Tone::Neutral));
    assert!(result.verdict.text.contains("on `DELETE` Kyverno runs only"));
}
