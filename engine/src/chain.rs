//! One admission: the server's own changes, then the policies in order.

use serde_json::Value;

use crate::{
    admission::{Denial, Order, Probe, Recorder, Run, Sighting},
    dialect::{Compiled, Phase},
    kube::{AdmissionRequest, Cluster, Outside},
    report::{Call, DiagnosticCode, Finding, Outcome, Step, Target},
    scenario::Mocks,
    span::Span,
};

/// Everything that stays the same from one request to the next.
#[derive(Clone, Copy)]
pub struct Chain<'a> {
    pub dialects: &'a [Compiled],
    pub cluster: &'a Cluster,
    pub mocks: &'a Mocks,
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
    /// After the policies; equal to `seen` if the request is denied.
    pub object: Value,
    pub denial: Option<Denial>,
    pub intended: Option<Value>,
    pub targets: Vec<Target>,
    pub calls: Vec<Call>,
    pub findings: Vec<Finding>,
    pub sightings: Vec<Sighting>,
    pub refusals: Vec<(DiagnosticCode, Span, String)>,
    pub steps: Vec<Step>,
    pub probe: Option<Probe>,
    pub order_is_open: bool,
    pub read_clock: bool,
}

impl Admitted {
    pub fn outcome(&self) -> Outcome {
        match &self.denial {
            Some(_) => Outcome::Failed,
            None if self.object == self.seen => Outcome::Unchanged,
            None => Outcome::Mutated,
        }
    }
}

impl Chain<'_> {
    pub fn admit(&self, request: &AdmissionRequest, settings: Settings) -> Admitted {
        let outside = Outside::new(self.cluster, self.mocks);
        let trace = if settings.trace { Recorder::on(&request.object, settings.probe) } else { Recorder::off() };
        let mut run = Run::new(request, &outside, trace, settings.order);
        let mut object = request.object.clone();
        run.apply_defaults(&mut object);
        let seen = object.clone();

        let denial = self.run_phases(&mut object, &mut run).err();
        if denial.is_some() {
            object.clone_from(&seen);
            run.trace.server_step("Request denied", &object);
        }
        run.findings.extend(outside.take_findings());
        let (steps, probe) = run.trace.finish();
        Admitted {
            seen,
            object,
            denial,
            intended: run.intended,
            targets: run.targets,
            calls: outside.take_calls(),
            findings: run.findings,
            sightings: run.sightings,
            refusals: run.refusals,
            steps,
            probe,
            order_is_open: run.order_is_open,
            read_clock: outside.read_clock(),
        }
    }

    fn run_phases(&self, object: &mut Value, run: &mut Run<'_>) -> Result<(), Denial> {
        for phase in [Phase::Admission, Phase::LateAdmission, Phase::Reinvocation, Phase::Background] {
            for compiled in self.dialects {
                compiled.policies.apply(phase, object, run)?;
                run.apply_defaults(object);
            }
        }
        Ok(())
    }
}
