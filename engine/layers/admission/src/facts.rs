//! The facts that an admission comes across, from which its findings and its verdict are made afterwards.

use mutalab_kube::server::FieldError;
use mutalab_model::{
    report::{DiagnosticCode, Finding, FindingCode},
    span::Span,
};

use super::{Judgement, Sighting};

#[derive(Debug, Default)]
pub struct Facts {
    /// The findings of dialects and expressions. The run itself never reads them.
    pub remarks: Vec<Finding>,
    pub sightings: Vec<Sighting>,
    /// The parts of the policies that the run could not simulate.
    pub gaps: Vec<(DiagnosticCode, Span, String)>,
    /// Upstream has crashed on this request. The policies go on, to show what was intended, and then the request is denied.
    pub crash: Option<Denial>,
    /// A native policy's JSON patch gave an object that the server cannot decode, which ends the request.
    pub unreadable: Option<Unreadable>,
    /// The API server could not evaluate a webhook's match condition, and denies the request in its own name.
    pub has_failed_condition: bool,
    /// What the validating rules made of the resource, each with its step.
    pub judgements: Vec<(Judgement, Option<usize>)>,
    pub reinvocations: Vec<Reinvocation>,
    /// Says which object is not among the cluster objects, if a policy has failed without it.
    pub want: Option<String>,
    /// Some policies could have run in another order.
    pub order_is_open: bool,
}

impl Facts {
    /// The judgement by which validating admission refuses the resource, if it does.
    pub fn rejection(&self) -> Option<&Judgement> {
        self.judgements.iter().map(|(judgement, _)| judgement).find(|judgement| judgement.denies())
    }

    /// Whether the run left nothing out, and lacked no data.
    pub fn are_complete(&self) -> bool {
        self.remarks.iter().all(|remark| remark.code != FindingCode::Incomplete)
    }
}

/// Why the request is denied.
#[derive(Clone, Debug, PartialEq)]
pub struct Denial {
    /// A sentence that names the policy and the cause, with no full stop.
    pub message: String,
    pub span: Option<Span>,
}

#[derive(Clone, Debug)]
pub struct Unreadable {
    pub fault: FieldError,
    pub span: Span,
    pub step: Option<usize>,
}

/// A step of the trace in which the server runs something for the second time.
#[derive(Clone, Debug)]
pub struct Reinvocation {
    pub step: usize,
    /// The author of the change that made the second run due, such as "the ServiceAccount plugin".
    pub cause: String,
}
