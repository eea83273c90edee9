//! Follows `pkg/apis/core/validation/validation.go` and `pkg/apis/networking/validation/validation.go` of Kubernetes
//! 1.34.
//!
//! Holds the rules of Services, Ingresses and NetworkPolicies.

use std::{collections::HashSet, net::IpAddr};

use serde_json::Value;

use super::{
    PORT_NUMBER,
    Rule::{Also, Between, Choice, Is, Labels, OneOf, Port, Required, UniqueBy},
    Rules, must,
    syntax::{
        ABSOLUTE_PATH, CIDR, DNS_LABEL, DOMAIN_PATH, HOST, IP, LABEL_KEY, PORT_NAME, SUBDOMAIN, Syntax, is_cidr, is_ip,
    },
};
use crate::server::{
    field_error::FieldErrors,
    fields::ReadFields,
    service::{NEEDS_DUAL_STACK, foreign_fields, has_node_ports, lacks_dual_stack},
};

const CLUSTER_IP: Syntax =
    Syntax { accepts: |text| text == "None" || is_ip(text), description: "an IP address or `None`" };
const EXTERNAL_IP: Syntax = Syntax {
    accepts: |text| match text.parse() {
        Ok(IpAddr::V4(ip)) => !(ip.is_unspecified() || ip.is_loopback() || ip.is_link_local()),
        Ok(IpAddr::V6(ip)) => !(ip.is_unspecified() || ip.is_loopback() || ip.is_unicast_link_local()),
        Err(_) => is_ip(text),
    },
    description: "an IP address that is not all zeros, loopback or link-local",
};
const SOURCE_RANGE: Syntax = Syntax { accepts: |text| is_cidr(text.trim()), ..CIDR };
const EXTERNAL_NAME: Syntax =
    Syntax { accepts: |text| (SUBDOMAIN.accepts)(text.strip_suffix('.').unwrap_or(text)), ..SUBDOMAIN };
const RULE_HOST: Syntax = Syntax { accepts: |text| (HOST.accepts)(text) && !is_ip(text), ..HOST };

pub fn rules(struct_name: &str) -> Rules {
    match struct_name {
        "ServiceSpec" => &[
            ("ports", UniqueBy("name")),
            ("selector", Labels),
            ("clusterIP clusterIPs", Is(&CLUSTER_IP)),
            ("externalIPs", Is(&EXTERNAL_IP)),
            ("loadBalancerSourceRanges", Is(&SOURCE_RANGE)),
            ("loadBalancerClass", Is(&LABEL_KEY)),
            ("trafficDistribution", OneOf(&["PreferClose", "PreferSameZone", "PreferSameNode"])),
            ("", Also(ports)),
            ("", Also(service_type)),
        ],
        "ServicePort" => &[
            ("name", Is(&DNS_LABEL)),
            ("port nodePort", PORT_NUMBER),
            ("targetPort", Port),
            ("appProtocol", Is(&LABEL_KEY)),
        ],
        "ClientIPConfig" => &[("timeoutSeconds", Between(1, 86_400))],
        "EndpointAddress" => &[("ip", Is(&IP))],
        "EndpointPort" => &[("name", Is(&DNS_LABEL)), ("port", PORT_NUMBER)],
        "networking.v1.IngressSpec" => &[("ingressClassName", Is(&SUBDOMAIN)), ("", Also(ingress))],
        "networking.v1.IngressClassSpec" => &[("controller", Required), ("controller", Is(&DOMAIN_PATH))],
        "NodeSpec" => &[("podCIDR podCIDRs", Is(&CIDR))],
        "networking.v1.IngressRule" => &[("host", Is(&RULE_HOST))],
        "networking.v1.IngressTLS" => &[("hosts", Is(&HOST)), ("secretName", Is(&SUBDOMAIN))],
        "networking.v1.HTTPIngressPath" => &[("path", Is(&ABSOLUTE_PATH)), ("", Also(path))],
        "networking.v1.IngressBackend" => &[("service resource", Choice), ("", Also(backend_resource))],
        "networking.v1.IngressServiceBackend" => &[("name", Is(&DNS_LABEL)), ("", Also(backend_port))],
        "networking.v1.ServiceBackendPort" => {
            &[("name number", Choice), ("name", Is(&PORT_NAME)), ("number", PORT_NUMBER)]
        }
        "networking.v1.NetworkPolicySpec" => &[("", Also(policy_types))],
        "networking.v1.NetworkPolicyPort" => &[("port endPort", Port), ("", Also(port_range))],
        "networking.v1.NetworkPolicyPeer" => &[("", Also(peer))],
        "networking.v1.IPBlock" => &[("cidr except", Is(&CIDR)), ("", Also(exceptions))],
        _ => &[],
    }
}

/// Checks what an update need not meet, because there the server mends these fields from the old Service.
pub fn check_new_service(spec: &Value, errors: &mut FieldErrors) {
    let differs = spec.items("clusterIPs").first().is_some_and(|first| first != spec.part("clusterIP"));
    errors.when(differs, spec, "clusterIPs", "must begin with the `clusterIP`, which must be set too");
    // Only a headless Service without a selector has both families by default.
    let default = if spec.text("clusterIP") == "None" && !spec.has("selector") { "" } else { "SingleStack" };
    errors.when(lacks_dual_stack(spec, default), spec, "ipFamilyPolicy", NEEDS_DUAL_STACK);
}

/// Checks the rules that depend on a Service's type.
fn service_type(spec: &Value, errors: &mut FieldErrors) {
    let kind = spec.text("type");
    let problem = format!("may not be set in this Service of type `{kind}`");
    for key in foreign_fields(spec).into_iter().chain((kind != "LoadBalancer").then_some("loadBalancerSourceRanges")) {
        errors.when(spec.has(key), spec, key, &problem);
    }
    for port in spec.items("ports") {
        errors.when(kind == "ClusterIP" && port.has("nodePort"), port, "nodePort", &problem);
    }
    let families = spec.items("ipFamilies");
    let repeats = families.len() > 2 || matches!(families, [first, second] if first == second);
    errors.when(repeats, spec, "ipFamilies", "may name each family only once");

    let is_headless = spec.text("clusterIP") == "None";
    let is_exposed = has_node_ports(spec);
    errors.when(is_headless && is_exposed, spec, "clusterIP", &format!("may not be `None` when `type` is `{kind}`"));
    errors.when(!is_headless && kind != "ExternalName" && !spec.has("ports"), spec, "ports", "is required");
    if kind == "ExternalName" {
        errors.when(!spec.has("externalName"), spec, "externalName", "is required");
        EXTERNAL_NAME.check(spec.part("externalName"), errors);
    }
}

fn ports(spec: &Value, errors: &mut FieldErrors) {
    let ports = spec.items("ports");
    let mut seen = HashSet::new();
    for port in ports {
        errors.when(ports.len() > 1 && !port.has("name"), port, "name", "is required when there are several ports");
        for (key, number) in ["port", "nodePort"].into_iter().filter_map(|key| Some((key, port.int(key)?))) {
            if !seen.insert((key, number, port.text("protocol"))) {
                errors.field(port, key, &format!("repeats `{number}`, which must be unique for its protocol"));
            }
        }
    }
}

fn ingress(spec: &Value, errors: &mut FieldErrors) {
    if !spec.has("rules") && !spec.has("defaultBackend") {
        errors.at(spec, "needs `rules` or a `defaultBackend`");
    }
}

fn path(path: &Value, errors: &mut FieldErrors) {
    if matches!(path.text("pathType"), "Exact" | "Prefix") {
        errors.when(!path.has("path"), path, "path", "is required");
        if path.text("path").contains("//") || path.text("path").split('/').any(|part| matches!(part, "." | "..")) {
            must(path.part("path"), "have no empty, `.` or `..` segment", errors);
        }
    }
}

fn backend_port(backend: &Value, errors: &mut FieldErrors) {
    errors.when(!backend.has("port"), backend, "port", "is required");
}

fn backend_resource(backend: &Value, errors: &mut FieldErrors) {
    let resource = backend.part("resource");
    for key in ["kind", "name"] {
        errors.when(resource.text(key).is_empty(), resource, key, "is required");
    }
}

fn policy_types(spec: &Value, errors: &mut FieldErrors) {
    errors.when(spec.items("policyTypes").len() > 2, spec, "policyTypes", "may have at most 2 items");
}

fn port_range(port: &Value, errors: &mut FieldErrors) {
    let is_sound = port.int("endPort").is_none_or(|end| port.int("port").is_some_and(|start| start <= end));
    errors.when(!is_sound, port, "endPort", "needs a `port` that is a number, and not above it");
}

fn peer(peer: &Value, errors: &mut FieldErrors) {
    match (peer.has("ipBlock"), peer.has("podSelector") || peer.has("namespaceSelector")) {
        (false, false) => errors.at(peer, "needs an `ipBlock` or a selector"),
        (true, true) => errors.field(peer, "ipBlock", "may not be set together with a selector"),
        _ => {}
    }
}

fn exceptions(block: &Value, errors: &mut FieldErrors) {
    // A range is read as its address in 128 bits, and the number of trailing bits that may vary.
    let range = |value: &Value| {
        let (address, bits) = value.as_str()?.split_once('/')?;
        let (address, width) = match address.parse().ok()? {
            IpAddr::V4(ip) => (ip.to_ipv6_mapped(), 32u32),
            IpAddr::V6(ip) => (ip, 128),
        };
        Some((address.to_bits(), width.checked_sub(bits.parse().ok()?)?))
    };
    let Some((outer, free)) = range(block.part("cidr")) else { return };
    let is_outside = |(inner, own): (u128, u32)| own >= free || (inner ^ outer).checked_shr(free).unwrap_or(0) != 0;
    for exception in block.items("except").iter().filter(|it| range(it).is_some_and(is_outside)) {
        must(exception, "be a smaller range inside `cidr`", errors);
    }
}
