//! An object that is sent to the server, and the step to blame for each of its errors.

use mutalab_admission::Unreadable;
use mutalab_chain::{Admitted, Chain, Write};
use mutalab_kube::{AdmissionRequest, schema::Schemas, server::FieldError};
use mutalab_model::{
    json::weight,
    report::{Finding, FindingCode, Severity, Step, StepKind, walk_steps},
    scenario::Operation,
    sort::SharedSort,
};
use mutalab_patch::json::replay;
use serde_json::Value;

use crate::view::{author_of, authors, step_path};

/// How many states of an object, and how many bytes of them, may be validated to find the step that caused an error.
/// Past these limits, the error is blamed on the last step that wrote at its place.
const REPLAY_STEPS: usize = 64;
const REPLAY_BYTES: usize = 8 << 20;

pub struct Subject<'a> {
    pub chain: &'a Chain<'a>,
    pub admitted: &'a Admitted,
    pub write: &'a Write,
    /// The object that the trace starts from.
    pub submitted: &'a Value,
}

pub struct Blamed<'a> {
    pub fault: FieldError,
    /// The object already had this error before any policy ran.
    pub is_inherited: bool,
    pub step: Option<&'a Step>,
}

impl<'a> Subject<'a> {
    pub fn all(chain: &'a Chain<'a>, request: &'a AdmissionRequest, admitted: &'a Admitted) -> Vec<Self> {
        let is_written = matches!(request.operation, Operation::Create | Operation::Update);
        let subject = |write: &'a Write| {
            let submitted = match write.target {
                Some(index) => &admitted.targets.get(index)?.original,
                None => is_written.then_some(&request.object)?,
            };
            Some(Self { chain, admitted, write, submitted })
        };
        admitted.writes.iter().filter_map(subject).collect()
    }

    pub fn schemas(&self) -> &'a Schemas {
        &self.chain.cluster.schemas
    }

    /// The reason why the server cannot decode the object after a native policy's patch, if it cannot.
    pub fn unreadable(&self) -> Option<&'a Unreadable> {
        self.admitted.facts.unreadable.as_ref().filter(|_| self.write.target.is_none())
    }

    /// Validates the resulting object. The errors that the policies caused come first.
    pub fn judge(&self, replaying: &Chain<'_>) -> Vec<Blamed<'a>> {
        let faults_of = &|object: &Value| self.write.faults_of(object, self.chain);
        let found = self.write.faults(self.chain).iter().chain(&self.write.dropped).cloned();
        let mut blamed: Vec<_> = found.map(|fault| Blamed { fault, is_inherited: false, step: None }).collect();
        if blamed.is_empty() {
            return blamed;
        }
        for own in faults_of(&self.write.before) {
            let heirs = blamed.iter_mut().filter(|it| !it.is_inherited && it.fault.is_like(&own));
            if let Some(heir) = heirs.min_by_key(|it| it.fault.pointer != own.pointer) {
                heir.is_inherited = true;
            }
        }
        blamed.shared_sort_by_key(|it| it.is_inherited);
        if blamed.iter().any(|it| !it.is_inherited) {
            self.find_causes(&mut blamed, &|object| self.write.faults_of(object, replaying));
        }
        blamed
    }

    /// Blames each error on the step since which it has stood. That step need not have written at the error's place: a
    /// step that removes a volume breaks a mount.
    fn find_causes(&self, faults: &mut [Blamed<'a>], faults_of: &dyn Fn(&Value) -> Vec<FieldError>) {
        let mut writers = Vec::new();
        walk_steps(&self.admitted.steps, &mut |path| {
            writers
                .extend(path.last().copied().filter(|step| step.target == self.write.target && !step.patch.is_empty()));
        });
        let is_affordable =
            writers.len() <= REPLAY_STEPS && writers.len().saturating_mul(weight(&self.write.after)) <= REPLAY_BYTES;
        let mut object = if is_affordable { self.submitted.clone() } else { Value::Null };
        for step in writers.into_iter().filter(|_| is_affordable) {
            replay(&mut object, &step.patch);
            if step.kind != StepKind::Server {
                let present = faults_of(&object);
                for it in faults.iter_mut() {
                    let stands = present.iter().any(|fault| fault.is_like(&it.fault));
                    it.step = stands.then(|| it.step.unwrap_or(step));
                }
            }
        }
        // The replay cannot tell an error from a like error in another item of the same list.
        let twins = |of: &Blamed<'_>| faults.iter().filter(|it| it.fault.is_like(&of.fault)).count() > 1;
        let have_twins: Vec<bool> = faults.iter().map(twins).collect();
        let last_writer = authors(&self.admitted.steps, self.write.target);
        for (it, has_twin) in faults.iter_mut().zip(have_twins) {
            it.step = match (it.is_inherited, it.step) {
                (true, _) => None,
                (false, Some(step)) if !has_twin => Some(step),
                (false, step) => last_writer(&it.fault.pointer).or(step),
            };
        }
    }

    pub fn author_of(&self, pointer: &str) -> Option<&'a Step> {
        author_of(&self.admitted.steps, self.write.target, pointer)
    }

    pub fn finding(&self, code: FindingCode, severity: Severity, blamed: &Blamed<'_>, message: String) -> Finding {
        let message = match (blamed.is_inherited, self.write.target.is_none() && self.admitted.denial.is_some()) {
            (true, _) => format!("in the resource as written, {message}"),
            (false, true) => format!("once the crash is mended, {message}"),
            (false, false) => message,
        };
        let step = blamed.step.map(|step| step.id);
        let ancestry = step.map(|id| step_path(&self.admitted.steps, id)).unwrap_or_default();
        let mut finding = Finding::new(code, severity, message).at(ancestry.iter().rev().find_map(|step| step.span));
        (finding.path, finding.target, finding.step) = (Some(blamed.fault.path.clone()), self.write.target, step);
        finding
    }
}
