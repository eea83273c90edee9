//! What is offered at a cursor, which `‸` marks.
#![cfg(test)]

use mutalab_engine::{
    Scenario,
    assist::{Completions, complete},
    report::Input,
};

const CLASSIC: &str = "apiVersion: kyverno.io/v1\nkind: ClusterPolicy\nspec:\n  rules:\n  - name: r\n";
const CEL: &str = "apiVersion: policies.kyverno.io/v1\nkind: MutatingPolicy\nspec:\n  variables:\n  - name: team\n    expression: '1'\n  mutations:\n  - jsonPatch:\n      expression: |\n";

fn at(input: Input, marked: &str) -> Completions {
    let (before, after) = marked.split_once('‸').unwrap();
    let resources =
        "{apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: [{name: app, image: nginx}]}}";
    let mut scenario = Scenario { resources: resources.to_owned(), ..Scenario::default() };
    scenario.set_text(input, format!("{before}{after}"));
    let column = before.rsplit('\n').next().unwrap().chars().count() + 1;
    complete(&scenario, input, before.matches('\n').count() as u32 + 1, column as u32)
}

fn detail(marked: &str, label: &str) -> Option<String> {
    at(Input::Policies, marked).items.into_iter().find(|item| item.label == label).map(|item| item.detail)
}

#[test]
fn policy_fields_and_values_follow_the_kind() {
    assert_eq!(detail(&format!("{CLASSIC}    mut‸"), "mutate").unwrap(), "a map");
    assert_eq!(detail(&format!("{CLASSIC}    mut‸"), "mutations"), None);
    assert!(detail(&format!("{CLASSIC}    mutate:\n      foreach:\n      - order: ‸"), "Descending").is_some());
    assert!(
        detail(&format!("{CLASSIC}---\napiVersion: mutations.gatekeeper.sh/v1\nkind: Assign\nspec:\n  ‸"), "applyTo")
            .is_some()
    );
    assert!(detail("apiVersion: policies.kyverno.io/v1\nkind: MutatingPolicy\nspec:\n  ‸", "autogen").is_some());
    assert_eq!(at(Input::Policies, &format!("{CLASSIC}    mut‸")).from_column, 5);
}

#[test]
fn a_strategic_patch_takes_the_resources_fields() {
    let patch = format!(
        "{CLASSIC}    mutate:\n      patchStrategicMerge:\n        spec:\n          containers:\n          - (name): '*'\n            ‸"
    );
    assert!(detail(&patch, "imagePullPolicy").is_some());
}

#[test]
fn paths_come_from_the_resource_at_hand() {
    assert_eq!(
        detail(&format!("{CLASSIC}    key: '{{{{ request.object.metadata.n‸ }}}}'"), "name").unwrap(),
        "\"web\""
    );
    assert_eq!(
        detail(&format!("{CLASSIC}    list: request.object.spec.containers\n    key: '{{{{ element.‸"), "image")
            .unwrap(),
        "\"nginx\""
    );
    assert_eq!(
        detail(&format!("{CEL}        [JSONPatch{{\n          value: object.?spec.containers[0].‸"), "image").unwrap(),
        "\"nginx\""
    );
    assert_eq!(detail(&format!("{CEL}        object.spec.‸"), "tolerations").unwrap(), "a list, not set");
    assert!(detail(&format!("{CEL}        variables.‸"), "team").is_some());
}

#[test]
fn functions_come_with_signatures_and_only_where_they_exist() {
    assert!(detail(&format!("{CLASSIC}    key: '{{{{ to_‸"), "to_upper").unwrap().contains("string"));
    assert!(detail(&format!("{CEL}        jsonpatch.‸"), "escapeKey").unwrap().contains("string"));
    assert!(detail(&format!("{CEL}        ‸"), "cel.bind").is_some());
    assert_eq!(
        detail(&format!("{}        ‸", CEL.replace("MutatingPolicy", "MutatingAdmissionPolicy")), "cel.bind"),
        None
    );
}

#[test]
fn the_other_inputs_have_their_own_fields() {
    let labels =
        |input, marked| -> Vec<String> { at(input, marked).items.into_iter().map(|item| item.label).collect() };
    assert_eq!(labels(Input::Request, "operation: ‸"), ["CREATE", "UPDATE", "DELETE", "CONNECT"]);
    assert_eq!(labels(Input::Mocks, "http:\n- ‸"), ["method", "url", "status", "body"]);
    assert!(labels(Input::Resources, "apiVersion: v1\nkind: Service\nspec:\n  ‸").contains(&"ports".to_owned()));
}

#[test]
fn an_initialiser_is_completed_from_the_schema() {
    let within = |text: &str, label| detail(&format!("{CEL}        {text}"), label);
    assert_eq!(within("Object{‸", "spec").unwrap(), "Object.spec{…}");
    assert_eq!(
        within("Object{spec: Object.spec{\n          cont‸", "containers").unwrap(),
        "[Object.spec.containers{…}]"
    );
    assert!(within("Object.spec.containers{env: [Object.spec.containers.env{name: 'a'}], ‸", "image").is_some());
    assert!(within("Object{spec: Object.spec.‸", "affinity").is_some());
    assert_eq!(within("Object{spec: Object.spec.‸", "hostname"), None);
    assert!(within("Object.spec{hostname: object.metadata.‸", "name").is_some());
}

#[test]
fn a_patchs_path_is_completed_from_the_resource_and_its_schema() {
    let cel = |path: &str, label| detail(&format!("{CEL}        [JSONPatch{{op: 'add', path: '{path}‸"), label);
    assert!(cel("/", "spec").is_some());
    assert_eq!(cel("/spec/containers/", "0").unwrap(), "\"app\"");
    assert!(cel("/spec/tolerations/", "-").is_some());
    assert_eq!(cel("/spec/containers/0/re", "resources").unwrap(), "a map, not set");
    let classic =
        format!("{CLASSIC}    mutate:\n      patchesJson6902: |-\n        - op: add\n          path: /spec/‸");
    assert!(detail(&classic, "nodeSelector").is_some());
}

#[test]
fn a_path_is_completed_after_a_computed_index() {
    for text in [
        format!("{CEL}        JSONPatch{{path: \"/spec/containers/\" + string(i) + \"/sec‸"),
        format!("{CEL}        JSONPatch{{path: '/spec/containers/' +\n          string(i) + '/sec‸"),
        format!(
            "{CLASSIC}    mutate:\n      patchesJson6902: |-\n        - path: /spec/containers/{{{{ elementIndex }}}}/sec‸"
        ),
    ] {
        assert_eq!(detail(&text, "securityContext").as_deref(), Some("a map, not set"), "{text}");
    }
    assert!(detail(&format!("{CEL}        JSONPatch{{path: '/spec/containers/' + str‸"), "string").is_some());
}

#[test]
fn a_json_patch_offers_its_own_fields() {
    for typed in ["[JSONPatch{o‸", "[JSONPatch{path: '/spec/hostname', ‸"] {
        let items = at(Input::Policies, &format!("{CEL}        {typed}")).items;
        assert_eq!(Vec::from_iter(items.iter().map(|item| &item.label)), ["op", "path", "value", "from"]);
    }
}
