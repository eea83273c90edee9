//! The API server's admission. This crate alone knows the order of admission, its second round, failure policies and defaults.
//!
//! A request is defaulted and given to the plugins (`custody`), to the native policies and the webhooks, and to all
//! of them again if that is due (`rounds`). It is then validated, judged by validating admission (`validators`)
//! and stored, which may set off mutate-existing (`background`) and the workload controllers.

mod background;
mod controllers;
mod crd_rules;
mod custody;
mod pod_security;
mod rounds;
mod storage;
mod validation;
mod validators;
mod webhooks;

use std::{borrow::Cow, cell::OnceCell};

use mutalab_admission::{Denial, Extent, Facts, Order, Probe, ProbeAnswer, Recorder, Run, Trigger};
use mutalab_dialect::Compiled;
use mutalab_kube::{
    AdmissionRequest, Cluster, Outside,
    profile::{Obstacle, ObstacleKind},
};
use mutalab_model::{
    fuel::Fuel,
    json,
    report::{Call, Outcome, Step, Target},
    scenario::{Mocks, Operation},
    span::Span,
};
use serde_json::Value;
pub use validation::Write;

use self::{custody::Custody, rounds::Halt, storage::Storage};

/// What a request goes through.
#[derive(Clone, Copy)]
pub struct Chain<'a> {
    pub dialects: &'a [Compiled],
    pub cluster: &'a Cluster,
    pub mocks: &'a Mocks,
    /// The fuel that all admissions through this chain share.
    pub fuel: &'a Fuel,
}

/// How much of an admission is recorded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Trace {
    #[default]
    Off,
    /// The steps with their reasons and patches, which is enough to blame one.
    Steps,
    /// The steps, with their details and the values of their expressions.
    Whole,
}

#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub trace: Trace,
    pub order: Order,
    pub probe: Option<Probe>,
    /// The installation's obstacles of these kinds are noted, and stop nothing.
    pub lifted: Vec<ObstacleKind>,
    /// Validating policies run under `engineOnly` too, as `kyverno test` runs them.
    pub validates_alone: bool,
}

/// What one admission came to, before the checks. `original`, `object`, `intended` and the targets are as the result
/// shows them, without the server's hidden changes.
#[derive(Debug, Default)]
pub struct Admitted {
    pub outcome: Outcome,
    /// The object before the policies.
    pub original: Value,
    /// The object after the policies. It equals `original` if the request is denied or stopped.
    pub object: Value,
    /// `object` with the server's hidden changes, if there can be any.
    pub whole: Option<Value>,
    pub denial: Option<Denial>,
    /// If upstream crashes, the object that the policies would have made without the crash.
    pub intended: Option<Value>,
    /// The writes to validate: that of the resource unless a policy denies it, and that of each updated target.
    pub writes: Vec<Write>,
    pub targets: Vec<Target>,
    pub calls: Vec<Call>,
    pub facts: Facts,
    pub obstacles: Vec<Obstacle>,
    pub steps: Vec<Step>,
    pub probe_answer: Option<ProbeAnswer>,
    /// The admission ran out of fuel or made something too large, and has no trace.
    pub is_stopped: bool,
    pub read_clock: bool,
    /// A policy drew a random value.
    pub is_random: bool,
}

impl Admitted {
    pub fn resource(&self) -> Option<&Write> {
        self.writes.first().filter(|write| write.target.is_none())
    }
}

impl Chain<'_> {
    pub fn admit(&self, submitted: &AdmissionRequest, settings: Settings) -> Admitted {
        let outside = Outside::within(self.fuel.clone(), self.cluster, self.mocks)
            .for_request(submitted)
            .lifting(settings.lifted);
        let mut trace = match settings.trace {
            Trace::Off => Recorder::off(),
            Trace::Steps => Recorder::on(&submitted.object, settings.probe).terse(),
            Trace::Whole => Recorder::on(&submitted.object, settings.probe),
        };
        let (custody, request) = Custody::receive(submitted, self.cluster, &mut trace);
        let mut run = Run::new(&request, &outside, trace, settings.order);
        run.extent = Extent::of(&request.object);
        run.note_size(custody.is_oversized);
        // The server receives, copies, validates and stores the object, whatever the policies do.
        run.count_walks(if request.defaults.are_made() { 24 } else { 12 });

        let admitted = self.admit_received(&submitted.object, custody, settings.validates_alone, &mut run);
        run.facts.remarks.extend(outside.take_findings());
        let calls = if admitted.is_stopped { Vec::new() } else { outside.take_calls() };
        Admitted {
            calls,
            facts: run.facts,
            obstacles: outside.obstacles(),
            read_clock: outside.read_clock(),
            is_random: outside.draws() > 0,
            ..admitted
        }
    }

    fn admit_received(
        &self,
        submitted: &Value,
        mut custody: Custody<'_>,
        validates_alone: bool,
        run: &mut Run<'_>,
    ) -> Admitted {
        let (request, before) = (run.request, &run.request.object);
        // Unless some of the server's changes are shown, the submitted object serves and a copy is spared.
        let shown_before = custody.shown.as_ref().map(|shown| match json::same(shown, submitted) {
            true => Cow::Borrowed(submitted),
            false => Cow::Owned(shown.clone()),
        });
        let storage =
            Storage { cluster: self.cluster, request, submitted, before, shown_before: shown_before.as_deref() };
        let mut object = before.clone();
        let halt = rounds::run(self.dialects, &mut custody, &mut object, run).err();
        let is_refused = matches!(halt, Some(Halt::Refused));
        let denial = if let Some(Halt::Denied(denial)) = halt { Some(denial) } else { None };

        let (shown, objections, dropped) = custody.release();
        let stored = denial.is_none().then(|| storage.store(&object, shown, !is_refused));
        let write = Write {
            target: None,
            sub_resource: request.sub_resource.clone(),
            before: before.clone(),
            after: object,
            old: request.old_object.clone(),
            objections,
            dropped,
            faults: OnceCell::new(),
        };
        let denial = run.facts.crash.take().or(denial);
        let (mut targets, mut writes) = (Vec::new(), Vec::new());
        let is_judged = (self.cluster.profile.is_installed || validates_alone) && self.has_validators_for(request);
        if let Some(stored) = stored.as_ref().filter(|_| is_judged && denial.is_none() && run.excess().is_ok())
            && (validates_alone || self.stores(&write, is_refused, request))
        {
            let untouched = (!stored.is_changed).then_some(submitted);
            self.validate(self.as_judged(request, &write.after, &stored.whole), untouched, false, run);
        }
        if run.excess().is_ok() && self.dialects.iter().any(|compiled| compiled.policies.has_targets()) {
            let is_admitted =
                denial.is_none() && run.facts.rejection().is_none() && self.stores(&write, is_refused, request);
            run.targets.shown_trigger = stored.as_ref().and_then(|stored| stored.shown.clone());
            let validated = &self.for_validation(request, &write.after, None).object;
            (targets, writes) =
                background::run(self, Trigger { object: &write.after, validated, is_admitted, is_reported: true }, run);
        }

        run.report_excess(Span::TOP);
        if run.excess().is_err() {
            // Mutalab gave up, which is no policy's failure. The half-made object and trace may be very large.
            run.trace = Recorder::off();
            let original = storage.original();
            return Admitted { object: original.clone(), original, is_stopped: true, ..Admitted::default() };
        }
        writes.splice(..0, stored.is_some().then_some(write));
        let (outcome, stored, intended) = match (stored, &denial) {
            (Some(stored), None) => {
                (if stored.is_changed { Outcome::Mutated } else { Outcome::Unchanged }, stored, None)
            }
            (stored, _) => (Outcome::Failed, storage.store_unchanged(), stored.map(|it| it.shown.unwrap_or(it.whole))),
        };
        let (object, whole) = storage.record(stored, denial.is_some(), &mut run.trace);
        // The recorder's copy of the object is freed before another is made.
        let (steps, probe_answer) = std::mem::take(&mut run.trace).finish();
        let original = storage.original();
        Admitted {
            outcome,
            original,
            object,
            whole,
            denial,
            intended,
            writes,
            targets,
            steps,
            probe_answer,
            ..Admitted::default()
        }
    }

    /// Whether the server goes through with a request that no policy denies. With `engineOnly` it always does.
    fn stores(&self, write: &Write, is_refused: bool, request: &AdmissionRequest) -> bool {
        let is_validated = matches!(request.operation, Operation::Create | Operation::Update);
        !self.cluster.profile.is_installed || (!is_refused && (!is_validated || write.is_valid(self)))
    }
}
