//! Follows the validating half of `plugin/pkg/admission/limitranger/admission.go` of Kubernetes 1.34.
//!
//! Holds containers, Pods and claims to the bounds in their namespace's LimitRanges.

use mutalab_model::scenario::Operation;
use serde_json::Value;

use super::{CLAIM, Objection};
use crate::{
    AdmissionRequest, Cluster, Manifest,
    quantity::Quantity,
    server::{
        fields::ReadFields,
        resources::{peak, quantity},
    },
};

const BOUNDS: [&str; 3] = ["min", "max", "maxLimitRequestRatio"];

/// What one container, Pod or claim asks of one resource.
struct Usage {
    pointer: String,
    request: Option<Quantity>,
    limit: Option<Quantity>,
}

pub fn check_limits(object: &Value, request: &AdmissionRequest, cluster: &Cluster) -> Result<(), Objection> {
    let is_checked = matches!(
        (request.kind.kind.as_str(), request.operation, request.sub_resource.as_str()),
        ("Pod" | CLAIM, Operation::Create, "") | ("Pod", Operation::Update, "resize") | (CLAIM, Operation::Update, "")
    );
    let is_ending = request.old_object.as_ref().is_some_and(|old| old.part("metadata").has("deletionTimestamp"));
    if !is_checked || is_ending || !request.kind.group.is_empty() {
        return Ok(());
    }
    for range in cluster.list("v1", "LimitRange").filter(|range| range.namespace() == request.namespace) {
        for item in range.part("spec").items("limits") {
            if let Some((pointer, problem)) = first_breach(object, item) {
                return Objection::refuse(object, &pointer, format!("breaks LimitRange `{}`: {problem}", range.name()));
            }
        }
    }
    Ok(())
}

/// The place and the words of the first bound of a LimitRange's item that the object breaks.
fn first_breach(object: &Value, item: &Value) -> Option<(String, String)> {
    let scope = item.text("type");
    BOUNDS.into_iter().find_map(|kind| {
        item.entries(kind).find_map(|(resource, bound)| {
            let bound = quantity(bound)?;
            usages(object, scope, resource).into_iter().find_map(|usage| {
                let fact = usage.breach(kind, bound, scope == CLAIM)?;
                Some((usage.pointer, format!("the `{kind}` of `{resource}` for a {scope} is {bound}, and {fact}")))
            })
        })
    })
}

fn usages(object: &Value, scope: &str, resource: &str) -> Vec<Usage> {
    let spec = object.part("spec");
    let own = |holder: &Value, section: &str| quantity(holder.part("resources").part(section).part(resource));
    match (object.kind(), scope) {
        ("Pod", "Container") => {
            let lists = ["containers", "initContainers"].into_iter();
            let containers = lists.flat_map(|list| spec.items(list).iter().enumerate().map(move |it| (list, it)));
            let usage = |(list, (index, container))| Usage {
                pointer: format!("/spec/{list}/{index}/resources"),
                request: own(container, "requests"),
                limit: own(container, "limits"),
            };
            containers.map(usage).collect()
        }
        ("Pod", "Pod") => {
            let total = |section| own(spec, section).or_else(|| peak(spec, section, resource));
            vec![Usage { pointer: "/spec/containers".to_owned(), request: total("requests"), limit: total("limits") }]
        }
        (CLAIM, CLAIM) => {
            vec![Usage { pointer: "/spec/resources".to_owned(), request: own(spec, "requests"), limit: None }]
        }
        _ => Vec::new(),
    }
}

impl Usage {
    /// A minimum needs a request, and a maximum needs a limit, except that a claim has only a request.
    fn breach(&self, kind: &str, bound: Quantity, is_claim: bool) -> Option<String> {
        let (request, limit) = (("request", self.request), ("limit", self.limit));
        if kind == "maxLimitRequestRatio" {
            let Some((request, limit)) = self.request.zip(self.limit).filter(|(a, b)| a.sign() > 0 && b.sign() > 0)
            else {
                return Some("it needs a request and a limit above 0".to_owned());
            };
            return (limit > request.times(bound)?).then(|| format!("it requests {request} with the limit {limit}"));
        }
        let (needed, other) = if kind == "min" || is_claim { (request, limit) } else { (limit, request) };
        if needed.1.is_none() {
            return Some(format!("it has no {}", needed.0));
        }
        let is_beyond = |amount: &Quantity| if kind == "min" { *amount < bound } else { *amount > bound };
        [needed, other].into_iter().find_map(|(word, it)| Some(format!("its {word} is {}", it.filter(is_beyond)?)))
    }
}
