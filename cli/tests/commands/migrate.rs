//! `mutalab migrate`.

use serde_json::Value;

use crate::support::Folder;

const CLASSIC: &str = "\
apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata: {name: team}
spec:
  rules:
  - name: team
    match: {any: [{resources: {kinds: [ConfigMap]}}]}
    mutate:
      patchStrategicMerge:
        metadata: {labels: {team: payments}}
";

#[test]
fn the_rewrite_is_all_of_standard_output() {
    let folder = Folder::new().with("old.yaml", CLASSIC);
    let rewrite = folder.run("migrate -p old.yaml --inputs 5").exits(0).says("team: Found no difference in 5 inputs");
    assert!(rewrite.out.starts_with("apiVersion: policies.kyverno.io/v1\nkind: MutatingPolicy\n"));
    folder.with("new.yaml", &rewrite.out).run("explore -p old.yaml --compare new.yaml --inputs 5").exits(0);
}

#[test]
fn a_difference_is_shown_at_its_line_and_saved() {
    let folder =
        Folder::new().with("old.yaml", CLASSIC.replace("metadata: {labels: {team: payments}}", "data: {size: 7}"));
    folder.run("migrate -p old.yaml --inputs 5 --save found").exits(1).says("old.yaml:9").says("kind: ConfigMap");
    assert!(folder.read("found/differs-1.yaml").contains("compare:"));
}

#[test]
fn json_holds_the_rewrite_and_its_search() {
    let folder = Folder::new().with("old.yaml", CLASSIC);
    let run = folder.run("migrate -p old.yaml --to admission-policy --inputs 5 -o json").exits(0);
    let migration: Value = serde_json::from_str(&run.out).unwrap();
    assert!(migration["yaml"].as_str().unwrap().contains("kind: MutatingAdmissionPolicyBinding"));
    assert_eq!(migration["checks"][0]["exploration"]["tried"], 5);
}
