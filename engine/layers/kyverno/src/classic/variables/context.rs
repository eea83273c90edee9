//! Follows `pkg/engine/context/deferred.go` of Kyverno 1.19.0.
//!
//! Kyverno loads a context entry when a query first mentions the entry's name, and not before.

use std::rc::Rc;

use mutalab_go as go;
use mutalab_model::{json, limits, report::Finding, span::Span};
use mutalab_yaml::Node;
use serde_json::Value;

use super::{Scope, builtins, scan, sources::Source};
use crate::classic::{autogen::Shift, ending::RuleError};

/// The most entries that may be waiting for one another at once.
const LOADING_DEPTH: usize = 40;
/// The most bytes that Kyverno lets an entry hold by default.
const ENTRY_BYTES: usize = 2 << 20;
/// The work of declaring an entry, or of passing over one that is declared.
const SLOT_BYTES: usize = 32;

#[derive(Debug)]
pub struct ContextEntry {
    pub name: String,
    pub span: Span,
    pub source: Source,
    /// Whether the entry is an `apiCall` that no expression of the rule mentions.
    is_unused_call: bool,
}

#[derive(Clone)]
pub(super) struct Slot<'a> {
    entry: &'a ContextEntry,
    state: State,
}

#[derive(Clone)]
enum State {
    Pending,
    /// The entry is being loaded, or has failed to load.
    Absent,
    Loaded {
        value: Rc<Value>,
        is_random: bool,
    },
}

impl ContextEntry {
    /// The entries under `owner`'s `context`. `rule` is the whole rule.
    pub fn compile_all(owner: Node<'_>, rule: &Value, shift: Shift) -> Vec<Self> {
        let compile = |node: Node<'_>| {
            let name = node.get("name")?;
            Some(Self {
                name: name.as_str()?.to_owned(),
                span: name.span(),
                source: Source::compile(node, shift)?,
                is_unused_call: node.get("apiCall").is_some() && !is_used(node.value, name.as_str()?, rule, false),
            })
        };
        owner.list("context").filter_map(compile).collect()
    }
}

fn is_used(entry: &Value, name: &str, within: &Value, is_query: bool) -> bool {
    let in_text = |text: &str, is_query: bool| (is_query || text.contains("{{")) && scan::mentions(text, name);
    match within {
        _ if std::ptr::eq(entry, within) => false,
        Value::String(text) => in_text(text, is_query),
        Value::Array(items) => items.iter().any(|item| is_used(entry, name, item, false)),
        Value::Object(map) => map.iter().any(|(key, item)| {
            in_text(key, false) || is_used(entry, name, item, matches!(key.as_str(), "list" | "jmesPath"))
        }),
        _ => false,
    }
}

impl<'a> Scope<'a> {
    /// Runs `work` with these entries declared.
    pub fn with_entries<T>(&mut self, entries: &'a [ContextEntry], work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.slots.len();
        self.outside.fuel.affords((outer + entries.len()) * SLOT_BYTES);
        for entry in entries {
            if entry.is_unused_call && !self.previewed.contains(&entry.span) {
                self.previewed.push(entry.span);
                self.preview(entry);
            }
            let pin = self.pins.get(&entry.name).filter(|pin| self.outside.fuel.affords(2 * json::weight(pin)));
            let pinned = pin.map(|pin| State::Loaded { value: pin.clone().into(), is_random: false });
            self.slots.push(Slot { entry, state: pinned.unwrap_or(State::Pending) });
        }
        let answer = work(self);
        self.slots.truncate(outer);
        answer
    }

    /// Kyverno computes the loaded variables again before each element of a `foreach`, with no element bound. Only a
    /// variable that is random or reads the element can change while the object stays, so only those are reloaded.
    pub fn reload_entries(&mut self) {
        for index in 0..self.slots.len() {
            if let Some(Slot { entry, state: State::Loaded { is_random, .. } }) = self.slots.get(index)
                && entry.source.is_computed()
                && (*is_random || self.has_swapped_object || entry.source.reads_element())
            {
                // Kyverno only logs a failure here, and the entry is then missing.
                self.load(index).ok();
            }
        }
    }

    pub(super) fn entry_value(&self, name: &str) -> Option<&Value> {
        self.slots.iter().rev().find_map(|slot| match &slot.state {
            State::Loaded { value, .. } if slot.entry.name == name => Some(&**value),
            _ => None,
        })
    }

    pub(super) fn entry_names(&self) -> impl Iterator<Item = &str> {
        self.slots.iter().map(|slot| slot.entry.name.as_str())
    }

    pub(super) fn mentions_random_entry(&self, query: &str) -> bool {
        let mut random = self.slots.iter().filter(|slot| matches!(slot.state, State::Loaded { is_random: true, .. }));
        random.any(|slot| scan::mentions(query, &slot.entry.name))
    }

    pub(super) fn load_entries(&mut self, query: &str) -> Result<(), RuleError> {
        for index in 0..self.slots.len().min(self.loadable) {
            if let Some(Slot { entry, state: State::Pending }) = self.slots.get(index)
                && scan::mentions(query, &entry.name)
            {
                self.load(index)?;
            }
        }
        Ok(())
    }

    fn load(&mut self, index: usize) -> Result<(), RuleError> {
        let Some(entry) = self.set_state(index, State::Absent) else { return Ok(()) };
        if self.loading_depth >= LOADING_DEPTH {
            let message = format!("context entries depend on each other deeper than the limit of {LOADING_DEPTH}");
            return Err(RuleError::limit(entry.span, message));
        }
        let (loadable, draws) = (std::mem::replace(&mut self.loadable, index), self.outside.draws());
        self.loading_depth += 1;
        let loaded = entry.source.load(self, entry.span);
        self.loading_depth -= 1;
        self.loadable = loadable;

        let mut value = loaded.map_err(|error| match self.loading_depth {
            0 => error.within(format_args!("the context entry `{}` cannot be loaded", entry.name)),
            _ => error,
        })?;
        self.spend(2 * json::weight(&value), entry.span)?;
        if json::depth(&value) > limits::NESTING {
            return Err(RuleError::limit(
                entry.span,
                format!("this is nested past the limit of {} levels", limits::NESTING),
            ));
        }
        if json::weight(&value) > ENTRY_BYTES / 6 && go::json::to_string(&value).len() > ENTRY_BYTES {
            let message = format!("the context entry `{}` is larger than Kyverno's limit of 2 MiB", entry.name);
            return Err(RuleError::new(entry.span, message));
        }
        if let Some(earlier) = self.entry_value(&entry.name).filter(|_| !entry.source.is_computed()) {
            let fetched = std::mem::replace(&mut value, earlier.clone());
            builtins::overlay(&mut value, fetched);
        }
        self.observe(entry.span, &value);
        self.set_state(index, State::Loaded { value: value.into(), is_random: self.outside.draws() != draws });
        Ok(())
    }

    fn set_state(&mut self, index: usize, state: State) -> Option<&'a ContextEntry> {
        let slot = self.slots.get_mut(index)?;
        slot.state = state;
        Some(slot.entry)
    }

    /// Reports what an unused `apiCall` would send. Any calls needed to work that out are kept out of the request's
    /// list of calls.
    fn preview(&self, entry: &ContextEntry) {
        let Source::Api(call) = &entry.source else { return };
        let aside = self.outside.spare();
        let mut scope: Scope<'_> = self.clone();
        scope.outside = &aside;
        let would = match call.request(&mut scope, entry.span) {
            Ok((url, Value::Null)) => format!("It would be `{} {url}`", call.method),
            Ok((url, body)) => format!("It would be `{} {url}` with the body `{}`", call.method, json::preview(&body)),
            Err(error) => format!("It would fail: {}", error.message),
        };
        let message = format!(
            "the `apiCall` of `{}` is never made: Kyverno loads an entry only when an expression of its rule uses it. {would}",
            entry.name
        );
        self.outside.report(Finding::hint(message).at(entry.span));
    }
}
