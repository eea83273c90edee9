//! A workload's result and those of what its controllers create, with one trace for them all.

use mutalab_engine::{
    report::{Outcome, ResourceResult, Status, Step, StepKind, walk_steps},
    view,
};
use mutalab_kube::Manifest;

pub struct Family {
    /// The result, in which the ids of each created object's steps go on from those before them.
    pub result: ResourceResult,
    /// The resource's steps, and then one for each created object, which holds that object's steps.
    pub steps: Vec<Step>,
    /// For each member of the family, what was added to the ids of its steps.
    offsets: Vec<usize>,
}

impl Family {
    pub fn of(result: &ResourceResult) -> Self {
        let (mut result, mut offsets) = (result.clone(), vec![0]);
        let mut steps = result.steps.clone();
        for created in result.via.iter_mut().chain(result.pod.as_deref_mut()) {
            let mut id = 0;
            walk_steps(&steps, &mut |path| id = path.last().map_or(id, |step| id.max(step.id + 1)));
            let offset = id + 1;
            renumber(&mut created.steps, offset);
            created.findings.iter_mut().filter_map(|finding| finding.step.as_mut()).for_each(|step| *step += offset);
            offsets.push(offset);
            steps.push(heading(id, created));
        }
        Self { result, steps, offsets }
    }

    /// The position in the family of the result that a step belongs to, and the step's own id there. A created object's
    /// heading has no id of its own.
    pub fn locate(&self, id: usize) -> (usize, Option<usize>) {
        let position = self.offsets.iter().rposition(|offset| *offset <= id + 1).unwrap_or_default();
        (position, id.checked_sub(self.offsets.get(position).copied().unwrap_or_default()))
    }

    /// The created objects that the Diff, Object and Patch tabs show. The Pod is always among them.
    pub fn shown(&self) -> impl Iterator<Item = &ResourceResult> {
        self.result.via.iter().filter(|created| view::is_notable(created)).chain(self.result.pod.as_deref())
    }
}

fn renumber(steps: &mut [Step], offset: usize) {
    for step in steps {
        step.id += offset;
        renumber(&mut step.steps, offset);
    }
}

fn heading(id: usize, created: &ResourceResult) -> Step {
    let status = match created.outcome {
        _ if created.is_refused() => Status::Failed,
        Outcome::Mutated => Status::Applied,
        _ => Status::Unchanged,
    };
    let name = format!("Its {}", created.object.kind());
    Step { id, kind: StepKind::Server, name, status, steps: created.steps.clone(), ..Step::default() }
}
