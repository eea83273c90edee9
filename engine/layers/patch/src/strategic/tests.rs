//! These tests cover what the merge reports to its caller. The cases in `tests/cases/kyverno-merge` cover the merged
//! objects.

use serde_json::{Value, json};

use super::{LossKind::*, *};

fn merge_containers(containers: Value, patch: Value) -> Merged {
    let mut pod = json!({"apiVersion": "v1", "kind": "Pod", "spec": {"containers": containers}});
    let before = pod.clone();
    let merged = merge(&mut pod, &json!({"spec": {"containers": patch}})).unwrap();
    assert_eq!(merged.changed, pod != before);
    merged
}

#[test]
fn each_loss_names_its_list() {
    let env = json!([{"name": "A", "value": "1"}, {"name": "A", "value": "2"}]);
    for (field, old, patch, kind) in [
        ("args", json!(["old"]), json!(["new"]), ListReplaced),
        ("env", env, json!([]), DuplicatesCollapsed),
        ("env", json!([{"name": "A"}]), json!([{"value": "1"}]), ItemsDropped),
        ("ports", json!([{"containerPort": 1, "protocol": "TCP"}]), json!([{"containerPort": 1}]), PatchIgnored),
    ] {
        let merged =
            merge_containers(json!([{"name": "a"}, {"name": "b", field: old}]), json!([{"name": "b", field: patch}]));
        assert_eq!(merged.losses.first(), Some(&Loss { pointer: format!("/spec/containers/1/{field}"), kind }));
    }
}

#[test]
fn an_ordinary_merge_loses_nothing() {
    let containers = json!([{"name": "a", "args": ["x"], "env": [{"name": "A"}]}]);
    for patch in [containers.clone(), json!([{"name": "a", "args": ["x", "y"], "env": [{"name": "B"}]}])] {
        let merged = merge_containers(containers.clone(), patch);
        assert_eq!((merged.losses, merged.uncertain), (vec![], None));
    }
}

#[test]
fn a_port_with_no_number_makes_the_list_uncertain() {
    let merged = merge_containers(json!([{"name": "a", "ports": [{"protocol": "TCP"}]}]), json!([]));
    assert_eq!(merged.uncertain.as_deref(), Some("/spec/containers/0/ports"));
}

#[test]
fn duplicates_are_collapsed_where_the_patch_names_nothing() {
    let env = json!([{"name": "A"}, {"name": "A"}]);
    let pod = json!({"apiVersion": "v1", "kind": "Pod", "spec": {"containers": [{"name": "a", "env": env}]}});
    let mut holder = json!({"apiVersion": "example.com/v1", "kind": "Widget", "spec": {"pod": pod}});
    let merged = merge(&mut holder, &json!({"metadata": {"name": "w"}})).unwrap();
    let pointer = "/spec/pod/spec/containers/0/env".to_owned();
    assert_eq!(holder.pointer(&pointer), Some(&json!([{"name": "A"}])));
    assert_eq!((merged.losses, merged.has_strayed), (vec![Loss { pointer, kind: DuplicatesCollapsed }], true));
}
