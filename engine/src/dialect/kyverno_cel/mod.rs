//! Kyverno's MutatingPolicy and NamespacedMutatingPolicy.

use super::Dialect;

pub static DIALECT: Dialect = Dialect {
    name: "Kyverno CEL",
    claims: |group, kind| {
        group == "policies.kyverno.io"
            && matches!(kind, "MutatingPolicy" | "NamespacedMutatingPolicy" | "PolicyException")
    },
    spec_shape: |_, _| None,
    compile: super::not_built::compile,
};
