//! The state of one admission, and the interfaces between the API server and the dialects.

mod facts;
mod fuel;
mod hook;
mod quirk;
mod recorder;
mod targets;
mod validator;

use std::{cell::OnceCell, mem::take, rc::Rc};

pub use facts::{Denial, Facts, Reinvocation, Unreadable};
pub use fuel::Extent;
use fuel::Overrun;
pub use hook::{Dispatcher, NativePolicies, NotInvoked, Registration, Selection, Trigger, Webhook};
use mutalab_kube::{AdmissionRequest, Cluster, Outside};
use mutalab_model::{
    report::{DiagnosticCode, Finding, Fix, Status, StepKind},
    span::Span,
};
pub use quirk::{Quirk, Sighting};
pub use recorder::{Probe, ProbeAnswer, ProbeError, Recorder};
use serde_json::Value;
pub use targets::{Existing, Targets};
pub use validator::{Action, Judge, Judgement, Ruling, Validator};

/// The name of the steps in which the server fills in defaults.
pub const DEFAULTS_STEP: &str = "API defaults";

/// How many of the latest findings are searched for one that a new finding repeats.
const RECENT_REMARKS: usize = 32;

/// The order to give to policies whose order upstream leaves open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Order {
    #[default]
    Written,
    Reversed,
    FirstLast,
    LastFirst,
}

/// What Kyverno's MutatingPolicies keep from one call to the end of the request.
#[derive(Debug, Default)]
pub struct Memory {
    /// The object as their first webhook received it, for the mutate-existing work that the call queues.
    pub queued: Option<Value>,
    /// The span of each policy that asks for reinvocation in vain, and the object's extent after that policy ran.
    pub unheeded: Vec<(Span, Extent)>,
}

pub struct Run<'a> {
    /// The request, with its objects as the first policy sees them.
    pub request: &'a AdmissionRequest,
    pub cluster: &'a Cluster,
    pub outside: &'a Outside<'a>,
    pub trace: Recorder,
    pub facts: Facts,
    pub targets: Targets,
    pub memory: Memory,
    pub extent: Extent,
    review: Rc<OnceCell<Rc<Value>>>,
    order: Order,
    overrun: Overrun,
}

impl<'a> Run<'a> {
    pub fn new(request: &'a AdmissionRequest, outside: &'a Outside<'a>, trace: Recorder, order: Order) -> Self {
        Self {
            request,
            cluster: outside.cluster,
            outside,
            trace,
            facts: Facts::default(),
            targets: Targets::default(),
            memory: Memory::default(),
            extent: Extent::default(),
            review: Rc::default(),
            order,
            overrun: Overrun::default(),
        }
    }

    /// The value of CEL's `request`, which is built once for all the policies.
    pub fn review(&self) -> Rc<Value> {
        Rc::clone(self.review.get_or_init(|| Rc::new(self.request.review_fields().into())))
    }

    /// Tries something on the same request, and leaves no step, call or finding behind. A read of the clock or of
    /// `managedFields` still counts, since the answer rests on it.
    pub fn rehearse<T>(&self, work: impl FnOnce(&mut Run<'_>) -> T) -> T {
        let outside = self.outside.spare();
        let blank = Run::new(self.request, &outside, Recorder::off(), self.order);
        let answer = work(&mut Run { extent: self.extent, review: Rc::clone(&self.review), ..blank });
        self.outside.adopt_reads(&outside);
        answer
    }

    /// Works on a further request that this one brings about, within the same trace and limits.
    pub fn follow_up<T>(&mut self, request: &AdmissionRequest, work: impl FnOnce(&mut Run<'_>) -> T) -> T {
        let mut next = Run {
            facts: take(&mut self.facts),
            overrun: take(&mut self.overrun),
            extent: Extent::of(&request.object),
            ..Run::new(request, self.outside, take(&mut self.trace), self.order)
        };
        let answer = work(&mut next);
        (self.facts, self.overrun, self.trace) = (next.facts, next.overrun, next.trace);
        answer
    }

    /// Puts a group, given in written order, into this run's order.
    pub fn arrange<T>(&mut self, group: &mut [T]) {
        if group.len() < 2 {
            return;
        }
        self.facts.order_is_open = true;
        match self.order {
            Order::Written => {}
            Order::Reversed => group.reverse(),
            Order::FirstLast => group.rotate_left(1),
            Order::LastFirst => group.rotate_right(1),
        }
    }

    /// Adds a finding, caused by the open step.
    pub fn report(&mut self, finding: Finding) {
        if self.outside.affords_remark(&finding.message) {
            self.keep(finding);
        }
    }

    /// Adds a finding unless a recent one is of the same place. It spends no fuel, so a traced run alone may look for it.
    pub fn explain(&mut self, finding: Finding) {
        if !self
            .facts
            .remarks
            .iter()
            .rev()
            .take(RECENT_REMARKS)
            .any(|it| it.span == finding.span && it.code == finding.code)
        {
            self.keep(finding);
        }
    }

    fn keep(&mut self, mut finding: Finding) {
        finding.step = finding.step.or(self.trace.open_step());
        self.facts.remarks.push(finding);
    }

    /// Notes that the open step meets a known trait of upstream. `detail` says how, for this input.
    pub fn sight(&mut self, quirk: Quirk, span: Option<Span>, detail: String, fix: Option<Fix>) {
        if self.outside.affords_remark(&detail) {
            self.facts.sightings.push(Sighting { quirk, span, detail, fix, step: self.trace.open_step() });
        }
    }

    /// Reports that this request needs a feature that is not simulated, which makes its result incomplete.
    pub fn unsupported(&mut self, span: Span, message: impl Into<String>) {
        self.give_up(DiagnosticCode::Unsupported, span, message.into());
    }

    fn give_up(&mut self, code: DiagnosticCode, span: Span, message: String) {
        self.keep(Finding::incomplete(&message).at(span));
        self.facts.gaps.push((code, span, message));
    }

    /// Ends the open step, and makes that step the cause of the findings that its expressions reported.
    pub fn close(&mut self, status: Status) {
        for finding in self.outside.take_findings() {
            let span = finding.span.or(self.trace.open_span());
            if status == Status::Failed && finding.asks_for_object() {
                self.facts.want.get_or_insert_with(|| finding.message.clone());
            }
            self.keep(finding.at(span));
        }
        self.trace.close(status);
    }

    /// Runs `work` as one step.
    pub fn step<T>(
        &mut self,
        kind: StepKind,
        name: impl std::fmt::Display,
        span: Option<Span>,
        work: impl FnOnce(&mut Self) -> (Status, T),
    ) -> T {
        self.count_step();
        self.trace.open(kind, name, span);
        let (status, answer) = work(self);
        span.into_iter().for_each(|span| self.report_excess(span));
        self.close(status);
        answer
    }
}
