//! Follows `policy/` of k8s.io/pod-security-admission 0.37, and Kyverno's fork of its 0.34.
//!
//! The Pod Security Standards, which the API server and Kyverno's `podSecurity` rule both apply. Each check finds
//! offences (`offences`), and then puts them in the server's words (`wording`).

mod offences;
mod pod;
mod wording;

use std::fmt;

use mutalab_model::sort::SharedSort;
use serde_json::Value;

use self::pod::Pod;

/// The minor version of the standards that Kyverno's fork has.
const KYVERNO_VERSION: u64 = 34;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    #[default]
    Privileged,
    Baseline,
    Restricted,
}

impl Level {
    pub fn parse(text: &str) -> Option<Self> {
        [Self::Privileged, Self::Baseline, Self::Restricted].into_iter().find(|level| level.as_str() == text)
    }

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Privileged => "privileged",
            Self::Baseline => "baseline",
            Self::Restricted => "restricted",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Version {
    #[default]
    Latest,
    /// The standards as Kubernetes 1 had them in this minor version.
    Minor(u64),
}

impl Version {
    /// Reads `latest`, or a version such as `v1.30`.
    pub fn parse(text: &str) -> Option<Self> {
        if text == "latest" {
            return Some(Self::Latest);
        }
        let digits = text.strip_prefix("v1.")?;
        let minor = digits.parse::<i64>().ok().filter(|minor| minor.to_string() == digits)?;
        minor.try_into().ok().map(Self::Minor)
    }

    fn at_most(self, newest: u64) -> u64 {
        match self {
            Self::Latest => newest,
            Self::Minor(minor) => minor.min(newest),
        }
    }
}

/// A level as one version defines it. It prints as `restricted:v1.30`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Standard {
    pub level: Level,
    pub version: Version,
}

impl fmt::Display for Standard {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.version {
            Version::Latest => write!(formatter, "{}:latest", self.level.as_str()),
            Version::Minor(minor) => write!(formatter, "{}:v1.{minor}", self.level.as_str()),
        }
    }
}

/// A check that a Pod fails.
#[derive(Clone, Debug, PartialEq)]
pub struct Violation<'a> {
    /// Upstream's id of the check, such as `capabilities_restricted`.
    pub check: &'static str,
    /// The server's short name for the fault, such as `unrestricted capabilities`.
    pub reason: &'static str,
    /// What the server prints after the reason, in brackets.
    pub detail: String,
    pub offences: Vec<Offence<'a>>,
}

/// One field that a check objects to.
#[derive(Clone, Debug, PartialEq)]
pub struct Offence<'a> {
    pub owner: Owner<'a>,
    /// The field as Go writes it: `spec.containers[0].ports[1].hostPort`, or `metadata.annotations[KEY]`.
    pub path: String,
    /// The forbidden value as Kyverno's fork reports it: a scalar, or a sorted list of capabilities. The value is empty
    /// for a volume's type, and `None` if the field is required and missing.
    pub value: Option<Value>,
}

/// The part of a Pod that an offence lies in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Owner<'a> {
    Pod,
    Container(&'a Value),
    Volume(&'a Value),
    /// The annotation with this key.
    Annotation(&'a str),
}

struct Check {
    id: &'static str,
    level: Level,
    /// The first minor version that has the check.
    since: u64,
    /// The baseline check that this one makes needless.
    replaces: &'static str,
    find: for<'a> fn(Pod<'a>) -> Vec<Offence<'a>>,
    word: fn(&[Offence<'_>]) -> (&'static str, String),
}

const fn baseline(
    id: &'static str,
    since: u64,
    find: for<'a> fn(Pod<'a>) -> Vec<Offence<'a>>,
    word: fn(&[Offence<'_>]) -> (&'static str, String),
) -> Check {
    Check { id, level: Level::Baseline, since, replaces: "", find, word }
}

impl Check {
    const fn restricted(self, replaces: &'static str) -> Self {
        Self { level: Level::Restricted, replaces, ..self }
    }

    fn apply<'a>(&self, pod: Pod<'a>) -> Option<Violation<'a>> {
        let offences = Some((self.find)(pod)).filter(|offences| !offences.is_empty())?;
        let (reason, detail) = (self.word)(&offences);
        Some(Violation { check: self.id, reason, detail, offences })
    }
}

/// The checks in the order of the server's message: by level, and then by id.
static CHECKS: [Check; 19] = [
    baseline("appArmorProfile", 0, offences::app_armor, wording::app_armor),
    baseline("capabilities_baseline", 0, offences::unusual_capabilities, wording::unusual_capabilities),
    baseline("hostNamespaces", 0, offences::host_namespaces, wording::host_namespaces),
    baseline("hostPathVolumes", 0, offences::host_paths, wording::host_paths),
    baseline("hostPorts", 0, offences::host_ports, wording::host_ports),
    baseline("hostProbesAndHostLifecycle", 34, offences::handler_hosts, wording::handler_hosts),
    baseline("privileged", 0, offences::privileged, wording::privileged),
    baseline("procMount", 0, offences::proc_mounts_on_host, wording::proc_mounts),
    baseline("seLinuxOptions", 0, offences::se_linux, wording::se_linux),
    baseline("seccompProfile_baseline", 0, offences::unconfined_seccomp, wording::seccomp),
    baseline("sysctls", 0, offences::sysctls, wording::sysctls),
    baseline("windowsHostProcess", 0, offences::host_process, wording::host_process),
    baseline("allowPrivilegeEscalation", 8, offences::escalation, wording::escalation).restricted(""),
    baseline("capabilities_restricted", 22, offences::kept_capabilities, wording::kept_capabilities)
        .restricted("capabilities_baseline"),
    baseline("procMount_restricted", 35, offences::proc_mounts, wording::proc_mounts).restricted("procMount"),
    baseline("restrictedVolumes", 0, offences::volume_types, wording::volume_types).restricted("hostPathVolumes"),
    baseline("runAsNonRoot", 0, offences::maybe_root, wording::maybe_root).restricted(""),
    baseline("runAsUser", 23, offences::root_user, wording::root_user).restricted(""),
    baseline("seccompProfile_restricted", 19, offences::missing_seccomp, wording::seccomp)
        .restricted("seccompProfile_baseline"),
];

impl Standard {
    /// The checks that a Pod or a Pod template fails on an API server of this minor version.
    pub fn violations(self, pod: &Value, server_minor: u64) -> Vec<Violation<'_>> {
        let version = self.version.at_most(server_minor);
        let in_force = || CHECKS.iter().filter(|check| check.level <= self.level && check.since <= version);
        let needed = in_force().filter(|check| in_force().all(|other| other.replaces != check.id));
        needed.filter_map(|check| check.apply(Pod::new(pod, version))).collect()
    }

    /// The checks that a Pod fails in Kyverno, in Kyverno's order. Kyverno runs a check even if it is newer than the
    /// version or is replaced by another, and treats every level but `baseline` as `restricted`.
    pub fn violations_in_kyverno(self, pod: &Value) -> Vec<Violation<'_>> {
        let pod = Pod::new(pod, self.version.at_most(KYVERNO_VERSION));
        let is_run = |check: &&Check| {
            check.since <= KYVERNO_VERSION && (self.level != Level::Baseline || check.level == Level::Baseline)
        };
        let mut violations: Vec<_> = CHECKS.iter().filter(is_run).filter_map(|check| check.apply(pod)).collect();
        // The fork gives this check no field errors, so no exclusion can lift it.
        violations.iter_mut().filter(|it| it.check == "hostProbesAndHostLifecycle").for_each(|it| it.offences.clear());
        violations.shared_sort_by_key(|violation| violation.check);
        violations
    }
}
