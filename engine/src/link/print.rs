//! Prints a Scenario and its view as a fragment, without the `#`.

use mutalab_model::scenario::{Operation, Request, Scenario, Section, Setup};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::{View, encode_v1};

/// The characters that stay unescaped mean nothing to a shell, to HTML, or inside a Markdown link.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'/').remove(b':');

pub fn fragment(scenario: &Scenario, view: &View) -> String {
    with_view(vec![format!("v1={}", encode_v1(scenario))], view)
}

/// Prints the form that people can read and write. Returns `None` if the Scenario has fields that this form lacks.
pub fn readable_fragment(scenario: &Scenario, view: &View) -> Option<String> {
    let Section::Fields(Request { operation, .. }) = scenario.request else { return None };
    let Section::Fields(Setup { kubernetes, .. }) = &scenario.setup else { return None };
    let held = Scenario {
        policies: scenario.policies.clone(),
        resources: scenario.resources.clone(),
        cluster: scenario.cluster.clone(),
        request: Section::Fields(Request { operation, ..Request::default() }),
        setup: Section::Fields(Setup { kubernetes: kubernetes.clone(), ..Setup::default() }),
        ..Scenario::default()
    };
    let mut parameters = vec![parameter("policy", &held.policies), parameter("resource", &held.resources)];
    parameters.extend((!held.cluster.is_empty()).then(|| parameter("cluster", &held.cluster)));
    parameters.extend((operation != Operation::Create).then(|| parameter("operation", operation.as_str())));
    parameters.extend((!kubernetes.is_empty()).then(|| parameter("kubernetes", kubernetes)));
    (held == *scenario).then(|| with_view(parameters, view))
}

pub fn example_fragment(name: &str, view: &View) -> String {
    with_view(vec![parameter("example", name)], view)
}

fn parameter(key: &str, value: &str) -> String {
    format!("{key}={}", utf8_percent_encode(value, ESCAPED))
}

fn with_view(mut parameters: Vec<String>, view: &View) -> String {
    parameters.extend(view.embed.then(|| "embed".to_owned()));
    parameters.extend(view.tab.as_ref().map(|tab| parameter("tab", tab)));
    parameters.extend(view.step.map(|step| format!("step={step}")));
    parameters.extend(view.result.map(|result| format!("result={result}")));
    parameters.extend(view.theme.as_ref().map(|theme| parameter("theme", theme)));
    parameters.join("&")
}
