//! Follows `config/crd/bases` of Gatekeeper 3.23.
//!
//! Lists the kinds that Gatekeeper serves, and their fields.

use mutalab_dialect::{
    cel_policy::{NAMED_EXPRESSIONS, VALIDATIONS},
    envelope,
};
use mutalab_kube::{Manifest, selector};
use mutalab_model::report::Diagnostics;
use mutalab_yaml::{
    Node,
    shape::{Field, STRINGS, Shape, optional, required},
};

pub const MUTATIONS: &str = "mutations.gatekeeper.sh";
pub const TEMPLATES: &str = "templates.gatekeeper.sh";
pub const CONSTRAINTS: &str = "constraints.gatekeeper.sh";
pub const EXPANSION: &str = "expansion.gatekeeper.sh";

pub struct Served {
    versions: &'static [&'static str],
    pub spec: &'static Shape,
}

pub fn served(group: &str, kind: &str) -> Option<Served> {
    const ALL: &[&str] = &["v1", "v1beta1", "v1alpha1"];
    let (versions, spec): (&[&str], &Shape) = match (group, kind) {
        (MUTATIONS, "Assign") => (ALL, &ASSIGN),
        (MUTATIONS, "AssignMetadata") => (ALL, &ASSIGN_METADATA),
        (MUTATIONS, "ModifySet") => (ALL, &MODIFY_SET),
        (MUTATIONS, "AssignImage") => (&["v1alpha1"], &ASSIGN_IMAGE),
        ("config.gatekeeper.sh", "Config") => (&["v1alpha1"], &CONFIG),
        ("externaldata.gatekeeper.sh", "Provider") => (&["v1beta1", "v1alpha1"], &PROVIDER),
        (TEMPLATES, "ConstraintTemplate") => (ALL, &TEMPLATE),
        (CONSTRAINTS, _) => (&["v1beta1", "v1alpha1"], &CONSTRAINT),
        (EXPANSION, "ExpansionTemplate") => (&["v1beta1", "v1alpha1"], &Shape::Any),
        _ => return None,
    };
    Some(Served { versions, spec })
}

pub fn check(document: Node<'_>, diagnostics: &mut Diagnostics) -> bool {
    served(document.value.group(), document.value.kind())
        .is_some_and(|served| envelope::check(document, served.versions, served.spec, diagnostics))
}

const LOCATION: Field = optional("location", &Shape::String);

const APPLY_TO: Field = required("applyTo", &APPLY_TO_SHAPE);
static APPLY_TO_SHAPE: Shape = Shape::List(&Shape::Struct(&[
    required("groups", &STRINGS),
    required("versions", &STRINGS),
    required("kinds", &STRINGS),
    optional("operations", &STRINGS),
]));

const MATCH: Field = optional("match", &MATCH_SHAPE);
static MATCH_SHAPE: Shape = Shape::Struct(&[
    optional("kinds", &Shape::List(&Shape::Struct(&[optional("apiGroups", &STRINGS), optional("kinds", &STRINGS)]))),
    optional("scope", &Shape::String),
    optional("namespaces", &STRINGS),
    optional("excludedNamespaces", &STRINGS),
    optional("labelSelector", &selector::SHAPE),
    optional("namespaceSelector", &selector::SHAPE),
    optional("name", &Shape::String),
    optional("source", &Shape::OneOf(&["All", "Original", "Generated"])),
]);

const PATH_TESTS: Field = optional("pathTests", &PATH_TESTS_SHAPE);
static PATH_TESTS_SHAPE: Shape = Shape::List(&Shape::Struct(&[
    optional("subPath", &Shape::String),
    optional("condition", &Shape::OneOf(&["MustExist", "MustNotExist"])),
]));

const ASSIGNED: Field = required("assign", &ASSIGNED_SHAPE);
static ASSIGNED_SHAPE: Shape = Shape::Struct(&[
    optional("value", &Shape::Any),
    optional("fromMetadata", &Shape::Struct(&[required("field", &Shape::OneOf(&["name", "namespace"]))])),
    optional(
        "externalData",
        &Shape::Struct(&[
            required("provider", &Shape::String),
            optional("dataSource", &Shape::OneOf(&["ValueAtLocation", "Username"])),
            optional("failurePolicy", &Shape::OneOf(&["Fail", "Ignore", "UseDefault"])),
            optional("default", &Shape::String),
        ]),
    ),
]);

static ASSIGN: Shape =
    Shape::Struct(&[APPLY_TO, MATCH, LOCATION, required("parameters", &Shape::Struct(&[ASSIGNED, PATH_TESTS]))]);

static ASSIGN_METADATA: Shape = Shape::Struct(&[MATCH, LOCATION, required("parameters", &Shape::Struct(&[ASSIGNED]))]);

static MODIFY_SET: Shape = Shape::Struct(&[
    APPLY_TO,
    MATCH,
    LOCATION,
    optional(
        "parameters",
        &Shape::Struct(&[
            optional("operation", &Shape::OneOf(&["merge", "prune"])),
            optional("values", &Shape::Map(&Shape::Any)),
            PATH_TESTS,
        ]),
    ),
]);

static ASSIGN_IMAGE: Shape = Shape::Struct(&[
    APPLY_TO,
    MATCH,
    LOCATION,
    required(
        "parameters",
        &Shape::Struct(&[
            optional("assignDomain", &Shape::String),
            optional("assignPath", &Shape::String),
            optional("assignTag", &Shape::String),
            PATH_TESTS,
        ]),
    ),
]);

static CONFIG: Shape = Shape::Struct(&[
    optional(
        "match",
        &Shape::List(&Shape::Struct(&[optional("excludedNamespaces", &STRINGS), optional("processes", &STRINGS)])),
    ),
    optional("sync", &Shape::Any),
    optional("validation", &Shape::Any),
    optional("readiness", &Shape::Any),
]);

static PROVIDER: Shape = Shape::Struct(&[
    required("url", &Shape::String),
    optional("timeout", &Shape::Integer),
    required("caBundle", &Shape::String),
]);

static TEMPLATE: Shape = Shape::Struct(&[
    required("crd", &Shape::Struct(&[required("spec", &TEMPLATE_CRD)])),
    required(
        "targets",
        &Shape::List(&Shape::Struct(&[
            required("target", &Shape::OneOf(&["admission.k8s.gatekeeper.sh"])),
            optional(
                "code",
                &Shape::List(&Shape::Struct(&[
                    required("engine", &Shape::String),
                    required("source", &Shape::Map(&Shape::Any)),
                ])),
            ),
            optional("rego", &Shape::String),
            optional("libs", &STRINGS),
            optional("operations", &Shape::List(&Shape::OneOf(&["CREATE", "UPDATE", "DELETE", "CONNECT", "*"]))),
        ])),
    ),
]);

static TEMPLATE_CRD: Shape = Shape::Struct(&[
    required("names", &Shape::Struct(&[required("kind", &Shape::String), optional("shortNames", &STRINGS)])),
    optional(
        "validation",
        &Shape::Struct(&[
            optional("openAPIV3Schema", &Shape::Map(&Shape::Any)),
            optional("legacySchema", &Shape::Bool),
        ]),
    ),
]);

/// The `source` of a template's CEL. Gatekeeper does name its list of conditions in the singular.
pub static CEL_SOURCE: Shape = Shape::Struct(&[
    optional("validations", &VALIDATIONS),
    optional("variables", &NAMED_EXPRESSIONS),
    optional("matchCondition", &NAMED_EXPRESSIONS),
    optional("failurePolicy", &Shape::OneOf(&["Fail", "Ignore"])),
    optional("generateVAP", &Shape::Bool),
]);

static CONSTRAINT: Shape = Shape::Struct(&[
    MATCH,
    optional("parameters", &Shape::Any),
    optional("enforcementAction", &Shape::OneOf(&["deny", "warn", "dryrun", "scoped"])),
    optional(
        "scopedEnforcementActions",
        &Shape::List(&Shape::Struct(&[
            required("action", &Shape::OneOf(&["deny", "warn", "dryrun"])),
            required("enforcementPoints", &Shape::List(&Shape::Struct(&[required("name", &ENFORCEMENT_POINT)]))),
        ])),
    ),
]);

static ENFORCEMENT_POINT: Shape =
    Shape::OneOf(&["validation.gatekeeper.sh", "vap.k8s.io", "audit.gatekeeper.sh", "gator.gatekeeper.sh", "*"]);
