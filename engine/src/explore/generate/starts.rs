//! The first inputs: for each rule a request that it matches, and the same for each kind and operation.

use mutalab_dialect::Wanted;
use mutalab_inputs::World;
use mutalab_kube::{Cluster, KindInfo, Manifest};
use mutalab_model::scenario::{Operation, Request};
use serde_json::{Value, json};

use super::{Generator, samples};
use crate::explore::input::{EPHEMERAL, Input, NAMESPACE, OBJECT, REQUEST, slot, template_keys};

/// With many rules and many kinds, each rule is tried with only so many of the kinds.
const MOST_PAIRS: usize = 200;

impl Generator {
    pub fn starts(&self, wanted: &[Wanted], world: &World) -> Vec<Input> {
        let (kinds, anything) = (&world.cluster.kinds, Wanted::default());
        let mut starts = Vec::new();
        for wanted in wanted.iter().filter(|wanted| !wanted.kind.is_empty() && !wanted.api_version.is_empty()) {
            let kind = kinds.describe(&wanted.api_version, &wanted.kind);
            starts.push(self.start(wanted, &kind, &wanted.request.sub_resource, world));
        }
        let pairs =
            [&anything].into_iter().chain(wanted).flat_map(|it| self.clues.kinds.iter().map(move |kind| (it, kind)));
        for (wanted, (kind, sub_resource)) in pairs.take(MOST_PAIRS + self.clues.kinds.len()) {
            starts.push(self.start(wanted, kind, sub_resource, world));
        }
        let pod =
            starts.iter().find(|start| template_keys(start.object()).is_some() && start.sub_resource().is_empty());
        let workloads: Vec<Input> = pod
            .into_iter()
            .flat_map(|pod| {
                [("v1", "Pod")]
                    .into_iter()
                    .chain(samples::WORKLOADS)
                    .map(|(version, kind)| samples::recast(pod, version, kind))
            })
            .collect();
        starts.extend(workloads);
        let mut updates: Vec<Input> = starts.iter().filter(|start| start.sub_resource().is_empty()).cloned().collect();
        updates.iter_mut().for_each(|update| update.set(&[REQUEST, "operation"], json!(Operation::Update)));
        starts.append(&mut updates);
        starts.push(Input::of(samples::object("v1", "ConfigMap")));
        starts
    }

    fn start(&self, wanted: &Wanted, kind: &KindInfo, sub_resource: &str, world: &World) -> Input {
        let mut object = samples::body_for(kind, sub_resource);
        self.complete(&mut object, world);
        let is_namespace = object.is_namespace();
        let mut input = Input::of(object);
        let selected = wanted.namespace_labels.get(Cluster::NAME_LABEL).and_then(Value::as_str);
        let namespace = selected.unwrap_or(&wanted.request.namespace);
        for (key, name) in [(if is_namespace { "name" } else { "namespace" }, namespace), ("name", &wanted.object_name)]
        {
            if !name.is_empty() {
                input.set(&[OBJECT, "metadata", key], name.into());
            }
        }
        if !is_namespace && !wanted.namespace_labels.is_empty() {
            input.set(&[NAMESPACE], samples::object("v1", "Namespace"));
        }
        let sections = [
            (OBJECT, "labels", &wanted.labels),
            (OBJECT, "annotations", &wanted.annotations),
            (if is_namespace { OBJECT } else { NAMESPACE }, "labels", &wanted.namespace_labels),
        ];
        for (holder, section, entries) in sections {
            entries.iter().for_each(|(key, value)| input.set(&[holder, "metadata", section, key], value.clone()));
        }
        let operation = match sub_resource {
            "" if wanted.request.sub_resource.is_empty() => wanted.request.operation,
            "" | "binding" | "eviction" | "token" => Operation::Create,
            "exec" | "attach" | "portforward" | "proxy" => Operation::Connect,
            _ => Operation::Update,
        };
        let sub_resource = sub_resource.to_owned();
        if sub_resource == EPHEMERAL {
            *slot(&mut input.0, &[OBJECT, "spec", "ephemeralContainers"]) =
                json!([{"name": "debug", "image": "busybox:1"}]);
        }
        let request = json!(Request { operation, sub_resource, namespace: String::new(), ..wanted.request.clone() });
        if request != json!({}) {
            input.set(&[REQUEST], request);
        }
        input
    }
}
