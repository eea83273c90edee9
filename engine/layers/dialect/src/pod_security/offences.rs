//! What each check of the standards objects to.

use std::collections::HashSet;

use mutalab_model::{json::Lookup, sort::SharedSort};
use serde_json::Value;

use super::{
    Offence,
    pod::{Part, Pod},
};

pub const ADD: &str = "securityContext.capabilities.add";
const DROP: &str = "securityContext.capabilities.drop";
const SECCOMP: &str = "securityContext.seccompProfile";
const NON_ROOT: &str = "securityContext.runAsNonRoot";

const USUAL_CAPABILITIES: &str = "AUDIT_WRITE CHOWN DAC_OVERRIDE FOWNER FSETID KILL MKNOD NET_BIND_SERVICE SETFCAP \
                                  SETGID SETPCAP SETUID SYS_CHROOT";
const SAFE_VOLUMES: &str = "configMap csi downwardAPI emptyDir ephemeral image persistentVolumeClaim projected secret";

/// The safe sysctls, by the minor version that first allows them.
const SAFE_SYSCTLS: [(u64, &str); 5] = [
    (
        0,
        "kernel.shm_rmid_forced net.ipv4.ip_local_port_range net.ipv4.ip_unprivileged_port_start \
         net.ipv4.ping_group_range net.ipv4.tcp_syncookies",
    ),
    (27, "net.ipv4.ip_local_reserved_ports"),
    (
        29,
        "net.ipv4.tcp_fin_timeout net.ipv4.tcp_keepalive_intvl net.ipv4.tcp_keepalive_probes \
         net.ipv4.tcp_keepalive_time",
    ),
    (32, "net.ipv4.tcp_rmem net.ipv4.tcp_wmem"),
    (37, "net.ipv4.tcp_notsent_lowat net.ipv4.tcp_slow_start_after_idle"),
];

/// The safe SELinux types, by the minor version that first allows them.
const SAFE_SE_LINUX_TYPES: [(u64, &str); 2] =
    [(0, "container_t container_init_t container_kvm_t"), (31, "container_engine_t")];

fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

fn is_safe_by(version: u64, table: &[(u64, &str)], word: &str) -> bool {
    table.iter().any(|(since, words)| *since <= version && is_among(words, word))
}

fn forbid_in<'a>(parts: &[Part<'a>], field: &str, is_forbidden: &dyn Fn(&Value) -> bool) -> Vec<Offence<'a>> {
    parts.iter().filter_map(|part| part.forbid(field, is_forbidden)).collect()
}

/// The offences of the seccomp or AppArmor profiles that are set, and confine nothing.
fn unconfined<'a>(pod: Pod<'a>, profile: &str) -> Vec<Offence<'a>> {
    let offence = |part: &Part<'a>| {
        let kind = part.get(profile)?.str_at(&["type"]);
        let is_confined = matches!(kind, "RuntimeDefault" | "Localhost");
        (!is_confined).then(|| part.offence(&format!("{profile}.type"), Some(kind.into())))
    };
    pod.spec_and_containers().iter().filter_map(offence).collect()
}

/// An offence for each container that lacks `field`. `leaf` extends the path that is reported.
fn lacking<'a>(pod: Pod<'a>, field: &str, leaf: &str) -> Vec<Offence<'a>> {
    let lacking = pod.containers().into_iter().filter(|container| container.get(field).is_none());
    lacking.map(|container| container.offence(&format!("{field}{leaf}"), None)).collect()
}

/// The capabilities in a list that are not `allowed`, sorted, if there are any.
fn capabilities_beyond(list: &[Value], allowed: &str) -> Option<Value> {
    let mut names: Vec<&str> = list.iter().filter_map(Value::as_str).filter(|it| !is_among(allowed, it)).collect();
    names.shared_sort();
    names.dedup();
    (!names.is_empty()).then(|| names.into())
}

fn added_beyond<'a>(pod: Pod<'a>, allowed: &str) -> Vec<Offence<'a>> {
    let offence = |it: &Part<'a>| Some(it.offence(ADD, Some(capabilities_beyond(it.list(ADD), allowed)?)));
    pod.containers().iter().filter_map(offence).collect()
}

pub fn app_armor(pod: Pod<'_>) -> Vec<Offence<'_>> {
    let mut offences = unconfined(pod, "securityContext.appArmorProfile");
    offences.extend(pod.annotations_where(&|key, profile| {
        key.starts_with("container.apparmor.security.beta.kubernetes.io/")
            && !(matches!(profile, "" | "runtime/default") || profile.starts_with("localhost/"))
    }));
    offences
}

pub fn unusual_capabilities(pod: Pod<'_>) -> Vec<Offence<'_>> {
    added_beyond(pod, USUAL_CAPABILITIES)
}

pub fn host_namespaces(pod: Pod<'_>) -> Vec<Offence<'_>> {
    let spec = pod.spec();
    ["hostNetwork", "hostPID", "hostIPC"].iter().filter_map(|field| spec.forbid(field, &|it| it == true)).collect()
}

pub fn host_paths<'a>(pod: Pod<'a>) -> Vec<Offence<'a>> {
    let offence = |it: &Part<'a>| Some(it.offence("hostPath", Some(it.get("hostPath")?.str_at(&["path"]).into())));
    pod.volumes().iter().filter_map(offence).collect()
}

pub fn host_ports(pod: Pod<'_>) -> Vec<Offence<'_>> {
    let mut offences = Vec::new();
    for container in pod.containers() {
        for (index, port) in container.list("ports").iter().enumerate() {
            if let Some(number) = port.get("hostPort").filter(|number| !number.is_null() && *number != 0) {
                offences.push(container.offence(&format!("ports[{index}].hostPort"), Some(number.clone())));
            }
        }
    }
    offences
}

pub fn handler_hosts(pod: Pod<'_>) -> Vec<Offence<'_>> {
    let handlers = ["livenessProbe", "readinessProbe", "startupProbe", "lifecycle.postStart", "lifecycle.preStop"];
    let (containers, mut offences) = (pod.containers(), Vec::new());
    for handler in handlers {
        for action in ["httpGet", "tcpSocket"] {
            offences.extend(forbid_in(&containers, &format!("{handler}.{action}.host"), &|host| host != ""));
        }
    }
    offences
}

pub fn privileged(pod: Pod<'_>) -> Vec<Offence<'_>> {
    forbid_in(&pod.containers(), "securityContext.privileged", &|it| it == true)
}

pub fn proc_mounts(pod: Pod<'_>) -> Vec<Offence<'_>> {
    forbid_in(&pod.containers(), "securityContext.procMount", &|it| it != "Default")
}

pub fn proc_mounts_on_host(pod: Pod<'_>) -> Vec<Offence<'_>> {
    if pod.is_spared_in_user_namespace() { Vec::new() } else { proc_mounts(pod) }
}

pub fn se_linux(pod: Pod<'_>) -> Vec<Offence<'_>> {
    let mut offences = Vec::new();
    for part in pod.spec_and_containers() {
        for (field, safe) in [("type", SAFE_SE_LINUX_TYPES.as_slice()), ("user", &[]), ("role", &[])] {
            let is_forbidden = |it: &Value| it != "" && !is_safe_by(pod.version, safe, it.as_str().unwrap_or_default());
            offences.extend(part.forbid(&format!("securityContext.seLinuxOptions.{field}"), &is_forbidden));
        }
    }
    offences
}

/// Before version 19 a profile is named by an annotation, and from then on by a field.
pub fn unconfined_seccomp(pod: Pod<'_>) -> Vec<Offence<'_>> {
    if pod.version >= 19 {
        return unconfined(pod, SECCOMP);
    }
    let names: HashSet<&str> = pod.containers().iter().map(|it| it.value.str_at(&["name"])).collect();
    pod.annotations_where(&|key, profile| {
        let container = key.strip_prefix("container.seccomp.security.alpha.kubernetes.io/");
        (key == "seccomp.security.alpha.kubernetes.io/pod" || container.is_some_and(|name| names.contains(name)))
            && !(matches!(profile, "runtime/default" | "docker/default") || profile.starts_with("localhost/"))
    })
}

pub fn sysctls(pod: Pod<'_>) -> Vec<Offence<'_>> {
    let spec = pod.spec();
    let names = spec.list("securityContext.sysctls").iter().map(|sysctl| sysctl.str_at(&["name"])).enumerate();
    let forbidden = names.filter(|(_, name)| !is_safe_by(pod.version, &SAFE_SYSCTLS, name));
    let offence =
        |(index, name): (_, &str)| spec.offence(&format!("securityContext.sysctls[{index}].name"), Some(name.into()));
    forbidden.map(offence).collect()
}

pub fn host_process(pod: Pod<'_>) -> Vec<Offence<'_>> {
    forbid_in(&pod.spec_and_containers(), "securityContext.windowsOptions.hostProcess", &|it| it == true)
}

pub fn escalation<'a>(pod: Pod<'a>) -> Vec<Offence<'a>> {
    const FIELD: &str = "securityContext.allowPrivilegeEscalation";
    let offence = |container: &Part<'a>| match container.get(FIELD) {
        Some(_) => container.forbid(FIELD, &|it| it != false),
        None => Some(container.offence(FIELD, container.get("securityContext").map(|_| "nil".into()))),
    };
    pod.containers().iter().filter(|_| !pod.is_spared_as_windows()).filter_map(offence).collect()
}

pub fn kept_capabilities(pod: Pod<'_>) -> Vec<Offence<'_>> {
    if pod.is_spared_as_windows() {
        return Vec::new();
    }
    let keeping = pod.containers().into_iter().filter(|it| it.list(DROP).iter().all(|name| name != "ALL"));
    let mut offences: Vec<_> = keeping.map(|it| it.offence(DROP, capabilities_beyond(it.list(DROP), "ALL"))).collect();
    offences.extend(added_beyond(pod, "NET_BIND_SERVICE"));
    offences
}

pub fn volume_types<'a>(pod: Pod<'a>) -> Vec<Offence<'a>> {
    let offence = |volume: &Part<'a>| {
        let fields = volume.value.as_object()?;
        let sources = || fields.iter().filter(|(key, it)| *key != "name" && !it.is_null()).map(|(key, _)| key);
        // A volume with no source is given an `emptyDir` by the server's defaults.
        let source = sources().next().filter(|_| !sources().any(|source| is_among(SAFE_VOLUMES, source)))?;
        Some(volume.offence(source, Some("".into())))
    };
    pod.volumes().iter().filter_map(offence).collect()
}

pub fn maybe_root(pod: Pod<'_>) -> Vec<Offence<'_>> {
    if pod.is_spared_in_user_namespace() {
        return Vec::new();
    }
    let mut offences = forbid_in(&pod.spec_and_containers(), NON_ROOT, &|it| it == false);
    if pod.spec().get(NON_ROOT).is_none_or(|it| it != true) {
        offences.extend(lacking(pod, NON_ROOT, ""));
    }
    offences
}

pub fn root_user(pod: Pod<'_>) -> Vec<Offence<'_>> {
    let is_root = |user: &Value| user == 0 && !pod.is_spared_in_user_namespace();
    forbid_in(&pod.spec_and_containers(), "securityContext.runAsUser", &is_root)
}

pub fn missing_seccomp(pod: Pod<'_>) -> Vec<Offence<'_>> {
    if pod.is_spared_as_windows() {
        return Vec::new();
    }
    let offences = unconfined(pod, SECCOMP);
    if offences.is_empty() && pod.spec().get(SECCOMP).is_none() { lacking(pod, SECCOMP, ".type") } else { offences }
}
