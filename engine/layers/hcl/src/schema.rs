//! Follows the schemas of metio/terraform-provider-k8s at commit b88a10dd9.
//!
//! Only the parts of a policy that mutate are described.

pub enum Type {
    /// `string`, `bool` or `number`.
    Primitive(&'static str),
    /// A flat map of strings, which is also what the provider makes of every free-form field.
    StringMap,
    List(&'static Type),
    /// Attributes that share a type share an entry, with spaces between their names.
    Object(&'static [(&'static str, &'static Type)]),
    /// An API call's `data[].value`: JSON text in the rules of a ClusterPolicy v1, and a `StringMap` elsewhere.
    CallValue,
    /// A rule's `preconditions`: structured in v2beta1, and a `StringMap` before.
    RulePreconditions,
    /// Something that does not mutate, and is only renamed.
    Other,
}

use Type::{CallValue, List, Object, Other, Primitive, RulePreconditions, StringMap};

/// The attributes within an `Other` whose keys are kept as they are written.
pub const FREE_FORM: [&str; 13] = [
    "additional_extensions",
    "annotations",
    "any_pattern",
    "assert",
    "attestor",
    "conditions",
    "data",
    "default",
    "key",
    "labels",
    "match_labels",
    "pattern",
    "value",
];

static STRING: Type = Primitive("string");
static BOOL: Type = Primitive("bool");
static NUMBER: Type = Primitive("number");
static STRINGS: Type = List(&STRING);

pub static METADATA: Type = Object(&[("name", &STRING), ("labels annotations", &StringMap)]);
pub static NAMESPACED_METADATA: Type = Object(&[("name namespace", &STRING), ("labels annotations", &StringMap)]);

static SELECTOR: Type = Object(&[
    ("match_labels", &StringMap),
    ("match_expressions", &List(&Object(&[("key operator", &STRING), ("values", &STRINGS)]))),
]);

pub static KYVERNO_POLICY: Type = Object(&[
    ("rules", &List(&RULE)),
    ("apply_rules failure_policy validation_failure_action", &STRING),
    ("admission background emit_warning schema_validation use_server_side_apply", &BOOL),
    ("generate_existing generate_existing_on_policy_update mutate_existing_on_policy_update", &BOOL),
    ("validation_failure_action_overrides", &Other),
    ("webhook_timeout_seconds", &NUMBER),
    (
        "webhook_configuration",
        &Object(&[("failure_policy", &STRING), ("match_conditions", &EXPRESSIONS), ("timeout_seconds", &NUMBER)]),
    ),
]);

static RULE: Type = Object(&[
    ("name", &STRING),
    ("match exclude", &MATCH),
    ("context", &CONTEXT),
    ("preconditions", &RulePreconditions),
    ("cel_preconditions", &EXPRESSIONS),
    ("mutate", &MUTATE),
    ("skip_background_requests", &BOOL),
    ("image_extractors report_properties", &StringMap),
    ("validate generate verify_images", &Other),
]);

static EXPRESSIONS: Type = List(&Object(&[("name expression", &STRING)]));
static SUBJECTS: Type = List(&Object(&[("api_group kind name namespace", &STRING)]));
static RESOURCES: Type = Object(&[
    ("name", &STRING),
    ("kinds names namespaces operations", &STRINGS),
    ("annotations", &StringMap),
    ("selector namespace_selector", &SELECTOR),
]);
static FILTER: Type = Object(&[("resources", &RESOURCES), ("subjects", &SUBJECTS), ("roles cluster_roles", &STRINGS)]);
static MATCH: Type = Object(&[
    ("any all", &List(&FILTER)),
    ("resources", &RESOURCES),
    ("subjects", &SUBJECTS),
    ("roles cluster_roles", &STRINGS),
]);

pub static CONDITIONS: Type =
    Object(&[("any all", &List(&Object(&[("key value", &StringMap), ("operator message", &STRING)])))]);

static CONTEXT: Type = List(&Object(&[
    ("name", &STRING),
    ("api_call", &API_CALL),
    ("config_map", &Object(&[("name namespace", &STRING)])),
    ("global_reference", &Object(&[("name jmes_path", &STRING)])),
    ("image_registry", &Object(&[("reference jmes_path", &STRING), ("image_registry_credentials", &Other)])),
    ("variable", &Object(&[("jmes_path", &STRING), ("value default", &StringMap)])),
]));
static API_CALL: Type = Object(&[
    ("url_path method jmes_path", &STRING),
    ("data", &List(&Object(&[("key", &STRING), ("value", &CallValue)]))),
    ("default", &StringMap),
    ("service", &Object(&[("url ca_bundle", &STRING), ("headers", &List(&Object(&[("key value", &STRING)])))])),
]);

static MUTATE: Type = Object(&[
    ("patch_strategic_merge", &StringMap),
    ("patches_json6902", &STRING),
    ("mutate_existing_on_policy_update", &BOOL),
    ("foreach", &List(&FOREACH)),
    ("targets", &List(&TARGET)),
]);
static FOREACH: Type = Object(&[
    ("list order patches_json6902", &STRING),
    ("context", &CONTEXT),
    ("preconditions", &CONDITIONS),
    ("patch_strategic_merge foreach", &StringMap),
]);
static TARGET: Type = Object(&[
    ("api_version kind name namespace uid", &STRING),
    ("selector", &SELECTOR),
    ("context", &CONTEXT),
    ("preconditions", &StringMap),
]);

/// The attributes of all four mutators together. The Gatekeeper dialect refuses an attribute that belongs to another
/// mutator.
pub static GATEKEEPER_MUTATOR: Type = Object(&[
    ("location", &STRING),
    ("apply_to", &List(&Object(&[("groups kinds versions", &STRINGS)]))),
    ("match", &GATEKEEPER_MATCH),
    ("parameters", &PARAMETERS),
]);
static GATEKEEPER_MATCH: Type = Object(&[
    ("name scope source", &STRING),
    ("namespaces excluded_namespaces", &STRINGS),
    ("kinds", &List(&Object(&[("api_groups kinds", &STRINGS)]))),
    ("label_selector namespace_selector", &SELECTOR),
]);
static PARAMETERS: Type = Object(&[
    ("operation assign_domain assign_path assign_tag", &STRING),
    ("values", &StringMap),
    ("path_tests", &List(&Object(&[("condition sub_path", &STRING)]))),
    ("assign", &ASSIGN),
]);
static ASSIGN: Type = Object(&[
    ("value", &StringMap),
    ("from_metadata", &Object(&[("field", &STRING)])),
    ("external_data", &Object(&[("data_source default failure_policy provider", &STRING)])),
]);
