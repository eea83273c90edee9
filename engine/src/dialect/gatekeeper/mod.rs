//! Gatekeeper's mutators.

use super::Dialect;

pub static DIALECT: Dialect = Dialect {
    name: "Gatekeeper",
    claims: |group, kind| {
        group == "mutations.gatekeeper.sh" && matches!(kind, "Assign" | "AssignMetadata" | "AssignImage" | "ModifySet")
    },
    spec_shape: |_, _| None,
    compile: super::not_built::compile,
};
