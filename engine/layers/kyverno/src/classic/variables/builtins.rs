//! Follows `pkg/engine/context/context.go` of Kyverno 1.19.0.
//!
//! This module builds the variables that Kyverno derives from the request.

use mutalab_kube::{AdmissionRequest, image::Image, pod_spec, profile::Registry};
use mutalab_model::{json::Lookup, span::Span};
use serde_json::{Map, Value};

use crate::classic::ending::RuleError;

/// A stand-in for `request.uid`, which a cluster draws anew for each request.
const UID: &str = "00000000-0000-4000-8000-000000000000";

/// The fields of `request`, except `object` and `oldObject`.
pub fn request_fields(request: &AdmissionRequest) -> Map<String, Value> {
    let mut fields = request.review_fields();
    fields.insert("uid".to_owned(), UID.into());
    for (key, roles) in [("roles", &request.roles), ("clusterRoles", &request.cluster_roles)] {
        if !roles.is_empty() {
            fields.insert(key.to_owned(), roles.as_slice().into());
        }
    }
    fields
}

/// The namespace and name of a service account. Kyverno cuts off as many bytes as the prefix has, without checking that
/// the prefix is there.
pub fn service_account(username: &str) -> (&str, &str) {
    let mut parts = username.get("system:serviceaccount:".len()..).unwrap_or_default().split(':');
    parts.next().zip(parts.next()).unwrap_or_default()
}

/// The value of `images`, which is absent for an object without images.
pub fn images(object: &Value, registry: &Registry, span: Span) -> Result<Option<Value>, RuleError> {
    let Some((spec, path)) = pod_spec(object) else { return Ok(None) };
    let mut images = Map::new();
    for list in ["containers", "initContainers", "ephemeralContainers"] {
        let mut by_name = Map::new();
        for (index, container) in spec.list_at(&[list]).iter().enumerate() {
            let name = container.get("name").and_then(Value::as_str);
            let name = name.ok_or_else(|| RuleError::new(span, format!("item {index} of `{list}` has no name")))?;
            let image = container.str_at(&["image"]);
            if !image.trim().is_empty() {
                let mut info = Image::kyverno(image, registry)
                    .map_err(|error| RuleError::new(span, format!("`{image}` is no image: {error}")))?
                    .info();
                info.insert("jsonPointer".to_owned(), format!("/{}/{list}/{index}/image", path.join("/")).into());
                by_name.insert(name.to_owned(), info.into());
            }
        }
        if !by_name.is_empty() {
            images.insert(list.to_owned(), by_name.into());
        }
    }
    Ok((!images.is_empty()).then(|| images.into()))
}

/// Turns `mocks.variables` into one tree. A segment in double quotes keeps its dots, as in `labels."example.com/team"`.
pub fn pins(variables: &Map<String, Value>) -> Value {
    let mut tree = Value::Null;
    for (name, value) in variables {
        let mut is_quoted = false;
        let segments = name.split(|c| {
            is_quoted ^= c == '"';
            c == '.' && !is_quoted
        });
        let segments: Vec<&str> = segments.take(mutalab_model::limits::NESTING).collect();
        let wrap = |inner: Value, key: &&str| Value::from_iter([(key.trim_matches('"'), inner)]);
        overlay(&mut tree, segments.iter().rfold(value.clone(), wrap));
    }
    tree
}

/// Lays `top` over `base`. Maps are merged, and any other value replaces the one below.
pub fn overlay(base: &mut Value, top: Value) {
    match (base, top) {
        (Value::Object(base), Value::Object(top)) => {
            top.into_iter().for_each(|(key, value)| overlay(base.entry(key).or_insert(Value::Null), value));
        }
        (base, top) => *base = top,
    }
}
