//! What the policies change, or what a second set does otherwise, in a form that is equal for equal changes.

use std::{borrow::Cow, collections::BTreeSet};

use mutalab_engine::report::{PatchOperation, ResourceResult, Target};
use mutalab_kube::Manifest;
use mutalab_model::json;
use serde_json::Value;

use super::ledger::hash;

const TEMPLATES: [&str; 2] = ["/spec/template", "/spec/jobTemplate/spec/template"];

/// Each changed field, with a hash of what becomes of it. A field is a pointer with `*` for each index, and counts from
/// the Pod template where it lies in one.
#[derive(Default)]
pub struct Changes(BTreeSet<(String, u64)>);

impl Changes {
    pub fn of(result: &ResourceResult) -> Self {
        let mut changes = Self::default();
        for member in result.family() {
            changes.add_patch(&member.patch);
            member.targets.iter().for_each(|target| changes.add_patch(&target.patch));
        }
        changes
    }

    pub fn between(pairs: &[Pair<'_>]) -> Self {
        let mut changes = Self::default();
        pairs.iter().for_each(|pair| changes.add_patch(&mutalab_patch::diff(&pair.before, &pair.after)));
        changes
    }

    pub fn fields(&self) -> Vec<&str> {
        let mut fields: Vec<&str> = self.0.iter().map(|(field, _)| field.as_str()).collect();
        fields.dedup();
        fields
    }

    pub fn details(&self) -> u64 {
        hash(&self.0)
    }

    fn add_patch(&mut self, patch: &[PatchOperation]) {
        for operation in patch {
            let path = operation.path().as_str();
            let path = TEMPLATES.iter().find_map(|template| path.strip_prefix(template)).unwrap_or(path);
            let is_index = |segment: &str| segment.parse::<usize>().is_ok();
            let field = path.split('/').skip(1).flat_map(|it| ["/", if is_index(it) { "*" } else { it }]).collect();
            match operation {
                PatchOperation::Add(add) => self.add_value(field, &add.value),
                PatchOperation::Replace(replace) => self.add_value(field, &replace.value),
                other => _ = self.0.insert((field, hash(std::mem::discriminant(other)))),
            }
        }
    }

    /// A new map counts by its leaves, so that it equals the same key in a map that was there.
    fn add_value(&mut self, field: String, value: &Value) {
        match value {
            Value::Object(map) if !map.is_empty() => {
                map.iter().for_each(|(key, item)| self.add_value(json::child_pointer(&field, key), item));
            }
            Value::Array(items) if !items.is_empty() => {
                items.iter().for_each(|item| self.add_value(format!("{field}/*"), item));
            }
            leaf => _ = self.0.insert((field, hash(leaf))),
        }
    }
}

/// One object as each set of policies leaves it.
pub struct Pair<'a> {
    /// This is empty for the resource itself.
    pub heading: String,
    pub before: Cow<'a, Value>,
    pub after: Cow<'a, Value>,
}

/// The objects that differ between two results. A workload's Pod speaks for its template.
pub fn pairs<'a>(first: &'a ResourceResult, second: &'a ResourceResult) -> Vec<Pair<'a>> {
    let own = |result: &'a ResourceResult| match first.pod.is_some() && second.pod.is_some() {
        true => Cow::Owned(without_template(&result.object)),
        false => Cow::Borrowed(&result.object),
    };
    let pair = |heading, before: &'a Value, after: &'a Value| Pair {
        heading,
        before: Cow::Borrowed(before),
        after: Cow::Borrowed(after),
    };
    let mut pairs = vec![Pair { heading: String::new(), before: own(first), after: own(second) }];
    for (ours, theirs) in first.family().zip(second.family()).skip(1) {
        let kind = theirs.object.kind();
        if kind == ours.object.kind() && matches!(kind, "Pod" | "PersistentVolumeClaim") {
            pairs.push(pair(format!("Its {kind}:"), &ours.object, &theirs.object));
        }
    }
    let [ours, theirs] = [first, second].map(|result| Vec::from_iter(result.family().flat_map(|it| &it.targets)));
    let twin = |target: &Target, among: &[&'a Target]| among.iter().copied().find(|it| it.original == target.original);
    let heading = |target: &Target| format!("The existing {}:", target.original.title());
    for &target in &theirs {
        pairs.push(pair(
            heading(target),
            twin(target, &ours).map_or(&target.original, |it| &it.object),
            &target.object,
        ));
    }
    for &target in ours.iter().filter(|target| twin(target, &theirs).is_none()) {
        pairs.push(pair(heading(target), &target.object, &target.original));
    }
    pairs.retain(|pair| pair.before != pair.after);
    pairs
}

fn without_template(workload: &Value) -> Value {
    let mut workload = workload.clone();
    for template in TEMPLATES {
        workload.pointer_mut(template).map(Value::take);
    }
    workload
}
