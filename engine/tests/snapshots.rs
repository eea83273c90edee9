//! What users read for each example of the gallery. `INSTA_UPDATE=always` accepts new wording.
#![cfg(test)]

use std::{collections::BTreeSet, fs, path::Path, sync::LazyLock};

use mutalab_engine::{
    Options, Report,
    case::Case,
    evaluate_with,
    report::{Finding, Fix, ResourceResult, Verdict},
    view::family_findings,
};
use serde::Serialize;

const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../static/examples");
/// The gallery has no example of `target-denied`, so this case stands in for one.
const TARGET_DENIED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/cases/kyverno-targets/update-denied.yaml");

static GALLERY: LazyLock<Vec<(String, Report)>> = LazyLock::new(|| {
    let options = Options { now: Some("2026-06-01T00:00:00Z".to_owned()), ..Options::default() };
    let run = |path: &Path| {
        let case: Case = serde_yaml::from_str(&fs::read_to_string(path).unwrap()).unwrap();
        (path.file_stem().unwrap().display().to_string(), evaluate_with(&case.scenario, &options))
    };
    fs::read_dir(EXAMPLES)
        .unwrap()
        .map(|entry| run(&entry.unwrap().path()))
        .chain([run(Path::new(TARGET_DENIED))])
        .collect()
});

fn word(variant: impl Serialize) -> String {
    serde_json::to_value(variant).unwrap().as_str().unwrap().to_owned()
}

fn verdict_line(verdict: &Verdict) -> String {
    format!("{}: {}", word(verdict.tone), verdict.text)
}

fn fix_lines(fixes: &[Fix]) -> impl Iterator<Item = String> {
    fixes.iter().map(|fix| format!("  fix: {}", fix.title))
}

fn finding_lines(finding: &Finding) -> Vec<String> {
    let details = [
        ("line", &finding.span.map(|span| span.line.to_string())),
        ("path", &finding.path),
        ("versions", &finding.versions),
        ("workaround", &finding.workaround),
        ("link", &finding.link),
    ];
    let mut lines = vec![format!("{} {}: {}", word(finding.severity), word(finding.code), finding.message)];
    lines.extend(details.iter().filter_map(|(label, detail)| Some(format!("  {label}: {}", detail.as_ref()?))));
    lines.extend(fix_lines(&finding.fixes));
    lines
}

fn as_read(report: &Report) -> String {
    let mut lines = Vec::new();
    for it in &report.diagnostics {
        lines.push(format!("{}:{}: {}: {}", word(it.input), it.span.line, word(it.severity), it.message));
        lines.extend(fix_lines(&it.fixes));
    }
    for result in &report.results {
        lines.push(verdict_line(&result.verdict));
        lines.extend(result.comparison.iter().map(|other| format!("compared, {}", verdict_line(&other.verdict))));
        lines.extend(family_findings(result).into_iter().flat_map(|(_, finding)| finding_lines(finding)));
    }
    lines.join("\n")
}

#[test]
fn each_example_reads_as_before() {
    for (name, report) in GALLERY.iter() {
        insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(name.as_str(), as_read(report));
        });
    }
}

#[test]
fn the_examples_show_each_finding_of_the_manual() {
    let headings = include_str!("../../docs/findings.md").lines().filter_map(|line| line.strip_prefix("## "));
    let documented: BTreeSet<_> = headings.map(|heading| heading.trim_matches('`').to_owned()).collect();
    let results = GALLERY.iter().flat_map(|(_, report)| &report.results).flat_map(ResourceResult::family);
    let shown: BTreeSet<_> = results.flat_map(|result| &result.findings).map(|finding| word(finding.code)).collect();
    assert_eq!(shown, documented);
}
