//! Opens files, and puts each document in its pane.

use std::rc::Rc;

use mutalab_dialect::envelope::is_for_policy_engine;
use mutalab_engine::{
    Scenario,
    assist::{self, Files},
    report::{Diagnostics, Input},
};
use mutalab_hcl as hcl;
use mutalab_inputs::read_manifests;
use mutalab_kube::Manifest;
use mutalab_web::{Made, Present, Refusal, name_files};
use mutalab_yaml as yaml;

/// Files of these API groups are often kept beside manifests, but they configure tools, and no cluster takes them.
const TOOL_GROUPS: [&str; 3] = ["cli.kyverno.io", "kustomize.config.k8s.io", "chainsaw.kyverno.io"];

enum FileKind {
    Manifests,
    Terraform,
    /// A Scenario's own file, or a case file.
    Scenario(Box<Scenario>),
    Other,
}

pub fn open(present: &Present, files: &[(String, String)]) -> Result<Made, Refusal> {
    let (mut manifests, mut terraform, mut left_out) = (Vec::new(), Vec::new(), Vec::new());
    for (name, text) in files {
        match content_of(text) {
            FileKind::Scenario(scenario) if files.len() == 1 => {
                return Ok(Made { scenario: Rc::from(scenario), text: format!("Opened `{name}`.") });
            }
            FileKind::Terraform => terraform.push((name.clone(), text.trim_end())),
            FileKind::Manifests => manifests.push((name.clone(), text.as_str())),
            FileKind::Scenario(_) | FileKind::Other => left_out.push(name.clone()),
        }
    }
    let (mut opened, manifests): (Vec<_>, Vec<_>) = manifests.into_iter().unzip();
    // The files of a module share their locals and variables, so they are taken or left together.
    let (terraform_names, terraform): (Vec<_>, Vec<_>) = terraform.into_iter().unzip();
    let terraform = Some(terraform.join("\n\n") + "\n").filter(|text| has_policies(text));
    if terraform.is_some() { &mut opened } else { &mut left_out }.extend(terraform_names);
    if opened.is_empty() {
        return Err(Refusal::NoManifest { files: left_out });
    }

    let files = Files { manifests: &manifests, terraform: &terraform.unwrap_or_default() };
    let scenario = assist::open_files(&files, &present.scenario, &present.around_policy);
    let omission = if left_out.is_empty() { String::new() } else { format!(" Left out {}.", name_files(&left_out)) };
    Ok(Made { scenario: Rc::new(scenario), text: format!("Opened {}.{omission}", name_files(&opened)) })
}

/// Terraform that has an error counts as having policies, so that its error shows in an editor.
fn has_policies(terraform: &str) -> bool {
    let manifests = Diagnostics::new(Input::Policies).accept(|found| read_manifests(terraform, found));
    manifests.is_none_or(|manifests| manifests.iter().any(|it| is_for_policy_engine(&it.value)))
}

/// Text that cannot be read counts as manifests, so that its error shows in an editor.
fn content_of(text: &str) -> FileKind {
    if hcl::is_terraform(text) {
        return FileKind::Terraform;
    }
    let mut documents = Vec::new();
    let is_sound = Diagnostics::new(Input::Resources)
        .accept(|found| documents = yaml::load_as(yaml::Reader::Mutalab, text, found))
        .is_some();
    let is_manifest = |value: &serde_json::Value| !value.kind().is_empty() && !TOOL_GROUPS.contains(&value.group());
    let is_damaged = !is_sound && text.contains("kind");
    if is_damaged || documents.iter().any(|document| is_manifest(&document.value)) {
        return FileKind::Manifests;
    }
    let Some(file) = documents.first().map(|document| &document.value) else { return FileKind::Other };
    let scenario = serde_json::from_str(&file.get("scenario").unwrap_or(file).to_string());
    // Other tools' files have keys such as `title` and `resources` too, but no manifest as the value of one.
    let has_manifest = |it: &Scenario| [&it.policies, &it.resources].iter().any(|text| text.contains([':', '=']));
    scenario.ok().filter(has_manifest).map_or(FileKind::Other, |it| FileKind::Scenario(Box::new(it)))
}

#[cfg(test)]
mod tests {
    use super::*;

    const POD: &str = "apiVersion: v1\nkind: Pod\nmetadata: {name: web}\n";
    const ASSIGN: &str = "apiVersion: mutations.gatekeeper.sh/v1\nkind: AssignMetadata\nmetadata: {name: a}\n";
    const TERRAFORM: &str = "resource \"kubernetes_manifest\" \"t\" {\n  manifest = { apiVersion = \"kyverno.io/v1\", \
                             kind = \"ClusterPolicy\", metadata = { name = \"t\" } }\n}\n";

    fn opened(texts: &[&str]) -> Result<Made, Refusal> {
        let scenario = Rc::new(Scenario { policies: "# loaded\n".to_owned(), ..Scenario::default() });
        let files: Vec<_> =
            texts.iter().enumerate().map(|(name, text)| (name.to_string(), (*text).to_owned())).collect();
        open(&Present { scenario, around_policy: Rc::default() }, &files)
    }

    #[test]
    fn a_warning_does_not_make_a_file_a_damaged_manifest() {
        assert!(matches!(
            content_of("on: push\njobs: {test: {steps: [{run: kind create cluster}]}}\n"),
            FileKind::Other
        ));
        assert!(matches!(content_of("kind: [Pod\n"), FileKind::Manifests));
    }

    #[test]
    fn a_file_that_only_shares_a_key_with_a_scenario_is_none() {
        for text in [r#"{"title": "A schema"}"#, "description: A chart\n", "resources: small\ncluster: prod\n"] {
            assert!(opened(&[text]).is_err(), "{text}");
        }
        assert_eq!(opened(&[&serde_json::json!({"resources": POD}).to_string()]).unwrap().scenario.policies, "");
    }

    #[test]
    fn policies_in_both_languages_open_together() {
        let made = opened(&[TERRAFORM, ASSIGN, POD]).unwrap();
        let policies = read_manifests(&made.scenario.policies, &mut Diagnostics::new(Input::Policies));
        assert_eq!(policies.iter().map(|it| it.value.name()).collect::<Vec<_>>(), ["a", "t"]);
        assert_eq!(made.scenario.resources, POD);
    }

    #[test]
    fn terraform_without_a_policy_replaces_no_policy() {
        let namespace = TERRAFORM.replace("kyverno.io/v1", "v1").replace("ClusterPolicy", "Namespace");
        for terraform in ["provider \"aws\" {\n}\n", &namespace] {
            let made = opened(&[terraform, POD]).unwrap();
            assert_eq!([&made.scenario.policies, &made.scenario.resources], ["# loaded\n", POD]);
        }
    }
}
