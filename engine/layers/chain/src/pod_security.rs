//! Follows `admission/admission.go` and `api/helpers.go` of k8s.io/pod-security-admission 0.37.
//!
//! The PodSecurity plugin with its default configuration, which exempts nothing. A Namespace's labels say which
//! standard is enforced, which is warned of and which is audited.

use mutalab_admission::{Action, Judge, Judgement, Ruling, Run, Validator};
use mutalab_dialect::pod_security::{Level, Standard, Version, Violation};
use mutalab_kube::{AdmissionRequest, Cluster, Manifest, profile::Engine};
use mutalab_model::{
    json::Lookup,
    report::{Status, StepKind},
    scenario::Operation,
    sort::SharedSort,
};
use serde_json::Value;

const NAME: &str = "Pod Security";
const LABEL_PREFIX: &str = "pod-security.kubernetes.io/";
const UNCHECKED_SUBRESOURCES: [&str; 8] =
    ["attach", "binding", "eviction", "exec", "log", "portforward", "proxy", "status"];

pub struct PodSecurity;

impl PodSecurity {
    /// The plugin judges only Namespaces, and what is in a Namespace that has one of its labels.
    pub fn may_judge(request: &AdmissionRequest, cluster: &Cluster) -> bool {
        let labels = cluster.get("v1", "Namespace", "", &request.namespace).and_then(Manifest::labels);
        request.object.is_namespace() || labels.into_iter().flatten().any(|(key, _)| key.starts_with(LABEL_PREFIX))
    }
}

impl Validator for PodSecurity {
    fn engine(&self) -> Option<Engine> {
        None
    }

    fn validate(&self, object: &Value, run: &mut Run<'_>) {
        let request = run.request;
        if !run.cluster.profile.is_installed || !matches!(request.operation, Operation::Create | Operation::Update) {
            return;
        }
        if object.is_namespace() && request.sub_resource.is_empty() {
            return judge_namespace(object, run);
        }
        let namespace = run.cluster.get("v1", "Namespace", "", &request.namespace);
        let Some((pod, namespace)) = pod_in(request).zip(namespace) else { return };
        let modes = Modes::of(namespace);
        if [modes.enforce, modes.warn, modes.audit].iter().any(|standard| standard.level != Level::Privileged) {
            run.step(StepKind::Policy, NAME, None, |run| (judge_pod(pod, &modes, run), ()));
        }
    }
}

/// What a Namespace's labels ask for.
struct Modes {
    enforce: Standard,
    warn: Standard,
    audit: Standard,
    /// The server's words for each label that it cannot read.
    errors: Vec<String>,
}

impl Modes {
    fn of(namespace: &Value) -> Self {
        let label = |name: &str| namespace.labels()?.get(&format!("{LABEL_PREFIX}{name}"))?.as_str();
        let mut errors = Vec::new();
        let mut refuse = |name: &str, text: &str, demand: &str| {
            errors.push(format!("metadata.labels[{LABEL_PREFIX}{name}]: Invalid value: {text:?}: must be {demand}"));
        };
        // A level that cannot be read fails closed where it is enforced, and open elsewhere.
        let [enforce, audit, mut warn] =
            [("enforce", Level::Restricted), ("audit", Level::Privileged), ("warn", Level::Privileged)].map(
                |(mode, fallback)| {
                    let mut standard = Standard::default();
                    if let Some(text) = label(mode) {
                        standard.level = Level::parse(text).unwrap_or_else(|| {
                            refuse(mode, text, "one of privileged, baseline, restricted");
                            fallback
                        });
                    }
                    let name = format!("{mode}-version");
                    if let Some(text) = label(&name) {
                        standard.version = Version::parse(text).unwrap_or_else(|| {
                            refuse(&name, text, "\"latest\" or \"v1.x\"");
                            Version::Latest
                        });
                    }
                    standard
                },
            );
        if label("warn").is_none() && label("enforce").and_then(Level::parse).is_some() {
            let version = if label("warn-version").is_some() { warn.version } else { enforce.version };
            warn = Standard { level: enforce.level, version };
        }
        Self { enforce, warn, audit, errors }
    }
}

/// The Pod or the Pod template that the plugin reads in this request.
fn pod_in(request: &AdmissionRequest) -> Option<&Value> {
    let path: &[&str] = match (request.resource.group.as_str(), request.resource.kind.as_str()) {
        ("", "Pod") if !UNCHECKED_SUBRESOURCES.contains(&request.sub_resource.as_str()) => &[],
        _ if !request.sub_resource.is_empty() => return None,
        ("", "PodTemplate") => &["template"],
        ("", "ReplicationController")
        | ("apps", "DaemonSet" | "Deployment" | "ReplicaSet" | "StatefulSet")
        | ("batch", "Job") => &["spec", "template"],
        ("batch", "CronJob") => &["spec", "jobTemplate", "spec", "template"],
        _ => return None,
    };
    request.object.at(path)
}

fn judge_pod(pod: &Value, modes: &Modes, run: &mut Run<'_>) -> Status {
    let request = run.request;
    let is_pod = request.resource.kind == "Pod";
    if is_pod && request.old_object.as_ref().is_some_and(|old| keeps_images(pod, old)) {
        run.trace.because(None, || "was skipped: an update is checked only if it changes or adds an image".to_owned());
        return Status::Skipped;
    }
    let mut status = Status::Unchanged;
    let asked = [
        ("enforce", Action::Deny, modes.enforce),
        ("warn", Action::Warn, modes.warn),
        ("audit", Action::Audit, modes.audit),
    ];
    for (mode, action, standard) in asked.into_iter().filter(|(.., standard)| standard.level != Level::Privileged) {
        // A Pod that has met the enforced standard would only meet it again.
        if is_pod && action != Action::Deny && standard == modes.enforce {
            continue;
        }
        let ending = run.step(StepKind::Rule, format_args!("{mode} {standard}"), None, |run| {
            let status = if is_pod || action != Action::Deny {
                hold_to(standard, action, pod, run)
            } else {
                let kind = &request.kind.kind;
                run.trace.because(None, || format!("was skipped: it applies to the Pods, and never to the {kind}"));
                Status::Skipped
            };
            (status, status)
        });
        if ending == Status::Failed {
            status = ending;
            if action == Action::Deny {
                break;
            }
        }
    }
    status
}

fn hold_to(standard: Standard, action: Action, pod: &Value, run: &mut Run<'_>) -> Status {
    let violations = violations(standard, pod, run);
    let listed: Vec<String> = violations.iter().map(|it| format!("{} ({})", it.reason, it.detail)).collect();
    let verb = if action == Action::Deny { "violates" } else { "would violate" };
    let message = (!listed.is_empty()).then(|| format!("{verb} PodSecurity \"{standard}\": {}", listed.join(", ")));
    run.judge(judgement(standard.to_string(), action, message))
}

fn violations<'a>(standard: Standard, pod: &'a Value, run: &Run<'_>) -> Vec<Violation<'a>> {
    // Each check goes over the containers again.
    if !run.outside.fuel.affords(8 * mutalab_model::json::work(pod)) {
        return Vec::new();
    }
    run.cluster.profile.kubernetes.by_minor(&|minor| standard.violations(pod, minor.into()))
}

/// A judgement that fails if there is an objection.
fn judgement(policy: String, action: Action, objection: Option<String>) -> Judgement {
    Judgement {
        judge: Judge { kind: NAME.to_owned(), policy, ..Judge::default() },
        ruling: if objection.is_some() { Ruling::Fail } else { Ruling::Pass },
        action,
        message: objection.unwrap_or_default(),
        span: None,
    }
}

/// Whether an update of a Pod neither changes an image nor adds a container.
fn keeps_images(pod: &Value, old: &Value) -> bool {
    let images = |pod: &'_ Value, list| {
        pod.list_at(&["spec", list]).iter().map(|it| it.get("image").cloned()).collect::<Vec<_>>()
    };
    // A valid update can only append to the ephemeral containers, so their positions pair them too.
    ["initContainers", "containers", "ephemeralContainers"]
        .into_iter()
        .all(|list| images(pod, list) == images(old, list))
}

/// Refuses labels that cannot be read, and warns of the Pods that a stricter level would not have let in.
fn judge_namespace(namespace: &Value, run: &mut Run<'_>) {
    let (new, old) = (Modes::of(namespace), run.request.old_object.as_ref().map(Modes::of));
    let (name, standard) = (namespace.name(), new.enforce);
    let (action, message) = match old {
        _ if !new.errors.is_empty() && old.as_ref().is_none_or(|old| old.errors != new.errors) => {
            let errors = new.errors.join(", ");
            let errors = if new.errors.len() > 1 { format!("[{errors}]") } else { errors };
            (Action::Deny, format!("Namespace \"{name}\" is invalid: {errors}"))
        }
        Some(Modes { enforce, .. }) if enforce.version != standard.version || enforce.level < standard.level => {
            let Some(pods) = offending_pods(name, standard, run) else { return };
            let start = format!("existing pods in namespace \"{name}\" violate the new PodSecurity enforce level");
            (Action::Warn, format!("{start} \"{standard}\": {pods}"))
        }
        _ => return,
    };
    run.step(StepKind::Policy, NAME, None, |run| {
        (run.judge(judgement("labels".to_owned(), action, Some(message))), ())
    });
}

/// The Pods among the cluster objects that break a standard. Those with the same reasons are counted together.
fn offending_pods(namespace: &str, standard: Standard, run: &Run<'_>) -> Option<String> {
    run.outside.count_scan();
    let mut pods = Vec::new();
    for pod in run.cluster.list("v1", "Pod").filter(|pod| pod.namespace() == namespace) {
        let served = run.outside.copy(pod);
        let reasons: Vec<&str> = violations(standard, &served, run).iter().map(|it| it.reason).collect();
        pods.extend((!reasons.is_empty()).then(|| (reasons.join(", "), pod.name())));
    }
    pods.shared_sort();
    let line = |alike: &[(String, &str)]| {
        let ((reasons, first), others) = alike.split_first()?;
        Some(match others.len() {
            0 => format!("{first}: {reasons}"),
            1 => format!("{first} (and 1 other pod): {reasons}"),
            count => format!("{first} (and {count} other pods): {reasons}"),
        })
    };
    let mut lines: Vec<String> = pods.chunk_by(|one, other| one.0 == other.0).filter_map(line).collect();
    lines.shared_sort();
    (!lines.is_empty()).then(|| lines.join("; "))
}
