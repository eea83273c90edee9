//! From a text to the Kubernetes objects in it.

use mutalab_hcl as hcl;
use mutalab_kube::{Kinds, Manifest};
use mutalab_model::{
    json, limits,
    report::{Diagnostics, Edit, Fix, Input},
    span::Span,
};
use mutalab_yaml::{self as yaml, Document, Node};
use serde_json::Value;

use super::{helm, leftovers, review};

/// Reads the objects of a text, and unpacks Lists. A document that is no object is reported and left out.
pub fn read_manifests(text: &str, diagnostics: &mut Diagnostics) -> Vec<Document> {
    let documents = match (hcl::is_terraform(text), diagnostics.input()) {
        (false, Input::Policies | Input::Compare) if hcl::is_piece(text) => {
            diagnostics.invalid(Span::TOP, "this is a piece of Terraform, and lacks the block around it");
            Vec::new()
        }
        (false, _) => yaml::load(text, diagnostics),
        (true, Input::Policies | Input::Compare) => hcl::load(text, diagnostics),
        (true, _) => {
            diagnostics.invalid(Span::TOP, "this is Terraform, which is read only among the policies");
            Vec::new()
        }
    };
    helm::warn_if_unrendered(text, &documents, diagnostics);
    let mut manifests = Vec::new();
    for document in documents {
        unpack(document, &mut manifests, diagnostics);
    }
    if matches!(diagnostics.input(), Input::Policies | Input::Compare) {
        manifests.iter().for_each(|policy| leftovers::warn(policy.root(), diagnostics));
    }
    manifests
}

fn unpack(document: Document, into: &mut Vec<Document>, diagnostics: &mut Diagnostics) {
    let value = &document.value;
    if value.kind().ends_with("List") && value.get("items").is_some_and(|items| items.is_array() || items.is_null()) {
        return items(document).for_each(|item| unpack(item, into, diagnostics));
    }
    if json::is_oversized(value) {
        let most = limits::OBJECT_BYTES >> 20;
        let message =
            format!("this object takes more than the limit of {most} MiB in memory; a cluster would not store it");
        diagnostics.limit(document.root().start(), message);
        return;
    }
    if let Some((meant, written)) = misspelt_kind(value).zip(document.root().get("kind")) {
        let edit = Edit::Replace { input: diagnostics.input(), span: written.span(), text: meant.clone() };
        let message = format!("`{}` has no kind `{}`; did you mean `{meant}`?", value.api_version(), value.kind());
        diagnostics.invalid(written.span(), message).offer(Fix::new(format!("Change to `{meant}`"), [edit]));
        return;
    }
    let is_resource = diagnostics.input() == Input::Resources;
    let message = match (value, value.api_version(), value.kind()) {
        _ if is_resource && review::is_review(value) => return into.push(document),
        (.., "AdmissionReview") if is_resource => {
            "an AdmissionReview needs a `request` with an `operation`, and an object that has a `kind`".to_owned()
        }
        (Value::Object(_), "", "") => "this document needs `apiVersion` and `kind`".to_owned(),
        (Value::Object(_), "", _) => "this document needs `apiVersion`".to_owned(),
        (Value::Object(_), _, "") => "this document needs `kind`".to_owned(),
        (Value::Object(_), ..) => return into.push(document),
        _ => format!("a document must be a map with `apiVersion` and `kind`, and this is {}", json::describe(value)),
    };
    diagnostics.invalid(document.root().key_span(), message);
}

/// Whether a cluster could hold an object by this name, with these labels. YAML reads `n`, `true` and `123` as no
/// strings, and no lookup or selector would find them.
pub fn could_exist(object: Node<'_>, diagnostics: &mut Diagnostics) -> bool {
    let field = |key| object.at(&["metadata", key]);
    let names = ["name", "namespace"].into_iter().filter_map(|key| Some((key, field(key)?)));
    let entries = ["labels", "annotations"].into_iter().filter_map(field).flat_map(Node::entries);
    let fault = names.chain(entries).find(|(_, node)| !node.value.is_string() && !node.value.is_null());
    if let Some((key, node)) = fault {
        let message = format!("`{key}` must be a string, and this is {}; put it in quotes", json::describe(node.value));
        diagnostics.invalid(node.span(), message);
    }
    fault.is_none()
}

/// The built-in kind from which the object's kind differs only in capitals, spaces or punctuation at its ends.
/// No policy for that kind would match the object.
fn misspelt_kind(object: &Value) -> Option<String> {
    let written = object.kind().trim_matches(|c: char| !c.is_alphanumeric());
    let (kinds, group) = (Kinds::default(), object.group());
    let built_in = kinds.known().filter(|info| info.group == group).map(|info| info.kind.as_str());
    let meant = built_in.chain(group.is_empty().then_some("List")).find(|kind| kind.eq_ignore_ascii_case(written))?;
    (meant != object.kind() && !object.api_version().is_empty()).then(|| meant.to_owned())
}

/// The items of a typed list, such as a PodList from the API, leave out their own kind.
fn items(mut list: Document) -> impl Iterator<Item = Document> {
    let api_version = list.value.api_version().to_owned();
    let kind = list.value.kind().strip_suffix("List").unwrap_or_default().to_owned();
    let values = match list.value.get_mut("items").map(Value::take) {
        Some(Value::Array(values)) => values,
        _ => Vec::new(),
    };
    let layouts =
        list.layout.children.into_iter().rfind(|child| child.key.as_ref().is_some_and(|(key, _)| &**key == "items"));
    values.into_iter().zip(layouts.unwrap_or_default().children).map(move |(mut value, layout)| {
        if let Some(map) = value.as_object_mut().filter(|map| !kind.is_empty() && !map.contains_key("kind")) {
            map.shift_insert(0, "kind".to_owned(), kind.as_str().into());
            map.shift_insert(0, "apiVersion".to_owned(), api_version.as_str().into());
        }
        Document { value, layout, source: list.source.clone() }
    })
}
