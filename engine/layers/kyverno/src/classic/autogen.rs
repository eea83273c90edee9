//! Follows `pkg/autogen/v1/autogen.go` and `pkg/autogen/v1/rule.go` of Kyverno 1.19.0.
//!
//! Kyverno derives rules for Pod controllers from each Pod rule.

use mutalab_kube::Manifest;
use mutalab_model::{json::Lookup, report::Fix};
use mutalab_yaml::{Node, Text};
use serde_json::{Map, Value, json};

use super::matching::{self, kinds_in};
use crate::pod_paths;

pub const ANNOTATION: &str = "pod-policies.kyverno.io/autogen-controllers";
pub const PREFIX: &str = "autogen-";
/// The longest name of a policy or a rule.
pub const NAME_LENGTH: usize = 63;

const CRON_JOB: &str = "CronJob";
const CONTROLLERS: [(&str, &str); 7] = [
    (CRON_JOB, "batch/v1"),
    ("DaemonSet", "apps/v1"),
    ("Deployment", "apps/v1"),
    ("Job", "batch/v1"),
    ("ReplicaSet", "apps/v1"),
    ("ReplicationController", "v1"),
    ("StatefulSet", "apps/v1"),
];

/// Where the Pod stands in the object that a rule runs on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shift {
    None,
    Controller,
    CronJob,
}

impl Shift {
    pub fn template_path(self) -> &'static [&'static str] {
        match self {
            Self::None => &[],
            Self::Controller => &["spec", "template"],
            Self::CronJob => &["spec", "jobTemplate", "spec", "template"],
        }
    }

    /// Redirects the request's `spec` and `metadata` into the Pod template. Kyverno does this by plain replacement of
    /// text.
    pub fn text(self, text: Text) -> Text {
        if self == Self::None {
            return text;
        }
        let (written, inserted) = (text.as_str(), self.template_path().join(".") + ".");
        let place = |(start, _): (usize, &str)| {
            let rest = written.get(start..)?;
            let field = rest.strip_prefix("request.object.").or_else(|| rest.strip_prefix("request.oldObject."))?;
            let at = written.len() - field.len();
            (field.starts_with("spec") || field.starts_with("metadata")).then_some((at..at, inserted.as_str()))
        };
        let insertions: Vec<_> = written.match_indices("request.").filter_map(place).collect();
        if insertions.is_empty() { text } else { text.rewritten(&insertions) }
    }

    pub fn string(self, text: &str) -> String {
        self.text(Text::detached(text)).as_str().to_owned()
    }

    /// As `text`, for a rule that validates with CEL.
    pub fn cel(self, text: Text) -> Text {
        pod_paths::into_template(text, self.template_path(), &[])
    }

    /// Puts a patch or a pattern for a Pod where the Pod's template stands.
    pub fn wrap(self, inner: Value) -> Value {
        self.template_path().iter().rfold(inner, |inner, key| Value::from_iter([(*key, inner)]))
    }

    fn value(self, value: &Value) -> Value {
        rewritten(value, &|text| self.text(text))
    }
}

fn rewritten(value: &Value, rewrite: &dyn Fn(Text) -> Text) -> Value {
    let string = |text: &str| rewrite(Text::detached(text)).as_str().to_owned();
    match value {
        Value::String(text) => string(text).into(),
        Value::Array(items) => items.iter().map(|item| rewritten(item, rewrite)).collect(),
        Value::Object(map) => map.iter().map(|(key, item)| (string(key), rewritten(item, rewrite))).collect(),
        _ => value.clone(),
    }
}

pub fn is_controller(kind: &str) -> bool {
    CONTROLLERS.iter().any(|(name, _)| *name == kind)
}

/// Why Kyverno generates no rules for a policy.
#[derive(Debug, thiserror::Error)]
pub enum AutogenOff {
    #[error("the rule `{name}` {obstacle}")]
    Rule { name: String, obstacle: AutogenObstacle },
    #[error("no rule lists the kind as plain `Pod`")]
    NoPodRule,
    #[error("its annotation says `none`")]
    Annotation,
}

/// What one rule does that turns autogen off for its whole policy.
#[derive(Debug, thiserror::Error)]
pub enum AutogenObstacle {
    #[error("uses `patchesJson6902`")]
    JsonPatch,
    #[error("generates")]
    Generates,
    #[error("selects by `{field}`")]
    Selects { field: &'static str },
    #[error("lists Pod with other kinds")]
    MixedKinds,
}

/// The controller kinds that Kyverno generates a policy's rules for.
pub fn controllers(policy: Node<'_>) -> Result<Vec<&str>, AutogenOff> {
    let rules = policy.value.list_at(&["spec", "rules"]);
    if let Some((rule, obstacle)) = rules.iter().find_map(|rule| Some((rule, obstacle(rule)?))) {
        return Err(AutogenOff::Rule { name: rule.str_at(&["name"]).to_owned(), obstacle });
    }
    if !rules.iter().flat_map(filters).flat_map(kinds_in).any(|it| it.written == "Pod" || is_controller(&it.written)) {
        return Err(AutogenOff::NoPodRule);
    }
    annotated_controllers(policy)
}

/// The controller kinds that a policy asks for, whatever its rules are.
pub fn annotated_controllers(policy: Node<'_>) -> Result<Vec<&str>, AutogenOff> {
    match policy.value.annotations().and_then(|annotations| annotations.get(ANNOTATION)?.as_str()) {
        Some("none") => Err(AutogenOff::Annotation),
        Some(listed) => Ok(listed.split(',').collect()),
        None => Ok(CONTROLLERS.iter().map(|(kind, _)| *kind).collect()),
    }
}

pub fn obstacle(rule: &Value) -> Option<AutogenObstacle> {
    let mutations = rule.get("mutate").into_iter().chain(rule.list_at(&["mutate", "foreach"]));
    if mutations.into_iter().any(|mutation| !mutation.str_at(&["patchesJson6902"]).is_empty()) {
        return Some(AutogenObstacle::JsonPatch);
    }
    if rule.get("generate").and_then(Value::as_object).is_some_and(|it| !it.is_empty()) {
        return Some(AutogenObstacle::Generates);
    }
    filters(rule).find_map(|filter| {
        let is_set = |field: &&str| {
            filter.at(&["resources", field]).is_some_and(|it| !it.is_null() && it != "" && *it != json!([]))
        };
        let selecting = ["name", "names", "selector", "annotations"].into_iter().find(is_set);
        let is_mixed = kinds_in(filter).count() > 1 && lists_pod(filter);
        selecting.map(|field| AutogenObstacle::Selects { field }).or(is_mixed.then_some(AutogenObstacle::MixedKinds))
    })
}

fn filters(rule: &Value) -> impl Iterator<Item = &Value> {
    ["match", "exclude"].into_iter().filter_map(|key| rule.get(key)).flat_map(filters_of)
}

fn filters_of(block: &Value) -> impl Iterator<Item = &Value> {
    std::iter::once(block).chain(block.list_at(&["any"])).chain(block.list_at(&["all"]))
}

fn lists_pod(filter: &Value) -> bool {
    kinds_in(filter).any(|selector| selector.kind == "Pod")
}

pub fn matches_pods(rule: &Value) -> bool {
    rule.get("match").into_iter().flat_map(filters_of).any(lists_pod)
}

/// Whether autogen generates any rule from `rule`.
pub fn applies_to(rule: &Value, controllers: &[&str]) -> bool {
    let excluded = || rule.get("exclude").into_iter().flat_map(filters_of);
    let excludes_others = excluded().flat_map(kinds_in).next().is_some() && !excluded().any(lists_pod);
    let is_copied =
        !rule.str_at(&["name"]).starts_with(PREFIX) && rule.list_at(&["validate", "manifests", "attestors"]).is_empty();
    !controllers.is_empty() && is_copied && matches_pods(rule) && !excludes_others
}

/// The rules that autogen generates from one written rule.
pub fn generate(rule: &Value, controllers: &[&str]) -> Vec<(Shift, Value)> {
    if !applies_to(rule, controllers) {
        return Vec::new();
    }
    let kinds = |for_cron_job: bool| -> Vec<String> {
        let listed =
            CONTROLLERS.iter().filter(|(kind, _)| controllers.contains(kind) && (*kind == CRON_JOB) == for_cron_job);
        listed.map(|(kind, api_version)| format!("{api_version}/{kind}")).collect()
    };
    let variants = [(Shift::Controller, "", kinds(false)), (Shift::CronJob, "cronjob-", kinds(true))];
    let variants = variants.into_iter().filter(|(.., kinds)| !kinds.is_empty());
    variants.map(|(shift, infix, kinds)| (shift, derived(rule, shift, infix, &kinds))).collect()
}

fn derived(rule: &Value, shift: Shift, infix: &str, kinds: &[String]) -> Value {
    let field = |(key, value): (&String, &Value)| {
        let value = match key.as_str() {
            "name" => {
                format!("{PREFIX}{infix}{}", value.str_at(&[])).chars().take(NAME_LENGTH).collect::<String>().into()
            }
            "match" | "exclude" => with_kinds(value.clone(), shift, kinds),
            "mutate" => shift.value(&mutation(value, shift)),
            _ if rule.at(&["validate", "cel"]).is_some() => rewritten(value, &|text| shift.cel(text)),
            "validate" => shift.value(&validation(value, shift)),
            _ => shift.value(value),
        };
        (key.clone(), value)
    };
    rule.as_object().into_iter().flatten().map(field).collect()
}

/// Puts the controller kinds into a `match` or `exclude`. In the CronJob rule, Kyverno overwrites the kinds of every
/// listed filter, even a filter that does not list Pod.
fn with_kinds(mut block: Value, shift: Shift, kinds: &[String]) -> Value {
    let set = |filter: &mut Value| super::variables::overlay(filter, json!({"resources": {"kinds": kinds}}));
    match matching::list_key(&block).and_then(|key| block.get_mut(key)?.as_array_mut()) {
        Some(listed) => listed.iter_mut().filter(|filter| shift == Shift::CronJob || lists_pod(filter)).for_each(set),
        None => Some(&mut block).into_iter().filter(|block| kinds_in(block).next().is_some()).for_each(set),
    }
    block
}

/// The `mutate` block of a generated rule. Kyverno drops the targets, and drops the order and the nested entries of
/// each `foreach`.
fn mutation(written: &Value, shift: Shift) -> Value {
    let patch = |owner: &Value| {
        ("patchStrategicMerge".to_owned(), shift.wrap(owner.get("patchStrategicMerge").cloned().unwrap_or_default()))
    };
    let entry = |entry: &Value| {
        let mut kept: Map<String, Value> = entry.as_object().cloned().unwrap_or_default();
        kept.retain(|key, _| matches!(key.as_str(), "list" | "context" | "preconditions"));
        Value::from_iter(kept.into_iter().chain([patch(entry)]))
    };
    match written.list_at(&["foreach"]) {
        [] => Value::from_iter([patch(written)]),
        entries => json!({"foreach": entries.iter().map(entry).collect::<Value>()}),
    }
}

/// The `validate` block of a generated rule. Kyverno leaves the patterns within a `foreach` as they are.
fn validation(written: &Value, shift: Shift) -> Value {
    let field = |(key, value): (&String, &Value)| {
        let value = match key.as_str() {
            "pattern" => shift.wrap(value.clone()),
            "anyPattern" => value.list_at(&[]).iter().map(|pattern| shift.wrap(pattern.clone())).collect(),
            _ => value.clone(),
        };
        (key.clone(), value)
    };
    written.as_object().into_iter().flatten().map(field).collect()
}

pub fn turning_off(document: Node<'_>) -> Fix {
    let metadata = document.get("metadata").unwrap_or(document);
    let edit = match metadata.get("annotations") {
        Some(annotations) => annotations.set_entry(ANNOTATION, &"none".into()),
        None => metadata.set_entry("annotations", &json!({ANNOTATION: "none"})),
    };
    Fix::new("Turn autogen off", [edit])
}
