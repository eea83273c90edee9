//! Links. An input is tried as a link, and packed as the content of one, since few changes survive inflating.

use mutalab_engine::{
    Scenario,
    link::{self, Content, View},
};
use serde_json::json;

use crate::{joined, seeds, texts};

const PLAYGROUND_CONTEXT: &str = "kubernetes: {version: '1.30'}\nflags: {exceptions: {enabled: true, namespace: a}}\n\
    context: {username: a, groups: [b], operation: UPDATE, namespaceLabels: {c: d}}\nvariables: {e: 1}\nimageData: {}";

pub fn run(input: &[u8]) {
    match texts::<3>(input) {
        [text, resource, ..] if resource.is_empty() => open(&text),
        [context, resource, cluster] => {
            let shared = json!({"context": context, "config": context, "resource": resource,
                "clusterResources": cluster, "exceptions": cluster});
            let imported = link::from_playground(&lz_str::compress_to_base64(shared.to_string().as_str()));
            assert_eq!(imported.map(|it| it.scenario.resources.trim().to_owned()).as_deref(), Ok(resource.trim()));
        }
    }
}

fn open(text: &str) {
    link::is_link(text);
    if let Ok(scenario) = serde_json::from_str(text) {
        share(scenario, &View::default());
    }
    let Ok(link) = link::parse(text) else { return };
    match link.content {
        Content::Scenario(scenario) => share(*scenario, &link.view),
        Content::Playground(data) => drop(link::from_playground(&data)),
        Content::Empty | Content::Example(_) => {}
    }
}

/// Both forms of link open as what was shared.
fn share(scenario: Scenario, view: &View) {
    let fragments = [Some(link::fragment(&scenario, view)), link::readable_fragment(&scenario, view)];
    let shared = link::Link { content: Content::Scenario(Box::new(scenario)), view: view.clone() };
    for fragment in fragments.into_iter().flatten() {
        assert_eq!(link::parse(&format!("https://example.com/#{fragment}")).as_ref(), Ok(&shared), "{fragment}");
    }
}

pub fn seeds(scenarios: &[Scenario]) -> Vec<Vec<u8>> {
    let view = View { embed: true, tab: Some("trace".to_owned()), step: Some(1), ..View::default() };
    let mut found = seeds::strings(&seeds::file("engine/tests/data/links.json"), |key| key == "link");
    let mut packed = Vec::new();
    for scenario in scenarios.iter().step_by(25) {
        let shared = json!({"policy": scenario.policies, "context": PLAYGROUND_CONTEXT}).to_string();
        found.push(format!("https://example.com/#/?content={}", lz_str::compress_to_base64(shared.as_str())));
        found.extend([link::fragment(scenario, &view), json!(scenario).to_string()]);
        found.extend(link::readable_fragment(scenario, &view));
        packed.push(joined(&[PLAYGROUND_CONTEXT, &scenario.resources, &scenario.cluster]));
    }
    found.into_iter().map(Vec::from).chain(packed).collect()
}
