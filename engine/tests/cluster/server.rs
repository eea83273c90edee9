//! What the API server counts as a change, whom it calls, and how it treats the update of a target.

use mutalab_engine::report::Status;

use super::{
    native::{appending, binding},
    *,
};

#[test]
fn unsetting_a_default_is_a_change_and_writing_an_unknown_field_is_none() {
    for (operation, is_change) in [
        (json!({"op": "remove", "path": "/spec/dnsPolicy"}), true),
        (json!({"op": "replace", "path": "/spec/containers/0/imagePullPolicy", "value": ""}), true),
        (json!({"op": "add", "path": "/spec/colour", "value": "red"}), false),
    ] {
        let mut later = patching(operation.clone());
        (later["metadata"]["name"], later["spec"]["failurePolicy"]) = ("q".into(), "Ignore".into());
        let idle = merging(json!({"metadata": {"name": "web"}}));
        let result = result(&scenario(&[idle, later], &pod()));
        assert_eq!(steps(&result, StepKind::Webhook).len(), 2 + usize::from(is_change), "{operation}");
    }
}

#[test]
fn the_second_round_is_applied_only_if_it_changes_the_object() {
    let status = |expression| {
        let policies =
            [appending("p", expression, json!({"reinvocationPolicy": "IfNeeded"})), binding("b", "p", json!({}))];
        let map = object("v1", "ConfigMap", json!({"name": "c", "annotations": {"trail": ""}}), json!({}));
        steps(&result(&scenario(&policies, &map)), StepKind::Round)[0].status
    };
    assert_eq!(status("'p'"), Status::Applied);
    assert_eq!(status("(object.metadata.annotations.trail == '' ? 'p' : '')"), Status::Unchanged);
}

#[test]
fn a_webhooks_condition_that_fails_on_the_mutated_object_denies_the_request() {
    let rule = json!({"apiGroups": [""], "apiVersions": ["v1"], "operations": ["CREATE"], "resources": ["pods"]});
    let patch = "[JSONPatch{op: 'add', path: '/metadata/labels', value: {'team': 'a'}}]";
    let spec = json!({
        "matchConstraints": {"resourceRules": [rule]},
        "matchConditions": [{"name": "c", "expression": "!has(object.metadata.labels) || object.metadata.labels.tier == 'a'"}],
        "mutations": [{"patchType": "JSONPatch", "jsonPatch": {"expression": patch}}],
    });
    let policy = object("policies.kyverno.io/v1", "MutatingPolicy", json!({"name": "p"}), json!({"spec": spec}));
    assert_eq!(result(&scenario(&[policy], &pod())).outcome, Outcome::Failed);
}

#[test]
fn no_webhook_is_sent_a_webhook_configuration() {
    let kind = "MutatingWebhookConfiguration";
    let mut policy = labelling();
    policy["spec"]["rules"][0]["match"] = json!({"resources": {"kinds": [kind]}});
    let scenario =
        scenario(&[policy], &object("admissionregistration.k8s.io/v1", kind, json!({"name": "c"}), json!({})));
    assert_eq!(result(&scenario).outcome, Outcome::Unchanged);
    assert_eq!(result(&Scenario { setup: text("engineOnly: true"), ..scenario }).outcome, Outcome::Mutated);
}

#[test]
fn the_clock_is_reported_only_when_a_policy_reads_it() {
    let timed = merging(json!({"metadata": {"annotations": {"at": "{{ time_now_utc() }}"}}}));
    let mocks = text("now: '2026-01-01T00:00:00Z'");
    let clock = |policy| result(&Scenario { mocks: mocks.clone(), ..scenario(&[policy], &pod()) }).clock;
    assert_eq!([timed, labelling()].map(clock), [Some("2026-01-01T00:00:00Z".to_owned()), None]);
}

#[test]
fn the_empty_status_that_policies_see_is_no_part_of_the_trace() {
    let result = result(&Scenario { request: text("defaults: true"), ..scenario(&[labelling()], &pod()) });
    let server = steps(&result, StepKind::Server);
    assert!(!server.is_empty() && server.iter().flat_map(|step| &step.patch).all(|it| it.path() != "/status"));
}

#[test]
fn only_a_core_secret_loses_outdated_string_data() {
    let widget = object(
        "example.com/v1",
        "Secret",
        json!({"name": "s", "namespace": "shop"}),
        json!({"stringData": {"a": "1"}}),
    );
    let mut policy = merging(json!({"data": {"a": "2"}}));
    policy["spec"]["rules"][0]["match"] = json!({"resources": {"kinds": ["example.com/v1/Secret"]}});
    assert_eq!(result(&scenario(&[policy], &widget)).object, with(widget, json!({"data": {"a": "2"}})));
}

/// A policy that a request for a ConfigMap sets off, and that merges `patch` into an existing Pod.
fn on_existing_pod(trigger: &str, patch: Value, others: &[Value]) -> Scenario {
    let target = json!({"apiVersion": "v1", "kind": "Pod", "name": "web", "namespace": "shop"});
    let matching = json!({"resources": {"kinds": ["ConfigMap"], "operations": ["CREATE", "DELETE"]}});
    let policy =
        classic("q", json!({"match": matching, "mutate": {"targets": [target], "patchStrategicMerge": patch}}));
    let map = object("v1", "ConfigMap", json!({"name": trigger, "annotations": {"trail": ""}}), json!({}));
    let setup = text("kyverno: {permissions: all}");
    Scenario { cluster: pod().to_string(), setup, ..scenario(&[&[policy], others].concat(), &map) }
}

#[test]
fn a_target_is_updated_by_the_background_controller() {
    let signing = [appending("p", "request.userInfo.username", json!({})), binding("b", "p", json!({}))];
    let result = result(&on_existing_pod("c", json!({"metadata": {"annotations": {"trail": ">"}}}), &signing));
    assert_eq!(
        result.targets[0].object["metadata"]["annotations"]["trail"],
        ">system:serviceaccount:kyverno:kyverno-background-controller"
    );
}

#[test]
fn the_update_of_a_target_follows_the_requests_defaults_and_plugins() {
    let scenario = on_existing_pod("c", json!({"colour": "red"}), &[]);
    let result = result(&Scenario { request: text("{defaults: false, plugins: false}"), ..scenario });
    assert_eq!(result.targets[0].object, with(pod(), json!({"colour": "red"})));
}

#[test]
fn an_invalid_trigger_sets_off_targets_only_where_it_is_not_validated() {
    let invalid = on_existing_pod("Not Valid", json!({"metadata": {"labels": {"a": "b"}}}), &[]);
    let deleted = Scenario { request: text("operation: DELETE"), ..invalid.clone() };
    let alone = Scenario { setup: text("engineOnly: true"), ..invalid.clone() };
    assert_eq!([invalid, deleted, alone].map(|scenario| result(&scenario).targets.len()), [0, 1, 1]);
}

#[test]
fn a_target_is_updated_through_its_subresource() {
    let mut scenario = on_existing_pod("c", json!({"status": {"reason": "Checked"}}), &[]);
    scenario.policies = scenario.policies.replace("kind: Pod", "kind: Pod/status");
    assert_eq!(result(&scenario).targets[0].object["status"]["reason"], "Checked");
}

#[test]
fn no_policy_runs_once_a_plugin_has_refused() {
    let mut urgent = pod();
    urgent["spec"]["priority"] = 5.into();
    let result = result(&scenario(&[labelling()], &urgent));
    assert!(result.is_refused() && steps(&result, StepKind::Policy).is_empty());
}

#[test]
fn a_class_that_the_manifest_names_is_taken_to_exist() {
    let mut sandboxed = pod();
    sandboxed["spec"]["runtimeClassName"] = "gvisor".into();
    assert_eq!(result(&scenario(&[labelling()], &sandboxed)).verdict.tone, Tone::Success);
}

#[test]
fn with_the_engines_alone_the_old_object_has_not_been_through_the_plugins() {
    let account = "{{ request.oldObject.spec.serviceAccountName || 'none' }}";
    let reading = scenario(&[merging(json!({"metadata": {"labels": {"account": account}}}))], &pod());
    let (setup, request) = (text("engineOnly: true"), text("{operation: UPDATE, plugins: true}"));
    assert_eq!(result(&Scenario { setup, request, ..reading }).object["metadata"]["labels"]["account"], "none");
}
