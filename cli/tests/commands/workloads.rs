//! The command follows a workload to its Pod.

use crate::support::{Folder, Run};

const REFUSED: &str = include_str!("../../../static/examples/finding-denied.yaml");

/// Applies the example of a sidecar that Pod Security refuses. The Namespace is used only if `flags` name it.
fn apply(flags: &str) -> Run {
    let case: serde_json::Value = serde_yaml::from_str(REFUSED).unwrap();
    let text = |key: &str| case["scenario"][key].as_str().unwrap();
    let folder = Folder::new()
        .with("policy.yaml", text("policies"))
        .with("deployment.yaml", text("resources"))
        .with("namespace.yaml", text("cluster"));
    folder.run(&format!("apply -p policy.yaml -r deployment.yaml{flags}"))
}

#[test]
fn the_pods_changes_are_printed_and_stay_out_of_the_objects() {
    apply("").exits(0).says("its Pods get").says("fluent-bit");
    let objects = apply(" -o objects").exits(0).out;
    assert!(objects.contains("kind: Deployment") && !objects.contains("fluent-bit"), "{objects}");
}

#[test]
fn a_refused_pod_fails_the_run() {
    apply(" -c namespace.yaml").exits(1).says("no Pod will start").says("error[denied]");
    apply(" -c namespace.yaml --no-checks").exits(1).says("no Pod will start");
}

#[test]
fn a_case_fails_if_it_expects_a_refused_pod_to_be_admitted() {
    let folder = Folder::new()
        .with("right.yaml", REFUSED)
        .with("wrong.yaml", REFUSED.replace("refused: true", "refused: false"));
    folder.run("test right.yaml").exits(0);
    folder.run("test wrong.yaml").exits(1).says("should be admitted");
}
