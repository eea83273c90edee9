//! The cluster around the policies: a stock one, unless the flags say otherwise.

use serde_json::{Value, json};

use crate::support::{Folder, POLICY, pod};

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
    assert_eq!(linked("--engine-only")["setup"], json!({"engineOnly": true}));
    assert_eq!(
        linked("--setup setup.yaml --engine-only")["setup"],
        "kyverno: {exceptions: true} # why\nengineOnly: true\n"
    );
    assert_eq!(linked("--defaults --plugins=false")["request"], json!({"defaults": true, "plugins": false}));
}
