//! The project's cases and test data, read from the working folder.

use std::{fs, io, path::Path};

use mutalab_engine::{
    Scenario,
    case::Case,
    report::{Diagnostics, Input},
};
use mutalab_yaml as yaml;
use serde_json::Value;

use crate::give_up;

pub fn scenarios() -> Vec<Scenario> {
    let mut found = Vec::new();
    for folder in ["tests/cases", "static/examples"] {
        collect(Path::new(folder), &mut found).unwrap_or_else(give_up);
    }
    found
}

fn collect(folder: &Path, found: &mut Vec<Scenario>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            collect(&path, found)?;
        } else if path.extension().is_some_and(|extension| extension == "yaml") {
            let case: Case = serde_yaml::from_str(&fs::read_to_string(path)?).map_err(io::Error::other)?;
            found.push(case.scenario);
        }
    }
    Ok(())
}

pub fn file(path: &str) -> String {
    fs::read_to_string(path).unwrap_or_else(give_up)
}

pub fn values(text: &str) -> Vec<Value> {
    yaml::load(text, &mut Diagnostics::new(Input::Policies)).into_iter().map(|document| document.value).collect()
}

/// Every value in a text, with the key that it stands under.
pub fn entries(text: &str) -> Vec<(String, Value)> {
    let mut pending: Vec<(String, Value)> = values(text).into_iter().map(|value| (String::new(), value)).collect();
    let mut found = Vec::new();
    while let Some((key, value)) = pending.pop() {
        match &value {
            Value::Array(items) => pending.extend(items.iter().map(|item| (key.clone(), item.clone()))),
            Value::Object(map) => pending.extend(map.clone()),
            _ => {}
        }
        found.push((key, value));
    }
    found
}

/// The strings of a text that stand under a key which `is_wanted`.
pub fn strings(text: &str, is_wanted: impl Fn(&str) -> bool) -> Vec<String> {
    let wanted = entries(text).into_iter().filter(|(key, _)| is_wanted(key));
    wanted.filter_map(|(_, value)| value.as_str().map(str::to_owned)).collect()
}

/// The first resource, as JSON.
pub fn resource(scenario: &Scenario) -> String {
    values(&scenario.resources).into_iter().next().unwrap_or_default().to_string()
}
