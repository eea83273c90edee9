//! A part of a policy that may hold variables, compiled so that it can be filled in many times.

use mutalab_model::span::Span;
use mutalab_yaml::{Node, Text};
use serde_json::{Map, Value};

use super::{Interpolation, Query};
use crate::classic::{autogen::Shift, ending::RuleError};

/// The source of variables' values, which is either a request or the dry run that Kyverno makes when a policy is
/// applied.
pub trait Resolver {
    fn resolve(&mut self, query: &Query, span: Span) -> Result<Value, RuleError>;

    /// The variable that `{{ @ }}` is relative to.
    fn own_root(&self) -> &'static str;

    /// Records that Kyverno would panic here. The caller goes on, to show what was intended.
    fn crash(&mut self, error: RuleError);
}

#[derive(Debug)]
pub enum Template {
    Fixed(Value),
    Text(Box<Interpolation>),
    List(Vec<Template>),
    Map(Vec<(String, Option<Interpolation>, Template)>),
}

/// Where a template stands in the document that Kyverno substitutes as a whole.
pub struct Location<'a> {
    pub root: &'a Value,
    pub path: Vec<String>,
    pub shift: Shift,
}

impl Template {
    /// Compiles a value that Kyverno substitutes by itself, and not as a part of its rule.
    pub fn standalone(node: Node<'_>, shift: Shift) -> Self {
        Self::compile(node, &mut Location { root: node.value, path: Vec::new(), shift })
    }

    /// Compiles a string that has no place in the policies, such as the scratch line.
    pub fn typed(text: &str) -> Self {
        Self::of_text(Text::detached(text), &Location { root: &Value::Null, path: Vec::new(), shift: Shift::None })
    }

    pub fn compile(node: Node<'_>, location: &mut Location<'_>) -> Self {
        let below = |segment: String, child: Node<'_>, location: &mut Location<'_>| {
            location.path.push(segment);
            let template = Self::compile(child, location);
            location.path.pop();
            template
        };
        match (node.value, node.text()) {
            (Value::Array(_), _) => {
                Self::List(node.items().enumerate().map(|(at, item)| below(at.to_string(), item, location)).collect())
            }
            (Value::Object(_), _) => Self::Map(
                node.entries()
                    .map(|(key, child)| {
                        let (name, computed) = match child.key_text().map(|text| Self::of_text(text, location)) {
                            Some(Self::Text(text)) => (key.to_owned(), Some(*text)),
                            Some(Self::Fixed(Value::String(name))) => (name, None),
                            _ => (key.to_owned(), None),
                        };
                        (name, computed, below(key.to_owned(), child, location))
                    })
                    .collect(),
            ),
            (_, Some(text)) => Self::of_text(text, location),
            (value, None) => Self::Fixed(value.clone()),
        }
    }

    fn of_text(text: Text, location: &Location<'_>) -> Self {
        Interpolation::compile(text, location).map_or_else(Self::Fixed, |text| Self::Text(Box::new(text)))
    }

    /// Wraps this template in one map for each key of `path`.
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

    /// Adds the template's strings that hold variables to `found`, keys included.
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

    pub fn render(&self, resolver: &mut dyn Resolver) -> Result<Value, RuleError> {
        Ok(match self {
            Self::Fixed(value) => value.clone(),
            Self::Text(text) => text.render(resolver)?,
            Self::List(items) => items.iter().map(|item| item.render(resolver)).collect::<Result<_, _>>()?,
            Self::Map(entries) => {
                let mut map = Map::with_capacity(entries.len());
                for (written, computed, value) in entries {
                    let key = match computed {
                        Some(text) => text.render_key(written, resolver)?,
                        None => written.clone(),
                    };
                    map.insert(key, value.render(resolver)?);
                }
                map.into()
            }
        })
    }
}

impl Location<'_> {
    pub(super) fn own_path(&self) -> String {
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
