//! Follows `pkg/mutation/mutators/core/mutation_function.go` of Gatekeeper 3.23.
//!
//! All four kinds of mutator share this walk along a location.

use mutalab_model::{fuel::Fuel, json, limits};
use serde_json::{Map, Value, json};

use super::{
    error::Cause,
    location::{Location, Part},
    mutator::Mutator,
    path_tests::PathTest,
    setter::SetterContext,
};

/// The work of looking at one map, list or item on the way.
const VISIT_BYTES: usize = 64;
/// The work of putting one write into the trace.
const WRITE_BYTES: usize = 2048;

/// What happened at one place of the object.
#[derive(Debug)]
pub enum Event {
    Wrote,
    /// The place kept its value, of which this is a preview.
    Kept(String),
    /// A path test did not hold. The flag says whether the place exists.
    Stopped(PathTest, bool),
    /// A glob met a list with no items.
    NoItems,
}

pub struct Walk<'a, 'p> {
    mutator: &'p Mutator,
    context: SetterContext<'a, 'p>,
    fuel: &'a Fuel,
    /// The index that each list step has taken so far.
    indices: Vec<usize>,
    pub changed: bool,
    /// The bytes of all values that the walk has written.
    pub written: usize,
    /// The events, each with its path. They are kept only while the trace is on.
    pub events: Option<Vec<(String, Event)>>,
}

impl<'a, 'p> Walk<'a, 'p> {
    pub fn new(mutator: &'p Mutator, context: SetterContext<'a, 'p>, fuel: &'a Fuel, keep_events: bool) -> Self {
        Self {
            mutator,
            context,
            fuel,
            indices: Vec::new(),
            changed: false,
            written: 0,
            events: keep_events.then(Vec::new),
        }
    }

    /// Follows the location from its part at `depth`, and returns whether the walk reached the location's end.
    /// Gatekeeper keeps the maps and lists that it creates on the way only if the end is reached.
    pub fn visit(&mut self, value: &mut Value, depth: usize) -> Result<bool, Cause> {
        self.fuel.spend(VISIT_BYTES * (1 + value.as_array().map_or(0, Vec::len))).map_err(Cause::Limit)?;
        match (self.mutator.location.0.get(depth), value) {
            (Some(Part::Field(name)), Value::Object(map)) => self.field(map, name, depth + 1),
            (Some(Part::Items { value: None, .. }), Value::Array(items)) => self.all_items(items, depth + 1),
            (Some(Part::Items { key, value: Some(wanted) }), Value::Array(items)) => {
                self.keyed_items(items, key, wanted, depth + 1)
            }
            (Some(part), other) => {
                let needed = if matches!(part, Part::Field(_)) { "a map" } else { "a list" };
                Err(Cause::WrongType { path: self.path(depth), found: json::describe(other), needed })
            }
            (None, _) => Err(Cause::EmptyLocation),
        }
    }

    fn field(&mut self, map: &mut Map<String, Value>, name: &str, length: usize) -> Result<bool, Cause> {
        let existing = map.get_mut(name);
        if !self.passes_test(length, existing.is_some()) {
            return Ok(false);
        }
        let new = match (self.mutator.location.0.get(length), existing) {
            (None, existing) => self.set(existing.as_deref(), length)?,
            (Some(_), Some(existing)) => return self.visit(existing, length),
            (Some(next), None) => {
                let mut created = if matches!(next, Part::Field(_)) { json!({}) } else { json!([]) };
                if !self.visit(&mut created, length)? {
                    return Ok(false);
                }
                Some(created)
            }
        };
        if let Some(new) = new {
            self.changed = true;
            map.insert(name.to_owned(), new);
        }
        Ok(true)
    }

    fn all_items(&mut self, items: &mut [Value], length: usize) -> Result<bool, Cause> {
        if !self.passes_test(length, true) {
            return Ok(false);
        }
        if items.is_empty() {
            self.note(length - 1, || Event::NoItems);
        }
        let mut reached = false;
        for (index, item) in items.iter_mut().enumerate() {
            reached |= self.at_index(index, |walk| walk.visit(item, length))?;
        }
        Ok(reached)
    }

    /// Before the end of a location, Gatekeeper visits every item that has the key. At the end, it replaces only the
    /// first such item.
    fn keyed_items(&mut self, items: &mut Vec<Value>, key: &str, wanted: &Value, length: usize) -> Result<bool, Cause> {
        let is_last = length == self.mutator.location.0.len();
        let has_key = |item: &Value| item.get(key) == Some(wanted);
        if let Some(other) = items.iter().take_while(|item| is_last && !has_key(item)).find(|item| !item.is_object()) {
            return Err(Cause::WrongItem { path: self.path(length - 1), found: json::describe(other) });
        }
        let exists = items.iter().any(has_key);
        if !self.passes_test(length, exists) {
            return Ok(false);
        }
        if !exists {
            let mut created = if is_last { Value::Null } else { json!({key: wanted}) };
            let reached = self.at_index(items.len(), |walk| walk.item(&mut created, length))?;
            self.changed |= reached;
            items.extend(reached.then_some(created));
            return Ok(reached);
        }
        let mut reached = false;
        for (index, item) in
            items.iter_mut().enumerate().filter(|(_, item)| has_key(item)).take(if is_last { 1 } else { usize::MAX })
        {
            reached |= self.at_index(index, |walk| walk.item(item, length))?;
        }
        Ok(reached)
    }

    fn item(&mut self, item: &mut Value, length: usize) -> Result<bool, Cause> {
        if length < self.mutator.location.0.len() {
            return self.visit(item, length);
        }
        if let Some(new) = self.set(Some(item), length)? {
            self.changed = true;
            *item = new;
        }
        Ok(true)
    }

    /// The value that the setter gives a place, or `None` if the place keeps its value.
    fn set(&mut self, current: Option<&Value>, length: usize) -> Result<Option<Value>, Cause> {
        self.fuel.spend(self.mutator.setter.work(current)).map_err(Cause::Limit)?;
        let empty = json!([]);
        let is_nil_list = current == Some(&Value::Null) && self.context.nil_lists.contains(&self.path(length));
        let current = if is_nil_list { Some(&empty) } else { current };
        let new = self
            .mutator
            .setter
            .next(current, &mut self.context)
            .map_err(|error| Cause::Setter { path: self.path(length), error })?;
        let new = new.filter(|new| Some(new) != current);
        if new == Some(Value::Null) {
            let path = self.path(length);
            self.context.nil_lists.insert(path);
        }
        self.fuel.spend(if new.is_some() { WRITE_BYTES } else { 0 }).map_err(Cause::Limit)?;
        self.written += new.as_ref().map_or(0, json::weight);
        if self.written > limits::GROWTH_BYTES {
            return Err(Cause::WritesTooMuch);
        }
        self.note(length, || {
            if new.is_some() { Event::Wrote } else { Event::Kept(current.map(json::preview).unwrap_or_default()) }
        });
        Ok(new)
    }

    fn passes_test(&mut self, length: usize, exists: bool) -> bool {
        let failed = self.mutator.tests.iter().find(|test| test.length == length && test.must_exist != Some(exists));
        failed.map(|&test| self.note(length, || Event::Stopped(test, exists))).is_none()
    }

    fn at_index(&mut self, index: usize, work: impl FnOnce(&mut Self) -> Result<bool, Cause>) -> Result<bool, Cause> {
        self.indices.push(index);
        let reached = work(self);
        self.indices.pop();
        reached
    }

    fn note(&mut self, length: usize, event: impl FnOnce() -> Event) {
        // An event holds its path, which is the location with indices in it.
        self.fuel.affords(4 * VISIT_BYTES + self.mutator.location.bytes());
        if self.events.is_some() {
            let entry = (self.path(length), event());
            self.events.get_or_insert_default().push(entry);
        }
    }

    fn path(&self, length: usize) -> String {
        Location::concrete(self.mutator.location.0.get(..length).unwrap_or_default(), &self.indices)
    }
}
