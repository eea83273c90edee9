//! Opening files: each document goes to its pane.

use std::rc::Rc;

use mutalab_engine::{
    Scenario, assist, hcl,
    kube::Manifest,
    report::{Diagnostics, Input},
    yaml,
};
use mutalab_web::Made;

/// Their files stand beside manifests, but no cluster takes them.
const TOOL_GROUPS: [&str; 3] = ["cli.kyverno.io", "kustomize.config.k8s.io", "chainsaw.kyverno.io"];
const MOST_NAMED: usize = 5;

enum Content {
    Manifests,
    Terraform,
    /// A Scenario's own file, or a case file.
    Scenario(Box<Scenario>),
    Other,
}

/// Replaces the texts that the files have documents for, and keeps the others.
pub fn open(current: &Scenario, files: &[(String, String)]) -> Result<Made, String> {
    let (mut manifests, mut terraform) = (Vec::new(), Vec::new());
    let (mut opened, mut left_out) = (Vec::new(), Vec::new());
    for (name, text) in files {
        match content_of(text) {
            Content::Scenario(scenario) if files.len() == 1 => {
                return Ok(Made { scenario: Rc::from(scenario), text: format!("Opened `{name}`.") });
            }
            Content::Terraform => terraform.push((name, text.trim_end())),
            Content::Manifests => {
                opened.push(name);
                manifests.extend(yaml::split_documents(text).into_iter().filter_map(|bytes| text.get(bytes)));
            }
            Content::Scenario(_) | Content::Other => left_out.push(name),
        }
    }
    let mut sorted = assist::sort_documents(&manifests.join("\n---\n"));
    // The Policy pane holds one language.
    let (terraform_names, terraform): (Vec<_>, Vec<_>) = terraform.into_iter().unzip();
    if sorted.policies.is_empty() && !terraform.is_empty() {
        sorted.policies = terraform.join("\n\n") + "\n";
        opened.extend(terraform_names);
    } else {
        left_out.extend(terraform_names);
    }
    if opened.is_empty() {
        return Err(format!("there is no Kubernetes manifest in {}", names(&left_out)));
    }

    let mut scenario = Scenario { title: String::new(), description: String::new(), ..current.clone() };
    let texts =
        [(Input::Policies, sorted.policies), (Input::Resources, sorted.resources), (Input::Cluster, sorted.cluster)];
    for (input, text) in texts.into_iter().filter(|(_, text)| !text.is_empty()) {
        scenario.set_text(input, text);
    }
    let omission = if left_out.is_empty() { String::new() } else { format!(" Left out {}.", names(&left_out)) };
    Ok(Made { scenario: Rc::new(scenario), text: format!("Opened {}.{omission}", names(&opened)) })
}

/// Text that cannot be read counts as manifests, so that its error shows in an editor.
fn content_of(text: &str) -> Content {
    if hcl::is_terraform(text) {
        return Content::Terraform;
    }
    let mut documents = Vec::new();
    let is_sound = Diagnostics::new(Input::Resources)
        .accept(|found| documents = yaml::load_as(yaml::Reader::Mutalab, text, found))
        .is_some();
    let is_manifest = |value: &serde_json::Value| !value.kind().is_empty() && !TOOL_GROUPS.contains(&value.group());
    let is_damaged = !is_sound && text.contains("kind");
    if is_damaged || documents.iter().any(|document| is_manifest(&document.value)) {
        return Content::Manifests;
    }
    let Some(file) = documents.first().map(|document| &document.value) else { return Content::Other };
    let scenario = serde_json::from_str(&file.get("scenario").unwrap_or(file).to_string());
    scenario.ok().filter(|it| *it != Scenario::default()).map_or(Content::Other, |it| Content::Scenario(Box::new(it)))
}

fn names(files: &[&String]) -> String {
    let named: Vec<String> = files.iter().take(MOST_NAMED).map(|name| format!("`{name}`")).collect();
    match files.len() - named.len() {
        0 => named.join(", "),
        more => format!("{} and {more} more", named.join(", ")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_warning_does_not_make_a_file_a_damaged_manifest() {
        assert!(matches!(
            content_of("on: push\njobs: {test: {steps: [{run: kind create cluster}]}}\n"),
            Content::Other
        ));
        assert!(matches!(content_of("kind: [Pod\n"), Content::Manifests));
    }
}
