//! What is secret in a Scenario. `hunter2` stands wherever a Secret's data does.
#![cfg(test)]

mod support;

use mutalab_engine::{
    Scenario, evaluate,
    secret::{holds_secret, may_be_in, without_secrets},
};
use serde_json::{Value, json};

const SECRET: &str = "\
# The database's login.
apiVersion: v1
kind: Secret
metadata:
  name: db # as the chart names it
stringData:
  # It is rotated each month.
  password: hunter2 # not the real one
";
const TEXTS: [&str; 6] = ["policies", "compare", "resources", "oldObject", "cluster", "description"];

fn secret() -> Value {
    json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "db"}, "data": {"password": "hunter2"}})
}

fn scenario(fields: Value) -> Scenario {
    serde_json::from_value(fields).unwrap()
}

/// The fields without their secrets, once it is shown that they had some and have none left.
#[track_caller]
fn cleaned(fields: Value) -> Value {
    let before = scenario(fields.clone());
    let after = without_secrets(&before);
    assert!(holds_secret(&before) && may_be_in(&before), "{fields}");
    assert!(!json!(after).to_string().contains("hunter2") && !holds_secret(&after), "{}", json!(after));
    json!(after)
}

/// Only the value goes, in whichever text it stands.
#[track_caller]
fn loses_only_its_value(text: &str) {
    for text in [text.to_owned(), text.replace('\n', "\r\n"), format!("\u{feff}{text}")] {
        let expected = text.replace("\"hunter2\"", "\"\"").replace("hunter2", "\"\"");
        for field in TEXTS {
            assert_eq!(cleaned(json!({field: text})), json!({field: expected}));
        }
    }
}

#[test]
fn a_secret_is_found_however_it_is_written() {
    let bare = json!({"metadata": {"name": "db"}, "data": {"password": "hunter2"}});
    let review = |object: &Value| json!({"kind": "AdmissionReview", "request": {"kind": {"kind": "Secret"}, "object": object, "oldObject": object}});
    for text in [
        SECRET.to_owned(),
        format!("kind: ConfigMap\ndata: {{a: b}}\n---\n{SECRET}---\nkind: ConfigMap\ndata: {{a: b}}\n"),
        format!("{:#}\n{}", secret(), secret()),
        json!({"kind": "List", "items": [{"kind": "ConfigMap", "data": {"a": "b"}}, secret()]}).to_string(),
        json!({"kind": "SecretList", "items": [bare]}).to_string(),
        review(&secret()).to_string(),
        review(&bare).to_string(),
        "kind: List\nitems:\n- {kind: ConfigMap, data: &all {a: hunter2}}\n- {kind: Secret, data: *all}\n".to_owned(),
        "base: &base {kind: Secret}\none: &one hunter2\nown:\n  <<: *base\n  data: {a: *one}\n".to_owned(),
        "kind: Secret\nmetadata: {}\nstringdata:\n  a: hunter2\n".to_owned(),
        "kind: Secret\nmetadata:\ndata:\npassword: hunter2\n".to_owned(),
        "kind: ConfigMap\ndata:\n  a.yaml: |\n    kind: Secret # within\n    data:\n      a: hunter2\n".to_owned(),
        "generate:\n  kind: Secret\n  name: db\n  data:\n    stringData: {a: hunter2}\n".to_owned(),
    ] {
        loses_only_its_value(&text);
    }
}

#[test]
fn a_block_and_the_last_applied_configuration_are_emptied() {
    let text = format!(
        "kind: Secret\ndata:\n  key: |\n    hunter2\n    # hunter2\n  pin: 1234\nmetadata:\n  annotations:\n    \
         kubectl.kubernetes.io/last-applied-configuration: |\n      {}\n    team: a\n",
        secret()
    );
    let after: Value = serde_yaml::from_str(cleaned(json!({"cluster": text}))["cluster"].as_str().unwrap()).unwrap();
    assert_eq!(after["data"], json!({"key": "", "pin": ""}));
    let annotations = json!({"kubectl.kubernetes.io/last-applied-configuration": "", "team": "a"});
    assert_eq!(after["metadata"]["annotations"], annotations);
}

#[test]
fn the_request_and_the_mocks_are_searched_in_both_forms() {
    let policies = "context: [{name: login, apiCall: {urlPath: /api/v1/namespaces/a/secrets/db, jmesPath: data}}]";
    let sections = |password: &str| {
        let whole = secret().to_string().replace("hunter2", password);
        let object: Value = serde_json::from_str(&whole).unwrap();
        let answer = |url: &str, body: Value| json!({"method": "GET", "url": url, "status": 200, "body": body});
        [
            ("request", json!({"operation": "UPDATE", "oldObject": whole})),
            ("mocks", json!({"variables": {"any": object, "team": "a"}})),
            ("mocks", json!({"variables": {"login.password": password, "loginPage": "a"}})),
            ("mocks", json!({"http": [answer("/a", object), answer("/b", json!({"data": {"a": "b"}}))]})),
            ("mocks", json!({"http": [answer("/a", whole.into())]})),
            (
                "mocks",
                json!({"http": [answer("/api/v1/secrets?limit=1", json!({"items": [{"data": {"a": password}}]}))]}),
            ),
        ]
    };
    for ((name, fields), (_, expected)) in sections("hunter2").into_iter().zip(sections("")) {
        assert_eq!(cleaned(json!({"policies": policies, name: fields}))[name], expected);
        let text = cleaned(json!({"policies": policies, name: serde_yaml::to_string(&fields).unwrap()}));
        assert_eq!(serde_yaml::from_str::<Value>(text[name].as_str().unwrap()).unwrap(), expected);
        cleaned(json!({"policies": policies, name: serde_yaml::to_string(&fields).unwrap() + "half: [typed"}));
        cleaned(json!({"policies": policies.trim_end_matches(']'), name: fields}));
    }
}

#[test]
fn terraform_loses_the_strings_that_the_data_is_made_of() {
    let manifest = |data: &str| {
        format!(
            "resource \"kubernetes_manifest\" \"db\" {{\n  manifest = {{\n    data = {data} # why\n    kind = \"Secret\"\n    \
             metadata = {{ name = \"db\" }}\n  }}\n}}\n"
        )
    };
    for text in [
        manifest("{ \"password\" = base64encode(\"hunter2\"), b = true ? \"hunter2\" : \"hunter2\" }"),
        manifest("local.all")
            + "locals {\n  all = { a = var.pin }\n  team = \"a\"\n}\nvariable \"pin\" { default = \"hunter2\" }\n",
        "resource \"kubernetes_secret_v1\" \"db\" {\n  metadata { name = \"db\" }\n  data = { a = \"hunter2\" }\n}\n"
            .to_owned(),
        format!("resource \"kubectl_manifest\" \"db\" {{\n  yaml_body = <<YAML\n{SECRET}YAML\n}}\n---\n{SECRET}"),
    ] {
        loses_only_its_value(&text);
    }
    cleaned(json!({"policies": manifest("{ a = \"hunter2\"")}));
    cleaned(json!({"policies": manifest("{ a = <<EOT\nhunter2\nEOT\n}")}));
}

#[test]
fn a_document_that_cannot_be_read_fails_safe_and_spares_its_neighbours() {
    let neighbour = "kind: ConfigMap\ndata: {a: b} # kept\n---\n";
    for broken in [
        SECRET.replace("  password", "\tpassword"),
        SECRET.replace("stringData:", "stringData"),
        SECRET.replace("kind: ", "kind:"),
        SECRET.replace("hunter2", "\"hunter2"),
        SECRET.replace("name: db", "name: {{ .Values.name }}"),
        format!("{SECRET}stringData: {{}}\n"),
        format!("{SECRET}apiVersion: v1\nkind: ConfigMap\n"),
        "one: &one hunter2\nkind: Secret\ndata: {a: *one\n".to_owned(),
        secret().to_string().replace("}}", "}"),
    ] {
        let after = cleaned(json!({"resources": format!("{neighbour}{broken}\n---\n{neighbour}")}));
        let text = after["resources"].as_str().unwrap();
        assert!(text.starts_with(neighbour) && text.ends_with(&format!("\n---\n{neighbour}")), "{text}");
    }
}

#[test]
fn a_separator_within_a_block_lets_no_data_through() {
    let neighbour = "# The next one.\napiVersion: v1\nkind: ConfigMap\ndata: {a: b}\n";
    let envelope = "kind: Secret\nmetadata:\n  name: db\n";
    for block in [
        "    a: hunter2\n---\n    b: hunter2\n  other: hunter2\n",
        "---\n    a: hunter2\n",
        "--- # hunter2\n---\n    hunter2\n---\n    # hunter2\n",
        "---\n    apiVersion: v1\n    kind: ConfigMap\n    data: {a: hunter2}\n",
        "    a: hunter2\n---\nb: hunter2\n",
    ] {
        let data = format!("stringData:\n  app.yaml: |\n{block}");
        for secret in [format!("apiVersion: v1\n{envelope}{data}"), format!("apiVersion: v1\n{data}{envelope}")] {
            for ending in ["\n", "\r\n"] {
                let text = format!("{neighbour}---\n{secret}---\n{neighbour}").replace('\n', ending);
                let after = cleaned(json!({"resources": text}))["resources"].as_str().unwrap().replace(ending, "\n");
                assert!(after.starts_with(neighbour) && after.ends_with(&format!("---\n{neighbour}")), "{after}");
            }
        }
    }
}

#[test]
fn no_slip_of_one_key_lets_the_data_through() {
    let block = SECRET.replace("hunter2 # not the real one", "|\n    hunter2\n  other: 'hunter2'");
    let texts = [block, serde_yaml::to_string(&secret()).unwrap(), format!("{:#}", secret())];
    for text in texts {
        for (at, slip) in (0..text.len()).flat_map(|at| ["", " ", "\n", "\t", "\"", ":"].map(|slip| (at, slip))) {
            let (before, after) = text.split_at(at);
            let typed = format!("{before}{slip}{}", after.get(usize::from(slip.is_empty())..).unwrap());
            let words = |text: &str| {
                let words = text.split(|c: char| !c.is_alphanumeric());
                words.filter(|word| ["kind", "Secret", "data", "stringData", "hunter2"].contains(word)).count()
            };
            if words(&typed) == words(&text) {
                cleaned(json!({"resources": typed}));
            }
        }
    }
}

#[test]
fn a_secret_is_one_still_while_its_kind_or_its_data_is_mistyped() {
    let flow = "apiVersion: v1\nkind: Secret\nmetadata: {name: db}\nstringData: {password:hunter2}\n";
    let nested = "apiVersion: v1\nkind: Secret\nmetadata:\n  labels:\n    stringData: {password: hunter2}\n";
    let review = json!({"resource": {"resource": "secrets"}, "object": {"data": {"password": "hunter2"}}}).to_string();
    let kinds = ["kind: Secre", "kind: secret", "kind:", "kin", ""].map(|kind| SECRET.replace("kind: Secret", kind));
    for text in kinds.iter().map(String::as_str).chain([flow, nested, &review]) {
        cleaned(json!({"resources": text}));
    }
}

#[test]
fn what_only_refers_to_a_secret_is_none() {
    let gateway = "kind: Gateway\nspec:\n  listeners:\n  - tls: {certificateRefs: [{kind: Secret, name: tls}]}\n";
    for text in [
        gateway,
        &format!("{gateway}  - half: [typed"),
        &format!("{gateway}---\nkind: ConfigMap\ndata: {{a: b}}"),
        "match: {resources: {kinds: [Secret]}}\nmutate:\n  targets: [{apiVersion: v1, kind: Secret, name: db}]\n  patchStrategicMerge: {data: {a: b}}",
        "expression: |\n  object.kind == \"Secret\" ? Object{data: {\"a\": \"b\"}} : Object{}",
        "kind: Pod\nvolumes: [\n- name: data\n  secret: {kind: Secret}",
        "kind: ConfigMap\ndata:\n  app.ini: |\n    key = /run/secrets/key\n    data = /var/lib\n",
        "kind: SealedSecret\nmetadata: {name: a}\ndata: {a: b}",
        "kind: Secret\nmetadata: {name: empty}\ndata: {}",
        "resource \"kubernetes_manifest\" \"a\" {\n  manifest = { targets = [{ kind = \"Secret\" }], data = { a = \"b\" } }\n}",
        "It copies the data of each `kind: Secret` that it finds.",
    ] {
        for field in TEXTS {
            let scenario = scenario(json!({field: text}));
            assert!(!holds_secret(&scenario), "{text}");
            assert_eq!(without_secrets(&scenario), scenario);
        }
    }
}

#[test]
fn every_case_still_runs_without_its_secrets() {
    let mut holders = 0;
    for (name, case) in support::all_cases() {
        let after = without_secrets(&case.scenario);
        assert_eq!(holds_secret(&case.scenario), after != case.scenario, "{name}");
        if after != case.scenario {
            holders += 1;
            assert!(!holds_secret(&after), "{name}");
            assert_eq!(evaluate(&after).has_errors(), evaluate(&case.scenario).has_errors(), "{name}");
        }
    }
    assert!(holders > 0);
}

#[test]
fn a_value_that_braces_have_made_a_key_is_secret() {
    let with = |data: &str| format!("apiVersion: v1\nkind: Secret\nmetadata: {{name: db}}\nstringData: {data}\n");
    cleaned(json!({"resources": with("{password: {hunter2}}")}));
    cleaned(json!({"resources": with("{password: abc,hunter2}")}));
    assert!(!holds_secret(&scenario(json!({"resources": with("{password: }")}))));
}
