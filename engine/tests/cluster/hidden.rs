//! What the result shows when the server's changes are hidden.

use super::*;

fn shown_spec(policy: Value) -> Value {
    result(&scenario(&[policy], &pod())).object["spec"].clone()
}

#[test]
fn the_result_is_the_manifest_and_what_the_policies_did() {
    let result = result(&scenario(&[labelling()], &pod()));
    assert_eq!(json!(result.patch), json!([{"op": "add", "path": "/metadata/labels", "value": {"team": "a"}}]));
    assert_eq!(result.object["spec"], pod()["spec"]);
    assert!(steps(&result, StepKind::Server).iter().all(|step| step.hidden));
}

#[test]
fn policies_see_what_the_server_adds_and_a_hint_says_so() {
    let scenario =
        scenario(&[merging(json!({"spec": {"+(tolerations)": [{"key": "spot", "operator": "Exists"}]}}))], &pod());
    let hidden = result(&scenario);
    assert_eq!((hidden.outcome, &hidden.object), (Outcome::Unchanged, &pod()));
    let shown = result(&apply_fix(&scenario, &finding(&hidden, FindingCode::Hint).fixes[0]));
    assert_eq!(shown.object["spec"]["tolerations"].as_array().unwrap().len(), 2);
}

#[test]
fn what_the_server_adds_to_a_policys_item_is_hidden_too() {
    let sidecar = json!({"name": "logs", "image": "a:1", "imagePullPolicy": "IfNotPresent"});
    let spec = shown_spec(merging(json!({"spec": {"containers": [sidecar]}})));
    assert_eq!(spec, json!({"containers": [sidecar, pod()["spec"]["containers"][0]]}));
}

#[test]
fn a_value_of_the_servers_appears_where_a_policy_changed_it() {
    let toleration = json!({"key": "spot", "operator": "Exists"});
    let appended = shown_spec(patching(json!({"op": "add", "path": "/spec/tolerations/-", "value": toleration})));
    assert_eq!(appended["tolerations"], json!([toleration]));

    let edited =
        shown_spec(patching(json!({"op": "replace", "path": "/spec/tolerations/1/tolerationSeconds", "value": 30})));
    let whole = json!({"key": "node.kubernetes.io/unreachable", "operator": "Exists", "effect": "NoExecute", "tolerationSeconds": 30});
    assert_eq!(edited["tolerations"], json!([whole]));
    assert_eq!(
        shown_spec(merging(json!({"spec": {"dnsPolicy": "Default"}}))),
        with(pod()["spec"].clone(), json!({"dnsPolicy": "Default"}))
    );
}

#[test]
fn a_change_to_hidden_values_alone_is_told() {
    let result = result(&scenario(
        &[patching(json!({"op": "move", "from": "/spec/tolerations/1", "path": "/spec/tolerations/0"}))],
        &pod(),
    ));
    assert_eq!((result.outcome, result.patch.len()), (Outcome::Mutated, 0));
    assert!(result.verdict.text.contains("only in what the API server had added"));
}

#[test]
fn a_changed_entry_of_a_secret_does_not_stay_in_string_data() {
    let secret = object("v1", "Secret", json!({"name": "s"}), json!({"stringData": {"a": "1", "b": "2"}}));
    let rule = json!({"match": {"resources": {"kinds": ["Secret"]}}, "mutate": {"patchStrategicMerge": {"data": {"a": "eA=="}}}});
    let object = result(&scenario(&[classic("p", rule)], &secret)).object;
    assert_eq!((&object["stringData"], &object["data"]), (&json!({"b": "2"}), &json!({"a": "eA=="})));
}

#[test]
fn pruned_blames_a_policy_only_for_what_it_wrote() {
    let mut gated = pod();
    gated["spec"]["hostnameOverride"] = "mine".into();
    for request in ["{}", "{defaults: true, plugins: true}"] {
        let run = |policy| result(&Scenario { request: text(request), ..scenario(&[policy], &gated) });
        assert!(!run(labelling()).has(FindingCode::Pruned));
        let misspelt = run(merging(json!({"spec": {"hostnam": "h", "hostname": "h"}})));
        let pruned: Vec<_> = misspelt.findings.iter().filter(|it| it.code == FindingCode::Pruned).collect();
        assert_eq!(
            (pruned.len(), pruned[0].path.as_deref(), pruned[0].step.is_some()),
            (1, Some("spec.hostnam"), true)
        );
        assert_eq!(json!(misspelt.patch), json!([{"op": "add", "path": "/spec/hostname", "value": "h"}]));
    }
}

#[test]
fn an_update_keeps_what_the_plugins_gave_the_old_object() {
    let reading =
        merging(json!({"metadata": {"labels": {"account": "{{ request.oldObject.spec.serviceAccountName }}"}}}));
    let result = result(&Scenario { request: text("operation: UPDATE"), ..scenario(&[reading], &pod()) });
    assert_eq!(result.verdict.tone, Tone::Success, "{}", result.verdict.text);
    assert_eq!(
        (&result.object["metadata"]["labels"]["account"], &result.object["spec"]),
        (&json!("default"), &pod()["spec"])
    );
}

#[test]
fn a_target_is_defaulted_for_the_policy_and_shown_as_written() {
    let mut existing = pod();
    existing["metadata"]["name"] = "other".into();
    let patch = json!({"metadata": {"labels": {"dns": "{{ target.spec.dnsPolicy }}"}}});
    let mutate =
        json!({"targets": [{"apiVersion": "v1", "kind": "Pod", "name": "other"}], "patchStrategicMerge": patch});
    let policy = classic("p", json!({"match": {"resources": {"kinds": ["ConfigMap"]}}, "mutate": mutate}));
    let trigger = scenario(&[policy], &object("v1", "ConfigMap", json!({"name": "c"}), json!({})));
    let result =
        result(&Scenario { cluster: existing.to_string(), setup: text("kyverno: {permissions: all}"), ..trigger });
    assert_eq!(result.targets[0].original, existing);
    assert_eq!(
        json!(result.targets[0].patch),
        json!([{"op": "add", "path": "/metadata/labels", "value": {"dns": "ClusterFirst"}}])
    );
}

#[test]
fn writing_a_hidden_default_is_the_same_as_leaving_it_out() {
    let restarting =
        |value: &str| merging(json!({"spec": {"restartPolicy": value}, "metadata": {"labels": {"a": "b"}}}));
    let mut explicit = pod();
    explicit["spec"]["restartPolicy"] = "Never".into();
    let removing = merging(json!({"spec": {"restartPolicy": null}, "metadata": {"labels": {"a": "b"}}}));
    let compared = Scenario { compare: stream(&[removing]), ..scenario(&[restarting("Always")], &explicit) };
    assert!(result(&compared).comparison.unwrap().same);
}
