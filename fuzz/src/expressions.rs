//! JMESPath and CEL. An input is an expression, and the JSON object that it reads.

use mutalab_cel::{Bindings, Declarations, Environment, Scope};
use mutalab_engine::{Scenario, scenario::Mocks};
use mutalab_jmespath::{Data, Expression};
use mutalab_kube::{Cluster, Outside};
use serde_json::{Value, json};

use crate::{joined, seeds, texts};

pub fn run_jmespath(input: &[u8]) {
    let [text, object] = texts(input);
    let Ok(expression) = Expression::parse(&text) else { return };
    let root = json!({"request": {"object": serde_json::from_str::<Value>(&object).unwrap_or_default()}});
    let (cluster, mocks) = (Cluster::default(), Mocks::default());
    for data in [Data::json(&root), Data::unstructured(&root)] {
        drop(expression.search(data, &Outside::new(&cluster, &mocks)));
    }
}

pub fn run_cel(input: &[u8]) {
    let [text, object] = texts(input);
    let object = serde_json::from_str(&object).unwrap_or_default();
    let (cluster, mocks) = (Cluster::default(), Mocks::default());
    let outside = Outside::new(&cluster, &mocks);
    let scope = Scope::new(Bindings { object: &object, ..Bindings::new(&outside) }, None);
    for environment in [Environment::Kubernetes(Default::default()), Environment::Kyverno] {
        drop(scope.scratch(&text, Declarations { patch_types: true, ..Declarations::new(environment) }));
    }
}

pub fn jmespath_seeds(scenarios: &[Scenario]) -> Vec<Vec<u8>> {
    with_resources(scenarios, |policies| {
        let mut found = seeds::strings(policies, |key| matches!(key, "jmesPath" | "list"));
        let variables = policies.split("{{").filter_map(|after| after.split_once("}}"));
        found.extend(variables.map(|(inside, _)| inside.trim().to_owned()));
        found
    })
}

/// A case may list many expressions in one, a line each, so the lines are seeds too.
pub fn cel_seeds(scenarios: &[Scenario]) -> Vec<Vec<u8>> {
    with_resources(scenarios, |policies| {
        let whole = seeds::strings(policies, |key| key == "expression");
        let lines = whole.iter().flat_map(|text| text.lines()).map(|line| line.trim().trim_end_matches(',').to_owned());
        lines.chain(whole.clone()).collect()
    })
}

fn with_resources(scenarios: &[Scenario], expressions: fn(&str) -> Vec<String>) -> Vec<Vec<u8>> {
    let of_one = |scenario: &Scenario| {
        let resource = seeds::resource(scenario);
        let seed = move |text: String| joined(&[&text, if text.contains("object") { &resource } else { "" }]);
        expressions(&scenario.policies).into_iter().map(seed)
    };
    scenarios.iter().flat_map(of_one).collect()
}
