//! Follows `config/crds/kyverno` of Kyverno 1.19.0.
//!
//! These shapes list the fields of a policy and of an exception.

use mutalab_dialect::cel_policy::{AUDIT_ANNOTATIONS, NAMED_EXPRESSIONS, VALIDATIONS};
use mutalab_kube::selector;
use mutalab_yaml::shape::{
    STRING_MAP, STRINGS,
    Shape::{self, Any, Bool, Integer, List, Map, OneOf, String, Struct},
    optional, required,
};

use super::{conditions::OPERATORS, validation::CONTROL_NAMES};

static RESOURCES: Shape = Struct(&[
    optional("kinds", &STRINGS),
    optional("name", &String),
    optional("names", &STRINGS),
    optional("namespaces", &STRINGS),
    optional("operations", &List(&OneOf(&["CREATE", "UPDATE", "DELETE", "CONNECT"]))),
    optional("annotations", &STRING_MAP),
    optional("selector", &selector::SHAPE),
    optional("namespaceSelector", &selector::SHAPE),
]);

static SUBJECTS: Shape = List(&Struct(&[
    required("kind", &OneOf(&["User", "Group", "ServiceAccount"])),
    required("name", &String),
    optional("namespace", &String),
    optional("apiGroup", &String),
]));

static FILTERS: Shape = List(&Struct(&[
    optional("resources", &RESOURCES),
    optional("subjects", &SUBJECTS),
    optional("roles", &STRINGS),
    optional("clusterRoles", &STRINGS),
]));

static MATCH: Shape = Struct(&[
    optional("any", &FILTERS),
    optional("all", &FILTERS),
    optional("resources", &RESOURCES),
    optional("subjects", &SUBJECTS),
    optional("roles", &STRINGS),
    optional("clusterRoles", &STRINGS),
]);

macro_rules! conditions {
    ($operator:expr) => {
        List(&Struct(&[
            optional("key", &Any),
            optional("operator", $operator),
            optional("value", &Any),
            optional("message", &String),
        ]))
    };
}

static CONDITION_LIST: Shape = conditions!(&OneOf(OPERATORS));
static CONDITIONS: Shape = Struct(&[optional("any", &CONDITION_LIST), optional("all", &CONDITION_LIST)]);

/// Preconditions that the CRD leaves open, as Kyverno decodes them.
pub static OPEN_CONDITION_LIST: Shape = conditions!(&String);
pub static OPEN_CONDITIONS: Shape =
    Struct(&[optional("any", &OPEN_CONDITION_LIST), optional("all", &OPEN_CONDITION_LIST)]);

static API_CALL: Shape = Struct(&[
    optional("urlPath", &String),
    optional("method", &OneOf(&["GET", "POST"])),
    optional("data", &List(&Struct(&[required("key", &String), required("value", &Any)]))),
    optional(
        "service",
        &Struct(&[
            required("url", &String),
            optional("headers", &List(&Struct(&[required("key", &String), required("value", &String)]))),
            optional("caBundle", &String),
        ]),
    ),
    optional("jmesPath", &String),
    optional("default", &Any),
]);

static REGISTRY_CREDENTIALS: Shape = Struct(&[
    optional("allowInsecureRegistry", &Bool),
    optional("providers", &List(&OneOf(&["default", "amazon", "azure", "google", "github"]))),
    optional("secrets", &STRINGS),
]);

static CONTEXT: Shape = List(&Struct(&[
    required("name", &String),
    optional("variable", &Struct(&[optional("value", &Any), optional("jmesPath", &String), optional("default", &Any)])),
    optional("configMap", &Struct(&[required("name", &String), optional("namespace", &String)])),
    optional("apiCall", &API_CALL),
    optional(
        "imageRegistry",
        &Struct(&[
            required("reference", &String),
            optional("jmesPath", &String),
            optional("imageRegistryCredentials", &REGISTRY_CREDENTIALS),
        ]),
    ),
    optional("globalReference", &Struct(&[required("name", &String), optional("jmesPath", &String)])),
]));

macro_rules! foreach {
    ($nested:expr, $preconditions:expr) => {
        List(&Struct(&[
            optional("list", &String),
            optional("order", &OneOf(&["Ascending", "Descending"])),
            optional("context", &CONTEXT),
            optional("preconditions", $preconditions),
            optional("patchStrategicMerge", &Any),
            optional("patchesJson6902", &String),
            optional("foreach", $nested),
        ]))
    };
}

/// A nested `foreach`, which the CRD leaves open.
pub static OPEN_FOREACH: Shape = foreach!(&OPEN_FOREACH, &OPEN_CONDITIONS);

static FAILURE_ACTION: Shape = OneOf(&["Audit", "Enforce", "audit", "enforce"]);

static OVERRIDES: Shape = List(&Struct(&[
    optional("action", &FAILURE_ACTION),
    optional("namespaces", &STRINGS),
    optional("namespaceSelector", &selector::SHAPE),
]));

static EXCLUSIONS: Shape = List(&Struct(&[
    required("controlName", &OneOf(&CONTROL_NAMES)),
    optional("images", &STRINGS),
    optional("restrictedField", &String),
    optional("values", &STRINGS),
]));

static POD_SECURITY: Shape = Struct(&[
    optional("level", &OneOf(&["privileged", "baseline", "restricted"])),
    optional(
        "version",
        &OneOf(&[
            "latest", "v1.19", "v1.20", "v1.21", "v1.22", "v1.23", "v1.24", "v1.25", "v1.26", "v1.27", "v1.28",
            "v1.29", "v1.30", "v1.31", "v1.32",
        ]),
    ),
    optional("exclude", &EXCLUSIONS),
]);

static CEL: Shape = Struct(&[
    optional("expressions", &VALIDATIONS),
    optional("variables", &NAMED_EXPRESSIONS),
    optional("auditAnnotations", &AUDIT_ANNOTATIONS),
    optional("paramKind", &Struct(&[required("apiVersion", &String), required("kind", &String)])),
    optional(
        "paramRef",
        &Struct(&[
            optional("name", &String),
            optional("namespace", &String),
            optional("selector", &selector::SHAPE),
            required("parameterNotFoundAction", &String),
        ]),
    ),
    optional("generate", &Bool),
]);

macro_rules! validate_foreach {
    ($nested:expr, $preconditions:expr, $denying:expr) => {
        List(&Struct(&[
            optional("list", &String),
            optional("elementScope", &Bool),
            optional("context", &CONTEXT),
            optional("preconditions", $preconditions),
            optional("pattern", &Any),
            optional("anyPattern", &Any),
            optional("deny", &Struct(&[optional("conditions", $denying)])),
            optional("foreach", $nested),
        ]))
    };
}

/// A nested `foreach` of a validate rule, which the CRD leaves open.
pub static OPEN_VALIDATE_FOREACH: Shape = validate_foreach!(&OPEN_VALIDATE_FOREACH, &OPEN_CONDITIONS, &Any);

macro_rules! validate {
    ($conditions:expr, $nested_foreach:expr) => {
        Struct(&[
            optional("failureAction", &OneOf(&["Audit", "Enforce"])),
            optional("failureActionOverrides", &OVERRIDES),
            optional("allowExistingViolations", &Bool),
            optional("message", &String),
            optional("pattern", &Any),
            optional("anyPattern", &Any),
            optional("deny", &Struct(&[optional("conditions", $conditions)])),
            optional("foreach", &validate_foreach!($nested_foreach, &CONDITIONS, $conditions)),
            optional("podSecurity", &POD_SECURITY),
            optional("cel", &CEL),
            optional("manifests", &Map(&Any)),
            optional("assert", &Any),
        ])
    };
}

static WEBHOOK: Shape = Struct(&[
    optional("failurePolicy", &FAILURE_POLICY),
    optional("timeoutSeconds", &Integer),
    optional("matchConditions", &NAMED_EXPRESSIONS),
]);

static FAILURE_POLICY: Shape = OneOf(&["Fail", "Ignore"]);

macro_rules! spec {
    ($preconditions:expr, $nested_foreach:expr, $nested_validate_foreach:expr) => {
        Struct(&[
            optional(
                "rules",
                &List(&Struct(&[
                    required("name", &String),
                    required("match", &MATCH),
                    optional("exclude", &MATCH),
                    optional("context", &CONTEXT),
                    optional("preconditions", $preconditions),
                    optional(
                        "mutate",
                        &Struct(&[
                            optional("patchStrategicMerge", &Any),
                            optional("patchesJson6902", &String),
                            optional("foreach", &foreach!($nested_foreach, &CONDITIONS)),
                            optional(
                                "targets",
                                &List(&Struct(&[
                                    optional("apiVersion", &String),
                                    optional("kind", &String),
                                    optional("name", &String),
                                    optional("namespace", &String),
                                    optional("uid", &String),
                                    optional("selector", &selector::SHAPE),
                                    optional("context", &CONTEXT),
                                    optional("preconditions", $preconditions),
                                ])),
                            ),
                            optional("mutateExistingOnPolicyUpdate", &Bool),
                        ]),
                    ),
                    optional("validate", &validate!($preconditions, $nested_validate_foreach)),
                    optional("generate", &Map(&Any)),
                    optional("verifyImages", &List(&Map(&Any))),
                    optional("imageExtractors", &Map(&Any)),
                    optional("celPreconditions", &NAMED_EXPRESSIONS),
                    optional("reportProperties", &STRING_MAP),
                    optional("skipBackgroundRequests", &Bool),
                ])),
            ),
            optional("applyRules", &OneOf(&["All", "One"])),
            optional("admission", &Bool),
            optional("background", &Bool),
            optional("failurePolicy", &FAILURE_POLICY),
            optional("webhookConfiguration", &WEBHOOK),
            optional("webhookTimeoutSeconds", &Integer),
            optional("mutateExistingOnPolicyUpdate", &Bool),
            optional("emitWarning", &Bool),
            optional("generateExisting", &Bool),
            optional("generateExistingOnPolicyUpdate", &Bool),
            optional("schemaValidation", &Bool),
            optional("useServerSideApply", &Bool),
            optional("validationFailureAction", &FAILURE_ACTION),
            optional("validationFailureActionOverrides", &OVERRIDES),
        ])
    };
}

/// The `spec` as the CRD enforces it.
pub static SPEC: Shape = spec!(&Any, &Any, &Any);

/// The `spec` as Kyverno decodes it, including the parts that the CRD leaves open. Completion uses this shape.
pub static SPEC_AS_READ: Shape = spec!(&CONDITIONS, &OPEN_FOREACH, &OPEN_VALIDATE_FOREACH);

pub static EXCEPTION: Shape = Struct(&[
    required("exceptions", &List(&Struct(&[required("policyName", &String), required("ruleNames", &STRINGS)]))),
    required("match", &Struct(&[optional("any", &FILTERS), optional("all", &FILTERS)])),
    optional("conditions", &CONDITIONS),
    optional("background", &Bool),
    optional("podSecurity", &EXCLUSIONS),
]);
