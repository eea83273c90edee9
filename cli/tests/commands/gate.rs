//! `apply` as a gate: classes, `--fail-on`, grouping, and the formats that are posted.

use pulldown_cmark::{Event, Options, Parser, Tag};
use serde_json::{Value, json};

use crate::{
    sample::{self, BROKEN, EDITED_LINE},
    secrets::{SECRET, leaks},
    support::{Folder, POLICY, Run, cluster_policy, list, pod},
};

const COMPARE: &str = "apply -p old.yaml --compare new.yaml -r pods.yaml";
const POSTED: [&str; 3] = ["markdown", "sarif", "github"];

fn merging(kind: &str, patch: Value) -> String {
    cluster_policy(kind, json!({"mutate": {"patchStrategicMerge": patch}}))
}

/// Gives each Pod the host name in one of its annotations. A name with `_` in it is refused.
fn host_from(key: &str) -> String {
    merging("Pod", json!({"spec": {"hostname": format!("{{{{ request.object.metadata.annotations.{key} }}}}")}}))
}

/// Each Pod is given as its name, and its host names under `old.yaml` and `new.yaml`.
fn hosts(pods: &[[&str; 3]]) -> Folder {
    let annotated = |[name, old, new]: &[&str; 3]| pod(&format!("{name}\n  annotations: {{old: {old}, new: {new}}}"));
    let pods = Vec::from_iter(pods.iter().map(annotated)).join("---\n");
    Folder::new().with("old.yaml", host_from("old")).with("new.yaml", host_from("new")).with("pods.yaml", pods)
}

fn links(markdown: &str) -> Vec<String> {
    let address = |event| match event {
        Event::Start(Tag::Link { dest_url, .. }) => Some(dest_url.to_string()),
        _ => None,
    };
    Parser::new(markdown).filter_map(address).collect()
}

fn json_of(run: &Run) -> Value {
    serde_json::from_str(&run.out).unwrap()
}

#[test]
fn one_edit_that_breaks_three_workloads_is_told_in_five_lines() {
    let folder =
        sample::with_policies(sample::with_policies(sample::repository(49), "base", "1Gi"), "policies", "256Mi");
    let comment = folder.run("apply -p base --compare policies -r chart.yaml -o markdown").exits(1).out;
    let start = Vec::from_iter(comment.lines().take(5)).join("\n");
    let counts = "200 resources: 3 newly refused, 0 newly admitted, 0 changed, 197 same";
    let place = format!("`default-memory`, at `policies/default-memory.yaml:{EDITED_LINE}`");
    for wanted in BROKEN.into_iter().chain([counts, &place, "requests.memory", "256Mi"]) {
        assert!(start.contains(wanted), "no `{wanted}` in:\n{start}");
    }
    assert!(comment.contains("matched nothing (1):** `label-18` (`policies/label-18.yaml:3`)"), "{comment}");

    let [link] = &links(&comment)[..] else { panic!("{comment}") };
    let report = json_of(&folder.run(&format!("eval {link} -o json")));
    assert_eq!(report["results"][0]["comparison"]["relation"], "newly-refused");
    assert_eq!(report["results"][0]["object"]["metadata"]["name"], "search");
    assert!(!folder.run(&format!("link {link}")).out.contains("label-18"));
}

#[test]
fn each_resource_is_in_one_class_and_the_counts_add_up() {
    let folder = hosts(&[
        ["same", "a", "a"],
        ["changed", "a", "b"],
        ["broken", "a", "b_"],
        ["mended", "a_", "b"],
        ["lost", "a_", "a_"],
    ]);
    let counts = "5 resources: 1 newly refused, 1 newly admitted, 1 changed, 2 same (both sets refuse 1 of them)";
    let run = folder.run(COMPARE).exits(1).says(counts).says("the run fails on 4");
    let verdicts: Vec<&str> = run.out.lines().filter_map(|line| Some(line.split_once(" Pod `default/")?.1)).collect();
    assert_eq!(
        verdicts[..4],
        [
            "broken` is newly refused",
            "lost` is refused by both sets",
            "mended` is newly admitted",
            "changed` is changed"
        ]
    );
    run.says("pods.yaml:11\n! Pod `default/changed`").says("-   hostname: a\n").says("+   hostname: b\n");

    let report = json_of(&folder.run(&format!("{COMPARE} -o json")).exits(1));
    let classes = json!({"newly-refused": 1, "newly-admitted": 1, "changed": 1, "same": 2, "incomplete": 0});
    assert_eq!(
        report["summary"],
        json!({"passes": false, "resources": 5, "failing": 4, "classes": classes, "unmatched": []})
    );
    let second = &report["results"][1];
    assert_eq!(
        json!([second["file"], second["line"], second["namespace"], second["steps"]]),
        json!(["pods.yaml", 11, "default", []])
    );
}

#[test]
fn fail_on_chooses_what_else_fails() {
    let choices =
        ["", " --fail-on newly-refused", " --fail-on changed", " --fail-on newly-admitted,refused", " --fail-on same"];
    for ([old, new], codes) in [
        (["a", "a"], [0, 0, 0, 0, 1]),
        (["a", "b"], [1, 0, 1, 0, 0]),
        (["a", "b_"], [1, 1, 1, 1, 1]),
        (["a_", "b"], [1, 0, 0, 1, 0]),
        (["a_", "a_"], [1, 0, 0, 1, 1]),
    ] {
        let folder = hosts(&[["web", old, new]]);
        assert_eq!(choices.map(|choice| folder.run(&format!("{COMPARE}{choice}")).code), codes, "{old} {new}");
    }
    let folder = hosts(&[["web", "a", "a"]]);
    folder.run(&format!("{COMPARE} --fail-on breaks-updates")).exits(1).says("note[breaks-updates]").says("new.yaml:1");
    folder.run("apply -p old.yaml -r pods.yaml --fail-on pruned").exits(0);
    folder.run("apply -p old.yaml -r pods.yaml --fail-on breaks-updates").exits(1);
    folder.run("apply -p old.yaml -r pods.yaml --fail-on changed").exits(1);
    folder.run(&format!("{COMPARE} --fail-on break-updates")).exits(2);
    for code in ["breaks-updates", "version-note", "hint"] {
        folder.run(&format!("apply -p old.yaml -r pods.yaml --fail-on {code} --no-checks")).exits(2);
    }
    folder.run(&format!("{COMPARE} --fail-on version-note")).exits(2);
    // A change that mends a finding passes.
    folder.with("new.yaml", POLICY).run(&format!("{COMPARE} --fail-on breaks-updates")).exits(0);
}

#[test]
fn a_comparison_that_shows_nothing_fails() {
    let lenient = format!("{COMPARE} --fail-on newly-refused");
    let call = json!({"context": [{"name": "a", "apiCall": {"urlPath": "/version"}}], "mutate": {"patchStrategicMerge": {"spec": {"hostname": "{{ a }}"}}}});
    let both = |policy: String| hosts(&[["web", "a", "a"]]).with("old.yaml", &policy).with("new.yaml", policy);
    both(cluster_policy("Pod", call)).run(&lenient).exits(1).says("0 same, 1 incomplete");
    both(merging("Service", json!({"spec": {}})))
        .run(&lenient)
        .exits(1)
        .says("nothing was compared")
        .says("1 policy matched nothing");
    for output in ["diff", "markdown"] {
        let empty = both(host_from("old")).with("new.yaml", "").run(&format!("{lenient} -o {output}"));
        let Run { out, err, .. } = empty.exits(1).says("no policy in the files of");
        assert!(!format!("{out}{err}").contains("resource"), "{out}{err}");
    }
    let broken = both(host_from("old")).with("new.yaml", POLICY.replace("metadata.labels.team", "metadata..x"));
    broken
        .run(&format!("{lenient} -o markdown"))
        .exits(1)
        .says("**Error in an input (1):** `new.yaml:8`")
        .says("0 changed");
    // The first policies of a repository are compared with none.
    both(host_from("old")).with("old.yaml", "").run(&lenient).exits(0).says("1 changed");
}

#[test]
fn validating_policies_are_compared_too() {
    let demanding = |image: &str| {
        let pattern = json!({"spec": {"containers": [{"image": image}]}});
        cluster_policy("Pod", json!({"validate": {"failureAction": "Enforce", "pattern": pattern}}))
    };
    let folder = hosts(&[["web", "a", "a"]]).with("old.yaml", demanding("*")).with("new.yaml", demanding("ng*"));
    assert!(!folder.run(COMPARE).exits(0).says("1 same").err.contains("matched nothing"));
    folder.with("new.yaml", demanding("redis")).run(COMPARE).exits(1).says("1 newly refused").says("edited: `policy`");
}

#[test]
fn strict_reads_the_findings_of_the_second_sets_pod() {
    let assign = |location: &str| {
        let apply_to = json!([{"groups": [""], "versions": ["v1"], "kinds": ["Pod"]}]);
        let spec = json!({"applyTo": apply_to, "location": location, "parameters": {"assign": {"value": "a"}}});
        format!(
            "{POLICY}---\n{}",
            json!({"apiVersion": "mutations.gatekeeper.sh/v1", "kind": "Assign", "metadata": {"name": "p"}, "spec": spec})
        )
    };
    let job = "{apiVersion: batch/v1, kind: Job, metadata: {name: j}, spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: b}]}}}}";
    let folder = Folder::new().with("old.yaml", POLICY).with("new.yaml", assign("spec.hostnam")).with("pods.yaml", job);
    folder.run(COMPARE).exits(0).says("warning[pruned]: for its Pod").says("new.yaml:13");
    folder.run(&format!("{COMPARE} --strict")).exits(1);
}

#[test]
fn a_thousand_pods_with_one_cause_fit_on_a_screen() {
    let pods = Vec::from_iter((0..1000).map(|index| pod(&format!("pod-{index}")))).join("---\n");
    let own_host = |end: &str| {
        merging("Pod", json!({"spec": {"hostname": format!("{{{{ request.object.metadata.name }}}}{end}")}}))
    };
    let folder = Folder::new().with("pods.yaml", pods).with("old.yaml", own_host("")).with("new.yaml", own_host("_"));
    for policies in ["old.yaml", "old.yaml --compare new.yaml"] {
        let run = folder.run(&format!("apply -r pods.yaml --engine-only --no-checks -p {policies}"));
        let run = run.says("= 1000 resources").says("Pod `default/pod-1`  pods.yaml:10\n").says("and 995 more");
        assert!(run.out.lines().count() + run.err.lines().count() < 40, "{}", run.out);
    }
}

#[test]
fn a_few_changes_that_differ_are_each_shown() {
    let folder = hosts(&[["a", "one", "x"], ["b", "two", "x"], ["c", "one", "x"]]);
    let run =
        folder.run("apply -p old.yaml -r pods.yaml").exits(0).says("= 2 resources, alike").says("= 3 resources, alike");
    let counts = ["hostname: one", "hostname: two", "note[breaks-updates]"].map(|it| run.out.matches(it).count());
    assert_eq!(counts, [1, 1, 1], "{}", run.out);
    assert_eq!(folder.run("apply -p old.yaml -r pods.yaml --all").out.matches("hostname: one").count(), 2);
}

#[test]
fn sarif_and_annotations_point_at_the_policy_and_at_each_resource() {
    let folder = hosts(&[]).with(
        "a,b.yaml",
        list(&["fine", "bad_"].map(|host| pod(&format!("web\n  annotations: {{old: fine, new: {host}}}"))), 0),
    );
    let output =
        |format: &str| folder.run(&format!("apply -p old.yaml --compare ./new.yaml -r a,b.yaml -o {format}")).exits(1);
    let log = json_of(&output("sarif"));
    let told = |result: &Value| {
        let place = &result["locations"][0]["physicalLocation"];
        json!([result["ruleId"], result["level"], place["artifactLocation"]["uri"], place["region"]["startLine"]])
    };
    let results = Value::from_iter(log["runs"][0]["results"].as_array().unwrap().iter().map(told));
    assert_eq!(
        results,
        json!([["newly-refused", "error", "new.yaml", 1], ["newly-refused", "error", "a%2Cb.yaml", 12]])
    );
    assert_eq!(log["runs"][0]["tool"]["driver"]["rules"][0]["id"], "newly-refused");
    output("github")
        .says("::error file=new.yaml,line=1,title=Mutalab%3A Newly refused::Pod `default/web`: ")
        .says("::error file=a%2Cb.yaml,line=12,");
}

#[test]
fn the_users_text_stays_text() {
    let text =
        "@team #12 <img src=x> [a](http://b.example) www.``c.``example *d* :e: {0} ` ```\n```\n# f\r::error::g 100%0A";
    let named = json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": text}});
    let plain = json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "plain"}});
    let folder = Folder::new().with("policy.yaml", merging("ConfigMap", json!({"data": {"a": text}})));
    let folder = folder.with("@a`.json", format!("{named}{plain}"));
    let output =
        |format: &str| folder.run(&format!("apply -p policy.yaml -r @a`.json -o {format}")).exits(1).says("@team").out;

    let (comment, mut is_in_block, mut headings) = (output("markdown"), false, 0);
    for event in Parser::new_ext(&comment, Options::all()) {
        match event {
            Event::Start(Tag::CodeBlock(_)) => is_in_block = true,
            Event::End(_) => is_in_block = false,
            Event::Start(Tag::Heading { .. }) => headings += 1,
            Event::Text(text) if !is_in_block => {
                assert!(!["@", "#", "<", "//", "c.e", ":e:"].iter().any(|it| text.contains(it)), "{text}")
            }
            Event::Html(_) | Event::InlineHtml(_) | Event::Start(Tag::Emphasis | Tag::Image { .. }) => {
                panic!("{comment}")
            }
            _ => {}
        }
    }
    assert!(
        headings == 1 && links(&comment).iter().all(|link| link.starts_with("http://localhost:8080/#v1=")),
        "{comment}"
    );

    let annotations = output("github");
    assert!(
        annotations.contains("100%250A")
            && annotations.split(['\n', '\r']).all(|line| line.is_empty() || line.contains("title=Mutalab"))
    );
    let log: Value = serde_json::from_str(&output("sarif")).unwrap();
    let message = log["runs"][0]["results"][0]["message"]["text"].as_str().unwrap();
    assert!(message.contains("\\[a\\](http") && message.contains("{{0}}"), "{message}");
}

#[test]
fn no_posted_report_holds_a_secrets_data() {
    let copying = |kind: &str, source: &str, field: &str| {
        let context = json!([{"name": "db", "apiCall": {"urlPath": "/api/v1/namespaces/default/secrets/db"}}]);
        let copy = json!({"metadata": {field: {"copy": format!("{{{{ base64_decode({source}.data.password) }}}}!")}}});
        let context = if source == "db" { context } else { json!([]) };
        cluster_policy(kind, json!({"context": context, "mutate": {"patchStrategicMerge": copy}}))
    };
    let folder = || Folder::new().with("secret.yaml", SECRET).with("setup.yaml", "kyverno: {permissions: all}");
    // An annotation shows in a diff, and a label with `!` in it is quoted by a refusal.
    for field in ["annotations", "labels"] {
        for (policy, inputs) in [
            (copying("Secret", "request.object", field), "-r secret.yaml"),
            (copying("Pod", "db", field), "-r pod.yaml -c secret.yaml --setup setup.yaml"),
            (
                copying("Pod", "db", field).replace("secrets", "{{ to_lower('SECRETS') }}"),
                "-r pod.yaml -c secret.yaml --setup setup.yaml",
            ),
        ] {
            let folder = folder().with("copy.yaml", policy);
            for policies in ["-p copy.yaml --fail-on changed", "-p policy.yaml --compare copy.yaml"] {
                assert!(leaks(&folder.run(&format!("apply {policies} {inputs}")).out));
                for format in POSTED {
                    let run =
                        folder.run(&format!("apply {policies} {inputs} -o {format}")).exits(1).says("Secret's data");
                    assert!(!leaks(&(run.out.replace(['(', ')'], " ") + &run.err)), "{}", run.out);
                    assert_eq!(links(&run.out).is_empty(), format != "markdown");
                }
            }
        }
    }
    let broken = folder().with("secret.yaml", SECRET.replace("password: ", "password: *"));
    for format in POSTED {
        let run = broken.run(&format!("apply -p policy.yaml -r secret.yaml -o {format}")).exits(1).says("secret.yaml");
        assert!(!leaks(&(run.out + &run.err)));
    }
}

#[test]
fn a_comment_stays_within_githubs_limit() {
    let noise =
        |seed: u64| String::from_iter((1..300).map(|index: u64| format!("{:x} ", (seed + index).pow(5) % 999_983)));
    let map = |index: u64| json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": format!("key-{index}")}, "data": {"a": noise(index * 7)}});
    let policy = merging("ConfigMap", json!({"data": {"{{ request.object.metadata.name }}": "x"}}));
    let folder = Folder::new()
        .with("policy.yaml", policy)
        .with("maps.json", String::from_iter((0..100).map(|it| map(it).to_string())));
    let comment = folder.run("apply -p policy.yaml -r maps.json -o markdown").exits(0).says("There is no room for").out;
    assert!((50_000..65_000).contains(&comment.len()), "{}", comment.len());
}

#[test]
fn a_config_map_of_the_stream_counts_after_it_and_goes_into_the_link() {
    let context = json!([{"name": "teams", "configMap": {"name": "teams", "namespace": "default"}}]);
    let patch = json!({"metadata": {"labels": {"team": "{{ teams.data.team }}"}}});
    let policy = cluster_policy("Pod", json!({"context": context, "mutate": {"patchStrategicMerge": patch}}));
    let map = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: teams}\ndata: {team: search}\n";
    let folder = Folder::new().with("policy.yaml", policy).with("map.yaml", map).with("late.yaml", pod("late"));
    let line = "apply -p policy.yaml -r pod.yaml map.yaml late.yaml";
    folder
        .run(line)
        .exits(1)
        .says("✔ Pod `late` is mutated")
        .says("team: search")
        .says("1 mutated, 1 unchanged, 1 denied");
    let links = links(&folder.run(&format!("{line} -o markdown")).out);
    folder.run(&format!("eval {}", links[0])).exits(1).says("is denied");
    folder.run(&format!("eval {}", links[1])).exits(0).says("team: search");
}

#[test]
fn a_resource_with_no_old_object_is_created() {
    let folder = Folder::new()
        .with("old.yaml", [pod("gone"), pod("b")].join("---\n"))
        .with("new.yaml", [pod("b"), pod("a")].join("---\n"));
    let operations = |flags: &str| {
        let report = json_of(
            &folder.run(&format!("apply -p policy.yaml -r new.yaml --old-object old.yaml -o json{flags}")).exits(0),
        );
        json!([report["results"][0]["operation"], report["results"][1]["operation"], report["diagnostics"][0]["line"]])
    };
    assert_eq!(operations(""), json!(["UPDATE", "CREATE", null]));
    assert_eq!(operations(" --operation UPDATE"), json!(["UPDATE", "UPDATE", 10]));
}

#[test]
fn a_policy_that_relabels_a_namespace_is_the_cause_of_its_refused_pods() {
    let level = |level: &str| {
        merging("Namespace", json!({"metadata": {"labels": {"pod-security.kubernetes.io/enforce": level}}}))
    };
    let namespace = "apiVersion: v1\nkind: Namespace\nmetadata: {name: shop}\n";
    let folder = Folder::new()
        .with("old.yaml", level("baseline"))
        .with("new.yaml", level("restricted"))
        .with("pods.yaml", format!("{}---\n{namespace}", pod("web\n  namespace: shop")));
    let out = folder.run(COMPARE).exits(1).out;
    let (of_pod, _) = out.split_once("Namespace `shop`").unwrap();
    assert!(of_pod.contains("is newly refused") && of_pod.contains("edited: `policy`\n    --> new.yaml:1"), "{out}");
}

#[test]
fn a_policy_that_changes_a_config_map_is_the_cause_of_what_is_read_from_it() {
    let context = json!([{"name": "hosts", "configMap": {"name": "hosts", "namespace": "default"}}]);
    let mutate = json!({"patchStrategicMerge": {"spec": {"hostname": "{{ hosts.data.web }}"}}});
    let reader =
        cluster_policy("Pod", json!({"context": context, "mutate": mutate})).replace("\"policy\"", "\"reader\"");
    let set = |host: &str| format!("{reader}\n---\n{}", merging("ConfigMap", json!({"data": {"web": host}})));
    let hosts = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: hosts}\n";
    let folder = Folder::new()
        .with("old.yaml", set("a"))
        .with("new.yaml", set("a_"))
        .with("pods.yaml", format!("{hosts}---\n{}", pod("web")));
    let out = folder.run(COMPARE).exits(1).out;
    let (of_pod, _) = out.split_once("ConfigMap `default/hosts`").unwrap();
    assert!(of_pod.contains("is newly refused") && of_pod.contains("edited: `policy`"), "{out}");
}

#[test]
fn a_new_policy_that_fails_unseen_or_is_not_run_is_told() {
    let comment = |rule: Value| {
        let added = cluster_policy("Pod", rule).replace(r#""background""#, r#""failurePolicy":"Ignore","background""#);
        let folder = Folder::new().with("old.yaml", POLICY).with("new.yaml", format!("{POLICY}\n---\n{added}"));
        folder.with("pods.yaml", pod("web")).run(&format!("{COMPARE} -o markdown"))
    };
    let host = |source: &str| json!({"patchStrategicMerge": {"spec": {"hostname": format!("{{{{ {source} }}}}")}}});
    comment(json!({"mutate": host("request.object.spec.nothing")})).exits(0).says("With the second set").says("failed");
    let context = json!([{"name": "c", "configMap": {"name": "c", "namespace": "default"}}]);
    comment(json!({"context": context, "mutate": host("c.data.host")})).exits(1).says("there is no ConfigMap");
    let generate = json!({"apiVersion": "v1", "kind": "ConfigMap", "name": "a", "namespace": "default", "data": {}});
    let run = comment(json!({"generate": generate})).exits(0).says("does not run");
    assert!(!run.out.contains("matched nothing"), "{}", run.out);
}

#[test]
fn a_line_of_a_secret_that_has_lost_its_indentation_is_not_posted() {
    let torn = "apiVersion: v1\nkind: Secret\nmetadata: {name: s}\nstringData:\n  key: |\n    a\nHUNTER2: x\n";
    for format in ["sarif", "github"] {
        let run = Folder::new()
            .with("torn.yaml", torn)
            .run(&format!("apply -p policy.yaml -r torn.yaml --strict -o {format}"));
        assert!(!run.exits(1).says("a finding").out.contains("HUNTER2"));
    }
}
