//! Parser events to documents: keys, merges, aliases and their limits.

use std::{collections::HashMap, ops::Range, sync::Arc};

use granit_parser::{Event, Parser, ScalarStyle, ScanError, StrInput, StructureStyle};
use serde_json::{Map, Value};

use super::{Document, Layout, Source, Style, scalar, split, syntax_error};
use crate::{
    json, limits,
    report::{DiagnosticCode, Diagnostics, Edit, Fix, Input, Severity},
    span::Span,
};

const MOST_KEY_WARNINGS: usize = 10;

/// The documents of a stream, without the empty ones. One that cannot be read is reported and left out.
pub fn load(text: &str, diagnostics: &mut Diagnostics) -> Vec<Document> {
    if text.len() > limits::TEXT_BYTES {
        diagnostics.limit(Span::TOP, format!("this text is larger than the limit of {} MiB", limits::TEXT_BYTES >> 20));
        return Vec::new();
    }
    let source = Arc::new(Source::new(text));
    let (mut documents, mut spent) = (Vec::new(), Spent::default());
    for part in split::documents(text) {
        let parser = Parser::new_from_str(source.slice(part.clone()));
        let mut loader = Loader {
            parser,
            source: &source,
            part,
            anchors: HashMap::new(),
            spent: &mut spent,
            boolean_keys: Vec::new(),
        };
        let loaded = loader.documents(&mut documents);
        for (bytes, value) in loader.boolean_keys.into_iter().take(MOST_KEY_WARNINGS) {
            let (input, span, word) = (diagnostics.input(), source.span(bytes.clone()), source.slice(bytes));
            let quote = Edit::Replace { input, span, text: format!("\"{word}\"") };
            diagnostics
                .warn(span, format!("kubectl reads an unquoted `{word}` as a boolean, so this key becomes `{value}`"))
                .offer(Fix::new("Quote it", [quote]));
        }
        if let Err(Fault { code, bytes, message }) = loaded {
            diagnostics.add(Severity::Error, code, source.span(bytes), message);
            if code == DiagnosticCode::Limit {
                break;
            }
        }
    }
    documents
}

/// The first document of a text that a policy made, such as a patch; null if it has none.
pub fn load_value(text: &str) -> Result<Value, String> {
    let mut diagnostics = Diagnostics::new(Input::Policies);
    let first = load(text, &mut diagnostics).into_iter().next();
    match diagnostics.list().iter().find(|diagnostic| diagnostic.severity == Severity::Error) {
        Some(error) => Err(format!("line {}: {}", error.span.line, error.message)),
        None => Ok(first.map(|document| document.value).unwrap_or_default()),
    }
}

struct Fault {
    code: DiagnosticCode,
    bytes: Range<usize>,
    message: String,
}

impl Fault {
    fn syntax(bytes: Range<usize>, message: impl Into<String>) -> Self {
        Self { code: DiagnosticCode::Syntax, bytes, message: message.into() }
    }

    fn too_deep(bytes: Range<usize>) -> Self {
        let message = format!("this is nested deeper than the limit of {} levels", limits::NESTING);
        Self { code: DiagnosticCode::Limit, bytes, message }
    }
}

type Located<T> = (T, Range<usize>);
type Loaded = (Value, Layout);

/// What the whole stream has taken so far.
#[derive(Default)]
struct Spent {
    values: usize,
    /// Bytes copied for anchors and aliases.
    repeated: usize,
}

struct Loader<'a> {
    parser: Parser<'a, StrInput<'a>>,
    source: &'a Arc<Source>,
    part: Range<usize>,
    anchors: HashMap<usize, Loaded>,
    spent: &'a mut Spent,
    /// Keys such as `y` and `on`, which turn into another text.
    boolean_keys: Vec<(Range<usize>, bool)>,
}

impl<'a> Loader<'a> {
    fn documents(&mut self, into: &mut Vec<Document>) -> Result<(), Fault> {
        let mut pending = None;
        loop {
            match self.next()? {
                (Event::StreamEnd { .. }, _) => return Ok(()),
                (Event::StreamStart { .. } | Event::DocumentStart { .. }, _) => {}
                (Event::DocumentEnd { .. }, _) => into.extend(pending.take()),
                first => {
                    let (value, layout) = self.node(first, 0)?;
                    pending = (!value.is_null()).then(|| Document { value, layout, source: Arc::clone(self.source) });
                }
            }
        }
    }

    fn next(&mut self) -> Result<Located<Event<'a>>, Fault> {
        match self.parser.next_event() {
            Some(Ok((event, span))) => {
                let Range { start, end } = span.byte_range().unwrap_or_default();
                Ok((event, self.part.start + start..self.part.start + end))
            }
            Some(Err(error)) => Err(self.scan_fault(&error)),
            None => Err(Fault::syntax(self.part.end..self.part.end, "the text ends too early")),
        }
    }

    fn scan_fault(&self, error: &ScanError) -> Fault {
        let document = self.source.slice(self.part.clone());
        let offset = error.marker().byte_offset().unwrap_or(0).min(document.trim_end().len());
        let line = self.line_around(self.part.start + offset);
        let bytes = (self.part.start + offset).min(line.end)..line.end;
        if matches!(error.kind(), granit_parser::ErrorKind::RecursionLimitExceeded) {
            return Fault::too_deep(bytes);
        }
        Fault::syntax(bytes, syntax_error::explain(error, document, self.source.slice(line)))
    }

    fn line_around(&self, offset: usize) -> Range<usize> {
        let start = self.source.slice(0..offset).rfind('\n').map_or(0, |newline| newline + 1);
        start..start + self.source.slice(start..self.part.end).lines().next().map_or(0, str::len)
    }

    fn node(&mut self, (event, bytes): Located<Event<'a>>, depth: usize) -> Result<Loaded, Fault> {
        self.spent.values += 1;
        if self.spent.values > limits::TEXT_VALUES {
            let message = format!("this text holds more than the limit of {} keys and values", limits::TEXT_VALUES);
            return Err(Fault { code: DiagnosticCode::Limit, bytes, message });
        }
        let collection = |style: StructureStyle| {
            if depth >= limits::NESTING {
                return Err(Fault::too_deep(bytes.clone()));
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
            _ => return Err(Fault::syntax(bytes, "a value was expected here")),
        };
        if anchor != 0 {
            self.charge(json::weight(&loaded.0), &loaded.1.bytes)?;
            self.anchors.insert(anchor, loaded.clone());
        }
        Ok(loaded)
    }

    fn scalar(&self, text: &str, style: ScalarStyle, tag: Option<&str>, bytes: Range<usize>) -> Result<Loaded, Fault> {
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
            Err(message) => Err(Fault::syntax(bytes, message)),
        }
    }

    /// An alias's value keeps the anchor's layout, since that is where its text stands.
    fn alias(&mut self, anchor: usize, bytes: Range<usize>, depth: usize) -> Result<Loaded, Fault> {
        let Some(loaded) = self.anchors.get(&anchor).cloned() else {
            return Err(Fault::syntax(bytes, "this alias stands inside the value that it names"));
        };
        self.charge(json::weight(&loaded.0), &bytes)?;
        if depth + json::depth(&loaded.0) > limits::NESTING {
            return Err(Fault::too_deep(bytes));
        }
        Ok(loaded)
    }

    fn charge(&mut self, weight: usize, bytes: &Range<usize>) -> Result<(), Fault> {
        self.spent.repeated += weight;
        if self.spent.repeated <= limits::ALIAS_BYTES {
            return Ok(());
        }
        let message = format!("aliases repeat more than the limit of {} MiB", limits::ALIAS_BYTES >> 20);
        Err(Fault { code: DiagnosticCode::Limit, bytes: bytes.clone(), message })
    }

    fn list(&mut self, mut layout: Layout, depth: usize) -> Result<Loaded, Fault> {
        let mut items = Vec::new();
        loop {
            let next = self.next()?;
            if let (Event::SequenceEnd { .. }, end) = &next {
                return Ok((Value::Array(items), closed(layout, end)));
            }
            let (item, child) = self.member(next, depth, &mut layout)?;
            items.push(item);
            layout.children.push(child);
        }
    }

    fn map(&mut self, mut layout: Layout, depth: usize) -> Result<Loaded, Fault> {
        let mut map = Map::new();
        loop {
            let next = self.next()?;
            if let (Event::MappingEnd { .. }, end) = &next {
                return Ok((Value::Object(map), closed(layout, end)));
            }
            let (key, key_layout) = self.member(next, depth, &mut layout)?;
            let key = self.key(key, &key_layout.bytes)?;
            let next = self.next()?;
            let (value, mut child) = self.member(next, depth, &mut layout)?;
            if key == "<<" && key_layout.style == Style::Plain {
                merge(&mut map, &mut layout, (value, child), true)
                    .ok_or_else(|| Fault::syntax(key_layout.bytes, "`<<` takes a map, or a list of maps"))?;
            } else {
                child.key = Some((key.as_str().into(), key_layout.bytes));
                layout.children.push(child);
                map.insert(key, value);
            }
        }
    }

    /// Loads a part of a collection, and stretches the collection over it.
    fn member(&mut self, first: Located<Event<'a>>, depth: usize, parent: &mut Layout) -> Result<Loaded, Fault> {
        let (is_alias, first_end) = (first.0.is_alias(), first.1.end);
        let loaded = self.node(first, depth)?;
        parent.bytes.end = parent.bytes.end.max(if is_alias { first_end } else { loaded.1.bytes.end });
        Ok(loaded)
    }

    /// Keys are typed like values, and then printed: `on` is "true", and `0644` is "420".
    fn key(&mut self, key: Value, bytes: &Range<usize>) -> Result<String, Fault> {
        if let Some(value) = key.as_bool().filter(|value| self.source.slice(bytes.clone()) != value.to_string()) {
            self.boolean_keys.push((bytes.clone(), value));
        }
        match key {
            Value::String(key) => Ok(key),
            Value::Bool(_) | Value::Number(_) => Ok(key.to_string()),
            _ => {
                let line = self.source.slice(self.line_around(bytes.start));
                let message = if line.contains("{{") {
                    syntax_error::explain_braces(line).to_owned()
                } else {
                    format!("{} cannot be a key; quote it to get a string", json::describe(&key))
                };
                Err(Fault::syntax(bytes.clone(), message))
            }
        }
    }
}

/// A block ends with its last member, not at the token that follows it.
fn closed(mut layout: Layout, end: &Range<usize>) -> Layout {
    if layout.style == Style::Flow {
        layout.bytes.end = layout.bytes.end.max(end.end);
    }
    layout
}

/// `<<` acts where it stands, so it overwrites the keys before it. Of several maps the first wins.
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
