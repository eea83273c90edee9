//! The API server's words for each failed check: a reason, and its detail.

use std::ptr;

use mutalab_model::{json::Lookup, sort::SharedSort};
use serde_json::Value;

use super::{Offence, Owner, offences::ADD};

type Words = (&'static str, String);

fn quoted(words: &[String]) -> String {
    format!("\"{}\"", words.join("\", \""))
}

/// The noun, in the plural unless `words` has one entry.
fn noun(singular: &str, words: &[String]) -> String {
    format!("{singular}{}", if words.len() == 1 { "" } else { "s" })
}

/// `container "a"`, or `containers "a", "b"`.
fn named(singular: &str, words: &[String]) -> String {
    format!("{} {}", noun(singular, words), quoted(words))
}

/// `container "a" uses`, or `containers "a", "b" use`.
fn users(singular: &str, names: &[String]) -> String {
    format!("{} {}", named(singular, names), if names.len() == 1 { "uses" } else { "use" })
}

fn as_set(mut words: Vec<String>) -> Vec<String> {
    words.shared_sort();
    words.dedup();
    words
}

fn those<'a>(offences: &[Offence<'a>], is_kept: fn(&Offence<'_>) -> bool) -> Vec<Offence<'a>> {
    offences.iter().filter(|offence| is_kept(offence)).cloned().collect()
}

/// The names of the containers or volumes that offend, in the Pod's order.
fn names(offences: &[Offence<'_>]) -> Vec<String> {
    let member = |offence: &'_ Offence<'_>| match offence.owner {
        Owner::Container(member) | Owner::Volume(member) => {
            Some((ptr::from_ref(member), member.str_at(&["name"]).to_owned()))
        }
        Owner::Pod | Owner::Annotation(_) => None,
    };
    let mut members: Vec<_> = offences.iter().filter_map(member).collect();
    members.dedup();
    members.into_iter().map(|(_, name)| name).collect()
}

fn containers(offences: &[Offence<'_>]) -> String {
    named("container", &names(offences))
}

/// `pod and container "a"`, or either half.
fn setters(offences: &[Offence<'_>]) -> Vec<String> {
    let pod = offences.iter().any(|offence| offence.owner == Owner::Pod).then(|| "pod".to_owned());
    pod.into_iter().chain((!names(offences).is_empty()).then(|| containers(offences))).collect()
}

fn must_not_set(offences: &[Offence<'_>], what: &str) -> String {
    format!("{} must not set {what}", setters(offences).join(" and "))
}

/// The forbidden values in the Pod's order, and each annotation as `key="value"`.
fn written_values(offences: &[Offence<'_>]) -> Vec<String> {
    let plain = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let mut values = Vec::new();
    for offence in offences {
        match (offence.owner, &offence.value) {
            (_, None) => {}
            (Owner::Annotation(key), Some(value)) => values.push(format!("{key}={value}")),
            (_, Some(Value::Array(items))) => values.extend(items.iter().map(plain)),
            (_, Some(value)) => values.push(plain(value)),
        }
    }
    values
}

fn values(offences: &[Offence<'_>]) -> Vec<String> {
    as_set(written_values(offences))
}

/// The last field of each offence's path.
fn fields(offences: &[Offence<'_>]) -> Vec<String> {
    offences.iter().filter_map(|offence| offence.path.rsplit('.').next()).map(str::to_owned).collect()
}

fn is_annotation(offence: &Offence<'_>) -> bool {
    matches!(offence.owner, Owner::Annotation(_))
}

fn must_not_add(offences: &[Offence<'_>]) -> String {
    format!("{} must not include {} in {ADD}", containers(offences), quoted(&values(offences)))
}

pub fn app_armor(offences: &[Offence<'_>]) -> Words {
    let annotations = values(&those(offences, is_annotation));
    let mut setters = setters(offences);
    setters.extend((!annotations.is_empty()).then(|| noun("annotation", &annotations)));
    let mut profiles = values(&those(offences, |it| !is_annotation(it)));
    profiles.extend(annotations);
    let reason = if profiles.len() == 1 { "forbidden AppArmor profile" } else { "forbidden AppArmor profiles" };
    (reason, format!("{} must not set AppArmor profile type to {}", setters.join(" and "), quoted(&profiles)))
}

pub fn unusual_capabilities(offences: &[Offence<'_>]) -> Words {
    ("non-default capabilities", must_not_add(offences))
}

pub fn host_namespaces(offences: &[Offence<'_>]) -> Words {
    ("host namespaces", fields(offences).join("=true, ") + "=true")
}

pub fn host_paths(offences: &[Offence<'_>]) -> Words {
    ("hostPath volumes", named("volume", &names(offences)))
}

pub fn host_ports(offences: &[Offence<'_>]) -> Words {
    let ports = values(offences);
    ("hostPort", format!("{} {} {}", users("container", &names(offences)), noun("hostPort", &ports), ports.join(", ")))
}

pub fn handler_hosts(offences: &[Offence<'_>]) -> Words {
    const HOST: &str = "probe or lifecycle host";
    (HOST, format!("{} {}", users("container", &as_set(names(offences))), named(HOST, &values(offences))))
}

pub fn privileged(offences: &[Offence<'_>]) -> Words {
    ("privileged", must_not_set(offences, "securityContext.privileged=true"))
}

pub fn proc_mounts(offences: &[Offence<'_>]) -> Words {
    ("procMount", must_not_set(offences, "securityContext.procMount to ") + &quoted(&values(offences)))
}

pub fn se_linux(offences: &[Offence<'_>]) -> Words {
    let (types, fields) = (values(&those(offences, |it| it.path.ends_with(".type"))), fields(offences));
    let mut faults: Vec<String> = (!types.is_empty()).then(|| named("type", &types)).into_iter().collect();
    let forbidden = ["user", "role"].into_iter().filter(|field| fields.iter().any(|it| it == field));
    faults.extend(forbidden.map(|field| format!("{field} may not be set")));
    let setters = setters(offences).join(" and ");
    ("seLinuxOptions", format!("{setters} set forbidden securityContext.seLinuxOptions: {}", faults.join("; ")))
}

pub fn seccomp(offences: &[Offence<'_>]) -> Words {
    const FIELD: &str = "securityContext.seccompProfile.type to ";
    let values = values(offences);
    let detail = if values.is_empty() {
        format!("pod or {} must set {FIELD}\"RuntimeDefault\" or \"Localhost\"", containers(offences))
    } else if offences.iter().any(is_annotation) {
        format!("forbidden {} {}", noun("annotation", &values), values.join(", "))
    } else {
        must_not_set(offences, FIELD) + &quoted(&values)
    };
    ("seccompProfile", detail)
}

pub fn sysctls(offences: &[Offence<'_>]) -> Words {
    ("forbidden sysctls", written_values(offences).join(", "))
}

pub fn host_process(offences: &[Offence<'_>]) -> Words {
    ("hostProcess", must_not_set(offences, "securityContext.windowsOptions.hostProcess=true"))
}

pub fn escalation(offences: &[Offence<'_>]) -> Words {
    let detail = format!("{} must set securityContext.allowPrivilegeEscalation=false", containers(offences));
    ("allowPrivilegeEscalation != false", detail)
}

pub fn kept_capabilities(offences: &[Offence<'_>]) -> Words {
    let (keeping, adding) =
        (those(offences, |it| !it.path.ends_with(ADD)), those(offences, |it| it.path.ends_with(ADD)));
    let mut details = Vec::new();
    if !keeping.is_empty() {
        details.push(format!("{} must set securityContext.capabilities.drop=[\"ALL\"]", containers(&keeping)));
    }
    details.extend((!adding.is_empty()).then(|| must_not_add(&adding)));
    ("unrestricted capabilities", details.join("; "))
}

pub fn volume_types(offences: &[Offence<'_>]) -> Words {
    let types = named("restricted volume type", &as_set(fields(offences)));
    ("restricted volume types", format!("{} {types}", users("volume", &names(offences))))
}

pub fn maybe_root(offences: &[Offence<'_>]) -> Words {
    let detail = match those(offences, |it| it.value.is_some()).as_slice() {
        [] => format!("pod or {} must set securityContext.runAsNonRoot=true", containers(offences)),
        explicit => must_not_set(explicit, "securityContext.runAsNonRoot=false"),
    };
    ("runAsNonRoot != true", detail)
}

pub fn root_user(offences: &[Offence<'_>]) -> Words {
    ("runAsUser=0", must_not_set(offences, "runAsUser=0"))
}
