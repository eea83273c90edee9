//! Follows `pkg/cel/policies/mpol/autogen/autogen.go` of Kyverno 1.19.0.
//!
//! Kyverno copies a Pod policy for Pod controllers. It rewrites the text of conditions and apply configurations, and
//! leaves all other expressions as they are.

use std::{ops::Range, sync::Arc};

use mutalab_dialect::cel_policy::{Conditions, Constraints, Mutation, PatchType, ResourceRule};
use mutalab_kube::{Cluster, KindInfo};
use mutalab_model::{
    report::{Diagnostics, Severity},
    sort::SharedSort,
};
use mutalab_yaml::{self as yaml, Node, Text};
use serde_json::{Value, json};

use super::policy::{Policy, Variant};

/// The path to a Pod template, and the group and plural of each controller that keeps its template there.
type Template = (&'static [&'static str], &'static [(&'static str, &'static str)]);

pub const TEMPLATES: [Template; 2] = [
    (
        &["spec", "template"],
        &[
            ("apps", "daemonsets"),
            ("apps", "deployments"),
            ("apps", "replicasets"),
            ("apps", "statefulsets"),
            ("batch", "jobs"),
        ],
    ),
    (&["spec", "jobTemplate", "spec", "template"], &[("batch", "cronjobs")]),
];

pub fn is_controller(kind: &KindInfo) -> bool {
    TEMPLATES.iter().any(|(_, controllers)| controllers.contains(&(&kind.group, &kind.plural)))
}

/// The copies of a Pod policy, and the reason to give for a controller that gets no copy.
pub fn generate(
    policy: &Policy,
    spec: Node<'_>,
    cluster: &Cluster,
    diagnostics: &mut Diagnostics,
) -> (Vec<Variant>, Option<&'static str>) {
    let (groups, obstacle) = controllers(&policy.written.constraints, spec, diagnostics);
    (
        groups.into_iter().map(|(constraints, path)| copy(policy, constraints, path, cluster, diagnostics)).collect(),
        obstacle,
    )
}

/// For each copy of a Pod policy, its constraints and the path to its Pod template; and the reason to give for a
/// controller that gets no copy.
pub fn controllers(
    constraints: &Constraints,
    spec: Node<'_>,
    diagnostics: &mut Diagnostics,
) -> (Vec<(Constraints, &'static [&'static str])>, Option<&'static str>) {
    let Some(rule) = constraints.rules.iter().find(|rule| rule.resources.values.iter().any(|it| it == "pods")) else {
        return (Vec::new(), None);
    };
    let obstacles = [
        (constraints.rules.len() > 1, "it has several `resourceRules`"),
        (rule.resources.values.len() > 1, "its rule lists other `resources` too"),
        (
            rule.groups.values != [""] || rule.versions.values != ["v1"],
            "its rule is not for exactly the core group and `v1`",
        ),
        (!rule.names.values.is_empty(), "it has `resourceNames`"),
        (!constraints.exclusions.is_empty(), "it has `excludeResourceRules`"),
        (constraints.objects.is_some(), "it has an `objectSelector`"),
    ];
    if let Some((_, obstacle)) = obstacles.into_iter().find(|(applies, _)| *applies) {
        return (Vec::new(), Some(obstacle));
    }

    let chosen = spec.at(&["autogen", "podControllers", "controllers"]);
    for item in chosen.into_iter().flat_map(Node::items) {
        let plurals: Vec<&str> = TEMPLATES.iter().flat_map(|(_, all)| all.iter().map(|(_, plural)| *plural)).collect();
        if let Some(name) = item.as_str().filter(|name| !plurals.contains(name)) {
            diagnostics
                .warn(item.span(), format!("autogen ignores `{name}`; it knows {}", yaml::shape::both(&plurals)));
        }
    }
    let is_chosen = |plural: &str| chosen.is_none_or(|list| list.items().any(|item| item.as_str() == Some(plural)));
    let variant = |(path, controllers): Template| {
        let chosen = controllers.iter().filter(|(_, plural)| is_chosen(plural));
        let rules: Vec<ResourceRule> = chosen.map(|(group, plural)| rule.for_resource(group, plural)).collect();
        let constraints = Constraints { rules, namespaces: constraints.namespaces.clone(), ..Constraints::default() };
        (!constraints.rules.is_empty()).then_some((constraints, path))
    };
    (
        TEMPLATES.into_iter().filter_map(variant).collect(),
        chosen.map(|_| "`autogen.podControllers.controllers` does not list it"),
    )
}

fn copy(
    policy: &Policy,
    constraints: Constraints,
    path: &[&str],
    cluster: &Cluster,
    diagnostics: &mut Diagnostics,
) -> Variant {
    let (declarations, mut compiled) = (policy.declarations(), Diagnostics::new(diagnostics.input()));
    let conditions = policy.written.conditions.texts().map(|(name, text)| (name, for_template(text, path)));
    let conditions = Conditions::compile(conditions, declarations, &mut compiled);
    let mutations = policy.written.mutations.iter().filter_map(|it| match it.patch_type {
        PatchType::JsonPatch => Some(Arc::clone(it)),
        PatchType::ApplyConfiguration => {
            let text = for_template(it.program.text(), path);
            Mutation::compile((it.number, it.span, it.patch_type), text, declarations, &mut compiled).map(Arc::new)
        }
    });
    let mutations = mutations.collect();
    if let Some(error) = compiled.list().iter().find(|error| error.severity == Severity::Error) {
        let message = "Kyverno cannot load this policy, because autogen's copy for Pod controllers does not compile (autogen counts braces even inside strings and comments)";
        diagnostics.add(Severity::Error, error.code, error.span.start(), message);
    }
    Variant::new(constraints, conditions, mutations, cluster)
}

/// Rewrites an expression about a Pod into one about the template at `path`.
pub fn for_template(text: &Text, path: &[&str]) -> Text {
    let source = text.as_str();
    let is_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let detour = format!(".{}.", path.join("."));
    let mut changes: Vec<(Range<usize>, &str)> = Vec::new();
    for (dot, _) in source.match_indices('.') {
        let (before, after) = source.split_at_checked(dot).unwrap_or_default();
        let word = before.rsplit(|c| !is_word(c)).next().unwrap_or_default();
        let is_moved = [".spec", ".metadata.labels", ".metadata.annotations"].iter().any(|it| after.starts_with(it));
        if is_moved && matches!(word, "object" | "oldObject" | "Object") {
            changes.push((dot..dot + 1, &detour));
        }
    }

    let field = |depth: usize| {
        format!("{}: Object.{}{{", path.get(depth).unwrap_or(&""), path.get(..=depth).unwrap_or_default().join("."))
    };
    let (opening, closing) =
        (format!("{{{}", (0..path.len()).map(field).collect::<String>()), "}".repeat(path.len() + 1));
    if let Some((open, close)) = root_braces(source) {
        changes.extend([(open..open + 1, opening.as_str()), (close..close + 1, closing.as_str())]);
        changes.shared_sort_by_key(|(range, _)| range.start);
    }
    text.rewritten(&changes)
}

/// The offsets of the outer braces, if the expression begins with an `Object{…}` that is not empty.
fn root_braces(source: &str) -> Option<(usize, usize)> {
    let inside = source.trim_start().strip_prefix("Object")?.trim_start().strip_prefix('{')?;
    let mut depth = 1;
    let length = inside.find(|c| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        depth == 0
    })?;
    let start = source.len() - inside.len();
    (length > 0).then_some((start - 1, start + length))
}

/// One of autogen's copies as YAML, for the trace.
pub fn describe(variant: &Variant) -> String {
    let resources: Vec<&String> = variant.constraints.rules.iter().flat_map(|rule| &rule.resources.values).collect();
    let conditions = variant.conditions.texts().map(|(name, text)| json!({"name": name, "expression": text.as_str()}));
    let mutations = variant.mutations.iter().map(|it| {
        json!({"patchType": it.patch_type.name(), it.patch_type.field(): {"expression": it.program.text().as_str()}})
    });
    let parts = [
        ("resources", json!(resources)),
        ("matchConditions", conditions.collect()),
        ("mutations", mutations.collect()),
    ];
    let parts: Value = parts.into_iter().filter(|(_, list)| *list != json!([])).collect();
    format!("# Generated by autogen\n{}", yaml::to_yaml(&parts))
}
