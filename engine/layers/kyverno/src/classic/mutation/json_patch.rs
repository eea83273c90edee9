//! Follows `pkg/engine/mutate/patch/patchJSON6902.go` of Kyverno 1.19.0.
//!
//! Kyverno substitutes the variables of `patchesJson6902` as text, and only then parses the patch.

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
    ending::{Done, Ending, Reason, RuleError, quoted},
    variables::{Location, Scope, Template},
};

/// The work of parsing one byte of a patch.
const PARSE_BYTES: usize = 64;

/// The longest span, in bytes, that marks a `path`. A patch that is written on one line could otherwise be marked to
/// its end.
const LONGEST_PLACE: usize = 300;

pub struct JsonPatch {
    pub source: PatchText,
    /// The span of each operation's `path`. The spans are used only if there is exactly one for each operation.
    pub places: Vec<Span>,
}

pub enum PatchText {
    /// A patch without variables is parsed once, when the policy is compiled.
    Parsed(Value),
    /// A patch that has variables, or that does not parse, is read anew for each request.
    Unparsed(Template),
}

/// An operation that is not well formed.
#[derive(Debug, thiserror::Error)]
#[error("{problem}")]
pub struct DecodeError {
    /// The position of the operation in the patch.
    pub index: usize,
    problem: Malformed,
}

#[derive(Debug, thiserror::Error)]
enum Malformed {
    #[error("the patch must be a list of operations, not {found}")]
    NotAList { found: &'static str },
    #[error("an operation needs `op`")]
    NoOp,
    #[error("`{op}` is no operation; use `add`, `remove`, `replace`, `move`, `copy` or `test`")]
    UnknownOp { op: String },
    #[error("`{op}` needs `{field}`")]
    MissingField { op: String, field: &'static str },
}

fn parse(text: &str, span: Span) -> Result<Value, RuleError> {
    let parsed = match text.starts_with('[') {
        true => serde_json::from_str(text)
            .map_err(|error| RuleError::new(span, error).within("a patch that begins with `[` must be JSON")),
        false => yaml::load_value(text).map_err(|error| RuleError::new(span, error)),
    };
    parsed.map_err(|error| error.within("the patch cannot be read"))
}

/// The operations of a parsed patch.
pub fn decode(patch: Value) -> Result<Vec<Operation>, DecodeError> {
    let items = match patch {
        Value::Array(items) => items,
        Value::Null => Vec::new(),
        other => return Err(DecodeError { index: 0, problem: Malformed::NotAList { found: json::describe(&other) } }),
    };
    let operation = |mut item: Value| {
        let text = |field: &str| item.get(field).and_then(Value::as_str).map(str::to_owned);
        let op = text("op").ok_or(Malformed::NoOp)?;
        let needed = |field| Malformed::MissingField { op: op.clone(), field };
        let path = text("path").ok_or_else(|| needed("path"))?;
        let from = match op.as_str() {
            "move" | "copy" => text("from").ok_or_else(|| needed("from"))?,
            "add" | "replace" if item.get("value").is_none() => return Err(needed("value")),
            "add" | "replace" | "remove" | "test" => String::new(),
            _ => return Err(Malformed::UnknownOp { op }),
        };
        Ok(Operation { op, path, from, value: item.get_mut("value").map(Value::take).unwrap_or_default() })
    };
    items
        .into_iter()
        .enumerate()
        .map(|(index, item)| operation(item).map_err(|problem| DecodeError { index, problem }))
        .collect()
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
    pub fn compile(node: Node<'_>, location: &mut Location<'_>) -> Self {
        let source = match Template::compile(node, location) {
            Template::Fixed(text) => parse(text.str_at(&[]), node.span())
                .map_or(PatchText::Unparsed(Template::Fixed(text)), PatchText::Parsed),
            template => PatchText::Unparsed(template),
        };
        Self { source, places: places(node) }
    }

    pub fn fill(&self, scope: &mut Scope<'_>, span: Span) -> Result<Value, RuleError> {
        let template = match &self.source {
            PatchText::Parsed(parsed) => return Ok(parsed.clone()),
            PatchText::Unparsed(template) => template,
        };
        let text = template.render(scope)?;
        scope.observe(span, &text);
        scope.spend(text.str_at(&[]).len() * PARSE_BYTES, span)?;
        match text.as_str().filter(|text| !text.is_empty()) {
            Some(text) => parse(text, span),
            None => Err(RuleError::new(span, format!("the patch must be a text, not {}", quoted(&text)))),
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
        let operations = decode(patch).map_err(|error| RuleError::new(place(error.index), error))?;
        operations.iter().for_each(|operation| scope.outside.note_operation(&operation.path, &operation.from));
        let first_write =
            operations.iter().enumerate().find(|(_, operation)| scope.is_traced && operation.op != "test");
        let first_write = first_write.map(|(index, operation)| (place(index), operation.clone()));

        let applied = patch::json::apply(writable(object, run), operations, Options::KYVERNO, &scope.outside.fuel);
        let effects = applied.map_err(|error| RuleError {
            is_limit: error.kind() == ErrorKind::Limit,
            ..RuleError::new(place(error.index), &error)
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
