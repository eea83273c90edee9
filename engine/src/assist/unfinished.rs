//! Completes what bug reports hold of a classic policy: a piece of Terraform, or a rule with only its `context`.

use mutalab_hcl as hcl;
use mutalab_inputs::{World, read_manifests};
use mutalab_kube::Manifest;
use mutalab_model::{
    json::Lookup,
    report::{Diagnostics, Edit, Fix, Input, Offer, OfferKind},
    scenario::Scenario,
};
use mutalab_yaml::{Node, to_yaml};
use serde_json::{Value, json};

use super::{apply_fix, is_name_char};

/// The attributes by which a piece of Terraform is known, each with what it is and what must stand around it in `spec`.
const PIECES: [(&[&str], &str, &str, &str); 4] = [
    (&["rules"], "a policy's `spec`", "", ""),
    (&["context", "mutate"], "one rule", "rules = [{\n", "}]\n"),
    (
        &["api_call", "config_map", "image_registry", "variable"],
        "a context entry",
        "rules = [{\nname = \"my-rule\"\ncontext = [{\n",
        "}]\n}]\n",
    ),
    (
        &["url_path", "service"],
        "an API call",
        "rules = [{\nname = \"my-rule\"\ncontext = [{\nname = \"result\"\napi_call = {\n",
        "}\n}]\n}]\n",
    ),
];

/// Wraps a piece of Terraform in the provider's data source, and completes its rule.
pub fn terraform_offer(text: &str, world: &World) -> Option<Offer> {
    let text = Some(text).filter(|text| hcl::is_piece(text))?.trim().trim_end_matches(',');
    let inner = text.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')).unwrap_or(text);
    let attributes = one_attribute_a_line(inner.trim());
    let has = |key: &&str| {
        attributes
            .lines()
            .any(|line| line.trim().strip_prefix(key).is_some_and(|rest| rest.trim_start().starts_with('=')))
    };
    let (_, what, before, after) = PIECES.iter().find(|(keys, ..)| keys.iter().any(has))?;
    let policy = format!(
        "data \"k8s_kyverno_io_cluster_policy_v1_manifest\" \"my_policy\" {{\nmetadata = {{ name = \"my-policy\" }}\nspec = {{\nbackground = false\n{before}{attributes}\n{after}}}\n}}\n"
    );
    let policy = indented_by_brackets(&policy);
    let title = "Wrap it in a ClusterPolicy";
    let text = completed(&policy, world).unwrap_or(policy);
    let fixes = vec![Fix::new(title, [Edit::Rewrite { input: Input::Policies, text }])];
    Some(Offer {
        kind: OfferKind::Fragment,
        message: format!("This is {what} in Terraform, not a whole policy."),
        fixes,
    })
}

/// Offers the `name`, `match` and `mutate` that a rule with a `context` lacks.
pub fn rule_offer(text: &str, world: &World) -> Option<Offer> {
    let text = completed(text, world)?;
    let message = "A rule has a `context`, and lacks the `name`, `match` or `mutate` that it needs.".to_owned();
    let fixes = vec![Fix::new("Complete the rule", [Edit::Rewrite { input: Input::Policies, text }])];
    Some(Offer { kind: OfferKind::Fragment, message, fixes })
}

/// The policy with its first unfinished rule completed. Terraform is written as the YAML that it makes.
pub fn completed(text: &str, world: &World) -> Option<String> {
    let mut diagnostics = Diagnostics::new(Input::Policies);
    let documents = read_manifests(text, &mut diagnostics);
    let classic = documents.iter().filter(|document| document.value.group() == "kyverno.io");
    let rules = classic.filter_map(|document| document.root().get("spec")).flat_map(|spec| spec.list("rules"));
    let (rule, missing) =
        rules.zip(1..).find_map(|(rule, number)| Some((rule, missing_parts(rule, number, world)?)))?;
    let scenario = Scenario { policies: text.to_owned(), ..Scenario::default() };
    if hcl::is_terraform(text) {
        let is_conversion = |fix: &&Fix| matches!(fix.edits.as_slice(), [Edit::Rewrite { .. }]);
        let conversion = diagnostics.list().iter().flat_map(|it| &it.fixes).find(is_conversion)?;
        let converted = apply_fix(&scenario, conversion).policies;
        return completed(Some(&converted).filter(|it| !hcl::is_terraform(it))?, world);
    }
    let edit = match rule.style() {
        mutalab_yaml::Style::Block => rule.add_lines(&to_yaml(&missing)),
        _ => rule.add_between_brackets(missing.to_string().strip_prefix('{')?.strip_suffix('}')?),
    };
    Some(apply_fix(&scenario, &Fix::new("", [edit])).policies)
}

fn missing_parts(rule: Node<'_>, number: usize, world: &World) -> Option<Value> {
    let context = Some(rule.value.list_at(&["context"])).filter(|entries| !entries.is_empty())?;
    let kind = world.requests.first().map_or("Pod", |request| &request.resource.kind);
    let lacks = |keys: &[&str]| keys.iter().all(|key| rule.value.get(key).is_none());
    let parts = [
        ("name", lacks(&["name"]).then(|| format!("my-rule-{number}").into())),
        ("match", lacks(&["match"]).then(|| json!({"any": [{"resources": {"kinds": [kind]}}]}))),
        ("mutate", lacks(&["mutate", "validate", "generate", "verifyImages"]).then(|| mutation_using(context))),
    ];
    let missing: Value = parts.into_iter().filter_map(|(key, part)| Some((key, part?))).collect();
    (missing != json!({})).then_some(missing)
}

/// A `mutate` that reads each call, or else the last entry, since Kyverno loads only the entries that are read.
fn mutation_using(context: &[Value]) -> Value {
    let mut calls = context.iter().filter(|entry| entry.get("apiCall").is_some());
    let annotation = |(entry, number): (&Value, usize)| {
        let name = entry.str_at(&["name"]);
        let variable = if name.chars().all(is_name_char) { name.to_owned() } else { json!(name).to_string() };
        (format!("example.com/result-{number}"), format!("{{{{ to_string({variable}) }}}}"))
    };
    let annotations: Value =
        calls.next().or(context.last()).into_iter().chain(calls).zip(1..).map(annotation).collect();
    json!({"patchStrategicMerge": {"metadata": {"annotations": annotations}}})
}

/// Each character outside strings, with its offset.
fn outside_strings(text: &str) -> impl Iterator<Item = (usize, char)> {
    let (mut is_inside, mut is_escaped) = (false, false);
    text.char_indices().filter(move |(_, c)| {
        is_inside ^= *c == '"' && !is_escaped;
        is_escaped = *c == '\\' && !is_escaped;
        !is_inside
    })
}

/// A report's page often runs the lines together, and Terraform needs a new line or a comma between two attributes.
fn one_attribute_a_line(text: &str) -> String {
    let (mut lines, mut from) = (String::new(), 0);
    for (at, _) in outside_strings(text).filter(|(_, c)| *c == '=') {
        let (before, after) = text.split_at(at);
        let gap = before.trim_end_matches(' ').trim_end_matches(is_name_char);
        let follows_value =
            gap.ends_with(' ') && gap.trim_end_matches(' ').ends_with(|c| is_name_char(c) || "\"}])".contains(c));
        if follows_value && gap.len() > from && !after.starts_with("==") && !after.starts_with("=>") {
            lines += text.get(from..gap.len()).unwrap_or_default().trim_end();
            lines.push('\n');
            from = gap.len();
        }
    }
    lines + text.get(from..).unwrap_or_default()
}

fn indented_by_brackets(text: &str) -> String {
    if text.contains("<<") {
        return text.to_owned();
    }
    let mut open: Vec<usize> = Vec::new();
    let place = |line: &str| {
        let line = line.trim();
        let closes = line.starts_with(['}', ']']);
        let depth = open.last().map_or(0, |depth| depth + usize::from(!closes));
        for (_, c) in outside_strings(line) {
            match c {
                '{' | '[' => open.push(depth),
                '}' | ']' => _ = open.pop(),
                _ => {}
            }
        }
        format!("{}{line}\n", "  ".repeat(depth.min(mutalab_model::limits::NESTING)))
    };
    text.lines().map(place).collect()
}
