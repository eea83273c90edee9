//! The trace: a tree of what ran, what it wrote, and why not.

use serde::{Deserialize, Serialize};

use super::PatchOperation;
use crate::{scenario::is_default, span::Span};

/// Replaying a step means replaying its children in order, and then its own patch.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Step {
    /// Ids count from 0 within a result, in the order that steps begin.
    pub id: usize,
    pub kind: StepKind,
    pub name: String,
    pub status: Status,
    /// The step's lines in the policies.
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub span: Option<Span>,
    /// Why the step did nothing, or failed: a clause that reads after its name, such as "did not match: …".
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub reason: Option<String>,
    /// What the reason comes to, where the status alone does not tell.
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub reason_code: Option<ReasonCode>,
    /// The part of the policy that the reason is about; or, in a step that wrote, the part that did.
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub cause: Option<Span>,
    /// YAML that the user did not write, such as a generated rule.
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub detail: Option<String>,
    /// The index of the target that this step works on; absent for the resource itself.
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub target: Option<usize>,
    /// Whether the step is the server's own work, which the result leaves out because `defaults` or `plugins` is `hidden`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hidden: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "typescript", ts(type = "PatchOperation[]"))]
    pub patch: Vec<PatchOperation>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub values: Vec<Observed>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub steps: Vec<Step>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum StepKind {
    /// The API server's own work: defaulting, an admission plugin, or discarding a denied request.
    Server,
    /// The API server's second run of its admission chain. The reason says what brought it on.
    Round,
    /// Validating admission, which judges the mutated object.
    Validation,
    /// One call of a webhook.
    Webhook,
    /// One of Gatekeeper's passes over its mutators.
    Pass,
    #[default]
    Policy,
    /// A policy's run for one binding and param.
    Binding,
    Rule,
    Mutation,
    /// One `foreach` entry.
    Foreach,
    Iteration,
    Target,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Status {
    /// The step changed the object or a target.
    Applied,
    /// The step ran, and changed nothing.
    #[default]
    Unchanged,
    /// The step does not select this request.
    Unmatched,
    /// The step matched, but a condition, test or exception stopped it.
    Skipped,
    /// The step ended in an error, whether or not that denies the request.
    Failed,
    /// The step is not simulated.
    Unsupported,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum ReasonCode {
    /// The step is for other kinds of object.
    OtherKind,
    /// What the step wrote was undone before it ended, or the step is the server's and undid what the policies wrote.
    Undone,
}

/// What a variable, condition or sub-expression came to within a step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Observed {
    pub span: Span,
    /// The value, cut short if long; or the error.
    pub value: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub failed: bool,
    /// A cluster would draw another value.
    #[serde(default, skip_serializing_if = "is_default")]
    pub random: bool,
}

/// Visits steps in the order of replay. The last entry of the path is the step; the others are its ancestors.
pub fn walk_steps<'a>(steps: &'a [Step], visit: &mut impl FnMut(&[&'a Step])) {
    fn descend<'a>(steps: &'a [Step], path: &mut Vec<&'a Step>, visit: &mut dyn FnMut(&[&'a Step])) {
        for step in steps {
            path.push(step);
            descend(&step.steps, path, visit);
            visit(path);
            path.pop();
        }
    }
    descend(steps, &mut Vec::new(), visit);
}
