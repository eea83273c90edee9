//! Reads the manifests that a Terraform file makes. The layout of each document points into the Terraform text, so that
//! diagnostics and traces do too.

mod blocks;
mod convert;
mod encode;
mod error;
mod evaluate;
mod functions;
mod operators;
mod provider;
mod schema;
pub mod sections;
mod template;
mod term;
pub mod tokens;

use std::sync::Arc;

use mutalab_model::{
    report::{Diagnostics, Edit, Fix},
    sort::SharedSort,
    span::Span,
};
use mutalab_yaml::{self as yaml, Document, Source};
pub use sections::{is_piece, is_terraform};

use self::{
    error::{Problem, TerraformError},
    term::Term,
};

/// The most bytes in a text that holds Terraform.
const TEXT_BYTES: usize = 4 << 20;

/// The documents of a text in which Terraform stands alone, or between `---` lines among YAML.
pub fn load(text: &str, diagnostics: &mut Diagnostics) -> Vec<Document> {
    if text.len() > TEXT_BYTES {
        diagnostics.limit(Span::TOP, format!("this Terraform is larger than the limit of {} MiB", TEXT_BYTES >> 20));
        return Vec::new();
    }
    let (sections, source) = (sections::find(text), Arc::new(Source::new(text)));
    let (terraform, others) = sections::separate(text, &sections);
    let mut terms = Vec::new();
    let is_sound = diagnostics.accept(|diagnostics| match hcl_edit::parser::parse_body(&terraform) {
        Ok(body) => terms = blocks::manifests(&body, &source, diagnostics),
        Err(error) => TerraformError::from(error).report(&source, diagnostics),
    });
    let document = |term: &Term| Document { value: term.value(), layout: term.layout(), source: Arc::clone(&source) };
    let mut documents: Vec<(usize, Document)> = terms.iter().map(|(start, term)| (*start, document(term))).collect();
    let first = documents.iter().map(|(start, _)| *start).min().filter(|_| is_sound.is_some());

    documents.extend(yaml::load(&others, diagnostics).into_iter().map(|it| (it.layout.bytes.start, it)));
    documents.shared_sort_by_key(|(start, _)| *start);
    if let Some(start) = first {
        let line = source.slice(start..text.len()).lines().next().unwrap_or_default();
        let fix = Edit::Rewrite { input: diagnostics.input(), text: convert::to_yaml(&source, &sections, &documents) };
        diagnostics
            .note(source.span(start..start + line.len()), "this is read as Terraform, and run as the equivalent YAML")
            .offer(Fix::new("Convert to YAML", [fix]));
    }
    documents.into_iter().map(|(_, document)| document).collect()
}
