//! Why a Terraform text, or one of its blocks, cannot be read.

use std::ops::Range;

use mutalab_model::{
    limits,
    report::{Diagnostic, DiagnosticCode, Diagnostics, Severity},
};
use mutalab_yaml::Source;

#[derive(Debug)]
pub struct TerraformError {
    bytes: Range<usize>,
    problem: Problem,
}

#[derive(Debug, thiserror::Error)]
pub enum Problem {
    /// `cause` is the parser's own account.
    #[error("this is not valid Terraform: {cause}")]
    Syntax { cause: String },
    #[error("this is not valid Terraform: nothing may follow a heredoc's marker, not even a space")]
    TextAfterMarker,
    #[error("this block needs a type and a name")]
    NoLabels,
    #[error("this resource needs `manifest = {{ … }}`")]
    NoManifest,
    #[error("the metio/k8s provider has no such data source; use `kubernetes_manifest`")]
    NoDataSource,
    #[error("Mutalab does not evaluate grouping with `...`")]
    Grouping,
    #[error("Mutalab does not evaluate `[*]`; write it with `for`")]
    Splat,
    #[error("this does not come to a finite number")]
    NotFinite,
    #[error("this is {kind} that has no `{key}`")]
    NoElement { kind: &'static str, key: String },
    #[error("`{written}` cannot be resolved: {why}")]
    Unresolved { written: String, why: &'static str },
    #[error("{wanted} is needed here, and this is {found}")]
    WrongType { wanted: &'static str, found: &'static str },
    #[error("this is not JSON: {0}")]
    NotJson(serde_json::Error),
    #[error("this must be one YAML document, not {0}")]
    DocumentCount(usize),
    #[error("line {} of this YAML: {}", .0.span.line, .0.message)]
    NotYaml(Box<Diagnostic>),
    #[error("the metio/k8s provider has no nested blocks: write `{name} = {{`")]
    NestedBlock { name: String },
    #[error("`{function}` cannot be resolved: no file is read here, so give its YAML instead")]
    ReadsFile { function: String },
    #[error("Mutalab does not evaluate `{function}` with these arguments; write its result here")]
    UnknownCall { function: String },
    #[error("this Terraform is past a limit: {cause}")]
    ParserLimit { cause: String },
    #[error("this is nested deeper than the limit of {} levels", limits::NESTING)]
    TooDeep,
    #[error("this makes more than the limit of {most} instances")]
    TooManyInstances { most: usize },
    #[error("these expressions make more than the limit of {} MiB of values", .most_bytes >> 20)]
    TooManyValues { most_bytes: usize },
}

impl TerraformError {
    pub fn new(bytes: Range<usize>, problem: Problem) -> Self {
        Self { bytes, problem }
    }

    pub fn is_limit(&self) -> bool {
        self.code() == DiagnosticCode::Limit
    }

    pub fn report(&self, source: &Source, diagnostics: &mut Diagnostics) {
        diagnostics.add(Severity::Error, self.code(), source.span(self.bytes.clone()), self.problem.to_string());
    }

    fn code(&self) -> DiagnosticCode {
        match &self.problem {
            Problem::Syntax { .. } | Problem::TextAfterMarker => DiagnosticCode::Syntax,
            Problem::NotYaml(cause) => cause.code,
            Problem::ParserLimit { .. }
            | Problem::TooDeep
            | Problem::TooManyInstances { .. }
            | Problem::TooManyValues { .. } => DiagnosticCode::Limit,
            _ => DiagnosticCode::Invalid,
        }
    }
}

/// hcl-edit's error has a position and a message, but no kind, so this conversion has to read the message.
/// `engine/tests/terraform.rs` meets both of the messages that it looks for.
impl From<hcl_edit::parser::Error> for TerraformError {
    fn from(error: hcl_edit::parser::Error) -> Self {
        let (offset, cause) = (error.location().offset(), error.message().to_owned());
        let problem = if cause.contains("expected at most") {
            Problem::ParserLimit { cause }
        } else if error.line().contains("<<") && cause == "expected newline" {
            Problem::TextAfterMarker
        } else {
            Problem::Syntax { cause }
        };
        Self::new(offset..offset, problem)
    }
}
