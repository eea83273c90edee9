//! These tests cover what the merge reports to its caller. The cases in `tests/cases/kyverno-merge` cover the merged
//! objects.

use serde_json::{Value, json};

use super::{LossKind::*, *};

fn merge_containers(containers: Value, patch: Value) -> Merged {
    let mut pod = json!({"apiVersion": "v1", "kind": "Pod", "spec": {"containers": containers}});
    let before = pod.clone();
    let merged = merge(&mut pod, &json!({"spec": {"containers": patch}}), false).unwrap();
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
    let merged = merge(&mut holder, &json!({"metadata": {"name": "w"}}), false).unwrap();
    let pointer = "/spec/pod/spec/containers/0/env".to_owned();
    assert_eq!(holder.pointer(&pointer), Some(&json!([{"name": "A"}])));
    assert_eq!((merged.losses, merged.has_strayed), (vec![Loss { pointer, kind: DuplicatesCollapsed }], true));
}

#[test]
fn knowing_that_an_object_is_tidy_changes_no_merge() {
    let env = |names: &[&str]| names.iter().map(|name| json!({"name": name, "value": "new"})).collect::<Value>();
    let items = [
        json!({"name": "a", "image": "x"}),
        json!({"name": "c", "env": env(&["B"])}),
        json!({"name": "c", "env": env(&["B", "B"]), "args": ["x"]}),
        json!({"name": "new", "env": env(&["A", "A"])}),
        json!({"name": "b", "env": [{"value": "keyless"}]}),
        json!({"name": "b", "env": null, "ports": [{"containerPort": 1}, {"containerPort": 1, "protocol": "UDP"}]}),
        json!({"name": "b", "$patch": "delete"}),
        json!({"name": "c", "env": [{"name": "A", "$patch": "replace"}]}),
        json!({"name": 1, "env": {}}),
        json!({"image": "keyless"}),
    ];
    let mut patches = Vec::from_iter(items.iter().map(|item| json!({"spec": {"containers": [item]}})));
    patches.push(json!({"spec": {"containers": [items[1], items[0]], "initContainers": [items[2]]}}));
    patches.extend([
        json!({"metadata": {"finalizers": ["f", "f"]}}),
        json!({"kind": "Widget"}),
        json!({"kind": "Pod"}),
    ]);
    let containers = json!([{"name": "a"}, {"name": "b", "env": env(&["A"])}, {"name": "c", "env": env(&["A", "B"])}]);
    let pod = json!({"apiVersion": "v1", "kind": "Pod", "spec": {"containers": containers}});

    let mut shortcuts = 0;
    for number in 0..patches.len().pow(3) {
        let (mut quick, mut thorough, mut is_tidy) = (pod.clone(), pod.clone(), false);
        for patch in (0..3).map(|digit| &patches[number / patches.len().pow(digit) % patches.len()]) {
            shortcuts += usize::from(is_tidy);
            let expected = merge_into(Merged::default(), &mut thorough, patch);
            let Ok(merged) = merge(&mut quick, patch, is_tidy) else {
                assert!(expected.is_err(), "{patch}");
                break;
            };
            is_tidy = merged.is_tidy;
            assert!(!is_tidy || tidy::is_tidy(&quick, None), "{quick}");
            assert_eq!(
                format!("{:?}", Merged { is_tidy: false, ..merged }),
                format!("{:?}", expected.unwrap()),
                "{patch}"
            );
            assert_eq!(quick.to_string(), thorough.to_string());
        }
    }
    assert!(shortcuts > 1000);
}
