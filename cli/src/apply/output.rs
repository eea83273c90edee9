//! The formats of `apply`, and what those for programs print for one result.

use clap::ValueEnum;
use mutalab_engine::report::{Outcome, ResourceResult};
use mutalab_kube::Manifest;
use mutalab_yaml as yaml;
use serde::Serialize;
use serde_json::json;

use super::ledger::Place;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Output {
    /// Verdicts, findings and diffs, with equal ones told once
    Diff,
    /// The admitted objects and changed targets, as YAML
    Objects,
    /// One line of JSON Patch for each resource
    Patch,
    /// The Report, with one result on each line
    Json,
    /// A comment for a pull request
    Markdown,
    /// SARIF 2.1.0, for code scanning
    Sarif,
    /// Annotations for GitHub Actions
    Github,
}

#[derive(Serialize)]
struct Placed<'a> {
    #[serde(flatten)]
    result: &'a ResourceResult,
    file: &'a str,
    line: u32,
    namespace: &'a str,
}

impl Output {
    /// Whether the output is made to be posted where others read it.
    pub fn is_public(self) -> bool {
        matches!(self, Self::Markdown | Self::Sarif | Self::Github)
    }

    /// Text for programs, which is printed as soon as the result is known.
    pub fn data(self, result: &ResourceResult, place: &Place) -> String {
        match self {
            Self::Diff | Self::Markdown | Self::Sarif | Self::Github => String::new(),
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
            Self::Json => {
                let placed =
                    Placed { result, file: &place.file, line: place.line, namespace: result.object.namespace() };
                serde_json::to_string(&placed).unwrap_or_default()
            }
        }
    }
}
