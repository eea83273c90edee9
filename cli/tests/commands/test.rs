use serde_json::json;

use crate::support::{Folder, POLICY, Run, indented, pod};

fn case(expect: serde_json::Value) -> String {
    let scenario = json!({"title": "A <b> & c", "policies": POLICY, "resources": pod("web")});
    serde_yaml::to_string(&json!({"scenario": scenario, "expect": expect})).unwrap()
}

fn block(mark: &str, text: &str) -> String {
    format!("```yaml\n# mutalab: {mark}\n{text}```\n\n")
}

fn example() -> String {
    block("policy Add a team", POLICY) + &block("resource", &pod("web"))
}

#[test]
fn the_docs_and_the_gallery_are_true() {
    let root = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
    let run = Run::of(Folder::new().command("test --verbose docs static/examples").current_dir(root));
    run.exits(0).says("terraform.md").says("first-mutation.yaml");
}

#[test]
fn a_failure_says_what_differs_and_links_to_itself() {
    let folder = Folder::new()
        .with("cases/good.yaml", case(json!({"outcome": "mutated"})))
        .with("cases/bad.yaml", case(json!({"compare": "subset", "object": {"metadata": {"labels": {"team": "x"}}}})));
    let run = folder.run("test . --junit out.xml").exits(1).says("1 passed, 1 failed, in 2 files");
    let run = run.says("object/metadata/labels/team is \"payments\", expected \"x\"");
    let link = run.out.split_whitespace().find(|word| word.contains("#v1=")).unwrap();
    folder.run(&format!("eval {link}")).exits(0).says("team: payments");

    let xml = folder.read("out.xml");
    assert!(xml.contains("<testsuites name=\"mutalab\" tests=\"2\" failures=\"1\" skipped=\"0\">"), "{xml}");
    assert!(xml.contains("name=\"A &lt;b&gt; &amp; c\"") && xml.contains(link), "{xml}");
}

#[test]
fn a_test_that_checks_nothing_fails() {
    Folder::new().run("test .").exits(1).says("nothing was checked");
    Folder::new().run("test pod.yaml").exits(1).says("unknown field `apiVersion`");
    Folder::new().with("a.yaml", case(json!({}))).run("test .").exits(1).says("checks nothing");
    Folder::new()
        .with("a.yaml", case(json!({"compare": "subset", "object": {}})))
        .run("test .")
        .exits(1)
        .says("checks nothing");
    Folder::new().with("a.yaml", "scenario: [\n").run("test .").exits(1).says("FAIL");
    Folder::new().with("a.md", example()).run("test .").exits(1).says("checks nothing");
    Folder::new().with("a.md", example() + &block("result", "{}\n")).run("test .").exits(1).says("checks nothing");
}

#[test]
fn markdown_examples_are_checked_against_their_results() {
    let result = |team: &str| block("result", &format!("metadata:\n  labels:\n    team: {team}\n"));
    let unchanged = block("request", "namespace: dev\n") + &block("expect", "outcome: unchanged\n");
    let quoted = format!("````md\n{}````\n", block("policy", "["));
    let good = [example(), result("payments"), example(), unchanged, quoted].concat();
    for text in [good.replace('\n', "\r\n"), good] {
        Folder::new().with("a.md", text).run("test a.md").exits(0).says("2 passed, 0 failed");
    }
    let run = |text: String| Folder::new().with("a.md", text).run("test a.md").exits(1);
    run(example() + &result("search")).says("FAIL a.md: line 2 Add a team");
    run(example() + &block("reslut", "")).says("the mark `reslut`");
    run(result("a")).says("begins with a block marked");
    run(format!("1. Step\n\n{}", indented(&(example().replace("location", "locaton") + &result("a")), 3)))
        .says("a.md:12:6");
}

#[test]
fn markdown_examples_are_found_in_tabs_folds_and_shortcodes() {
    for (team, code, count) in [("payments", 0, "1 passed, 0 failed"), ("search", 1, "0 passed, 1 failed")] {
        let blocks = example() + &block("result", &format!("metadata:\n  labels:\n    team: {team}\n"));
        for text in [
            format!("=== \"Tab\"\n\n{}", indented(&blocks, 4)),
            format!("<details>\n{blocks}</details>\n"),
            blocks.replace("```yaml", "{{< highlight yaml >}}").replace("```", "{{< /highlight >}}"),
        ] {
            Folder::new().with("a.md", text).run("test a.md").exits(code).says(count);
        }
    }
}

#[test]
fn a_folder_named_target_is_searched_unless_it_is_a_cache() {
    let folder = || {
        Folder::new().with("a.md", example() + &block("expect", "outcome: mutated\n")).with("target/b.md", example())
    };
    folder().run("test .").exits(1);
    folder().with("target/CACHEDIR.TAG", "").run("test .").exits(0);
}

#[test]
fn markdown_links_must_open() {
    let link = Folder::new().run("link -p policy.yaml -r pod.yaml").out.trim().to_owned();
    let cut = link.get(..90).unwrap();
    let good =
        format!("[a]({link})\n\nSee {link}.\n\n<{link}>\n\n<iframe src=\"{link}&amp;embed\"></iframe>\n\n`{cut}`\n");
    Folder::new().with("a.md", good).run("test a.md").exits(0).says("4 passed");
    Folder::new().with("a.md", format!("\n[a]({cut})")).run("test a.md").exits(1).says("line 2 link").says("cut short");
}

#[test]
fn an_incomplete_answer_passes_with_a_warning_unless_the_case_speaks_of_it() {
    let policies = "{apiVersion: kyverno.io/v1, kind: ClusterPolicy, metadata: {name: p}, spec: {rules: [{
  name: r, match: {resources: {kinds: [Pod]}},
  context: [{name: team, apiCall: {service: {url: 'https://teams.example/'}, default: none}}],
  mutate: {patchStrategicMerge: {metadata: {labels: {team: '{{ team }}'}}}}}]}}";
    let run = |findings: &[&str], no_findings: &[&str]| {
        let expect = json!({"outcome": "mutated", "findings": findings, "noFindings": no_findings});
        let case = json!({"scenario": {"policies": policies, "resources": pod("web")}, "expect": expect});
        Folder::new().with("case.json", case.to_string()).run("test case.json")
    };
    run(&[], &[]).exits(0).says("warn case.json").says("the answer is incomplete: nothing answers");
    assert!(!run(&["incomplete"], &[]).exits(0).out.contains("warn"));
    run(&[], &["incomplete"]).exits(1);
}

#[test]
fn the_junit_file_holds_only_what_xml_can() {
    let folder =
        Folder::new().with("a.yaml", case(json!({"object": "\u{ffff}"})).replace("A <b> & c", r#""\uffff\ufffe\e""#));
    folder.run("test a.yaml --junit out.xml").exits(1).says("object is");
    assert!(!folder.read("out.xml").contains(['\u{ffff}', '\u{fffe}', '\x1b']));
}

#[test]
fn case_files_of_the_first_release_open_whole_and_pass() {
    let released = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released");
    let run = |line: &str| Run::of(Folder::new().command(line).current_dir(released)).exits(0);
    run("test .").says("2 passed");
    run("test . --engine-only").says("2 passed");
    for name in ["fields.yaml", "texts.yaml"] {
        let value = |text: &str| serde_yaml::from_str::<serde_json::Value>(text).unwrap();
        let written = value(&std::fs::read_to_string(format!("{released}/{name}")).unwrap());
        assert_eq!(value(&run(&format!("link --decode {name}")).out), written["scenario"]);
    }
}
