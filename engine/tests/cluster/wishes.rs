//! A result that is edited by hand gives the mutation that makes it, in the dialect at hand.

use mutalab_engine::assist::{WishError, mutation_for};

use super::*;

/// A Scenario for each dialect, from the policies that an empty pane offers.
fn starts() -> Vec<Scenario> {
    let empty = scenario(&[], &pod());
    evaluate(&empty).offers[0].fixes.iter().map(|fix| apply_fix(&empty, fix)).collect()
}

fn granted(start: &Scenario, edit: impl Fn(&mut Value)) -> Result<(Scenario, Value), WishError> {
    let mut wanted = result(start).object;
    edit(&mut wanted);
    Ok((apply_fix(start, &mutation_for(start, 0, &wanted.to_string(), &Options::default())?), wanted))
}

#[test]
fn each_dialect_gets_a_mutation_that_is_safe_for_absent_parents() {
    for mut start in starts() {
        let mut pod = pod();
        pod["spec"]["nodeSelector"] = json!({"os": "linux"});
        start.resources = pod.to_string();
        let (mended, wanted) = granted(&start, |pod| {
            pod["spec"]["nodeSelector"]["example.com/disk"] = "ssd".into();
            pod["spec"]["containers"][0]["env"] = json!([{"name": "MODE", "value": "fast"}]);
        })
        .unwrap();
        assert_eq!(result(&mended).object, wanted);
        assert_eq!(evaluate(&mended).dialects, evaluate(&start).dialects);
        let bare = result(&Scenario { resources: super::pod().to_string(), ..mended });
        assert_eq!(bare.object["spec"]["nodeSelector"], json!({"example.com/disk": "ssd"}));
    }
}

#[test]
fn a_removal_is_written_wherever_the_dialect_can_remove() {
    for mut start in starts() {
        start.resources =
            with(pod(), json!({"spec": with(pod()["spec"].clone(), json!({"hostname": "h"}))})).to_string();
        let removal = granted(&start, |pod| _ = pod["spec"].as_object_mut().unwrap().remove("hostname"));
        match removal {
            Ok((mended, wanted)) => assert_eq!(result(&mended).object, wanted),
            Err(error) => {
                assert!(start.policies.contains("gatekeeper") && matches!(error, WishError::OutOfReach(_)), "{error}")
            }
        }
    }
}

#[test]
fn an_object_that_the_server_would_refuse_gets_the_reason() {
    let start = &starts()[0];
    let error = granted(start, |pod| pod["spec"]["restartPolicy"] = "Sometimes".into()).unwrap_err();
    assert!(error.to_string().contains("restartPolicy"), "{error}");
    assert!(matches!(granted(start, |_| ()), Err(WishError::Unchanged)));
}

#[test]
fn an_edit_of_a_container_creates_none_where_it_is_absent() {
    for mut start in starts() {
        let mut three = pod();
        let others = ["side", "logs"].map(|name| json!({"name": name, "image": name}));
        three["spec"]["containers"].as_array_mut().unwrap().extend(others);
        start.resources = three.to_string();
        let (mended, _) = granted(&start, |pod| {
            pod["spec"]["hostname"] = "h".into();
            pod["spec"]["containers"][1]["workingDir"] = "/side".into();
            pod["spec"]["containers"][2]["workingDir"] = "/logs".into();
        })
        .unwrap();
        let bare = result(&Scenario { resources: pod().to_string(), ..mended.clone() }).object;
        assert_eq!(bare["spec"], with(pod()["spec"].clone(), json!({"hostname": "h"})), "{}", mended.policies);
    }
}

#[test]
fn text_that_looks_like_a_variable_is_written_as_it_is() {
    for start in starts() {
        let (mended, wanted) = granted(&start, |pod| {
            pod["spec"]["containers"][0]["args"] = json!(["--ip=$(POD_IP)"]);
            pod["metadata"]["annotations"] = json!({"template": "{{ .Data.x }} and {{ .Data.y }}"});
        })
        .unwrap();
        assert_eq!(result(&mended).object, wanted);
    }
}

fn pod_with(spec: Value) -> Value {
    with(pod(), json!({"spec": with(pod()["spec"].clone(), spec)}))
}

fn app_with(fields: Value) -> Value {
    json!({"containers": [with(pod()["spec"]["containers"][0].clone(), fields)]})
}

/// Edits a Pod's `spec` from `old` to `new`, in each dialect but the last `unable`. Each of the `others` is another
/// Pod's `spec`, before and after the mutation that is written.
fn check_edit(old: Value, new: Value, others: &[(Value, Value)], unable: usize) {
    let starts = starts();
    for (number, mut start) in (1..=starts.len()).rev().zip(starts) {
        start.resources = pod_with(old.clone()).to_string();
        let answer = granted(&start, |pod| pod["spec"] = pod_with(new.clone())["spec"].clone());
        if number <= unable {
            assert!(matches!(answer, Err(WishError::OutOfReach(_))), "{}", start.policies);
            continue;
        }
        let (mended, _) = answer.unwrap_or_else(|error| panic!("{error}: {new} after\n{}", start.policies));
        for (before, after) in others.iter().chain([&(new.clone(), new.clone())]) {
            let other = result(&Scenario { resources: pod_with(before.clone()).to_string(), ..mended.clone() });
            assert!(other.succeeded(), "{} from\n{}", other.verdict.text, mended.policies);
            assert_eq!(other.object["spec"], pod_with(after.clone())["spec"], "{}", mended.policies);
        }
    }
}

#[test]
fn a_toleration_is_appended_once_and_the_others_stay() {
    let of = |keys: &[&str]| json!({"tolerations": Value::from_iter(keys.iter().map(|key| json!({"key": key, "operator": "Exists"})))});
    let others = [(json!({}), of(&["gpu"])), (of(&["theirs"]), of(&["theirs", "gpu"]))];
    check_edit(of(&["own"]), of(&["own", "gpu"]), &others, 0);
    check_edit(json!({}), of(&["gpu"]), &others, 0);
    let others = [(json!({}), json!({})), (of(&["theirs", "own"]), of(&["theirs"]))];
    check_edit(of(&["own"]), json!({}), &others, 0);
}

#[test]
fn a_variable_is_appended_to_the_container_of_that_name() {
    let (first, second) = (json!({"name": "A", "value": "a"}), json!({"name": "B", "value": "$(A)"}));
    let stranger = json!({"containers": [{"name": "other", "image": "a"}]});
    let others = [(json!({}), app_with(json!({"env": [second]}))), (stranger.clone(), stranger)];
    check_edit(app_with(json!({"env": [first]})), app_with(json!({"env": [first, second]})), &others, 0);
}

#[test]
fn arguments_are_appended_or_replaced_among_the_others() {
    let of = |args: &[&str]| app_with(json!({"args": args}));
    check_edit(of(&["a"]), of(&["a", "--ip", "$(IP)"]), &[(of(&["b"]), of(&["b", "--ip", "$(IP)"]))], 0);
    check_edit(of(&["a", "-v=1"]), of(&["a", "-v=2"]), &[(of(&["-v=1", "b"]), of(&["-v=2", "b"]))], 1);
}

#[test]
fn a_port_is_named_only_where_it_is() {
    let of = |ports: Value| app_with(json!({"ports": ports}));
    let (plain, named, other) =
        (json!({"containerPort": 80}), json!({"containerPort": 80, "name": "http"}), json!({"containerPort": 9}));
    let others = [(json!({}), json!({})), (of(json!([other, plain])), of(json!([other, named])))];
    check_edit(of(json!([plain])), of(json!([named])), &others, 0);
}

#[test]
fn a_struct_that_would_be_invalid_is_not_created() {
    let of = |seconds| app_with(json!({"livenessProbe": {"exec": {"command": ["true"]}, "timeoutSeconds": seconds}}));
    check_edit(of(2), of(5), &[(json!({}), json!({}))], 0);
}

#[test]
fn an_init_container_is_put_first_where_the_dialect_can() {
    let of = |names: &[&str]| json!({"initContainers": Value::from_iter(names.iter().map(|name| json!({"name": name, "image": "a"})))});
    check_edit(of(&["own"]), of(&["new", "own"]), &[(json!({}), of(&["new"])), (of(&["b"]), of(&["new", "b"]))], 1);
}

#[test]
fn an_edit_of_a_pod_is_one_policy_that_admits_a_deployment() {
    let template = json!({"metadata": {"labels": {"a": "b"}}, "spec": pod()["spec"]});
    let spec = json!({"spec": {"selector": {"matchLabels": {"a": "b"}}, "template": template}});
    let deployment = object("apps/v1", "Deployment", json!({"name": "web"}), spec).to_string();
    for start in starts() {
        for edit in
            [json!({"tolerations": [{"key": "gpu", "operator": "Exists"}]}), json!({"nodeSelector": {"a": "b"}})]
        {
            let (mended, _) = granted(&start, |pod| pod["spec"] = pod_with(edit.clone())["spec"].clone()).unwrap();

            let documents = if start.policies.contains("Binding") { 2 } else { 1 };
            assert_eq!(mended.policies.matches("\n  name: my-edit").count(), documents, "{}", mended.policies);
            assert!(result(&Scenario { resources: deployment.clone(), ..mended }).succeeded());
        }
    }
}

#[test]
fn everyday_edits_are_within_reach() {
    let app = json!({"name": "app", "image": "a:1", "env": [{"name": "A", "value": "a"}]});
    let busy = pod_with(json!({"containers": [app, {"name": "side", "image": "b:1"}]}));
    let of = |api_version, kind, spec| object(api_version, kind, json!({"name": "it"}), json!({"spec": spec}));
    let service = of("v1", "Service", json!({"ports": [{"name": "a", "port": 80}]}));
    let widget = of("example.com/v1", "Widget", json!({"parts": [{"size": 1}]}));
    let term = json!({"weight": 1, "preference": {"matchExpressions": [{"key": "a", "operator": "Exists"}]}});
    let mut refused = Vec::new();
    for (resource, path, value) in [
        (&busy, "/spec/containers/1/image", json!("b:2")),
        (&busy, "/spec/containers/1/imagePullPolicy", json!("Always")),
        (&busy, "/spec/containers/0/env/0/value", json!("b")),
        (&busy, "/spec/containers/0/resources", json!({"limits": {"memory": "1Gi"}})),
        (&busy, "/spec/containers/0/securityContext", json!({"runAsUser": 5, "capabilities": {"drop": ["ALL"]}})),
        (&busy, "/spec/containers/0/ports", json!([{"name": "http", "containerPort": 80}])),
        (&busy, "/spec/containers/0/readinessProbe", json!({"httpGet": {"port": 80}})),
        (&busy, "/spec/containers/-", json!({"name": "logs", "image": "c:1", "args": ["a"]})),
        (&busy, "/spec/volumes", json!([{"name": "tmp", "emptyDir": {}}])),
        (&busy, "/spec/imagePullSecrets", json!([{"name": "pull"}])),
        (&busy, "/spec/affinity", json!({"nodeAffinity": {"preferredDuringSchedulingIgnoredDuringExecution": [term]}})),
        (&service, "/spec/ports/-", json!({"name": "b", "port": 90})),
        (&widget, "/spec/parts/-", json!({"size": 2})),
    ] {
        for start in starts() {
            let start = Scenario { resources: resource.to_string(), ..start };
            let patch: json_patch::Patch =
                serde_json::from_value(json!([{"op": "add", "path": path, "value": value}])).unwrap();
            let error = granted(&start, |object| json_patch::patch(object, &patch).unwrap()).err();
            refused.extend(error.map(|error| format!("{path}, {:?}: {error}", evaluate(&start).dialects)));
        }
    }
    assert!(refused.is_empty(), "{refused:#?}");
}
