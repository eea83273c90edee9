//! Will an upgrade change this? The same request, on other versions of Kubernetes.
//!
//! A release is tried only if it would have answered one of the run's questions about versions otherwise, so most
//! requests are admitted once.

use std::sync::OnceLock;

use mutalab_kube::{
    AdmissionRequest,
    profile::{Kubernetes, Releases},
    server,
};
use mutalab_model::report::{
    Diagnostic, Finding, FindingCode, Input, PatchOperation, Relation, ResourceResult, Severity,
};
use mutalab_patch as patch;
use serde_json::Value;

use super::{
    Answer, Depth, PolicySet, Prepared,
    comparison::compare,
    sameness::{Fate, settled},
};

/// A verdict takes its reason from the trace.
const VERDICT_ONLY: Depth = Depth { trace: true, checks: false, lacks_fuel: false };

/// The policies as each release compiles them, once some request has needed that.
#[derive(Default)]
pub(super) struct OtherReleases {
    policies: String,
    prepared: [OnceLock<Box<Prepared>>; Releases::COUNT],
}

impl OtherReleases {
    pub(super) fn new(policies: &str) -> Self {
        Self { policies: policies.to_owned(), ..Self::default() }
    }
}

/// Some releases that agree with each other, and not with the Scenario's version.
struct Party<'a> {
    releases: Releases,
    first: &'a Prepared,
    result: ResourceResult,
    fate: Fate,
}

/// Two results that are both incomplete show no difference that is worth a note.
fn are_alike(one: &Fate, other: &Fate) -> bool {
    one.relation(other) == Relation::Same || !(one.is_complete || other.is_complete)
}

impl Prepared {
    /// Some policies in this Scenario's surroundings, on another version.
    pub(super) fn on(&self, version: Kubernetes, policies: &str, input: Input) -> Self {
        let world = self.world.on(version);
        let policies = PolicySet::compile(policies, input, &world);
        Self {
            world,
            policies,
            second_set: None,
            depth: self.depth,
            second_version: None,
            releases: OtherReleases::default(),
        }
    }

    /// The object without the fields that this version drops.
    pub fn kept(&self, object: &Value) -> Value {
        let mut kept = object.clone();
        server::drop_unstored(&mut kept, &self.cluster().schemas);
        kept
    }

    /// The fate as far as the result shows it. A hidden default that one release adds is no difference, or else every
    /// StatefulSet would have one.
    fn fate_of(&self, result: &ResourceResult) -> Fate {
        let is_pod_refused = result.pod.as_ref().is_some_and(|pod| pod.is_refused());
        let is_refused = result.is_refused() && !is_pod_refused;
        let stored = [(!is_refused).then_some(result), result.pod.as_deref().filter(|_| !is_pod_refused)];
        let targets = result.family().flat_map(|member| &member.targets).filter(|target| !target.patch.is_empty());
        Fate {
            is_complete: !result.family().any(|member| member.has(FindingCode::Incomplete)),
            is_refused,
            is_pod_refused,
            stored: stored.into_iter().flatten().map(|member| settled(self.kept(&member.object))).collect(),
            targets: targets.map(|target| settled(self.kept(&target.object))).collect(),
            ..Fate::default()
        }
    }

    /// Gives the answer a comparison with the `other` version. `see` is shown that version's result.
    pub(super) fn compare_version(
        &self,
        other: &Self,
        depth: Depth,
        request: &AdmissionRequest,
        mut answer: Answer,
        see: &mut dyn FnMut(&ResourceResult),
    ) -> Answer {
        let (mut theirs, _) = other.admit_by(&other.policies, depth, request);
        answer.fuel += theirs.fuel;
        answer.is_stopped |= theirs.is_stopped;
        answer.diagnostics.extend(theirs.diagnostics);
        let (our_fate, their_fate) = (self.fate_of(&answer.result), other.fate_of(&theirs.result));
        let is_changed = our_fate.relation(&their_fate) == Relation::Changed;
        if is_changed {
            theirs.result.object = other.kept(&theirs.result.object);
        }
        see(&theirs.result);
        let mut comparison = compare(&answer.result, theirs.result, &our_fate, &their_fate);
        if is_changed {
            comparison.patch = patch::diff(&self.kept(&answer.result.object), &comparison.object);
        }
        let [own, version] = [self, other].map(|side| side.cluster().profile.kubernetes);
        if other.policies.input == Input::Policies {
            let what = if our_fate.is_refused || their_fate.is_refused { "request" } else { "Pod" };
            comparison.text = match comparison.relation {
                Relation::Same => format!("Kubernetes {version} gives the same result"),
                Relation::Changed => format!("Kubernetes {version} gives another result"),
                Relation::NewlyRefused => format!("Kubernetes {version} refuses the {what}, which {own} admits"),
                Relation::NewlyAdmitted => format!("Kubernetes {version} admits the {what}, which {own} refuses"),
                Relation::Unknown => format!("Kubernetes {version} cannot be compared: a result is incomplete"),
            };
            // Their fixes have been aimed at the Compare pane, which holds no policies.
            let of_pod = comparison.pod.iter_mut().flat_map(|pod| &mut pod.findings);
            comparison.findings.iter_mut().chain(of_pod).for_each(|finding| finding.fixes.clear());
        }
        comparison.kubernetes = Some(version.to_string());
        answer.result.comparison = Some(comparison);
        answer
    }

    /// What the compared version says of the policies. Its refusal of the Scenario's own is no error of theirs.
    pub(super) fn diagnostics_of_compared_version(&self) -> Vec<Diagnostic> {
        let mut theirs =
            self.second_version.as_ref().map(|other| other.policies.diagnostics.clone()).unwrap_or_default();
        theirs.retain(|diagnostic| !self.policies.diagnostics.contains(diagnostic));
        for diagnostic in theirs.iter_mut().filter(|it| (it.input, it.severity) == (Input::Policies, Severity::Error)) {
            diagnostic.severity = Severity::Warning;
        }
        theirs
    }

    /// Adds a note for each other thing that becomes of the request on some of the `doubtful` releases.
    pub(super) fn note_other_releases(&self, request: &AdmissionRequest, mut doubtful: Releases, answer: &mut Answer) {
        if doubtful == Releases::default() || answer.is_stopped {
            return;
        }
        let (ours, mut parties) = (self.fate_of(&answer.result), Vec::<Party<'_>>::new());
        for (release, slot) in Releases::ALL.iter().zip(&self.releases.prepared) {
            if !doubtful.contains(release) {
                continue;
            }
            let other = slot.get_or_init(|| {
                let mut other = self.on(release, &self.releases.policies, Input::Policies);
                // Sound policies would be written in that release's own `apiVersion`, so the note is about what they do.
                other.policies.unaccepted.take_if(|_| self.policies.gap().is_none());
                Box::new(other)
            });
            let ((theirs, fate), dissent) = Releases::dissenting(|| {
                let (theirs, _) = other.admit_by(&other.policies, VERDICT_ONLY, request);
                let fate = other.fate_of(&theirs.result);
                (theirs, fate)
            });
            answer.fuel += theirs.fuel;
            // The releases that would have answered every question of that run alike need no run of their own.
            let releases = doubtful.without(dissent.union(other.policies.dissent));
            doubtful = doubtful.without(releases);
            match parties.iter_mut().find(|party| are_alike(&party.fate, &fate)) {
                Some(party) => party.releases = party.releases.union(releases),
                None if are_alike(&ours, &fate) || theirs.is_stopped => {}
                None => parties.push(Party { releases, first: other, result: theirs.result, fate }),
            }
        }
        parties.iter().for_each(|party| self.tell(party, &ours, &mut answer.result));
    }

    /// The note goes to the Pod if that is all that changes.
    fn tell(&self, party: &Party<'_>, ours: &Fate, result: &mut ResourceResult) {
        let is_of_pod =
            ours.relation(&party.fate) == Relation::Changed && ours.stored.first() == party.fate.stored.first();
        let (result, theirs) = match (&mut result.pod, party.result.pod.as_deref()) {
            (Some(pod), Some(theirs)) if is_of_pod => (&mut **pod, theirs),
            _ => (result, &party.result),
        };
        let is_own_release = party.releases.contains(self.cluster().profile.kubernetes.release());
        let patches = if is_own_release { " with their newest patches" } else { "" };
        let start = format!("on Kubernetes {}{patches},", party.releases);
        let refusal = party.first.policies.diagnostics.iter().find(|theirs| {
            theirs.severity == Severity::Error && self.policies.diagnostics.iter().all(|ours| ours.span != theirs.span)
        });
        let note = |message| Finding::new(FindingCode::VersionNote, Severity::Note, message);
        let kept = (!theirs.is_refused()).then(|| party.first.kept(&theirs.object));
        let diff_from = |object: &Value| kept.as_ref().map(|kept| patch::diff(object, kept)).unwrap_or_default();
        let patch = diff_from(&result.object);
        let is_only_dropped = result.object == theirs.object && !result.is_refused() && !theirs.is_refused();
        result.findings.push(match refusal {
            Some(refusal) => note(format!("{start} a policy is refused: {}", refusal.message)).at(refusal.span),
            None if is_only_dropped && result.targets == theirs.targets && ours.is_complete => {
                let what = match diff_from(&self.kept(&result.object)).first() {
                    Some(change) => {
                        let verb = if matches!(change, PatchOperation::Remove(_)) { "drops" } else { "stores" };
                        format!("{verb} `{}`", server::field_path(&result.object, change.path().as_str()))
                    }
                    None => "stores this otherwise".to_owned(),
                };
                Finding { patch, ..note(format!("{start} the API server {what}")) }
            }
            None => Finding { patch, ..note(format!("{start} the result differs: {}", theirs.verdict.text)) },
        });
    }
}
