//! Follows `pkg/apis/core/validation/validation.go` of Kubernetes 1.34.
//!
//! Holds the rules of a Pod's spec, and those that span its containers.

use std::collections::HashSet;

use serde_json::Value;

use super::{
    Rule::{Also, Between, Choice, Is, Labels, OneOf, Required, UniqueBy},
    Rules, annotations, check_labels_and_annotations, check_unique,
    container::{USER_ID, check_amount},
    must,
    syntax::{DNS_LABEL, IP, LABEL_KEY, SUBDOMAIN, Syntax},
};
use crate::{
    schema::names::{is_dns_label, is_dns_subdomain},
    server::{
        field_error::{FieldErrors, quoted},
        fields::ReadFields,
        label_keys,
        prune::CONTAINER_LISTS,
        resources::{is_huge_pages, peak, quantity},
    },
};

const SYSCTL_NAME: Syntax = Syntax {
    accepts: |text| text.split(['.', '/']).all(|word| !word.starts_with('_') && is_dns_label(&word.replace('_', "-"))),
    description: "a kernel parameter such as `net.core.somaxconn`",
};
const SEARCH_DOMAIN: Syntax = Syntax {
    accepts: |text| text == "." || is_dns_subdomain(&text.strip_suffix('.').unwrap_or(text).replace('_', "a")),
    description: "a DNS name in lower case",
};
const WINDOWS_USER: Syntax = Syntax {
    accepts: |text| {
        let user = text.split_once('\\').map_or(text, |(_, user)| user);
        !user.trim_matches(['.', ' ']).is_empty() && !user.contains(|c| r#""/\:;|=,+*?<>@[]"#.contains(c))
    },
    description: "a Windows user such as `ContainerUser` or `DOMAIN\\user`",
};
/// The kernel parameters of the IPC namespace, apart from those below `fs.mqueue`.
const IPC_SYSCTLS: &str = "sem shm shmall shmmax shmmni shm_rmid_forced msg msgmax msgmnb msgmni";
/// What `os.name: windows` forbids in a security context.
const LINUX_ONLY: &str = "allowPrivilegeEscalation appArmorProfile capabilities fsGroup fsGroupChangePolicy privileged \
    procMount readOnlyRootFilesystem runAsGroup runAsUser seLinuxChangePolicy seLinuxOptions seccompProfile \
    supplementalGroups supplementalGroupsPolicy sysctls";

pub fn rules(struct_name: &str) -> Rules {
    match struct_name {
        "PodSpec" => &[
            ("serviceAccountName nodeName priorityClassName runtimeClassName", Is(&SUBDOMAIN)),
            ("activeDeadlineSeconds", Between(1, i32::MAX as i64)),
            ("nodeSelector", Labels),
            ("volumes schedulingGates resourceClaims", UniqueBy("name")),
            ("", Also(container_roles)),
            ("", Also(host_ports)),
            ("", Also(host_namespaces)),
            ("", Also(host_processes)),
            ("", Also(operating_system)),
            ("", Also(shared_resources)),
            ("", Also(dns)),
        ],
        "PodTemplateSpec" => &[("", Also(template))],
        "PodSecurityContext" => {
            &[("runAsUser runAsGroup fsGroup supplementalGroups", USER_ID), ("sysctls", UniqueBy("name"))]
        }
        "WindowsSecurityContextOptions" => {
            &[("gmsaCredentialSpecName", Is(&SUBDOMAIN)), ("runAsUserName", Is(&WINDOWS_USER))]
        }
        "Sysctl" => &[("name", Is(&SYSCTL_NAME))],
        "PodDNSConfig" => &[("nameservers", Is(&IP)), ("searches", Is(&SEARCH_DOMAIN))],
        "PodDNSConfigOption" => &[("name", Required)],
        "HostAlias" => &[("ip", Is(&IP)), ("hostnames", Is(&SUBDOMAIN))],
        "PodOS" => &[("name", OneOf(&["linux", "windows"]))],
        "PodReadinessGate" => &[("conditionType", Is(&LABEL_KEY))],
        "PodSchedulingGate" => &[("name", Is(&LABEL_KEY))],
        "PodResourceClaim" => &[
            ("name", Is(&DNS_LABEL)),
            ("resourceClaimName resourceClaimTemplateName", Choice),
            ("resourceClaimName resourceClaimTemplateName", Is(&SUBDOMAIN)),
        ],
        _ => &[],
    }
}

pub fn containers(spec: &Value) -> impl Iterator<Item = &Value> {
    CONTAINER_LISTS.into_iter().flat_map(|list| spec.items(list))
}

/// Checks the rules that the server applies to a Pod itself. `workload::check_template` checks a template.
pub fn check_pod(pod: &Value, is_new: bool, errors: &mut FieldErrors) {
    let spec = pod.part("spec");
    check_mounts(spec, &[], errors);
    check_host_name(spec, errors);
    label_keys::check(spec, if is_new { pod.part("metadata").part("labels") } else { &Value::Null }, errors);
    annotations::check_pod(pod, false, errors);
    for container in containers(spec).filter(|it| it.text("image") != it.text("image").trim()) {
        must(container.part("image"), "have no space at either end", errors);
    }
    for image in spec.items("volumes").iter().map(|volume| volume.part("image")) {
        errors.when(image.is_object() && !image.has("reference"), image, "reference", "is required");
    }
    if is_new {
        errors.when(spec.has("ephemeralContainers"), spec, "ephemeralContainers", "may not be set on a new Pod");
        let is_early = spec.has("nodeName") && spec.has("schedulingGates");
        errors.when(is_early, spec, "nodeName", "may not be set while there are `schedulingGates`");
    }
}

pub fn check_host_name(spec: &Value, errors: &mut FieldErrors) {
    ["hostname", "subdomain"].iter().for_each(|key| DNS_LABEL.check(spec.part(key), errors));
}

/// `claims` are a StatefulSet's claim templates, which count as volumes.
pub fn check_mounts(spec: &Value, claims: &[Value], errors: &mut FieldErrors) {
    let volumes = spec.items("volumes").iter().chain(claims.iter().map(|claim| claim.part("metadata")));
    let names: HashSet<&str> = volumes.map(|volume| volume.text("name")).chain([""]).collect();
    for user in containers(spec).flat_map(|it| it.items("volumeMounts").iter().chain(it.items("volumeDevices"))) {
        if !names.contains(user.text("name")) {
            errors.field(
                user,
                "name",
                &format!("is {}, and there is no volume of that name", quoted(user.part("name"))),
            );
        }
    }
    let is_files = |volume: &&Value| !volume.has("persistentVolumeClaim") && !volume.has("ephemeral");
    let mut files: HashSet<&str> = spec.items("volumes").iter().filter(is_files).map(|it| it.text("name")).collect();
    for claim in claims {
        files.remove(claim.part("metadata").text("name"));
    }
    for device in containers(spec).flat_map(|it| it.items("volumeDevices")) {
        errors.when(files.contains(device.text("name")), device, "name", "must name a volume that comes from a claim");
    }
}

fn template(template: &Value, errors: &mut FieldErrors) {
    check_labels_and_annotations(template.part("metadata"), errors);
    annotations::check_pod(template, true, errors);
    let spec = template.part("spec");
    label_keys::check(spec, &Value::Null, errors);
    errors.when(spec.has("ephemeralContainers"), spec, "ephemeralContainers", "may not be set in a template");
}

/// Checks that container names are unique, and that each container's hooks, probes and resize policy suit its role and
/// its Pod.
fn container_roles(spec: &Value, errors: &mut FieldErrors) {
    check_unique(&mut containers(spec), "name", errors);
    for container in spec.items("initContainers").iter().filter(|it| it.text("restartPolicy") != "Always") {
        for key in ["lifecycle", "livenessProbe", "readinessProbe", "startupProbe"] {
            errors.when(container.has(key), container, key, "needs `restartPolicy: Always` in an init container");
        }
    }
    for policy in containers(spec).flat_map(|it| it.items("resizePolicy")) {
        let is_futile = spec.text("restartPolicy") == "Never" && policy.text("restartPolicy") == "RestartContainer";
        errors.when(is_futile, policy, "restartPolicy", "must be `NotRequired` in a Pod that never restarts");
    }
    let grace = spec.int("terminationGracePeriodSeconds").unwrap_or(0);
    for (_, hook) in containers(spec).flat_map(|container| container.entries("lifecycle")) {
        if hook.part("sleep").int("seconds").is_some_and(|seconds| seconds > grace) {
            must(hook.part("sleep").part("seconds"), &format!("be at most the grace period of {grace}"), errors);
        }
    }
}

fn host_ports(spec: &Value, errors: &mut FieldErrors) {
    // Init containers run one at a time, so the ports of each are compared only with each other.
    for group in spec.items("initContainers").chunks(1).chain([spec.items("containers")]) {
        let mut taken = HashSet::new();
        for port in group.iter().flat_map(|container| container.items("ports")) {
            let Some(number) = port.int("hostPort") else { continue };
            if !taken.insert((number, port.text("protocol"), port.text("hostIP"))) {
                errors.field(port, "hostPort", &format!("repeats `{number}`, which must be unique"));
            }
        }
    }
    for port in spec.items("containers").iter().flat_map(|container| container.items("ports")) {
        let differs =
            spec.is("hostNetwork") && port.has("hostPort") && port.int("containerPort") != port.int("hostPort");
        errors.when(differs, port, "hostPort", "must equal `containerPort` when `hostNetwork` is true");
    }
}

fn host_namespaces(spec: &Value, errors: &mut FieldErrors) {
    let is_both = spec.is("shareProcessNamespace") && spec.is("hostPID");
    errors.when(is_both, spec, "shareProcessNamespace", "may not be true together with `hostPID`");
    let has_own_users = spec.flag("hostUsers") == Some(false);
    for key in ["hostNetwork", "hostPID", "hostIPC"] {
        errors.when(has_own_users && spec.is(key), spec, key, "may not be true when `hostUsers` is false");
    }
    for container in containers(spec) {
        let has_devices = has_own_users && container.has("volumeDevices");
        errors.when(has_devices, container, "volumeDevices", "may not be set when `hostUsers` is false");
        let context = container.part("securityContext");
        let is_unmasked = context.text("procMount") == "Unmasked";
        errors.when(
            is_unmasked && !has_own_users,
            context,
            "procMount",
            "may be `Unmasked` only when `hostUsers` is false",
        );
    }
    for sysctl in spec.part("securityContext").items("sysctls") {
        let shared = match sysctl.text("name").split_once(['.', '/']).unwrap_or_default() {
            ("net", _) => "hostNetwork",
            ("fs", name) if name.starts_with("mqueue") => "hostIPC",
            ("kernel", name) if IPC_SYSCTLS.split(' ').any(|it| it == name) => "hostIPC",
            _ => continue,
        };
        errors.when(spec.is(shared), sysctl, "name", &format!("would change the host, since `{shared}` is true"));
    }
}

/// On Windows either all of a Pod's containers are host processes, or none is.
fn host_processes(spec: &Value, errors: &mut FieldErrors) {
    let own = |holder: &Value| holder.part("securityContext").part("windowsOptions").flag("hostProcess");
    let Some(wanted) = own(spec).or(containers(spec).any(|it| own(it) == Some(true)).then_some(true)) else { return };
    errors.when(wanted && !spec.is("hostNetwork"), spec, "hostNetwork", "must be true in a Pod with `hostProcess`");
    for container in containers(spec).filter(|it| own(it).or(own(spec)) != Some(wanted)) {
        errors.field(container, "securityContext", "must agree with the rest of the Pod on `hostProcess`");
    }
}

fn operating_system(spec: &Value, errors: &mut FieldErrors) {
    let name = spec.part("os").text("name");
    let foreign = match name {
        "windows" => LINUX_ONLY,
        "linux" => "windowsOptions",
        _ => return,
    };
    let problem = format!("may not be set when `os.name` is `{name}`");
    for context in containers(spec).chain([spec]).map(|holder| holder.part("securityContext")) {
        foreign.split_whitespace().for_each(|key| errors.when(context.has(key), context, key, &problem));
    }
    for key in ["hostPID", "hostIPC", "hostUsers", "shareProcessNamespace", "resources"] {
        errors.when(name == "windows" && spec.has(key), spec, key, &problem);
    }
}

fn shared_resources(spec: &Value, errors: &mut FieldErrors) {
    let claims: HashSet<&str> = spec.items("resourceClaims").iter().map(|claim| claim.text("name")).collect();
    for claim in containers(spec).flat_map(|container| container.part("resources").items("claims")) {
        errors.when(!claims.contains(claim.text("name")), claim, "name", "is not among the Pod's `resourceClaims`");
    }
    spec.entries("overhead").for_each(|(name, amount)| check_amount(name, amount, errors));
    let shared = spec.part("resources");
    errors.when(shared.has("claims"), shared, "claims", "may not be set for a whole Pod");
    for (name, amount) in shared.entries("requests").chain(shared.entries("limits")) {
        if !matches!(name.as_str(), "cpu" | "memory") && !is_huge_pages(name) {
            errors.at(amount, "may not be set for a whole Pod: only `cpu`, `memory` and huge pages may");
        }
    }
    for section in ["requests", "limits"] {
        // Huge pages cannot be overcommitted, so their limits add up too.
        for (name, amount) in shared.entries(section).filter(|(name, _)| section == "requests" || is_huge_pages(name)) {
            if let Some(needed) = peak(spec, section, name).filter(|needed| quantity(amount) < Some(*needed)) {
                must(amount, &format!("cover the `{needed}` that the containers request"), errors);
            }
        }
    }
    for name in ["cpu", "memory"] {
        let limit = shared.part("limits").part(name);
        for own in spec.items("containers").iter().map(|it| it.part("resources").part("limits").part(name)) {
            if quantity(limit).is_some_and(|most| quantity(own) > Some(most)) {
                must(own, &format!("be at most the Pod's limit of {}", quoted(limit)), errors);
            }
        }
    }
}

fn dns(spec: &Value, errors: &mut FieldErrors) {
    let config = spec.part("dnsConfig");
    let has_no_server = spec.text("dnsPolicy") == "None" && !config.has("nameservers");
    errors.when(has_no_server, spec, "dnsConfig", "needs `nameservers` when `dnsPolicy` is `None`");
    errors.when(config.items("nameservers").len() > 3, config, "nameservers", "may have at most 3 items");
    errors.when(config.items("searches").len() > 32, config, "searches", "may have at most 32 items");
}
