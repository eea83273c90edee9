//! One admission: the server's own changes, then the policies in order.

mod server_steps;

use serde_json::Value;

use crate::{
    admission::{Denial, Extent, Order, Probe, Recorder, Run, Sighting},
    budget::Budget,
    dialect::{Compiled, Phase},
    json,
    kube::{AdmissionRequest, Cluster, Outside, server::Objection},
    report::{Call, DiagnosticCode, Finding, FindingCode, Outcome, Step, Target},
    scenario::Mocks,
    span::Span,
};

/// What a request goes through.
#[derive(Clone, Copy)]
pub struct Chain<'a> {
    pub dialects: &'a [Compiled],
    pub cluster: &'a Cluster,
    pub mocks: &'a Mocks,
    /// All admissions through this chain draw on it.
    pub budget: &'a Budget,
}

#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub trace: bool,
    pub order: Order,
    pub probe: Option<Probe>,
}

/// What one admission came to, before the checks.
#[derive(Debug)]
pub struct Admitted {
    /// The object as the first policy saw it.
    pub seen: Value,
    /// After the policies; equal to `seen` if the request is denied, or stopped.
    pub object: Value,
    /// The object, or what was intended, before the server dropped from it what it does not store.
    /// Only the checks read it, so it is kept only with the trace.
    pub unpruned: Option<Value>,
    pub denial: Option<Denial>,
    pub intended: Option<Value>,
    /// Of the admission plugins.
    pub objections: Vec<Objection>,
    pub targets: Vec<Target>,
    pub calls: Vec<Call>,
    pub findings: Vec<Finding>,
    pub sightings: Vec<Sighting>,
    pub refusals: Vec<(DiagnosticCode, Span, String)>,
    pub steps: Vec<Step>,
    pub probe: Option<Probe>,
    /// It ran out of work, steps or room to write, and has no trace.
    pub is_stopped: bool,
    pub order_is_open: bool,
    pub read_clock: bool,
}

impl Admitted {
    pub fn outcome(&self) -> Outcome {
        match &self.denial {
            Some(_) => Outcome::Failed,
            None if json::same(&self.object, &self.seen) => Outcome::Unchanged,
            None => Outcome::Mutated,
        }
    }
}

impl Chain<'_> {
    /// What it takes to receive, copy and store the object, whatever the policies do.
    pub fn handling_walks(request: &AdmissionRequest) -> usize {
        if request.defaults { 16 } else { 8 }
    }

    pub fn admit(&self, submitted: &AdmissionRequest, settings: Settings) -> Admitted {
        let outside = Outside::within(self.budget.clone(), self.cluster, self.mocks);
        let mut trace = if settings.trace { Recorder::on(&submitted.object, settings.probe) } else { Recorder::off() };
        let mut objections = Vec::new();
        let received = server_steps::receive(submitted, self.cluster, &mut trace, &mut objections);
        let request = received.as_deref().unwrap_or(submitted);
        let mut run = Run::new(request, &outside, trace, settings.order);
        run.extent = Extent::of(&request.object);
        run.is_oversized = received.is_none();
        run.count_walks(Self::handling_walks(request));
        let mut object = request.object.clone();

        let mut denial = self.run_admission(&mut object, &mut run, &mut objections).err();
        if run.excess().is_err() {
            // It is Mutalab that gave up, and no policy.
            (denial, run.crash) = (None, None);
        }
        if let Some(crash) = run.crash.take() {
            run.intended = denial.is_none().then(|| object.clone());
            denial = Some(crash);
        }
        // What the server cannot decode goes no further, and is shown as the policy left it.
        let is_undecodable = run.findings.iter().any(|finding| finding.code == FindingCode::Schema);
        if denial.is_none() && run.excess().is_ok() {
            denial = self.run_phase(Phase::Background, &mut object, &mut run).err();
        }
        // What a run has made by the time that it is stopped is of no use, and may be very large.
        run.report_excess(Span::TOP);
        let is_stopped = run.excess().is_err();
        if is_stopped {
            (run.trace, run.intended, run.targets) = (Recorder::off(), None, Vec::new());
            outside.take_calls();
        }
        let unpruned = (request.defaults && settings.trace && !is_stopped)
            .then(|| run.intended.as_ref().unwrap_or(&object).clone());
        let mut seen = request.object.clone();
        if denial.is_some() || is_stopped {
            object.clone_from(&seen);
            run.trace.server_step("Request denied", &object);
        }
        if request.defaults {
            let store =
                |object: &mut Value, prunes| server_steps::store(object, prunes, submitted, request, self.cluster);
            store(&mut seen, true);
            store(&mut object, !is_undecodable);
            run.intended.iter_mut().for_each(|intended| store(intended, true));
            run.trace.server_step("Storage", &object);
        }
        run.findings.extend(outside.take_findings());
        let (mut steps, probe) = run.trace.finish();
        if request.defaults {
            server_steps::tidy(&mut steps, denial.is_none() && json::same(&object, &seen));
        }
        Admitted {
            seen,
            object,
            unpruned,
            denial,
            intended: run.intended,
            objections,
            targets: run.targets,
            calls: outside.take_calls(),
            findings: run.findings,
            sightings: run.sightings,
            refusals: run.refusals,
            steps,
            probe,
            is_stopped,
            order_is_open: run.order_is_open,
            read_clock: outside.read_clock(),
        }
    }

    fn run_admission(
        &self,
        object: &mut Value,
        run: &mut Run<'_>,
        objections: &mut Vec<Objection>,
    ) -> Result<(), Denial> {
        self.run_phase(Phase::Admission, object, run)?;
        self.run_phase(Phase::LateAdmission, object, run)?;
        if run.request.plugins && !json::same(object, &run.request.object) {
            run.is_oversized |=
                !server_steps::run_plugins(object, run.request, self.cluster, &mut run.trace, objections);
        }
        self.run_phase(Phase::Reinvocation, object, run)
    }

    fn run_phase(&self, phase: Phase, object: &mut Value, run: &mut Run<'_>) -> Result<(), Denial> {
        for compiled in self.dialects {
            let before = run.extent;
            compiled.policies.apply(phase, object, run)?;
            if phase != Phase::Background && run.extent != before {
                run.apply_defaults(object);
            }
        }
        Ok(())
    }
}
