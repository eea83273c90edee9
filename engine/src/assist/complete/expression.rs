//! Completes functions, and paths into the first resource, inside CEL, JMESPath and Gatekeeper's locations.

use mutalab_cel::{self as cel, Environment};
use mutalab_inputs::World;
use mutalab_jmespath as jmespath;
use mutalab_kube::AdmissionRequest;
use mutalab_model::json;
use serde_json::{Map, Value, json};

use super::{
    Completion,
    CompletionKind::{Function, Path},
    cursor::{Cursor, trailing},
    field,
};
use crate::assist::is_name_char;

const CEL_KEYS: [&str; 2] = ["expression", "valueExpression"];

#[derive(Clone, Copy, PartialEq)]
enum Language {
    Cel(Environment),
    JmesPath,
    Location,
}

/// Returns the word that is being typed and what may take its place, or `None` outside an expression.
pub fn complete<'a>(cursor: &Cursor<'a>, world: &World) -> Option<(&'a str, Vec<Completion>)> {
    let language = language(cursor, world)?;
    let word = trailing(cursor.typed, is_name_char);
    let before = cursor.typed.strip_suffix(word)?.trim_end_matches('?');
    let is_member = before.ends_with('.');
    let mut path = if is_member { names_before(before) } else { Vec::new() };
    if language == Language::JmesPath && path.first().is_some_and(|name| name == "element") {
        path.splice(..1, names_before(&format!("{}.", cursor.nearest("list").unwrap_or_default())));
    }
    let path: Vec<&str> = path.iter().map(String::as_str).collect();

    let pod = || world.request(json!({"apiVersion": "v1", "kind": "Pod"}), None);
    let request = world.requests.first().cloned().unwrap_or_else(pod);
    let mut items = paths(&path, &roots(language, cursor, &request, world), language, &request, world);
    match language {
        Language::JmesPath if !is_member => {
            items.extend(jmespath::signatures().map(|(name, text)| Completion::new(Function, name, text)))
        }
        Language::Cel(environment) => items.extend(cel_functions(environment, &path, is_member)),
        _ => {}
    }
    Some((word, items))
}

fn language(cursor: &Cursor<'_>, world: &World) -> Option<Language> {
    let key = cursor.entry().map(|(key, _)| key);
    if cursor.parents.iter().chain(&key).any(|key| CEL_KEYS.contains(key)) {
        return Some(Language::Cel(match cursor.header("kind") {
            "MutatingPolicy" | "PolicyException" => Environment::Kyverno,
            "NamespacedMutatingPolicy" => Environment::KyvernoNamespaced,
            _ => Environment::server_of(&world.cluster),
        }));
    }
    match key {
        _ if cursor.typed.rfind("{{") > cursor.typed.rfind("}}") => Some(Language::JmesPath),
        Some("list" | "jmesPath") => Some(Language::JmesPath),
        Some("location" | "subPath") => Some(Language::Location),
        _ => None,
    }
}

/// The dotted names that `text` ends in, without indices and filters: `a.b[0].` gives `a` and `b`.
fn names_before(text: &str) -> Vec<String> {
    let (mut chain, mut brackets) = (Vec::new(), 0);
    for c in text.chars().rev() {
        match c {
            ']' => brackets += 1,
            '[' if brackets > 0 => brackets -= 1,
            _ if brackets > 0 || c == '?' => {}
            _ if is_name_char(c) || c == '.' => chain.push(c),
            _ => break,
        }
    }
    chain.into_iter().rev().collect::<String>().split_terminator('.').map(str::to_owned).collect()
}

/// The names that an expression starts from. A value that is not known yet is null.
fn roots(language: Language, cursor: &Cursor<'_>, request: &AdmissionRequest, world: &World) -> Value {
    let unknown = |names: Vec<&str>| -> Map<String, Value> {
        names.into_iter().map(|name| (name.to_owned(), Value::Null)).collect()
    };
    let old_object = request.old_object.as_ref().unwrap_or(&request.object);
    let mut review = request.review_fields();
    match language {
        Language::Location => request.object.clone(),
        Language::Cel(environment) => json!({
            "object": request.object,
            "oldObject": old_object,
            "request": review,
            "namespaceObject": world.cluster.namespace(&request.namespace),
            "variables": unknown(cursor.names_under("variables")),
            if environment.is_kyverno() { "exceptions" } else { "params" }: null,
        }),
        Language::JmesPath => {
            review
                .extend([("object".to_owned(), request.object.clone()), ("oldObject".to_owned(), old_object.clone())]);
            let built_in =
                ["element", "elementIndex", "target", "images", "serviceAccountName", "serviceAccountNamespace"];
            let mut roots = unknown([built_in.as_slice(), &cursor.names_under("context")].concat());
            roots.shift_insert(0, "request".to_owned(), review.into());
            roots.into()
        }
    }
}

/// Lists the fields that are present, with their values, and then the fields that the schema allows.
fn paths(
    path: &[&str],
    roots: &Value,
    language: Language,
    request: &AdmissionRequest,
    world: &World,
) -> Vec<Completion> {
    let first_item = |value| if let Some(items) = Value::as_array(value) { items.first() } else { Some(value) };
    let present = path.iter().try_fold(roots, |value, key| first_item(value.get(key)?)).and_then(Value::as_object);
    let detail = |value: &Value| match value {
        Value::Null => String::new(),
        Value::Array(_) | Value::Object(_) => json::describe(value).to_owned(),
        _ => json::preview(value),
    };
    let mut items: Vec<Completion> =
        present.into_iter().flatten().map(|(key, value)| Completion::new(Path, key, detail(value))).collect();

    let in_object = match path {
        _ if language == Language::Location => path,
        ["object" | "oldObject", rest @ ..] | ["request", "object" | "oldObject", rest @ ..] => rest,
        _ => return items,
    };
    let schema =
        world.cluster.schemas.of(&request.object).and_then(|root| field::descend(root, in_object.iter().copied()));
    let declared = schema.into_iter().flat_map(|schema| schema.fields());
    items.extend(
        declared.map(|(name, schema)| Completion::new(Path, name, format!("{}, not set", field::describe(schema)))),
    );
    items
}

/// After a namespace such as `jsonpatch.`, this lists the namespace's functions. After any other dot it lists the
/// methods, and elsewhere the global functions.
fn cel_functions(environment: Environment, path: &[&str], is_member: bool) -> Vec<Completion> {
    let signatures = cel::signatures(environment);
    let namespace = format!("{}.", path.join("."));
    let is_namespace = signatures.iter().any(|signature| signature.name.starts_with(&namespace));
    let offered = signatures.iter().filter_map(|signature| {
        let label = if is_namespace { signature.name.strip_prefix(&namespace)? } else { &signature.name };
        (is_namespace || signature.is_method == is_member).then(|| Completion::new(Function, label, &signature.text))
    });
    offered.collect()
}
