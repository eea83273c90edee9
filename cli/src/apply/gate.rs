//! Which classes, findings and diagnostics fail a run.

use mutalab_engine::report::{Diagnostic, Finding, FindingCode, Severity};
use serde::Deserialize;

use super::class::Class;
use crate::{Error, Fallible};

/// One value of `--fail-on`.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FailOn {
    NewlyRefused,
    NewlyAdmitted,
    Changed,
    Same,
    Refused,
    #[serde(untagged)]
    Finding(FindingCode),
}

impl FailOn {
    pub fn parse(word: &str) -> Fallible<Self> {
        serde_json::from_value(word.trim().into()).map_err(|_| Error::UnknownFailOn)
    }

    /// Whether `--no-checks` would keep this from being found, always or at times.
    pub fn needs_checks(self) -> bool {
        matches!(self, Self::Finding(code) if mutalab_engine::needs_checks(code))
    }
}

#[derive(Clone, Copy)]
pub struct Gate<'a> {
    pub fail_on: &'a [FailOn],
    pub is_strict: bool,
}

impl Gate<'_> {
    pub fn stops(self, class: Class) -> bool {
        let names = |wanted| self.fail_on.contains(&wanted);
        // With no `--fail-on`, a comparison has to show that both sets admit everything, and alike.
        let is_default = self.fail_on.is_empty();
        match class {
            Class::NewlyRefused | Class::Denied | Class::Refused | Class::Incomplete => true,
            Class::StillRefused => is_default || names(FailOn::Refused) || names(FailOn::Same),
            Class::NewlyAdmitted => is_default || names(FailOn::NewlyAdmitted),
            Class::Changed => is_default || names(FailOn::Changed),
            Class::Mutated => names(FailOn::Changed),
            Class::Same | Class::Unchanged => names(FailOn::Same),
        }
    }

    pub fn stops_diagnostic(self, diagnostic: &Diagnostic) -> bool {
        diagnostic.severity == Severity::Error || (self.is_strict && diagnostic.severity == Severity::Warning)
    }

    pub fn stops_warning(self, finding: &Finding) -> bool {
        self.is_strict && finding.severity != Severity::Note
    }

    pub fn stops_finding(self, finding: &Finding) -> bool {
        self.stops_warning(finding) || self.fail_on.contains(&FailOn::Finding(finding.code))
    }
}
