//! Validates the built-in kinds. Each struct has a table of rules, and a rule that fits no table is a function.

mod annotations;
mod config;
mod container;
mod cron;
mod job;
mod metadata;
mod network;
mod pod;
mod scheduling;
mod storage;
mod syntax;
mod versioned;
mod workload;

use std::collections::HashSet;

pub use config::RBAC;
pub use metadata::check_labels_and_annotations;
use mutalab_yaml::shape::either;
use serde_json::Value;
use syntax::Syntax;
pub use syntax::{is_cidr, is_ip};

use super::{
    field_error::{FieldErrors, quoted},
    fields::ReadFields,
};
use crate::{
    Manifest, kinds,
    profile::Feature,
    schema::{Schema, Type, Unset},
};

/// A struct's rules. Each row has the names of some fields, with spaces between them, and a rule for those fields.
type Rules = &'static [(&'static str, Rule)];

/// A rule about a value holds for each item if the field is a list, and says nothing if the field is not set.
enum Rule {
    Required,
    Is(&'static Syntax),
    Between(i64, i64),
    OneOf(&'static [&'static str]),
    /// A port's number or name.
    Port,
    /// A map from label keys to label values.
    Labels,
    /// The items of the list differ in this field of theirs.
    UniqueBy(&'static str),
    /// Exactly one of the fields is set.
    Choice,
    /// The fields may be set only if the field named first has the value named second.
    OnlyIf(&'static str, &'static str),
    /// A function checks the whole struct.
    Also(fn(&Value, &mut FieldErrors)),
    /// The rule holds in the versions that have the feature.
    Since(Feature, &'static Rule),
    /// The rule holds in the versions that lack the feature.
    Before(Feature, &'static Rule),
    /// An address or a range passes the strict check of the versions that have one, unless the old object has it too.
    Unambiguous,
}

const NOT_NEGATIVE: Rule = Rule::Between(0, i64::MAX);
const POSITIVE: Rule = Rule::Between(1, i64::MAX);
const PORT_NUMBER: Rule = Rule::Between(1, 65_535);

/// OpenAPI calls these fields required, but the server accepts them empty.
const MAY_BE_EMPTY: [(&str, &str); 11] = [
    ("TypedLocalObjectReference", "kind"),
    ("TypedLocalObjectReference", "name"),
    ("HTTPHeader", "value"),
    ("LimitRangeSpec", "limits"),
    ("ScaleIOPersistentVolumeSource", "secretRef"),
    ("ScaleIOVolumeSource", "secretRef"),
    ("Sysctl", "value"),
    ("batch.v1.PodFailurePolicy", "rules"),
    ("discovery.v1.EndpointSlice", "endpoints"),
    ("storage.v1.CSINodeSpec", "drivers"),
    ("storage.v1.TokenRequest", "audience"),
];

/// Checks the rules that need the whole object.
pub fn check_root(object: &Value, schema: Option<Schema<'_>>, is_new: bool, errors: &mut FieldErrors) {
    if let Some(version) = schema.map(Schema::kubernetes)
        && !kinds::is_served(object.api_version(), object.kind(), version)
    {
        must(object.part("apiVersion"), &format!("be one in which Kubernetes {version} serves this kind"), errors);
    }
    metadata::check(object, schema, errors);
    match schema.map_or("", Schema::name) {
        "Pod" => pod::check_pod(object, is_new, errors),
        "Service" => {
            annotations::check_service(object, errors);
            if is_new {
                network::check_new_service(object.part("spec"), errors);
            }
        }
        "autoscaling.v1.HorizontalPodAutoscaler" | "autoscaling.v2.HorizontalPodAutoscaler" if is_new => {
            workload::check_new_autoscaler(object, errors);
        }
        "networking.v1.Ingress" if is_new => annotations::check_new_ingress(object, errors),
        name => {
            workload::check_template(name, object, errors);
            if name == "batch.v1.Job" && is_new {
                job::check_new(object, errors);
            }
        }
    }
}

/// Whether the server leaves this place unchecked, though it has rules for the same type elsewhere. The selector of a
/// metric goes to the metrics provider, whose labels need not be like those of Kubernetes.
pub fn is_exempt(schema: Schema<'_>, pointer: &str) -> bool {
    schema.name() == "autoscaling.v2.HorizontalPodAutoscaler" && pointer.contains("/metric/selector/")
}

/// Checks one value of a built-in type. The caller visits the values inside it. In an update, `old` is the whole
/// object that is replaced.
pub fn check(value: &Value, schema: Schema<'_>, old: Option<&Value>, errors: &mut FieldErrors) {
    // An empty string skips the enum check in two cases: a required field has a message of its own, and a StorageClass
    // accepts an empty `reclaimPolicy`, whose enum is the one with `Recycle`.
    if value != "" || !(schema.is_required() || schema.allowed().iter().any(|word| word == "Recycle")) {
        check_enum(value, schema.allowed(), errors);
    }
    let name = schema.name();
    // The server does not check the owners of a template, and `metadata::check` covers the object's own owners.
    if name.is_empty() || name == "OwnerReference" {
        return;
    }
    for (key, field) in schema.fields().filter(|(_, field)| field.is_required()) {
        let is_blank = is_blank(value.part(key)) && !(field.ty() == Type::Map && value.has(key));
        errors.when(is_blank && !MAY_BE_EMPTY.contains(&(name, key)), value, key, "is required");
    }
    let tables = [
        container::rules,
        pod::rules,
        scheduling::rules,
        storage::rules,
        workload::rules,
        job::rules,
        network::rules,
        config::rules,
        versioned::rules,
    ];
    for (keys, rule) in tables.iter().flat_map(|table| table(name)) {
        check_rule(value, schema, old, (keys, rule), errors);
    }
}

fn check_rule(value: &Value, schema: Schema<'_>, old: Option<&Value>, row: (&str, &Rule), errors: &mut FieldErrors) {
    let ((keys, rule), version) = (row, schema.kubernetes());
    match rule {
        Rule::Choice => check_choice(value, &keys.split(' ').collect::<Vec<_>>(), errors),
        Rule::Also(check) => check(value, errors),
        Rule::Since(feature, inner) | Rule::Before(feature, inner) => {
            let applies = || version.has(*feature) == matches!(rule, Rule::Since(..));
            errors.only_if(&applies, &|errors| check_rule(value, schema, old, (keys, inner), errors));
        }
        Rule::Unambiguous => {
            for (key, text) in
                keys.split(' ').flat_map(|key| one_or_many(value.part(key)).iter().map(move |it| (key, it)))
            {
                let applies =
                    || !old.is_some_and(|old| holds(old, key, text)) && version.has(Feature::StrictIpCidrValidation);
                errors.only_if(&applies, &|errors| versioned::UNAMBIGUOUS.check(text, errors));
            }
        }
        // Go prints "" for some strings that are not set, so such a field counts as absent.
        _ => keys
            .split(' ')
            .filter(|key| value.part(key) != "" || schema.field(key).is_none_or(|it| it.unset() != Unset::Zero))
            .for_each(|key| check_field(value, key, rule, errors)),
    }
}

fn one_or_many(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

/// Whether some field named `key` within `object` holds this value.
fn holds(object: &Value, key: &str, value: &Value) -> bool {
    match object {
        Value::Array(items) => items.iter().any(|item| holds(item, key, value)),
        Value::Object(map) => {
            one_or_many(object.part(key)).contains(value) || map.values().any(|item| holds(item, key, value))
        }
        _ => false,
    }
}

fn is_blank(value: &Value) -> bool {
    value.is_null() || value == "" || value.as_array().is_some_and(Vec::is_empty)
}

fn check_field(parent: &Value, key: &str, rule: &Rule, errors: &mut FieldErrors) {
    let value = parent.part(key);
    match rule {
        Rule::Required => errors.when(is_blank(value), parent, key, "is required"),
        Rule::Labels => check_labels(value, errors),
        Rule::UniqueBy(field) => check_unique(&mut parent.items(key).iter(), field, errors),
        Rule::OnlyIf(other, wanted) if !value.is_null() && parent.text(other) != *wanted => {
            errors.at(value, &format!("may only be set when `{other}` is `{wanted}`"));
        }
        _ => one_or_many(value).iter().for_each(|item| check_value(item, rule, errors)),
    }
}

fn check_value(value: &Value, rule: &Rule, errors: &mut FieldErrors) {
    match (rule, value) {
        (Rule::Is(syntax), Value::String(_)) => syntax.check(value, errors),
        (Rule::OneOf(words), Value::String(text)) if !words.contains(&text.as_str()) => {
            must_be_among(value, words.iter().map(|word| (*word).to_owned()).collect(), errors);
        }
        (Rule::Port, Value::String(_)) => syntax::PORT_NAME.check(value, errors),
        (Rule::Port, _) => check_value(value, &PORT_NUMBER, errors),
        (Rule::Between(least, most), _) if value.as_i64().is_some_and(|number| number < *least || number > *most) => {
            let range = if *most == i64::MAX { format!("at least {least}") } else { format!("from {least} to {most}") };
            must(value, &format!("be {range}"), errors);
        }
        _ => {}
    }
}

fn must(value: &Value, demand: &str, errors: &mut FieldErrors) {
    errors.at(value, &format!("must {demand}, but is {}", quoted(value)));
}

fn must_be_among(value: &Value, mut words: Vec<String>, errors: &mut FieldErrors) {
    words.retain(|word| !word.is_empty());
    must(value, &format!("be {}", either(&words)), errors);
}

pub fn check_enum(value: &Value, allowed: &[Value], errors: &mut FieldErrors) {
    if !allowed.is_empty() && !allowed.contains(value) && !errors.has_one_at(value) {
        let words = allowed.iter().map(|word| word.as_str().map_or_else(|| word.to_string(), str::to_owned));
        must_be_among(value, words.collect(), errors);
    }
}

fn check_choice(value: &Value, keys: &[&str], errors: &mut FieldErrors) {
    let mut set =
        value.as_object().into_iter().flatten().filter(|(key, it)| keys.contains(&key.as_str()) && !it.is_null());
    match (set.next(), set.next()) {
        (None, _) => errors.at(value, &format!("needs one of {}", either(keys))),
        (Some((first, _)), Some((_, second))) => errors.at(second, &format!("may not be set together with `{first}`")),
        _ => {}
    }
}

fn check_unique(items: &mut dyn Iterator<Item = &Value>, key: &str, errors: &mut FieldErrors) {
    let mut seen = HashSet::new();
    for item in items.filter(|item| !item.text(key).is_empty()) {
        if !seen.insert(item.text(key)) {
            errors.field(item, key, &format!("repeats {}, which must be unique", quoted(item.part(key))));
        }
    }
}

fn check_labels(labels: &Value, errors: &mut FieldErrors) {
    for (key, value) in labels.as_object().into_iter().flatten() {
        syntax::LABEL_KEY.check_key(key, value, errors);
        syntax::LABEL_VALUE.check(value, errors);
    }
}
