//! A value together with the place of each of its parts.

use std::{collections::HashMap, ops::Range, sync::Arc};

use mutalab_model::{report::Edit, span::Span};
use serde_json::Value;

use super::{Source, Text, write::to_inline_entry};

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

    pub fn key_bytes(self) -> Option<Range<usize>> {
        self.layout.key.as_ref().map(|(_, bytes)| bytes.clone())
    }

    pub fn source(self) -> &'a Source {
        self.source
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

    /// A list's items or a map's values, null ones included.
    pub fn children(self) -> impl Iterator<Item = Self> {
        self.items().chain(self.entries().map(|(_, child)| child))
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

    /// The key that leads to this value, as a [`Text`].
    pub fn key_text(self) -> Option<Text> {
        let (key, bytes) = self.layout.key.as_ref()?;
        let style = match self.source.slice(bytes.clone()).chars().next() {
            Some('"') => Style::DoubleQuoted,
            Some('\'') => Style::SingleQuoted,
            _ => Style::Plain,
        };
        Some(Text::new(key, self.source, bytes.clone(), style))
    }

    /// The edit that writes this entry of a policy anew. The comments within it go above it.
    pub fn replace_entry(self, key: &str, value: &Value) -> Edit {
        let span = self.entry_span();
        let bytes = self.source.range(span);
        let indent = span.column as usize - 1;
        let comments = super::comments(self.source.text(), bytes.clone(), [self.layout]);
        let above: String = comments.iter().map(|comment| format!("{}\n{:indent$}", comment.text, "")).collect();
        let needs_gap = !above.is_empty() && self.source.slice(0..bytes.start).ends_with(['{', ',']);
        Edit::in_policy(span, [if needs_gap { " " } else { "" }, &above, &to_inline_entry(key, value)].concat())
    }

    /// [`Self::replace_entry`] on several lines, where the entry has such lines now and no comment.
    pub fn replace_entry_with_block(self, key: &str, value: &Value) -> Edit {
        let span = self.entry_span();
        if self.style() != Style::Block || self.source.slice(self.source.range(span)).contains('#') {
            return self.replace_entry(key, value);
        }
        let indent = span.column as usize - 1;
        let block = super::to_yaml(&Value::from_iter([(key, value.clone())]));
        Edit::in_policy(span, block.trim_end().replace('\n', &format!("\n{:indent$}", "")))
    }

    /// The edit that sets `key` in this map of a policy, and keeps every comment.
    pub fn set_entry(self, key: &str, value: &Value) -> Edit {
        // What an alias or a merge brought in is written elsewhere, and is not ours to change.
        let is_own = |node: &Self| node.key_bytes().is_some_and(|bytes| self.layout.bytes.contains(&bytes.start));
        match self.entries().find(|(name, node)| *name == key && is_own(node)) {
            Some((_, existing)) => existing.replace_entry(key, value),
            None if self.style() == Style::Flow => self.add_between_brackets(&to_inline_entry(key, value)),
            None if self.layout.children.is_empty() => {
                Edit::in_policy(self.span(), format!("{{{}}}", to_inline_entry(key, value)))
            }
            None => self.add_lines(&to_inline_entry(key, value)),
        }
    }

    /// The edit that adds members to this map or list in flow style, after its last one.
    pub fn add_between_brackets(self, members: &str) -> Edit {
        let Range { start, end } = self.layout.bytes;
        let mut last = end.saturating_sub(1);
        for comment in super::comments(self.source.text(), start..end, [self.layout]).iter().rev() {
            let after = self.source.slice(comment.at + comment.text.len()..last);
            last = if after.trim_matches([' ', ',', '\r', '\n']).is_empty() { comment.at } else { last };
        }
        let at = start + self.source.slice(start..last).trim_end_matches([' ', ',', '\r', '\n']).len();
        let comma = if self.layout.children.is_empty() { "" } else { ", " };
        Edit::in_policy(self.source.span(at..at), format!("{comma}{members}"))
    }

    /// The edit that adds members to this map or list in block style, below its last line.
    pub fn add_lines(self, members: &str) -> Edit {
        let end = self.layout.bytes.end;
        let line_end = end + self.source.slice(end..self.source.text().len()).lines().next().map_or(0, str::len);
        // A list that is not indented under its key begins after its first dash.
        let before = self.source.slice(0..self.layout.bytes.start).rsplit('\n').next().unwrap_or_default();
        let dash = before.trim_end().strip_suffix('-').filter(|_| self.value.is_array());
        let indent = dash.unwrap_or(before).trim_start_matches(super::BOM).chars().count();
        let lines: String = members.lines().map(|line| format!("\n{:indent$}{line}", "")).collect();
        Edit::in_policy(self.source.span(line_end..line_end), lines)
    }

    /// The layout of a map's value. If the key is repeated, the last one counts, as it does for the value.
    fn entry_layout(self, key: &str) -> Option<&'a Layout> {
        self.layout.children.iter().rfind(|child| child.key.as_ref().is_some_and(|(name, _)| **name == *key))
    }

    /// A value with no layout of its own, such as one that a function made, stands where its parent does.
    fn child(self, value: &'a Value, layout: Option<&'a Layout>) -> Self {
        Self { value, layout: layout.unwrap_or(self.layout), source: self.source }
    }
}
