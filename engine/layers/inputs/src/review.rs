//! An AdmissionReview, or its bare request, given in place of a resource.

use mutalab_kube::Manifest;
use mutalab_model::{
    json::Lookup,
    scenario::{Operation, Request, UserInfo},
};
use serde::Deserialize;
use serde_json::Value;

pub struct Review {
    pub object: Value,
    pub old_object: Option<Value>,
    pub settings: Request,
}

fn request_of(document: &Value) -> Option<(&Value, Operation)> {
    let request = match document.kind() {
        "AdmissionReview" => document.get("request")?,
        "" => document.get("request").unwrap_or(document),
        _ => return None,
    };
    Some((request, Operation::parse(request.str_at(&["operation"]))?))
}

fn subject(request: &Value, operation: Operation) -> Option<&Value> {
    let keys = if operation == Operation::Delete { ["oldObject", "object"] } else { ["object", "oldObject"] };
    keys.iter().find_map(|key| request.get(key).filter(|object| !object.kind().is_empty()))
}

pub fn is_review(document: &Value) -> bool {
    request_of(document).and_then(|(request, operation)| subject(request, operation)).is_some()
}

/// `None` if the document is no review. What the review says takes the place of `settings`.
pub fn read(document: &Value, settings: &Request) -> Option<Review> {
    let (request, operation) = request_of(document)?;
    let user_info = request.get("userInfo").and_then(|user| UserInfo::deserialize(user).ok());
    let namespace = Some(request.str_at(&["namespace"])).filter(|namespace| !namespace.is_empty());
    Some(Review {
        object: subject(request, operation)?.clone(),
        old_object: request.get("oldObject").filter(|old| old.is_object()).cloned(),
        settings: Request {
            operation,
            namespace: namespace.unwrap_or(&settings.namespace).to_owned(),
            sub_resource: request.str_at(&["subResource"]).to_owned(),
            dry_run: request.get("dryRun").and_then(Value::as_bool).unwrap_or(settings.dry_run),
            user_info: user_info.unwrap_or_else(|| settings.user_info.clone()),
            ..settings.clone()
        },
    })
}
