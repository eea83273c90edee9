//! A rewrite of policies, and what is known of it.

use serde::{Deserialize, Serialize};

use crate::{exploration::Exploration, report::Diagnostic};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Migration {
    /// Every rule was translated with its meaning, and no search found a difference.
    pub succeeded: bool,
    /// What replaces the policies: the new ones, and whatever of the old ones stays. It is empty if they have an error.
    pub yaml: String,
    /// Messages about the policies, at their lines. An error names what is not translated, or may differ.
    pub notes: Vec<Diagnostic>,
    /// One comparison for each policy. If there are several and all agree, a last one compares them together.
    pub checks: Vec<MigrationCheck>,
}

/// The search for a difference between policies and their rewrite.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct MigrationCheck {
    /// The policy's name, or "" for all of them together.
    pub name: String,
    /// The texts that were compared. The spans of `exploration` are places in these.
    pub policies: String,
    pub compare: String,
    pub exploration: Exploration,
}

/// The kind of policy that a rewrite is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "MigrationTarget"))]
pub enum Target {
    /// Kyverno's MutatingPolicy, or NamespacedMutatingPolicy.
    MutatingPolicy,
    /// Kubernetes' MutatingAdmissionPolicy, with its binding.
    AdmissionPolicy,
}
