//! A Report laid out for display. In messages, backticks mark code.

use std::rc::Rc;

use mutalab_engine::{
    Scenario,
    report::{Input, Outcome, Severity, Status, StepKind, Verdict},
    scenario::{Section, Setup},
    span::Span,
    view::Mark,
};
// A struct crosses as the array of its fields, which takes far less code to read than an object.
use serde_tuple::{Deserialize_tuple as Deserialize, Serialize_tuple as Serialize};

use crate::{Controls, SealedFix};

#[derive(Serialize, Deserialize)]
pub struct Screen {
    /// The Scenario after the question's changes, if it had any.
    pub changed: Option<Rc<Scenario>>,
    pub controls: Controls,
    /// The text to edit, for each section that the Scenario gives as fields.
    pub sections: Vec<(Input, String)>,
    pub dialects: Vec<String>,
    /// There is a ClusterPolicy or Policy with a mutate rule, which can be rewritten.
    pub has_classic_mutation: bool,
    pub cluster_objects: usize,
    /// The diagnostics, with the errors first.
    pub diagnostics: Vec<Remark>,
    pub offers: Vec<Remark>,
    /// An error leaves nothing worth showing in place of the last good result.
    pub is_broken: bool,
    /// One row for each resource.
    pub rows: Vec<Row>,
    /// The selected resource's result.
    pub detail: Option<Detail>,
    /// The Scenario with its Secrets emptied, if it has any.
    pub without_secrets: Option<Rc<Scenario>>,
    /// The mocks with the time pinned, if a policy read the clock.
    pub pinned: Option<PinnedMocks>,
    /// The setup with the version of Kubernetes pinned.
    pub pinned_setup: Section<Setup>,
}

/// The text of the Scenario's mocks, with the time that the run read.
#[derive(Serialize, Deserialize)]
pub struct PinnedMocks {
    pub whole: String,
    pub without_secrets: String,
}

impl Screen {
    pub fn errors(&self) -> impl Iterator<Item = &Remark> {
        self.diagnostics.iter().filter(|remark| remark.severity == Severity::Error)
    }
}

#[derive(Serialize, Deserialize)]
pub struct Row {
    pub verdict: Verdict,
    pub title: String,
    pub namespace: String,
    pub is_changed: bool,
    /// The compared policies give another result for this resource.
    pub differs: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Detail {
    /// The resource's lines in the Resource pane, if there are several resources.
    pub span: Option<Span>,
    /// Whatever the cluster refuses counts as failed.
    pub outcome: Outcome,
    pub verdict: Verdict,
    pub findings: Vec<Remark>,
    /// The index of the finding that the verdict repeats, and what the verdict leaves out of its message.
    pub quoted_finding: Option<(usize, String)>,
    /// The resource with its targets, and then what its controllers create.
    pub objects: Vec<ObjectView>,
    /// For an update, how the resource differs from its old object.
    pub update: Option<ObjectView>,
    pub calls: Vec<CallView>,
    /// Why steps did nothing, or failed.
    pub reasons: Vec<Reason>,
    /// The clause of the policy that the verdict's reason is about.
    pub cause: Option<Span>,
    /// Parents come before their children.
    pub trace: Vec<StepRow>,
    pub step: Option<StepView>,
    /// For each expression in the policies, its value nearest to the selected step.
    pub values: Vec<ValueView>,
    pub scratch: Option<Scratch>,
    pub comparison: Option<ComparisonView>,
}

/// A diagnostic, a finding or an offer.
#[derive(Serialize, Deserialize)]
pub struct Remark {
    pub severity: Severity,
    pub code: String,
    pub message: String,
    pub place: Option<Place>,
    pub step: Option<StepLink>,
    /// Further facts, each with its label.
    pub facts: Vec<(String, String)>,
    pub link: Option<String>,
    pub diff: Vec<DiffBlock>,
    pub fixes: Vec<Rc<SealedFix>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub input: Input,
    pub span: Span,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct StepLink {
    pub id: usize,
    /// The step's name, after the names of its ancestors.
    pub label: String,
    /// The step's name, after the name of its rule or policy.
    pub short: String,
}

#[derive(Serialize, Deserialize)]
pub struct ObjectView {
    pub title: String,
    /// What sets the object apart from the resource as admitted, such as "existing object".
    pub caption: String,
    /// The diff is empty when no policy changed the object.
    pub diff: Vec<DiffBlock>,
    pub yaml: Rc<str>,
    pub patch: Rc<str>,
}

/// A stretch of a diff.
#[derive(Serialize, Deserialize)]
pub struct DiffBlock {
    /// What stands for the lines until they are asked for; absent when they are shown.
    pub fold: Option<String>,
    pub hunks: Rc<Vec<Hunk>>,
}

/// Neighbouring lines of one author.
#[derive(Serialize, Deserialize)]
pub struct Hunk {
    pub step: Option<StepLink>,
    pub by_server: bool,
    pub lines: Vec<DiffLine>,
}

pub type DiffLine = (Mark, String);

#[derive(Serialize, Deserialize)]
pub struct CallView {
    pub method: String,
    pub url: String,
    /// The status is absent when no mock answered.
    pub status: Option<u16>,
    pub body: Option<Rc<str>>,
}

#[derive(Serialize, Deserialize)]
pub struct Reason {
    pub step: StepLink,
    pub status: Status,
    pub text: String,
}

#[derive(Serialize, Deserialize)]
pub struct StepRow {
    pub id: usize,
    pub depth: usize,
    pub kind: StepKind,
    pub name: String,
    pub status: Status,
    /// The step's reason, or what the step wrote.
    pub summary: String,
    pub has_children: bool,
    /// The result leaves out what the step wrote.
    pub is_hidden: bool,
}

#[derive(Serialize, Deserialize)]
pub struct StepView {
    /// The names on the way to the step, by which it is found again after an edit.
    pub key: String,
    pub link: StepLink,
    pub reason: Option<String>,
    pub span: Option<Span>,
    pub cause: Option<Span>,
    /// YAML that the user did not write.
    pub generated: Option<Rc<str>>,
    /// The object after the step, with the patches of the step and of the steps below it.
    pub object: ObjectView,
    pub before: Rc<str>,
    pub values: Vec<ValueView>,
}

#[derive(Serialize, Deserialize)]
pub struct ValueView {
    pub span: Span,
    pub expression: String,
    pub value: String,
    pub failed: bool,
    /// The step in which the expression had this value, and what to bear in mind.
    pub note: String,
}

#[derive(Serialize, Deserialize)]
pub struct Scratch {
    /// The step whose scope was used.
    pub scope: String,
    pub value: Rc<str>,
    pub failed: bool,
}

#[derive(Serialize, Deserialize)]
pub struct ComparisonView {
    pub same: bool,
    /// The sentences that say how the two results stand to each other.
    pub text: String,
    /// What the compared policies do.
    pub verdict: Verdict,
    /// The diffs from the first set's objects to the second's, where they differ.
    pub objects: Vec<ObjectView>,
}
