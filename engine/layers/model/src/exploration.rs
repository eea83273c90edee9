//! What a search for inputs has found.

use serde::{Deserialize, Serialize};

use crate::{
    report::{Diagnostic, Input, Severity},
    scenario::{Scenario, is_default},
    span::Span,
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Exploration {
    /// The number of distinct inputs that were tried. A cluster without the policies would accept each.
    pub tried: usize,
    /// Of those, the number on which a policy changed something or failed, with a complete result.
    pub acted: usize,
    /// Of those tried, the number with an incomplete result. They count for nothing else.
    pub undecided: usize,
    pub coverage: Vec<Coverage>,
    /// One for each distinct cause, each as small as the search could make it.
    pub counterexamples: Vec<Counterexample>,
    /// What the search made up, or could not vary or know. Each is a clause.
    pub gaps: Vec<String>,
    /// Messages about the inputs as text. After an error nothing is tried.
    pub diagnostics: Vec<Diagnostic>,
}

impl Exploration {
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
    }

    /// Whether the search found nothing, although it made the policies act and knows the result of every input.
    pub fn succeeded(&self) -> bool {
        self.counterexamples.is_empty() && self.acted > 0 && self.undecided == 0 && !self.has_errors()
    }

    /// [`Self::succeeded`], for a search with `compare`.
    pub fn found_no_difference(&self) -> bool {
        self.succeeded()
    }

    /// The outcome in a sentence or two.
    pub fn summary(&self) -> String {
        let counted = |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        let is_comparison = self.coverage.iter().any(|part| part.input == Input::Compare)
            || self.counterexamples.iter().any(|it| it.kind == CounterexampleKind::Differs);
        let noun = if is_comparison { "difference" } else { "fault" };
        let covered = self.coverage.iter().filter(|part| part.taken && part.not_taken).count();
        let (tried, parts) = (counted(self.tried, "input"), self.coverage.len());
        let extent = format!("{tried}, which covered {covered} of {parts} rules, conditions and branches");
        match (self.counterexamples.len(), self.undecided) {
            _ if self.has_errors() => "Nothing was tried, since an input has an error.".to_owned(),
            (0, 0) if self.acted == 0 => format!("No policy acted on any of {tried}, so the search shows nothing."),
            (0, 0) => format!("Found no {noun} in {extent}. That is a search, and not a proof."),
            (0, undecided) => format!("Found no {noun} in {extent}, but cannot tell the result of {undecided}."),
            (count, _) => format!("Found {} in {extent}.", counted(count, noun)),
        }
    }
}

/// One part of a policy, and the ways that inputs took it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Coverage {
    /// `policies` or `compare`.
    pub input: Input,
    pub kind: CoverageKind,
    pub name: String,
    pub span: Span,
    /// On some input the rule or loop changed something, or the condition, anchor or branch held.
    pub taken: bool,
    /// On some input it did not.
    pub not_taken: bool,
}

impl Coverage {
    /// What no input made the part do, as a clause that reads after its name.
    pub fn lack(&self) -> Option<&'static str> {
        let writes = matches!(self.kind, CoverageKind::Rule | CoverageKind::Loop);
        match (self.taken, self.not_taken) {
            (true, true) => None,
            (false, false) => Some("was never reached"),
            (false, true) => Some(if writes { "never changed anything" } else { "never held" }),
            (true, false) => Some(if writes { "always changed something" } else { "always held" }),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum CoverageKind {
    /// A rule, a mutation or a mutator.
    Rule,
    /// A `foreach` entry.
    Loop,
    Condition,
    Anchor,
    /// One of Gatekeeper's `pathTests`.
    Test,
    /// The condition of a `? :`, or the optional before an `orValue`, which holds if it has a value.
    Branch,
}

impl CoverageKind {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Rule => "rule",
            Self::Loop => "loop",
            Self::Condition => "condition",
            Self::Anchor => "anchor",
            Self::Test => "test",
            Self::Branch => "branch",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Counterexample {
    pub kind: CounterexampleKind,
    /// Names and values stand in backticks.
    pub message: String,
    /// The text that `span` is in: `policies` or `compare`.
    pub input: Input,
    /// The part of a policy to blame.
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub span: Option<Span>,
    /// It has one resource, and its result shows the fault.
    pub scenario: Scenario,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum CounterexampleKind {
    /// The two sets of policies do not give the same result.
    Differs,
    /// A policy ends in an error, which denies the request or its Pod.
    Denies,
    /// The cluster refuses what the policies make of the object.
    Refused,
    NotIdempotent,
    BreaksUpdates,
}

impl CounterexampleKind {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Differs => "differs",
            Self::Denies => "denies",
            Self::Refused => "refused",
            Self::NotIdempotent => "not-idempotent",
            Self::BreaksUpdates => "breaks-updates",
        }
    }
}

/// How far a search has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Progress {
    pub tried: usize,
    /// The number of inputs after which the search ends. It ends sooner if it runs out of new ones.
    pub planned: usize,
    /// The number of counterexamples so far.
    pub found: usize,
}
