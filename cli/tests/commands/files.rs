//! No file, and no document of one, is passed over in silence.

use serde_json::json;

use crate::support::{Folder, POLICY, indented, list, pod};

const APPLY: &str = "apply -p policy.yaml --no-checks -o patch -r";

#[cfg(unix)]
#[test]
fn a_link_to_a_folder_is_followed_and_a_dangling_one_fails() {
    let case = json!({"scenario": {"policies": POLICY, "resources": pod("web")}, "expect": {"outcome": "failed"}});
    let folder = Folder::new()
        .with("shared/policy.yaml", POLICY)
        .with("cases/a.json", case.to_string())
        .with_link("policies/shared", "../shared")
        .with_link("policies/circle", ".")
        .with_link("policies/.hidden", "gone")
        .with_link("tests/cases", "../cases");
    folder.run("apply -p policies -r pod.yaml").exits(0).says("team: payments");
    folder.run("test tests").exits(1).says("0 passed, 1 failed");

    let folder = folder.with_link("shared/more", "gone").with_link("cases/b.yaml", "gone");
    folder.run("apply -p policies -r pod.yaml").exits(2).says("policies/shared/more: No such file");
    folder.run("test tests").exits(2).says("tests/cases/b.yaml: No such file");
}

#[test]
fn a_list_does_not_hide_the_document_that_it_is_joined_to() {
    let folder = Folder::new().with("joined.yaml", pod("first") + &list(&[pod("second")], 0));
    folder.run(&format!("{APPLY} joined.yaml")).exits(1).says("joined.yaml:19:1");
}

#[test]
fn a_directive_may_open_any_file() {
    let directed = |text: &str| format!("%YAML 1.1\n---\n{text}");
    let folder = Folder::new().with("a.yaml", directed(POLICY)).with("b.yaml", directed(&pod("web")));
    folder.run("apply -p a.yaml -c pod.yaml b.yaml -r b.yaml").exits(0).says("team: payments");
}

#[test]
fn the_encoding_of_a_file_matters_only_if_it_holds_a_test() {
    let case = json!({"scenario": {"policies": POLICY, "resources": pod("web")}, "expect": {"outcome": "mutated"}});
    let folder = Folder::new().with("a.json", case.to_string()).with("a.md", b"caf\xe9").with("b.yaml", b"a: caf\xe9");
    folder.run("test .").exits(0).says("1 passed");
    let folder = folder.with("b.md", b"\ncaf\xe9\n\n```yaml\n# mutalab: policy\n```\n");
    folder.run("test .").exits(1).says("b.md: line 2 is not UTF-8");
}

#[test]
fn a_case_is_found_in_a_folder_however_it_is_written() {
    let case = json!({"scenario": {"policies": POLICY, "resources": pod("web")}, "expect": {"outcome": "failed"}});
    let folder = Folder::new()
        .with("commented.json", format!("// Mine.\n{case:#}"))
        .with("flow.yaml", format!("# Mine.\n---\n{}", case.to_string().replace("\"scenario\":", "scenario: ")))
        .with("indented.yaml", indented(&serde_yaml::to_string(&case).unwrap(), 2))
        .with("values.yaml", "load:\n  scenario: a\n");
    folder.run("test .").exits(1).says("0 passed, 3 failed");
}
