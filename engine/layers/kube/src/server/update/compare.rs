//! Finds what an update changes, as the server compares: `1Gi` equals `1024Mi`, and an empty list equals none.

use std::collections::HashSet;

use mutalab_model::json::child_pointer;
use serde_json::Value;

use crate::{
    profile::Kubernetes,
    schema::{Schema, Type},
    server::{
        FieldError, FieldErrorKind,
        field_error::{MOST_ERRORS, quoted},
        fields::ReadFields,
        resources::quantity,
    },
};

pub struct Update<'a> {
    pub old: &'a Value,
    pub new: &'a Value,
    schema: Schema<'a>,
    errors: Vec<FieldError>,
}

impl<'a> Update<'a> {
    pub fn new(old: &'a Value, new: &'a Value, schema: Schema<'a>) -> Self {
        Self { old, new, schema, errors: Vec::new() }
    }

    pub fn kubernetes(&self) -> Kubernetes {
        self.schema.kubernetes()
    }

    pub fn into_errors(self) -> Vec<FieldError> {
        self.errors
    }

    /// The old value and the new value at a pointer. Null stands for an absent value.
    pub fn both(&self, pointer: &str) -> [&'a Value; 2] {
        [self.old, self.new].map(|object| object.pointer(pointer).unwrap_or(&Value::Null))
    }

    pub fn refuse(&mut self, pointer: &str, problem: &str) {
        if self.errors.len() < MOST_ERRORS {
            self.errors.push(FieldError::new(FieldErrorKind::Immutable, self.new, pointer, problem));
        }
    }

    /// Refuses any change to `fields`, which are paths below `parent` with spaces between them. `why` ends the message,
    /// and may be empty.
    pub fn freeze(&mut self, parent: &str, fields: &str, why: &str) {
        fields.split_whitespace().for_each(|field| self.freeze_except(&format!("{parent}/{field}"), "", why));
    }

    pub fn freeze_once_set(&mut self, parent: &str, fields: &str) {
        for field in fields.split_whitespace() {
            if self.old.pointer(&format!("{parent}/{field}")).is_some() {
                self.freeze(parent, field, "");
            }
        }
    }

    /// Refuses any change at `pointer`, except at the `free` paths below it. Spaces separate those paths, and a `*` in
    /// one stands for any index.
    pub fn freeze_except(&mut self, pointer: &str, free: &str, why: &str) {
        let free: Vec<Vec<&str>> = free.split_whitespace().map(|path| path.split('/').collect()).collect();
        let free: Vec<&[&str]> = free.iter().map(Vec::as_slice).collect();
        self.compare(pointer, self.both(pointer), self.schema.at(pointer).unwrap_or(Schema::ANY), &free, why);
    }

    pub fn only_removals(&mut self, pointer: &str, problem: &str) {
        let [old, new] = self.both(pointer).map(|list| list.as_array().map_or(&[][..], Vec::as_slice));
        let old: HashSet<&Value> = old.iter().collect();
        if let Some(index) = new.iter().position(|item| !old.contains(item)) {
            self.refuse(&format!("{pointer}/{index}"), problem);
        }
    }

    fn compare(&mut self, pointer: &str, [old, new]: [&Value; 2], schema: Schema<'_>, free: &[&[&str]], why: &str) {
        let is_nothing = |value: &Value| value.is_null() || value.as_array().is_some_and(Vec::is_empty);
        let is_same_amount = schema.ty() == Type::Quantity && quantity(old) == quantity(new);
        if old == new || is_same_amount || (is_nothing(old) && is_nothing(new)) || free.contains(&&[][..]) {
            return;
        }
        let mut descend = |key: &str, pair: [&Value; 2], child: Option<Schema<'_>>| {
            if matches!(pair, [old, new] if old == new) || self.errors.len() == MOST_ERRORS {
                return;
            }
            let below =
                free.iter().filter_map(|path| path.split_first()).filter(|(first, _)| ["*", key].contains(first));
            let below: Vec<&[&str]> = below.map(|(_, rest)| rest).collect();
            self.compare(&child_pointer(pointer, key), pair, child.unwrap_or(Schema::ANY), &below, why);
        };
        // A map that is new or gone is one change, unless a part of it is free.
        let are_maps = [old, new].iter().all(|it| it.is_object() || (it.is_null() && !free.is_empty()));
        match (old, new) {
            (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
                for (index, pair) in old.iter().zip(new).enumerate() {
                    descend(&index.to_string(), pair.into(), schema.element());
                }
            }
            _ if are_maps => {
                let [gone, kept] = [old, new].map(|map| map.as_object().into_iter().flat_map(|map| map.keys()));
                for key in kept.chain(gone.filter(|key| new.get(key).is_none())) {
                    descend(key, [old.part(key), new.part(key)], schema.child(key));
                }
            }
            _ => {
                let why = if why.is_empty() { String::new() } else { format!(": {why}") };
                self.refuse(pointer, &format!("may not {} in an update{why}", change(old, new, pointer)));
            }
        }
    }
}

fn change(old: &Value, new: &Value, pointer: &str) -> String {
    match (old, new) {
        (Value::Null, _) => "be added".to_owned(),
        (_, Value::Null) => "be removed".to_owned(),
        (Value::Array(old), Value::Array(new)) => {
            if old.len() < new.len() { "gain an item" } else { "lose an item" }.to_owned()
        }
        // The values under `data` may belong to a Secret, so the message does not quote them.
        _ if pointer.starts_with("/data") => "change".to_owned(),
        _ => format!("change from {} to {}", quoted(old), quoted(new)),
    }
}
