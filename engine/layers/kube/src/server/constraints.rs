//! Follows `pkg/apiserver/validation/validation.go` of k8s.io/apiextensions-apiserver 0.34.
//!
//! Checks values against the constraints of a CRD's schema.

use std::collections::HashSet;

use mutalab_go::{json::to_string, regex::Regex};
use serde_json::{Map, Value};

use super::{
    field_error::{FieldErrors, quoted},
    fields::ReadFields,
    rules::{check_enum, check_labels_and_annotations},
};
use crate::schema::{Merge, Schema, formats::has_format};

pub fn check(value: &Value, schema: Schema<'_>, errors: &mut FieldErrors) {
    let Some(keywords) = schema.constraints() else { return };
    check_enum(value, schema.allowed(), errors);
    for key in missing(value, keywords) {
        errors.field(value, key, "is required");
    }
    check_keywords(value, keywords, errors);
    for (field, own) in schema.name_constraints() {
        if let Some((name, keywords)) = value.part("metadata").field(field).zip(own.as_object()) {
            check_enum(name, own.items("enum"), errors);
            check_keywords(name, keywords, errors);
        }
    }
}

fn check_keywords(value: &Value, keywords: &Map<String, Value>, errors: &mut FieldErrors) {
    for (keyword, argument) in keywords {
        if let Some(demand) = unmet(value, keyword, argument, keywords) {
            errors.at(value, &demand);
        }
    }
}

pub fn check_embedded_resource(value: &Value, schema: Schema<'_>, errors: &mut FieldErrors) {
    if schema
        .constraints()
        .and_then(|keywords| keywords.get("x-kubernetes-embedded-resource"))
        .is_some_and(|it| *it == true)
    {
        ["apiVersion", "kind"]
            .iter()
            .for_each(|key| errors.when(value.text(key).is_empty(), value, key, "is required"));
        check_labels_and_annotations(value.part("metadata"), errors);
    }
}

/// Checks that no item of a set, and no key of a keyed list, is repeated.
pub fn check_repeats(value: &Value, schema: Schema<'_>, errors: &mut FieldErrors) {
    let mut seen = HashSet::new();
    for item in value.as_array().into_iter().flatten() {
        let identity = match schema.merge() {
            Merge::Keyed(keys) => keys.iter().map(|key| (key.clone(), item.part(key).clone())).collect(),
            Merge::Set => item.clone(),
            _ => return,
        };
        if !seen.insert(to_string(&identity)) {
            errors.at(item, &format!("repeats {}, which must be unique in this list", quoted(&identity)));
        }
    }
}

fn missing<'a>(value: &'a Value, keywords: &'a Map<String, Value>) -> impl Iterator<Item = &'a str> {
    let required = keywords.get("required").and_then(Value::as_array).into_iter().flatten();
    required.filter_map(Value::as_str).filter(|key| value.as_object().is_some_and(|map| !map.contains_key(*key)))
}

/// What a keyword demands, if the value does not meet it.
fn unmet(value: &Value, keyword: &str, argument: &Value, keywords: &Map<String, Value>) -> Option<String> {
    let but = |is_wrong: bool, demand: &str| is_wrong.then(|| format!("must {demand}, but is {}", quoted(value)));
    let is_set = |keyword: &str| keywords.get(keyword).is_some_and(|it| *it == true);
    let numbers = value.as_f64().zip(argument.as_f64());
    let size = |size: usize, unit: &str| {
        let (limit, is_least) = (argument.as_u64()?, keyword.starts_with("min"));
        let is_wrong = if is_least { (size as u64) < limit } else { size as u64 > limit };
        is_wrong
            .then(|| format!("must have at {} {limit} {unit}, but has {size}", if is_least { "least" } else { "most" }))
    };
    let passing = || argument.as_array().into_iter().flatten().filter(|option| satisfies(value, option)).count();
    let against =
        |is_wrong: bool| is_wrong.then(|| format!("does not meet the CRD's `{keyword}`: {}", quoted(argument)));
    match keyword {
        "minimum" if is_set("exclusiveMinimum") => but(numbers?.0 <= numbers?.1, &format!("be more than {argument}")),
        "maximum" if is_set("exclusiveMaximum") => but(numbers?.0 >= numbers?.1, &format!("be less than {argument}")),
        "minimum" => but(numbers?.0 < numbers?.1, &format!("be at least {argument}")),
        "maximum" => but(numbers?.0 > numbers?.1, &format!("be at most {argument}")),
        "multipleOf" => {
            let times = numbers?.0 / numbers?.1;
            but((times - times.round()).abs() > 1e-9, &format!("be a multiple of {argument}"))
        }
        "minLength" | "maxLength" => size(value.as_str()?.chars().count(), "characters"),
        "minItems" | "maxItems" => size(value.as_array()?.len(), "items"),
        "minProperties" | "maxProperties" => size(value.as_object()?.len(), "entries"),
        "pattern" => {
            let matches = Regex::new(argument.as_str()?).ok()?.is_match(value.as_str()?);
            but(!matches, &format!("match {}", quoted(argument)))
        }
        "format" if argument == "int32" => {
            but(i32::try_from(value.as_i64()?).is_err(), "be an integer of at most 32 bits")
        }
        "format" if argument == "float" => {
            but((value.as_f64()? as f32).is_infinite(), "be a number of at most 32 bits")
        }
        "format" => but(!has_format(value.as_str()?, argument.as_str()?), &format!("be a valid {}", quoted(argument))),
        "allOf" => against(passing() < argument.as_array()?.len()),
        "anyOf" => against(passing() == 0),
        "oneOf" => against(passing() != 1),
        "not" => against(satisfies(value, argument)),
        _ => None,
    }
}

/// Whether a value meets a schema inside `allOf`, `anyOf`, `oneOf` or `not`. Such a schema may only constrain values.
fn satisfies(value: &Value, schema: &Value) -> bool {
    let Some(keywords) = schema.as_object() else { return true };
    let has_type = match schema.text("type") {
        "integer" => value.is_i64(),
        "string" => value.is_string(),
        _ => true,
    };
    has_type
        && (!schema.has("enum") || schema.items("enum").contains(value))
        && missing(value, keywords).next().is_none()
        && keywords.iter().all(|(keyword, argument)| unmet(value, keyword, argument, keywords).is_none())
        && schema.entries("properties").all(|(key, inner)| value.field(key).is_none_or(|it| satisfies(it, inner)))
        && value.as_array().into_iter().flatten().all(|item| satisfies(item, schema.part("items")))
}
