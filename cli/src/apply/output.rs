//! What `apply` prints for one result, in each of its formats.

use clap::ValueEnum;
use mutalab_engine::report::{Outcome, ResourceResult, Tone};
use mutalab_yaml as yaml;
use serde_json::json;

use super::pieces::Piece;
use crate::{
    print::{DIM, ResultText, Verbosity, paint},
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
            Self::Objects => {
                let is_refused = |target| result.findings.iter().any(|it| it.is_refusal() && it.target == target);
                if result.outcome == Outcome::Failed || is_refused(None) {
                    return String::new();
                }
                let targets = result.targets.iter().enumerate();
                let stored = targets.filter(|(index, target)| !target.patch.is_empty() && !is_refused(Some(*index)));
                let objects = std::iter::once(&result.object).chain(stored.map(|(_, target)| &target.object));
                objects.map(|object| format!("---\n{}", yaml::to_yaml(object))).collect()
            }
            Self::Patch => format!("{}\n", json!(result.patch)),
            Self::Json => serde_json::to_string(result).unwrap_or_default(),
        }
    }

    /// Text for people. With `objects` and `patch` it has only what must not go unseen, such as a refusal.
    pub fn text(self, result: &ResourceResult, piece: &Piece, sourced: &Sourced, explain: bool) -> Option<ResultText> {
        let is_grave = result.is_refused() || result.comparison.as_ref().is_some_and(|comparison| !comparison.same);
        let has_findings = result.has_warnings();
        let detail = match self {
            Self::Json => return None,
            _ if explain => Verbosity::Trace,
            Self::Diff => Verbosity::Changes,
            _ if is_grave || has_findings || result.verdict.tone == Tone::Caution => Verbosity::Findings,
            _ => return None,
        };
        let mut block = ResultText::of(result, sourced, detail);
        block.head.insert_str(0, &(paint(DIM, format!("{}:{}", piece.file.name, piece.line)) + "\n"));
        block.is_only_findings = detail == Verbosity::Findings && has_findings && !is_grave;
        Some(block)
    }
}
