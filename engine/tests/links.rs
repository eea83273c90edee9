//! The link codec. `data/links.json` holds links that have been given out: add to it, but never change an entry.
#![cfg(test)]

use mutalab_engine::{
    Scenario, evaluate, limits,
    link::{self, Content, Imported, View},
    scenario::Section,
};
use serde_json::{Value, json};

fn samples() -> Vec<Value> {
    serde_json::from_str(include_str!("data/links.json")).unwrap()
}

fn open(text: &str) -> Result<Scenario, link::LinkError> {
    match link::parse(text)?.content {
        Content::Scenario(scenario) => Ok(*scenario),
        Content::Playground(data) => Ok(link::from_playground(&data)?.scenario),
        other => panic!("{text} holds {other:?}"),
    }
}

fn import(shared: Value) -> Imported {
    link::from_playground(&lz_str::compress_to_base64(shared.to_string().as_str())).unwrap()
}

#[test]
fn a_link_that_has_worked_once_works_forever() {
    for sample in samples() {
        let text = sample["link"].as_str().unwrap();
        assert!(link::is_link(text), "{text}");
        let parsed = link::parse(text).unwrap();
        match sample["example"].as_str() {
            Some(name) => assert_eq!(parsed.content, Content::Example(name.to_owned())),
            None => assert_eq!(json!(open(text).unwrap()), sample["scenario"]),
        }
        let view = sample["view"].as_str().map_or(String::new(), |view| format!("&{view}"));
        assert_eq!(link::example_fragment("x", &parsed.view), format!("example=x{view}"));
    }
}

#[test]
fn a_link_is_read_however_it_is_pasted() {
    for sample in samples().iter().filter(|sample| sample["example"].is_null()) {
        let text = sample["link"].as_str().unwrap();
        let fragment = text.split_once('#').unwrap().1;
        let wrapped = format!("{}\r\n  {}", text.get(..70).unwrap(), text.get(70..).unwrap());
        for pasted in [format!(" <{text}>\n"), format!("#{fragment}"), wrapped] {
            assert!(link::is_link(&pasted), "{pasted}");
            assert_eq!(open(&pasted), open(text));
        }
        assert_eq!(open(fragment), open(text));
    }
}

#[test]
fn manifests_are_not_links() {
    for text in ["", "# policy=x", "#policy=x\nkind: Pod", "url: https://example.com/#v1=x", "https://example.com/#top"]
    {
        assert!(!link::is_link(text), "{text}");
    }
    assert_eq!(link::parse("https://example.com/#top").unwrap().content, Content::Empty);
}

#[test]
fn a_compressed_link_that_is_cut_anywhere_says_so() {
    for index in [0, 7] {
        let text = samples()[index]["link"].as_str().unwrap().to_owned();
        for end in text.find('=').unwrap() + 1..text.len() - 4 {
            assert_eq!(open(text.get(..end).unwrap()).unwrap_err(), link::LinkError::Damaged);
        }
    }
}

#[test]
fn a_link_that_cannot_be_opened_says_why() {
    let large = Scenario { title: " ".repeat(limits::LINK_BYTES), ..Scenario::default() };
    for (text, reason) in [
        ("#policy=kind:%20Pod%0", "cut short"),
        ("#policy=%F0%9F", "cut short"),
        ("#policy=&operation=PATCH", "`operation` is `PATCH`"),
        ("#v2=abc", "newer Mutalab"),
        ("#/?policy=other/add-labels", "only names `other/add-labels`"),
        (&link::fragment(&large, &View::default()), "limit of 16 MiB"),
    ] {
        assert!(open(text).unwrap_err().to_string().contains(reason), "{reason}");
    }
}

#[test]
fn the_readable_form_is_printed_only_when_it_holds_everything() {
    let mut scenario = open(samples()[5]["link"].as_str().unwrap()).unwrap();
    assert_eq!(open(&link::readable_fragment(&scenario, &View::default()).unwrap()).unwrap(), scenario);
    scenario.title = "More".to_owned();
    assert_eq!(link::readable_fragment(&scenario, &View::default()), None);
}

#[test]
fn what_a_playground_link_loses_is_named() {
    let imported = import(json!({
        "resource": "{apiVersion: v1, kind: Pod, metadata: {name: a}}",
        "customResourceDefinitions": "# crd",
        "clusterResources": "{apiVersion: v1, kind: Namespace, metadata: {name: default}}",
        "context": "kubernetes: {version: '1.27'}\ncontext: {namespaceLabels: {a: b}, groups: []}\n\
                    flags: {exceptions: {enabled: true}, cosign: {repository: ''}, forceFailurePolicyIgnore: {enabled: true}}",
        "novelty": "x",
    }));
    let names: Vec<&str> = imported.left_out.iter().map(|sentence| sentence.split('`').nth(1).unwrap()).collect();
    assert_eq!(names, ["novelty", "1.27", "forceFailurePolicyIgnore", "namespaceLabels"]);
    assert!(imported.scenario.cluster.starts_with("# crd\n---\n{apiVersion"));
}

#[test]
fn an_old_resource_without_a_context_means_an_update() {
    let imported = import(json!({"oldResource": "kind: Pod"}));
    assert_eq!(imported.scenario.request, Section::Text("operation: UPDATE\n".to_owned()));
    assert_eq!(imported.left_out.len(), 1);
}

#[test]
fn a_playground_link_is_for_a_stock_cluster_with_the_exceptions_that_it_uses() {
    let setup = |exceptions: &str, context: &str| {
        let imported = import(json!({"exceptions": exceptions, "context": context}));
        assert_eq!(imported.left_out, [""; 0]);
        imported.scenario.setup
    };
    assert_eq!(setup("kind: PolicyException", ""), Section::Text("kyverno:\n  exceptions: true\n".to_owned()));
    assert_eq!(setup("kind: PolicyException", "flags: {exceptions: {enabled: false}}"), Section::default());
    assert_eq!(setup("", "flags: {exceptions: {enabled: true}}"), Section::default());
}

#[test]
fn a_playground_links_configuration_takes_the_place_of_the_charts() {
    let is_mutated = |config: &str| {
        let imported = import(json!({
            "policy": "{apiVersion: kyverno.io/v1, kind: ClusterPolicy, metadata: {name: a}, spec: {rules: [{name: a,
                match: {resources: {kinds: [ConfigMap]}}, mutate: {patchStrategicMerge: {data: {a: b}}}}]}}",
            "resource": "{apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: kube-system}}",
            "config": config,
        }));
        !evaluate(&imported.scenario).results[0].patch.is_empty()
    };
    assert!(!is_mutated("data: {defaultRegistry: docker.io}"));
    assert!(is_mutated("data: {resourceFilters: '[Event,*,*]'}"));
}
