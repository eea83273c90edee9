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
    let policies =
        policy("labels", json!([label_rule("team", "a"), validate])) + &policy("later", json!([label_rule("x", "y")]));
    let test = |results: Value, team: &str| {
        let folder = Folder::new().with("labels.yaml", &policies);
        run(folder.with(".kyverno-test/patched.yaml", labelled(json!({"team": team}))), json!({"results": results}))
    };
    let validation = json!({"policy": "labels", "rule": "check", "result": "pass"});
    test(json!([result("team", "pass"), validation]), "a").exits(0).says("1 passed, 0 failed, 1 skipped");
    test(json!([result("team", "pass")]), "b").exits(1).says("is \"a\", expected \"b\"").says("#v1=");
    test(json!([result("team", "skip")]), "a").exits(1).says("the result is `pass`, expected `skip`");
    test(json!([result("taem", "pass")]), "a").exits(1).says("no rule named `taem`");
    test(json!([{"policy": "lables", "result": "skip"}]), "a").exits(1).says("no mutation policy named");
    test(json!([{"policy": "labels", "resources": ["wbe"], "result": "pass"}]), "a").exits(1).says("has that name");
    test(json!([]), "a").exits(1).says("it has no `results`");
    test(json!([validation]), "a").exits(1).says("nothing was checked");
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
