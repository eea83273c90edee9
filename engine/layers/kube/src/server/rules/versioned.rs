//! Follows `pkg/apis/*/validation/validation.go` of Kubernetes 1.34 to 1.37.
//!
//! Holds the rules that only some versions have, and the rules of fields that only some versions store.

use std::{collections::HashSet, net::IpAddr};

use serde_json::Value;

use super::{
    POSITIVE,
    Rule::{Also, Before, Between, Choice, Is, OneOf, Required, Since, Unambiguous},
    Rules,
    container::ENV_NAME,
    must,
    pod::containers,
    storage::FILE_PATH,
    syntax::{DNS_LABEL, NO_BACKSTEPS, SERVICE_NAME, SUBDOMAIN, Syntax, is_cidr, is_ip},
    workload::{SHARE, is_zero},
};
use crate::{
    profile::Feature::*,
    server::{field_error::FieldErrors, fields::ReadFields, resources::quantity},
};

/// Other rules refuse a text that is no address or range at all.
pub const UNAMBIGUOUS: Syntax = Syntax {
    accepts: |text| !(is_ip(text) || is_cidr(text.trim())) || is_unambiguous(text.trim()),
    description: "written with no leading zeros, not as IPv4 within IPv6, and with no bits set past a prefix",
};

const NO_LEADING_DIGIT: Syntax = Syntax { accepts: |text| !text.starts_with(char::is_numeric), ..SERVICE_NAME };
const HOST_NAME: Syntax = Syntax {
    accepts: |text| text.len() <= 64 && (SUBDOMAIN.accepts)(text),
    description: "a DNS name in lower case, of up to 64 characters",
};

pub fn rules(struct_name: &str) -> Rules {
    match struct_name {
        "ServiceSpec" => &[("clusterIP clusterIPs externalIPs loadBalancerSourceRanges", Unambiguous)],
        "EndpointAddress" | "HostAlias" => &[("ip", Unambiguous)],
        "PodDNSConfig" => &[("nameservers", Unambiguous)],
        "NodeSpec" => &[("podCIDR podCIDRs", Unambiguous)],
        "discovery.v1.Endpoint" => &[("addresses", Unambiguous)],
        "networking.v1.IPBlock" => &[("cidr except", Unambiguous)],
        "networking.v1.IngressServiceBackend" => {
            &[("name", Before(RelaxedServiceNameValidation, &Is(&NO_LEADING_DIGIT)))]
        }
        "PodSpec" => &[
            ("hostnameOverride", Is(&HOST_NAME)),
            ("", Also(host_name_override)),
            ("", Also(env_files)),
            ("", Before(RestartAllContainersOnContainerExits, &Also(sidecars_have_no_rules))),
            ("", Since(RestartAllContainersOnContainerExits, &Also(sidecars_restart_all))),
            ("", Since(InPlacePodVerticalScalingInitContainers, &Also(init_containers_do_not_restart))),
        ],
        "PodSecurityContext" => &[
            ("seLinuxChangePolicy", Since(SeLinuxMount, &OneOf(&["Recursive", "MountOption"]))),
            ("seLinuxChangePolicy", Before(SeLinuxMount, &OneOf(&["Recursive"]))),
        ],
        "Container" => &[("restartPolicy", OneOf(&["Always", "OnFailure", "Never"])), ("", Also(restart_rules))],
        "ContainerRestartRule" => &[
            ("exitCodes", Required),
            ("action", Since(RestartAllContainersOnContainerExits, &OneOf(&["Restart", "RestartAllContainers"]))),
            ("action", Before(RestartAllContainersOnContainerExits, &OneOf(&["Restart"]))),
        ],
        "ContainerRestartRuleOnExitCodes" => &[("operator", OneOf(&["In", "NotIn"]))],
        "FileKeySelector" => &[("key", Is(&ENV_NAME)), ("volumeName", Is(&DNS_LABEL)), ("path", Is(&NO_BACKSTEPS))],
        "ImageVolumeSource" => &[("reference", Since(ImageReferenceInTemplates, &Required))],
        "ClusterTrustBundleProjection" => &[("name signerName", Choice), ("path", Is(&FILE_PATH))],
        "PodCertificateProjection" => &[
            ("keyType", OneOf(&["RSA3072", "RSA4096", "ECDSAP256", "ECDSAP384", "ECDSAP521", "ED25519"])),
            ("maxExpirationSeconds", Between(3600, 91 * 86_400)),
            ("credentialBundlePath keyPath certificateChainPath", Is(&FILE_PATH)),
        ],
        // The schemas of later versions have more words for these two, behind gates that are off.
        "Toleration" => &[("operator", OneOf(&["Equal", "Exists"]))],
        "apps.v1.StatefulSetUpdateStrategy" => &[("type", OneOf(&["OnDelete", "RollingUpdate"]))],
        "apps.v1.RollingUpdateStatefulSetStrategy" => {
            &[("maxUnavailable", POSITIVE), ("maxUnavailable", Is(&SHARE)), ("", Also(some_unavailable))]
        }
        "autoscaling.v1.HorizontalPodAutoscalerSpec" | "autoscaling.v2.HorizontalPodAutoscalerSpec" => {
            &[("minReplicas", Before(HpaScaleToZero, &POSITIVE)), ("", Since(HpaScaleToZero, &Also(scale_to_zero)))]
        }
        "autoscaling.v2.HPAScalingRules" => &[("", Also(tolerance))],
        "storage.v1.CSIDriverSpec" => &[("nodeAllocatableUpdatePeriodSeconds", Between(10, i64::MAX))],
        _ => &[],
    }
}

/// Whether all programs read an address or a range alike.
fn is_unambiguous(text: &str) -> bool {
    let (address, prefix) = text.split_once('/').map_or((text, None), |(address, bits)| (address, Some(bits)));
    let bits = match address.parse() {
        Ok(IpAddr::V4(ip)) => u128::from(ip.to_bits()) << 96,
        Ok(IpAddr::V6(ip)) if ip.to_ipv4_mapped().is_none() => ip.to_bits(),
        _ => return false,
    };
    let is_exact = |length: &str| length.parse().is_ok_and(|length| bits.checked_shl(length).unwrap_or(0) == 0);
    prefix.is_none_or(|length| (length == "0" || !length.starts_with('0')) && is_exact(length))
}

fn host_name_override(spec: &Value, errors: &mut FieldErrors) {
    for key in ["hostNetwork", "setHostnameAsFQDN"].into_iter().filter(|key| spec.is(key)) {
        errors.when(spec.has("hostnameOverride"), spec, "hostnameOverride", &format!("may not be set with `{key}`"));
    }
}

fn env_files(spec: &Value, errors: &mut FieldErrors) {
    let directories = spec.items("volumes").iter().filter(|volume| volume.has("emptyDir"));
    let directories: HashSet<&str> = directories.map(|volume| volume.text("name")).chain([""]).collect();
    for variable in containers(spec).flat_map(|container| container.items("env")) {
        let file = variable.part("valueFrom").part("fileKeyRef");
        let is_astray = !directories.contains(file.text("volumeName"));
        errors.when(is_astray, file, "volumeName", "must name an `emptyDir` volume");
    }
}

fn restart_rules(container: &Value, errors: &mut FieldErrors) {
    let rules = container.items("restartPolicyRules");
    let lacks_policy = !rules.is_empty() && !container.has("restartPolicy");
    errors.when(lacks_policy, container, "restartPolicy", "is required with `restartPolicyRules`");
    errors.when(rules.len() > 20, container, "restartPolicyRules", "may have at most 20 items");
    for codes in rules.iter().map(|rule| rule.part("exitCodes")) {
        errors.when(codes.items("values").len() > 255, codes, "values", "may have at most 255 items");
    }
}

/// The sidecars, or else the init containers that run to their end.
fn init_containers(spec: &Value, are_sidecars: bool) -> impl Iterator<Item = &Value> {
    spec.items("initContainers").iter().filter(move |it| (it.text("restartPolicy") == "Always") == are_sidecars)
}

fn sidecars_have_no_rules(spec: &Value, errors: &mut FieldErrors) {
    for sidecar in init_containers(spec, true) {
        errors.when(sidecar.has("restartPolicyRules"), sidecar, "restartPolicyRules", "may not be set in a sidecar");
    }
}

fn sidecars_restart_all(spec: &Value, errors: &mut FieldErrors) {
    for rule in init_containers(spec, true).flat_map(|sidecar| sidecar.items("restartPolicyRules")) {
        errors.when(rule.text("action") == "Restart", rule, "action", "must be `RestartAllContainers` in a sidecar");
    }
}

fn init_containers_do_not_restart(spec: &Value, errors: &mut FieldErrors) {
    for policy in init_containers(spec, false).flat_map(|container| container.items("resizePolicy")) {
        let problem = "must be `NotRequired` in an init container that is no sidecar";
        errors.when(policy.text("restartPolicy") == "RestartContainer", policy, "restartPolicy", problem);
    }
}

fn some_unavailable(update: &Value, errors: &mut FieldErrors) {
    let amount = update.part("maxUnavailable");
    errors.when(amount.is_string() && is_zero(amount), update, "maxUnavailable", "may not be `0%`");
}

fn scale_to_zero(spec: &Value, errors: &mut FieldErrors) {
    let wakes = |metric: &Value| matches!(metric.text("type"), "Object" | "External");
    match spec.int("minReplicas") {
        Some(..0) => must(spec.part("minReplicas"), "be at least 0", errors),
        Some(0) if !spec.items("metrics").iter().any(wakes) => {
            errors.field(spec, "minReplicas", "may be 0 only with a metric of the type `Object` or `External`");
        }
        _ => {}
    }
}

fn tolerance(rules: &Value, errors: &mut FieldErrors) {
    if quantity(rules.part("tolerance")).is_some_and(|amount| amount.sign() < 0) {
        must(rules.part("tolerance"), "be at least 0", errors);
    }
}
