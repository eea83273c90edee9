//! Opens files over a Scenario. Each document goes to the pane where the policies have a use for it.

use mutalab_dialect::envelope::is_policy_kind;
use mutalab_kube::Manifest;
use mutalab_model::{report::Input, scenario::Scenario};
use serde_json::{Value, json};

use super::{
    edit::append_document,
    pieces::{Piece, joined, pieces},
    sort::{Roles, Sorted, is_named, sort},
};

/// The texts of some files.
pub struct Files<'a> {
    pub manifests: &'a [&'a str],
    /// Policies in Terraform, as one text.
    pub terraform: &'a str,
}

/// Policies with resources make a new Scenario, and policies without them replace those of `around_policy`.
/// Resources alone replace those of `loaded`. Cluster objects join those that are kept.
pub fn open_files(files: &Files<'_>, loaded: &Scenario, around_policy: &Scenario) -> Scenario {
    let documents = files.manifests.iter().flat_map(|text| pieces(text, Input::Resources));
    let (policies, others): (Vec<_>, Vec<_>) = documents.partition(is_policy);
    if files.terraform.is_empty() && !policies.is_empty() && policies.iter().all(is_companion) {
        let loaded = Scenario { policies: merged(&loaded.policies, &policies), ..loaded.clone() };
        return place_others(others, &loaded);
    }
    let policies = append_document(&joined(&policies), files.terraform);
    if policies.is_empty() {
        return place_others(others, loaded);
    }
    let alone = Scenario { policies, ..Scenario::default() };
    let (cluster, resources) = split(others.clone(), &alone);
    if resources.is_empty() {
        let cluster = merged(&around_policy.cluster, &cluster);
        return Scenario { policies: alone.policies, cluster, ..around_policy.clone() };
    }
    let Sorted { policies, resources, cluster } =
        sort(others, Sorted { policies: alone.policies, ..Sorted::default() });
    Scenario { policies, resources, cluster, ..Scenario::default() }
}

/// A document with no objects is a damaged policy only if it names a policy's kind.
fn is_policy(piece: &Piece<'_>) -> bool {
    let names_kind = || piece.text.split(|c: char| !c.is_alphanumeric()).any(is_policy_kind);
    piece.is_for_policy_pane() && (!piece.objects.is_empty() || names_kind())
}

/// These kinds do nothing without a policy, so they join the loaded one.
fn is_companion(piece: &Piece<'_>) -> bool {
    let kinds =
        ["PolicyException", "MutatingAdmissionPolicyBinding", "ValidatingAdmissionPolicyBinding", "Config", "Provider"];
    !piece.objects.is_empty() && piece.objects.iter().all(|object| kinds.contains(&object.kind()))
}

fn place_others(others: Vec<Piece<'_>>, loaded: &Scenario) -> Scenario {
    let (cluster, resources) = split(others, loaded);
    let resources = if resources.is_empty() { loaded.resources.clone() } else { joined(&resources) };
    Scenario { resources, cluster: merged(&loaded.cluster, &cluster), ..loaded.clone() }
}

/// Splits the opened pieces into those that the Scenario needs among its cluster objects, and the others.
fn split<'a>(opened: Vec<Piece<'a>>, scenario: &Scenario) -> (Vec<Piece<'a>>, Vec<Piece<'a>>) {
    let (resources, cluster) =
        (pieces(&scenario.resources, Input::Resources), pieces(&scenario.cluster, Input::Cluster));
    // A target is only found by way of its trigger, which may be among the loaded resources.
    let tried = [opened.as_slice(), &resources].concat();
    let needs = Needs {
        policies: &scenario.policies,
        roles: Roles::find(&scenario.policies, &tried),
        resources: objects(&resources),
        cluster: objects(&cluster),
    };
    let is_context = |piece: &Piece<'_>| piece.objects.iter().all(|object| needs.is_context(object));
    opened.into_iter().partition(|piece| !piece.objects.is_empty() && is_context(piece))
}

fn objects<'a>(pieces: &'a [Piece<'_>]) -> Vec<&'a Value> {
    pieces.iter().flat_map(|piece| &piece.objects).collect()
}

fn is_same(one: &Value, other: &Value) -> bool {
    !one.name().is_empty()
        && (one.kind(), one.namespace(), one.name()) == (other.kind(), other.namespace(), other.name())
}

/// An object that is opened again takes the place of its earlier text.
fn merged(cluster: &str, opened: &[Piece<'_>]) -> String {
    let new = objects(opened);
    let is_replaced = |piece: &Piece<'_>| {
        !piece.objects.is_empty() && piece.objects.iter().all(|old| new.iter().any(|new| is_same(old, new)))
    };
    let (replaced, kept): (Vec<_>, Vec<_>) = pieces(cluster, Input::Cluster).into_iter().partition(is_replaced);
    append_document(&if replaced.is_empty() { cluster.to_owned() } else { joined(&kept) }, &joined(opened))
}

struct Needs<'a> {
    policies: &'a str,
    roles: Roles<'a>,
    resources: Vec<&'a Value>,
    cluster: Vec<&'a Value>,
}

impl Needs<'_> {
    fn is_context(&self, object: &Value) -> bool {
        let is_among = |objects: &[&Value]| objects.iter().any(|other| is_same(object, other));
        if is_among(&self.resources) {
            return false;
        }
        let is_trigger = self.roles.triggers.contains(&object);
        let is_unlike_resources =
            !self.resources.is_empty() && self.resources.iter().all(|it| it.kind() != object.kind());
        let is_needed = match object.kind() {
            "Namespace" => !is_trigger || self.resources.iter().any(|it| it.namespace() == object.name()),
            "CustomResourceDefinition" | "GlobalContextEntry" | "ClusterRole" | "ClusterRoleBinding" => !is_trigger,
            "ConfigMap" | "Secret" if is_trigger => is_named(object, self.policies) && self.matches_any_name(object),
            // A policy may compute the name that it looks up, so the name need not stand in its text.
            "ConfigMap" | "Secret" => {
                is_named(object, self.policies) || (is_unlike_resources && !self.policies.trim().is_empty())
            }
            _ => !is_trigger && is_unlike_resources && is_named(object, self.policies),
        };
        is_needed || self.roles.is_target(object) || is_among(&self.cluster)
    }

    /// Whether the policies would match the object under any name. If they would, its name is in their text for a
    /// lookup.
    fn matches_any_name(&self, object: &Value) -> bool {
        let mut renamed = object.clone();
        if let Some(name) = renamed.pointer_mut("/metadata/name") {
            *name = json!("-");
        }
        !Roles::find(self.policies, &[Piece { text: "".into(), objects: vec![renamed] }]).triggers.is_empty()
    }
}
