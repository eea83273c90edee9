//! Follows `pkg/fields/selector.go` of k8s.io/apimachinery 0.34. The fields are those that a 1.34 server accepts.
//!
//! The `fieldSelector` of a list.

use mutalab_model::json::Lookup;
use serde_json::Value;
use thiserror::Error;

use super::served::Endpoint;

/// The fields beside name and namespace by which a built-in kind can be selected, by its group and kind.
const SELECTABLE: [(&str, &str, &str); 11] = [
    (
        "",
        "Pod",
        "spec.nodeName spec.host spec.restartPolicy spec.schedulerName spec.serviceAccountName spec.hostNetwork \
         status.phase status.podIP status.podIPs status.nominatedNodeName",
    ),
    ("", "Namespace", "status.phase"),
    ("", "Node", "spec.unschedulable"),
    ("", "ReplicationController", "status.replicas"),
    ("", "Secret", "type"),
    ("", "Service", "spec.clusterIP spec.type"),
    (
        "",
        "Event",
        "type source reason reportingComponent involvedObject.kind involvedObject.namespace involvedObject.name \
         involvedObject.uid involvedObject.apiVersion involvedObject.resourceVersion involvedObject.fieldPath",
    ),
    (
        "events.k8s.io",
        "Event",
        "type reason reportingController regarding.kind regarding.namespace regarding.name regarding.uid \
         regarding.apiVersion regarding.resourceVersion regarding.fieldPath",
    ),
    ("batch", "Job", "status.successful"),
    ("certificates.k8s.io", "CertificateSigningRequest", "spec.signerName"),
    ("resource.k8s.io", "ResourceSlice", "spec.nodeName spec.driver"),
];

#[derive(Debug, Error)]
pub enum FieldSelectorError {
    #[error("`{0}` is no term of a field selector, such as `metadata.name=web`")]
    Malformed(String),
    #[error("this kind cannot be selected by the field `{0}`")]
    Unsupported(String),
}

pub struct FieldSelector<'a>(Vec<Term<'a>>);

struct Term<'a> {
    /// The field has the first of these paths that is set.
    paths: Vec<Vec<&'a str>>,
    /// The text of the field when none of its paths is set.
    unset: &'static str,
    value: String,
    is_negated: bool,
}

impl<'a> FieldSelector<'a> {
    pub fn parse(text: &'a str, endpoint: &Endpoint<'_>) -> Result<Self, FieldSelectorError> {
        let mut is_escaped = false;
        let written = text.split(|c| {
            let is_separator = c == ',' && !is_escaped;
            is_escaped = c == '\\' && !is_escaped;
            is_separator
        });
        let terms = written.filter(|term| !matches!(*term, "" | "=")).map(|term| Term::parse(term, endpoint));
        terms.collect::<Result<_, _>>().map(Self)
    }

    pub fn matches(&self, object: &Value) -> bool {
        self.0.iter().all(|term| {
            let is_equal = match term.paths.iter().find_map(|path| object.at(path).filter(|it| !it.is_null())) {
                Some(Value::String(text)) => *text == term.value,
                Some(other) => other.to_string().as_str() == term.value,
                None => term.unset == term.value,
            };
            is_equal != term.is_negated
        })
    }
}

impl<'a> Term<'a> {
    fn parse(term: &'a str, endpoint: &Endpoint<'_>) -> Result<Self, FieldSelectorError> {
        let malformed = || FieldSelectorError::Malformed(term.to_owned());
        let (left, right) = term.split_once('=').ok_or_else(malformed)?;
        let (field, value, is_negated) = match left.strip_suffix('!') {
            Some(field) => (field, right, true),
            None => (left, right.strip_prefix('=').unwrap_or(right), false),
        };
        let value = unescaped(value).ok_or_else(malformed)?;
        if !is_selectable(field, endpoint) {
            return Err(FieldSelectorError::Unsupported(field.to_owned()));
        }
        let (paths, unset): (&[&str], _) = match field {
            _ if endpoint.definition.is_some() => (&[field], ""),
            "spec.host" => (&["spec.nodeName"], ""),
            "spec.hostNetwork" | "spec.unschedulable" => (&[field], "false"),
            "status.replicas" => (&[field], "0"),
            "status.successful" => (&["status.succeeded"], "0"),
            "source" => (&["source.component", "reportingComponent"], ""),
            // The server accepts this field, and gives it no value.
            "status.podIPs" => (&[], ""),
            _ => (&[field], ""),
        };
        Ok(Self { paths: paths.iter().map(|path| path.split('.').collect()).collect(), unset, value, is_negated })
    }
}

fn is_selectable(field: &str, Endpoint { kind, definition, .. }: &Endpoint<'_>) -> bool {
    let own = SELECTABLE.iter().find(|(group, name, _)| *group == kind.group && *name == kind.kind);
    let declared = definition.iter().flat_map(|version| version.list_at(&["selectableFields"]));
    let declared = declared.filter_map(|it| it.str_at(&["jsonPath"]).strip_prefix('.'));
    match field {
        "metadata.name" => true,
        // A kind with no fields of its own takes a namespace even if it is in none.
        "metadata.namespace" => kind.namespaced || (own.is_none() && definition.is_none()),
        _ => own.iter().flat_map(|(.., fields)| fields.split(' ')).chain(declared).any(|it| it == field),
    }
}

/// A value must escape `\`, `,` and `=`, and may escape nothing else.
fn unescaped(written: &str) -> Option<String> {
    let (mut value, mut chars) = (String::new(), written.chars());
    while let Some(c) = chars.next() {
        value.push(match c {
            '\\' => chars.next().filter(|next| matches!(next, '\\' | ',' | '='))?,
            '=' => return None,
            _ => c,
        });
    }
    Some(value)
}
