//! Follows `pkg/engine/handlers/validation/validate_pss.go` and `pkg/pss/evaluate.go` of Kyverno 1.19.0.
//!
//! A `podSecurity` rule applies the Pod Security Standards, less what its exclusions and exceptions lift.

use mutalab_admission::Run;
use mutalab_dialect::pod_security::{Level, Offence, Owner, Standard, Version, Violation};
use mutalab_go::{self as go, wildcard};
use mutalab_kube::pod_spec;
use mutalab_model::{fuel::Fuel, json::Lookup, scenario::Operation, span::Span};
use mutalab_yaml::Node;
use serde_json::{Value, json};

use super::{
    Hearing,
    outcome::{Judged, Objection, Outcome, explained},
};
use crate::classic::{
    ending::{Reason, RuleError},
    matching::Candidate,
    variables::Scope,
};

const CONTAINER_LISTS: [&str; 3] = ["containers", "initContainers", "ephemeralContainers"];
/// The walks over a Pod that one run of all the checks takes.
const WALKS: usize = 24;
/// The work of comparing two offences.
const COMPARISON_BYTES: usize = 128;

/// Kyverno's name for one or two checks of the standards.
pub struct Control {
    name: &'static str,
    /// What the ids of its checks begin with.
    check: &'static str,
    pub reach: Reach,
    pub is_restricted_only: bool,
}

/// Where a control's fields lie, which decides whether an exclusion has `images`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Pod,
    Containers,
    Both,
}

const CONTROLS: [Control; 15] = {
    const fn control(name: &'static str, check: &'static str, reach: Reach, is_restricted_only: bool) -> Control {
        Control { name, check, reach, is_restricted_only }
    }
    [
        control("HostProcess", "windowsHostProcess", Reach::Both, false),
        control("Host Namespaces", "hostNamespaces", Reach::Pod, false),
        control("Privileged Containers", "privileged", Reach::Containers, false),
        control("Capabilities", "capabilities", Reach::Containers, false),
        control("HostPath Volumes", "hostPathVolumes", Reach::Pod, false),
        control("Host Ports", "hostPorts", Reach::Containers, false),
        control("AppArmor", "appArmorProfile", Reach::Both, false),
        control("SELinux", "seLinuxOptions", Reach::Both, false),
        control("/proc Mount Type", "procMount", Reach::Containers, false),
        control("Seccomp", "seccompProfile", Reach::Both, false),
        control("Sysctls", "sysctls", Reach::Pod, false),
        control("Volume Types", "restrictedVolumes", Reach::Pod, true),
        control("Privilege Escalation", "allowPrivilegeEscalation", Reach::Containers, true),
        control("Running as Non-root", "runAsNonRoot", Reach::Both, true),
        control("Running as Non-root user", "runAsUser", Reach::Both, true),
    ]
};

pub const CONTROL_NAMES: [&str; 15] = {
    let (mut names, mut controls) = ([""; 15], CONTROLS.as_slice());
    let mut unfilled = names.as_mut_slice();
    while let ([name, later_names @ ..], [control, later_controls @ ..]) = (unfilled, controls) {
        (*name, unfilled, controls) = (control.name, later_names, later_controls);
    }
    names
};

impl Control {
    pub fn named(name: &str) -> Option<&'static Self> {
        CONTROLS.iter().find(|control| control.name == name)
    }
}

pub struct PodSecurity {
    standard: Standard,
    /// The level and the version as written, which is how Kyverno's message has them.
    title: String,
    exclusions: Vec<Exclusion>,
    span: Span,
}

pub struct Exclusion {
    control: Option<&'static Control>,
    images: Vec<String>,
    field: String,
    values: Vec<String>,
}

impl PodSecurity {
    pub fn read(node: Node<'_>) -> Self {
        let (level, version) = (node.str("level"), node.str("version"));
        Self {
            standard: Standard {
                level: Level::parse(level).unwrap_or_default(),
                version: Version::parse(version).unwrap_or_default(),
            },
            title: format!("{level}:{version}"),
            exclusions: node.list("exclude").map(Exclusion::read).collect(),
            span: node.key_span(),
        }
    }

    /// The hearing's exceptions are those that lift only some controls.
    pub fn judge(&self, hearing: Hearing<'_>, scope: &mut Scope<'_>, run: &Run<'_>) -> Judged {
        let Hearing { rule, object, .. } = hearing;
        if scope.request.operation == Operation::Delete {
            return Ok(Outcome::silent(scope, || Reason::new(self.span, "a `DELETE` has no Pod to check")));
        }
        let Some((spec, path)) = pod_spec(object) else {
            let message = "Error while getting new resource: could not find correct resource type";
            return Err(RuleError::new(self.span, message));
        };
        // For a CronJob, Kyverno takes the metadata of the Job's template for the Pod's.
        let holder = path.get(..(path.len() - 1).min(2)).and_then(|keys| object.at(keys));
        run.count_walks(WALKS);
        let pod = json!({"metadata": holder.and_then(|it| it.get("metadata")), "spec": spec});

        let mut violations = self.standard.violations_in_kyverno(&pod);
        self.lift(&self.exclusions, &pod, &mut violations, scope, run)?;
        if violations.is_empty() {
            return Ok(Outcome::Pass);
        }
        for exception in hearing.exceptions {
            if exception.exempts(&rule.name, Candidate::new(object, run), scope) {
                self.lift(&exception.pod_security, &pod, &mut violations, scope, run)?;
            }
            if violations.is_empty() {
                let text = || format!("the PolicyException `{}` lifts the controls that fail", exception.name);
                return Ok(Outcome::skip(scope, || Reason::new(exception.span, text())));
            }
        }

        let accounts: String = violations.iter().map(|violation| account(violation, &path.join("."))).collect();
        let message =
            format!("Validation rule '{}' failed. It violates PodSecurity \"{}\": {accounts}", rule.name, self.title);
        let explanation = explained(scope, || "Kyverno checks `privileged` as it does `restricted`".to_owned())
            .filter(|_| self.standard.level == Level::Privileged);
        Ok(Outcome::Fail(Objection { message, span: self.span, explanation }))
    }

    /// Kyverno checks the part of the Pod that an exclusion is about by itself. For each offence there that the
    /// exclusion allows, it strikes the first like offence of the whole Pod.
    fn lift(
        &self,
        exclusions: &[Exclusion],
        pod: &Value,
        violations: &mut Vec<Violation<'_>>,
        scope: &Scope<'_>,
        run: &Run<'_>,
    ) -> Judged<()> {
        let fuel = &scope.outside.fuel;
        for (exclusion, control) in exclusions.iter().filter_map(|it| Some((it, it.control?))) {
            run.count_walks(WALKS);
            scope.spend(0, self.span)?;
            let part = exclusion.part_of(pod, fuel);
            for found in
                self.standard.violations_in_kyverno(&part).iter().filter(|it| it.check.starts_with(control.check))
            {
                let Some(violation) = violations.iter_mut().find(|it| it.check == found.check) else { continue };
                for allowed in found.offences.iter().filter(|offence| exclusion.allows(offence, fuel)) {
                    scope.spend(violation.offences.len() * COMPARISON_BYTES, self.span)?;
                    let identity = exclusion.identity(allowed);
                    if let Some(index) = violation.offences.iter().position(|it| exclusion.identity(it) == identity) {
                        violation.offences.swap_remove(index);
                    }
                }
                violations.retain(|it| it.check != found.check || !it.offences.is_empty());
            }
        }
        Ok(())
    }
}

impl Exclusion {
    pub fn read(node: Node<'_>) -> Self {
        Self {
            control: Control::named(node.str("controlName")),
            images: node.strings("images"),
            field: node.str("restrictedField").to_owned(),
            values: node.strings("values"),
        }
    }

    /// With `images`, the matching containers alone. Without, the Pod's own fields around one bare container.
    fn part_of(&self, pod: &Value, fuel: &Fuel) -> Value {
        let mut part = if self.images.is_empty() { pod.clone() } else { json!({"spec": {}}) };
        let Some(spec) = part.get_mut("spec").and_then(Value::as_object_mut) else { return part };
        for list in CONTAINER_LISTS {
            let matching =
                pod.list_at(&["spec", list]).iter().filter(|it| any_fits(&self.images, it.str_at(&["image"]), fuel));
            let stand_in = (self.images.is_empty() && list == "containers").then(|| json!({"name": "fake"}));
            spec.insert(list.to_owned(), matching.cloned().chain(stand_in).collect());
        }
        part
    }

    fn allows(&self, offence: &Offence<'_>, fuel: &Fuel) -> bool {
        let values = offence.value.iter().flat_map(|it| it.as_array().map_or(std::slice::from_ref(it), Vec::as_slice));
        let mut texts = values.map(go::json::sprint).filter(|text| !text.is_empty());
        (self.field.is_empty() || self.field == starred(&offence.path))
            && (self.values.is_empty() || texts.all(|text| any_fits(&self.values, &text, fuel)))
    }

    /// What two offences share if this exclusion takes them for the same.
    fn identity<'o>(&self, offence: &Offence<'o>) -> (String, &'o str) {
        match offence.owner {
            Owner::Container(container) if !self.images.is_empty() => {
                (starred(&offence.path), container.str_at(&["name"]))
            }
            _ => (starred(&offence.path), ""),
        }
    }
}

fn any_fits(patterns: &[String], text: &str, fuel: &Fuel) -> bool {
    patterns.iter().any(|pattern| wildcard::matches_within(fuel, pattern, text))
}

/// The path with a `*` for each run of digits, even within the key of an annotation.
fn starred(path: &str) -> String {
    let runs = path.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let runs =
        runs.map(|run| if run.iter().all(u8::is_ascii_digit) { "*".into() } else { String::from_utf8_lossy(run) });
    runs.collect()
}

/// One failed check in Kyverno's words. Kyverno moves `metadata` into a template even for a Pod.
fn account(violation: &Violation<'_>, spec_path: &str) -> String {
    let field_error = |offence: &Offence<'_>| {
        let field = offence.path.replace("spec", spec_path).replace("metadata", "spec.template.metadata");
        match &offence.value {
            None => format!("{field}: Required value"),
            Some(value) if value == "" => format!("{field}: Forbidden"),
            Some(value) => format!("{field} is forbidden, forbidden values found: {}", go::json::sprint(value)),
        }
    };
    let errors: Vec<String> = violation.offences.iter().map(field_error).collect();
    format!("(Forbidden reason: {}, field error list: [{}])", violation.reason, errors.join(", "))
}
