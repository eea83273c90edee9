//! Follows `config/crds/policies.kyverno.io` of Kyverno 1.19.0.
//!
//! These shapes list the fields of Kyverno's CEL kinds.

use mutalab_dialect::cel_policy::{CONSTRAINTS, EXPRESSION, MATCH_POLICY, NAMED_EXPRESSIONS, RULES};
use mutalab_kube::selector;
use mutalab_yaml::shape::{STRING_MAP, STRINGS, Shape, optional, required};

static SWITCH: Shape = Shape::Struct(&[optional("enabled", &Shape::Bool)]);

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
    optional("failurePolicy", &Shape::OneOf(&["Fail", "Ignore"])),
    optional("reinvocationPolicy", &Shape::String),
    optional("webhookConfiguration", &Shape::Struct(&[optional("timeoutSeconds", &Shape::Integer)])),
    optional(
        "auditAnnotations",
        &Shape::List(&Shape::Struct(&[required("key", &Shape::String), required("valueExpression", &Shape::String)])),
    ),
    optional(
        "autogen",
        &Shape::Struct(&[
            optional("podControllers", &Shape::Struct(&[optional("controllers", &STRINGS)])),
            optional("mutatingAdmissionPolicy", &SWITCH),
        ]),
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
