//! No link or log holds a Secret's data unless that is asked for.

use serde_json::{Value, json};

use crate::support::{Folder, POLICY, Run, cluster_policy, indented};

/// The password, and the same in base64.
const FORMS: [&str; 2] = ["hunter2", "aHVudGVyMg"];
pub const SECRET: &str = "apiVersion: v1\nkind: Secret\nmetadata: {name: db}\ndata:\n  password: aHVudGVyMg==\n";

/// Whether the text, or a link in it, holds the password.
pub fn leaks(text: &str) -> bool {
    let links = text.split([' ', '\n', '<']).filter(|word| word.contains("#v1="));
    let decoded: String = links.map(|link| Folder::new().run(&format!("link {link}")).exits(0).out).collect();
    FORMS.iter().any(|form| text.contains(form) || decoded.contains(form))
}

#[test]
fn a_link_leaves_the_data_out_and_says_so() {
    let answer = json!({"http": [{"url": "/a", "body": serde_yaml::from_str::<Value>(SECRET).unwrap()}]});
    let folder = Folder::new().with("secret.yaml", SECRET).with("mocks.json", answer.to_string());
    for flag in ["-r secret.yaml", "-c secret.yaml", "--old-object secret.yaml", "--mocks mocks.json"] {
        let link = |more: &str| folder.run(&format!("link -p policy.yaml {flag}{more}")).exits(0);
        assert!(!leaks(&link("").says("is left out").out));
        assert!(leaks(&link(" --with-secrets").says("holds a Secret").out));
    }
    assert_eq!(folder.run("link -p policy.yaml -r pod.yaml").err, "");
}

/// The failure shows the password when it is asked to, and only then.
fn fails_discreetly(folder: Folder) -> Run {
    assert!(leaks(&folder.run("test . --with-secrets").exits(1).out));
    let run = folder.run("test . --junit out.xml").exits(1).says("--with-secrets").says("#v1=");
    assert!(!leaks(&run.out) && !leaks(&run.err) && !leaks(&folder.read("out.xml")), "{}", run.out);
    run
}

#[test]
fn a_failed_test_says_where_it_differs_and_shows_no_value() {
    let copy = json!({"metadata": {"annotations": {"copy": "{{ base64_decode(request.object.data.password) }}"}}});
    let policies = cluster_policy("Secret", json!({"mutate": {"patchStrategicMerge": copy}}));
    let case = |resources: &str, expect: Value| {
        let case = json!({"scenario": {"policies": policies, "resources": resources}, "expect": expect});
        Folder::new().with("case.yaml", serde_yaml::to_string(&case).unwrap())
    };
    let wanted = json!({"metadata": {"annotations": {"copy": "a"}}, "data": {"password": "b"}});
    for compare in ["exact", "subset"] {
        let run = fails_discreetly(case(SECRET, json!({"compare": compare, "object": wanted})));
        run.says("object/metadata/annotations/copy is").says("object/data/password is");
    }
    let broken = case(&SECRET.replace("password: ", "password: \""), json!({"outcome": "mutated"}));
    fails_discreetly(broken).says("an error at ./case.yaml:");
    let only_expected = json!({"object": serde_yaml::from_str::<Value>(SECRET).unwrap()});
    fails_discreetly(case(&SECRET.replace("aHVudGVyMg==", "''"), only_expected));

    let result = json!({"policy": "policy", "result": "pass", "patchedResources": "secret.yaml"});
    let test = json!({"policies": ["copy.json"], "resources": ["secret.yaml"], "results": [result]});
    let folder = Folder::new().with("copy.json", &policies).with("secret.yaml", SECRET);
    fails_discreetly(folder.with("kyverno-test.yaml", test.to_string()))
        .says("object/metadata/annotations is unexpected");
}

#[test]
fn a_file_that_cannot_be_read_is_not_quoted() {
    let test = json!({"policies": ["policy.yaml"], "resources": ["secret.yaml"], "results": [{"policy": "a"}]});
    let one_line = json!({"scenario": {"policies": POLICY, "resources": SECRET, "misspelt": 1}});
    for (name, text) in [
        ("secret.yaml", SECRET.replace("==", ": :")),
        ("case.json", one_line.to_string()),
        ("case.yaml", format!("scenario: |\n{}", indented(SECRET, 2))),
    ] {
        let folder = Folder::new().with("kyverno-test.yaml", test.to_string()).with(name, text);
        assert!(!leaks(&folder.run("test .").exits(1).says(&format!("--> ./{name}:")).out), "{name}");
    }
}
