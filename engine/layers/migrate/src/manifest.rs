//! Drafts as YAML documents.

use mutalab_kube::{Cluster, Manifest, profile::Feature, selector::Selector};
use mutalab_kyverno::classic::model::{AUTOGEN_ANNOTATION, is_controller};
use mutalab_model::json::Lookup;
use mutalab_yaml::{Node, load_value, to_yaml};
use serde_json::{Map, Value, json};

use crate::{
    draft::{Body, Condition, Draft, Exemption},
    edit::Patch,
    patterns::selector_fields,
    subject::Subject,
    term::unused,
};

const KYVERNO: &str = "policies.kyverno.io/v1";
const NAME_LENGTH: usize = 63;
/// The annotations that describe the old object, and would be false on the new.
const STALE_ANNOTATIONS: [&str; 2] = [AUTOGEN_ANNOTATION, "kubectl.kubernetes.io/last-applied-configuration"];

const SECTIONS_OF_WORDS: [&str; 4] = ["autogen:", "matchConstraints:", "targetMatchConstraints:", "matchResources:"];
const LISTS_OF_WORDS: [&str; 6] =
    ["apiGroups:", "apiVersions:", "operations:", "resources:", "controllers:", "values:"];

/// What the policies that come from one original have in common.
pub struct Settings<'a> {
    pub cluster: &'a Cluster,
    pub original: &'a Value,
    /// The namespace of a namespaced original, or "".
    pub namespace: &'a str,
    pub ignores_failure: bool,
}

/// A map without its nulls and its empty maps and lists.
pub fn without_blanks(mut map: Value) -> Value {
    if let Some(fields) = map.as_object_mut() {
        fields.retain(|_, value| !value.is_null() && *value != json!({}) && *value != json!([]));
    }
    map
}

/// The first policy keeps the original's name. Each other adds what it is for.
pub fn names(original: &str, drafts: &[Draft]) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for draft in drafts {
        let subjects = draft.body.existing.as_ref().map_or(&draft.subjects, |existing| &existing.subjects);
        let suffix = match subjects.as_slice() {
            [_, _, ..] if subjects.iter().all(|it| is_controller(&it.kind.kind)) => "controllers".to_owned(),
            [first, ..] if !first.is_any_kind() => first.resource().replace("/*", "").replace('/', "-"),
            _ => "others".to_owned(),
        };
        let stem: String = original.chars().take(NAME_LENGTH.saturating_sub(suffix.len() + 3)).collect();
        let own = format!("{}-{suffix}", stem.trim_end_matches(['-', '.']));
        names.push(if names.is_empty() { original.to_owned() } else { unused(&own, &names) });
    }
    names
}

fn metadata(original: &Value, name: &str, namespace: &str) -> Value {
    let mut annotations = original.annotations().cloned().unwrap_or_default();
    annotations.retain(|key, _| !STALE_ANNOTATIONS.contains(&key.as_str()));
    let namespace = Some(namespace).filter(|it| !it.is_empty());
    without_blanks(
        json!({"name": name, "namespace": namespace, "labels": original.labels(), "annotations": annotations}),
    )
}

/// One rule for each group and version. A wildcard stands alone, as the server demands.
fn rules(subjects: &[Subject], operations: &[&str]) -> Vec<Value> {
    let mut groups: Vec<(&Subject, Vec<String>)> = Vec::new();
    for subject in subjects {
        let is_plain = |it: &Subject| !it.resource().contains('*');
        let is_alike = |first: &Subject| first.kind.api_version() == subject.kind.api_version() && is_plain(first);
        match groups.iter_mut().find(|(first, _)| is_alike(first) && is_plain(subject)) {
            Some((_, resources)) => resources.push(subject.resource()),
            None => groups.push((subject, vec![subject.resource()])),
        }
    }
    let rule = |(Subject { kind, .. }, resources): (&Subject, _)| {
        without_blanks(json!({
            "apiGroups": [kind.group], "apiVersions": [kind.version], "operations": operations, "resources": resources,
        }))
    };
    groups.into_iter().map(rule).collect()
}

fn constraints(draft: &Draft) -> Value {
    let operations: Vec<&str> = draft.body.operations.iter().map(|it| it.as_str()).collect();
    without_blanks(json!({
        "resourceRules": rules(&draft.subjects, &operations),
        "excludeResourceRules": rules(&draft.excluded, &["*"]),
        "namespaceSelector": selector_fields(&draft.body.namespaces),
    }))
}

/// An expression that YAML would put in quotes gets a line's end, which makes it a block with nothing escaped.
pub fn expression(text: String) -> String {
    if to_yaml(&text.as_str().into()).starts_with(['"', '\'']) && !text.ends_with('\n') { text + "\n" } else { text }
}

pub fn conditions(conditions: &[Condition]) -> Vec<Value> {
    let mut taken = Vec::new();
    let named = |Condition { name, expr, .. }: &Condition| {
        taken.push(unused(name, &taken));
        json!({"name": taken.last(), "expression": expression(expr.laid_out())})
    };
    conditions.iter().map(named).collect()
}

/// The variables that something reads.
fn variables(body: &Body) -> Vec<Value> {
    let of_targets = body.existing.iter().flat_map(|existing| &existing.conditions).map(|it| &it.expr);
    let read: Vec<_> = body.expressions().chain(of_targets).collect();
    let used = body.variables.iter().filter(|(name, _)| read.iter().any(|expr| expr.reads_variable(name)));
    used.map(|(name, expr)| json!({"name": name, "expression": expression(expr.laid_out())})).collect()
}

fn mutations(body: &Body) -> Vec<Value> {
    let written = |(_, patch): &(String, Patch)| {
        let body = json!({"expression": expression(patch.expr().laid_out())});
        match patch {
            Patch::Apply { .. } => json!({"patchType": "ApplyConfiguration", "applyConfiguration": body}),
            Patch::Json(_) => json!({"patchType": "JSONPatch", "jsonPatch": body}),
        }
    };
    body.mutations.iter().map(written).collect()
}

/// The document as YAML, with the lists of words in its rules and selectors in brackets, as people write them.
fn with_short_lists(document: &Value) -> String {
    let (mut text, mut is_in_spec, mut is_short) = (String::new(), false, false);
    let written = to_yaml(document);
    let mut lines = written.lines().peekable();
    while let Some(line) = lines.next() {
        is_in_spec |= line == "spec:";
        if !line.starts_with("   ") && !line.starts_with("  -") {
            is_short = is_in_spec && SECTIONS_OF_WORDS.contains(&line.trim());
        }
        text += line;
        let key = line.trim_start_matches([' ', '-']);
        if is_short && LISTS_OF_WORDS.contains(&key) {
            let dash = format!("{:1$}- ", "", line.len() - key.len());
            let items = std::iter::from_fn(|| lines.next_if(|next| next.starts_with(&dash))?.strip_prefix(&dash));
            let quoted = |item: &str| load_value(item).map_or_else(|_| item.to_owned(), |word| word.to_string());
            text += &format!(" [{}]", items.map(quoted).collect::<Vec<_>>().join(", "));
        }
        text.push('\n');
    }
    text
}

/// The policy as YAML, with the name of each old rule above its first mutation.
fn commented(policy: &Value, body: &Body) -> String {
    let (mut rules, mut last) = (body.mutations.iter().map(|(rule, _)| rule), None);
    let mut text = String::new();
    for line in with_short_lists(policy).split_inclusive('\n') {
        if let Some(rule) = line.starts_with("  - patchType: ").then(|| rules.next()).flatten()
            && last.replace(rule) != Some(rule)
        {
            text += &format!("  # {}\n", rule.escape_debug());
        }
        text += line;
    }
    text
}

pub fn mutating_policy(draft: &Draft, name: &str, settings: &Settings<'_>) -> String {
    let (body, old) = (&draft.body, settings.original.get("spec").unwrap_or(&Value::Null));
    let replaces_atomic = body.mutations.iter().any(|(_, it)| matches!(it, Patch::Apply { replaces_atomic: true, .. }));
    let evaluation = json!({
        "background": (old.get("background") == Some(&false.into())).then(|| json!({"enabled": false})),
        "mutateExisting": body.existing.as_ref().map(|_| json!({"enabled": true})),
        // A ClusterPolicy also mutates what Kyverno's background controller writes.
        "skipBackgroundRequests": body.existing.as_ref().is_none_or(|it| !it.skips_background_requests).then_some(false),
        "useServerSideApply": replaces_atomic.then_some(true),
    });
    let targets = body.existing.as_ref().map(|existing| {
        let mut rules = rules(&existing.subjects, &[]);
        for rule in rules.iter_mut().filter_map(Value::as_object_mut).filter(|_| !existing.names.is_empty()) {
            rule.insert("resourceNames".to_owned(), json!(existing.names));
        }
        without_blanks(json!({
            "resourceRules": rules,
            "namespaceSelector": selector_fields(&existing.namespaces),
            "objectSelector": selector_fields(&existing.labels),
        }))
    });
    let timeout = old.at(&["webhookConfiguration", "timeoutSeconds"]).or(old.get("webhookTimeoutSeconds"));
    let is_for_pods = draft.subjects.iter().any(Subject::is_pod);
    let spec = json!({
        "failurePolicy": settings.ignores_failure.then_some("Ignore"),
        "webhookConfiguration": timeout.map(|seconds| json!({"timeoutSeconds": seconds})),
        "evaluation": without_blanks(evaluation),
        "autogen": is_for_pods.then(|| json!({"podControllers": {"controllers": draft.autogen}})),
        "matchConstraints": constraints(draft),
        "matchConditions": conditions(&body.conditions),
        "targetMatchConstraints": targets,
        "targetMatchConditions": body.existing.as_ref().map(|existing| conditions(&existing.conditions)),
        "variables": variables(body),
        "mutations": mutations(body),
    });
    let metadata = metadata(settings.original, name, settings.namespace);
    let kind = mutating_kind(settings);
    commented(&json!({"apiVersion": KYVERNO, "kind": kind, "metadata": metadata, "spec": without_blanks(spec)}), body)
}

fn mutating_kind(settings: &Settings<'_>) -> &'static str {
    if settings.namespace.is_empty() { "MutatingPolicy" } else { "NamespacedMutatingPolicy" }
}

/// The exception from the policy named `policy`. It keeps the original's name if it `is_alone` in replacing that.
pub fn exception(exemption: &Exemption, original: Node<'_>, policy: &str, is_alone: bool, of: &Settings<'_>) -> String {
    let name = if is_alone { original.value.name().to_owned() } else { format!("{}-{policy}", original.value.name()) };
    let spec = json!({
        "policyRefs": [{"name": policy, "kind": mutating_kind(of)}],
        "matchConditions": conditions(&exemption.conditions),
        "allowedValues": exemption.rules,
    });
    let metadata = metadata(original.value, &name, original.value.namespace());
    to_yaml(
        &json!({"apiVersion": KYVERNO, "kind": "PolicyException", "metadata": metadata, "spec": without_blanks(spec)}),
    )
}

/// The parts of a MutatingAdmissionPolicy's `spec` that a draft gives.
pub fn admission_spec(draft: &Draft) -> Map<String, Value> {
    let parts = [
        ("matchConstraints", constraints(draft)),
        ("matchConditions", conditions(&draft.body.conditions).into()),
        ("variables", variables(&draft.body).into()),
        ("mutations", mutations(&draft.body).into()),
    ];
    parts.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
}

/// How a MutatingAdmissionPolicy is put to work.
pub struct Binding<'a> {
    pub namespaces: &'a Selector,
    pub objects: &'a Selector,
    pub is_reinvoked: bool,
}

/// A MutatingAdmissionPolicy and its binding. `body` names the rules of the mutations.
pub fn admission_policy(
    parts: Map<String, Value>,
    body: &Body,
    name: &str,
    settings: &Settings<'_>,
    binding: &Binding<'_>,
) -> [String; 2] {
    let mut spec = Map::new();
    spec.insert("failurePolicy".to_owned(), if settings.ignores_failure { "Ignore" } else { "Fail" }.into());
    spec.insert("reinvocationPolicy".to_owned(), if binding.is_reinvoked { "IfNeeded" } else { "Never" }.into());
    spec.extend(parts);
    let is_stable = settings.cluster.profile.kubernetes.has_unnoted(Feature::MutatingAdmissionPolicy);
    let api_version = format!("admissionregistration.k8s.io/{}", if is_stable { "v1" } else { "v1beta1" });
    // These kinds are cluster-scoped, so the namespace moves into the name.
    let name = if settings.namespace.is_empty() { name.to_owned() } else { format!("{}-{name}", settings.namespace) };
    let policy = json!({
        "apiVersion": api_version,
        "kind": "MutatingAdmissionPolicy",
        "metadata": metadata(settings.original, &name, ""),
        "spec": without_blanks(spec.into()),
    });
    let selectors = json!({
        "namespaceSelector": selector_fields(binding.namespaces),
        "objectSelector": selector_fields(binding.objects),
    });
    let binding = json!({
        "apiVersion": api_version,
        "kind": "MutatingAdmissionPolicyBinding",
        "metadata": without_blanks(json!({"name": name, "labels": settings.original.labels()})),
        "spec": without_blanks(json!({"policyName": name, "matchResources": without_blanks(selectors)})),
    });
    [commented(&policy, body), with_short_lists(&binding)]
}
