//! Where the CLI is not the cluster, its answer proves nothing.

use mutalab_engine::{
    Scenario,
    case::Expectation,
    report::{Diagnostics, Input, Outcome},
    scenario::Operation,
};
use mutalab_inputs::World;
use mutalab_model::json::Lookup;
use mutalab_yaml as yaml;
use serde_json::Value;

/// Words in a policy, and why they rule it out. The first keep the CLI from making any real call.
const WORDS: [(&[&str], &str); 4] = [
    (&["apiCall", "imageRegistry", "verifyImages", "is_external_url", "http.", "etMetadata("], "it needs the network"),
    (&["configMap:", "globalReference", "globalContext", "resource."], "it reads the cluster"),
    (&["time_now", "time_since", "time.now", "random("], "it may read the clock or draw a random value"),
    (&["mutateExisting:", "targetMatchConstraints"], "the CLI chooses a MutatingPolicy's targets in its own way"),
];
/// What `request` lacks when the CLI runs a ClusterPolicy or a Policy.
const REQUEST_FIELDS: [&str; 8] = ["uid", "kind", "resource", "subResource", "request", "name ", "dryRun", "options"];

pub fn documents(text: &str) -> Vec<Value> {
    yaml::load(text, &mut Diagnostics::new(Input::Policies)).into_iter().map(|document| document.value).collect()
}

pub fn before(scenario: &Scenario, world: &World) -> Option<String> {
    let documents = documents(&scenario.policies);
    let policies: Vec<&Value> = documents.iter().filter(|it| it.str_at(&["kind"]) != "PolicyException").collect();
    // Parsed and written again, so that no comment or escape hides a word or adds one.
    let text: String = documents.iter().filter_map(|document| document.get("spec")).map(yaml::to_yaml).collect();
    if let Some(reason) = WORDS.iter().find_map(|(words, reason)| {
        words.iter().find(|word| text.contains(*word)).map(|word| format!("{reason} (`{word}`)"))
    }) {
        return Some(reason);
    }
    let in_group = |group: &str| policies.iter().any(|policy| policy.str_at(&["apiVersion"]).starts_with(group));
    let is_classic = in_group("kyverno.io/");
    let words = text.replace(['}', '|', ')', ',', '\n', '"', '\''], " ");
    let request = &world.settings;
    let reasons = [
        (!is_classic && !in_group("policies.kyverno.io/"), "it has no Kyverno policy"),
        (
            policies.iter().any(|it| it.str_at(&["kind"]) == "NamespacedMutatingPolicy"),
            "the CLI runs it in every namespace",
        ),
        (policies.len() > 1, "the CLI chains policies in its own way"),
        (request.defaults.or(request.plugins).is_some(), "the CLI applies no API defaults or plugins"),
        (!request.sub_resource.is_empty(), "the CLI is given no subresource"),
        (request.operation == Operation::Connect || request.dry_run, "the CLI cannot make this request"),
        (!request.old_object.is_empty() || !scenario.old_object.is_empty(), "the CLI takes no old object"),
        (!world.mocks.variables.is_empty(), "it pins variables"),
        (
            is_classic && REQUEST_FIELDS.iter().any(|field| words.contains(&format!("request.{field}"))),
            "the CLI's `request` lacks a field that it reads",
        ),
        (request.operation == Operation::Delete && text.contains("targets:"), "the CLI runs target rules inline"),
    ];
    reasons.into_iter().find(|(holds, _)| *holds).map(|(_, reason)| reason.to_owned())
}

pub fn after(scenario: &Scenario, answer: &Expectation) -> Option<String> {
    let reason = match answer.outcome {
        Some(Outcome::Failed) if scenario.policies.contains("Ignore") => "the CLI does not apply `failurePolicy`",
        Some(Outcome::Failed) if scenario.policies.contains("targets:") => {
            "in a cluster, a target's failure comes later"
        }
        _ => return None,
    };
    Some(reason.to_owned())
}
