//! Follows `pkg/admission/plugin/resourcequota` of k8s.io/apiserver 0.34, and `pkg/quota/v1/evaluator/core` of
//! Kubernetes 1.34.
//!
//! Holds a request to the ResourceQuotas of its namespace. What is in use already is known only from a quota's `status`.

use mutalab_model::scenario::Operation;
use serde_json::{Map, Value};

use super::{CLAIM, Objection};
use crate::{
    AdmissionRequest, Cluster, KindInfo, Manifest,
    quantity::Quantity,
    server::{
        FieldError, FieldErrorKind,
        creation::qos_class,
        fields::{ReadFields, WriteFields},
        resources::{is_huge_pages, is_native, peak, quantity},
    },
};

const KIND: &str = "ResourceQuota";
/// A quota may count these without the prefix `count/`.
const COUNTED: [&str; 7] =
    ["configmaps", "persistentvolumeclaims", "pods", "replicationcontrollers", "resourcequotas", "secrets", "services"];

pub fn check_quotas(object: &Value, request: &AdmissionRequest, cluster: &Cluster) -> Result<(), Objection> {
    let old = request.old_object.as_ref();
    let is_checked = match (request.operation, request.sub_resource.as_str()) {
        (Operation::Create, "") | (Operation::Update, "resize") => true,
        (Operation::Update, "") => request.kind.kind != "Pod",
        _ => false,
    };
    let is_near = |quota: &&Value| is_checked && request.kind.namespaced && quota.namespace() == request.namespace;
    let mut gravest = Ok(());
    for quota in cluster.list("v1", KIND).filter(is_near) {
        let in_scope = is_in_scope(object, quota.part("spec"));
        for (resource, hard) in quota.part("spec").entries("hard").filter(|_| in_scope != Some(false)) {
            let used = quota.part("status").field("used").map(|used| quantity(used.part(resource)).unwrap_or(zero()));
            let Some((pointer, standing, fact)) = judge(object, old, &request.kind, resource, hard, used) else {
                continue;
            };
            let (standing, fact) = match in_scope {
                Some(_) => (standing, fact),
                None => (Standing::Unknown, "has a scope that is not simulated".to_owned()),
            };
            let problem = format!("is held to ResourceQuota `{}`, which {fact}", quota.name());
            let error = FieldError::new(FieldErrorKind::Invalid, object, pointer, problem);
            match standing {
                Standing::Breaks => return Err(Objection::Refused(error)),
                Standing::Unknown => gravest = Err(Objection::Unsure { error, may_refuse: true }),
                Standing::Fits => gravest = gravest.and(Err(Objection::Unsure { error, may_refuse: false })),
            }
        }
    }
    gravest
}

/// Gives a quota that has just been applied what is in use: that of the quota which it replaces, and else nothing.
pub fn start_quota(object: &mut Value, cluster: &Cluster) {
    if object.is_core(KIND) {
        let used = match cluster.get("v1", KIND, object.namespace(), object.name()) {
            Some(replaced) => replaced.part("status").part("used").clone(),
            None => Map::new().into(),
        };
        object.set(&["status", "used"], used);
    }
}

enum Standing {
    Breaks,
    Unknown,
    Fits,
}

/// How an object stands to one entry of `hard`, with the place and the words for that. `None` if it takes no more of
/// that resource than `old` did.
fn judge(
    object: &Value,
    old: Option<&Value>,
    kind: &KindInfo,
    resource: &str,
    hard: &Value,
    used: Option<Quantity>,
) -> Option<(&'static str, Standing, String)> {
    if kind.kind == "ResourceClaim" && old.is_none() && resource.ends_with(".deviceclass.resource.k8s.io/devices") {
        return Some(("/spec", Standing::Unknown, "counts devices, and that is not simulated".to_owned()));
    }
    if let Some(container) = silent_container(object, resource) {
        return Some((
            "/spec",
            Standing::Breaks,
            format!("needs `{resource}` of every container, and `{container}` has none"),
        ));
    }
    let (pointer, taken) = match is_count(kind, resource) {
        true => ("/metadata/namespace", Quantity::from_int(old.is_none().into())),
        false => ("/spec", usage(object, resource)?.minus(old.and_then(|it| usage(it, resource)).unwrap_or(zero()))?),
    };
    let hard = quantity(hard).filter(|_| taken.sign() > 0)?;
    let (standing, rest) = match (taken.plus(used.unwrap_or(zero()))? > hard, used) {
        (true, Some(used)) => (Standing::Breaks, format!(", with {used} in use")),
        (true, None) => (Standing::Breaks, String::new()),
        (false, Some(used)) => {
            (Standing::Fits, format!(", with {used} in use; other resources and replicas are not added"))
        }
        (false, None) => (Standing::Unknown, "; give the quota its `status.used`, to say what is in use".to_owned()),
    };
    Some((pointer, standing, format!("allows {hard} of `{resource}`, and this takes {taken}{rest}")))
}

fn zero() -> Quantity {
    Quantity::from_int(0)
}

fn is_count(kind: &KindInfo, resource: &str) -> bool {
    let counted = resource.strip_prefix("count/").or(COUNTED.contains(&resource).then_some(resource));
    counted.is_some_and(|name| name.split_once('.').unwrap_or((name, "")) == (&kind.plural, &kind.group))
}

/// The section of a container's `resources` that a quota's resource sums, and the name there.
fn computed(resource: &str) -> Option<(&str, &str)> {
    let is_basic = |name| matches!(name, "cpu" | "memory" | "ephemeral-storage");
    match resource.split_once('.') {
        Some(("limits", name)) => is_basic(name).then_some(("limits", name)),
        Some(("requests", name)) => {
            (is_basic(name) || is_huge_pages(name) || !is_native(name)).then_some(("requests", name))
        }
        _ => (is_basic(resource) || is_huge_pages(resource)).then_some(("requests", resource)),
    }
}

/// A quota of CPU or memory needs that of every container, unless the Pod has resources of its own.
fn silent_container<'a>(pod: &'a Value, resource: &str) -> Option<&'a str> {
    let spec = pod.part("spec");
    let has_own = ["requests", "limits"].iter().any(|it| spec.part("resources").entries(it).next().is_some());
    let is_needed = pod.is_core("Pod") && !has_own;
    let (section, name) = computed(resource).filter(|(_, name)| is_needed && matches!(*name, "cpu" | "memory"))?;
    let mut containers = spec.items("containers").iter().chain(spec.items("initContainers"));
    Some(containers.find(|it| !it.part("resources").part(section).has(name))?.text("name"))
}

/// What a Pod, a Service or a claim takes of a resource, other than its own count.
fn usage(object: &Value, resource: &str) -> Option<Quantity> {
    let spec = object.part("spec");
    let own = |section, name| quantity(spec.part("resources").part(section).part(name));
    let count = |number: usize| number.try_into().ok().map(Quantity::from_int);
    if object.is_core("Pod") {
        let (section, name) = computed(resource)?;
        let sum = own(section, name).or_else(|| peak(spec, section, name));
        let sum = if section == "limits" { sum? } else { sum.unwrap_or(zero()) };
        sum.plus(quantity(spec.part("overhead").part(name)).unwrap_or(zero()))
    } else if object.is_core(CLAIM) {
        let legacy = object.part("metadata").part("annotations").field("volume.beta.kubernetes.io/storage-class");
        let class = legacy.and_then(Value::as_str).unwrap_or(spec.text("storageClassName"));
        let of_class = resource.strip_prefix(class).and_then(|it| it.strip_prefix(".storageclass.storage.k8s.io/"));
        match of_class.unwrap_or(resource) {
            "requests.storage" => own("requests", "storage"),
            name => count((name == "persistentvolumeclaims").into()),
        }
    } else {
        let allocates = spec.text("type") == "NodePort" || spec.flag("allocateLoadBalancerNodePorts") != Some(false);
        match (object.is_core("Service"), resource, spec.text("type")) {
            (true, "services.loadbalancers", "LoadBalancer") => count(1),
            (true, "services.nodeports", "NodePort" | "LoadBalancer") => {
                count(spec.items("ports").iter().filter(|port| allocates || port.int("nodePort") > Some(0)).count())
            }
            _ => None,
        }
    }
}

/// Whether all of a quota's scopes hold for the object. `None` if that rests on one that is not simulated.
fn is_in_scope(object: &Value, quota: &Value) -> Option<bool> {
    let spec = object.part("spec");
    let holds = |scope: &str, selector: &Value| {
        let class = spec.text("priorityClassName");
        let is_named = !class.is_empty() && selector.items("values").iter().any(|it| it == class);
        Some(match (scope, selector.text("operator")) {
            ("VolumeAttributesClass", _) if object.is_core(CLAIM) => return None,
            ("VolumeAttributesClass", _) => false,
            _ if !object.is_core("Pod") => false,
            ("Terminating" | "NotTerminating", _) => spec.has("activeDeadlineSeconds") == (scope == "Terminating"),
            ("BestEffort" | "NotBestEffort", _) => (qos_class(spec) == "BestEffort") == (scope == "BestEffort"),
            ("PriorityClass", "In") => is_named,
            ("PriorityClass", "NotIn") => !is_named,
            ("PriorityClass", operator) => class.is_empty() == (operator == "DoesNotExist"),
            _ if spec.has("affinity") => return None,
            _ => false,
        })
    };
    let plain = quota.items("scopes").iter().map(|scope| holds(scope.as_str().unwrap_or_default(), &Value::Null));
    let selected =
        quota.part("scopeSelector").items("matchExpressions").iter().map(|it| holds(it.text("scopeName"), it));
    let answers: Vec<_> = plain.chain(selected).collect();
    if answers.contains(&Some(false)) { Some(false) } else { (!answers.contains(&None)).then_some(true) }
}
