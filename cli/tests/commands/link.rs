use serde_json::{Value, json};

use crate::support::{Folder, POLICY, Run, pod};

#[test]
fn a_link_holds_the_files_that_it_was_made_from() {
    for flag in ["--embed", "--readable"] {
        let folder = Folder::new();
        let link = folder.run(&format!("link -p policy.yaml -r pod.yaml --operation update {flag}")).exits(0).out;
        assert!(link.starts_with("http://localhost:8080/#"));
        let decoded = folder.run(&format!("link {}", link.trim())).exits(0);
        let expected = json!({
            "policies": POLICY,
            "resources": pod("web"),
            "request": {"operation": "UPDATE"},
            "setup": {"kubernetes": "1.37"},
        });
        assert_eq!(serde_yaml::from_str::<Value>(&decoded.out).unwrap(), expected);
        folder.run(&format!("eval {}", link.trim())).exits(0).says("team: payments");
        assert_eq!(folder.with("link.txt", link).run("link --decode - < link.txt"), decoded);
    }
}

#[test]
fn the_address_comes_from_a_flag_or_the_environment() {
    let folder = Folder::new();
    let run = |line: &str| Run::of(folder.command(line).env("MUTALAB_URL", "https://a.example/lab/"));
    run("link -p policy.yaml").says("https://a.example/lab/#v1=");
    run("link -p policy.yaml --base-url https://b.example/#old").says("https://b.example/#v1=");
}

#[test]
fn a_cut_link_is_refused() {
    let folder = Folder::new();
    let link = folder.run("link -p policy.yaml").exits(0).out;
    folder.run(&format!("link {}", link.get(..100).unwrap())).exits(2).says("cut short");
}

#[test]
fn the_present_is_supplied_and_pinned_in_the_link() {
    let policy = json!({
        "apiVersion": "kyverno.io/v1", "kind": "ClusterPolicy", "metadata": {"name": "stamp"},
        "spec": {"rules": [{
            "name": "stamp", "match": {"any": [{"resources": {"kinds": ["Pod"]}}]},
            "mutate": {"patchStrategicMerge": {"metadata": {"annotations": {"at": "{{ time_now_utc() }}"}}}},
        }]},
    });
    let (folder, before) = (Folder::new().with("stamp.json", policy.to_string()), jiff::Timestamp::now());
    let link = folder.run("link -p stamp.json -r pod.yaml").exits(0).out;
    let scenario: Value = serde_yaml::from_str(&folder.run(&format!("link {}", link.trim())).out).unwrap();
    let mocks: Value = serde_yaml::from_str(scenario["mocks"].as_str().unwrap()).unwrap();
    let now = mocks["now"].as_str().unwrap();
    assert!(now.parse::<jiff::Timestamp>().unwrap().as_second() >= before.as_second());
    folder.run(&format!("eval {}", link.trim())).says(now);
}
