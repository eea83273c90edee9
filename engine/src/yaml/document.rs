//! A value together with the place of each of its parts.

use std::{collections::HashMap, ops::Range, sync::Arc};

use serde_json::Value;

use super::{Source, Text};
use crate::{report::Edit, span::Span};

/// How a value is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    #[default]
    Plain,
    SingleQuoted,
    DoubleQuoted,
    /// A `|` or `>` scalar, or an indented map or list.
    Block,
    /// A map or list in brackets.
    Flow,
    /// A string that an expression made, as in Terraform. Every part of it stands where the whole does.
    Computed,
}

/// Where a value stands, in bytes of the source. Its children mirror the value's.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    pub bytes: Range<usize>,
    pub style: Style,
    /// For a map's value: its key, and where that stands.
    pub key: Option<(Box<str>, Range<usize>)>,
    pub children: Vec<Layout>,
}

#[derive(Clone, Debug)]
pub struct Document {
    pub value: Value,
    pub layout: Layout,
    pub source: Arc<Source>,
}

impl Document {
    pub fn root(&self) -> Node<'_> {
        Node { value: &self.value, layout: &self.layout, source: &self.source }
    }
}

/// A value within a document. The typed readers treat a value of another type as absent, since
/// `shape::check` has refused it already.
#[derive(Clone, Copy, Debug)]
pub struct Node<'a> {
    pub value: &'a Value,
    layout: &'a Layout,
    source: &'a Arc<Source>,
}

impl<'a> Node<'a> {
    pub fn span(self) -> Span {
        self.source.span(self.layout.bytes.clone())
    }

    pub fn bytes(self) -> Range<usize> {
        self.layout.bytes.clone()
    }

    pub fn start(self) -> Span {
        self.source.span(self.layout.bytes.start..self.layout.bytes.start)
    }

    /// The key that leads to this value; without one, the value's first line.
    pub fn key_span(self) -> Span {
        let Range { start, end } = self.layout.bytes;
        let first_line = || start..start + self.source.slice(start..end).lines().next().map_or(0, str::len);
        self.source.span(self.layout.key.as_ref().map_or_else(first_line, |(_, bytes)| bytes.clone()))
    }

    /// The key and the value together.
    pub fn entry_span(self) -> Span {
        match &self.layout.key {
            // An alias has the layout of its anchor, which stands earlier.
            Some((_, key)) if self.layout.bytes.start < key.start => {
                let after = self.source.slice(key.end..self.source.text().len());
                let name = after.trim_start_matches([':', ' ', '\r', '\n']).strip_prefix('*').unwrap_or(after);
                let rest = name.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "-_".contains(c));
                self.source.span(key.start..key.end + after.len() - rest.len())
            }
            _ => self.key_span().to(self.span()),
        }
    }

    pub fn style(self) -> Style {
        self.layout.style
    }

    /// The value as it is written.
    pub fn written(self) -> &'a str {
        self.source.slice(self.layout.bytes.clone())
    }

    /// A map's value. Null counts as absent, as it does when Go decodes a policy.
    pub fn get(self, key: &str) -> Option<Self> {
        let value = self.value.get(key).filter(|value| !value.is_null())?;
        Some(self.child(value, self.entry_layout(key)))
    }

    pub fn at(self, path: &[&str]) -> Option<Self> {
        path.iter().try_fold(self, |node, key| node.get(key))
    }

    /// A map's entries, null ones included.
    pub fn entries(self) -> impl Iterator<Item = (&'a str, Self)> {
        let map = self.value.as_object();
        let children = &self.layout.children;
        let has_duplicates = map.is_some_and(|map| map.len() != children.len());
        let by_key: Option<HashMap<&str, &Layout>> = has_duplicates
            .then(|| children.iter().filter_map(|child| Some((&*child.key.as_ref()?.0, child))).collect());
        map.into_iter().flatten().enumerate().map(move |(index, (key, value))| {
            let layout = by_key.as_ref().map_or(children.get(index), |by_key| by_key.get(key.as_str()).copied());
            (key.as_str(), self.child(value, layout))
        })
    }

    pub fn items(self) -> impl Iterator<Item = Self> {
        let items = self.value.as_array().into_iter().flatten().enumerate();
        items.map(move |(index, value)| self.child(value, self.layout.children.get(index)))
    }

    /// The items of the list under `key`.
    pub fn list(self, key: &str) -> impl Iterator<Item = Self> + use<'a> {
        self.get(key).into_iter().flat_map(Self::items)
    }

    pub fn as_str(self) -> Option<&'a str> {
        self.value.as_str()
    }

    /// The string under `key`, else "".
    pub fn str(self, key: &str) -> &'a str {
        self.value.get(key).and_then(Value::as_str).unwrap_or_default()
    }

    /// The strings of the list under `key`.
    pub fn strings(self, key: &str) -> Vec<String> {
        self.list(key).filter_map(Self::as_str).map(str::to_owned).collect()
    }

    pub fn bool(self, key: &str) -> Option<bool> {
        self.value.get(key).and_then(Value::as_bool)
    }

    /// This string, able to say where each part of it stands.
    pub fn text(self) -> Option<Text> {
        Some(Text::new(self.as_str()?, self.source, self.layout.bytes.clone(), self.layout.style))
    }

    /// The key that leads to this value, likewise.
    pub fn key_text(self) -> Option<Text> {
        let (key, bytes) = self.layout.key.as_ref()?;
        let style = match self.source.slice(bytes.clone()).chars().next() {
            Some('"') => Style::DoubleQuoted,
            Some('\'') => Style::SingleQuoted,
            _ => Style::Plain,
        };
        Some(Text::new(key, self.source, bytes.clone(), style))
    }

    /// The edit that sets `key` in this map of a policy, and leaves every comment where it is.
    pub fn set_entry(self, key: &str, value: &Value) -> Edit {
        let entry = format!("{}: {}", super::to_inline(&key.into()), super::to_inline(value));
        // What an alias or a merge brought in is written elsewhere, and is not ours to change.
        let is_here = |bytes: &Range<usize>| self.layout.bytes.contains(&bytes.start);
        let is_own = |node: &Self| node.layout.key.as_ref().is_some_and(|(_, bytes)| is_here(bytes));
        if let Some((_, existing)) = self.entries().find(|(name, node)| *name == key && is_own(node)) {
            return Edit::in_policy(existing.entry_span(), entry);
        }
        if self.layout.children.is_empty() {
            return Edit::in_policy(self.span(), format!("{{{entry}}}"));
        }
        if self.style() == Style::Flow {
            let inside = self.written().strip_suffix('}').unwrap_or(self.written());
            let last = self.layout.children.last().map(|last| &last.bytes).filter(|bytes| is_here(bytes));
            let written_end = self.layout.bytes.start + inside.trim_end().trim_end_matches(',').len();
            let end = last.map_or(written_end, |bytes| bytes.end);
            return Edit::in_policy(self.source.span(end..end), format!(", {entry}"));
        }
        let end = self.layout.bytes.end;
        let rest_of_line = self.source.slice(end..self.source.text().len()).lines().next();
        let line_end = end + rest_of_line.map_or(0, str::len);
        let indent = " ".repeat(self.span().column as usize - 1);
        Edit::in_policy(self.source.span(line_end..line_end), format!("\n{indent}{entry}"))
    }

    /// Of duplicate keys the last wins.
    fn entry_layout(self, key: &str) -> Option<&'a Layout> {
        self.layout.children.iter().rfind(|child| child.key.as_ref().is_some_and(|(name, _)| **name == *key))
    }

    /// A value with no layout of its own, such as one that a function made, stands where its parent does.
    fn child(self, value: &'a Value, layout: Option<&'a Layout>) -> Self {
        Self { value, layout: layout.unwrap_or(self.layout), source: self.source }
    }
}
