//! ResourceQuotas. Whether each request of the table is refused was seen on kube-apiserver 1.34.3.

use super::*;

fn quota(spec: Value, used: Option<Value>) -> Value {
    let status = used.map(|used| json!({"used": used}));
    object("v1", "ResourceQuota", json!({"name": "q", "namespace": "shop"}), json!({"spec": spec, "status": status}))
}

fn asking(resources: Value) -> Value {
    let mut pod = pod();
    pod["spec"]["containers"][0]["resources"] = resources;
    pod
}

fn under(quota: &Value, policy: Value, resource: &Value) -> ResourceResult {
    result(&Scenario { cluster: quota.to_string(), ..scenario(&[policy], resource) })
}

#[test]
fn a_request_is_refused_if_it_does_not_fit() {
    let named = |kind, spec| object("v1", kind, json!({"name": "a", "namespace": "shop"}), json!({"spec": spec}));
    let service =
        named("Service", json!({"type": "NodePort", "ports": [{"name": "a", "port": 1}, {"name": "b", "port": 2}]}));
    let storage = json!({"requests": {"storage": "2Gi"}});
    let claim = named(
        "PersistentVolumeClaim",
        json!({"accessModes": ["ReadWriteOnce"], "storageClassName": "gold", "resources": storage}),
    );
    let half = asking(json!({"requests": {"cpu": "500m"}}));
    let gold = "gold.storageclass.storage.k8s.io/requests.storage";
    for (spec, used, resource, is_refused) in [
        (json!({"hard": {"pods": "0"}}), json!({}), &pod(), true),
        (json!({"hard": {"count/pods": "2"}}), json!({"count/pods": "2"}), &pod(), true),
        (json!({"hard": {"pods": "2"}}), json!({"pods": "1"}), &pod(), false),
        (json!({"hard": {"services": "0"}}), json!({}), &pod(), false),
        (json!({"hard": {"requests.cpu": "9"}}), json!({}), &pod(), true),
        (json!({"hard": {"limits.cpu": "9"}}), json!({}), &half, true),
        (json!({"hard": {"cpu": "1"}}), json!({"cpu": "500m"}), &half, false),
        (json!({"hard": {"cpu": "1"}}), json!({"cpu": "501m"}), &half, true),
        (json!({"hard": {"requests.ephemeral-storage": "0"}}), json!({}), &pod(), false),
        (json!({"hard": {"pods": "0"}, "scopes": ["BestEffort"]}), json!({}), &pod(), true),
        (json!({"hard": {"pods": "0"}, "scopes": ["BestEffort"]}), json!({}), &half, false),
        (json!({"hard": {"pods": "0"}, "scopes": ["Terminating"]}), json!({}), &pod(), false),
        (json!({"hard": {"services.nodeports": "1"}}), json!({}), &service, true),
        (json!({"hard": {"services.loadbalancers": "0"}}), json!({}), &service, false),
        (json!({"hard": {gold: "1Gi"}}), json!({}), &claim, true),
        (json!({"hard": {gold.replace("gold", "tin"): "1Gi"}}), json!({}), &claim, false),
    ] {
        let result = under(&quota(spec.clone(), Some(used)), labelling(), resource);
        assert_eq!(
            (result.is_refused(), result.succeeded()),
            (is_refused, !is_refused),
            "{spec}: {}",
            result.verdict.text
        );
    }
}

#[test]
fn a_quota_that_does_not_say_what_is_used_refuses_or_is_incomplete() {
    let allowing = |pods| under(&quota(json!({"hard": {"pods": pods}}), None), labelling(), &pod());
    assert!(allowing("0").is_refused());
    assert!(finding(&allowing("5"), FindingCode::Incomplete).message.contains("`status.used`"));
    let mut elsewhere = quota(json!({"hard": {"pods": "0"}}), None);
    elsewhere["metadata"]["namespace"] = "other".into();
    assert_eq!(under(&elsewhere, labelling(), &pod()).verdict.tone, Tone::Success);
}

#[test]
fn a_quota_judges_the_mutated_object() {
    let quota = quota(json!({"hard": {"cpu": "1"}}), Some(json!({})));
    let requesting =
        |cpu| merging(json!({"spec": {"containers": [{"name": "app", "resources": {"requests": {"cpu": cpu}}}]}}));
    assert_eq!(under(&quota, requesting("1"), &pod()).verdict.tone, Tone::Success);
    let refused = under(&quota, requesting("2"), &pod());
    assert!(finding(&refused, FindingCode::Schema).step.is_some(), "{}", refused.verdict.text);
}

#[test]
fn a_quota_among_the_resources_counts_for_those_after_it() {
    let applied = quota(json!({"hard": {"cpu": "1"}}), None);
    let resources = stream(&[pod(), applied, pod(), asking(json!({"requests": {"cpu": "1"}}))]);
    let tones = |cluster: String| {
        let report = evaluate(&Scenario { resources: resources.clone(), cluster, ..scenario(&[labelling()], &pod()) });
        Vec::from_iter(report.results.iter().map(|result| result.verdict.tone))
    };
    assert_eq!(tones(String::new()), [Tone::Success, Tone::Neutral, Tone::Failure, Tone::Success]);
    let replaced = quota(json!({"hard": {"cpu": "9"}}), Some(json!({"cpu": "1"})));
    assert_eq!(tones(replaced.to_string())[3], Tone::Failure);
}
