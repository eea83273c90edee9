use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{Folder, POLICY, Run, cluster_policy, indented, list, pod};

const APPLY: &str = "apply -p policy.yaml -r";

#[test]
fn each_output_shows_the_change() {
    let folder = Folder::new();
    let output = |format: &str| folder.run(&format!("{APPLY} pod.yaml -o {format}")).exits(0);
    output("diff")
        .says("Pod `default/web`  pod.yaml:1\n✔ Pod `web` is mutated")
        .says("+     team: payments")
        .says("← add-team");
    let object: Value = serde_yaml::from_str(&output("objects").out).unwrap();
    assert_eq!(object["metadata"]["labels"], json!({"team": "payments"}));
    assert_eq!(
        output("patch").out,
        "[{\"op\":\"add\",\"path\":\"/metadata/labels\",\"value\":{\"team\":\"payments\"}}]\n"
    );
    let report: mutalab_engine::Report = serde_json::from_str(&output("json").out).unwrap();
    assert_eq!(report.results[0].object, object);
    output("diff --explain").says("Trace:").says("add /metadata/labels");
}

#[test]
fn resources_come_out_in_order_however_they_are_saved() {
    let pods: Vec<String> = (0..1500).map(|index| pod(&format!("pod-{index}"))).collect();
    let values: Vec<Value> = pods.iter().map(|text| serde_yaml::from_str(text).unwrap()).collect();
    let stream = pods.join("---\n");
    let utf16 = format!("\u{feff}{}", stream.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let folder = Folder::new().with("clean", &stream);
    let run = |folder: &Folder, file: &str| {
        folder.run(&format!("apply -p policy.yaml --engine-only --no-checks -o objects < {file}"))
    };
    let expected = run(&folder, "clean").exits(0).says("1500 resources: 1500 mutated");
    let names: Vec<&str> = expected.out.lines().filter_map(|line| line.strip_prefix("  name: pod-")).collect();
    assert_eq!(names, (0..1500).map(|index| index.to_string()).collect::<Vec<_>>());

    for saved in [
        utf16,
        format!("\u{feff}---\n\n---\n{stream}").into_bytes(),
        list(&pods, 0).into_bytes(),
        list(&pods, 4).into_bytes(),
        format!("{:#}", json!({"apiVersion": "v1", "items": values, "kind": "List"})).into_bytes(),
        values.iter().map(Value::to_string).collect::<String>().into_bytes(),
    ] {
        assert_eq!(run(&Folder::new().with("saved", saved), "saved").exits(0).out, expected.out);
    }
}

#[test]
fn a_list_keeps_its_anchors_and_its_trailing_blank_lines() {
    let map = |data: &str| format!("apiVersion: v1\nkind: ConfigMap\nmetadata: {{name: a}}\ndata: {data}\n");
    let folder = Folder::new()
        .with("anchor.yaml", list(&[map("&shared {a: b}"), map("*shared")], 0))
        .with("kept.yaml", list(&[map("\n  a: |+\n    b\n"), map("{}")], 0));
    let data = |file: &str, index: usize| {
        let report: Value = serde_json::from_str(&folder.run(&format!("{APPLY} {file} -o json")).exits(0).out).unwrap();
        report["results"][index]["object"]["data"].clone()
    };
    assert_eq!(data("anchor.yaml", 1), json!({"a": "b"}));
    assert_eq!(data("kept.yaml", 0), json!({"a": "b\n\n"}));
}

#[test]
fn an_error_shows_its_own_file_and_line() {
    let folder = Folder::new()
        .with("policies/a.yaml", POLICY)
        .with("policies/b.yaml", POLICY.replace("add-team", "b").replace("metadata.labels.team", "metadata..x"))
        .with("policies/.hidden/c.yaml", "[")
        .with("list.yaml", list(&[pod("a"), pod("b").replace("kind: Pod\n", "")], 0));
    let run = folder.run("apply -p policies -r list.yaml").exits(1);
    let run = run.says("b.yaml:8:").says("8 |   location: metadata..x").says("list.yaml:11:3\n  11 | - apiVersion: v1");
    assert!(!run.err.contains("c.yaml"));
}

#[test]
fn a_result_that_the_server_would_refuse_is_a_failure() {
    let bad = pod("bad").replace("nginx", "[]");
    let folder = Folder::new().with("both.yaml", format!("{bad}---\n{}", pod("good")));
    let run = folder.run(&format!("{APPLY} both.yaml -o objects")).exits(1).says("error[schema]");
    let run = run.says("2 resources: 1 mutated, 0 unchanged, 0 denied, 1 refused by the API server");
    assert!(run.out.contains("name: good") && !run.out.contains("name: bad"), "{}", run.out);
    folder.with("a.json", json!({"policies": POLICY, "resources": bad}).to_string()).run("eval a.json").exits(1);
}

#[test]
fn a_warning_is_printed_once_and_fails_the_run_only_when_strict() {
    let policy = cluster_policy("Pod", json!({"mutate": {"patchStrategicMerge": {"spec": {"hostnam": "a"}}}}));
    let pods = vec![pod("web").replace("name: web", "name: web\n  labels: {on: a}"); 50].join("---\n");
    let folder = Folder::new().with("policy.yaml", policy).with("pods.yaml", pods);
    for output in ["diff", "objects"] {
        let run = folder
            .run(&format!("{APPLY} pods.yaml -o {output}"))
            .exits(0)
            .says("49 repeats")
            .says("50 resources, alike");
        let all = run.out + &run.err;
        assert_eq!(["warning[pruned]", "as a boolean"].map(|it| all.matches(it).count()), [1, 1], "{all}");
    }
    folder.run(&format!("{APPLY} pod.yaml --strict")).exits(1);
    Folder::new().run(&format!("{APPLY} pod.yaml --strict")).exits(0);
}

#[test]
fn a_run_with_nothing_to_do_fails() {
    let folder = Folder::new().with("empty.yaml", "# nothing\n");
    folder.run(&format!("{APPLY} empty.yaml")).exits(1).says("no resource");
    folder.run("apply -p empty.yaml -r pod.yaml").exits(1).says("no policy in these files");
    folder.run(&format!("{APPLY} missing.yaml")).exits(2).says("cannot read missing.yaml");
    folder.run("apply -p - -r - < policy.yaml").exits(2).says("only one input");
}

#[test]
fn flags_describe_the_request() {
    let folder = Folder::new().with("request.yaml", "namespace: dev\n").with("broken.yaml", "\noperation: PATCH\n");
    folder.run(&format!("{APPLY} pod.yaml --request request.yaml")).exits(0).says("is unchanged").says("`dev`");
    folder.run(&format!("{APPLY} pod.yaml --request request.yaml -n default")).exits(0).says("is mutated");
    folder.run(&format!("{APPLY} pod.yaml --request broken.yaml")).exits(1).says("broken.yaml:2:12");
    folder.run(&format!("{APPLY} pod.yaml --old-object pod.yaml -o json")).says("\"operation\":\"UPDATE\"");
}

#[test]
fn compared_policies_must_agree() {
    let folder = Folder::new().with("other.yaml", POLICY.replace("payments", "search"));
    folder.run(&format!("{APPLY} pod.yaml --compare policy.yaml")).exits(0).says("give the same result");
    folder.run(&format!("{APPLY} pod.yaml --compare other.yaml")).exits(1).says("+     team: search");
}

#[test]
fn terraform_files_share_their_locals_and_mix_with_yaml() {
    let policy: Value =
        serde_yaml::from_str(&POLICY.replace("payments", "${local.tier}").replace("team", "tier")).unwrap();
    let folder = Folder::new()
        .with("infra/main.tf", format!("resource \"kubernetes_manifest\" \"a\" {{\n  manifest = {policy}\n}}\n"))
        .with("infra/values.tf", "locals { tier = \"gold\" }");
    folder.run("apply -p infra policy.yaml -r pod.yaml").exits(0).says("tier: gold").says("team: payments");
    folder.run("convert infra").exits(0).says("      value: gold\n");
    folder.run("convert infra/main.tf").exits(1).says("`local.tier` cannot be resolved").says("main.tf:2:");
}

#[test]
fn colour_is_for_terminals_and_never_comes_from_the_input() {
    let folder = Folder::new().with("odd.yaml", pod("\"a\\e]0;title\\a\""));
    assert!(!folder.run(&format!("{APPLY} odd.yaml")).out.contains('\x1b'));
    let coloured = Run::of(folder.command(&format!("{APPLY} odd.yaml")).env("CLICOLOR_FORCE", "1"));
    assert!(coloured.out.contains("\x1b[32m") && !coloured.out.contains("\x1b]"));
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let run = Run::of(Folder::new().command(&format!("{APPLY} pod.yaml")).stdout(writer).stderr(Stdio::piped()));
    assert_eq!((run.code, run.err.as_str()), (141, ""));
}

#[test]
fn the_request_file_may_hold_the_old_object() {
    let old = pod("web").replace("name: app", "name: other");
    let request = format!("operation: UPDATE\noldObject: |\n{}", indented(&old, 2));
    let folder = Folder::new().with("request.yaml", request);
    folder.run(&format!("{APPLY} pod.yaml --request request.yaml --strict")).exits(1).says("error[immutable]");
}

#[test]
fn a_flag_wins_over_a_request_file_that_draws_a_warning() {
    let folder = Folder::new().with("request.yaml", "userInfo: {extra: {on: [a]}}\n");
    folder.run(&format!("{APPLY} pod.yaml --request request.yaml -n other")).exits(0).says("is unchanged");
}

#[test]
fn old_objects_stay_paired_past_a_broken_resource() {
    let old = [pod("a"), pod("b")].join("---\n");
    let folder = Folder::new().with("old.yaml", old).with("new.yaml", format!("kind: [Pod\n---\n{}", pod("b")));
    folder.run(&format!("{APPLY} new.yaml --old-object old.yaml")).exits(1).says("✔ Pod `b` is mutated");
}

#[test]
fn an_admission_review_without_a_request_is_an_error() {
    let folder = Folder::new().with("review.yaml", "{apiVersion: admission.k8s.io/v1, kind: AdmissionReview}");
    folder.run(&format!("{APPLY} review.yaml")).exits(1).says("an AdmissionReview needs a `request`");
}

#[test]
fn a_sample_is_offered_for_no_resource_but_not_for_a_broken_one() {
    let folder = Folder::new().with("empty.yaml", "").with("broken.yaml", "a:\n\tb: 1");
    folder.run(&format!("{APPLY} empty.yaml")).exits(1).says("Add a sample");
    assert!(!folder.run(&format!("{APPLY} broken.yaml")).exits(1).err.contains("Add a sample"));
}

#[test]
fn strict_fails_on_a_warning_about_an_input() {
    let folder = Folder::new().with("twice.yaml", "{apiVersion: v1, kind: ConfigMap, metadata: {name: a, name: b}}");
    folder.run(&format!("{APPLY} twice.yaml")).exits(0);
    folder.run(&format!("{APPLY} twice.yaml --strict")).exits(1).says("fails the run with --strict");
    folder.run(&format!("{APPLY} twice.yaml --strict -o markdown")).exits(1).says("Mutalab fails");
}

#[test]
fn a_fix_in_flow_style_is_printed_without_its_comma() {
    let patch = serde_json::json!({"mutate": {"patchStrategicMerge": {"spec": {"hostname": "web"}}}});
    let run = Folder::new()
        .with("policy.yaml", crate::support::cluster_policy("Pod", patch))
        .run(&format!("{APPLY} pod.yaml"));
    assert!(run.out.lines().any(|line| line.trim() == "operations: [CREATE]"), "{}", run.out);
}
