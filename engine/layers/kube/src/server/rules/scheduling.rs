//! Follows `pkg/apis/core/validation/validation.go` of Kubernetes 1.34.
//!
//! Holds the rules of selectors, affinities, tolerations and spread constraints.

use std::collections::HashSet;

use serde_json::Value;

use super::{
    POSITIVE,
    Rule::{Also, Between, Is, Labels, OneOf, OnlyIf},
    Rules, must,
    syntax::{DNS_LABEL, LABEL_KEY, LABEL_VALUE, SUBDOMAIN},
};
use crate::server::{field_error::FieldErrors, fields::ReadFields};

pub fn rules(struct_name: &str) -> Rules {
    match struct_name {
        "LabelSelector" => &[("matchLabels", Labels)],
        "LabelSelectorRequirement" => &[
            ("key", Is(&LABEL_KEY)),
            ("operator", OneOf(&["In", "NotIn", "Exists", "DoesNotExist"])),
            ("values", Is(&LABEL_VALUE)),
            ("", Also(value_count)),
        ],
        "NodeSelectorRequirement" => &[("key", Is(&LABEL_KEY)), ("", Also(value_count))],
        "NodeSelectorTerm" => &[("", Also(node_fields))],
        "NodeSelector" => &[("", Also(required_values))],
        "PreferredSchedulingTerm" | "WeightedPodAffinityTerm" => &[("weight", Between(1, 100))],
        "PodAffinityTerm" => &[
            ("topologyKey matchLabelKeys mismatchLabelKeys", Is(&LABEL_KEY)),
            ("namespaces", Is(&DNS_LABEL)),
            ("", Also(label_keys)),
        ],
        "TopologySpreadConstraint" => &[
            ("maxSkew minDomains", POSITIVE),
            ("minDomains", OnlyIf("whenUnsatisfiable", "DoNotSchedule")),
            ("matchLabelKeys", Is(&LABEL_KEY)),
            ("", Also(label_keys)),
        ],
        "PodSpec" => &[("", Also(distinct_spreads))],
        "Toleration" => {
            &[("key", Is(&LABEL_KEY)), ("tolerationSeconds", OnlyIf("effect", "NoExecute")), ("", Also(toleration))]
        }
        "Taint" => &[("key", Is(&LABEL_KEY)), ("value", Is(&LABEL_VALUE))],
        "node.v1.Scheduling" => &[("nodeSelector", Labels)],
        _ => &[],
    }
}

fn value_count(requirement: &Value, errors: &mut FieldErrors) {
    let operator = requirement.text("operator");
    let problem = match (operator, requirement.items("values").len()) {
        ("In" | "NotIn", 0) => "is required",
        ("Exists" | "DoesNotExist", 1..) => "must be empty",
        ("Gt" | "Lt", 0 | 2..) => "must have one item",
        _ => return,
    };
    errors.field(requirement, "values", &format!("{problem} when `operator` is `{operator}`"));
}

fn node_fields(term: &Value, errors: &mut FieldErrors) {
    for field in term.items("matchFields") {
        let is_sound = field.text("key") == "metadata.name"
            && matches!(field.text("operator"), "In" | "NotIn")
            && field.items("values").len() == 1;
        if !is_sound {
            errors.at(field, "must have the key `metadata.name`, the operator `In` or `NotIn`, and one value");
        }
        field.items("values").iter().for_each(|name| SUBDOMAIN.check(name, errors));
    }
}

/// Checks the values of required node affinity. The server lets a preferred term hold any value.
fn required_values(selector: &Value, errors: &mut FieldErrors) {
    let expressions = selector.items("nodeSelectorTerms").iter().flat_map(|term| term.items("matchExpressions"));
    expressions.flat_map(|expression| expression.items("values")).for_each(|value| LABEL_VALUE.check(value, errors));
}

fn label_keys(term: &Value, errors: &mut FieldErrors) {
    for key in ["matchLabelKeys", "mismatchLabelKeys"] {
        errors.when(term.has(key) && !term.has("labelSelector"), term, key, "needs a `labelSelector`");
    }
}

fn distinct_spreads(spec: &Value, errors: &mut FieldErrors) {
    let mut seen = HashSet::new();
    for constraint in spec.items("topologySpreadConstraints") {
        if !seen.insert((constraint.text("topologyKey"), constraint.text("whenUnsatisfiable"))) {
            errors.at(constraint, "has the same `topologyKey` and `whenUnsatisfiable` as an earlier constraint");
        }
    }
}

fn toleration(toleration: &Value, errors: &mut FieldErrors) {
    match (toleration.text("operator"), toleration.field("value")) {
        ("Exists", Some(value)) => must(value, "be empty when `operator` is `Exists`", errors),
        ("Exists", None) => {}
        (_, value) => {
            errors.when(!toleration.has("key"), toleration, "operator", "must be `Exists` when there is no `key`");
            value.into_iter().for_each(|value| LABEL_VALUE.check(value, errors));
        }
    }
}
