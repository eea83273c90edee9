//! The classes that resources fall into.

use mutalab_engine::report::{Outcome, Relation, ResourceResult, Tone};

/// Each resource is in exactly one class. The gravest come first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    NewlyRefused,
    /// A policy denies the request.
    Denied,
    /// The API server refuses the result, or a workload's Pod.
    Refused,
    Incomplete,
    /// Both sets of policies have it refused, so it counts among the same.
    StillRefused,
    NewlyAdmitted,
    Changed,
    Mutated,
    Same,
    Unchanged,
}

impl Class {
    pub fn of(result: &ResourceResult) -> Self {
        match result.comparison.as_ref().map(|comparison| comparison.relation) {
            Some(Relation::NewlyRefused) => Self::NewlyRefused,
            Some(Relation::NewlyAdmitted) => Self::NewlyAdmitted,
            Some(Relation::Changed) => Self::Changed,
            Some(Relation::Unknown) => Self::Incomplete,
            Some(Relation::Same) if result.is_refused() => Self::StillRefused,
            Some(Relation::Same) => Self::Same,
            None if result.verdict.tone == Tone::Failure && result.outcome == Outcome::Failed => Self::Denied,
            None if result.verdict.tone == Tone::Failure => Self::Refused,
            None if !result.succeeded() => Self::Incomplete,
            None if changes_anything(result) => Self::Mutated,
            None => Self::Unchanged,
        }
    }

    /// The name for programs.
    pub fn id(self) -> &'static str {
        self.names().0
    }

    /// The words that follow a count.
    pub fn words(self) -> &'static str {
        self.names().1
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::NewlyRefused => ("newly-refused", "newly refused"),
            Self::Denied => ("denied", "denied"),
            Self::Refused => ("refused", "refused by the API server"),
            Self::Incomplete => ("incomplete", "incomplete"),
            Self::StillRefused => ("refused", "refused by both sets"),
            Self::NewlyAdmitted => ("newly-admitted", "newly admitted"),
            Self::Changed => ("changed", "changed"),
            Self::Mutated => ("mutated", "mutated"),
            Self::Same => ("same", "same"),
            Self::Unchanged => ("unchanged", "unchanged"),
        }
    }
}

/// Whether the policies change the resource, what its controllers create, or a target.
pub fn changes_anything(result: &ResourceResult) -> bool {
    result.family().any(|member| {
        member.outcome == Outcome::Mutated || member.targets.iter().any(|target| !target.patch.is_empty())
    })
}
