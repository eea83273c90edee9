//! The places at which two stored objects differ, in words that do not depend on how their lists were sorted.

use mutalab_kube::schema::{Schema, Type};
use mutalab_model::json::{self, Lookup};
use serde_json::Value;

const MOST_CONTRASTS: usize = 20;

pub struct Contrast<'a> {
    /// The place as a message shows it, with a list's item by its name: `spec.containers[app].image`.
    pub path: String,
    /// The fields on the way, up to the first map with free keys.
    pub fields: Vec<&'a str>,
    pub values: [Option<&'a Value>; 2],
}

#[derive(Clone, Default)]
struct Way<'a> {
    path: String,
    fields: Vec<&'a str>,
    schema: Option<Schema<'static>>,
}

pub fn contrasts<'a>(one: &'a Value, other: &'a Value, schema: Option<Schema<'static>>) -> Vec<Contrast<'a>> {
    let mut found = Vec::new();
    descend([Some(one), Some(other)], Way { schema, ..Way::default() }, &mut found);
    found
}

fn descend<'a>(values: [Option<&'a Value>; 2], way: Way<'a>, found: &mut Vec<Contrast<'a>>) {
    let known = found.len();
    match values {
        _ if known >= MOST_CONTRASTS => return,
        [Some(one), Some(other)] if json::same(one, other) => return,
        [Some(Value::Object(one)), Some(Value::Object(other))] => {
            for key in one.keys().chain(other.keys().filter(|key| !one.contains_key(*key))) {
                descend([one.get(key), other.get(key)], way.under(key), found);
            }
        }
        [Some(Value::Array(one)), Some(Value::Array(other))] => {
            for pair in pairs(one, other) {
                let name = pair.iter().flatten().next().map_or("", |item| item.str_at(&["name"]));
                let (path, schema) = (format!("{}[{name}]", way.path), way.schema.and_then(Schema::element));
                descend(pair, Way { path, fields: way.fields.clone(), schema }, found);
            }
        }
        _ => {}
    }
    // Two lists with the same items differ in their order.
    if found.len() == known {
        found.push(Contrast { path: way.path, fields: way.fields, values });
    }
}

impl<'a> Way<'a> {
    fn under(&self, key: &'a str) -> Self {
        let mut way = Self { schema: self.schema.and_then(|schema| schema.child(key)), ..self.clone() };
        if self.schema.is_none_or(|schema| schema.ty() != Type::Map) {
            way.fields.push(key);
        }
        way.path += &match key.chars().all(|c| c.is_alphanumeric() || c == '-' || c == '_') {
            true if self.path.is_empty() => key.to_owned(),
            true => format!(".{key}"),
            false => format!("[{}]", Value::from(key)),
        };
        way
    }
}

/// The items that only one list has. Two of them are a pair if they have the same name, or none.
fn pairs<'a>(one: &'a [Value], other: &'a [Value]) -> Vec<[Option<&'a Value>; 2]> {
    let mut theirs: Vec<&Value> = other.iter().collect();
    let mut take = |is_it: &dyn Fn(&Value) -> bool| theirs.iter().position(|it| is_it(it)).map(|at| theirs.remove(at));
    let ours: Vec<&Value> = one.iter().filter(|item| take(&|it| json::same(it, item)).is_none()).collect();
    let mut pairs: Vec<_> =
        ours.into_iter().map(|item| [Some(item), take(&|it| it.get("name") == item.get("name"))]).collect();
    pairs.extend(theirs.into_iter().map(|item| [None, Some(item)]));
    pairs
}
