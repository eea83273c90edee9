//! `mutalab explore`.

use serde_json::Value;

use crate::support::{Folder, POLICY, cluster_policy};

#[test]
fn a_difference_is_printed_and_saved_for_eval() {
    let folder = Folder::new().with("other.yaml", POLICY.replace("payments", "billing"));
    let line = "explore -p policy.yaml --compare other.yaml --inputs 5 --save found";
    folder
        .run(line)
        .exits(1)
        .says("at `metadata.labels.team`")
        .says("other.yaml:")
        .says("Found 1 difference in 5 inputs");
    folder.run("eval found/differs-1.yaml").says("give different results");

    let folder = folder.with("found/differs-1.yaml", "mine");
    folder.run(line).says("differs-2.yaml");
    assert_eq!(folder.read("found/differs-1.yaml"), "mine");
}

#[test]
fn a_search_that_finds_nothing_succeeds_and_hands_over_its_inputs() {
    let folder = Folder::new();
    let line = "explore -p policy.yaml --compare policy.yaml -r pod.yaml --inputs 5 --save-inputs tried.jsonl -o json";
    let exploration: Value = serde_json::from_str(&folder.run(line).exits(0).out).unwrap();
    assert_eq!(exploration["tried"], 6);
    let tried = folder.read("tried.jsonl");
    assert!(tried.lines().count() == 6 && tried.lines().next().unwrap().contains("name: web"));
}

#[test]
fn a_search_without_a_policy_fails() {
    Folder::new().with("none.yaml", "").run("explore -p none.yaml").exits(1).says("No policy acted");
}

#[test]
fn a_counterexample_prints_no_secret_of_the_users() {
    let copying = serde_json::json!({"metadata": {"labels": {"copy": "{{ request.object.data.password || 'none' }}"}}});
    let policy = cluster_policy("Secret", serde_json::json!({"mutate": {"patchStrategicMerge": copying}}));
    let secret = "{apiVersion: v1, kind: Secret, metadata: {name: s}, data: {password: aHVudGVyMnp6eg==}}";
    let folder = Folder::new().with("policy.yaml", policy).with("secret.yaml", secret);
    let run = folder.run("explore -p policy.yaml -r secret.yaml --inputs 2").exits(1).says("one of your Secrets");
    assert!(!run.out.contains("aHVudGVy"), "{}", run.out);
}
