//! What users are told of the way from a workload to its first Pod.

use super::*;

fn workload(api_version: &str, kind: &str, more: Value) -> Value {
    let template = json!({"metadata": {"labels": {"app": "web"}}, "spec": pod()["spec"]});
    let spec = with(json!({"selector": {"matchLabels": {"app": "web"}}, "template": template}), more);
    object(api_version, kind, pod()["metadata"].clone(), json!({"spec": spec}))
}

pub fn deployment() -> Value {
    workload("apps/v1", "Deployment", json!({}))
}

pub fn for_pods_only(mut policy: Value) -> Value {
    policy["metadata"]["annotations"] = json!({"pod-policies.kyverno.io/autogen-controllers": "none"});
    policy
}

fn mirroring() -> Value {
    let container = json!({"name": "{{ element.name }}", "image": "mirror/{{ element.image }}"});
    let each =
        json!({"list": "request.object.spec.containers", "patchStrategicMerge": {"spec": {"containers": [container]}}});
    classic("p", json!({"mutate": {"foreach": [each]}}))
}

fn with_first_fix(scenario: &Scenario, finding: &Finding) -> Scenario {
    apply_fix(scenario, &finding.fixes[0])
}

#[test]
fn a_change_to_the_pod_alone_is_in_the_workloads_verdict() {
    let result = result(&scenario(&[for_pods_only(labelling())], &deployment()));
    assert_eq!(result.outcome, Outcome::Unchanged);
    assert_eq!(result.verdict.tone, Tone::Success);
    assert_eq!(result.verdict.text, "Deployment `web` is unchanged; its Pods get 1 change by `p`");
    let kinds: Vec<_> = result.family().map(|member| member.object["kind"].as_str().unwrap()).collect();
    assert_eq!(kinds, ["Deployment", "ReplicaSet", "Pod"]);
    let metadata = &result.pod.as_ref().unwrap().object["metadata"];
    assert_eq!((&metadata["labels"]["team"], metadata.get("name")), (&json!("a"), None));
}

#[test]
fn the_engines_alone_derive_no_pod() {
    let scenario = Scenario { setup: text("engineOnly: true"), ..scenario(&[labelling()], &deployment()) };
    assert!(result(&scenario).pod.is_none());
}

#[test]
fn each_controller_sends_as_its_own_service_account() {
    let policy =
        for_pods_only(merging(json!({"metadata": {"annotations": {"by": "{{ request.userInfo.username }}"}}})));
    for (kind, account) in [("Deployment", "replicaset"), ("StatefulSet", "statefulset"), ("DaemonSet", "daemon-set")] {
        let result = result(&scenario(std::slice::from_ref(&policy), &workload("apps/v1", kind, json!({}))));
        let sender = &result.pod.unwrap().object["metadata"]["annotations"]["by"];
        assert_eq!(*sender, format!("system:serviceaccount:kube-system:{account}-controller"));
    }
}

#[test]
fn a_rule_that_is_applied_twice_is_named_once() {
    let result = result(&scenario(&[mirroring()], &deployment()));
    let pod = result.pod.as_ref().unwrap();
    assert_eq!(pod.object["spec"]["containers"][0]["image"], "mirror/mirror/nginx:1.27");
    assert_eq!(result.verdict.tone, Tone::Caution);
    assert!(result.verdict.text.contains("`p` is applied twice"), "{}", result.verdict.text);
    assert_eq!(result.verdict.text.matches(", but ").count(), 1, "{}", result.verdict.text);
}

#[test]
fn a_rule_that_settles_in_the_template_is_not_applied_twice() {
    let result = result(&scenario(&[labelling()], &deployment()));
    assert_eq!(result.verdict.tone, Tone::Success);
    assert!(result.family().all(|member| !member.has(FindingCode::NotIdempotent)));
}

#[test]
fn a_sidecar_that_is_appended_twice_stops_the_pod_and_its_fix_lets_it_start() {
    let sidecar = json!({"op": "add", "path": "/spec/containers/-", "value": {"name": "logs", "image": "logs:1"}});
    let scenario = scenario(&[patching(sidecar)], &deployment());
    let refused = result(&scenario);
    assert_eq!(refused.verdict.tone, Tone::Failure);
    assert!(refused.verdict.text.contains("is admitted, but no Pod will start"), "{}", refused.verdict.text);
    assert!(!evaluate(&scenario).succeeded());
    let mended = result(&with_first_fix(&scenario, finding(refused.pod.as_ref().unwrap(), FindingCode::Schema)));
    assert_eq!(mended.pod.unwrap().object["spec"]["containers"].as_array().unwrap().len(), 2);
}

#[test]
fn a_pod_rule_that_fails_on_the_workload_is_blamed_on_autogen() {
    let owner = "{{ request.object.metadata.ownerReferences[0].kind }}";
    let scenario = scenario(&[merging(json!({"metadata": {"labels": {"owner": owner}}}))], &deployment());
    let denied = result(&scenario);
    assert_eq!(denied.outcome, Outcome::Failed);
    let hint = finding(&denied, FindingCode::Hint);
    assert!(hint.message.starts_with("autogen runs"), "{}", hint.message);
    let mended = result(&with_first_fix(&scenario, hint));
    assert_eq!(mended.pod.unwrap().object["metadata"]["labels"]["owner"], "ReplicaSet");
}

#[test]
fn a_rule_on_a_name_that_the_pod_lacks_gets_a_hint() {
    let selection = json!({"any": [{"resources": {"kinds": ["Pod"], "names": ["web-??????????-?????"]}}]});
    let patch = json!({"metadata": {"labels": {"team": "a"}}});
    let policy = classic("p", json!({"match": selection, "mutate": {"patchStrategicMerge": patch}}));
    let result = result(&scenario(&[policy], &deployment()));
    let pod = result.pod.as_ref().unwrap();
    assert_eq!(pod.outcome, Outcome::Unchanged);
    assert!(finding(pod, FindingCode::Hint).message.contains("has no name while it is mutated"));
}

#[test]
fn a_pod_is_disowned_only_by_a_change_to_a_selected_label() {
    for (key, is_disowned) in [("app", true), ("team", false)] {
        let policy = for_pods_only(merging(json!({"metadata": {"labels": {key: "other"}}})));
        let result = result(&scenario(&[policy], &deployment()));
        assert_eq!(result.pod.as_ref().unwrap().has(FindingCode::Disowned), is_disowned);
        assert_eq!(result.verdict.tone, if is_disowned { Tone::Caution } else { Tone::Success });
    }
}

#[test]
fn a_template_that_leaves_its_selector_is_refused() {
    let result = result(&scenario(&[merging(json!({"metadata": {"labels": {"app": "other"}}}))], &deployment()));
    assert!(finding(&result, FindingCode::Schema).is_refusal());
    assert!(result.pod.is_none());
}

#[test]
fn a_workload_with_no_replicas_still_shows_its_pod() {
    let idle = workload("apps/v1", "Deployment", json!({"replicas": 0}));
    let result = result(&scenario(&[labelling()], &idle));
    assert!(result.pod.is_some());
    assert!(finding(&result, FindingCode::Hint).message.contains("`replicas` is 0"));
}

#[test]
fn a_claim_that_is_refused_keeps_the_pod_from_being_created() {
    let claim = json!({"metadata": {"name": "data"}, "spec": {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}});
    let set = workload("apps/v1", "StatefulSet", json!({"volumeClaimTemplates": [claim]}));
    let selection = json!({"any": [{"resources": {"kinds": ["PersistentVolumeClaim"]}}]});
    let patch = json!({"metadata": {"labels": {"team": "not a label"}}});
    let policy = classic("p", json!({"match": selection, "mutate": {"patchStrategicMerge": patch}}));
    let result = result(&scenario(&[policy], &set));
    assert_eq!(result.verdict.tone, Tone::Failure);
    assert!(
        result.verdict.text.contains("no Pod will start: for its PersistentVolumeClaim"),
        "{}",
        result.verdict.text
    );
    assert!(result.pod.unwrap().is_refused());
}

#[test]
fn a_class_that_a_policy_writes_into_the_template_is_not_taken_to_exist() {
    for key in ["priorityClassName", "runtimeClassName"] {
        let rule = json!({
            "match": {"any": [{"resources": {"kinds": ["Deployment"]}}]},
            "mutate": {"patchStrategicMerge": {"spec": {"template": {"spec": {key: "absent"}}}}},
        });
        let policies = [classic("p", rule)];
        let is_doubted = |sent: &Value| result(&scenario(&policies, sent)).pod.unwrap().has(FindingCode::Incomplete);
        let mut sent = deployment();
        assert!(is_doubted(&sent), "{key}");
        sent["spec"]["template"]["spec"][key] = json!("absent");
        assert!(!is_doubted(&sent), "{key}");
    }
}

#[test]
fn a_controllers_request_has_its_role_and_the_workloads_switches() {
    let selection = json!({"any": [{"resources": {"kinds": ["Pod"]}, "clusterRoles": ["system:controller:replicaset-controller"]}]});
    let mut policy = for_pods_only(labelling());
    policy["spec"]["rules"][0]["match"] = selection;
    let pod_with = |request| {
        *result(&Scenario { request: text(request), ..scenario(&[policy.clone()], &deployment()) }).pod.unwrap()
    };
    let (hidden, shown) = (pod_with("{}"), pod_with("{defaults: true, plugins: true}"));
    assert_eq!(hidden.outcome, Outcome::Mutated);
    for added in ["enableServiceLinks", "tolerations"] {
        assert_eq!([&hidden, &shown].map(|pod| pod.object["spec"].get(added).is_some()), [false, true], "{added}");
    }
}
