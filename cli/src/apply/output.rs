//! What `apply` prints for one result, in each of its formats.

use clap::ValueEnum;
use mutalab_engine::{
    report::{Outcome, ResourceResult, Severity, Tone},
    yaml,
};
use serde_json::json;

use super::pieces::Piece;
use crate::{
    print::{self, DIM, Detail, paint},
    sourced::Sourced,
};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Output {
    /// The verdict, findings and diff of each resource
    Diff,
    /// The admitted objects and changed targets, as YAML
    Objects,
    /// One line of JSON Patch for each resource
    Patch,
    /// The Report, with one result on each line
    Json,
}

impl Output {
    /// Text for programs.
    pub fn data(self, result: &ResourceResult) -> String {
        match self {
            Self::Diff => String::new(),
            Self::Objects if result.outcome == Outcome::Failed => String::new(),
            Self::Objects => {
                let targets = result.targets.iter().filter(|target| !target.patch.is_empty());
                let objects = std::iter::once(&result.object).chain(targets.map(|target| &target.object));
                objects.map(|object| format!("---\n{}", yaml::to_yaml(object))).collect()
            }
            Self::Patch => format!("{}\n", json!(result.patch)),
            Self::Json => serde_json::to_string(result).unwrap_or_default(),
        }
    }

    /// Text for people. Beside objects and patches, it is only what must not go unseen.
    pub fn text(self, result: &ResourceResult, piece: &Piece, sourced: &Sourced, explain: bool) -> String {
        let needs_attention = matches!(result.verdict.tone, Tone::Caution | Tone::Failure)
            || result.findings.iter().any(|finding| finding.severity != Severity::Note)
            || result.comparison.as_ref().is_some_and(|comparison| !comparison.same);
        let detail = match self {
            Self::Json => return String::new(),
            _ if explain => Detail::Trace,
            Self::Diff => Detail::Changes,
            _ if needs_attention => Detail::Findings,
            _ => return String::new(),
        };
        format!(
            "{}\n{}",
            paint(DIM, format!("{}:{}", piece.file.name, piece.line)),
            print::result(result, sourced, detail)
        )
    }
}
