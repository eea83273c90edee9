use serde_json::{Value, json};

use crate::support::{Folder, POLICY, indented, pod};

fn scenario(policies: &str) -> String {
    format!("resources: |\n{}policies: |\n{}", indented(&pod("web"), 2), indented(policies, 2))
}

#[test]
fn yaml_json_and_case_files_give_one_report() {
    let folder = Folder::new()
        .with("a.yaml", scenario(POLICY))
        .with("a.json", json!({"policies": POLICY, "resources": pod("web")}).to_string())
        .with("case.yaml", format!("scenario:\n{}expect: {{}}", indented(&scenario(POLICY), 2)));
    let run = folder.run("eval a.yaml --output json").exits(0);
    assert_eq!(serde_json::from_str::<Value>(&run.out).unwrap()["results"][0]["outcome"], "mutated");
    assert_eq!(folder.run("eval - --output json < a.json"), run);
    assert_eq!(folder.run("eval case.yaml --output json"), run);
}

#[test]
fn text_says_why_a_policy_did_nothing() {
    let other = POLICY.replace("add-team", "prod-only").replace("default", "prod");
    let folder = Folder::new().with("a.yaml", scenario(&format!("{POLICY}---\n{other}")));
    folder.run("eval a.yaml").exits(0).says("✔ Pod `web` is mutated").says("○ `prod-only` did not match");
}

#[test]
fn an_error_inside_a_text_shows_the_line_of_the_file() {
    let folder = Folder::new().with("a.yaml", scenario(&POLICY.replace("location", "locaton")));
    folder
        .run("eval a.yaml")
        .exits(1)
        .says("a.yaml:18:5\n  18 |     locaton: metadata.labels.team\n     |     ^^^^^^^");
    folder.run("eval a.yaml --output json").exits(1).says("\"diagnostics\"");
}

#[test]
fn a_file_that_is_no_scenario_is_wrong_usage() {
    let folder = Folder::new().with("a.yaml", "title: a\npolicy: b\n").with("latin1.yaml", b"title: caf\xe9");
    folder.run("eval a.yaml").exits(2).says("unknown field `policy`").says("2 | policy: b");
    folder.run("eval latin1.yaml").exits(2).says("not UTF-8");
    folder.run("eval").exits(2);
}

#[test]
fn very_many_errors_are_counted_and_not_all_shown() {
    let folder = Folder::new().with("a.yaml", scenario(&"---\na: [\n".repeat(130)));
    folder.run("eval a.yaml").exits(1).says("and 30 more");
}
