//! Follows `pkg/engine/variables/vars.go` of Kyverno 1.19.0.
//!
//! This module fills in the variables of one string.

use std::{borrow::Cow, ops::Range};

use mutalab_go as go;
use mutalab_model::{json, limits, span::Span};
use mutalab_yaml::Text;
use serde_json::Value;

use super::{Location, Query, Resolver, reference, scan};
use crate::classic::ending::RuleError;

/// The most times that one string is searched for variables. Without a limit, data that holds its own variable would
/// never finish.
const ROUNDS: usize = 20;
/// The most variables that substitution may bring into one string.
const NEW_VARIABLES: usize = 2_000;

/// A string with variables.
#[derive(Debug)]
pub struct Interpolation {
    pub text: String,
    pub span: Span,
    /// The path that `{{ @ }}` stands for, relative to the resource.
    pub own_path: String,
    /// The variables, or an error if the string holds a reference that leads nowhere.
    variables: Result<Vec<Variable>, reference::DanglingReference>,
}

#[derive(Debug)]
struct Variable {
    range: Range<usize>,
    span: Span,
    query: Query,
    is_shallow: bool,
}

impl Variable {
    /// The variables of a string that came from data or from substitution, and so has no span of its own.
    fn brought_into(text: &str, span: Span) -> Result<Vec<Self>, RuleError> {
        if scan::variables(text).len() > NEW_VARIABLES {
            return Err(RuleError::limit(
                span,
                format!("variables yield more than the limit of {NEW_VARIABLES} others"),
            ));
        }
        Ok(Self::all_in(text, &|_| span))
    }

    fn all_in(text: &str, span_of: &dyn Fn(Range<usize>) -> Span) -> Vec<Self> {
        let read = |range: Range<usize>| {
            let (expression, is_shallow) = scan::expression(text.get(range.clone()).unwrap_or_default());
            Self { span: span_of(range.clone()), range, query: Query::new(&expression), is_shallow }
        };
        scan::variables(text).into_iter().map(read).collect()
    }
}

impl Interpolation {
    /// Compiles a string. A string without variables needs no interpolation, so `Err` holds its final value.
    pub(super) fn compile(text: Text, location: &Location<'_>) -> Result<Self, Value> {
        let (span, written) = (text.span(), text.as_str().to_owned());
        let (text, variables) = match reference::resolve(text, location.root, &location.path) {
            Ok(text) => {
                let text = location.shift.text(text);
                (text.as_str().to_owned(), Ok(Variable::all_in(text.as_str(), &|range| text.span_of(range))))
            }
            Err(error) => (written, Err(error)),
        };
        if variables.as_ref().is_ok_and(Vec::is_empty) {
            return Err(unescaped(&text));
        }
        let own_path = if text.contains('@') { location.own_path() } else { String::new() };
        Ok(Self { text, span, own_path, variables })
    }

    pub fn has_dangling_reference(&self) -> bool {
        self.variables.is_err()
    }

    pub(super) fn render_key(&self, written: &str, resolver: &mut dyn Resolver) -> Result<String, RuleError> {
        as_key(self.render(resolver)?, written, self.span)
    }

    pub fn render(&self, resolver: &mut dyn Resolver) -> Result<Value, RuleError> {
        let variables = self.variables.as_ref().map_err(|error| RuleError::new(self.span, error))?;
        let mut value = self.fill(&self.text, variables, resolver)?;
        if !value.is_string() {
            self.fill_data(&mut value, 0, resolver)?;
        }
        Ok(value)
    }

    /// A string that is exactly one variable becomes that variable's value. Any other string is searched again until no
    /// variable is left, which is how nested variables work.
    fn fill(&self, text: &str, first: &[Variable], resolver: &mut dyn Resolver) -> Result<Value, RuleError> {
        let (mut text, mut later) = (Cow::Borrowed(text), None);
        for _ in 0..ROUNDS {
            let variables: &[Variable] = later.as_deref().unwrap_or(first);
            match variables {
                [] => return Ok(unescaped(&text)),
                [only] if only.range.len() == text.len() => return self.value_of(only, resolver),
                _ => text = self.interpolate(&text, variables, resolver)?.into(),
            }
            let stops = variables.last().is_some_and(|last| last.is_shallow);
            later = Some(if stops { Vec::new() } else { Variable::brought_into(&text, self.span)? });
        }
        Err(RuleError::limit(
            self.span,
            format!("variables still yield more variables after the limit of {ROUNDS} rounds"),
        ))
    }

    fn interpolate(
        &self,
        text: &str,
        variables: &[Variable],
        resolver: &mut dyn Resolver,
    ) -> Result<String, RuleError> {
        let (mut filled, mut done) = (String::new(), 0);
        for variable in variables {
            let before = text.get(done..variable.range.start).unwrap_or_default();
            if let Some(last) = before.chars().next_back().filter(|last| !last.is_ascii()) {
                let message =
                    format!("Kyverno cannot read a variable that directly follows `{last}`, which is not ASCII");
                return Err(RuleError::new(variable.span, message));
            }
            filled.push_str(before);
            match self.value_of(variable, resolver)? {
                Value::String(part) if variable.is_shallow => filled.push_str(&part.replace("{{", "\\{{")),
                Value::String(part) => filled.push_str(&part),
                other => {
                    if variable.is_shallow && !other.is_null() {
                        let (name, kind) = (&variable.query.text, json::describe(&other));
                        let message =
                            format!("the shallow variable `{name}` is {kind}, and stands inside a longer string");
                        resolver.crash(RuleError::new(variable.span, message));
                    }
                    filled.push_str(&go::json::to_string(&other));
                }
            }
            if filled.len() > limits::GROWTH_BYTES {
                let message = format!("this string grows past the limit of {} MiB", limits::GROWTH_BYTES >> 20);
                return Err(RuleError::limit(self.span, message));
            }
            done = variable.range.end;
        }
        Ok(filled + text.get(done..).unwrap_or_default())
    }

    fn value_of(&self, variable: &Variable, resolver: &mut dyn Resolver) -> Result<Value, RuleError> {
        if variable.query.text == "@" {
            return resolver.resolve(&Query::new(&[resolver.own_root(), &self.own_path].concat()), variable.span);
        }
        resolver.resolve(&variable.query, variable.span)
    }

    /// Kyverno descends into the maps and lists that a variable gives, so data that holds `{{ }}` is evaluated too.
    fn fill_data(&self, data: &mut Value, depth: usize, resolver: &mut dyn Resolver) -> Result<(), RuleError> {
        if depth > limits::NESTING {
            let message = format!("variables nest this value deeper than the limit of {} levels", limits::NESTING);
            return Err(RuleError::limit(self.span, message));
        }
        let fill = |text: &str, resolver: &mut dyn Resolver| {
            let filled = self.fill(text, &Variable::brought_into(text, self.span)?, resolver);
            filled.map_err(|error| RuleError { span: self.span, ..error.within("the data holds a variable too") })
        };
        if let Some(text) = data.as_str().filter(|text| text.contains("{{")) {
            *data = fill(text, resolver)?;
        }
        match data {
            Value::Array(items) => items.iter_mut().try_for_each(|item| self.fill_data(item, depth + 1, resolver)),
            Value::Object(map) => {
                if map.keys().any(|key| key.contains("{{")) {
                    for (key, value) in std::mem::take(map) {
                        map.insert(as_key(fill(&key, resolver)?, &key, self.span)?, value);
                    }
                }
                map.values_mut().try_for_each(|item| self.fill_data(item, depth + 1, resolver))
            }
            _ => Ok(()),
        }
    }
}

fn unescaped(text: &str) -> Value {
    text.replace("\\{{", "{{").into()
}

fn as_key(value: Value, written: &str, span: Span) -> Result<String, RuleError> {
    match value {
        Value::String(key) => Ok(key),
        Value::Null => Ok(written.to_owned()),
        other => {
            Err(RuleError::new(span, format!("the key `{written}` must be a string, not {}", json::describe(&other))))
        }
    }
}
