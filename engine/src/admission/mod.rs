//! The state of one admission, which every dialect reads and writes.

mod allowance;
mod quirk;
mod recorder;

use std::collections::{BTreeMap, BTreeSet};

pub use allowance::Extent;
pub use quirk::{Quirk, Sighting};
pub use recorder::{Probe, Recorder};
use serde_json::Value;

use crate::{
    json,
    kube::{AdmissionRequest, Cluster, Manifest, Outside, server},
    patch,
    report::{DiagnosticCode, Finding, Fix, Status, StepKind, Target},
    span::Span,
};

/// Why the request is denied.
#[derive(Clone, Debug, PartialEq)]
pub struct Denial {
    /// A sentence that names the policy and the cause, with no full stop.
    pub message: String,
    pub span: Option<Span>,
}

/// The order to give to policies whose order upstream leaves open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Order {
    #[default]
    Written,
    Reversed,
    FirstLast,
    LastFirst,
}

/// What the API server remembers between its two passes over native policies, by invocation.
#[derive(Debug, Default)]
pub struct Reinvocation {
    /// Those that ran, and asked to run again after a change.
    pub willing: BTreeSet<usize>,
    /// Whether the first pass changed the object.
    pub has_written: bool,
    /// MutatingPolicies that ask for reinvocation in vain, by position, each with the object as it left it.
    pub unheeded: Vec<(usize, Value)>,
}

pub struct Run<'a> {
    pub request: &'a AdmissionRequest,
    pub cluster: &'a Cluster,
    pub outside: &'a Outside<'a>,
    pub trace: Recorder,
    pub reinvocation: Reinvocation,
    /// Set only when upstream would crash: the object had it not.
    pub intended: Option<Value>,
    /// Upstream has crashed on this request. The policies go on, to show what was intended, and then it is denied.
    pub crash: Option<Denial>,
    /// The object as Kyverno's MutatingPolicy webhook received it, kept for the mutate-existing work that it queues.
    pub trigger: Option<Value>,
    pub order: Order,
    /// Whether `arrange` had a choice to make.
    pub order_is_open: bool,
    pub findings: Vec<Finding>,
    pub sightings: Vec<Sighting>,
    pub targets: Vec<Target>,
    /// What the run met in the policies and could not simulate.
    pub refusals: Vec<(DiagnosticCode, Span, String)>,
    pub extent: Extent,
    /// The server's defaults or plugins have taken the object past `limits::OBJECT_BYTES`.
    pub is_oversized: bool,
    /// The footprint of the targets, with what was written to them.
    target_bytes: usize,
    steps: usize,
    has_reported_excess: bool,
    /// The index of each target, by its name, namespace, kind and group.
    target_indices: BTreeMap<[String; 4], usize>,
}

impl<'a> Run<'a> {
    pub fn new(request: &'a AdmissionRequest, outside: &'a Outside<'a>, trace: Recorder, order: Order) -> Self {
        Self {
            request,
            cluster: outside.cluster,
            outside,
            trace,
            reinvocation: Reinvocation::default(),
            intended: None,
            crash: None,
            trigger: None,
            order,
            order_is_open: false,
            findings: Vec::new(),
            sightings: Vec::new(),
            targets: Vec::new(),
            refusals: Vec::new(),
            extent: Extent::default(),
            is_oversized: false,
            target_bytes: 0,
            steps: 0,
            has_reported_excess: false,
            target_indices: BTreeMap::new(),
        }
    }

    /// Puts a group, given in written order, into this run's order.
    pub fn arrange<T>(&mut self, group: &mut [T]) {
        if group.len() < 2 {
            return;
        }
        self.order_is_open = true;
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

    fn keep(&mut self, mut finding: Finding) {
        finding.step = finding.step.or(self.trace.open_step());
        self.findings.push(finding);
    }

    /// Notes that the open step meets a known trait of upstream. `detail` says how, for this input.
    pub fn sight(&mut self, quirk: Quirk, span: Option<Span>, detail: String, fix: Option<Fix>) {
        if self.outside.affords_remark(&detail) {
            self.sightings.push(Sighting { quirk, span, detail, fix, step: self.trace.open_step() });
        }
    }

    /// This request needs a feature that is not simulated, so its result is incomplete.
    pub fn unsupported(&mut self, span: Span, message: impl Into<String>) {
        self.give_up(DiagnosticCode::Unsupported, span, message.into());
    }

    fn give_up(&mut self, code: DiagnosticCode, span: Span, message: String) {
        self.keep(Finding::incomplete(&message).at(span));
        self.refusals.push((code, span, message));
    }

    /// Ends the open step, and makes it the cause of what its expressions reported.
    pub fn close(&mut self, status: Status) {
        for finding in self.outside.take_findings() {
            let span = finding.span.or(self.trace.open_span());
            self.keep(finding.at(span));
        }
        self.trace.close(status);
    }

    /// Defaults the object again, as the server does after a mutation, if the request asks for defaults.
    pub fn apply_defaults(&mut self, object: &mut Value) {
        if self.request.defaults && self.excess().is_ok() {
            self.count_walks(4);
            server::apply_defaults(object, &self.cluster.schemas);
            self.is_oversized = json::is_oversized(object);
            if !self.is_oversized {
                self.trace.server_step(DEFAULTS_STEP, object);
            }
        }
    }

    /// Selects an existing object as a target, and returns its index. Selecting it again gives the same one.
    pub fn select_target(&mut self, existing: &Value) -> usize {
        let identity = [existing.name(), existing.namespace(), existing.kind(), existing.group()].map(str::to_owned);
        *self.target_indices.entry(identity).or_insert_with(|| {
            self.target_bytes += json::footprint(existing);
            self.targets.push(Target { object: existing.clone(), original: existing.clone(), ..Target::default() });
            self.targets.len() - 1
        })
    }

    /// Selects a target that is written through a subresource, which has update rules of its own.
    pub fn select_target_through(&mut self, existing: &Value, sub_resource: &str) {
        let index = self.select_target(existing);
        if let Some(target) = self.targets.get_mut(index) {
            sub_resource.clone_into(&mut target.sub_resource);
        }
    }

    /// Works on a target within a step of its own. `work` gets the target as earlier steps left it;
    /// unless it ends in `Status::Failed`, what it makes of it is stored.
    pub fn with_target(
        &mut self,
        existing: &Value,
        span: Option<Span>,
        work: impl FnOnce(&mut Self, &mut Value) -> Status,
    ) {
        if self.excess().is_err() {
            return;
        }
        let index = self.select_target(existing);
        let mut object = self.targets.get(index).map_or(existing, |target| &target.object).clone();
        let outer = std::mem::replace(&mut self.extent, Extent::of(&object));
        self.count_step();
        self.count_walks(6);
        self.trace.open_target(index, &object, span);
        let status = work(self, &mut object);
        self.target_bytes += 2 * self.extent.written;
        self.report_excess(span.unwrap_or(Span::TOP));
        self.extent = outer;
        if let Some(target) = self.targets.get_mut(index) {
            if status != Status::Failed {
                target.patch = patch::diff(&target.original, &object);
                target.object = object;
            }
            self.trace.sync(&target.object);
        }
        self.close(status);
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

/// The name of the steps in which the server fills in defaults.
pub const DEFAULTS_STEP: &str = "API defaults";
