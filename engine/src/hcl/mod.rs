//! Manifests written in Terraform. Their documents' layouts point into the HCL.

mod blocks;
mod encode;
mod evaluate;
mod functions;
mod operators;
mod provider;
mod schema;
mod sections;
mod template;
mod term;

use std::{ops::Range, sync::Arc};

pub use sections::is_terraform;

use self::term::Term;
use crate::{
    report::{DiagnosticCode, Diagnostics, Edit, Fix, Severity},
    span::Span,
    yaml::{self, Document, Source},
};

/// Bytes of a text that holds Terraform.
const TEXT_BYTES: usize = 4 << 20;

/// Why an expression has no value.
struct Fault {
    code: DiagnosticCode,
    bytes: Range<usize>,
    message: String,
}

impl Fault {
    fn new(bytes: Range<usize>, message: impl Into<String>) -> Self {
        Self { code: DiagnosticCode::Invalid, bytes, message: message.into() }
    }
}

/// The documents of a text in which Terraform stands alone, or between `---` lines among YAML.
pub fn load(text: &str, diagnostics: &mut Diagnostics) -> Vec<Document> {
    if text.len() > TEXT_BYTES {
        diagnostics.limit(Span::TOP, format!("this Terraform is larger than the limit of {} MiB", TEXT_BYTES >> 20));
        return Vec::new();
    }
    let (sections, source) = (sections::find(text), Arc::new(Source::new(text)));
    let (terraform, others) = sections::separate(text, &sections);
    let errors =
        |diagnostics: &Diagnostics| diagnostics.list().iter().filter(|it| it.severity == Severity::Error).count();
    let errors_before = errors(diagnostics);

    let terms = match hcl_edit::parser::parse_body(&terraform) {
        Ok(body) => blocks::manifests(&body, &source, diagnostics),
        Err(error) => {
            let offset = error.location().offset();
            let is_after_marker = error.line().contains("<<") && error.message() == "expected newline";
            let cause = if is_after_marker {
                "nothing may follow a heredoc's marker, not even a space"
            } else {
                error.message()
            };
            let message = format!("this is not valid Terraform: {cause}");
            diagnostics.add(Severity::Error, DiagnosticCode::Syntax, source.span(offset..offset), message);
            Vec::new()
        }
    };
    let document = |term: &Term| Document { value: term.value(), layout: term.layout(), source: Arc::clone(&source) };
    let mut documents: Vec<(usize, Document)> = terms.iter().map(|(start, term)| (*start, document(term))).collect();
    let first = documents.iter().map(|(start, _)| *start).min().filter(|_| errors(diagnostics) == errors_before);

    documents.extend(yaml::load(&others, diagnostics).into_iter().map(|it| (it.layout.bytes.start, it)));
    documents.sort_by_key(|(start, _)| *start);
    if let Some(start) = first {
        let line = source.slice(start..text.len()).lines().next().unwrap_or_default();
        let fix = Edit::Rewrite { input: diagnostics.input(), text: as_yaml(&source, &sections, &documents) };
        diagnostics
            .note(source.span(start..start + line.len()), "this is read as Terraform, and run as the equivalent YAML")
            .offer(Fix::new("Convert to YAML", [fix]));
    }
    documents.into_iter().map(|(_, document)| document).collect()
}

/// The text with its Terraform written as YAML, and the rest as it is.
fn as_yaml(source: &Source, sections: &[Range<usize>], documents: &[(usize, Document)]) -> String {
    let (mut text, mut done) = (String::new(), 0);
    for section in sections {
        let within = documents.iter().filter(|(start, _)| section.contains(start));
        text += source.slice(done..section.start);
        text += &within.map(|(_, document)| yaml::to_yaml(&document.value)).collect::<Vec<_>>().join("---\n");
        done = section.end;
    }
    text + source.slice(done..source.text().len())
}
