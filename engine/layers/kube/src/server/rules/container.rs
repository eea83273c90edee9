//! Follows `pkg/apis/core/validation/validation.go` of Kubernetes 1.34.
//!
//! Holds the rules of a container and of its parts.

use std::collections::HashSet;

use serde_json::Value;

use super::{
    NOT_NEGATIVE, PORT_NUMBER, POSITIVE,
    Rule::{self, Also, Between, Choice, Is, OneOf, OnlyIf, Port, Required, UniqueBy},
    Rules, must,
    syntax::{DATA_KEY, DNS_LABEL, NO_BACKSTEPS, PORT_NAME, RELATIVE_PATH, SUBDOMAIN, Syntax},
};
use crate::{
    quantity::Quantity,
    schema::names::is_qualified_name,
    server::{
        field_error::{FieldErrors, quoted},
        fields::ReadFields,
        resources::{is_huge_pages, is_native, quantity},
    },
};

pub const USER_ID: Rule = Between(0, i32::MAX as i64);

pub const ENV_NAME: Syntax = Syntax {
    accepts: |text| text.bytes().all(|byte| (b' '..=b'~').contains(&byte) && byte != b'='),
    description: "printable ASCII without `=`",
};
const HEADER_NAME: Syntax = Syntax {
    accepts: |text| text.chars().all(|c| c.is_ascii_alphanumeric() || c == '-'),
    description: "letters, digits and `-`",
};
const PROFILE_NAME: Syntax = Syntax {
    accepts: |text| !text.is_empty() && text.trim() == text,
    description: "a name with no space at either end",
};
pub const RESOURCE_NAME: Syntax = Syntax {
    accepts: |name| {
        let is_standard = matches!(name, "cpu" | "memory" | "ephemeral-storage") || is_huge_pages(name);
        is_qualified_name(name) && (is_standard || (name.contains('/') && !name.starts_with("requests.")))
    },
    description: "`cpu`, `memory`, `ephemeral-storage`, `hugepages-<size>` or a name with a domain",
};
const RESOURCE_FIELD: Syntax = Syntax {
    accepts: |text| {
        let resource = text.strip_prefix("limits.").or(text.strip_prefix("requests."));
        resource.is_some_and(|name| matches!(name, "cpu" | "memory" | "ephemeral-storage") || is_huge_pages(name))
    },
    description: "a limit or request such as `limits.cpu`",
};
const ENV_FIELD: Syntax = Syntax {
    accepts: |path| {
        let spec = ["spec.nodeName", "spec.host", "spec.serviceAccountName"];
        let status = ["status.hostIP", "status.hostIPs", "status.podIP", "status.podIPs"];
        is_metadata_field(path) || spec.contains(&path) || status.contains(&path)
    },
    description: "a field that the downward API offers, such as `metadata.name`, `metadata.labels['app']`, \
                  `spec.nodeName` or `status.podIP`",
};

pub fn is_metadata_field(path: &str) -> bool {
    match path.strip_suffix("']").and_then(|path| path.split_once("['")) {
        Some(("metadata.labels", key)) => is_qualified_name(key),
        Some(("metadata.annotations", key)) => is_qualified_name(&key.to_lowercase()),
        _ => matches!(path, "metadata.name" | "metadata.namespace" | "metadata.uid"),
    }
}

pub fn rules(struct_name: &str) -> Rules {
    match struct_name {
        "Container" | "EphemeralContainer" => &[
            ("name", Is(&DNS_LABEL)),
            ("image", Required),
            ("ports volumeDevices", UniqueBy("name")),
            ("volumeMounts", UniqueBy("mountPath")),
            ("volumeDevices", UniqueBy("devicePath")),
            ("resizePolicy", UniqueBy("resourceName")),
            ("", Also(container)),
        ],
        "ContainerPort" => &[("name", Is(&PORT_NAME)), ("containerPort hostPort", PORT_NUMBER)],
        "ContainerResizePolicy" => &[
            ("resourceName", OneOf(&["cpu", "memory"])),
            ("restartPolicy", OneOf(&["NotRequired", "RestartContainer"])),
        ],
        "EnvVar" => &[("name", Is(&ENV_NAME)), ("", Also(env_var))],
        "EnvVarSource" => &[("fieldRef resourceFieldRef configMapKeyRef secretKeyRef fileKeyRef", Choice)],
        "EnvFromSource" => &[("prefix", Is(&ENV_NAME)), ("configMapRef secretRef", Choice)],
        "ConfigMapEnvSource" | "SecretEnvSource" => &[("name", Required), ("name", Is(&SOURCE_NAME))],
        "ConfigMapKeySelector" | "SecretKeySelector" => {
            &[("name", Required), ("name", Is(&SUBDOMAIN)), ("key", Is(&DATA_KEY))]
        }
        "ObjectFieldSelector" => &[("apiVersion", OneOf(&["v1"]))],
        "ResourceFieldSelector" => &[("resource", Is(&RESOURCE_FIELD)), ("", Also(divisor))],
        "VolumeMount" => &[
            ("subPath subPathExpr", Is(&RELATIVE_PATH)),
            ("recursiveReadOnly", OneOf(&["Disabled", "IfPossible", "Enabled"])),
            ("", Also(mount)),
        ],
        "VolumeDevice" => &[("devicePath", Is(&NO_BACKSTEPS))],
        "ResourceRequirements" => &[("", Also(resources)), ("", Also(distinct_claims))],
        "ResourceClaim" => &[("request", Is(&DNS_LABEL))],
        "Probe" => &[
            ("exec httpGet tcpSocket grpc", Choice),
            ("initialDelaySeconds timeoutSeconds periodSeconds successThreshold failureThreshold", NOT_NEGATIVE),
            ("terminationGracePeriodSeconds", POSITIVE),
        ],
        "LifecycleHandler" => &[("exec httpGet tcpSocket sleep", Choice)],
        "ExecAction" => &[("command", Required)],
        "HTTPGetAction" | "TCPSocketAction" | "GRPCAction" => &[("port", Port)],
        "HTTPHeader" => &[("name", Is(&HEADER_NAME))],
        "SleepAction" => &[("seconds", NOT_NEGATIVE)],
        "SecurityContext" => &[("runAsUser runAsGroup", USER_ID), ("", Also(escalation))],
        "SeccompProfile" => &[("localhostProfile", Is(&RELATIVE_PATH)), LOCALHOST_ONLY, ("", Also(profile))],
        "AppArmorProfile" => &[("localhostProfile", Is(&PROFILE_NAME)), LOCALHOST_ONLY, ("", Also(profile))],
        _ => &[],
    }
}

const LOCALHOST_ONLY: (&str, Rule) = ("localhostProfile", OnlyIf("type", "Localhost"));
/// The name of a ConfigMap or Secret in `envFrom`. The server checks this name as a prefix, so it may end in `-`.
const SOURCE_NAME: Syntax =
    Syntax { accepts: |text| (SUBDOMAIN.accepts)(text.strip_suffix('-').unwrap_or(text)), ..SUBDOMAIN };

fn container(container: &Value, errors: &mut FieldErrors) {
    for probe in [container.part("livenessProbe"), container.part("startupProbe")] {
        if probe.int("successThreshold").is_some_and(|threshold| threshold > 1) {
            must(probe.part("successThreshold"), "be 1 in this kind of probe", errors);
        }
    }
    let (readiness, grace) = (container.part("readinessProbe"), "terminationGracePeriodSeconds");
    errors.when(readiness.has(grace), readiness, grace, "may not be set in a readiness probe");
    for mount in container.items("volumeMounts") {
        let is_allowed =
            mount.text("mountPropagation") != "Bidirectional" || container.part("securityContext").is("privileged");
        errors.when(!is_allowed, mount, "mountPropagation", "may be `Bidirectional` only in a privileged container");
    }
    for (key, twin) in [("name", "name"), ("mountPath", "devicePath")] {
        let taken: HashSet<&str> = container.items("volumeDevices").iter().map(|device| device.text(twin)).collect();
        for mount in container.items("volumeMounts") {
            errors.when(taken.contains(mount.text(key)), mount, key, "is in `volumeDevices` too");
        }
    }
}

fn env_var(variable: &Value, errors: &mut FieldErrors) {
    let is_both = variable.has("value") && variable.has("valueFrom");
    errors.when(is_both, variable, "valueFrom", "may not be set together with `value`");
    let path = variable.part("valueFrom").part("fieldRef").part("fieldPath");
    if path != "" {
        ENV_FIELD.check(path, errors);
    }
}

fn divisor(selector: &Value, errors: &mut FieldErrors) {
    let units = match selector.text("resource").ends_with(".cpu") {
        true => "0 1m 1",
        false => "0 1 1k 1M 1G 1T 1P 1E 1Ki 1Mi 1Gi 1Ti 1Pi 1Ei",
    };
    if !units.split(' ').any(|unit| unit == selector.text("divisor")) {
        must(selector.part("divisor"), "be one unit of the resource, such as `1m` of CPU or `1Mi` of memory", errors);
    }
}

fn mount(mount: &Value, errors: &mut FieldErrors) {
    let is_both = mount.has("subPath") && mount.has("subPathExpr");
    errors.when(is_both, mount, "subPathExpr", "may not be set together with `subPath`");
    let is_recursive = matches!(mount.text("recursiveReadOnly"), "Enabled" | "IfPossible");
    let is_allowed = mount.is("readOnly") && matches!(mount.text("mountPropagation"), "" | "None");
    errors.when(is_recursive && !is_allowed, mount, "recursiveReadOnly", "needs `readOnly: true` and no propagation");
}

pub fn check_amount(name: &str, value: &Value, errors: &mut FieldErrors) {
    RESOURCE_NAME.check_key(name, value, errors);
    let Some(amount) = quantity(value) else { return };
    let bytes = |size: Quantity| size.round_up(0).as_i64();
    let page = name.strip_prefix("hugepages-").and_then(|size| bytes(Quantity::parse(size).ok()?));
    if amount.sign() < 0 {
        must(value, "be at least 0", errors);
    } else if !is_native(name) && amount.round_up(0) != amount {
        must(value, "be a whole number", errors);
    } else if bytes(amount).zip(page).is_some_and(|(amount, page)| amount.checked_rem(page) != Some(0)) {
        must(value, "be a whole number of pages", errors);
    }
}

fn resources(resources: &Value, errors: &mut FieldErrors) {
    let all = || resources.entries("limits").chain(resources.entries("requests"));
    all().for_each(|(name, value)| check_amount(name, value, errors));
    for (name, request) in resources.entries("requests") {
        let limit = resources.part("limits").part(name);
        let must_be_equal = !is_native(name) || is_huge_pages(name);
        match quantity(limit) {
            None if must_be_equal => {
                errors.at(request, "needs an equal limit, as this resource cannot be overcommitted")
            }
            Some(most) if must_be_equal && quantity(request) != Some(most) => {
                must(request, &format!("equal its limit of {}", quoted(limit)), errors);
            }
            Some(most) if quantity(request) > Some(most) => {
                must(request, &format!("be at most its limit of {}", quoted(limit)), errors);
            }
            _ => {}
        }
    }
    if all().any(|(name, _)| is_huge_pages(name)) && !all().any(|(name, _)| name == "cpu" || name == "memory") {
        errors.at(resources, "has huge pages, and so needs `cpu` or `memory` too");
    }
}

/// A claim without a `request` stands for all of its requests.
fn distinct_claims(resources: &Value, errors: &mut FieldErrors) {
    let (mut names, mut seen) = (HashSet::new(), HashSet::new());
    for claim in resources.items("claims") {
        let (name, request) = (claim.text("name"), claim.text("request"));
        let overlaps = request.is_empty() || seen.contains(&(name, "")) || seen.contains(&(name, request));
        errors.when(!names.insert(name) && overlaps, claim, "name", "repeats an earlier claim");
        seen.insert((name, request));
    }
}

fn escalation(context: &Value, errors: &mut FieldErrors) {
    let key = "allowPrivilegeEscalation";
    if context.flag(key) == Some(false) {
        let is_admin = context.part("capabilities").items("add").iter().any(|name| name == "CAP_SYS_ADMIN");
        errors.when(context.is("privileged"), context, key, "may not be false in a privileged container");
        errors.when(is_admin, context, key, "may not be false in a container that adds `CAP_SYS_ADMIN`");
    }
}

fn profile(profile: &Value, errors: &mut FieldErrors) {
    let is_missing = profile.text("type") == "Localhost" && !profile.has("localhostProfile");
    errors.when(is_missing, profile, "localhostProfile", "is required when `type` is `Localhost`");
}
