//! Makes one edit at one place of a value: the place becomes absent, empty, something that the policies mention, or
//! something else. The schema says what fits, and the clues stand in where there is none.

use fastrand::Rng;
use mutalab_kube::schema::{self, Schema, Type};
use serde_json::{Value, json};

use super::{
    samples::{self, ODD_TEXTS, QUANTITIES, WORDS},
    variants::{self, pick},
};
use crate::explore::{
    clues::{ANY_KEY, Clues, Place},
    input::slot,
};

const MOST_ITEMS: usize = 4;
/// A policy that counts items or characters gets up to this many.
const LONGEST: i64 = 300;
/// Required fields are filled in to this depth, since a schema may refer to itself.
const DEEPEST: usize = 8;

/// A place with its schema.
#[derive(Clone)]
pub struct Spot<'a> {
    schema: Schema<'a>,
    place: Place,
    is_item: bool,
}

impl<'a> Spot<'a> {
    pub fn root(schema: Option<Schema<'a>>, place: Place) -> Self {
        Self { schema: schema.unwrap_or(Schema::ANY), place, is_item: false }
    }

    fn item(&self) -> Self {
        Self { schema: self.schema.element().unwrap_or(Schema::ANY), place: self.place.clone(), is_item: true }
    }

    fn child(&self, key: &str) -> Option<Self> {
        let is_metadata = key == "metadata" && self.schema.ty() == Type::Any;
        let metadata = is_metadata.then(|| schema::built_in("v1", "Pod")?.field(key)).flatten();
        Some(Self {
            schema: metadata.or_else(|| self.schema.child(key))?,
            place: self.place.child(key),
            is_item: false,
        })
    }

    fn field(&self) -> &str {
        self.place.keys.last().map_or("", String::as_str)
    }
}

pub struct Editor<'a> {
    pub rng: &'a mut Rng,
    pub clues: &'a Clues,
    /// The values that the policies mention at the place.
    pub literals: &'a [Value],
    /// The literal that the place must get, or come near.
    pub due: Option<&'a Value>,
    /// The values that the input has at places that are compared with this one, or anywhere if there are none.
    pub echoes: &'a [Value],
}

impl Editor<'_> {
    fn ty(&self, spot: &Spot<'_>) -> Type {
        let clue = self.clues.places.get(&spot.place);
        match (spot.schema.ty(), clue) {
            (Type::Any, _) if spot.place.keys.is_empty() => Type::Map,
            (Type::Any, Some(clue)) if clue.is_list && !spot.is_item => Type::List,
            (Type::Any, Some(clue)) if clue.is_map => Type::Map,
            (Type::Any, _) => match clue.and_then(|clue| clue.literals.first()) {
                Some(Value::Bool(_)) => Type::Boolean,
                Some(Value::Number(_)) => Type::Int64,
                Some(Value::Object(_)) => Type::Map,
                _ => Type::String,
            },
            (known, _) => known,
        }
    }

    /// Whether the schema has the place that the keys lead to.
    pub fn fits(spot: &Spot<'_>, keys: &[String]) -> bool {
        let step = |schema: Schema<'_>| schema.ty() == Type::List;
        let mut schema = Some(spot.schema);
        for key in keys {
            let holder = schema.and_then(|it| if step(it) { it.element() } else { Some(it) });
            schema =
                if key == ANY_KEY && schema.is_some_and(step) { holder } else { holder.and_then(|it| it.child(key)) };
        }
        schema.is_some()
    }

    /// Edits the place that the keys lead to, and makes whatever is missing on the way.
    pub fn edit(&mut self, value: &mut Value, spot: &Spot<'_>, keys: &[String]) -> Option<()> {
        let Some((key, rest)) = keys.split_first() else { return self.change(value, spot) };
        if self.ty(spot) == Type::List {
            let keys = if key == ANY_KEY { rest } else { keys };
            let item = self.some_item(value, spot)?;
            return self.edit(item, &spot.item(), keys);
        }
        let inner = spot.child(key)?;
        let key = if key == ANY_KEY { self.some_key(value, spot) } else { variants::key(key, self.rng) };
        if rest.is_empty()
            && self.due.is_none()
            && self.rng.u8(..5) == 0
            && value.as_object_mut()?.shift_remove(&key).is_some()
        {
            return Some(());
        }
        let child = slot(value, &[&key]);
        if child.is_null() {
            *child = self.plain(&inner, 0);
        }
        self.edit(child, &inner, rest)
    }

    fn some_item<'v>(&mut self, list: &'v mut Value, spot: &Spot<'_>) -> Option<&'v mut Value> {
        let items = list.as_array_mut()?;
        let is_new = items.is_empty() || (items.len() < MOST_ITEMS && self.rng.u8(..3) == 0);
        let index = self.rng.u32(..(items.len() + usize::from(is_new)) as u32) as usize;
        if is_new {
            items.insert(index, self.plain(&spot.item(), 0));
        }
        items.get_mut(index)
    }

    fn some_key(&mut self, map: &Value, spot: &Spot<'_>) -> String {
        let present: Vec<&String> = map.as_object().into_iter().flat_map(|map| map.keys()).collect();
        let key = match self.rng.u8(..5) {
            0 => pick(&present, self.rng).map(|key| (*key).clone()),
            1 | 2 => pick(self.echoes, self.rng).and_then(Value::as_str).map(str::to_owned),
            _ => None,
        };
        let is_of_resources = spot.schema.element().is_some_and(|it| it.ty() == Type::Quantity);
        let usual: &[&str] =
            if is_of_resources { &["cpu", "memory", "ephemeral-storage"] } else { &["other", "example.com/other"] };
        key.unwrap_or_else(|| self.one_of(usual))
    }

    fn one_of(&mut self, texts: &[&str]) -> String {
        pick(texts, self.rng).copied().unwrap_or_default().to_owned()
    }

    /// The smallest value that is likely to be valid. A list has no items yet.
    pub fn plain(&mut self, spot: &Spot<'_>, depth: usize) -> Value {
        if let Some(allowed) = pick(spot.schema.allowed(), self.rng) {
            return allowed.clone();
        }
        match self.ty(spot) {
            Type::Boolean => self.rng.bool().into(),
            Type::Int32 | Type::Int64 | Type::Number | Type::IntOrString => {
                pick(&[1, 2, 80, 3600], self.rng).copied().unwrap_or(1).into()
            }
            Type::Quantity => self.one_of(&QUANTITIES).into(),
            Type::Bytes => "b3RoZXI=".into(),
            Type::Time => "2026-01-01T00:00:00Z".into(),
            Type::String | Type::Any => self.one_of(samples::texts(spot.field()).unwrap_or(&WORDS)).into(),
            Type::List => json!([]),
            Type::Map | Type::Struct => {
                let mut value = json!({});
                self.complete(&mut value, spot, depth);
                value
            }
        }
    }

    /// Gives a struct the fields that it needs and lacks.
    pub fn complete(&mut self, value: &mut Value, spot: &Spot<'_>, depth: usize) {
        let needed = samples::needed_fields(spot.schema.name());
        for (name, field) in spot.schema.fields().filter(|_| depth < DEEPEST) {
            let Some(inner) = spot.child(name) else { continue };
            match value.get_mut(name) {
                Some(present) if depth == 0 && name == "spec" => self.complete(present, &inner, depth + 1),
                None if field.is_required() || needed.contains(&name) => {
                    *slot(value, &[name]) = self.filled(&inner, depth + 1)
                }
                _ => {}
            }
        }
    }

    /// Like `plain`, but a list has one item and a map one entry.
    fn filled(&mut self, spot: &Spot<'_>, depth: usize) -> Value {
        let mut value = self.plain(spot, depth);
        match self.ty(spot) {
            Type::List => value = json!([self.plain(&spot.item(), depth)]),
            Type::Map => _ = self.add_entry(&mut value, spot),
            _ => {}
        }
        value
    }

    fn add_entry(&mut self, map: &mut Value, spot: &Spot<'_>) -> Option<()> {
        let key = self.some_key(map, spot);
        *slot(map, &[&key]) = self.plain(&spot.child(&key)?, 1);
        Some(())
    }

    fn change(&mut self, value: &mut Value, spot: &Spot<'_>) -> Option<()> {
        if let Some(literal) = self.due {
            return self.set_near(value, spot, literal);
        }
        let word = self.clues.words.get_index(self.rng.u32(..self.clues.words.len().max(1) as u32) as usize);
        let literal = match self.rng.u8(..20) {
            0 | 1 => return self.empty(value, spot),
            2 => word.map(|word| Value::from(word.as_str())),
            3..6 => pick(self.echoes, self.rng).cloned(),
            6..16 => pick(self.literals, self.rng).cloned(),
            _ => None,
        };
        literal.and_then(|literal| self.set_near(value, spot, &literal)).or_else(|| self.set_other(value, spot))
    }

    fn empty(&mut self, value: &mut Value, spot: &Spot<'_>) -> Option<()> {
        *value = match self.ty(spot) {
            Type::List => json!([]),
            Type::Map | Type::Struct => json!({}),
            Type::Boolean => false.into(),
            Type::Int32 | Type::Int64 | Type::Number | Type::IntOrString => 0.into(),
            Type::Quantity => "0".into(),
            _ => "".into(),
        };
        Some(())
    }

    /// Brings the literal, or a value near it, into the place. `None` if it means nothing for the place's type.
    fn set_near(&mut self, value: &mut Value, spot: &Spot<'_>, literal: &Value) -> Option<()> {
        let text = literal.as_str().map_or_else(|| literal.to_string(), str::to_owned);
        let count = literal.as_i64().map(|count| variants::number(count, self.rng).clamp(0, LONGEST) as usize);
        match (self.ty(spot), literal) {
            (Type::List, Value::Number(_)) if spot.item().schema.ty() != Type::Int64 => {
                let mut items = value.as_array()?.clone();
                let is_named = spot.item().schema.field("name").is_some();
                for index in items.len()..count?.min(4 * MOST_ITEMS) {
                    let mut item = self.plain(&spot.item(), 0);
                    if is_named {
                        *slot(&mut item, &["name"]) = format!("item-{index}").into();
                    }
                    items.push(item);
                }
                items.truncate(count?);
                *value = items.into();
            }
            (Type::List, _) => {
                let mut list = value.clone();
                let item = self.some_item(&mut list, spot)?;
                self.set_near(item, &spot.item(), literal)?;
                *value = list;
            }
            (Type::Map | Type::Struct, Value::Object(fields)) => {
                fields.iter().for_each(|(key, field)| *slot(value, &[&variants::key(key, self.rng)]) = field.clone());
            }
            (Type::Map, Value::String(_)) => {
                let key = variants::text(&text, "", self.rng);
                *slot(value, &[&key]) = self.plain(&spot.child(&key)?, 0);
            }
            (Type::Struct, Value::String(key)) => *slot(value, &[key]) = self.filled(&spot.child(key)?, 0),
            (Type::Map | Type::Struct, _) | (_, Value::Object(_) | Value::Array(_)) => return None,
            (Type::Boolean, _) => *value = text.parse::<bool>().ok()?.into(),
            (Type::Number, Value::Number(number)) if number.is_f64() => *value = literal.clone(),
            (Type::Int32 | Type::Int64 | Type::Number | Type::IntOrString, _) => {
                let instance = variants::instance(&text, self.rng);
                *value = match instance.parse::<f64>() {
                    Ok(number) => variants::number(number as i64, self.rng).into(),
                    Err(_) => (self.ty(spot) == Type::IntOrString).then_some(instance)?.into(),
                };
            }
            (Type::Quantity, _) => *value = variants::quantity(&variants::instance(&text, self.rng), self.rng)?.into(),
            (Type::Bytes, _) if self.rng.bool() => {
                *value = base64::Engine::encode(&base64::engine::general_purpose::STANDARD, text).into();
            }
            (_, Value::Number(_)) if self.rng.bool() => *value = "a".repeat(count?).into(),
            _ if spot.schema.allowed().contains(literal) => *value = literal.clone(),
            _ if !spot.schema.allowed().is_empty() => return None,
            _ => *value = variants::text(&text, spot.field(), self.rng).into(),
        }
        Some(())
    }

    /// Puts something into the place that the policies do not mention.
    fn set_other(&mut self, value: &mut Value, spot: &Spot<'_>) -> Option<()> {
        match self.ty(spot) {
            Type::List => return self.change_items(value.as_array_mut()?, spot),
            Type::Map => return self.add_entry(value, spot),
            Type::Struct => self.add_field(value, spot),
            Type::String if spot.schema.allowed().is_empty() && self.rng.u8(..4) == 0 => {
                *value = self.one_of(&ODD_TEXTS).into()
            }
            _ => *value = self.plain(spot, 0),
        }
        Some(())
    }

    /// A field that the policies do not know shows whether they keep what they should.
    fn add_field(&mut self, value: &mut Value, spot: &Spot<'_>) {
        let is_known = |name: &str, field: Schema<'_>| {
            let leaf = field.element().filter(|_| field.ty() == Type::List).unwrap_or(field);
            leaf.ty() != Type::String || !leaf.allowed().is_empty() || samples::texts(name).is_some()
        };
        let fields = spot.schema.fields().filter(|(name, field)| value.get(name).is_none() && is_known(name, *field));
        let names: Vec<&str> = fields.map(|(name, _)| name).filter(|name| !samples::is_left_alone(name)).collect();
        if let Some((name, inner)) = pick(&names, self.rng).and_then(|name| Some((name, spot.child(name)?))) {
            *slot(value, &[name]) = self.filled(&inner, 1);
        }
    }

    fn change_items(&mut self, items: &mut Vec<Value>, spot: &Spot<'_>) -> Option<()> {
        let (item, index) = (spot.item(), self.rng.u32(..items.len().max(1) as u32) as usize);
        match self.rng.u8(..8) {
            0 if items.len() > 1 => items.reverse(),
            1 if !items.is_empty() => _ = items.remove(index),
            2 | 3 if !items.is_empty() => {
                let mut twin = items.get(index)?.clone();
                if self.rng.bool() || spot.field().ends_with("ontainers") {
                    twin.get_mut("name").into_iter().for_each(|name| *name = self.one_of(&WORDS).into());
                }
                items.push(twin);
            }
            4 | 5 if !items.is_empty() => self.set_other(items.get_mut(index)?, &item)?,
            _ => items.insert(if self.rng.bool() { 0 } else { items.len() }, self.plain(&item, 0)),
        }
        Some(())
    }
}
