//! The rule by which two results are the same: the cluster admits or refuses both, and what it stores is equal.

use std::hash::{DefaultHasher, Hash, Hasher};

use mutalab_kube::{Manifest, env_references, schema};
use mutalab_model::{
    json::{self, Lookup},
    report::Relation,
    sort::SharedSort,
};
use serde_json::Value;

use crate::checks::Stage;

/// The lists of built-in kinds whose order always has a meaning.
pub const SEQUENCES: [&str; 6] = ["initContainers", "args", "command", "envFrom", "nameservers", "searches"];
const TEMPLATES: [&str; 2] = ["/spec/template", "/spec/jobTemplate/spec/template"];
/// The key under which a settled `env` entry says what stands before it, where that matters.
const ENV_ORDER: &str = "order";

/// What the cluster makes of a request under one set of policies. Its objects have no order that lacks a meaning.
#[derive(Clone, Debug, Default)]
pub struct Fate {
    pub is_complete: bool,
    pub is_refused: bool,
    /// Says which object is not among the cluster objects, if a policy has failed without it.
    pub want: Option<String>,
    /// The request is admitted, but its Pod is refused, or something that the Pod needs.
    pub is_pod_refused: bool,
    /// The resource, and then a workload's claims and Pod, each with the server's hidden changes.
    pub stored: Vec<Value>,
    /// The Pod templates that were taken out of `stored`, because the Pod speaks for them.
    pub templates: Vec<Value>,
    /// The targets that are changed and stored, in the order of their names.
    pub targets: Vec<Value>,
}

impl Fate {
    /// Takes the whole objects out of the stages. The caller knows whether the answer is complete.
    pub fn of(stages: &mut [Stage<'_>]) -> Self {
        let (mut fate, has_pod) = (Self::default(), stages.len() > 1);
        for (place, stage) in stages.iter_mut().enumerate() {
            fate.want = fate.want.or(stage.admitted.facts.want.clone());
            let refuses = |index| stage.findings.iter().any(|it| it.is_refusal() && it.target == Some(index));
            let targets = stage.admitted.targets.iter().enumerate();
            let changed = targets.filter(|(index, target)| !target.patch.is_empty() && !refuses(*index));
            let pairs = changed.map(|(_, target)| [&target.original, &target.object].map(|it| settled(it.clone())));
            fate.targets.extend(pairs.filter(|[old, new]| !json::same(old, new)).map(|[_, new]| new));
            if !stage.is_stored() {
                (fate.is_refused, fate.is_pod_refused) = (place == 0, place > 0);
            } else if place == 0 || matches!(stage.admitted.object.kind(), "PersistentVolumeClaim" | "Pod") {
                fate.stored.push(settled(stage.admitted.whole.take().unwrap_or_else(|| stage.admitted.object.clone())));
            }
        }
        if let Some(workload) = fate.stored.first_mut().filter(|_| has_pod) {
            fate.templates
                .extend(TEMPLATES.iter().filter_map(|pointer| workload.pointer_mut(pointer).map(Value::take)));
        }
        fate.targets.shared_sort_by_key(Manifest::identity);
        fate
    }

    /// How `other` stands to this fate.
    pub fn relation(&self, other: &Self) -> Relation {
        let are_equal = |ours: &[Value], theirs: &[Value]| {
            ours.len() == theirs.len() && ours.iter().zip(theirs).all(|(one, other)| json::same(one, other))
        };
        match [(self.is_refused, other.is_refused), (self.is_pod_refused, other.is_pod_refused)] {
            _ if !self.is_complete || !other.is_complete => Relation::Unknown,
            [(false, true), _] | [(false, false), (false, true)] => Relation::NewlyRefused,
            [(true, false), _] | [(false, false), (true, false)] => Relation::NewlyAdmitted,
            _ if are_equal(&self.stored, &other.stored) && are_equal(&self.targets, &other.targets) => Relation::Same,
            _ => Relation::Changed,
        }
    }
}

/// The object with each list sorted whose order has no meaning. Mutalab cannot know what the order of a custom
/// resource's list means, so there it always counts.
pub(super) fn settled(mut object: Value) -> Value {
    if schema::built_in(object.api_version(), object.kind()).is_some() {
        settle(&mut object, "");
    }
    object
}

/// Sorts the lists within a value, and gives a hash of it that ignores the order of keys.
fn settle(value: &mut Value, field: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    match value {
        Value::Object(map) => {
            let hashes = map.iter_mut().map(|(key, item)| {
                let mut hasher = DefaultHasher::new();
                (key, settle(item, key)).hash(&mut hasher);
                hasher.finish()
            });
            return hashes.fold(0, u64::wrapping_add);
        }
        Value::Array(items) => {
            if field == "env" {
                note_env_order(items);
            }
            let mut hashed: Vec<_> = items.drain(..).map(|mut item| (settle(&mut item, ""), item)).collect();
            if !SEQUENCES.contains(&field) {
                // Names come first, so that a diff of two settled objects pairs the items that belong together.
                hashed.shared_sort_by(|a, b| (a.1.str_at(&["name"]), a.0).cmp(&(b.1.str_at(&["name"]), b.0)));
            }
            for (hash, item) in hashed {
                hash.hash(&mut hasher);
                items.push(item);
            }
        }
        Value::String(text) => text.hash(&mut hasher),
        scalar => scalar.to_string().hash(&mut hasher),
    }
    hasher.finish()
}

/// An entry sees only those before it, and the last of one name wins. So each entry notes how many of its own name,
/// and of each name that it refers to, stand before it.
fn note_env_order(entries: &mut [Value]) {
    let mut earlier = serde_json::Map::new();
    for entry in entries {
        let name = entry.str_at(&["name"]).to_owned();
        let count = |name: &str| earlier.get(name).and_then(Value::as_u64).unwrap_or(0);
        let references = env_references(entry);
        let (own, counts) = (count(&name), references.chain([name.as_str()]).map(count).collect::<Vec<_>>());
        if let Some(fields) = entry.as_object_mut().filter(|_| counts.iter().any(|count| *count > 0)) {
            fields.insert(ENV_ORDER.to_owned(), format!("{counts:?}").into());
        }
        earlier.insert(name, (own + 1).into());
    }
}
