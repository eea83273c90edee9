//! A Scenario that knows which file and line each line of its texts came from.

use std::{
    fmt,
    path::PathBuf,
    sync::{Arc, OnceLock},
};

use mutalab_engine::{
    Scenario,
    report::{Diagnostics, Input},
    scenario::Section,
    span::Span,
};
use mutalab_yaml::{self as yaml, Document, Source};

use crate::{
    Fallible,
    files::{self, File},
};

#[derive(Clone, Default)]
pub struct Sourced {
    pub scenario: Scenario,
    parts: Vec<Part>,
    /// The file whose fields are the Scenario's texts, and its layout once that is needed.
    holder: Option<(Arc<File>, OnceLock<Option<Document>>)>,
}

/// A stretch of one input that was taken from a file.
#[derive(Clone)]
struct Part {
    input: Input,
    line: u32,
    /// The byte at which the part begins in the input.
    offset: usize,
    file: Arc<File>,
    line_in_file: u32,
}

/// A stretch of a file, with the line that it begins on.
pub struct FilePlace<'a> {
    pub name: &'a str,
    pub span: Span,
    pub line: &'a str,
}

impl<'a> FilePlace<'a> {
    pub fn new(name: &'a str, text: &'a str, span: Span) -> Self {
        Self { name, span, line: text.lines().nth(span.line.saturating_sub(1) as usize).unwrap_or_default() }
    }
}

impl fmt::Display for FilePlace<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}:{}:{}", self.name, self.span.line, self.span.column)
    }
}

/// Moves a span into another text, in which line `from` of its own text is line `to`.
pub fn moved(span: Span, from: u32, to: u32) -> Span {
    let line = |line: u32| line.saturating_sub(from) + to;
    Span { line: line(span.line), end_line: line(span.end_line), ..span }
}

impl Sourced {
    pub fn detached(scenario: Scenario) -> Self {
        Self { scenario, ..Self::default() }
    }

    pub fn held_in(file: &Arc<File>, scenario: Scenario) -> Self {
        Self { scenario, parts: Vec::new(), holder: Some((Arc::clone(file), OnceLock::new())) }
    }

    pub fn add_files(&mut self, input: Input, paths: &[PathBuf]) -> Fallible<()> {
        let is_policies = matches!(input, Input::Policies | Input::Compare);
        for path in files::find(paths, if is_policies { files::POLICIES } else { files::MANIFESTS })? {
            let file = files::read(&path)?;
            if !file.text.trim_start().starts_with('{') {
                self.add(input, &file, 1, &file.text);
                continue;
            }
            // JSON objects may follow one another without `---` only in a text of nothing but JSON, so each is added on
            // its own.
            let mut line_of = files::line_counter(&file.text);
            for bytes in yaml::split_documents(&file.text) {
                self.add(input, &file, line_of(bytes.start), file.text.get(bytes).unwrap_or_default());
            }
        }
        Ok(())
    }

    /// Makes a file the whole of an input.
    pub fn replace(&mut self, input: Input, file: &Arc<File>) {
        self.parts.retain(|part| part.input != input);
        self.text_mut(input).clear();
        self.add(input, file, 1, &file.text);
    }

    /// Adds documents to the end of an input.
    pub fn add(&mut self, input: Input, file: &Arc<File>, line_in_file: u32, documents: &str) {
        let previous = self.parts.iter().rfind(|part| part.input == input);
        let (counted, line) = previous.map_or((0, 1), |part| (part.offset, part.line));
        let text = self.text_mut(input);
        if !text.is_empty() {
            text.push_str(if text.ends_with('\n') { "---\n" } else { "\n---\n" });
        }
        let offset = text.len();
        let line = line + files::line_counter(text.get(counted..).unwrap_or_default())(offset - counted) - 1;
        text.push_str(documents);
        self.parts.push(Part { input, line, offset, file: Arc::clone(file), line_in_file });
    }

    fn text_mut(&mut self, input: Input) -> &mut String {
        fn as_text<T>(section: &mut Section<T>) -> &mut String {
            match section {
                Section::Text(text) => text,
                Section::Fields(_) => {
                    *section = Section::Text(String::new());
                    as_text(section)
                }
            }
        }
        match input {
            Input::Policies => &mut self.scenario.policies,
            Input::Compare => &mut self.scenario.compare,
            Input::Resources => &mut self.scenario.resources,
            Input::OldObject => &mut self.scenario.old_object,
            Input::Cluster => &mut self.scenario.cluster,
            Input::Request => as_text(&mut self.scenario.request),
            Input::Mocks => as_text(&mut self.scenario.mocks),
            Input::Setup => as_text(&mut self.scenario.setup),
        }
    }

    /// A text that came from no file, as in a link, goes by its key in the Scenario.
    pub fn locate(&self, input: Input, span: Span) -> FilePlace<'_> {
        let own = FilePlace::new(key(input), self.scenario.text(input).unwrap_or_default(), span);
        let Some(part) = self.parts.iter().rfind(|part| part.input == input && part.line <= span.line) else {
            return self.in_holder(input, span).unwrap_or(own);
        };
        let mut place = FilePlace::new(&part.file.name, &part.file.text, moved(span, part.line, part.line_in_file));
        // A code block in a Markdown list is indented.
        let indent = place.line.strip_suffix(own.line).map_or(0, |indent| indent.chars().count() as u32);
        place.span.column += indent;
        place.span.end_column += indent;
        place
    }

    fn in_holder(&self, input: Input, span: Span) -> Option<FilePlace<'_>> {
        let (file, layout) = self.holder.as_ref()?;
        let root = layout
            .get_or_init(|| yaml::load_as(yaml::Reader::Mutalab, &file.text, &mut Diagnostics::new(input)).pop())
            .as_ref()?
            .root();
        let field = root.get("scenario").unwrap_or(root).get(key(input))?;
        let span = match field.text() {
            Some(text) => text.span_of(Source::new(text.as_str()).range(span)),
            None => field.key_span(),
        };
        Some(FilePlace::new(&file.name, &file.text, span))
    }
}

fn key(input: Input) -> &'static str {
    match input {
        Input::Policies => "policies",
        Input::Compare => "compare",
        Input::Resources => "resources",
        Input::OldObject => "oldObject",
        Input::Cluster => "cluster",
        Input::Request => "request",
        Input::Mocks => "mocks",
        Input::Setup => "setup",
    }
}
