//! Follows `pkg/apis/core/validation/validation.go` and `pkg/apis/rbac/validation/validation.go` of Kubernetes 1.34.
//!
//! Holds the rules of ConfigMaps, Secrets, quotas and RBAC.

use mutalab_go::base64;
use serde_json::Value;

use super::{
    Rule::{Also, Between, Is, OneOf, UniqueBy},
    Rules, must,
    syntax::{DATA_KEY, LABEL_KEY, PATH_SEGMENT, SUBDOMAIN, Syntax},
};
use crate::{
    Manifest,
    server::{
        field_error::FieldErrors,
        fields::ReadFields,
        resources::{is_huge_pages, quantity},
    },
};

const DATA_BYTES: usize = 1 << 20;
pub const RBAC: &str = "rbac.authorization.k8s.io";

const LIMIT_TYPE: Syntax = Syntax {
    accepts: |text| matches!(text, "Container" | "Pod" | "PersistentVolumeClaim") || text.contains('/'),
    description: "`Container`, `Pod`, `PersistentVolumeClaim` or a name with a domain",
};

const QUOTA_NAME: Syntax = Syntax {
    accepts: |name| {
        let resource = name.strip_prefix("requests.").or(name.strip_prefix("limits.")).unwrap_or(name);
        let is_amount = matches!(resource, "cpu" | "memory" | "ephemeral-storage")
            || name == "requests.storage"
            || is_huge_pages(name.strip_prefix("requests.").unwrap_or(name));
        (LABEL_KEY.accepts)(name) && (name.contains('/') || is_amount || is_counted(name))
    },
    description: "a resource such as `requests.cpu`, `pods` or `count/jobs.batch`",
};

fn is_counted(resource: &str) -> bool {
    const COUNTED: &str = "pods services services.nodeports services.loadbalancers replicationcontrollers \
        resourcequotas secrets configmaps persistentvolumeclaims";
    COUNTED.split(' ').any(|name| name == resource)
}

pub fn rules(struct_name: &str) -> Rules {
    match struct_name {
        "ConfigMap" => &[("", Also(data))],
        "Secret" => &[("", Also(data)), ("", Also(secret_type))],
        "LimitRangeSpec" => &[("limits", UniqueBy("type"))],
        "LimitRangeItem" => &[("type", Is(&LIMIT_TYPE)), ("", Also(limit_order))],
        "ResourceQuotaSpec" => &[("", Also(quota))],
        "rbac.v1.RoleRef" => {
            &[("apiGroup", OneOf(&[RBAC])), ("kind", OneOf(&["Role", "ClusterRole"])), ("name", Is(&PATH_SEGMENT))]
        }
        "rbac.v1.Subject" => &[("kind", OneOf(&["ServiceAccount", "User", "Group"])), ("", Also(subject))],
        "rbac.v1.ClusterRoleBinding" => &[("", Also(cluster_binding))],
        "rbac.v1.PolicyRule" => &[("", Also(policy_rule))],
        "admissionregistration.v1.ValidatingWebhook" | "admissionregistration.v1.MutatingWebhook" => {
            &[("timeoutSeconds", Between(1, 30))]
        }
        _ => &[],
    }
}

fn data(object: &Value, errors: &mut FieldErrors) {
    let mut size = 0;
    for section in ["data", "binaryData"] {
        let is_base64 = section == "binaryData" || object.kind() == "Secret";
        for (key, value) in object.entries(section) {
            DATA_KEY.check_key(key, value, errors);
            let text = value.as_str().unwrap_or_default();
            size += if is_base64 { base64::decode(text).map_or(0, |bytes| bytes.len()) } else { text.len() };
            if section == "binaryData" && object.part("data").has(key) {
                errors.at(value, "is in `data` too");
            }
        }
    }
    errors.when(size > DATA_BYTES, object, "data", "may hold at most 1 MiB");
}

fn secret_type(secret: &Value, errors: &mut FieldErrors) {
    let (data, kind) = (secret.part("data"), secret.text("type"));
    let needed: &[&str] = match kind.strip_prefix("kubernetes.io/").unwrap_or_default() {
        "tls" => &["tls.crt", "tls.key"],
        "ssh-auth" => &["ssh-privatekey"],
        "dockercfg" => &[".dockercfg"],
        "dockerconfigjson" => &[".dockerconfigjson"],
        "basic-auth" if !data.has("password") => &["username"],
        "service-account-token" => {
            let key = "kubernetes.io/service-account.name";
            let is_missing = secret.part("metadata").part("annotations").text(key).is_empty();
            return errors.when(is_missing, secret, "type", &format!("needs the annotation `{key}`"));
        }
        _ => &[],
    };
    for key in needed {
        let is_json_map = || {
            let json = base64::decode(data.text(key)).and_then(|bytes| String::from_utf8(bytes).ok());
            let parsed = json.and_then(|json| serde_json::from_str::<Value>(&json).ok());
            parsed.is_some_and(|json| json.is_object() || json.is_null())
        };
        if !data.has(key) {
            errors.field(secret, "data", &format!("needs the key `{key}` in a Secret of type `{kind}`"));
        } else if key.starts_with(".docker") && !is_json_map() {
            errors.field(data, key, "must hold a JSON object");
        }
    }
}

fn limit_order(item: &Value, errors: &mut FieldErrors) {
    const RISING: [&str; 4] = ["min", "defaultRequest", "default", "max"];
    for (position, lower) in RISING.iter().enumerate() {
        for (name, amount) in item.entries(lower) {
            LABEL_KEY.check_key(name, amount, errors);
            let is_below =
                |upper: &&&str| quantity(item.part(upper).part(name)).is_some_and(|it| quantity(amount) > Some(it));
            if let Some(upper) = RISING.iter().skip(position + 1).find(is_below) {
                must(amount, &format!("be at most the `{upper}`"), errors);
            }
        }
    }
}

fn quota(spec: &Value, errors: &mut FieldErrors) {
    for (name, amount) in spec.entries("hard") {
        QUOTA_NAME.check_key(name, amount, errors);
        let Some(number) = quantity(amount) else { continue };
        if number.sign() < 0 {
            must(amount, "be at least 0", errors);
        } else if is_counted(name) && number.round_up(0) != number {
            must(amount, "be a whole number", errors);
        }
    }
}

fn subject(subject: &Value, errors: &mut FieldErrors) {
    if subject.text("kind") == "ServiceAccount" {
        errors.when(subject.has("apiGroup"), subject, "apiGroup", "must be empty for a ServiceAccount");
        SUBDOMAIN.check(subject.part("name"), errors);
    } else if subject.field("apiGroup").is_some_and(|group| group != RBAC) {
        must(subject.part("apiGroup"), &format!("be `{RBAC}`"), errors);
    }
}

fn cluster_binding(binding: &Value, errors: &mut FieldErrors) {
    let role = binding.part("roleRef");
    errors.when(role.text("kind") == "Role", role, "kind", "must be `ClusterRole` in a ClusterRoleBinding");
    for subject in binding.items("subjects").iter().filter(|subject| subject.text("kind") == "ServiceAccount") {
        errors.when(!subject.has("namespace"), subject, "namespace", "is required");
    }
}

fn policy_rule(rule: &Value, errors: &mut FieldErrors) {
    for key in ["apiGroups", "resources"] {
        match rule.has("nonResourceURLs") {
            true => errors.when(rule.has(key), rule, key, "may not be set together with `nonResourceURLs`"),
            false => errors.when(!rule.has(key), rule, key, "is required"),
        }
    }
}
