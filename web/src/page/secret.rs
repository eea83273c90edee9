//! Whether a Scenario holds a Secret. It goes by the text, so a half-typed Secret counts too.

use mutalab_engine::{Scenario, scenario::Section};

pub fn is_held_by(scenario: &Scenario) -> bool {
    let objects = [&scenario.resources, &scenario.old_object, &scenario.cluster];
    // These also name the kind when they only match or fetch Secrets.
    let holds_one = |text: &str| names_kind(text) && ["data", "stringData"].iter().any(|key| has_key(text, key, ""));
    let request = match &scenario.request {
        Section::Text(text) => text,
        Section::Fields(request) => &request.old_object,
    };
    let mocks = match &scenario.mocks {
        Section::Text(text) => text.clone(),
        Section::Fields(mocks) => serde_json::to_string(mocks).unwrap_or_default(),
    };
    objects.into_iter().chain([request]).any(|text| names_kind(text))
        || [&scenario.policies, &scenario.compare].into_iter().any(|text| holds_one(text))
        || holds_one(&mocks)
        // A mocked answer of the Kubernetes API may leave the kind out.
        || mocks.contains("/secrets")
}

fn names_kind(text: &str) -> bool {
    has_key(text, "kind", "Secret") || has_key(text, "kind", "SecretList")
}

/// In YAML, JSON or HCL. An empty `value` stands for any.
fn has_key(text: &str, key: &str, value: &str) -> bool {
    let is_padding = |c: char| c.is_whitespace() || "\"'\\".contains(c);
    text.match_indices(key).any(|(at, _)| {
        let Some((before, rest)) = text.split_at_checked(at) else { return false };
        let rest = rest.get(key.len()..).unwrap_or_default().trim_start_matches(is_padding).strip_prefix([':', '=']);
        let rest = rest.and_then(|rest| rest.trim_start_matches(is_padding).strip_prefix(value));
        !before.ends_with(|c: char| c.is_ascii_alphanumeric())
            && rest.is_some_and(|rest| value.is_empty() || !rest.starts_with(|c: char| c.is_ascii_alphanumeric()))
    })
}
