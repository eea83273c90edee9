//! Sorts a bundle into policies, resources and cluster objects. Each document keeps its text.

use mutalab_chain::Chain;
use mutalab_inputs::{World, read_manifests};
use mutalab_kube::{AdmissionRequest, Cluster, Manifest};
use mutalab_model::{
    fuel::Fuel,
    report::{Diagnostics, Edit, Fix, Input, Offer, OfferKind, Report, ResourceResult, Severity},
    scenario::{Mocks, Operation, Request, Scenario},
};
use mutalab_yaml::load_value;
use serde_json::Value;

use super::{
    edit::append_document,
    pieces::{Piece, joined, pieces},
    trial::{Reach, attempt},
};
use crate::dialects;

/// With more objects than this, the policies are not tried on each, and kinds alone decide.
const MOST_TRIED: usize = 100;

#[derive(Default)]
pub(super) struct Sorted {
    pub policies: String,
    pub resources: String,
    pub cluster: String,
}

pub(super) fn offer(scenario: &Scenario, world: &World, chain: &Chain<'_>, report: &Report) -> Option<Offer> {
    // Every stray document draws a warning, so the policies are read again only if there is a warning.
    let has_strays =
        report.diagnostics.iter().any(|it| it.input == Input::Policies && it.severity == Severity::Warning)
            && !pieces(&scenario.policies, Input::Policies).iter().all(Piece::is_for_policy_pane);
    let is_policy = |object: &Value| {
        object.kind() != "Provider" && object.kind() != "Config" && dialects::dialect_of(object).is_some()
    };
    // A PolicyException of `kyverno.io` also works from among the cluster objects, so it is not misplaced there.
    let is_idle =
        |object: &Value| is_policy(object) && (object.group(), object.kind()) != ("kyverno.io", "PolicyException");
    let mut resources = world.requests.iter().map(|request| &request.object);
    let misplaced =
        resources.find(|it| is_policy(it)).or_else(|| world.cluster.objects().iter().find(|it| is_idle(it)));
    let may_hold_context = (2..=MOST_TRIED).contains(&world.requests.len())
        && scenario.cluster.trim().is_empty()
        && !chain.dialects.is_empty();
    if !has_strays && misplaced.is_none() && !may_hold_context {
        return None;
    }

    let (cluster_policies, settled): (Vec<_>, Vec<_>) =
        pieces(&scenario.cluster, Input::Cluster).into_iter().partition(|piece| piece.objects.iter().any(is_idle));
    let loose =
        [pieces(&scenario.policies, Input::Policies), pieces(&scenario.resources, Input::Resources), cluster_policies];
    let sorted = sort(loose.into_iter().flatten().collect(), Sorted { cluster: joined(&settled), ..Sorted::default() });
    let message = match misplaced {
        Some(policy) => format!("{} is a policy, and runs only in the Policy pane.", policy.title()),
        None if has_strays => "The Policy pane also holds documents that are no policies.".to_owned(),
        None if !is_any_wanted(&sorted, report) => return None,
        None => {
            "The policy looks up or targets some of these resources, and finds them only among the cluster objects."
                .to_owned()
        }
    };
    let texts =
        [(Input::Policies, sorted.policies), (Input::Resources, sorted.resources), (Input::Cluster, sorted.cluster)];
    let edits = texts
        .into_iter()
        .filter(|(input, text)| scenario.text(*input) != Some(text))
        .map(|(input, text)| Edit::Rewrite { input, text });
    Some(Offer {
        kind: OfferKind::Sort,
        message,
        fixes: vec![Fix::new("Sort into policies, resources and cluster", edits)],
    })
}

/// Whether sorting would give the policies a target, or an object that a result found missing. A Namespace or a CRD
/// counts where it is, and an object may share its name with some word of a policy by chance.
fn is_any_wanted(sorted: &Sorted, report: &Report) -> bool {
    let findings = report.results.iter().flat_map(ResourceResult::family).flat_map(|result| &result.findings);
    let additions =
        findings.flat_map(|finding| &finding.fixes).flat_map(|fix| &fix.edits).filter_map(|edit| match edit {
            Edit::Append { input: Input::Cluster, text } => load_value(text).ok(),
            _ => None,
        });
    let missed: Vec<Value> = additions.collect();
    let everything = [pieces(&sorted.resources, Input::Resources), pieces(&sorted.cluster, Input::Cluster)];
    let [_, moved] = &everything;
    let is_missed = |it: &Value| missed.iter().any(|other| (other.kind(), other.name()) == (it.kind(), it.name()));
    let mut moved = moved.iter().flat_map(|piece| &piece.objects).peekable();
    let everything = everything.concat();
    let roles = moved.peek().map(|_| Roles::find(&sorted.policies, &everything)).unwrap_or_default();
    moved.any(|it| is_missed(it) || roles.is_target(it) || it.kind() == "GlobalContextEntry")
}

/// Adds the pieces to the texts that are `sorted` already.
pub(super) fn sort(pieces: Vec<Piece<'_>>, mut sorted: Sorted) -> Sorted {
    let (policies, others): (Vec<_>, Vec<_>) = pieces.into_iter().partition(Piece::is_for_policy_pane);
    sorted.policies = append_document(&sorted.policies, &joined(&policies));
    let roles = Roles::find(&sorted.policies, &others);
    let is_context = |piece: &&Piece<'_>| piece.objects.iter().any(|object| roles.is_context(object, &sorted.policies));
    let is_resource =
        |piece: &&Piece<'_>| piece.objects.iter().any(|object| roles.triggers.contains(&object)) || !is_context(piece);
    if others.iter().any(|piece| is_resource(&piece)) {
        sorted.resources = joined(others.iter().filter(is_resource));
        sorted.cluster = append_document(&sorted.cluster, &joined(others.iter().filter(is_context)));
    } else {
        sorted.resources = joined(&others);
    }
    sorted
}

/// What the policies make of the objects, found by trying each under each operation.
#[derive(Default)]
pub(super) struct Roles<'a> {
    pub triggers: Vec<&'a Value>,
    targets: Vec<Value>,
}

impl<'a> Roles<'a> {
    pub fn find(policies: &str, pieces: &'a [Piece<'_>]) -> Self {
        let mut roles = Self::default();
        let objects: Vec<&Value> = pieces.iter().flat_map(|piece| &piece.objects).collect();
        if objects.len() > MOST_TRIED {
            return roles;
        }
        let cluster = Cluster::new(objects.iter().copied().cloned().collect(), "default");
        let mut ignored = Diagnostics::new(Input::Policies);
        let dialects = dialects::compile(&read_manifests(policies, &mut ignored), &cluster, &mut ignored);
        let chain = Chain { dialects: &dialects, cluster: &cluster, mocks: &Mocks::default(), fuel: &Fuel::default() };
        for object in objects {
            let request = AdmissionRequest::new(object.clone(), None, &Request::default(), &cluster.kinds);
            let mut trials = Operation::ALL.into_iter().map(|operation| attempt(&chain, &request, operation));
            if let Some(trial) = trials.find(|trial| trial.reach != Reach::Unmatched) {
                roles.triggers.push(object);
                roles.targets.extend(trial.targets.into_iter().map(|target| target.original));
            }
        }
        // A target is often of its trigger's kind, and so is matched too.
        let only_triggers: Vec<&Value> = roles.triggers.iter().copied().filter(|it| !roles.is_target(it)).collect();
        if !only_triggers.is_empty() {
            roles.triggers = only_triggers;
        }
        roles
    }

    pub fn is_target(&self, object: &Value) -> bool {
        self.targets.iter().any(|target| target.name() == object.name() && target.kind() == object.kind())
    }

    /// Whether the policies need the object among the cluster objects.
    fn is_context(&self, object: &Value, policies: &str) -> bool {
        let is_trigger = self.triggers.contains(&object);
        let is_target = self.is_target(object);
        match object.kind() {
            "CustomResourceDefinition" | "GlobalContextEntry" => true,
            "Namespace" => !is_trigger || is_target,
            // These set up Kyverno's installation, and no policy names them.
            "ClusterRole" | "ClusterRoleBinding" if !is_trigger && object.to_string().contains("kyverno") => true,
            "ConfigMap" if !is_trigger && object.name() == "kyverno" => true,
            _ => is_target || (!is_trigger && !self.triggers.is_empty() && is_named(object, policies)),
        }
    }
}

pub(super) fn is_named(object: &Value, policies: &str) -> bool {
    let mut words = policies.split(|c: char| !c.is_alphanumeric() && c != '-' && c != '.');
    !object.name().is_empty() && words.any(|word| word == object.name())
}
