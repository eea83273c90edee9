//! Files that are opened over a Scenario.
#![cfg(test)]

use mutalab_engine::{
    Scenario,
    assist::{Files, open_files},
};

const POD: &str = "apiVersion: v1\nkind: Pod\nmetadata:\n  name: web\n  namespace: shop\n";

fn policy(kinds: &str) -> String {
    format!(
        "apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata: {{name: owners}}
spec:
  rules:
  - name: label
    match: {{any: [{{resources: {kinds}}}]}}
    context: [{{name: found, configMap: {{name: table, namespace: shop}}}}]
    mutate: {{patchStrategicMerge: {{metadata: {{labels: {{a: b}}}}}}}}
"
    )
}

fn object(api_version: &str, kind: &str, name: &str) -> String {
    format!("apiVersion: {api_version}\nkind: {kind}\nmetadata: {{name: {name}}}\n")
}

fn loaded(kinds: &str) -> Scenario {
    Scenario {
        policies: policy(kinds),
        compare: "# mine\n".to_owned(),
        resources: POD.to_owned(),
        ..Scenario::default()
    }
}

fn open(loaded: &Scenario, manifests: &[&str]) -> Scenario {
    let around_policy = Scenario { resources: "# around\n".to_owned(), ..Scenario::default() };
    open_files(&Files { manifests, terraform: "" }, loaded, &around_policy)
}

#[test]
fn a_resource_replaces_only_the_resources_however_it_is_written() {
    let loaded = loaded("{kinds: [Pod]}");
    for text in [
        format!("# Source: chart/pod.yaml\n---\n{POD}"),
        format!("# one\r\n---\r\n# two\r\n---\r\n{}", POD.replace('\n', "\r\n")),
        format!("{POD}---\n# Source: chart/empty.yaml\n"),
        POD.replace("  namespace", "     namespace"),
        POD.replace("kind", " kind"),
        POD.replace("apiVersion: v1\n", ""),
        "{\"apiVersion\": \"v1\", \"kind\": \"Pod\", \"metadata\": {\n".to_owned(),
        object("v1", "Service", "unmatched"),
        format!("{POD}---\nfoo: bar\n"),
        "  apiVersion: v1\n  kind: Pod\n  metadata:\n    name: web\n      namespace: shop\n".to_owned(),
    ] {
        let opened = open(&loaded, &[&text]);
        assert_eq!(opened.resources.trim_end(), text.trim_end());
        assert_eq!(Scenario { resources: POD.to_owned(), ..opened }, loaded);
    }
}

#[test]
fn a_damaged_policy_is_a_policy_still() {
    let sound = policy("{kinds: [Pod]}");
    for text in [sound.replace("  rules", "     rules: ["), sound.replace("apiVersion: kyverno.io/v1\n", "")] {
        assert_eq!(open(&loaded("{kinds: [Pod]}"), &[&text]).policies, text);
    }
}

#[test]
fn what_the_loaded_policy_needs_joins_the_cluster() {
    let (table, namespace) = (object("v1", "ConfigMap", "table"), object("v1", "Namespace", "shop"));
    for (kinds, text) in [
        ("{kinds: [Pod]}", &table),
        ("{kinds: [Pod]}", &namespace),
        ("{kinds: [Pod]}", &object("v1", "ConfigMap", "computed")),
        ("{kinds: [Pod]}", &object("apiextensions.k8s.io/v1", "CustomResourceDefinition", "widgets.example.com")),
        ("{kinds: [Pod, ConfigMap]}", &table),
        ("{kinds: [Pod, Namespace]}", &namespace),
    ] {
        let loaded = Scenario { cluster: "# there\n".to_owned(), ..loaded(kinds) };
        assert_eq!(open(&loaded, &[text]), Scenario { cluster: format!("# there\n---\n{text}"), ..loaded });
    }
}

#[test]
fn what_the_loaded_policy_is_for_is_a_resource() {
    for (kinds, text) in [
        ("{kinds: [ConfigMap]}", object("v1", "ConfigMap", "settings")),
        ("{kinds: [ConfigMap], names: [settings]}", object("v1", "ConfigMap", "settings")),
        ("{kinds: [Namespace]}", object("v1", "Namespace", "billing")),
    ] {
        assert_eq!(open(&loaded(kinds), &[&text]), Scenario { resources: text, ..loaded(kinds) });
    }
}

#[test]
fn a_cluster_object_that_is_opened_again_is_replaced() {
    let (table, other) = (object("v1", "ConfigMap", "table"), object("v1", "Namespace", "shop"));
    let loaded = Scenario { cluster: format!("{table}---\n{other}"), ..loaded("{kinds: [Pod]}") };
    let revised = format!("{table}data: {{a: b}}\n");
    assert_eq!(open(&loaded, &[&revised]).cluster, format!("{other}---\n{revised}"));
}

#[test]
fn a_policy_inherits_nothing_if_it_brings_a_resource() {
    let (policies, table) = (policy("{kinds: [Pod]}"), object("v1", "ConfigMap", "table"));
    let bare = Scenario { policies: policies.clone(), cluster: table.clone(), ..Scenario::default() };
    let opened = |manifests: &[&str]| open(&loaded("{kinds: [Job]}"), manifests);
    assert_eq!(opened(&[&table, POD, &policies]), Scenario { resources: POD.to_owned(), ..bare.clone() });
    assert_eq!(opened(&[&table, &policies]), Scenario { resources: "# around\n".to_owned(), ..bare });
}

#[test]
fn an_exception_or_a_binding_joins_the_loaded_policy() {
    let loaded = loaded("{kinds: [Pod]}");
    for text in [
        object("kyverno.io/v2", "PolicyException", "spare"),
        object("admissionregistration.k8s.io/v1", "MutatingAdmissionPolicyBinding", "all"),
    ] {
        let policies = format!("{}---\n{text}", loaded.policies);
        assert_eq!(open(&loaded, &[&text]), Scenario { policies, ..loaded.clone() });
    }
}
