//! One entry of `mutations`, and the status of a step that runs several.

use mutalab_admission::Run;
use mutalab_cel::{self as cel, Declarations, Expected, Program};
use mutalab_model::{
    json,
    report::{Diagnostics, Fix, ReasonCode, Status},
    span::Span,
};
use mutalab_yaml::{
    Node, Text,
    shape::{Shape, optional},
};
use serde_json::Value;

use super::{Evaluator, Stop, apply_configuration, json_patch};

pub static EXPRESSION: Shape = Shape::Struct(&[optional("expression", &Shape::String)]);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PatchType {
    JsonPatch,
    ApplyConfiguration,
}

impl PatchType {
    pub const ALL: [Self; 2] = [Self::JsonPatch, Self::ApplyConfiguration];

    pub fn of(mutation: Node<'_>) -> Option<Self> {
        Self::ALL.into_iter().find(|it| it.name() == mutation.str("patchType"))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::JsonPatch => "JSONPatch",
            Self::ApplyConfiguration => "ApplyConfiguration",
        }
    }

    /// The field of a mutation that holds its expression.
    pub fn field(self) -> &'static str {
        match self {
            Self::JsonPatch => "jsonPatch",
            Self::ApplyConfiguration => "applyConfiguration",
        }
    }
}

/// What becomes of an apply configuration that mentions an atomic field.
#[derive(Clone, Debug)]
pub enum Atomic {
    Replaced,
    /// The patch is refused. The fix lifts the refusal, where the dialect has a setting for that.
    Refused(Option<Fix>),
}

#[derive(Debug)]
pub struct Mutation {
    /// The position in `mutations`, counted from 1.
    pub number: usize,
    pub span: Span,
    pub patch_type: PatchType,
    pub program: Program,
}

impl Mutation {
    pub fn compile(
        (number, span, patch_type): (usize, Span, PatchType),
        text: Text,
        declarations: Declarations<'_>,
        diagnostics: &mut Diagnostics,
    ) -> Option<Self> {
        let expected = if patch_type == PatchType::JsonPatch { Expected::JsonPatches } else { Expected::Object };
        Some(Self { number, span, patch_type, program: cel::compile(text, declarations, expected, diagnostics)? })
    }

    /// Returns `Applied`, `Unchanged` or `Skipped`, or `Failed` where upstream would crash. The open step gets the
    /// patch or the reason. After a failure the object may be half changed, and the trace does not record that change.
    pub fn apply(
        &self,
        object: &mut Value,
        atomic: &Atomic,
        evaluator: &mut Evaluator<'_>,
        run: &mut Run<'_>,
    ) -> Result<Status, Stop> {
        let had_crashed = evaluator.crash.is_some();
        let status = match self.patch_type {
            PatchType::JsonPatch => json_patch::apply(&self.program, object, evaluator, run),
            PatchType::ApplyConfiguration => apply_configuration::apply(&self.program, object, atomic, evaluator, run),
        };
        if status == Err(Stop::GaveUp) {
            run.trace.sync(object);
        }
        match evaluator.crash.as_ref().filter(|_| !had_crashed) {
            Some(crash) => {
                run.trace.because(Some(crash.span), || format!("failed: {}", crash.message));
                status.map(|_| Status::Failed)
            }
            None => status,
        }
    }
}

/// Sums up the statuses of several mutations for the step that contains them.
pub struct Tally {
    /// The object before the mutations. Only the trace needs this copy, and a large object is not copied.
    before: Option<Value>,
    status: Status,
}

impl Tally {
    pub fn new(object: &Value, run: &mut Run<'_>) -> Self {
        Self { before: run.copy_for_trace(object), status: Status::Unchanged }
    }

    pub fn add(&mut self, status: Status) {
        self.status = weightier(self.status, status);
    }

    pub fn finish(self, object: &Value, run: &mut Run<'_>) -> Status {
        if self.status == Status::Applied && self.before.is_some_and(|before| json::same(&before, object)) {
            let why = "changed nothing: what it writes is undone again, by itself or by the API server's defaults";
            run.trace.because(None, || why.to_owned());
            run.trace.classify_reason(Some(ReasonCode::Undone));
        }
        self.status
    }
}

/// The status of a step whose children have these two statuses.
pub fn weightier(first: Status, second: Status) -> Status {
    use Status::{Applied, Failed, Skipped, Unchanged, Unmatched, Unsupported};
    let order = [Applied, Failed, Unsupported, Unchanged, Skipped, Unmatched];
    order.into_iter().find(|status| [first, second].contains(status)).unwrap_or(first)
}
