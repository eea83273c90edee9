//! The patch appliers and the diff. An input is an object and a patch, both YAML.

use mutalab_engine::{Scenario, view};
use mutalab_kube::schema;
use mutalab_model::{fuel::Fuel, json::Lookup};
use mutalab_patch::{
    self as patch, apply,
    json::{self, Operation, Options},
    strategic,
};
use mutalab_yaml as yaml;
use serde_json::Value;

use crate::{joined, seeds, texts};

pub fn run(input: &[u8]) {
    let [Ok(object), Ok(patch)] = texts(input).map(|text| yaml::load_value(&text)) else { return };
    check_diff(&object, &patch);
    match patch.as_array() {
        Some(operations) => json_patch(&object, operations),
        None => merge(&object, &patch),
    }
}

fn json_patch(object: &Value, operations: &[Value]) {
    let operation = |written: &Value| {
        let [op, path, from] = ["op", "path", "from"].map(|key| written.str_at(&[key]).to_owned());
        Operation { op, path, from, value: written.get("value").cloned().unwrap_or_default() }
    };
    for options in [Options::KYVERNO, Options::KUBERNETES] {
        let (mut patched, mut replayed) = (object.clone(), object.clone());
        if let Ok(effects) = json::apply(&mut patched, operations.iter().map(operation), options, &Fuel::default()) {
            assert_eq!(json::replay(&mut replayed, &effects).map(|()| &replayed), Some(&patched), "{effects:?}");
            check_diff(object, &patched);
        }
    }
}

fn merge(object: &Value, patch: &Value) {
    let mut merged = object.clone();
    if strategic::merge(&mut merged, patch, false).is_ok() {
        check_diff(object, &merged);
    }
    let schema = schema::built_in(object.str_at(&["apiVersion"]), object.str_at(&["kind"]));
    let schema = schema.unwrap_or_else(apply::open_schema);
    if apply::check_patch(patch, schema).is_ok() {
        drop(apply::has_no_atomic(patch, schema));
        let mut applied = object.clone();
        let has_changed = apply::merge(&mut applied, patch, schema, true).unwrap_or(false);
        assert_eq!(has_changed, applied != *object, "{applied}");
    }
}

fn check_diff(before: &Value, after: &Value) {
    let (patch, mut patched) = (patch::diff(before, after), before.clone());
    assert_eq!(json::replay(&mut patched, &patch).map(|()| &patched), Some(after), "{patch:?}");
    view::fold(&view::diff(before, after), 3);
}

pub fn seeds(scenarios: &[Scenario]) -> Vec<Vec<u8>> {
    let mut found = Vec::new();
    for scenario in scenarios {
        for (key, value) in seeds::entries(&scenario.policies) {
            let patch = match key.as_str() {
                "patchStrategicMerge" => yaml::to_yaml(&value),
                "patchesJson6902" => value.as_str().unwrap_or_default().to_owned(),
                _ => continue,
            };
            found.push(joined(&[&scenario.resources, &patch]));
        }
    }
    let neighbours = scenarios.iter().zip(scenarios.iter().skip(1)).step_by(5);
    found.extend(neighbours.map(|(one, other)| joined(&[&one.resources, &other.resources])));
    found
}
