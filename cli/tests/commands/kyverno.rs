use serde_json::{Value, json};

use crate::support::{Folder, Run, pod};

fn policy(name: &str, rules: Value) -> String {
    let spec = json!({"background": false, "rules": rules});
    format!(
        "{}\n",
        json!({"apiVersion": "kyverno.io/v1", "kind": "ClusterPolicy", "metadata": {"name": name}, "spec": spec})
    )
}

fn label_rule(name: &str, value: &str) -> Value {
    let mutate = json!({"patchStrategicMerge": {"metadata": {"labels": {name: value}}}});
    json!({"name": name, "match": {"any": [{"resources": {"kinds": ["Pod"]}}]}, "mutate": mutate})
}

fn labelled(labels: Value) -> String {
    pod("web").replace("metadata:\n", &format!("metadata:\n  labels: {labels}\n"))
}

fn result(rule: &str, result: &str) -> Value {
    json!({"policy": "labels", "rule": rule, "resources": ["web"], "result": result, "patchedResources": "patched.yaml"})
}

fn run(folder: Folder, mut test: Value) -> Run {
    let common = json!({"apiVersion": "cli.kyverno.io/v1alpha1", "kind": "Test", "policies": ["../labels.yaml"], "resources": ["../pod.yaml"]});
    test.as_object_mut().unwrap().extend(common.as_object().unwrap().clone());
    folder.with(".kyverno-test/kyverno-test.yaml", serde_yaml::to_string(&test).unwrap()).run("test .")
}

#[test]
fn a_result_checks_the_rule_and_the_object_after_its_policy() {
    let validate =
        json!({"name": "check", "match": {"any": [{"resources": {"kinds": ["Pod"]}}]}, "validate": {"pattern": {}}});
    let made = json!({"apiVersion": "v1", "kind": "ConfigMap", "name": "a", "namespace": "default", "data": {}});
    let generate = json!({"name": "make", "match": validate["match"], "generate": made});
    let policies = policy("labels", json!([label_rule("team", "a"), validate, generate]))
        + &policy("later", json!([label_rule("x", "y")]));
    let test = |results: Value, team: &str| {
        let folder = Folder::new().with("labels.yaml", &policies);
        run(folder.with(".kyverno-test/patched.yaml", labelled(json!({"team": team}))), json!({"results": results}))
    };
    let validation = json!({"policy": "labels", "rule": "check", "result": "pass"});
    let generation = json!({"policy": "labels", "rule": "make", "result": "pass"});
    test(json!([result("team", "pass"), validation, generation]), "a").exits(0).says("2 passed, 0 failed, 1 skipped");
    test(json!([result("team", "pass")]), "b").exits(1).says("is \"a\", expected \"b\"").says("#v1=");
    test(json!([result("team", "skip")]), "a").exits(1).says("the result is `pass`, expected `skip`");
    test(json!([result("taem", "pass")]), "a").exits(1).says("no rule named `taem`");
    test(json!([{"policy": "lables", "result": "skip"}]), "a").exits(1).says("no policy named");
    test(json!([{"policy": "labels", "resources": ["wbe"], "result": "pass"}]), "a").exits(1).says("has that name");
    test(json!([]), "a").exits(1).says("it has no `results`");
    test(json!([generation]), "a").exits(1).says("nothing was checked");
}

#[test]
fn a_validate_result_checks_what_its_rule_makes_of_the_resource() {
    let rule = |name: &str, kind: &str, validate: Value| json!({"name": name, "match": {"any": [{"resources": {"kinds": [kind]}}]}, "validate": validate});
    let named = |name: &str| json!({"pattern": {"metadata": {"name": name}}});
    let absent = json!({"key": "{{ request.object.absent }}", "operator": "Equals", "value": 1});
    let rules = json!([
        rule("holds", "Pod", named("w*")),
        rule("breaks", "Pod", named("db")),
        rule("spares", "Pod", json!({"pattern": {"metadata": {"(name)": "db", "namespace": "data"}}})),
        rule("errs", "Pod", json!({"deny": {"conditions": {"all": [absent]}}})),
        rule("elsewhere", "Service", named("db")),
    ]);
    let test = |results: &[(&str, &str)]| {
        let results = results.iter().map(|(rule, result)| json!({"policy": "labels", "rule": rule, "result": result}));
        let folder = Folder::new().with("labels.yaml", policy("labels", rules.clone()));
        run(folder, json!({"results": Value::from_iter(results)}))
    };
    test(&[("holds", "pass"), ("breaks", "fail"), ("spares", "skip"), ("errs", "error"), ("elsewhere", "skip")])
        .exits(0)
        .says("5 passed");
    test(&[("breaks", "pass")]).exits(1).says("the result is `fail`, expected `pass`").says("/metadata/name/");
    test(&[("holds", "fail")]).exits(1).says("the result is `pass`, expected `fail`");
    test(&[("elsewhere", "fail")]).exits(1).says("there is no result, expected `fail`");
    test(&[("elsewhere", "pass")]).exits(0).says("checks nothing");
}

#[test]
fn a_validate_result_may_be_about_a_policy_in_cel() {
    let rules = json!([{"apiGroups": [""], "apiVersions": ["v1"], "operations": ["CREATE"], "resources": ["pods"]}]);
    let validations = json!([{"expression": "object.metadata.name == 'db'"}]);
    let spec = json!({"matchConstraints": {"resourceRules": rules}, "validations": validations});
    let document = |api_version: &str, kind: &str, spec: &Value| {
        format!("{}\n", json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": "labels"}, "spec": spec}))
    };
    let (native, binding) =
        ("admissionregistration.k8s.io/v1", json!({"policyName": "labels", "validationActions": ["Deny"]}));
    for policies in [
        document("policies.kyverno.io/v1", "ValidatingPolicy", &spec),
        document(native, "ValidatingAdmissionPolicy", &spec)
            + &document(native, "ValidatingAdmissionPolicyBinding", &binding),
    ] {
        for (result, status) in [("fail", 0), ("pass", 1)] {
            let folder = Folder::new().with("labels.yaml", &policies);
            run(folder, json!({"results": [{"policy": "labels", "result": result}]})).exits(status);
        }
    }
}

#[test]
fn values_and_user_info_reach_the_policy() {
    let mut rule = label_rule("team", "{{ request.userInfo.username }}-{{ teams.data.a }}-{{ request.operation }}");
    rule["context"] = json!([{"name": "teams", "configMap": {"name": "teams", "namespace": "default"}}]);
    rule["match"]["any"][0]["resources"]["namespaceSelector"] = json!({"matchLabels": {"env": "prod"}});
    let values = json!({
        "globalValues": {"request.operation": "UPDATE", "request.object.metadata.labels.\"a.b/c\"": "d"},
        "namespaceSelector": [{"name": "default", "labels": {"env": "prod"}}],
        "policies": [{"name": "labels", "rules": [{"name": "team", "values": {"teams.data.a": "shop"}}]}],
    });
    let folder = Folder::new()
        .with("labels.yaml", policy("labels", json!([rule])))
        .with(".kyverno-test/values.yaml", values.to_string())
        .with(".kyverno-test/user.yaml", "userInfo: {username: ci}")
        .with(".kyverno-test/patched.yaml", labelled(json!({"a.b/c": "d", "team": "ci-shop-UPDATE"})));
    run(folder, json!({"variables": "values.yaml", "userinfo": "user.yaml", "results": [result("team", "pass")]}))
        .exits(0);
}

#[test]
fn the_kind_decides_between_resources_of_one_name() {
    let folder = Folder::new()
        .with("labels.yaml", policy("labels", json!([label_rule("team", "a")])))
        .with("pod.yaml", pod("web") + "---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: web}}");
    let of =
        |kind: &str, result: &str| json!({"policy": "labels", "kind": kind, "resources": ["web"], "result": result});
    run(folder, json!({"results": [of("Pod", "pass"), of("ConfigMap", "skip")]})).exits(0).says("2 passed");
}

#[test]
fn an_exception_skips_the_rule() {
    let exception = json!({
        "apiVersion": "kyverno.io/v2", "kind": "PolicyException", "metadata": {"name": "a", "namespace": "default"},
        "spec": {"exceptions": [{"policyName": "labels", "ruleNames": ["team"]}], "match": {"any": [{"resources": {"kinds": ["Pod"]}}]}},
    });
    let folder = Folder::new()
        .with("labels.yaml", policy("labels", json!([label_rule("team", "a")])))
        .with(".kyverno-test/exception.yaml", exception.to_string())
        .with(".kyverno-test/patched.yaml", pod("web"));
    run(folder, json!({"exceptions": ["exception.yaml"], "results": [result("team", "skip")]})).exits(0);
}

#[test]
fn a_target_is_checked_by_its_own_name() {
    let map = |labels: Value| json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "seen", "labels": labels}});
    let mut rule = label_rule("team", "a");
    rule["mutate"]["targets"] =
        json!([{"apiVersion": "v1", "kind": "ConfigMap", "name": "seen", "namespace": "default"}]);
    let mut expected = result("team", "pass");
    expected["resources"] = json!(["default/seen"]);
    for (team, code) in [("a", 0), ("b", 1)] {
        let folder = Folder::new()
            .with("labels.yaml", policy("labels", json!([rule])))
            .with(".kyverno-test/target.yaml", map(json!({})).to_string())
            .with(".kyverno-test/patched.yaml", map(json!({"team": team})).to_string());
        run(folder, json!({"targetResources": ["target.yaml"], "results": [expected]})).exits(code);
    }
}

fn forbidding_rule() -> Value {
    json!({"name": "forbid", "match": {"any": [{"resources": {"kinds": ["Pod"]}}]}, "validate": {"deny": {}}})
}

#[test]
fn a_policy_that_is_not_scored_warns_where_another_fails() {
    let mut unscored: Value = serde_json::from_str(&policy("labels", json!([forbidding_rule()]))).unwrap();
    unscored["metadata"]["annotations"] = json!({"policies.kyverno.io/scored": "false"});
    for (result, status) in [("warn", 0), ("fail", 1)] {
        let folder = Folder::new().with("labels.yaml", unscored.to_string());
        run(folder, json!({"results": [{"policy": "labels", "rule": "forbid", "result": result}]})).exits(status);
    }
}

#[test]
fn a_validate_result_needs_none_of_the_data_that_another_policy_reads() {
    let mut reader = forbidding_rule();
    reader["context"] = json!([{"name": "image", "imageRegistry": {"reference": "nginx"}}]);
    reader["validate"] = json!({"pattern": {"metadata": {"name": "{{ image.configData.os }}"}}});
    let policies = policy("reader", json!([reader])) + &policy("labels", json!([forbidding_rule()]));
    let test = |policy: &str| {
        let results = json!([{"policy": policy, "rule": "forbid", "result": "fail"}]);
        run(Folder::new().with("labels.yaml", &policies), json!({"results": results}))
    };
    test("labels").exits(0);
    test("reader").exits(1).says("the answer is incomplete");
}

#[test]
fn results_about_payloads_are_skipped() {
    let test = json!({
        "apiVersion": "cli.kyverno.io/v1alpha1",
        "kind": "Test",
        "jsonPayloads": ["payload.json"],
        "results": [{"policy": "labels", "result": "pass"}],
    });
    let folder = Folder::new().with("payloads/kyverno-test.yaml", serde_yaml::to_string(&test).unwrap());
    let folder = folder.with("labels.yaml", policy("labels", json!([forbidding_rule()])));
    let results = json!([{"policy": "labels", "rule": "forbid", "result": "fail"}]);
    run(folder, json!({"results": results})).exits(0).says("1 passed, 0 failed, 1 skipped");
}
