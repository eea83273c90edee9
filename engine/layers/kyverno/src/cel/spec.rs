//! Follows `config/crds/policies.kyverno.io` of Kyverno 1.19.0.
//!
//! These shapes list the fields of Kyverno's CEL kinds.

use mutalab_dialect::cel_policy::{
    AUDIT_ANNOTATIONS, CONSTRAINTS, EXPRESSION, MATCH_POLICY, NAMED_EXPRESSIONS, RULES, VALIDATIONS,
};
use mutalab_kube::selector;
use mutalab_yaml::shape::{STRING_MAP, STRINGS, Shape, optional, required};

static SWITCH: Shape = Shape::Struct(&[optional("enabled", &Shape::Bool)]);
static FAILURE_POLICY: Shape = Shape::OneOf(&["Fail", "Ignore"]);
static WEBHOOK: Shape = Shape::Struct(&[optional("timeoutSeconds", &Shape::Integer)]);
static CONTROLLERS: Shape = Shape::Struct(&[optional("controllers", &STRINGS)]);

pub static POLICY: Shape = Shape::Struct(&[
    required("matchConstraints", &CONSTRAINTS),
    optional("matchConditions", &NAMED_EXPRESSIONS),
    optional("variables", &NAMED_EXPRESSIONS),
    optional(
        "mutations",
        &Shape::List(&Shape::Struct(&[
            required("patchType", &Shape::String),
            optional("applyConfiguration", &EXPRESSION),
            optional("jsonPatch", &EXPRESSION),
        ])),
    ),
    optional(
        "targetMatchConstraints",
        &Shape::Struct(&[
            optional("expression", &Shape::String),
            optional("resourceRules", &RULES),
            optional("excludeResourceRules", &RULES),
            optional("namespaceSelector", &selector::SHAPE),
            optional("objectSelector", &selector::SHAPE),
            optional("matchPolicy", &MATCH_POLICY),
        ]),
    ),
    optional("targetMatchConditions", &NAMED_EXPRESSIONS),
    optional("failurePolicy", &FAILURE_POLICY),
    optional("reinvocationPolicy", &Shape::String),
    optional("webhookConfiguration", &WEBHOOK),
    optional("auditAnnotations", &AUDIT_ANNOTATIONS),
    optional(
        "autogen",
        &Shape::Struct(&[optional("podControllers", &CONTROLLERS), optional("mutatingAdmissionPolicy", &SWITCH)]),
    ),
    optional(
        "evaluation",
        &Shape::Struct(&[
            optional("admission", &SWITCH),
            optional("background", &SWITCH),
            optional("mutateExisting", &SWITCH),
            optional("skipBackgroundRequests", &Shape::Bool),
            optional("useServerSideApply", &Shape::Bool),
            optional("mode", &Shape::String),
        ]),
    ),
]);

pub static VALIDATING_POLICY: Shape = Shape::Struct(&[
    required("matchConstraints", &CONSTRAINTS),
    optional("matchConditions", &NAMED_EXPRESSIONS),
    optional("variables", &NAMED_EXPRESSIONS),
    optional("validations", &VALIDATIONS),
    optional("validationActions", &Shape::List(&Shape::OneOf(&["Deny", "Audit", "Warn"]))),
    optional("failurePolicy", &FAILURE_POLICY),
    optional("webhookConfiguration", &WEBHOOK),
    optional("auditAnnotations", &AUDIT_ANNOTATIONS),
    optional(
        "autogen",
        &Shape::Struct(&[optional("podControllers", &CONTROLLERS), optional("validatingAdmissionPolicy", &SWITCH)]),
    ),
    optional(
        "evaluation",
        &Shape::Struct(&[
            optional("admission", &SWITCH),
            optional("background", &SWITCH),
            optional("mode", &Shape::String),
        ]),
    ),
]);

pub static EXCEPTION: Shape = Shape::Struct(&[
    required(
        "policyRefs",
        &Shape::List(&Shape::Struct(&[required("name", &Shape::String), required("kind", &Shape::String)])),
    ),
    optional("matchConditions", &NAMED_EXPRESSIONS),
    optional("images", &STRINGS),
    optional("allowedValues", &STRINGS),
    optional("expiresAt", &Shape::String),
    optional("reportResult", &Shape::OneOf(&["skip", "pass"])),
    optional("properties", &STRING_MAP),
    optional("evaluationMode", &Shape::String),
]);
