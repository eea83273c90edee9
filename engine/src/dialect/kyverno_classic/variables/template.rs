//! A part of a policy with variables in it, ready to be filled in many times.

use std::{borrow::Cow, ops::Range};

use serde_json::{Map, Value};

use super::{Query, reference, scan};
use crate::{
    dialect::kyverno_classic::{autogen::Shift, ending::Fault},
    go, json, limits,
    span::Span,
    yaml::{Node, Text},
};

/// Times that one string is searched for variables. Data that holds its own variable never comes to an end.
const ROUNDS: usize = 20;
/// Variables that substitution may bring into one string.
const NEW_VARIABLES: usize = 2_000;

/// What gives variables their values: a request, or the dry run that Kyverno makes when a policy is applied.
pub trait Resolver {
    fn resolve(&mut self, query: &Query, span: Span) -> Result<Value, Fault>;

    /// What `{{ @ }}` is relative to.
    fn subject(&self) -> &'static str;

    /// Kyverno panics here. The caller goes on with what was meant.
    fn crash(&mut self, fault: Fault);
}

#[derive(Debug)]
pub enum Template {
    Fixed(Value),
    Text(Box<Interpolation>),
    List(Vec<Template>),
    Map(Vec<(String, Option<Interpolation>, Template)>),
}

/// A string with variables.
#[derive(Debug)]
pub struct Interpolation {
    text: String,
    span: Span,
    /// Where `{{ @ }}` leads, below the resource.
    own_path: String,
    /// An error if the string holds a reference that leads nowhere.
    variables: Result<Vec<Variable>, String>,
}

#[derive(Debug)]
struct Variable {
    range: Range<usize>,
    span: Span,
    query: Query,
    is_shallow: bool,
}

/// Where a template stands in the document that Kyverno substitutes as a whole.
pub struct Site<'a> {
    pub root: &'a Value,
    pub path: Vec<String>,
    pub shift: Shift,
}

impl Template {
    /// A value that is substituted by itself.
    pub fn standalone(node: Node<'_>, shift: Shift) -> Self {
        Self::compile(node, &mut Site { root: node.value, path: Vec::new(), shift })
    }

    /// A string that stands in no policy.
    pub fn typed(text: &str) -> Self {
        Self::of_text(Text::detached(text), &Site { root: &Value::Null, path: Vec::new(), shift: Shift::None })
    }

    pub fn compile(node: Node<'_>, site: &mut Site<'_>) -> Self {
        let below = |segment: String, child: Node<'_>, site: &mut Site<'_>| {
            site.path.push(segment);
            let template = Self::compile(child, site);
            site.path.pop();
            template
        };
        match (node.value, node.text()) {
            (Value::Array(_), _) => {
                Self::List(node.items().enumerate().map(|(at, item)| below(at.to_string(), item, site)).collect())
            }
            (Value::Object(_), _) => Self::Map(
                node.entries()
                    .map(|(key, child)| {
                        let (name, computed) = match child.key_text().map(|text| Self::of_text(text, site)) {
                            Some(Self::Text(text)) => (key.to_owned(), Some(*text)),
                            Some(Self::Fixed(Value::String(name))) => (name, None),
                            _ => (key.to_owned(), None),
                        };
                        (name, computed, below(key.to_owned(), child, site))
                    })
                    .collect(),
            ),
            (_, Some(text)) => Self::of_text(text, site),
            (value, None) => Self::Fixed(value.clone()),
        }
    }

    fn of_text(text: Text, site: &Site<'_>) -> Self {
        let (span, written) = (text.span(), text.as_str().to_owned());
        let (text, variables) = match reference::resolve(text, site.root, &site.path) {
            Ok(text) => {
                let text = site.shift.text(text);
                (text.as_str().to_owned(), Ok(Variable::all_in(text.as_str(), &|range| text.span_of(range))))
            }
            Err(message) => (written, Err(message)),
        };
        if variables.as_ref().is_ok_and(Vec::is_empty) {
            return Self::Fixed(unescaped(&text));
        }
        let own_path = if text.contains('@') { site.own_path() } else { String::new() };
        Self::Text(Box::new(Interpolation { text, span, own_path, variables }))
    }

    /// This template under the keys of `path`.
    pub fn nested(self, path: &[&str]) -> Self {
        path.iter().rfold(self, |inner, key| Self::Map(vec![((*key).to_owned(), None, inner)]))
    }

    pub fn has_written_number(&self) -> bool {
        match self {
            Self::Fixed(value) => value.is_number(),
            Self::Text(_) => false,
            Self::List(items) => items.iter().any(Self::has_written_number),
            Self::Map(entries) => entries.iter().any(|(.., value)| value.has_written_number()),
        }
    }

    /// Its strings that hold variables, keys included.
    pub fn into_interpolations(self, found: &mut Vec<Interpolation>) {
        match self {
            Self::Fixed(_) => {}
            Self::Text(text) => found.push(*text),
            Self::List(items) => items.into_iter().for_each(|item| item.into_interpolations(found)),
            Self::Map(entries) => entries.into_iter().for_each(|(_, key, value)| {
                found.extend(key);
                value.into_interpolations(found);
            }),
        }
    }

    pub fn render(&self, resolver: &mut dyn Resolver) -> Result<Value, Fault> {
        Ok(match self {
            Self::Fixed(value) => value.clone(),
            Self::Text(text) => text.render(resolver)?,
            Self::List(items) => items.iter().map(|item| item.render(resolver)).collect::<Result<_, _>>()?,
            Self::Map(entries) => {
                let mut map = Map::with_capacity(entries.len());
                for (written, computed, value) in entries {
                    let key = match computed {
                        Some(text) => as_key(text.render(resolver)?, written, text.span)?,
                        None => written.clone(),
                    };
                    map.insert(key, value.render(resolver)?);
                }
                map.into()
            }
        })
    }
}

impl Site<'_> {
    fn own_path(&self) -> String {
        let mut segments: Vec<&str> = self.path.iter().map(String::as_str).collect();
        if let Some(patch) = segments.iter().position(|segment| *segment == "patchStrategicMerge") {
            segments.splice(patch + 1..patch + 1, self.shift.template_path().iter().copied());
        }
        let start = segments.iter().position(|segment| *segment == "foreach").map_or(0, |at| at + 1);
        let step = |segment: &&str| match segment.parse::<u64>() {
            Ok(index) => format!("[{index}]"),
            Err(_) if segment.chars().all(|c| c.is_ascii_alphabetic()) => format!(".{segment}"),
            Err(_) => format!(".{}", Value::from(*segment)),
        };
        segments.iter().skip(start + 2).map(step).collect()
    }
}

impl Variable {
    /// Those of a string that was not written in the policy.
    fn brought_into(text: &str, span: Span) -> Result<Vec<Self>, Fault> {
        if scan::variables(text).len() > NEW_VARIABLES {
            return Err(Fault::limit(span, format!("variables yield more than the limit of {NEW_VARIABLES} others")));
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
    pub fn render(&self, resolver: &mut dyn Resolver) -> Result<Value, Fault> {
        let variables = self.variables.as_ref().map_err(|message| Fault::new(self.span, message))?;
        let mut value = self.fill(&self.text, variables, resolver)?;
        if !value.is_string() {
            self.fill_data(&mut value, 0, resolver)?;
        }
        Ok(value)
    }

    /// A string that is one variable becomes that variable's value. Any other is searched again until no
    /// variable is left, which is how nesting works.
    fn fill(&self, text: &str, first: &[Variable], resolver: &mut dyn Resolver) -> Result<Value, Fault> {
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
        Err(Fault::limit(self.span, format!("variables still yield more variables after the limit of {ROUNDS} rounds")))
    }

    fn interpolate(&self, text: &str, variables: &[Variable], resolver: &mut dyn Resolver) -> Result<String, Fault> {
        let (mut filled, mut done) = (String::new(), 0);
        for variable in variables {
            let before = text.get(done..variable.range.start).unwrap_or_default();
            if let Some(last) = before.chars().next_back().filter(|last| !last.is_ascii()) {
                let message =
                    format!("Kyverno cannot read a variable that directly follows `{last}`, which is not ASCII");
                return Err(Fault::new(variable.span, message));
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
                        resolver.crash(Fault::new(variable.span, message));
                    }
                    filled.push_str(&go::json::to_string(&other));
                }
            }
            if filled.len() > limits::GROWTH_BYTES {
                let message = format!("this string grows past the limit of {} MiB", limits::GROWTH_BYTES >> 20);
                return Err(Fault::limit(self.span, message));
            }
            done = variable.range.end;
        }
        Ok(filled + text.get(done..).unwrap_or_default())
    }

    fn value_of(&self, variable: &Variable, resolver: &mut dyn Resolver) -> Result<Value, Fault> {
        if variable.query.text == "@" {
            return resolver.resolve(&Query::new(&[resolver.subject(), &self.own_path].concat()), variable.span);
        }
        resolver.resolve(&variable.query, variable.span)
    }

    /// Kyverno goes on into the maps and lists that a variable gives, so data that holds `{{ }}` is evaluated too.
    fn fill_data(&self, data: &mut Value, depth: usize, resolver: &mut dyn Resolver) -> Result<(), Fault> {
        if depth > limits::NESTING {
            let message = format!("variables nest this value deeper than the limit of {} levels", limits::NESTING);
            return Err(Fault::limit(self.span, message));
        }
        let fill = |text: &str, resolver: &mut dyn Resolver| {
            let filled = self.fill(text, &Variable::brought_into(text, self.span)?, resolver);
            filled.map_err(|fault| Fault { span: self.span, ..fault.within("the data holds a variable too") })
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

fn as_key(value: Value, written: &str, span: Span) -> Result<String, Fault> {
    match value {
        Value::String(key) => Ok(key),
        Value::Null => Ok(written.to_owned()),
        other => Err(Fault::new(span, format!("the key `{written}` must be a string, not {}", json::describe(&other)))),
    }
}
