//! YAML and Terraform. What is read has its place in the text, and can be written and read again.

use mutalab_engine::{
    Scenario,
    report::{Diagnostics, Input},
};
use mutalab_hcl as hcl;
use mutalab_yaml::{self as yaml, Document, Node};

use crate::{seeds, texts};

pub fn run_yaml(input: &[u8]) {
    let [text] = texts(input);
    yaml::load(&text, &mut Diagnostics::new(Input::Resources)).iter().for_each(check);
}

pub fn run_terraform(input: &[u8]) {
    let [text] = texts(input);
    hcl::is_terraform(&text);
    hcl::load(&text, &mut Diagnostics::new(Input::Resources)).iter().for_each(check);
}

fn check(document: &Document) {
    visit(document.root());
    let value = &document.value;
    let block = yaml::to_yaml(value);
    assert_eq!(yaml::load_value(&block).as_ref(), Ok(value), "written as {block:?}");
    let inline = yaml::to_inline(value);
    assert_eq!(yaml::load_value(&inline).as_ref(), Ok(value), "written as {inline:?}");
}

fn visit(node: Node<'_>) {
    for span in [node.span(), node.start(), node.key_span(), node.entry_span()] {
        assert!((span.line, span.column) <= (span.end_line, span.end_column), "{span:?} ends before it starts");
    }
    for text in [node.text(), node.key_text()].into_iter().flatten() {
        let whole = text.as_str();
        text.replace(whole.floor_char_boundary(whole.len() / 2)..whole.len(), "'\"");
    }
    if node.value.is_object() {
        node.set_entry("name", &"new".into());
    }
    node.items().chain(node.entries().map(|(_, child)| child)).for_each(visit);
}

pub fn yaml_seeds(scenarios: &[Scenario]) -> Vec<Vec<u8>> {
    let texts = scenarios.iter().flat_map(|scenario| [&scenario.policies, &scenario.resources]);
    let rare = "%YAML 1.1\n---\na: &a {b: !!binary aGk=, ? c : 0x1F}\nd:\n  <<: [*a]\n  e: >+2\n    f\n\n  g: \"\\u00e9\\\n  h\"\n...\n";
    texts.map(String::as_str).chain([rare]).map(Vec::from).collect()
}

/// Each documented or tested block of Terraform, and each tested expression in a manifest of its own.
pub fn terraform_seeds(_: &[Scenario]) -> Vec<Vec<u8>> {
    let manifest = |before: &str, expression: &str| {
        format!("{before}\nresource \"kubernetes_manifest\" \"a\" {{\n  manifest = {{\n{expression}\n  }}\n}}\n")
    };
    let expressions = seeds::file("engine/tests/data/expressions.tf");
    let (declarations, lines) = expressions.split_once("  all = {").unwrap_or_default();
    let mut found = vec![manifest(&expressions, "all = local.all")];
    found.extend(lines.lines().map(|line| manifest(&format!("{declarations}}}"), line)));
    found.extend(lines.lines().map(|line| manifest("", line)));
    let prose = seeds::file("docs/terraform.md") + &seeds::file("engine/tests/terraform.rs");
    let blocks = prose.split("```").flat_map(|part| part.split("r#\"")).flat_map(|part| part.split("\"#"));
    found.extend(blocks.map(|block| block.trim_start_matches("hcl").to_owned()).filter(|it| hcl::is_terraform(it)));
    found.into_iter().map(Vec::from).collect()
}
