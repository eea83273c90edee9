//! The cluster around the policies: a stock one, unless the flags say otherwise.

use serde_json::{Value, json};

use crate::support::{Folder, POLICY, cluster_policy, pod};

#[test]
fn an_error_in_the_setup_shows_its_file_and_line() {
    let scenario = json!({"policies": POLICY, "resources": pod("web")});
    let folder = Folder::new()
        .with("setup.yaml", "kyverno:\n  permissions: some\n")
        .with("case.json", json!({"scenario": scenario, "expect": {"outcome": "mutated"}}).to_string());
    for command in ["apply -p policy.yaml -r pod.yaml", "eval case.json", "test case.json"] {
        folder.run(&format!("{command} --setup setup.yaml --engine-only")).exits(1).says("setup.yaml:2:16");
    }
}

#[test]
fn the_setup_is_part_of_a_link() {
    let folder = Folder::new().with("setup.yaml", "kyverno: {exceptions: true} # why\n");
    let linked = |flags: &str| {
        let link = folder.run(&format!("link -p policy.yaml {flags}")).exits(0).out;
        serde_yaml::from_str::<Value>(&folder.run(&format!("link {}", link.trim())).out).unwrap()
    };
    assert_eq!(linked("--engine-only")["setup"], json!({"kubernetes": "1.37", "engineOnly": true}));
    assert_eq!(linked("--kubernetes v1.35.2-eks-1")["setup"], json!({"kubernetes": "1.35.2"}));
    assert_eq!(
        linked("--setup setup.yaml --engine-only")["setup"],
        "kyverno: {exceptions: true} # why\nengineOnly: true\nkubernetes: \"1.37\"\n"
    );
    assert_eq!(linked("--defaults --plugins=false")["request"], json!({"defaults": true, "plugins": false}));
}

#[test]
fn a_repository_is_compared_across_versions() {
    let service = "{apiVersion: v1, kind: Service, metadata: {name: 1st}, spec: {ports: [{port: 80}]}}";
    let folder = Folder::new().with("service.yaml", service).with("setup.yaml", "kubernetes: 1.37\n");
    let apply = |flags: &str| folder.run(&format!("apply -p policy.yaml -r pod.yaml service.yaml {flags}"));
    apply("--kubernetes 1.36 --compare-kubernetes 1.37").exits(0).says("0 changed, 2 same");
    apply("--compare-kubernetes 1.35")
        .exits(1)
        .says("Kubernetes 1.35 gives the same result")
        .says("Service `default/1st` is newly refused")
        .says("1 newly refused");
    apply("--strict").exits(0).says("on Kubernetes 1.34 and 1.35, the result differs");
    apply("--setup setup.yaml --kubernetes 1.35").exits(1).says("on Kubernetes 1.36 and 1.37");
    apply("--kubernetes 1.33").exits(2).says("1.34, 1.35, 1.36 and 1.37");
}

#[test]
fn a_field_that_only_one_version_stores_is_shown_in_both_directions() {
    let folder = Folder::new().with("pod.yaml", pod("web") + "  hostnameOverride: shop\n");
    let apply = |flags: &str| folder.run(&format!("apply -p policy.yaml -r pod.yaml --kubernetes {flags}"));
    apply("1.34 --compare-kubernetes 1.37").exits(1).says("+   hostnameOverride: shop");
    apply("1.37 --compare-kubernetes 1.34").exits(1).says("-   hostnameOverride: shop");
    apply("1.34").says("the API server stores `spec.hostnameOverride`");
    apply("1.37").says("the API server drops `spec.hostnameOverride`").says("= there: remove /spec/hostnameOverride");
    let report = apply("1.34 --compare-kubernetes 1.37 -o json").out;
    let report: serde_json::Value = serde_json::from_str(&report).unwrap();
    assert_eq!(report["results"][0]["comparison"]["patch"][0]["path"], "/spec/hostnameOverride");
}

#[test]
fn every_command_follows_the_version_flags_or_refuses_them() {
    let service = "{apiVersion: v1, kind: Service, metadata: {name: 1st}, spec: {ports: [{port: 80}]}}";
    let scenario = json!({"setup": {"kubernetes": "1.37"}, "policies": POLICY, "resources": service});
    let folder =
        Folder::new().with("case.json", json!({"scenario": scenario, "expect": {"outcome": "mutated"}}).to_string());
    folder.run("test case.json").exits(0);
    folder.run("test case.json --kubernetes 1.35").exits(1).says("the case expects no refusal");
    folder.run("eval case.json --compare-kubernetes 1.36").exits(0);
    folder.run("eval case.json --compare-kubernetes 1.35").exits(1);
    for command in ["test case.json", "explore -p policy.yaml", "migrate -p policy.yaml"] {
        folder.run(&format!("{command} --compare-kubernetes 1.35")).exits(2).says("one version of Kubernetes");
        assert!(!folder.run(&format!("{command} --help")).out.contains("--compare-kubernetes"));
    }
}

fn sidecar() -> String {
    let patch = "- {op: add, path: /spec/containers/-, value: {name: sidecar, image: envoy}}";
    cluster_policy("Pod", json!({"mutate": {"patchesJson6902": patch}}))
}

#[test]
fn a_sidecar_that_the_second_run_appends_again_gets_the_pod_refused() {
    let folder = Folder::new().with("policy.yaml", sidecar());
    let apply = |flags: &str| folder.run(&format!("apply -p policy.yaml -r pod.yaml{flags}"));
    let run = apply("").exits(1).says("error[schema]");
    let verdict = run.out.lines().nth(1).unwrap();
    assert!(
        verdict.starts_with('✖') && verdict.contains("repeats `sidecar`") && verdict.contains("second run"),
        "{verdict}"
    );
    let trace = apply(" --explain").says("· API defaults: ").says("\n    ↻ Second round runs because");
    assert_eq!(trace.out.matches("webhook mutate.kyverno.svc-fail").count(), 2);
    assert_eq!(apply(" -o objects").exits(1).out, "");
    assert_eq!(apply(" -o objects --engine-only").exits(0).out.matches("name: sidecar").count(), 1);
}

#[test]
fn policies_see_the_defaults_and_the_result_shows_them_only_when_asked() {
    let copy = json!({"metadata": {"labels": {"dns": "{{ request.object.spec.dnsPolicy || 'unset' }}"}}});
    let folder =
        Folder::new().with("policy.yaml", cluster_policy("Pod", json!({"mutate": {"patchStrategicMerge": copy}})));
    let link = folder.run("link -p policy.yaml -r pod.yaml --readable").exits(0).out;
    let object = |command: &str| {
        let report: Value = serde_json::from_str(&folder.run(&format!("{command} -o json")).exits(0).out).unwrap();
        let object = &report["results"][0]["object"];
        json!([object["metadata"]["labels"]["dns"], object["spec"]["dnsPolicy"]])
    };
    assert_eq!(object(&format!("eval {}", link.trim())), json!(["ClusterFirst", null]));
    for (flags, expected) in [
        ("", json!(["ClusterFirst", null])),
        (" --defaults", json!(["ClusterFirst", "ClusterFirst"])),
        (" --defaults=false", json!(["unset", null])),
        (" --engine-only", json!(["unset", null])),
    ] {
        assert_eq!(object(&format!("apply -p policy.yaml -r pod.yaml{flags}")), expected, "{flags}");
    }
}

#[test]
fn a_filter_of_the_installation_is_named_with_what_the_policy_would_do() {
    let folder = Folder::new().with("policy.yaml", sidecar());
    let run = folder.run("apply -p policy.yaml -r pod.yaml -n kube-system").exits(0);
    run.says("kube-system").says("If nothing stopped it").says("name: sidecar");
}

#[test]
fn a_kyverno_test_runs_the_engine_alone_and_a_case_does_when_it_is_told_to() {
    let sidecars = json!([{"name": "app"}, {"name": "sidecar"}]);
    let expect = json!({"compare": "subset", "object": {"spec": {"containers": sidecars}}});
    let case = json!({"scenario": {"policies": sidecar(), "resources": pod("web")}, "expect": expect});
    let result = json!({"policy": "policy", "result": "pass", "patchedResources": "patched.yaml"});
    let test = json!({"policies": ["policy.yaml"], "resources": ["pod.yaml"], "results": [result]});
    let folder = Folder::new()
        .with("policy.yaml", sidecar())
        .with("patched.yaml", pod("web") + "  - {name: sidecar, image: envoy}\n")
        .with("kyverno-test.yaml", test.to_string())
        .with("case.json", case.to_string());
    folder.run("test .").exits(1).says("FAIL ./case.json").says("1 passed, 1 failed");
    folder.run("test . --engine-only").exits(0);
}
