//! `patchesJson6902`. It is substituted as text, and parsed only then.

use std::rc::Rc;

use mutalab_admission::Run;
use mutalab_model::{
    json::{self, Lookup},
    report::Status,
    span::Span,
};
use mutalab_patch::{
    self as patch,
    json::{ErrorKind, Operation, Options},
};
use mutalab_yaml::{self as yaml, Node};
use serde_json::Value;

use super::writable;
use crate::classic::{
    ending::{Done, Ending, Fault, Reason, quoted},
    variables::{Scope, Site, Template},
};

/// The work of parsing one byte of a patch.
const PARSE_BYTES: usize = 64;

/// Of a `path` and what follows it, in a patch that is written on one line.
const LONGEST_PLACE: usize = 300;

pub struct JsonPatch {
    /// Parsed already, if it has no variables.
    source: Result<Value, Template>,
    /// Of the `path` of each operation, where the text shows which is whose.
    places: Vec<Span>,
}

fn parse(text: &str) -> Result<Value, String> {
    let parsed = match text.starts_with('[') {
        true => {
            serde_json::from_str(text).map_err(|error| format!("a patch that begins with `[` must be JSON: {error}"))
        }
        false => yaml::load_value(text),
    };
    parsed.map_err(|why| format!("the patch cannot be read: {why}"))
}

/// The operations of a parsed patch, or the index of the one that is not well formed, and why.
pub fn decode(patch: Value) -> Result<Vec<Operation>, (usize, String)> {
    let items = match patch {
        Value::Array(items) => items,
        Value::Null => Vec::new(),
        other => return Err((0, format!("the patch must be a list of operations, not {}", json::describe(&other)))),
    };
    let operation = |mut item: Value| {
        let text = |field: &str| item.get(field).and_then(Value::as_str).map(str::to_owned);
        let op = text("op").ok_or("an operation needs `op`")?;
        let needed = |field: &str| format!("`{op}` needs `{field}`");
        let path = text("path").ok_or_else(|| needed("path"))?;
        let from = match op.as_str() {
            "move" | "copy" => text("from").ok_or_else(|| needed("from"))?,
            "add" | "replace" if item.get("value").is_none() => return Err(needed("value")),
            "add" | "replace" | "remove" | "test" => String::new(),
            _ => {
                return Err(format!(
                    "`{op}` is no operation; use `add`, `remove`, `replace`, `move`, `copy` or `test`"
                ));
            }
        };
        Ok(Operation { op, path, from, value: item.get_mut("value").map(Value::take).unwrap_or_default() })
    };
    items.into_iter().enumerate().map(|(index, item)| operation(item).map_err(|why| (index, why))).collect()
}

/// Where each `path:` and its value stand in the patch's text.
pub fn places(node: Node<'_>) -> Vec<Span> {
    let Some(text) = node.text() else { return Vec::new() };
    let place = |(start, _): (usize, &str)| {
        let rest = text.as_str().get(start..)?;
        let value = rest.strip_prefix("path")?.trim_start_matches('"').strip_prefix(':')?;
        let ends = |&(at, c): &(usize, char)| {
            at >= LONGEST_PLACE || c == '\n' || c == '\r' || rest.get(at..at + 2) == Some(", ")
        };
        let length = rest.char_indices().find(ends).map_or(rest.len(), |(at, _)| at);
        value.trim_start().trim_start_matches(['"', '\'']).starts_with('/').then(|| text.span_of(start..start + length))
    };
    text.as_str().match_indices("path").filter_map(place).collect()
}

impl JsonPatch {
    pub fn compile(node: Node<'_>, site: &mut Site<'_>) -> Self {
        let source = match Template::compile(node, site) {
            Template::Fixed(text) => parse(text.str_at(&[])).map_err(|_| Template::Fixed(text)),
            template => Err(template),
        };
        Self { source, places: places(node) }
    }

    pub fn fill(&self, scope: &mut Scope<'_>, span: Span) -> Result<Value, Fault> {
        let template = match &self.source {
            Ok(parsed) => return Ok(parsed.clone()),
            Err(template) => template,
        };
        let text = template.render(scope)?;
        scope.observe(span, &text);
        scope.spend(text.str_at(&[]).len() * PARSE_BYTES, span)?;
        match text.as_str().filter(|text| !text.is_empty()) {
            Some(text) => parse(text).map_err(|why| Fault::new(span, why)),
            None => Err(Fault::new(span, format!("the patch must be a text, not {}", quoted(&text)))),
        }
    }

    pub fn apply(
        &self,
        patch: Value,
        span: Span,
        object: &mut Rc<Value>,
        scope: &mut Scope<'_>,
        run: &mut Run<'_>,
    ) -> Ending {
        let count = patch.as_array().map_or(0, Vec::len);
        let place =
            |index: usize| self.places.get(index).copied().filter(|_| self.places.len() == count).unwrap_or(span);
        let operations = decode(patch).map_err(|(index, why)| Fault::new(place(index), why))?;
        let first_write =
            operations.iter().enumerate().find(|(_, operation)| scope.is_traced && operation.op != "test");
        let first_write = first_write.map(|(index, operation)| (place(index), operation.clone()));

        let applied = patch::json::apply(writable(object, run), operations, Options::KYVERNO, &scope.outside.budget);
        let effects = applied.map_err(|error| Fault {
            is_limit: error.kind == ErrorKind::Limit,
            ..Fault::new(place(error.index), error.message)
        })?;
        if effects.is_empty() {
            return Ok(scope.idle(Status::Unchanged, || match first_write {
                Some((span, Operation { op, path, .. })) if op == "remove" => {
                    Reason::new(span, format!("there is nothing at `{path}` to remove"))
                }
                Some((span, Operation { path, value, .. })) => Reason::new(
                    span,
                    format!("`{path}` is already {}", quoted(object.pointer(&path).unwrap_or(&value))),
                ),
                None => Reason::new(span, "the patch has no operation that writes"),
            }));
        }
        run.count_written(patch::json::weight(&effects), object);
        run.trace.wrote(effects);
        Ok(Done::Changed)
    }
}
