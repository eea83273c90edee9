//! Tries a request, to learn how far the policies get with it.

use mutalab_chain::{Chain, Settings, Trace};
use mutalab_kube::{AdmissionRequest, profile::ObstacleKind};
use mutalab_model::{
    report::{Status, StepKind, Target, walk_steps},
    scenario::Operation,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    Unmatched,
    Matched,
    Applied,
}

pub struct Trial {
    pub reach: Reach,
    pub targets: Vec<Target>,
}

pub fn attempt(chain: &Chain<'_>, request: &AdmissionRequest, operation: Operation) -> Trial {
    let old_object = match operation {
        _ if operation == request.operation => request.old_object.as_ref(),
        Operation::Update | Operation::Delete => Some(&request.object),
        Operation::Create | Operation::Connect => None,
    };
    let request = AdmissionRequest { operation, ..request.with_objects(&request.object, old_object) };
    let admitted = chain
        .admit(&request, Settings { trace: Trace::Whole, lifted: ObstacleKind::ALL.into(), ..Settings::default() });
    let mut reach = Reach::Unmatched;
    walk_steps(&admitted.steps, &mut |path| {
        let own = path.last().filter(|step| {
            !matches!(step.kind, StepKind::Server | StepKind::Round | StepKind::Webhook | StepKind::Pass)
        });
        reach = reach.max(match own {
            Some(step) if step.status == Status::Applied => Reach::Applied,
            Some(step) if step.status != Status::Unmatched && step.steps.is_empty() => Reach::Matched,
            _ => Reach::Unmatched,
        });
    });
    Trial { reach, targets: admitted.targets }
}
