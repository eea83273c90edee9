//! Follows `pkg/apis/core/validation/validation.go` and `pkg/apis/networking/validation/validation.go` of Kubernetes
//! 1.34.
//!
//! Checks the annotations that the server reads, and the fields that must agree with them.

use std::collections::HashMap;

use serde_json::Value;

use super::{
    must,
    pod::containers,
    syntax::{RELATIVE_PATH, is_cidr},
};
use crate::server::{field_error::FieldErrors, fields::ReadFields, security_profile};

const APP_ARMOR: &str = "appArmorProfile";

/// Checks the annotations of a Pod or a Pod template.
pub fn check_pod(pod: &Value, is_template: bool, errors: &mut FieldErrors) {
    let spec = pod.part("spec");
    let by_name: HashMap<&str, &Value> = containers(spec).map(|it| (it.text("name"), it)).collect();
    for (key, value) in pod.part("metadata").entries("annotations") {
        let text = value.as_str().unwrap_or_default();
        match key.split_once('/').unwrap_or_default() {
            ("container.apparmor.security.beta.kubernetes.io", name) => match by_name.get(name) {
                None => errors.at(value, "names a container that the Pod does not have"),
                Some(container) => {
                    // A Pod's container gets its profile from the annotation, and a template's does not.
                    let inherits =
                        (is_template || text.is_empty()) && !container.part("securityContext").has(APP_ARMOR);
                    let holder = if inherits { spec } else { container };
                    if !text.is_empty() || holder.part("securityContext").has(APP_ARMOR) {
                        profile(value, text, holder, APP_ARMOR, errors);
                    }
                }
            },
            (domain @ "container.seccomp.security.alpha.kubernetes.io", name)
            | (domain @ "seccomp.security.alpha.kubernetes.io", name @ "pod") => {
                let holder = if domain.starts_with("container") { by_name.get(name).copied() } else { Some(spec) };
                let text = if text == "docker/default" { "runtime/default" } else { text };
                profile(value, text, holder.unwrap_or(&Value::Null), "seccompProfile", errors);
                if text.strip_prefix("localhost/").is_some_and(|path| !(RELATIVE_PATH.accepts)(path)) {
                    must(value, &format!("end in {}", RELATIVE_PATH.description), errors);
                }
            }
            ("controller.kubernetes.io", "pod-deletion-cost")
                if text.parse::<i32>().is_err() || (text != "0" && text.starts_with(['+', '0'])) =>
            {
                must(value, "be a 32-bit integer", errors);
            }
            ("kubernetes.io", "config.mirror") if !spec.has("nodeName") => errors.at(value, "needs a `nodeName`"),
            _ => {}
        }
    }
}

/// `holder` is the container or Pod spec whose security context may name a profile too.
fn profile(annotation: &Value, text: &str, holder: &Value, field: &str, errors: &mut FieldErrors) {
    let Some(named) = security_profile::named_by(text) else {
        return must(annotation, "be `runtime/default`, `unconfined` or `localhost/<name>`", errors);
    };
    let set = holder.part("securityContext").part(field);
    if !set.is_null() && (set.text("type"), set.text("localhostProfile")) != named {
        errors.at(annotation, &format!("must name the same profile as `securityContext.{field}`"));
    }
}

pub fn check_service(service: &Value, errors: &mut FieldErrors) {
    let (annotations, spec) = (service.part("metadata").part("annotations"), service.part("spec"));
    let ranges = annotations.field("service.beta.kubernetes.io/load-balancer-source-ranges");
    if let Some(ranges) = ranges.filter(|_| !spec.has("loadBalancerSourceRanges")) {
        let text = ranges.as_str().unwrap_or_default().trim();
        if spec.text("type") != "LoadBalancer" {
            errors.at(ranges, "may only be set when `type` is `LoadBalancer`");
        } else if !text.is_empty() && !text.split(',').all(|range| is_cidr(range.trim())) {
            must(ranges, "be IP ranges such as `10.0.0.0/8`, with commas between them", errors);
        }
    }
    let older = "service.kubernetes.io/topology-aware-hints";
    agree(annotations.field("service.kubernetes.io/topology-mode"), (annotations, older), errors);
}

pub fn check_new_ingress(ingress: &Value, errors: &mut FieldErrors) {
    let class = ingress.part("metadata").part("annotations").field("kubernetes.io/ingress.class");
    agree(class, (ingress.part("spec"), "ingressClassName"), errors);
}

fn agree(annotation: Option<&Value>, (parent, key): (&Value, &str), errors: &mut FieldErrors) {
    if let Some((annotation, _)) = annotation.zip(parent.field(key)).filter(|(one, other)| one != other) {
        must(annotation, &format!("equal `{key}` when both are set"), errors);
    }
}
