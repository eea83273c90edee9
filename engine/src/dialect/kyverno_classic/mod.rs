//! Kyverno's ClusterPolicy and Policy.

use super::Dialect;

pub static DIALECT: Dialect = Dialect {
    name: "Kyverno",
    claims: |group, kind| group == "kyverno.io" && matches!(kind, "ClusterPolicy" | "Policy" | "PolicyException"),
    spec_shape: |_, _| None,
    compile: super::not_built::compile,
};
