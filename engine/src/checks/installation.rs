//! `filtered`, `permission` and `exceptions-off`: the installation keeps a policy from doing what the policy says.

use std::collections::HashMap;

use mutalab_chain::{Admitted, Chain, Settings};
use mutalab_kube::{
    AdmissionRequest, Manifest,
    profile::{Engine, Obstacle, ObstacleKind, Permission},
};
use mutalab_model::{
    report::{Edit, Finding, FindingCode, Fix, Input, Outcome, PatchOperation, Severity, Target},
    sort::SharedSort,
};
use mutalab_patch as patch;
use mutalab_yaml as yaml;
use serde_json::json;

/// Admits the request again without each kind of obstacle that it met, and reports those that make a difference.
/// `admitted` gains what was intended, and the targets that were spared.
pub fn check(chain: &Chain<'_>, request: &AdmissionRequest, admitted: &mut Admitted) -> Vec<Finding> {
    let mut kinds: Vec<ObstacleKind> = admitted.obstacles.iter().map(Obstacle::kind).collect();
    kinds.shared_sort();
    kinds.dedup();
    kinds.into_iter().filter_map(|kind| without(kind, chain, request, admitted)).collect()
}

fn without(
    kind: ObstacleKind,
    chain: &Chain<'_>,
    request: &AdmissionRequest,
    admitted: &mut Admitted,
) -> Option<Finding> {
    let free = chain.admit(request, Settings { lifted: vec![kind], ..Settings::default() });
    let is_object_other = free.outcome != admitted.outcome || free.object != admitted.object;
    let is_judged_otherwise = free.facts.rejection().is_some() != admitted.facts.rejection().is_some();
    let target = first_other_target(&free, admitted);
    // A run that lacks data or meets a further obstacle might have made a difference.
    let is_open = free.is_stopped
        || (admitted.facts.are_complete() && !free.facts.are_complete())
        || free.obstacles.iter().any(|it| it.kind() != kind && !admitted.obstacles.contains(it));
    if !is_object_other && !is_judged_otherwise && target.is_none() && !is_open {
        return None;
    }

    let first = admitted.obstacles.iter().find(|obstacle| obstacle.kind() == kind)?;
    let (code, severity) = match kind {
        ObstacleKind::Filter(_) => (FindingCode::Filtered, Severity::Note),
        ObstacleKind::Permission => (FindingCode::Permission, Severity::Warning),
        ObstacleKind::Exception => (FindingCode::ExceptionsOff, Severity::Warning),
    };
    let message = match (&free.denial, free.facts.rejection()) {
        (_, Some(rejection)) if is_judged_otherwise => format!("{first}; otherwise {} would deny it", rejection.judge),
        (Some(denial), _) if is_object_other => {
            format!("{first}; otherwise the request would be denied: {}", denial.message)
        }
        _ => first.to_string(),
    };
    let span = if let Obstacle::Exception { span, .. } = first { *span } else { None };
    let mut finding = Finding::new(code, severity, message).at(span).offering(fixes(kind, &free.obstacles, chain));
    if let Some((index, patch)) = target {
        (finding.target, finding.patch) = (Some(index), patch);
    }
    if is_object_other && free.outcome != Outcome::Failed && !free.is_stopped {
        admitted.intended.get_or_insert(free.object);
    }
    Some(finding)
}

/// Finds the first target that would have come out otherwise, with the difference. If the real run never selected that
/// target, it is added to `admitted`.
fn first_other_target(free: &Admitted, admitted: &mut Admitted) -> Option<(usize, Vec<PatchOperation>)> {
    let places = |run: &Admitted| -> HashMap<_, _> {
        run.targets.iter().enumerate().map(|(index, target)| (target.original.identity(), index)).collect()
    };
    let (ours, theirs) = (places(admitted), places(free));
    let ending = |run: &'_ Admitted, places: &HashMap<_, usize>, target: &Target| {
        let twin = places.get(&target.original.identity()).and_then(|&index| run.targets.get(index));
        twin.map_or(&target.original, |twin| &twin.object).clone()
    };
    let mut all = free.targets.iter().chain(&admitted.targets);
    let differing = all.find(|target| ending(admitted, &ours, target) != ending(free, &theirs, target))?.clone();
    let patch = patch::diff(&ending(admitted, &ours, &differing), &ending(free, &theirs, &differing));
    let index = ours.get(&differing.original.identity()).copied().unwrap_or_else(|| {
        admitted.targets.push(Target { object: differing.original.clone(), patch: Vec::new(), ..differing });
        admitted.targets.len() - 1
    });
    Some((index, patch))
}

/// `obstacles` are those that the request meets once the obstacles of this kind are lifted.
fn fixes(kind: ObstacleKind, obstacles: &[Obstacle], chain: &Chain<'_>) -> Vec<Fix> {
    let set_up = |title: &str, fields| Fix::new(title, [Edit::Merge { input: Input::Setup, fields }]);
    match kind {
        ObstacleKind::Filter(Engine::Kyverno) => {
            let filters = obstacles.iter().filter_map(|obstacle| match obstacle {
                Obstacle::Filter(Engine::Kyverno, filter) => Some(filter),
                _ => None,
            });
            let config_map = chain.cluster.profile.kyverno.config_map_without(&Vec::from_iter(filters));
            let edit = Edit::Append { input: Input::Cluster, text: yaml::to_yaml(&config_map) };
            vec![Fix::new("Add Kyverno's ConfigMap without that filter", [edit])]
        }
        ObstacleKind::Filter(Engine::Gatekeeper) => vec![set_up("Run the engines alone", json!({"engineOnly": true}))],
        ObstacleKind::Permission => {
            let permissions = obstacles.iter().filter_map(|obstacle| match obstacle {
                Obstacle::Permission(permission) => Some(permission.clone()),
                _ => None,
            });
            let allow_all = set_up("Permit everything", json!({"kyverno": {"permissions": "all"}}));
            vec![Permission::grant_all(&Vec::from_iter(permissions)), allow_all]
        }
        ObstacleKind::Exception => vec![set_up("Turn exceptions on", json!({"kyverno": {"exceptions": true}}))],
    }
}
