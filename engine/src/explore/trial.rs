//! What one input came to, and what its results say that it lacks.

use mutalab_kube::{Cluster, PLACEHOLDER};
use mutalab_model::{
    fuel::Fuel,
    json::Lookup,
    report::{self, Edit, Finding, FindingCode, Status, walk_steps},
};
use mutalab_yaml as yaml;
use serde_json::Value;

use super::input::{self, CLUSTER, Input, LIFTED, MOCKS};
use crate::evaluate::Side;

/// The results under the policies, and then under those that they are compared with.
pub struct Trial {
    pub sides: Vec<Side>,
}

impl Trial {
    pub fn is_decided(&self) -> bool {
        self.sides.iter().all(|side| side.fate.is_complete)
    }

    pub fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.sides.iter().flat_map(|side| side.result.family()).flat_map(|result| &result.findings)
    }

    fn edits(&self, code: FindingCode) -> impl Iterator<Item = &Edit> {
        let findings = self.findings().filter(move |finding| finding.code == code);
        findings.flat_map(|finding| &finding.fixes).flat_map(|fix| &fix.edits)
    }

    /// The input with the objects that a policy looked for in vain, if there are any.
    pub fn with_missing_objects(&self, input: &Input) -> Option<Input> {
        let mut supplied = input.clone();
        add_objects(&mut supplied, self.edits(FindingCode::Hint).chain(self.edits(FindingCode::Incomplete)));
        for result in self.sides.iter().flat_map(|side| side.result.family()).filter(|it| !it.succeeded()) {
            input::named_by(&result.object).into_iter().for_each(|object| supplied.push(&[CLUSTER], object));
        }
        (supplied != *input).then_some(supplied)
    }

    /// The input with settings that let it through to the policies, if Kyverno is installed to skip its whole kind.
    pub fn without_filter(&self, input: &Input, cluster: &Cluster) -> Option<Input> {
        let (object, kyverno) = (input.object(), &cluster.profile.kyverno);
        let mut is_skipped = false;
        for side in &self.sides {
            walk_steps(&side.result.steps, &mut |path| {
                is_skipped |= path.iter().any(|it| it.status == Status::Skipped)
            });
        }
        let filters = kyverno.resource_filters(&cluster.kinds.of(object), [""; 3], &Fuel::default());
        let mut supplied = input.clone();
        if is_skipped && !filters.is_empty() && !cluster.kinds.of(object).namespaced {
            supplied.push(&[CLUSTER], kyverno.config_map_without(&Vec::from_iter(&filters)));
        }
        (supplied != *input).then_some(supplied)
    }

    /// The input with every permission and with exceptions on, if the want of either has stopped a policy.
    pub fn without_obstacle(&self, input: &Input) -> Option<Input> {
        self.findings().find(|it| matches!(it.code, FindingCode::Permission | FindingCode::ExceptionsOff))?;
        let mut lifted = input.clone();
        lifted.set(&[LIFTED], true.into());
        Some(lifted)
    }

    /// The input with the mocks that would make an incomplete result complete, if there are any.
    pub fn with_missing_mocks(&self, input: &Input) -> Option<Input> {
        let mut supplied = input.clone();
        for edit in self.edits(FindingCode::Incomplete) {
            let Edit::Merge { input: report::Input::Mocks, fields } = edit else { continue };
            let fields = &blank(fields);
            fields.get("now").into_iter().for_each(|now| supplied.set(&[MOCKS, "now"], now.clone()));
            fields.list_at(&["http"]).iter().for_each(|mock| supplied.push(&[MOCKS, "http"], mock.clone()));
            for (image, data) in fields.get("images").and_then(Value::as_object).into_iter().flatten() {
                supplied.set(&[MOCKS, "images", image], super::generate::image_data(image, data));
            }
        }
        (supplied != *input).then_some(supplied)
    }
}

/// Gives an input the cluster objects that fixes would add.
fn add_objects<'a>(input: &mut Input, edits: impl Iterator<Item = &'a Edit>) {
    for edit in edits {
        if let Edit::Append { input: report::Input::Cluster, text } = edit {
            let documents = yaml::load(text, &mut report::Diagnostics::new(report::Input::Cluster));
            documents.into_iter().for_each(|document| input.push(&[CLUSTER], blank(&document.value)));
        }
    }
}

/// What a fix offers, without the placeholders that ask the user for a value. The search puts its own values there.
fn blank(offered: &Value) -> Value {
    match offered {
        Value::Object(map) => {
            let kept = map.iter().filter(|(key, value)| *key == "body" || *value != PLACEHOLDER);
            kept.map(|(key, value)| (key.clone(), blank(value))).collect()
        }
        Value::Array(items) => items.iter().filter(|item| *item != PLACEHOLDER).map(blank).collect(),
        _ if offered == PLACEHOLDER => Value::Object(serde_json::Map::new()),
        _ => offered.clone(),
    }
}
