//! Kubernetes' MutatingAdmissionPolicy.

use super::Dialect;

pub static DIALECT: Dialect = Dialect {
    name: "Kubernetes",
    claims: |group, kind| {
        group == "admissionregistration.k8s.io"
            && matches!(kind, "MutatingAdmissionPolicy" | "MutatingAdmissionPolicyBinding")
    },
    spec_shape: |_, _| None,
    compile: super::not_built::compile,
};
