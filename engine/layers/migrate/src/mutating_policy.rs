//! A MutatingPolicy, as a MutatingAdmissionPolicy. The expressions stay as they are written, so the work is to find
//! those that the API server lacks the means for, or would read otherwise.

use mutalab_cel::{self as cel, Declarations, Environment, Expected, Variables};
use mutalab_dialect::cel_policy::{Conditions, Mutation, PatchType};
use mutalab_kube::Manifest;
use mutalab_kube::profile::Kubernetes;
use mutalab_kyverno::cel::{Policy, Variant};
use mutalab_model::{
    json::Lookup,
    report::{Diagnostics, Input, Severity},
};
use mutalab_yaml::{Node, Text};
use serde_json::{Map, Value, json};

use crate::{
    Dialect, Job, Rewrite, Source,
    cel::Expr,
    draft::{Body, Condition},
    installation,
    manifest::{self, Binding, Settings, expression, without_blanks},
    notes::{Notes, Translated, refuse},
    quietly,
    subject::Subject,
};

const EXCEPTION: &str = "PolicyException";

/// The settings that a MutatingAdmissionPolicy has no counterpart of, with what is lost.
const KYVERNO_ONLY: [(&[&str], &str); 3] = [
    (&["targetMatchConstraints"], "the API server changes only the object of a request"),
    (&["evaluation", "mutateExisting", "enabled"], "the API server changes only the object of a request"),
    (&["auditAnnotations"], "a MutatingAdmissionPolicy has no audit annotations"),
];

pub fn sources<'a>(documents: &[Node<'a>]) -> Vec<Source<'a>> {
    let (exceptions, policies): (Vec<Node<'a>>, Vec<_>) = documents.iter().partition(|it| it.value.kind() == EXCEPTION);
    let source = |policy: Node<'a>| {
        let names =
            |it: &Value| it.str_at(&["kind"]) == policy.value.kind() && it.str_at(&["name"]) == policy.value.name();
        let own = exceptions.iter().filter(|it| it.value.list_at(&["spec", "policyRefs"]).iter().any(names));
        let documents = [policy].into_iter().chain(own.copied()).collect();
        Source { name: policy.value.name().to_owned(), documents, dialect: Dialect::MutatingPolicy }
    };
    policies.into_iter().filter(|it| it.value.kind().ends_with("MutatingPolicy")).map(source).collect()
}

pub fn rewrite(documents: &[Node<'_>], job: Job<'_>) -> Rewrite {
    let (mut rewrite, mut notes) = (Rewrite::default(), Notes::default());
    let Some((&document, exceptions)) = documents.split_first() else { return rewrite };
    let Some(policy) = quietly(|diagnostics| Policy::compile(document, &[], job.cluster, diagnostics)) else {
        return rewrite;
    };
    match translate(&policy, document, exceptions, job, &mut notes) {
        Ok(documents) => rewrite.documents = documents,
        Err(refusal) => {
            notes.refused(&policy.name, &refusal);
            rewrite.remainder.push(document.value.clone());
        }
    }
    Rewrite { notes: notes.into_list(), ..rewrite }
}

fn translate(
    policy: &Policy,
    document: Node<'_>,
    exceptions: &[Node<'_>],
    job: Job<'_>,
    notes: &mut Notes,
) -> Translated<Vec<String>> {
    let spec = document.get("spec").unwrap_or(document);
    for (path, reason) in KYVERNO_ONLY {
        if let Some(node) = spec.at(path).filter(|it| *it.value != false && *it.value != json!([])) {
            return refuse(node.key_span(), reason);
        }
    }
    check_expressions(policy, spec)?;
    note_differences(policy, spec, notes);

    let mut added = installation::users(job.cluster, document.key_span(), notes);
    for exception in exceptions {
        added.push(Condition::new("not-excepted", exempted(*exception)?.negated()));
        notes.note(exception.key_span(), "this exception is now a match condition, so it counts in every cluster");
    }
    let home = policy.namespace.as_deref().unwrap_or_default();
    let settings = Settings {
        cluster: job.cluster,
        original: document.value,
        namespace: home,
        ignores_failure: policy.ignores_errors,
    };
    let (namespaces, objects) =
        (installation::namespaces(home, job.cluster), &job.cluster.profile.kyverno.selectors.objects);
    // Kyverno runs a MutatingPolicy once, whatever its `reinvocationPolicy` says.
    let binding = Binding { namespaces: &namespaces, objects, is_reinvoked: false };
    let mut documents = Vec::new();
    for variant in std::iter::once(&policy.written).chain(&policy.generated) {
        let is_written = std::ptr::eq(variant, &policy.written);
        let name = match variant.constraints.rules.as_slice() {
            _ if is_written => policy.name.clone(),
            [only] => format!("{}-{}", policy.name, only.resources.values.concat()),
            _ => format!("{}-controllers", policy.name),
        };
        let parts = parts(variant, constraints(variant, spec, is_written, home, job), spec, &added);
        documents.extend(manifest::admission_policy(parts, &Body::default(), &name, &settings, &binding));
    }
    Ok(documents)
}

/// Compiles each expression as the API server would.
fn check_expressions(policy: &Policy, spec: Node<'_>) -> Translated<()> {
    let (server, mut found) =
        (Declarations::new(Environment::Kubernetes(Kubernetes::NEWEST)), Diagnostics::new(Input::Policies));
    Conditions::for_server(spec.get("matchConditions"), server, &mut found);
    let mut variables = Variables::default();
    Conditions::written(spec.get("variables"))
        .for_each(|(name, text)| variables.define(name, text, server, &mut found));
    let declarations = Declarations { variables: Some(&variables), patch_types: true, ..server };
    for it in &policy.written.mutations {
        Mutation::compile((it.number, it.span, it.patch_type), it.program.text().clone(), declarations, &mut found);
    }
    if policy.written.mutations.is_empty() {
        return refuse(spec.key_span(), "a MutatingAdmissionPolicy needs a mutation");
    }
    first_error(&found)
}

fn first_error(found: &Diagnostics) -> Translated<()> {
    let error = found.list().iter().find(|it| it.severity == Severity::Error);
    error.map_or(Ok(()), |it| refuse(it.span, format!("for the API server, {}", it.message)))
}

/// Notes what compiles for both, and means something else to each.
fn note_differences(policy: &Policy, spec: Node<'_>, notes: &mut Notes) {
    let (mutations, variables) = (&policy.written.mutations, || Conditions::written(spec.get("variables")));
    let conditions = || Conditions::written(spec.get("matchConditions")).map(|(_, text)| text);
    let reads = |text: &Text, name: &str| text.as_str().contains(name);
    for text in conditions().filter(|text| reads(text, "namespaceObject")) {
        notes.differs(
            text.span(),
            "the API server gives a match condition no `namespaceObject`; use `namespaceSelector`",
        );
    }
    let bodies = variables().map(|(_, text)| text).chain(mutations.iter().map(|it| it.program.text().clone()));
    let creates = policy.written.constraints.rules.iter().any(|rule| rule.operations.allows("CREATE"));
    for text in bodies.chain(conditions()).filter(|text| creates && reads(text, "oldObject")) {
        notes.differs(text.span(), "on CREATE, `oldObject` is an empty map to Kyverno, and null to the API server");
    }
    if mutations.iter().filter(|it| it.program.mentions("variables") > 0).count() > 1
        && let Some((_, text)) = variables().find(|(_, text)| reads(text, "object"))
    {
        notes.differs(text.span(), "Kyverno computes a variable once, and the API server anew for each mutation");
    }
    if let Some(node) = spec.get("failurePolicy").filter(|_| policy.ignores_errors && mutations.len() > 1) {
        notes.differs(
            node.span(),
            "after an error Kyverno drops all of the mutations, and the API server only that one",
        );
    }
    if let Some(node) = spec.at(&["evaluation", "useServerSideApply"]).filter(|it| *it.value == true)
        && mutations.iter().any(|it| it.patch_type == PatchType::ApplyConfiguration)
    {
        notes.differs(node.key_span(), "the API server lets no apply configuration replace an atomic field");
    }
    for rule in policy.written.constraints.rules.iter().chain(&policy.written.constraints.exclusions) {
        if !rule.names.values.is_empty() {
            notes.warn(
                rule.names.span,
                "Kyverno also matches a `generateName` that begins with one of these; the API server does not",
            );
        }
    }
}

/// The condition under which an exception switches the policy off.
fn exempted(exception: Node<'_>) -> Translated<Expr> {
    let spec = exception.get("spec").unwrap_or(exception);
    if let Some(node) = ["images", "allowedValues", "expiresAt"].into_iter().find_map(|key| spec.get(key)) {
        return refuse(node.key_span(), "a MutatingAdmissionPolicy has no counterpart of this part of its exception");
    }
    let mut found = Diagnostics::new(Input::Policies);
    let written = |(_, text): (&str, Text)| {
        let expr = Expr::Written(text.as_str().trim().to_owned());
        cel::compile(text, Declarations::new(Environment::Kubernetes(Kubernetes::NEWEST)), Expected::Bool, &mut found);
        expr
    };
    let all = Expr::all(Conditions::written(spec.get("matchConditions")).map(written));
    first_error(&found).map(|()| all)
}

/// The constraints of a variant, less the kinds that Kyverno's filters keep from it.
fn constraints(variant: &Variant, spec: Node<'_>, is_written: bool, home: &str, job: Job<'_>) -> Value {
    let mut constraints = spec.value.get("matchConstraints").and_then(Value::as_object).cloned().unwrap_or_default();
    let rules = &variant.constraints.rules;
    let rule_for = |groups: &[String], versions: &[String], operations: &[String], resources: &[String]| json!({"apiGroups": groups, "apiVersions": versions, "operations": operations, "resources": resources});
    if !is_written {
        let written = rules
            .iter()
            .map(|it| rule_for(&it.groups.values, &it.versions.values, &it.operations.values, &it.resources.values));
        constraints.insert("resourceRules".to_owned(), written.collect());
    }
    let listed = constraints.get_mut("resourceRules").and_then(Value::as_array_mut);
    for rule in listed.into_iter().flatten().filter_map(Value::as_object_mut).filter(|_| !home.is_empty()) {
        rule.insert("scope".to_owned(), "Namespaced".into());
    }
    let is_matched = |Subject { kind, .. }: &Subject| {
        rules.iter().any(|rule| rule.groups.allows(&kind.group) && rule.resources.allows(&kind.plural))
    };
    let any = ["*".to_owned()];
    let filtered = installation::filtered_kinds(job.cluster).into_iter().filter(is_matched);
    let mut exclusions = spec.value.list_at(&["matchConstraints", "excludeResourceRules"]).to_vec();
    exclusions.extend(filtered.map(|Subject { kind, .. }| rule_for(&[kind.group], &any, &any, &[kind.plural])));
    constraints.insert("excludeResourceRules".to_owned(), exclusions.into());
    without_blanks(constraints.into())
}

fn parts(variant: &Variant, constraints: Value, spec: Node<'_>, added: &[Condition]) -> Map<String, Value> {
    let own = variant
        .conditions
        .texts()
        .map(|(name, text)| json!({"name": name, "expression": expression(text.as_str().to_owned())}));
    let mutations = variant.mutations.iter().map(|it| {
        json!({"patchType": it.patch_type.name(), it.patch_type.field(): {"expression": expression(it.program.text().as_str().to_owned())}})
    });
    let parts = [
        ("matchConstraints", constraints),
        ("matchConditions", own.chain(manifest::conditions(added)).collect()),
        ("variables", spec.value.list_at(&["variables"]).into()),
        ("mutations", mutations.collect()),
    ];
    parts.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
}
