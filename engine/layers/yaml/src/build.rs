//! Parser events to values: keys, merges, aliases and their limits.

use std::{
    collections::{HashMap, HashSet},
    ops::Range,
    sync::Arc,
};

use granit_parser::{Event, ScalarStyle, StructureStyle};
use mutalab_model::{
    json, limits,
    report::{Diagnostics, Edit, Fix},
};
use serde_json::{Map, Value};

use super::{
    Document, Layout, Source, Style,
    error::{Limit, Problem, ReadError},
    events::{Events, Located},
    scalar, syntax_error,
};

const MOST_KEY_WARNINGS: usize = 10;

type Loaded = (Value, Layout);

/// How much of its limits the whole text has used so far.
#[derive(Clone, Copy, Default)]
pub struct Spent {
    values: usize,
    /// Bytes copied for anchors and aliases.
    repeated: usize,
    /// Bytes parsed again, with a mask.
    pub reread: usize,
}

pub struct Loader<'a> {
    pub events: Events<'a>,
    source: &'a Arc<Source>,
    anchors: HashMap<usize, Loaded>,
    pub spent: Spent,
    /// Keys such as `y` and `on`, which turn into another text.
    boolean_keys: Vec<(Range<usize>, bool)>,
    /// Keys that stand a second time in one map.
    repeated_keys: Vec<Range<usize>>,
}

impl<'a> Loader<'a> {
    pub fn new(events: Events<'a>, source: &'a Arc<Source>, spent: Spent) -> Self {
        Self { events, source, anchors: HashMap::new(), spent, boolean_keys: Vec::new(), repeated_keys: Vec::new() }
    }

    pub fn documents(&mut self) -> Result<Vec<Document>, ReadError> {
        let mut documents = Vec::new();
        loop {
            match self.events.next()? {
                (Event::StreamEnd { .. }, _) => return Ok(documents),
                (Event::StreamStart { .. } | Event::DocumentStart { .. } | Event::DocumentEnd { .. }, _) => {}
                first => {
                    let (value, layout) = self.node(first, 0)?;
                    let source = Arc::clone(self.source);
                    documents.extend((!value.is_null()).then_some(Document { value, layout, source }));
                }
            }
        }
    }

    pub fn warn(self, diagnostics: &mut Diagnostics) {
        for (bytes, value) in self.boolean_keys.into_iter().take(MOST_KEY_WARNINGS) {
            let (input, span, word) = (diagnostics.input(), self.source.span(bytes.clone()), self.source.slice(bytes));
            let quote = Edit::Replace { input, span, text: format!("\"{word}\"") };
            diagnostics
                .warn(span, format!("kubectl reads an unquoted `{word}` as a boolean, so this key becomes `{value}`"))
                .offer(Fix::new("Quote it", [quote]));
        }
        for bytes in self.repeated_keys.into_iter().take(MOST_KEY_WARNINGS) {
            let message =
                format!("this map has `{}` already, and only the last one counts", self.source.slice(bytes.clone()));
            diagnostics.warn(self.source.span(bytes), message);
        }
    }

    fn node(&mut self, (event, bytes): Located<'a>, depth: usize) -> Result<Loaded, ReadError> {
        // A map takes far more memory than any other value.
        self.spent.values += if matches!(event, Event::MappingStart { .. }) { 2 } else { 1 };
        if self.spent.values > limits::TEXT_VALUES {
            return Err(ReadError::new(bytes, Limit::Values));
        }
        let collection = |style: StructureStyle| {
            if depth >= limits::NESTING {
                return Err(ReadError::new(bytes.clone(), Limit::Nesting));
            }
            let style = if style == StructureStyle::Flow { Style::Flow } else { Style::Block };
            Ok(Layout { bytes: bytes.clone(), style, ..Layout::default() })
        };
        let (loaded, anchor) = match event {
            Event::Alias { anchor_id, .. } => return self.alias(anchor_id, bytes, depth),
            Event::SequenceStart { style, anchor_id, .. } => (self.list(collection(style)?, depth + 1)?, anchor_id),
            Event::MappingStart { style, anchor_id, .. } => (self.map(collection(style)?, depth + 1)?, anchor_id),
            Event::Scalar { value, style, anchor_id, tag, .. } => {
                let tag = tag.as_ref().map(|tag| tag.suffix_in_namespace("tag:yaml.org,2002:").unwrap_or_default());
                (self.scalar(&value, style, tag.as_deref(), bytes)?, anchor_id)
            }
            _ => return Err(ReadError::new(bytes, Problem::MissingValue)),
        };
        if anchor != 0 {
            self.charge(json::weight(&loaded.0), &loaded.1.bytes)?;
            self.anchors.insert(anchor, loaded.clone());
        }
        Ok(loaded)
    }

    fn scalar(
        &self,
        text: &str,
        style: ScalarStyle,
        tag: Option<&str>,
        bytes: Range<usize>,
    ) -> Result<Loaded, ReadError> {
        let style = match style {
            ScalarStyle::Plain { .. } => Style::Plain,
            ScalarStyle::SingleQuoted { .. } => Style::SingleQuoted,
            ScalarStyle::DoubleQuoted { .. } => Style::DoubleQuoted,
            _ => Style::Block,
        };
        // The parser puts an omitted value before its colon.
        let start =
            bytes.start + usize::from(bytes.is_empty() && self.source.slice(bytes.start..bytes.start + 1) == ":");
        let bytes = start..start + self.source.slice(bytes).trim_end().len();
        match scalar::resolve(text, style == Style::Plain, tag) {
            Ok(value) => Ok((value, Layout { bytes, style, ..Layout::default() })),
            Err(problem) => Err(ReadError::new(bytes, problem)),
        }
    }

    /// An alias's value keeps the anchor's layout, since that is where its text stands.
    fn alias(&mut self, anchor: usize, bytes: Range<usize>, depth: usize) -> Result<Loaded, ReadError> {
        let Some(loaded) = self.anchors.get(&anchor).cloned() else {
            return Err(ReadError::new(bytes, Problem::CircularAlias));
        };
        self.charge(json::weight(&loaded.0), &bytes)?;
        if depth + json::depth(&loaded.0) > limits::NESTING {
            return Err(ReadError::new(bytes, Limit::Nesting));
        }
        Ok(loaded)
    }

    fn charge(&mut self, weight: usize, bytes: &Range<usize>) -> Result<(), ReadError> {
        self.spent.repeated += weight;
        if self.spent.repeated <= limits::ALIAS_BYTES {
            return Ok(());
        }
        Err(ReadError::new(bytes.clone(), Limit::Aliases))
    }

    fn list(&mut self, mut layout: Layout, depth: usize) -> Result<Loaded, ReadError> {
        let mut items = Vec::new();
        loop {
            let next = self.events.next()?;
            if let (Event::SequenceEnd { .. }, end) = &next {
                items.shrink_to_fit();
                return Ok((Value::Array(items), closed(layout, end)));
            }
            let (item, child) = self.member(next, depth, &mut layout)?;
            items.push(item);
            layout.children.push(child);
        }
    }

    fn map(&mut self, mut layout: Layout, depth: usize) -> Result<Loaded, ReadError> {
        // Overriding a key that `<<` has brought in is intended, so it gets no warning.
        let (mut map, mut merged_keys) = (Map::new(), HashSet::new());
        loop {
            let next = self.events.next()?;
            if let (Event::MappingEnd { .. }, end) = &next {
                return Ok((Value::Object(map), closed(layout, end)));
            }
            let (key, key_layout) = self.member(next, depth, &mut layout)?;
            let key = self.key(key, &key_layout.bytes)?;
            let next = self.events.next()?;
            let (value, mut child) = self.member(next, depth, &mut layout)?;
            if key == "<<" && key_layout.style == Style::Plain {
                let known = layout.children.len();
                merge(&mut map, &mut layout, (value, child), true)
                    .ok_or_else(|| ReadError::new(key_layout.bytes, Problem::MergeOfNoMap))?;
                merged_keys.extend(layout.children.iter().skip(known).filter_map(|it| Some(it.key.clone()?.0)));
            } else {
                let name: Box<str> = key.as_str().into();
                if map.insert(key, value).is_some() && !merged_keys.remove(&name) {
                    self.repeated_keys.push(key_layout.bytes.clone());
                }
                child.key = Some((name, key_layout.bytes));
                layout.children.push(child);
            }
        }
    }

    /// Loads a part of a collection, and stretches the collection over it.
    fn member(&mut self, first: Located<'a>, depth: usize, parent: &mut Layout) -> Result<Loaded, ReadError> {
        let (is_alias, first_end) = (first.0.is_alias(), first.1.end);
        let loaded = self.node(first, depth)?;
        parent.bytes.end = parent.bytes.end.max(if is_alias { first_end } else { loaded.1.bytes.end });
        Ok(loaded)
    }

    /// Keys are typed like values, and then printed: `on` is "true", and `0644` is "420".
    fn key(&mut self, key: Value, bytes: &Range<usize>) -> Result<String, ReadError> {
        if let Some(value) = key.as_bool().filter(|value| self.source.slice(bytes.clone()) != value.to_string()) {
            self.boolean_keys.push((bytes.clone(), value));
        }
        match key {
            Value::String(key) => Ok(key),
            Value::Bool(_) | Value::Number(_) => Ok(key.to_string()),
            _ => {
                let line = self.source.slice(self.events.line_around(bytes.start));
                let problem = if line.contains("{{") {
                    syntax_error::explain_braces(line).into()
                } else {
                    Problem::UnfitKey { kind: json::describe(&key) }
                };
                Err(ReadError::new(bytes.clone(), problem))
            }
        }
    }
}

/// A block ends with its last member, not at the token that follows it.
fn closed(mut layout: Layout, end: &Range<usize>) -> Layout {
    layout.children.shrink_to_fit();
    if layout.style == Style::Flow {
        layout.bytes.end = layout.bytes.end.max(end.end);
    }
    layout
}

/// `<<` acts where it stands, so it overwrites the keys before it. In a list of maps, an earlier one wins.
fn merge(map: &mut Map<String, Value>, layout: &mut Layout, merged: Loaded, may_be_list: bool) -> Option<()> {
    match merged {
        (Value::Object(entries), from) => {
            map.extend(entries);
            layout.children.extend(from.children);
            Some(())
        }
        (Value::Array(items), from) if may_be_list => {
            items.into_iter().zip(from.children).rev().try_for_each(|item| merge(map, layout, item, false))
        }
        _ => None,
    }
}
